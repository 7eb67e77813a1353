"""Pebble search: whole operations through the Python API against the peers' bare calls."""

import operator
import shutil
import subprocess
import sys
from functools import partial
from statistics import median

import numpy as np

import ripplegraph
from benchmarks import ladybug_peer
from benchmarks.inputs import in_page_cache
from benchmarks.measure import faster, race, timed, within

BARE = {"top_n": 20, "include_neighbors": False, "enable_web_search": False}


def run(inputs):
    large = inputs.synthetic
    with ripplegraph.open(large.imported()) as graph:
        yield against_igraph("Ring 3, top 20", large, graph, 10, hops=3, **BARE)
        yield against_igraph("Ring 4, top 20", large, graph, 20, hops=4, **BARE)
        yield against_igraph("Ring 3, all defaults", large, graph, 2, hops=3)
        yield from filtered(large, graph)
    yield from after_a_write(large)
    if yago := inputs.yago:
        with ripplegraph.open(yago.imported()) as graph:
            connection = ladybug_peer.load(yago)[0]
            ours, theirs = race(
                yago.starts(100),
                partial(search, yago, graph, hops=3, **BARE),
                lambda start: ladybug_peer.top_of_ring(connection, yago.ids[start], 3, 20),
                agree=operator.eq,
            )
            yield faster("Ring 3, top 20, YAGO", ours, "LadybugDB", theirs, 50)
            yield against_igraph("Ring 3, top 20", yago, graph, None, hops=3, **BARE)


def search(dataset, graph, start, **arguments):
    found = graph.pebble_search(dataset.ids[start], **arguments)
    return [(node.uri, node.density) for node in found.dense_nodes]


def igraph_top(dataset, peer, start, hops, count):
    graph, degree = peer
    ring = np.array(graph.neighborhood(start, order=hops, mindist=hops), int)
    # Vertices are numbered in the order of their ids, so this key also breaks ties.
    keys = ring - degree[ring] * len(degree)
    top = np.sort(np.partition(keys, count)[:count] if len(ring) > count else keys) % len(degree)
    return [(dataset.ids[vertex], int(degree[vertex])) for vertex in top]


def against_igraph(what, dataset, graph, target, **arguments):
    hops, count = arguments["hops"], arguments.get("top_n", 10)
    ours, theirs = race(
        dataset.starts(100 if hops < 4 else 40, what),
        partial(search, dataset, graph, **arguments),
        lambda start: igraph_top(dataset, dataset.peer, start, hops, count),
        agree=operator.eq,
    )
    return faster(f"{what}, {dataset.name}", ours, "igraph", theirs, target)


def filtered(dataset, plain):
    """The same graph with two fifths of it in each of two contexts, and a fifth dated."""
    ids, relations, rows = dataset.table
    generator = np.random.default_rng(dataset.seed)
    part = generator.integers(0, 5, len(rows)) // 2
    began = generator.integers(1900, 2000, len(rows))
    ended = began + generator.integers(1, 100, len(rows))
    with ripplegraph.open(in_page_cache(dataset.folder / "dated")) as graph:
        if not graph.system_status().facts:
            paths = [dataset.folder / f"{name}.tsv" for name in ("first", "second", "dated")]
            for number, path in enumerate(paths):
                own = np.column_stack((rows, began, ended))[part == number].tolist()
                with path.open("w", encoding="utf-8") as file:
                    file.write("source\trelation\ttarget\tvalid_at\tinvalid_at\n" * (number == 2))
                    for source, relation, target, start, end in own:
                        dates = f"\t{start}\t{end}" * (number == 2)
                        file.write(f"{ids[source]}\t{relations[relation]}\t{ids[target]}{dates}\n")
            graph.import_file(paths)
            for path in paths:
                path.unlink()

        in_1970 = (part < 2) | ((began <= 1970) & (ended > 1970))
        for what, filters, kept in (
            ("one context", {"contexts": ["first"]}, part == 0),
            ("two contexts", {"contexts": ["first", "second"]}, part < 2),
            ("`as_of`", {"as_of": "1970"}, in_1970),
        ):
            starts, peer = dataset.starts(100, what), dataset.igraph_of(rows[kept])
            ours = partial(search, dataset, graph, hops=3, **BARE, **filters)
            seconds = race(starts, ours, partial(search, dataset, plain, hops=3, **BARE))
            assert all(ours(each) == igraph_top(dataset, peer, each, 3, 20) for each in starts)
            yield within(f"Ring 3 with {what}", seconds[0], "unfiltered", seconds[1], 3)


_WRITER = """
import sys, ripplegraph
with ripplegraph.open(sys.argv[1]) as graph:
    for line in sys.stdin:
        source, target = line.split()
        graph.add_facts([{"source": source, "relation": "knows", "target": target}])
        print(flush=True)
"""


def after_a_write(dataset):
    home = dataset.copy_of_home()
    command = [sys.executable, "-c", _WRITER, home]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with ripplegraph.open(home) as graph, subprocess.Popen(command, **pipes) as other:

        def write_here(source, target):
            graph.add_facts([{"source": source, "relation": "knows", "target": target}])

        def write_there(source, target):
            print(source, target, file=other.stdin, flush=True)
            other.stdout.readline()

        ours = partial(search, dataset, graph, hops=3, **BARE)
        for who, write in (("this", write_here), ("another", write_there)):
            starts, after = dataset.starts(100, who), []
            before = race(starts, ours)[0]
            for start, target in zip(starts, dataset.starts(100, "targets"), strict=True):
                write(dataset.ids[start - 1], dataset.ids[target])
                after.append(timed(ours, start)[0])
            yield within(f"Ring 3 after {who} process wrote", median(after), "no write", before, 2)
    shutil.rmtree(home)
