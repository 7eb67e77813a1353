"""Finding entities and facts from plain words."""

from collections.abc import Callable

import numpy as np
from pydantic import Field

from ripplegraph.graph.closeness import closeness
from ripplegraph.model.arguments import FactFilters, Name, Names, QueryText, Time
from ripplegraph.model.arrays import NOTHING, Scored, united
from ripplegraph.model.names import fold
from ripplegraph.model.shapes import Entity, Fact, Shape
from ripplegraph.model.time import period_between
from ripplegraph.operations.registry import operation
from ripplegraph.search.facts import FactFinder
from ripplegraph.search.filters import allowed_entities, why_none_pass
from ripplegraph.search.query import Query
from ripplegraph.space.facts import read_facts
from ripplegraph.space.handle import Space
from ripplegraph.space.ranking import cut
from ripplegraph.space.resolve import resolve
from ripplegraph.space.thin_answers import Question
from ripplegraph.space.view import View
from ripplegraph.store import entities
from ripplegraph.store.corpora import ENTITIES, RELATIONS, WORDINGS
from ripplegraph.store.transaction import Transaction

_POOL = 200
_NEAR = 2
"""Hops from the centre."""
_BY_WORDS_ALONE = "this is a keyword search"


class TextSearch(FactFilters):
    query: QueryText = Field(description="What to look for, in plain words.")
    offset: int = Field(0, ge=0, le=10_000, description="How many to skip.")
    center_node_id: Name | None = Field(None, description="Favour what is near this entity.")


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
    if not query.is_lookup(ENTITIES):
        query.understand([ENTITIES], or_else=_BY_WORDS_ALONE)
    with space.read() as session:
        tx, allowed = session.tx, allowed_entities(session, arguments.entity)
        view = View(session, arguments) if arguments.center_node_id else None
        near = _near(view, arguments) if view else NOTHING
        exact = [row.num for row in entities.by_spelling(tx, [fold(arguments.query)])]
        named = Scored(np.array(sorted(exact), np.intp), np.ones(len(exact))).among(allowed)

        def best(pool: int, count: int) -> list[int]:
            parts = [query.relevant(session, ENTITIES, pool, allowed)]
            if len(near.items):
                parts.append(query.relevant(session, ENTITIES, pool, near.among(allowed).items))
            items = united(named.items, *(part.items for part in parts))
            relevance = np.max([part.lookup(items) for part in parts], axis=0) + named.lookup(items)
            top = cut(tx, Scored(items, (relevance * (1 + near.lookup(items))).round(6)), count)
            scores = dict(zip(top.items.tolist(), top.scores.tolist(), strict=True))
            labels = entities.labels(tx, scores)
            return sorted(scores, key=lambda num: (-scores[num], labels[num]))

        last = arguments.offset + arguments.max_nodes
        ranked = _ranking(best, last + 1)
        page = ranked[arguments.offset : last]
        rows, notes = entities.by_num(tx, page), view.notes if view else []
        if allowed is not None and not len(allowed):
            notes.append(why_none_pass(session, arguments.entity))
        elif ranked and not exact and not query.keywords(session, ENTITIES):
            notes.append("No word of the query occurs. These are only the nearest in meaning.")
        return Nodes(
            nodes=[rows[num].to_entity() for num in page],
            has_more=len(ranked) > last,
            notes=query.notes + notes + _why_none(tx, ranked),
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
        after, before = arguments.created_after, arguments.created_before
        recorded = period_between(after, before, "created_before")
        finder = FactFinder(view, query, relations=arguments.edge_type, recorded=recorded)
        near = _near(view, arguments) if arguments.center_node_id else NOTHING

        def best(pool: int, count: int) -> list[int]:
            in_order: list[int] = finder.find(pool, near).top(count).best_first().tolist()
            return in_order

        last = arguments.offset + arguments.max_facts
        ranked = _ranking(best, last + 1)
        facts = read_facts(view, np.array(ranked[arguments.offset : last], np.int32))
        if arguments.center_node_id and not arguments.offset:
            view.notes += _on_centre(view, arguments, facts)
        return Facts(
            facts=facts,
            has_more=len(ranked) > last,
            notes=query.notes + view.notes + _why_none(session.tx, ranked),
        )


def _on_centre(view: View, arguments: SearchFacts, facts: list[Fact]) -> list[str]:
    centre = resolve(view.tx, arguments.center_node_id or "")
    question = Question(view, arguments.edge_type, "both")
    if own := sum(centre.id in (each.source, each.target) for each in facts):
        return question.lookalikes(centre, own)
    return [f"None of these touches {centre.label}."] * bool(facts) + question.explain(centre)


def _ranking(best: Callable[[int, int], list[int]], length: int) -> list[int]:
    """The start of one fixed order, given the `best` few of a pool of candidates.

    A larger pool only adds to the end of what a smaller gave, so pages neither overlap nor skip.
    """
    ranked: list[int] = []
    pool = _POOL
    while True:
        count = min(pool, length)
        ranked = list(dict.fromkeys(ranked + best(pool, count)))[:count]
        if len(ranked) < count or count == length:
            return ranked
        pool *= 4


def _why_none(tx: Transaction, ranked: list[int]) -> list[str]:
    if not tx.head.entities:
        return ["The space is empty. Add facts or import a file first."]
    return [] if ranked else ["Nothing matches. Try other words, or fewer filters."]


def _near(view: View, arguments: TextSearch) -> Scored:
    centre = resolve(view.tx, arguments.center_node_id or "").num
    return closeness(view.walk(), Scored(np.array([centre]), np.ones(1)), _NEAR)
