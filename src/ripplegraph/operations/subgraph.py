"""A part of the graph that is small enough to draw, and names to start from."""

from collections import Counter
from itertools import chain, zip_longest
from typing import Annotated

import numpy as np
from pydantic import Field

from ripplegraph.graph.pebble import densest_of_all
from ripplegraph.graph.thinning import backbone
from ripplegraph.graph.timeline import fact_spans
from ripplegraph.index.adjacency.walk import FilteredWalk
from ripplegraph.model.arguments import Arguments, FactFilters, Listed, Name, Names
from ripplegraph.model.arrays import Array, batches, distinct
from ripplegraph.model.entities import EntityRow
from ripplegraph.model.names import TAG_PREFIX, fact_id, fold
from ripplegraph.model.shapes import Fact, Shape
from ripplegraph.model.statements import Statements
from ripplegraph.model.time import format_bound
from ripplegraph.operations.registry import operation
from ripplegraph.space.facts import read_facts, whole_facts
from ripplegraph.space.handle import Space
from ripplegraph.space.links import best_connected
from ripplegraph.space.lookalikes import nearest
from ripplegraph.space.resolve import resolve
from ripplegraph.space.view import View
from ripplegraph.store import entities
from ripplegraph.writing.consolidation import tag_unasked

_USUAL_SIZE = 200
_ENTITIES_TO_A_HUB = 8
_CENTRES_AT_ONCE = 100
_FACTS_TO_AN_ENTITY = 2.5
_FACTS_TO_AN_ENTITY_IF_THINNED = 1.4
_SPELLINGS_READ = 500


class GetSubgraph(FactFilters):
    around: Annotated[list[Name], Field(max_length=200), Listed] | None = Field(
        None, description="Entities to show with their neighbours. Name one again for more of them."
    )
    neighbors: int = Field(
        12, ge=0, le=200, description="How many each adds, best connected first."
    )
    include: Names | None = Field(None, description="Entities to show without their neighbours.")
    densest: int | None = Field(
        None,
        ge=0,
        le=5000,
        description=f"How many entities of the densest part. {_USUAL_SIZE} if none is named.",
    )
    relation_types: Names | None = Field(
        None, description="Only these relations and those under them."
    )
    max_relations: int = Field(
        0, ge=0, le=2000, description="How many of the space's relations to name, to filter by."
    )


class GraphNode(Shape):
    id: str
    name: str
    type: str | None
    density: int
    """Its facts, drawn or not."""


class Subgraph(Shape):
    nodes: list[GraphNode]
    nodes_total: int
    facts: list[Fact]
    facts_total: int
    """Between these entities."""
    ended: list[str]
    """The ids of those that had ended by `as_of`."""
    first_date: str | None
    """Of any fact in the space."""
    relations: list[str]
    """Of the space, drawn or not."""
    notes: list[str]


@operation("read")
def get_subgraph(space: Space, arguments: GetSubgraph) -> Subgraph:
    """Get some entities and the facts between them, to draw: the densest, or those around some.

    Where the facts would make a hairball, each entity keeps its most telling ones.
    """
    tag_unasked(space)
    with space.read() as session:
        tx, view = session.tx, View(session, arguments)
        walk = view.walk(arguments.relation_types, with_derived=True)
        centres = Counter(resolve(tx, each).num for each in arguments.around or ())
        named = [*centres, *(resolve(tx, each).num for each in arguments.include or ())]
        size = (0 if named else _USUAL_SIZE) if arguments.densest is None else arguments.densest
        shown = set(_densest_part(view, walk, size, arguments))
        for centre, times in centres.items():
            shown.add(centre)
            shown.update(_new_neighbours(walk, centre, times * arguments.neighbors, shown))
        nums = distinct(np.fromiter(chain(named, shown), np.int32))
        between = _facts_among(view, walk, nums)
        drawn = _drawn(between, len(nums), named)
        whole = whole_facts(view.belief, drawn)
        rows, densities = entities.by_num(tx, nums.tolist()), walk.density(nums, weighted=False)
        return Subgraph(
            nodes=_nodes([rows[num] for num in nums.tolist()], densities),
            nodes_total=entities.count(tx),
            facts=read_facts(view, drawn.num),
            facts_total=len(between),
            ended=[
                *map(fact_id, distinct(whole.fact[fact_spans(whole)[1] <= view.moment]).tolist())
            ],
            first_date=format_bound(view.belief.layers.first_date),
            relations=_relations(view)[: arguments.max_relations],
            notes=view.notes,
        )


def _new_neighbours(walk: FilteredWalk, centre: int, count: int, shown: set[int]) -> list[int]:
    """The best connected of those not yet shown, each once however many facts lead to it."""
    if not count:
        return []
    facts = 2 * count + len(shown)
    while True:
        linked = best_connected(walk, np.array([centre]), facts)[0].entities
        new = [num for num in dict.fromkeys(linked) if num not in shown]
        if len(new) >= count or len(linked) < facts:
            return new[:count]
        facts *= 4


def _relations(view: View) -> list[str]:
    vocabulary = view.belief.vocabulary
    return sorted({vocabulary.true_name(name) for name in vocabulary.names if name})


def _densest_part(view: View, walk: FilteredWalk, size: int, arguments: GetSubgraph) -> list[int]:
    """The greatest hubs seldom touch each other, so each brings its best neighbours."""
    if not size:
        return []
    top = densest_of_all(walk, size + 1)
    if len(top) <= size:
        is_everything = not (arguments.is_narrowed or arguments.relation_types)
        if is_everything and view.moment >= view.now:
            top = np.concatenate((top, entities.shown(view.tx)[:size]))
        return list(dict.fromkeys(top.tolist()))[:size]
    hubs = top[: size // _ENTITIES_TO_A_HUB + 1]
    near = [
        each.entities
        for centres in batches(hubs, _CENTRES_AT_ONCE)
        for each in best_connected(walk, centres, 4 * _ENTITIES_TO_A_HUB)
    ]
    in_turn = (num for turn in zip_longest(*near) for num in turn if num is not None)
    return list(dict.fromkeys(chain(hubs.tolist(), in_turn, top.tolist())))[:size]


def _facts_among(view: View, walk: FilteredWalk, nums: Array) -> Statements:
    """One claim for each."""
    is_shown = np.zeros(walk.size, bool)
    is_shown[nums] = True
    steps = walk.facts(nums)
    return view.belief.rows(distinct(steps.statements_at(is_shown[steps.neighbour].nonzero()[0])))


def _drawn(rows: Statements, entity_count: int, named: list[int]) -> Statements:
    if len(rows) <= _FACTS_TO_AN_ENTITY * entity_count + _USUAL_SIZE:
        return rows
    most = int(_FACTS_TO_AN_ENTITY_IF_THINNED * entity_count)
    asked = (np.isin(rows.source, named) | np.isin(rows.target, named)).nonzero()[0]
    asked = asked[backbone(rows.source[asked], rows.target[asked], most + _USUAL_SIZE)]
    return rows.take(np.union1d(asked, backbone(rows.source, rows.target, most)))


def _nodes(rows: list[EntityRow], densities: Array) -> list[GraphNode]:
    """The densest first."""
    nodes = [
        GraphNode(id=row.id, name=row.label, type=row.type, density=int(density))
        for row, density in zip(rows, densities.tolist(), strict=True)
    ]
    return sorted(nodes, key=lambda node: (-node.density, node.id))


class CompleteName(Arguments):
    start: Name = Field(description="The first letters of a name, an alias or a tag.")
    limit: int = Field(8, ge=1, le=100, description="How many to return.")


class Completions(Shape):
    nodes: list[GraphNode]
    has_more: bool


@operation("read", "start")
def complete_name(space: Space, arguments: CompleteName) -> Completions:
    """List the entities whose names begin so, the densest first, or else those spelt like it."""
    with space.read() as session:
        tx, start = session.tx, fold(arguments.start)
        exact = {num for _, num in entities.spelt(tx, [start, TAG_PREFIX + start])}
        longer = (
            entities.spelt_from(tx, each, _SPELLINGS_READ) for each in (start, TAG_PREFIX + start)
        )
        nums = exact | {num for _, num in chain(*longer)}
        rows = list(entities.by_num(tx, nums).values()) or nearest(tx, arguments.start)
        walk = View(session).walk(with_derived=True)
        densities = walk.density(np.array([row.num for row in rows], np.int32), weighted=False)
    first = {row.id for row in rows if row.num in exact}
    nodes = sorted(_nodes(rows, densities), key=lambda node: node.id not in first)
    return Completions(nodes=nodes[: arguments.limit], has_more=len(nodes) > arguments.limit)
