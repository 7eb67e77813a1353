"""Asking for memories in plain words."""

from collections.abc import Iterator
from typing import Any, Literal

from pydantic import Field

from ripplegraph.model import time
from ripplegraph.model.arguments import FactFilters, QueryText, Time
from ripplegraph.model.arrays import NO_NUMBERS, NOTHING, Array, Scored, locate
from ripplegraph.operations.memories import MemoryFilters, selection_of
from ripplegraph.operations.registry import operation
from ripplegraph.search.query import Query
from ripplegraph.search.recall.answer import Channel, Recalled, Related, Result, within
from ripplegraph.search.recall.channels import Channels
from ripplegraph.search.recall.facts import bearing_on, has_facts, outdated
from ripplegraph.search.recall.gathering import gather
from ripplegraph.search.recall.pool import Pool
from ripplegraph.search.recall.properties import asked_properties
from ripplegraph.search.recall.question import Question
from ripplegraph.search.recall.ranking import Ranked, by_rank_fusion, by_signals, default_weights
from ripplegraph.search.recall.related import reasons, related_to
from ripplegraph.search.recall.scope import Scope
from ripplegraph.search.recall.verdict import matches_well
from ripplegraph.space.facts import read_facts
from ripplegraph.space.handle import Space
from ripplegraph.space.view import View
from ripplegraph.store import memories, passages
from ripplegraph.store.corpora import ENTITIES, PASSAGES, RELATIONS, WORDINGS
from ripplegraph.store.passages import Passage

DEPTH = 60
"""How many passages each channel finds, unless `top_k` needs more."""
_RELATED = 5
_FACTS = 10


class Recall(MemoryFilters, FactFilters):
    query: QueryText = Field(description="What to recall, in plain words. It is never syntax.")
    top_k: int = Field(10, ge=1, le=200, description="How many memories to return.")
    asked_at: Time | None = Field(
        None, description='The time that "yesterday" or "in May" is counted from. By default now.'
    )
    rerank: bool = Field(False, description="Blend in the cross-encoder. It is far slower.")
    expand: bool = Field(True, description="Also return `related` memories.")
    max_tokens: int | None = Field(
        None, ge=1, le=2**31, description="Return no more text than about this many tokens."
    )
    fusion: Literal["signals", "rrf"] = Field(
        "signals", description="`rrf` is plain reciprocal-rank fusion, which finds less."
    )


@operation("read", "query")
def recall(space: Space, arguments: Recall) -> Recalled:
    """Recall memories and facts from plain words. Start here.

    `results` match the query, `related` are tied to them by tags and entities, and `facts` hold
    now and bear on it. If `matches_well` is false, the answer is probably not stored.
    """
    query, question = understood(space, arguments)
    with space.read() as session:
        view = View(session, arguments)
        scope = Scope(view, query, question, selection_of(session.tx, arguments, view.notes))
        channels = Channels(scope, max(DEPTH, 2 * arguments.top_k + 2))
        ranked, chained = _ranked(scope, channels, arguments)
        best = ranked.items[: arguments.top_k]
        stored = passages.read(session.tx, best.tolist())
        found = [stored[num] for num in best.tolist()]
        results = [
            Result(**_shown(passage, score), channels=names)
            for passage, score, names in zip(
                found, ranked.scores.tolist(), _channels(channels, chained, best), strict=False
            )
        ]
        facts = bearing_on(scope, channels.topics)
        properties = asked_properties(question, channels.topics)
        is_good = matches_well(scope, best, channels.topics)
        related: list[Related] = []
        related_total = 0
        if arguments.expand and (is_good or channels.topics):
            related, related_total = _related(scope, found if is_good else [], found, channels)
        answer = Recalled(
            results=results,
            has_more=len(ranked.items) > len(best),
            matches_well=is_good or bool(len(facts) or properties),
            related=related,
            related_total=related_total,
            facts=read_facts(view, facts[:_FACTS]),
            has_more_facts=len(facts) > _FACTS,
            notes=properties + query.notes + view.notes,
        )
        answer.notes += [*_cautions(scope, answer), *outdated(view, found)]
    return within(answer, arguments.max_tokens, arguments.query) if arguments.max_tokens else answer


def understood(space: Space, arguments: Recall) -> tuple[Query, Question]:
    asked_at = time.now() if arguments.asked_at is None else time.parse_time(arguments.asked_at)
    query, question = Query(space, arguments.query), Question(arguments.query, asked_at)
    with space.read() as session:
        has_memories, with_facts = memories.count(session.tx), has_facts(session.tx)
    if has_memories or with_facts:
        query.understand(
            [PASSAGES],
            or_else="this recall is by keywords and the graph alone",
            if_few=[ENTITIES, RELATIONS, WORDINGS] if with_facts else [],
            words=question.words,
        )
    return query, question


def _ranked(scope: Scope, channels: Channels, arguments: Recall) -> tuple[Ranked, Scored]:
    if arguments.fusion == "rrf":
        return by_rank_fusion(scope, channels, rerank=arguments.rerank), NOTHING
    items, chained = gather(scope, channels, arguments.top_k + 1)
    if not len(items):
        return Ranked(NO_NUMBERS, NOTHING.scores), NOTHING
    pool = Pool(scope, items, channels.links)
    return by_signals(pool, default_weights(), rerank=arguments.rerank), chained


def _channels(channels: Channels, chained: Scored, best: Array) -> list[list[Channel]]:
    """What no channel found by itself was reached from another memory, and so through the graph."""
    by_vector, by_keyword, by_topic, by_chain = (
        locate(each.items, best)[1]
        for each in (channels.vector, channels.keyword_scores, channels.graph, chained)
    )
    by_graph = by_topic | by_chain | ~(by_vector | by_keyword)
    names: tuple[Channel, ...] = ("vector", "keyword", "graph")
    return [
        [name for name, has_found in zip(names, row, strict=True) if has_found]
        for row in zip(by_vector.tolist(), by_keyword.tolist(), by_graph.tolist(), strict=True)
    ]


def _related(
    scope: Scope, seeds: list[Passage], results: list[Passage], channels: Channels
) -> tuple[list[Related], int]:
    shown = [each.memory.num for each in results]
    relations, total = related_to(scope, seeds, channels.topics, shown, _RELATED)
    if not relations:
        return [], 0
    found = passages.read(scope.view.tx, [each.passage for each in relations])
    return [
        Related(
            **_shown(found[passage], score),
            reason=reason,
            via=[each.entity.id for each in (topic.origin, topic) if each],
        )
        for (passage, score, topic), reason in zip(
            relations, reasons(scope, relations), strict=True
        )
    ], total


def _shown(passage: Passage, score: float) -> dict[str, Any]:
    excerpt = passage.text.strip() if len(passage.memory.passages) > 1 else None
    return {"memory": passage.memory.to_memory(), "score": round(score, 6), "excerpt": excerpt}


def _cautions(scope: Scope, answer: Recalled) -> Iterator[str]:
    if not answer.matches_well:
        yield _why_nothing(scope, has_results=bool(answer.results))
    if answer.results and (unknown := scope.unknown_identifiers):
        yield f"No memory has {', '.join(unknown[:5])} in it."
    if (
        answer.facts
        and scope.periods
        and scope.periods[0][1].end <= scope.view.moment == scope.view.tx.now
    ):
        day = time.format_time(scope.periods[0][1].end - 1).partition("T")[0]
        yield f"These `facts` hold now. For those of the time in the query, give as_of={day}."


def _why_nothing(scope: Scope, *, has_results: bool) -> str:
    if has_results:
        return "Nothing matches well. These are only the nearest memories."
    if not (tx := scope.view.tx).head.version:
        return f"Nothing was ever stored in the space {tx.space_name!r}. Check its name."
    if not scope.size:
        remedy = " search_memory_nodes finds entities." * bool(tx.head.entities)
        return f"Nothing matches: the space {tx.space_name!r} has no memories.{remedy}"
    if scope.allowed is not None and not len(scope.allowed):
        return "Nothing matches: no memory passes the filters."
    return "Nothing matches. Try other words."
