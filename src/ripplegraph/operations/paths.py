"""How two entities are connected."""

import numpy as np
from pydantic import Field

from ripplegraph.graph.paths import shortest_path
from ripplegraph.index.adjacency.walk import FilteredWalk
from ripplegraph.model.arguments import OPPOSITE, Direction, FactFilters, Name, Names
from ripplegraph.model.arrays import Array
from ripplegraph.model.entities import EntityRow
from ripplegraph.model.shapes import Fact, Shape
from ripplegraph.operations.registry import operation
from ripplegraph.space.facts import read_facts
from ripplegraph.space.handle import Space
from ripplegraph.space.resolve import resolve
from ripplegraph.space.thin_answers import Question
from ripplegraph.space.view import View

_LEAST_HUB_DEGREE = 8
_HUB_OVER_MEAN = 3


class FindPath(FactFilters):
    source_id: Name = Field(description="Where the path starts: an id, name or alias.")
    target_id: Name = Field(description="Where it ends.")
    max_depth: int = Field(5, ge=1, le=100, description="The most facts in the path.")
    edge_types: Names | None = Field(None, description="Only these relations and those under them.")
    direction: Direction = Field("both", description="Walk along facts, against them, or both.")
    avoid_hubs: bool = Field(False, description="Look for a path that passes through no hub.")
    hub_degree: int | None = Field(
        None,
        ge=2,
        le=2**31,
        description="How many facts make a hub. By default three times the mean, and at least 8.",
    )


class Path(Shape):
    found: bool
    nodes: list[str]
    facts: list[Fact]
    via_hubs: list[str]
    notes: list[str]


@operation("read", "source_id", "target_id")
def find_path(space: Space, arguments: FindPath) -> Path:
    """Find a shortest path between two entities.

    To ask whether A leads to B, give `edge_types` and direction out. Without them nearly anything
    is connected, often through a shared status or person: `via_hubs` then names it, and
    `avoid_hubs` looks for another way.
    """
    with space.read() as session:
        source, target = (
            resolve(session.tx, each) for each in (arguments.source_id, arguments.target_id)
        )
        view = View(session, arguments)
        walk = view.walk(arguments.edge_types, arguments.direction)
        mean = 2 * session.adjacency.fact_count / session.tx.head.entities
        hub_degree = arguments.hub_degree or max(_LEAST_HUB_DEGREE, _HUB_OVER_MEAN * mean)

        def are_hubs(entities: Array) -> Array:
            hubs: Array = walk.bounds(entities) >= hub_degree
            if hubs.any():
                hubs[hubs] = walk.density(entities[hubs], weighted=False) >= hub_degree
            return hubs

        avoided = are_hubs if arguments.avoid_hubs else None
        route, is_exhausted = shortest_path(
            walk, source.num, target.num, arguments.max_depth, avoided
        )
        if route is None:
            notes = _why_no_path(view, walk, source, target, arguments, is_exhausted)
            return Path(found=False, nodes=[], facts=[], via_hubs=[], notes=view.notes + notes)

        facts, nodes = read_facts(view, route.statements), [source.id]
        for fact in facts:
            nodes.append(fact.target if fact.source == nodes[-1] else fact.source)
        is_hub = are_hubs(np.array(route.entities[1:-1], np.intp))
        via_hubs = [node for node, hub in zip(nodes[1:-1], is_hub, strict=True) if hub]
        notes = _weak_links(facts, nodes, via_hubs)
        return Path(
            found=True, nodes=nodes, facts=facts, via_hubs=via_hubs, notes=view.notes + notes
        )


def _weak_links(facts: list[Fact], nodes: list[str], via_hubs: list[str]) -> list[str]:
    notes = []
    for node, before, after in zip(nodes[1:], facts, facts[1:], strict=False):
        name = before.target_name if before.target == node else before.source_name
        if node in via_hubs:
            notes.append(
                f"{name} is a hub, so this path may mean little. See avoid_hubs, edge_types."
            )
        elif before.relation == after.relation and before.target == after.target == node:
            notes.append(
                f"{before.source_name} and {after.source_name} only share {before.relation} {name}."
            )
    return notes


def _why_no_path(
    view: View,
    walk: FilteredWalk,
    source: EntityRow,
    target: EntityRow,
    arguments: FindPath,
    is_exhausted: bool,
) -> list[str]:
    def has_path(other: FilteredWalk) -> bool:
        return shortest_path(other, source.num, target.num, arguments.max_depth).route is not None

    relations, direction = arguments.edge_types, arguments.direction
    if arguments.avoid_hubs and has_path(walk):
        notes = [
            "Every path within `max_depth` passes through a hub. Leave out avoid_hubs to see one."
        ]
    elif has_path(walk.at_any_time()):
        notes = [
            "A path needs facts that do not hold at this time. See include_invalidated, as_of."
        ]
    elif direction != "both" and has_path(walk.reversed()):
        notes = [f"There is a path only the other way, from {target.label} to {source.label}."]
    elif is_exhausted:
        notes = ["There is no such path of any length."]
    else:
        notes = [f"There is no path of up to {arguments.max_depth} facts. Raise `max_depth`."]
    for entity, way in ((source, direction), (target, OPPOSITE[direction])):
        notes += Question(view, relations, way).explain(entity)
    return notes
