"""The facts that go with a recall: those that match its query, if they match it well."""

from collections.abc import Iterator

import numpy as np

from ripplegraph.graph.timeline import fact_spans
from ripplegraph.model.arrays import NO_NUMBERS, Array, Scored
from ripplegraph.model.names import CO_OCCURS
from ripplegraph.model.statements import Method, Statements
from ripplegraph.search.facts import FactFinder
from ripplegraph.search.recall.scope import Scope
from ripplegraph.search.recall.topics import Topic
from ripplegraph.space.facts import read_facts, whole_facts
from ripplegraph.space.view import View
from ripplegraph.store import statements, terms
from ripplegraph.store.passages import Passage
from ripplegraph.store.transaction import Transaction

_CANDIDATES = 40
_ANCHOR, _ANCHOR_IN_WORDS = 0.33, 0.16
_SURER = 1.5
_FAVOUR = 0.2
_SHARE_OF_BEST = 0.55
_OUTDATED_LISTED = 5


def has_facts(tx: Transaction) -> bool:
    """Beyond that some tags occur together, which answers no question."""
    return tx.head.relations > 1 or bool(
        tx.head.relations and not terms.has_relation(tx, CO_OCCURS)
    )


def bearing_on(scope: Scope, topics: list[Topic]) -> Array:
    """The best first. A likeness between two entities is left out, unless `methods` asks for it."""
    view, question = scope.view, scope.question
    if not has_facts(view.tx):
        return NO_NUMBERS
    named = [each.entity.num for each in topics if each.strength == 1 and not each.entity.is_tag]
    anchor = _ANCHOR if scope.query.has_meaning else _ANCHOR_IN_WORDS
    needs_name = bool(named) or question.is_identifier.any()

    def is_anchored(rows: Statements, by_end: Array, by_relation: Array, by_text: Array) -> Array:
        """Several weak matches do not make a good one: "where does Priya live" is not of Ada."""
        is_kept: Array = np.isin(rows.source, named) | np.isin(rows.target, named)
        is_kept |= by_text >= anchor * (_SURER if needs_name else 1)
        if not needs_name:
            is_kept |= np.maximum(by_end, by_relation * (len(question.words) == 1)) >= anchor
        return is_kept if view.filters.methods else is_kept & (rows.method != Method.SEMANTIC)

    finder = FactFinder(view, scope.query, without=CO_OCCURS, of_all_words=True)
    found = finder.find(
        _CANDIDATES, Scored(np.sort(named).astype(int), np.full(len(named), _FAVOUR)), is_anchored
    )
    return found.where(found.scores >= _SHARE_OF_BEST * found.scores.max(initial=0)).best_first()


def outdated(view: View, results: list[Passage]) -> Iterator[str]:
    """A memory stays as it was written, so say when a fact that it states no longer holds."""
    if not results or not view.tx.head.statements:
        return
    nums = np.array(statements.stated_in(view.tx, [each.memory.num for each in results]), np.int32)
    if not len(nums := nums[nums < view.belief.horizon]):
        return
    whole = whole_facts(view.belief, view.belief.rows(nums))
    over = nums[fact_spans(whole)[1][whole.num.searchsorted(nums)] <= view.moment]
    details = statements.details(view.tx, over[:_CANDIDATES].tolist())
    ids = {each.memory.num: each.memory.id for each in results}
    by_rank = sorted(details, key=lambda num: (list(ids).index(details[num].memory or 0), num))
    listed = by_rank[:_OUTDATED_LISTED]
    for num, fact in zip(listed, read_facts(view, listed), strict=True):
        day = (fact.invalid_at or "").partition("T")[0]
        fate = "was retracted" if fact.retracted else f"ended {day}"
        yield (
            f"{ids[details[num].memory or 0]} is out of date: {fact.source_name} {fact.relation} "
            f"{fact.target_name} ({fact.id}) {fate}."
        )
    if len(over) > len(listed):
        yield f"{len(over) - len(listed):,} more facts that these memories state no longer hold."
