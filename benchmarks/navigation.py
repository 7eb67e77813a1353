"""Paths, pages of a hub, and traces."""

import shutil
import warnings
from functools import partial

import ripplegraph
from benchmarks.measure import faster, race, within


def run(inputs):
    for dataset, target in ((inputs.synthetic, 30), (inputs.yago, 2)):
        if dataset is not None:
            with ripplegraph.open(dataset.imported()) as graph:
                yield paths(dataset, graph, target)
                yield hub_page(dataset, graph)
    yield from traces(inputs.synthetic)


def paths(dataset, graph, target):
    def ours(pair):
        return len(graph.find_path(*(dataset.ids[end] for end in pair), max_depth=30).nodes)

    def theirs(pair):
        with warnings.catch_warnings(action="ignore"):
            return len(dataset.peer[0].get_shortest_path(*pair))

    pairs = zip(dataset.starts(100, "from"), dataset.starts(100, "to"), strict=True)
    seconds = race(pairs, ours, theirs, agree=int.__eq__)
    return faster(f"`find_path`, {dataset.name}", seconds[0], "igraph", seconds[1], target)


def hub_page(dataset, graph):
    degree = dataset.peer[1]
    hub = dataset.ids[degree.argmax()]
    assert graph.get_node_edges(hub).total == degree.max()
    on_hub, on_others = race(
        dataset.starts(200, "page"),
        lambda _: graph.get_node_edges(hub),
        lambda entity: graph.get_node_edges(dataset.ids[entity]),
    )
    what = f"A page of the largest hub ({degree.max():,} facts), {dataset.name}"
    return within(what, on_hub, "a random entity", on_others, 3)


def traces(dataset):
    """The same trees, alone in a space and hung into the large graph."""
    home, sizes = dataset.copy_of_home(), (10, 100, 1000)
    with ripplegraph.open(home) as large, ripplegraph.open(home, "alone") as small:
        for size in sizes:
            ids = [dataset.ids[each] for each in dataset.starts(size, f"tree of {size}")]
            relation = f"blocks_{size}"
            facts = [
                {"source": ids[(child - 1) // 3], "relation": relation, "target": ids[child]}
                for child in range(1, size + 1)
            ]
            jobs = []
            for graph in (large, small):
                graph.add_facts(facts)
                jobs.append(partial(trace, graph, ids[0], relation))
            seconds = race([size] * 31, *jobs, agree=lambda *totals, n=size: totals == (n, n))
            yield within(
                f"`trace` of {size:,}, {dataset.name}", seconds[0], "alone", seconds[1], None
            )
    shutil.rmtree(home)


def trace(graph, start, relation, limit):
    return len(graph.trace(start, edge_types=[relation], limit=limit).nodes)
