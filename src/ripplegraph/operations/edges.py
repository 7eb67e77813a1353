"""The facts at one entity, between two, or with one id."""

from itertools import islice

import numpy as np
from pydantic import Field

from ripplegraph.model.arguments import Direction, FactFilters, Name, Names, Paging
from ripplegraph.model.arrays import distinct
from ripplegraph.model.errors import NotFoundError
from ripplegraph.model.shapes import Fact, Shape
from ripplegraph.model.time import NEVER
from ripplegraph.operations.endings import FactId
from ripplegraph.operations.registry import operation
from ripplegraph.space.facts import claim_named, read_facts, whole_facts
from ripplegraph.space.handle import Space
from ripplegraph.space.resolve import resolve
from ripplegraph.space.thin_answers import THIN, Question, counts_by_relation
from ripplegraph.space.view import View

_RELATIONS_COUNTED = 100


class GetNodeEdges(Paging, FactFilters):
    node_id: Name = Field(description="The entity: its id, name or alias.")
    edge_type: Names | None = Field(None, description="Only these relations and those under them.")
    direction: Direction = Field("both", description="Facts from the entity, to it, or both.")


class FactPage(Shape):
    facts: list[Fact]
    total: int
    has_more: bool
    notes: list[str]


class NodeEdges(FactPage):
    counts: dict[str, int]
    relations_total: int


@operation("read", "node_id")
def get_node_edges(space: Space, arguments: GetNodeEdges) -> NodeEdges:
    """List an entity's facts, the latest recorded first, with the total and counts by relation.

    Each fact reads from its true source to its true target, whichever end you asked about. On a
    hub, look at `counts` and narrow by `edge_type` rather than paging.
    """
    with space.read() as session:
        entity, view = resolve(session.tx, arguments.node_id), View(session, arguments)
        walk = view.walk(arguments.edge_type, arguments.direction, with_derived=True)
        steps = walk.facts(np.array([entity.num]))
        counts = counts_by_relation(steps, view.belief.vocabulary)
        if len(steps) <= THIN:
            view.notes += Question(view, arguments.edge_type, arguments.direction).explain(entity)
        return NodeEdges(
            facts=read_facts(view, steps.statement[::-1][arguments.page]),
            total=len(steps),
            has_more=len(steps) > arguments.page.stop,
            counts=dict(islice(counts.items(), _RELATIONS_COUNTED)),
            relations_total=len(counts),
            notes=view.notes,
        )


class GetEdgesBetween(Paging, FactFilters):
    source_id: Name = Field(description="The entity that the facts come from.")
    target_id: Name = Field(description="The entity that they go to.")


@operation("read", "source_id", "target_id")
def get_edges_between_nodes(space: Space, arguments: GetEdgesBetween) -> FactPage:
    """List the facts that lead from one entity to another. Swap the two for the other direction."""
    with space.read() as session:
        source, target = (
            resolve(session.tx, each) for each in (arguments.source_id, arguments.target_id)
        )
        view = View(session, arguments)
        rows, is_forward = view.belief.between(source.num, target.num)
        is_seen = view.selection.sees(rows)
        facts = distinct(rows.fact[is_forward & is_seen])[::-1]
        if not len(facts):
            ways = ((is_forward, source, target), (~is_forward, target, source))
            for is_this_way, one, other in ways:
                way = f"from {one.label} to {other.label}"
                if (is_this_way & is_seen).any():
                    view.notes.append(f"Facts run only {way}; swap the two.")
                elif (is_this_way & (rows.until > NEVER)).any():
                    view.notes.append(
                        f"The facts {way} do not hold at this time, or are filtered out. "
                        "include_invalidated shows those that have ended."
                    )
            view.notes = view.notes or [
                "No fact joins the two. find_path looks for a longer route."
            ]
            view.notes += Question(view, None, "out").lookalikes(source, 0)
            view.notes += Question(view, None, "in").lookalikes(target, 0)
        return FactPage(
            facts=read_facts(view, facts[arguments.page]),
            total=len(facts),
            has_more=len(facts) > arguments.page.stop,
            notes=view.notes,
        )


class GetEntityEdge(FactId, FactFilters):
    pass


@operation("read", "id")
def get_entity_edge(space: Space, arguments: GetEntityEdge) -> Fact:
    """Get one fact by its id, even if it has ended or was retracted. `current` says if it holds."""
    with space.read() as session:
        view = View(session, arguments)
        claims = whole_facts(view.belief, claim_named(view.belief, arguments.id))
        if not view.selection.sees(claims, ignoring_time=arguments.as_of is None).any():
            raise NotFoundError(f"{arguments.id} does not pass these filters. Ask without them.")
        return read_facts(view, claims.num[:1])[0]
