"""How long forgetting takes, which grows with the workspace."""

import time

import ripplegraph

HEADINGS = ("What", "Preview", "Forgetting", "The next search")


def run(inputs):
    for dataset in filter(None, (inputs.yago, inputs.synthetic)):
        with ripplegraph.open(dataset.copy_of_home(), embedder="none") as graph:
            start, other = (dataset.ids[each] for each in dataset.starts(1))
            told = {"source": start, "relation": "knows", "target": "A secret"}
            targets = {
                "a memory": {"memory": graph.remember("A secret.", facts=[told]).memory.id},
                "an entity": {"entity": other},
                "the whole import": {"context": dataset.paths[0].name.partition(".")[0]},
            }
            graph.add_facts([told | {"target": "Something that stays"}])
            for what, target in targets.items():
                times = [
                    seconds(graph.forget, **target, dry_run=True),
                    seconds(graph.forget, **target),
                    seconds(graph.pebble_search, start=start, hops=2),
                ]
                yield f"{dataset.name}: {what}", *(f"{each:.3g} s" for each in times)


def seconds(operation, **arguments):
    began = time.perf_counter()
    operation(**arguments)
    return time.perf_counter() - began
