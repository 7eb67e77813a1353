"""Chains and paths. An arrow always points the way that its fact does."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from ripplegraph.views.facts import particulars
from ripplegraph.views.output import Line, Piece, arrow
from ripplegraph.views.text import Json, counted

_DEEPEST_INDENT = 16


class _Branch(NamedTuple):
    fact: Json
    end: str
    is_first_visit: bool


def find_path(result: Json) -> Iterator[Line]:
    nodes, facts = result["nodes"], result["facts"]
    if not facts:
        yield [("They are the same entity." if result["found"] else "No path.", "bold")]
        return
    yield [(_name(facts[0], nodes[0]), "bold"), (f"   {counted(len(facts), 'step')}", "dim")]
    for fact, node in zip(facts, nodes[1:], strict=True):
        hub = " (hub)" if node in result["via_hubs"] else ""
        yield [" ", *_step(fact, node), (hub, "yellow"), *particulars(fact)]


def trace(result: Json) -> Iterator[Line]:
    nodes, facts = result["nodes"], result["facts"]
    if not facts:
        yield [("Nothing reached.", "bold")]
        return
    reached = counted(result["total"], "entity")
    cycles = f", {counted(len(result['cycles']), 'cycle')}" if result["cycles"] else ""
    yield [(_name(facts[0], result["start"]), "bold"), (f"   {reached} reached{cycles}", "dim")]
    yield from _tree(result["start"], _branches(nodes, facts), _closing_steps(result["cycles"]))


def _branches(nodes: list[Json], facts: list[Json]) -> dict[str, list[_Branch]]:
    """Each fact under the entity that it was followed from."""
    branches = defaultdict(list)
    is_followed_forwards: dict[str, bool] = {}
    for node, fact in zip(nodes, facts, strict=False):
        forwards = is_followed_forwards[fact["relation"]] = fact["target"] == node["id"]
        branches[fact["source" if forwards else "target"]].append(_Branch(fact, node["id"], True))
    usually_forwards = next(iter(is_followed_forwards.values()), True)
    for fact in facts[len(nodes) :]:
        forwards = is_followed_forwards.get(fact["relation"], usually_forwards)
        origin, end = ("source", "target") if forwards else ("target", "source")
        branches[fact[origin]].append(_Branch(fact, fact[end], False))
    return branches


def _closing_steps(cycles: list[list[str]]) -> set[tuple[str, str]]:
    return {(cycle[-1], cycle[0]) for cycle in cycles}


def _tree(
    start: str, branches: dict[str, list[_Branch]], closing: set[tuple[str, str]]
) -> Iterator[Line]:
    """Without recursion, since a chain can be thousands deep."""
    path = [(start, branches[start][::-1])]
    while path:
        origin, waiting = path[-1]
        if not waiting:
            path.pop()
            continue
        fact, end, is_first_visit = waiting.pop()
        rails = "".join("│  " if later else "   " for _, later in path[:_DEEPEST_INDENT][:-1])
        depth = f"  depth {len(path)}" if len(path) > _DEEPEST_INDENT else ""
        mark: Piece = (depth, "dim")
        if not is_first_visit:
            mark = (
                ("  ↺ cycle", "red") if (origin, end) in closing else ("  (also elsewhere)", "dim")
            )
        yield [
            (rails + ("├" if waiting else "└"), "dim"),
            *_step(fact, end),
            mark,
            *particulars(fact),
        ]
        if is_first_visit:
            path.append((end, branches[end][::-1]))


def _step(fact: Json, end: str) -> Line:
    return [arrow(fact["relation"], forwards=fact["target"] == end), _name(fact, end)]


def _name(fact: Json, entity: str) -> str:
    return str(fact["target_name" if fact["target"] == entity else "source_name"])
