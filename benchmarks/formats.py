"""Reading and writing each format at a usual size and at ten times that, in fresh processes."""

import json
import random
import shutil
import subprocess
import sys
from typing import NamedTuple

import pyoxigraph

import ripplegraph
from benchmarks.measure import duration
from benchmarks.memory_files import WRITERS
from ripplegraph.formats.catalogue import FORMATS

HEADINGS = ("What", "Usual size", "Ten times that", "Time ratio", "Memory ratio", "Target")
_USUAL_FACTS = 25_000
_FACTS_TO_A_MEMORY = 10
_MOST_TIME_RATIO = 13
_CONVERTED = {"trig": pyoxigraph.RdfFormat.TRIG, "rdf-xml": pyoxigraph.RdfFormat.RDF_XML}

_JOB = """
import json, sys, time
{imports}
home, path, format = sys.argv[1:]
{setup}
began = time.perf_counter()
{job}
seconds = time.perf_counter() - began
peak = next(line for line in open("/proc/self/status") if line.startswith("VmHWM"))
print(seconds, peak.split()[1])
"""
_OURS = "with ripplegraph.open(home, embedder='none') as graph: done = graph.{}"
_LOADED = "import ripplegraph.api, ripplegraph.operations.{}"
_IMPORT = _JOB.format(
    imports=_LOADED.format("importing"),
    setup="",
    job=_OURS.format("import_file(path)")
    + "\nassert not done.problems and done.entities + done.facts + done.memories, done",
)
_EXPORT = _JOB.format(
    imports=_LOADED.format("exporting"),
    setup="",
    job=_OURS.format("export_file(path, format=format, include_invalidated=True)"),
)
_PEER_READS_AND_WRITES = {
    "graphml": ("nx.read_graphml(path)", "nx.write_graphml(graph, home)"),
    "node-link": (
        "nx.node_link_graph(json.load(open(path, 'rb')), edges='edges')",
        "open(home, 'w').write(json.dumps(nx.node_link_data(graph, edges='edges')))",
    ),
}


class Cost(NamedTuple):
    seconds: float
    megabytes: float

    def __str__(self):
        return f"{duration(self.seconds)}, {self.megabytes:.0f} MB"


def run(inputs):
    """`--facts` below 250,000 lowers the larger size."""
    usual = min(_USUAL_FACTS, inputs.facts // 10)
    folder = inputs.folder / f"formats-{inputs.seed}"
    shutil.rmtree(folder, ignore_errors=True)
    sizes = {count: folder / str(count) for count in (usual, usual * 10)}
    for count, own in sizes.items():
        fill(own, count, inputs.seed)
    # Those that we write come first, since some of the others are converted from them.
    for name in sorted(FORMATS, key=lambda name: not FORMATS[name].write):
        paths, ours = [_path(own, name) for own in sizes.values()], {}
        if FORMATS[name].write:
            ours["writes"] = [_cost(_EXPORT, path.parent / "home", path, name) for path in paths]
            yield _row(f"Write {name}", ours["writes"])
        else:
            for count, path in zip(sizes, paths, strict=True):
                _make_input(name, path, count)
        ours["reads"] = [_cost_in(folder, _IMPORT, path, name) for path in paths]
        yield _row(f"Read {name}", ours["reads"])
        if name in _PEER_READS_AND_WRITES:
            yield from _peer_rows(name, folder, paths, ours)
    shutil.rmtree(folder)


def fill(folder, facts, seed):
    """One entity to five facts, and a memory to a hundred. A fifth of the facts have details."""
    rng, ids = random.Random(seed), [f"entity_{each}" for each in range(facts // 5)]
    nodes = [
        {"id": each, "name": f"Thing {at} é", "type": f"Type{at % 12}"}
        | ({} if at % 4 else {"summary": f"All about thing {at}.", "rank": at, "open": True})
        for at, each in enumerate(ids)
    ]
    edges = [
        {"source": rng.choice(ids), "relation": f"relation_{at % 37}", "target": rng.choice(ids)}
        | ({} if at % 5 else _details(rng))
        for at in range(facts)
    ]
    memories = [
        {
            "content": f"Note {at}.",
            "tags": [f"topic {rng.randrange(facts // 200 + 2)}" for _ in "abc"],
        }
        for at in range(facts // 100)
    ]
    folder.mkdir(parents=True)
    (folder / "seed.json").write_text(json.dumps({"nodes": nodes, "edges": edges}))
    with ripplegraph.open(folder / "home", embedder="none") as graph:
        graph.import_file(folder / "seed.json", format="node-link")
        graph.add_memories(memories)


def _details(rng):
    return {
        "valid_at": f"{rng.randint(1990, 2020)}-{rng.randint(1, 12):02}-{rng.randint(1, 28):02}",
        "confidence": rng.randint(50, 100) / 100,
        "weight": rng.randint(1, 9),
        "origin": f"report {rng.randrange(1000)}",
    }


def _path(folder, name):
    endings = FORMATS[name].written_as or FORMATS[name].endings or (".json",)
    return folder / (name if name == "markdown" else f"{name}-input{endings[0]}")


def _make_input(name, path, facts):
    if name in _CONVERTED:
        triples = pyoxigraph.parse(path=_path(path.parent, "ntriples"))
        pyoxigraph.serialize(triples, path, _CONVERTED[name])
    elif name in _REWRAPPED:
        path.write_text(_REWRAPPED[name](**json.loads(path.with_name("seed.json").read_text())))
    else:
        WRITERS[name](path, facts // _FACTS_TO_A_MEMORY)


def _as_cytoscape(**lists):
    elements = {key: [{"data": each} for each in own] for key, own in lists.items()}
    return json.dumps({"elements": elements})


def _as_neo4j(nodes, edges):
    rows = [
        {"type": "node", "id": each.pop("id"), "labels": [each.pop("type")], "properties": each}
        for each in nodes
    ]
    for at, each in enumerate(edges):
        ends = {"start": {"id": each.pop("source")}, "end": {"id": each.pop("target")}}
        own = {"type": "relationship", "id": str(at), "label": each.pop("relation")}
        rows.append(own | ends | {"properties": each})
    return "\n".join(map(json.dumps, rows))


_REWRAPPED = {"cytoscape": _as_cytoscape, "neo4j-json": _as_neo4j}


def _peer_rows(name, folder, paths, ours):
    """networkx reads into memory and writes from it, so it stores and indexes nothing."""
    read, write = _PEER_READS_AND_WRITES[name]
    load = f"graph = {read}"
    for verb, setup, job in (("writes", load, write), ("reads", "", load)):
        script = _JOB.format(imports="import networkx as nx", setup=setup, job=job)
        costs = [_cost_in(folder, script, path, name) for path in paths]
        ratio = ours[verb][-1].seconds / costs[-1].seconds
        yield *_row(f"networkx {verb} {name}", costs)[:-1], f"none; we take {ratio:.1f}x the time"


def _cost_in(folder, script, path, name):
    """With a scratch path as its `home`."""
    (scratch := folder / "scratch").mkdir()
    try:
        return _cost(script, scratch / "home", path, name)
    finally:
        shutil.rmtree(scratch)


def _cost(script, *arguments):
    seconds, kilobytes = subprocess.check_output([sys.executable, "-c", script, *arguments]).split()
    return Cost(float(seconds), int(kilobytes) * 1024 / 1e6)


def _row(what, costs):
    usual, large = costs
    time, memory = large.seconds / usual.seconds, large.megabytes / usual.megabytes
    verdict = f"{_MOST_TIME_RATIO}x: {'met' if time <= _MOST_TIME_RATIO else 'MISSED'}"
    return what, str(usual), str(large), f"{time:.1f}x", f"{memory:.1f}x", verdict
