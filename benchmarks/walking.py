"""The modes of graph_search that walk, and its cache."""

import shutil
from statistics import mean

import numpy as np

import ripplegraph
from benchmarks.measure import faster, race, share, timed, within


def run(inputs):
    for dataset, target, starts in ((inputs.synthetic, 50, 10), (inputs.yago, 5, 40)):
        if dataset is not None:
            with ripplegraph.open(dataset.imported()) as graph:
                yield from pagerank(dataset, graph, target, starts)
    with ripplegraph.open(inputs.synthetic.imported()) as graph:
        yield from from_a_hub(inputs.synthetic, graph)
    yield from filtered(inputs.synthetic)


def search(graph, mode, **arguments):
    return graph.graph_search(mode, use_cache=False, **arguments).results


def pagerank(dataset, graph, target, starts):
    overlaps = []

    def ours(start):
        found = search(
            graph,
            "pagerank",
            seed_entity_ids=[dataset.ids[start]],
            max_results=20,
            include_seeds=True,
        )
        return [each.entity_id for each in found]

    def theirs(start):
        return dataset.peer[0].personalized_pagerank(reset_vertices=[start], damping=0.85)

    def compare(found, ranks):
        # Any entity that ties with the twentieth is as right as that one.
        ranks = np.array(ranks)
        top = np.flatnonzero(ranks >= max(np.partition(ranks, -20)[-20] * (1 - 1e-6), 1e-12))
        overlaps.append(len({dataset.ids[each] for each in top} & {*found}) / min(20, len(top)))
        return True

    seconds = race(dataset.starts(starts, "pagerank"), ours, theirs, agree=compare)
    yield faster(f"`pagerank`, {dataset.name}", seconds[0], "igraph", seconds[1], target)
    yield share("Its share of igraph's top 20", mean(overlaps), 0.95)


def from_a_hub(dataset, graph):
    """At depth 5. Asking for one far entity by name makes a mode walk all the way out."""
    peer, degree = dataset.peer
    hub = int(degree.argmax())
    rings = [peer.neighborhood(hub, order=depth, mindist=depth) for depth in (4, 5)]
    depth = 5 if rings[1] else 4
    far = {"name": dataset.ids[rings[depth - 4][0]].replace("_", " ")}
    theirs = race(range(4), lambda _: peer.neighborhood(hub, order=5))[0]
    shared = {"seed_entity_ids": [dataset.ids[hub]], "max_depth": 5, "direction": "both"}
    for mode in ("graph", "multihop", "traverse"):
        assert [each.depth for each in search(graph, mode, property_filters=far, **shared)] == [
            depth
        ]
        for what, more in (("", {}), (", forced to the edge", {"property_filters": far})):
            ours = race(range(6), lambda _, m=mode, f=more: search(graph, m, **shared, **f))[0]
            yield within(f"`{mode}`, depth 5 from the largest hub{what}", ours, "igraph", theirs, 1)


def filtered(dataset):
    """A tenth of the entities get a type and a number. The peer has those in NumPy columns."""
    home, generator = dataset.copy_of_home(), np.random.default_rng(dataset.seed)
    chosen = generator.choice(len(dataset.ids), len(dataset.ids) // 10, replace=False)
    kinds, sizes = np.full((2, len(dataset.ids)), -1)
    kinds[chosen], sizes[chosen] = generator.integers(0, [[10], [1000]], (2, len(chosen)))
    with ripplegraph.open(home) as graph:
        for part in np.array_split(chosen, 20):
            graph.add_entities(
                [
                    {
                        "id": dataset.ids[each],
                        "type": f"T{kinds[each]}",
                        "properties": {"size": int(sizes[each])},
                    }
                    for each in part
                ]
            )

        def ours(least):
            found = search(
                graph, "filtered", entity_type="T3", property_filters={"size": {"$gte": least}}
            )
            return [each.entity_id for each in found]

        def theirs(least):
            return [
                dataset.ids[each] for each in np.flatnonzero((kinds == 3) & (sizes >= least))[:10]
            ]

        first = timed(ours, 0)[0]
        seconds = race(range(0, 990, 20), ours, theirs, agree=list.__eq__)
        what = f"`filtered` by type and range, {dataset.name} (first call {first:.0f} s)"
        yield within(what, seconds[0], "NumPy columns", seconds[1], None)
    shutil.rmtree(home)
