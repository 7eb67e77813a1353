"""Short ways to look into a graph through its public operations."""

import sys

COMMAND = [sys.executable, "-m", "ripplegraph"]


def fact(source, relation, target, **more):
    return {"source": source, "relation": relation, "target": target, **more}


def counts(graph):
    """Entities and facts."""
    status = graph.system_status()
    return status.entities, status.facts


def outgoing(graph, start, **filters):
    """The relation and the target's id, for each entity that `start` points to."""
    found = graph.pebble_search(start, hops=1, top_n=50, direction="out", **filters)
    return {(node.path_steps[0].predicate, node.uri) for node in found.dense_nodes}


def stored_fact(graph, source, relation):
    """The one current fact with this source and relation, as a write beside it reports it."""
    [found] = graph.add_facts([fact(source, relation, "something else")]).other_values
    return found


def bad_lines(imported):
    return [problem.line for problem in imported.problems]


def recalled(graph, query, **options):
    """The ids of the results, the best first."""
    return [each.memory.id for each in graph.recall(query, **options).results]
