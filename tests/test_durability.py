import shutil
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing

import pytest
from probes import counts, fact, outgoing
from workspaces import LARGE, chain, index_files

import ripplegraph

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="Windows protects mapped files")


@pytest.fixture
def start(home):
    """Run Python code in another process, with `graph` open and `me` set."""
    with ExitStack() as stack:

        def start(code, me=""):
            script = f"import sys, ripplegraph\ngraph, me = ripplegraph.open(), sys.argv[1]\n{code}"
            pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
            process = subprocess.Popen([sys.executable, "-c", script, str(me)], text=True, **pipes)
            stack.enter_context(process)
            stack.callback(process.kill)
            return process

        yield start


def test_fifty_threads_writing_to_one_entity_lose_nothing(home):
    def write(n):
        graph.add_entities([{"name": "Ada", "properties": {f"p{n}": n}}])
        graph.add_facts([fact("Ada", "knows", f"friend {n}")])

    with ripplegraph.open(home) as graph, ThreadPoolExecutor(50) as pool:
        list(pool.map(write, range(50)))
    with ripplegraph.open(home) as graph:
        assert len(graph.get_entity_node("Ada").properties) == len(outgoing(graph, "Ada")) == 50


def test_processes_writing_to_one_entity_of_a_new_store_lose_nothing(home, start):
    code = """
print(flush=True), input()
for n in range(10):
    graph.add_entities([{"name": "Ada", "properties": {f"{me}-{n}": n}}])
    graph.add_facts([{"source": "Ada", "relation": "knows", "target": f"{me}-{n}"}])
"""
    writers = [start(code, me) for me in range(5)]
    for writer in writers:
        writer.stdout.readline()
    for writer in writers:
        print(file=writer.stdin, flush=True)
    assert [writer.communicate()[1] for writer in writers] == [""] * 5
    with ripplegraph.open(home) as graph:
        assert len(graph.get_entity_node("Ada").properties) == len(outgoing(graph, "Ada")) == 50


@pytest.mark.parametrize("size", [1, LARGE])
def test_killed_writers_lose_no_acknowledged_write(home, start, tmp_path, size):
    # Each round, a writer must first see what the test tells it that another has acknowledged.
    code = """
import itertools
for n in itertools.count():
    if n < 5:
        found = graph.pebble_search(input(), hops=1, direction="out")
        assert found.dense_nodes
    name = f"{me}-{n}"
    graph.add_facts([{"source": name, "relation": "in", "target": "n0", "text": "x" * 10_000}])
    print(name, flush=True)
"""
    acknowledged = ["n0"]
    with ripplegraph.open(home) as watcher:
        watcher.import_file([chain(tmp_path, "n", size)])
        assert bool(index_files(home)) == (size == LARGE)
        for generation in "ab":
            writers = [start(code, f"{generation}{me}") for me in range(4)]
            for _ in range(5):
                for writer, name in zip(writers, (acknowledged * 4)[:-5:-1], strict=True):
                    print(name, file=writer.stdin, flush=True)
                acknowledged += [writer.stdout.readline().strip() for writer in writers]
                assert all(acknowledged), [w.stderr.read() for w in writers if w.poll()]
            # Now they write without pause, and die one by one while the others go on.
            for writer in writers:
                acknowledged += [writer.stdout.readline().strip() for _ in range(3)]
                writer.kill()
                acknowledged += [line.strip() for line in writer.stdout if line.endswith("\n")]
                assert writer.stderr.read() == ""

        with ripplegraph.open(home) as reopened:
            for graph in (watcher, reopened):
                assert all(outgoing(graph, name) == {("in", "n0")} for name in acknowledged[1:])
                entities, facts = counts(graph)
                assert entities == facts + 1, "a write was stored in part"


def delete_folder(home):
    shutil.rmtree(home / "index")


def cut_to(share):
    def cut(home):
        for path in index_files(home):
            data = path.read_bytes()
            # A new file, as a failed copy leaves. No process survives a cut in what it has mapped.
            path.unlink()
            path.write_bytes(data[: int(len(data) * share)])

    return cut


@pytest.mark.parametrize("is_open", [False, pytest.param(True, marks=posix_only)])
@pytest.mark.parametrize(
    "damage", [delete_folder, cut_to(0), cut_to(0.5)], ids=["deleted", "emptied", "halved"]
)
def test_losing_the_index_loses_nothing(home, graph, tmp_path, damage, is_open):
    with ExitStack() as stack:
        first = stack.enter_context(ripplegraph.open(home))
        first.import_file([chain(tmp_path, "n")])
        first.add_facts([fact("n5", "skips_to", "n9")])
        assert index_files(home)
        if not is_open:
            stack.close()
            del first
        damage(home)
        writer = first if is_open else graph
        writer.add_facts([fact("n5", "skips_to", "n12")])
        for reader in (writer, graph):
            assert {target for _, target in outgoing(reader, "n5")} == {"n6", "n9", "n12"}
            assert counts(reader) == (LARGE + 1, LARGE + 2)
    assert any(path.stat().st_size for path in index_files(home))


@posix_only
def test_a_long_tail_is_folded_into_a_new_base_and_the_old_one_goes(home, graph, tmp_path):
    graph.import_file([chain(tmp_path, "n")])
    [old] = index_files(home)
    with ripplegraph.open(home) as writer:
        writer.import_file([chain(tmp_path, "a", 9000)])
        assert index_files(home) == [old]
        writer.import_file([chain(tmp_path, "b", 9000)])
    [new] = index_files(home)
    assert new != old
    with ripplegraph.open(home) as reopened:
        for reader in (graph, reopened):
            assert counts(reader)[1] == LARGE + 18_000
            assert all(outgoing(reader, f"{x}7") == {("next", f"{x}8")} for x in "nab")


@pytest.mark.sqlite
def test_a_restored_database_does_not_use_the_index_of_its_lost_future(home, tmp_path):
    database, backup = home / "ripplegraph.db", tmp_path / "backup.db"
    with ripplegraph.open(home) as graph:
        graph.import_file([chain(tmp_path, "n")])
    shutil.copy(database, backup)
    with ripplegraph.open(home) as graph:
        graph.import_file([chain(tmp_path, "lost")])
        lost_version = graph.system_status().version
    shutil.copy(backup, database)
    with ripplegraph.open(home) as graph:
        assert counts(graph) == (LARGE + 1, LARGE)
        graph.add_facts([fact("n0", "skips_to", "n9")])
    with ripplegraph.open(home) as graph:
        assert graph.system_status().version == lost_version
        assert counts(graph) == (LARGE + 1, LARGE + 1)
        assert outgoing(graph, "n0") == {("next", "n1"), ("skips_to", "n9")}


@pytest.mark.parametrize("stage", ["Reading", "Storing facts"])
def test_a_killed_import_stores_nothing_and_can_be_run_again(graph, start, tmp_path, stage):
    path = chain(tmp_path, "n")
    code = f"""
def stall(stage, done, total):
    if stage.startswith({stage!r}) and done:
        print("stalled", flush=True), input()
ripplegraph.open(progress=stall).import_file([me])
"""
    graph.add_facts([fact("Ada", "knows", "Bo")])
    importer = start(code, path)
    assert importer.stdout.readline() == "stalled\n"
    assert outgoing(graph, "Ada") == {("knows", "auto:bo")}, "a read never waits for a writer"
    importer.kill()
    importer.wait()
    assert counts(graph) == (2, 1)
    assert graph.import_file([path]).facts == LARGE
    assert outgoing(graph, "n7") == {("next", "n8")}


def from_the_future(path):
    with closing(sqlite3.connect(path)) as connection:
        connection.execute("PRAGMA user_version = 9999")


@pytest.mark.sqlite
@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (from_the_future, "format 9999.*Upgrade"),
        (lambda path: path.write_text("something else " * 100), "not a database"),
    ],
    ids=["newer format", "no database"],
)
def test_a_store_that_cannot_be_read_is_refused_untouched(home, change, cause):
    database = home / "ripplegraph.db"
    with ripplegraph.open(home) as graph:
        graph.add_entities([{"name": "Ada"}])
    change(database)
    before = database.read_bytes()
    with pytest.raises(ripplegraph.StoreError, match=cause), ripplegraph.open(home) as graph:
        graph.add_entities([{"name": "Bo"}])
    assert database.read_bytes() == before
