"""Nothing that was forgotten is left in any file of the workspace, or in another process."""

import json
import random
import subprocess
import sys
import threading
from pathlib import Path

import numpy as np
import pytest
from histories import History
from probes import fact
from workspaces import all_rows, query

import ripplegraph

SECOND_PROCESS = """
import json, sys, ripplegraph
with ripplegraph.open(sys.argv[1], embedder="none") as graph:
    for line in sys.stdin:
        print(json.dumps(graph.call(*json.loads(line))), flush=True)
"""


def traces(home, secret):
    files = (path for path in home.rglob("*") if path.is_file())
    # Read by another process, since closing a database file here would drop SQLite's locks on it.
    script = "import sys; [print(p) for p in sys.argv[2:] if S in open(p, 'rb').read().lower()]"
    script = f"S = bytes.fromhex({secret.lower().hex()!r}); {script}"
    found = subprocess.run(
        [sys.executable, "-c", script, "", *files], capture_output=True, text=True, check=True
    )
    return [Path(each).name for each in found.stdout.splitlines()]


@pytest.fixture
def second(home):
    command = [sys.executable, "-c", SECOND_PROCESS, home]
    with subprocess.Popen(command, stdin=-1, stdout=-1, text=True) as process:

        def call(name, **arguments):
            print(json.dumps([name, arguments]), file=process.stdin, flush=True)
            return json.loads(process.stdout.readline())

        call.pid = process.pid
        yield call


def fill(graph, folder):
    """Enough for index files, with secrets among the rest so that pages split and rows move."""
    rng = random.Random(0)
    turtle = folder / "xyzzy.ttl"
    turtle.write_text(
        "@prefix xyzzy: <http://xyzzy.example/> . xyzzy:a a xyzzy:Kind; xyzzy:pin 'xyzzy' ."
    )
    graph.import_file([turtle])
    for batch in range(12):
        secret = [
            {
                "id": f"{rng.random()}xyzzy",
                "content": f"Xyzzy {rng.random()} " * rng.randint(1, 40),
                "about": f"{rng.random()} Xyzzy",
                "tags": ["xyzzy", "open"],
                "author": "xyzzy",
                "context": "xyzzy",
            }
            for _ in range(20)
        ]
        other = [{"content": f"Open {rng.random()}", "about": str(rng.random())} for _ in range(60)]
        graph.add_memories(rng.sample(secret + other, 80))
        told = fact("n1", "xyzzy_of", f"Xyzzy {batch}", text="xyzzy", context="xyzzy")
        graph.end_fact(graph.add_facts([told | {"properties": {"xyzzy": 1}}]).facts[0].id)
    crowd = folder / "crowd.csv"
    crowd.write_text("".join(f"n{n},knows,n{rng.randrange(21_000)}\n" for n in range(21_000)))
    graph.import_file([crowd])


@pytest.mark.parametrize("how", ["forget", "drop_space"])
def test_no_byte_is_left_while_two_processes_have_the_store_open(
    plain, second, home, tmp_path, how
):
    fill(plain, tmp_path)
    for call in (second, lambda name, **arguments: plain.call(name, arguments)):
        assert call("recall", query="xyzzy")["results"]
        assert call("graph_search", mode="filtered", entity_type="Kind")["results"]
        assert call("search_memory_nodes", query="xyzzy")["nodes"]
        assert call("pebble_search", start="n1", hops=1, include_invalidated=True)["dense_nodes"]
    holders = {name.split("-")[0] for name in traces(home, b"xyzz")}
    assert {"adjacency", *(each.name for each in home.glob("*.db"))} <= holders

    plain.call(how, {"context": "xyzzy"} if how == "forget" else {"name": "default"})

    assert traces(home, b"xyzz") == []
    assert second("system_status")["facts"] == (21_000 if how == "forget" else 0)
    if (maps := Path(f"/proc/{second.pid}/maps")).exists():
        mapped = [line for line in maps.read_text().splitlines() if str(home) in line]
        assert [line for line in mapped if "(deleted)" in line] == []
    assert second("recall", query="xyzzy")["results"] == []
    assert second("graph_search", mode="filtered", entity_type="Kind")["results"] == []
    assert traces(home, b"xyzz") == []


def test_vectors_made_from_it_or_given_for_it_go(home):
    def embed(texts):
        return [[1234.5 if "xyzzy" in text else 0.0, len(text), 7] for text in texts]

    def stored():
        blobs = query(home, "SELECT vector FROM vectors WHERE length(vector) > 0")
        return [np.frombuffer(blob, "<f4")[0] for (blob,) in blobs]

    with ripplegraph.open(home, embedder=embed) as graph:
        graph.add_facts([fact("Ada", "likes", "Tea")])
        graph.remember("xyzzy", about="Ada", id="m", facts=[fact("Ada", "r", "Bo", text="xyzzy")])
        graph.add_entities([{"name": "Cy", "embedding": [5, 5]}])
        graph.search_memory_facts("anything")
        graph.recall("anything")
        assert np.count_nonzero(stored()) == 4

        graph.forget(memory="m")
        graph.forget(entity="Cy")

        assert np.count_nonzero(stored()) == 0
        found = graph.graph_search(mode="vector", query="Ada").results
        assert {each.properties["name"] for each in found} == {"Ada", "Tea"}


def test_readers_and_writers_go_on_meanwhile(plain, home):
    failures, is_over = [], threading.Event()

    def work(serial):
        with ripplegraph.open(home, embedder="none") as graph:
            count = 0
            while not is_over.is_set():
                try:
                    graph.remember("Open.", id=f"{serial}-{count}", facts=[fact("a", "r", "b")])
                    graph.recall("open xyzzy")
                    graph.pebble_search("a", hops=1)
                except Exception as error:
                    failures.append(error)
                count += 1
            written.append(count)

    written, workers = [], [threading.Thread(target=work, args=(n,)) for n in range(2)]
    for worker in workers:
        worker.start()
    for _ in range(8):
        said = plain.remember("xyzzy", facts=[fact("a", "r", "Xyzzy")])
        plain.forget(memory=said.memory.id)
    is_over.set()
    for worker in workers:
        worker.join()
    assert failures == []
    assert plain.system_status().memories == sum(written)
    assert traces(home, b"xyzz") == []


def test_dropping_a_space_empties_every_table(plain, home, tmp_path):
    History(plain, 1, tmp_path, forgets=False).write(150)
    plain.drop_space("default")
    assert [table for table, rows in all_rows(home).items() if rows] == []
