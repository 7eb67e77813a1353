"""Finding entities and facts from plain words."""

import numpy as np
from pydantic import Field

from ripplegraph.graph.closeness import closeness
from ripplegraph.model.arguments import FactFilters, Name, Names, QueryText, Time
from ripplegraph.model.arrays import NOTHING, Scored, united
from ripplegraph.model.names import fold
from ripplegraph.model.shapes import Entity, Fact, Shape
from ripplegraph.model.time import NEVER, OPEN, parse_time
from ripplegraph.operations.registry import operation
from ripplegraph.search.facts import FactFinder
from ripplegraph.search.filters import allowed_entities
from ripplegraph.search.query import Query
from ripplegraph.space.facts import read_facts
from ripplegraph.space.handle import Space
from ripplegraph.space.ranking import cut
from ripplegraph.space.resolve import resolve
from ripplegraph.space.view import View
from ripplegraph.store import entities
from ripplegraph.store.corpora import ENTITIES, RELATIONS, WORDINGS

_POOL = 200
_NEAR = 2
"""Hops from the centre."""
_BY_WORDS_ALONE = "this is a keyword search"
_NO_MATCH = "Nothing matches. Try other words, or fewer filters."


class TextSearch(FactFilters):
    query: QueryText = Field(description="What to look for, in plain words.")
    offset: int = Field(0, ge=0, le=10_000, description="How many to skip.")
    center_node_id: Name | None = Field(None, description="Favour what is near this entity.")

    def pool(self, wanted: int) -> int:
        """The same for all early pages, so that they neither overlap nor skip."""
        return _POOL * (1 + (self.offset + wanted) // _POOL)


class SearchNodes(TextSearch):
    max_nodes: int = Field(10, ge=1, le=100, description="How many entities to return.")
    entity: Name | None = Field(None, description="Only entities of this type.")


class Nodes(Shape):
    nodes: list[Entity]
    has_more: bool
    notes: list[str]


@operation("read", "query")
def search_memory_nodes(space: Space, arguments: SearchNodes) -> Nodes:
    """Find entities by words and by meaning. Start here when you do not know an exact name."""
    query = Query(space, arguments.query)
    query.understand([ENTITIES], or_else=_BY_WORDS_ALONE)
    with space.read() as session:
        tx, pool = session.tx, arguments.pool(arguments.max_nodes)
        allowed = allowed_entities(session, arguments.entity)
        parts = [query.relevant(session, ENTITIES, pool, allowed)]
        near = _near(View(session, arguments), arguments) if arguments.center_node_id else NOTHING
        if len(near.items):
            parts.append(query.relevant(session, ENTITIES, pool, near.among(allowed).items))
        exact = [row.num for row in entities.by_spelling(tx, [fold(arguments.query)])]
        named = Scored(np.array(sorted(exact), np.intp), np.ones(len(exact))).among(allowed)

        items = united(named.items, *(part.items for part in parts))
        relevance = np.max([part.lookup(items) for part in parts], axis=0) + named.lookup(items)
        scored = Scored(items, (relevance * (1 + near.lookup(items))).round(6))
        last = arguments.offset + arguments.max_nodes
        top = cut(tx, scored, last)
        rows = entities.by_num(tx, top.items.tolist())
        ranked = sorted(
            zip(
                -top.scores,
                (rows[num].id for num in top.items.tolist()),
                top.items.tolist(),
                strict=True,
            )
        )
        return Nodes(
            nodes=[rows[num].to_entity() for *_, num in ranked[arguments.offset :]],
            has_more=len(items) > last,
            notes=query.notes + [_NO_MATCH] * (not len(items)),
        )


class SearchFacts(TextSearch):
    max_facts: int = Field(10, ge=1, le=100, description="How many facts to return.")
    edge_type: Names | None = Field(None, description="Only these relations and those under them.")
    created_after: Time | None = Field(None, description="Only statements recorded from this time.")
    created_before: Time | None = Field(
        None, description="Only statements recorded before this time."
    )


class Facts(Shape):
    facts: list[Fact]
    has_more: bool
    notes: list[str]


@operation("read", "query")
def search_memory_facts(space: Space, arguments: SearchFacts) -> Facts:
    """Find facts by words and by meaning: by their entities, their relation and their text.

    Give `center_node_id` to ask about one entity's surroundings.
    """
    query = Query(space, arguments.query)
    query.understand([ENTITIES, RELATIONS, WORDINGS], or_else=_BY_WORDS_ALONE)
    with space.read() as session:
        view = View(session, arguments)
        period = [
            default if given is None else parse_time(given)
            for given, default in (
                (arguments.created_after, NEVER),
                (arguments.created_before, OPEN),
            )
        ]
        finder = FactFinder(view, query, arguments.edge_type, (period[0], period[1]))
        near = _near(view, arguments) if arguments.center_node_id else NOTHING
        last = arguments.offset + arguments.max_facts
        top = finder.find(arguments.pool(arguments.max_facts), near).top(last + 1)
        ranked = top.items[(-top.scores).argsort(kind="stable")]
        return Facts(
            facts=read_facts(view, ranked[arguments.offset : last]),
            has_more=len(ranked) > last,
            notes=query.notes + view.notes + [_NO_MATCH] * (not len(ranked)),
        )


def _near(view: View, arguments: TextSearch) -> Scored:
    centre = resolve(view.tx, arguments.center_node_id or "").num
    return closeness(view.walk(), Scored(np.array([centre]), np.ones(1)), _NEAR)
