"""What is downstream or upstream of an entity."""

from typing import Literal

import numpy as np
from pydantic import Field

from ripplegraph.graph.cycles import tangles
from ripplegraph.graph.ripple import Ripple
from ripplegraph.index.adjacency.walk import FilteredWalk
from ripplegraph.model.arguments import FactFilters, Name, Names
from ripplegraph.model.arrays import Array, locate, run_starts
from ripplegraph.model.entities import EntityRow
from ripplegraph.model.shapes import Fact, Shape
from ripplegraph.operations.registry import operation
from ripplegraph.space.facts import read_facts
from ripplegraph.space.handle import Space
from ripplegraph.space.resolve import resolve
from ripplegraph.space.thin_answers import Question
from ripplegraph.space.view import View
from ripplegraph.store import entities

_FACTS_PER_NODE = 3
_CHECKED_FOR_DUPLICATES = 8


class Trace(FactFilters):
    start: Name = Field(description="The entity to start from: its id, name or alias.")
    edge_types: Names | None = Field(None, description="Only these relations and those under them.")
    direction: Literal["out", "in"] = Field(
        "out", description="With `blocks`: out is what it blocks, and in is what blocks it."
    )
    max_depth: int = Field(10, ge=1, le=100_000, description="How many facts deep to go.")
    limit: int = Field(
        50, ge=1, le=100_000, description="How many entities to list, nearest first."
    )


class TracedNode(Shape):
    id: str
    name: str
    depth: int
    in_cycle: bool


class Traced(Shape):
    start: str
    nodes: list[TracedNode]
    total: int
    facts: list[Fact]
    facts_total: int
    cycles: list[list[str]]
    has_more: bool
    notes: list[str]


@operation("read", "start")
def trace(space: Space, arguments: Trace) -> Traced:
    """Follow relations in one direction: what X blocks, what depends on Y, all the way down.

    Returns each entity reached with its least depth, the facts among them, and the cycles among
    them. The first facts lead to the `nodes`, one each and in the same order.
    """
    with space.read() as session:
        start, view = resolve(session.tx, arguments.start), View(session, arguments)
        walk = view.walk(arguments.edge_types, arguments.direction)
        ripple = Ripple(walk, np.array([start.num]), arguments.max_depth)
        ripple.spread_to(arguments.max_depth)
        listed = [start.num, *_nearest(view, ripple, arguments.limit)]
        depths = (ripple.marks[listed].astype(int) - 1).tolist()
        labels = entities.labels(session.tx, listed)
        depth = dict(zip(listed, depths, strict=True))
        listed.sort(key=lambda entity: (depth[entity], labels[entity][0]))

        claims, arcs = _facts_among(walk, ripple, np.array(listed))
        found = list(tangles(listed, arcs))
        in_cycle = set().union(*(members for members, _ in found))
        total, shown = ripple.reached - 1, claims[: _FACTS_PER_NODE * arguments.limit]
        cuts = _cuts(ripple, len(listed) - 1, len(claims) - len(shown))
        return Traced(
            start=start.id,
            nodes=[
                TracedNode(
                    id=labels[e][0], name=labels[e][1], depth=depth[e], in_cycle=e in in_cycle
                )
                for e in listed[1:]
            ],
            total=total,
            facts=read_facts(view, shown),
            facts_total=len(claims),
            cycles=[[labels[entity][0] for entity in cycle] for _, cycle in found],
            has_more=bool(cuts),
            notes=view.notes + cuts + _gaps(view, start, listed, arguments),
        )


def _nearest(view: View, ripple: Ripple, limit: int) -> list[int]:
    listed: list[int] = []
    for ring in ripple.rings[1:]:
        if len(ring) > (room := limit - len(listed)):
            return listed + (entities.first_by_id(view.tx, ring, room) if room else [])
        listed += ring.tolist()
    return listed


def _facts_among(
    walk: FilteredWalk, ripple: Ripple, listed: Array
) -> tuple[Array, list[tuple[int, int]]]:
    """A statement for each fact between listed entities, and the arcs that can form cycles."""
    order = listed.argsort()
    steps = walk.facts(listed)
    reached = ripple.marks.take(steps.neighbour).nonzero()[0]
    at, is_listed = locate(listed[order], steps.neighbour[reached])
    inner = reached[is_listed]
    tails, heads = steps.origin(inner), order[at[is_listed]]
    claims, facts = steps.statement[inner], steps.fact[inner]

    marks = ripple.marks[listed].astype(int)
    onward = (marks[heads] == marks[tails] + 1).nonzero()[0]
    onward = onward[np.lexsort((claims[onward], tails[onward], heads[onward]))]
    in_order = np.concatenate((onward[run_starts(heads[onward])], np.lexsort((claims, tails))))
    once_each = np.sort(np.unique(facts[in_order], return_index=True)[1])
    # There and back along one symmetric fact is no cycle.
    directed = ~walk.belief.vocabulary.rules.symmetric[steps.column("role")[inner] // 2]
    arcs = zip(listed[tails[directed]].tolist(), listed[heads[directed]].tolist(), strict=True)
    return claims[in_order[once_each]], sorted(set(arcs))


def _cuts(ripple: Ripple, listed: int, facts_left_out: int) -> list[str]:
    notes = []
    if ripple.reached - 1 > listed or facts_left_out:
        notes.append(
            f"Listed the nearest {listed:,} of {ripple.reached - 1:,} entities, and the facts and "
            "cycles among them as far as they fit. Raise `limit`, or narrow by `edge_types`."
        )
    if ripple.can_spread():
        notes.append(f"The chain goes on past depth {ripple.depth}. Raise `max_depth`.")
    return notes


def _gaps(view: View, start: EntityRow, listed: list[int], arguments: Trace) -> list[str]:
    """A duplicate anywhere along a short chain can hide the rest of it."""
    question = Question(view, arguments.edge_types, arguments.direction)
    notes = question.explain(start)
    if arguments.edge_types and len(listed) <= _CHECKED_FOR_DUPLICATES:
        rows = entities.by_num(view.tx, listed[1:])
        for entity in listed[1:]:
            notes += question.lookalikes(rows[entity], 0)
    return notes
