"""Facts that bear on a query.

A fact is scored from its parts: its two entities, its relation, and its own text if it has one.
So ten million bare triples need no vectors of their own, and a renamed entity leaves none stale.
"""

from collections.abc import Callable, Sequence
from functools import partial

import numpy as np

from ripplegraph.model.arrays import NO_NUMBERS, Array, Scored, distinct, run_starts, united
from ripplegraph.model.statements import Method, Statements
from ripplegraph.model.time import NEVER, OPEN, Period
from ripplegraph.search.query import Query
from ripplegraph.space.view import View
from ripplegraph.store.corpora import ENTITIES, RELATIONS, WORDINGS

_WEIGHT_OF_OTHER_END = 0.5
_WEIGHT_OF_RELATION = 0.8
_WEIGHT_OF_TEXT = 1.5
_ECHO_OF_ENTITY = 0.75
"""A text usually names its entity. This much of that entity's match is not counted again."""
_ENTITIES_AT_ONCE = 16
_RELATIONS_SCANNED = 3
_STATEMENTS_OF_A_HUB = 2000
_EVER = Period(NEVER, OPEN)

IsAnchored = Callable[[Statements, Array, Array, Array], Array]
"""Which rows to keep, given how well their better end, their relation and their text match."""


class FactFinder:
    def __init__(
        self,
        view: View,
        query: Query,
        *,
        relations: list[str] | None = None,
        without: str | None = None,
        recorded: Period = _EVER,
        of_all_words: bool = False,
    ) -> None:
        self._view, self._recorded = view, recorded
        self._relevant = partial(query.relevant, view.session, of_all_words=of_all_words)
        self._walk = view.walk(relations, with_derived=True)
        self._is_wanted = view.wanted_relations(relations)
        if without in (numbers := view.belief.vocabulary.numbers):
            self._is_wanted[numbers[without]] = False

    def find(self, count: int, near: Scored, is_anchored: IsAnchored | None = None) -> Scored:
        """Facts by number. `near` says how close entities are to a centre, if there is one."""
        ends, at_ends = self._by_entities(count, near)
        relations = self._relevant(RELATIONS, count, self._is_wanted.nonzero()[0])
        texts = self._by_text(count)

        found = [texts.items, at_ends]
        if len(near.items):
            closest = near.top(_ENTITIES_AT_ONCE).items
            found.append(self._contenders(closest, count, (ends, near)))
        if not self._are_enough(united(*found), count):
            found.append(self._of_relations(relations, count))
        rows = self._passing(united(*found))

        source, target = ends.lookup(rows.source), ends.lookup(rows.target)
        better = np.maximum(source, target)
        scores = (
            better
            + _WEIGHT_OF_OTHER_END * np.minimum(source, target)
            + _WEIGHT_OF_RELATION * relations.lookup(rows.relation)
            + _WEIGHT_OF_TEXT * (texts.lookup(rows.num) - _ECHO_OF_ENTITY * better).clip(0)
        ) * (1 + np.maximum(near.lookup(rows.source), near.lookup(rows.target)))
        if is_anchored:
            scores *= is_anchored(
                rows, better, relations.lookup(rows.relation), texts.lookup(rows.num)
            )
        order = np.lexsort((-scores, rows.fact))
        best = order[run_starts(rows.fact[order])]
        return Scored(rows.fact[best], scores[best].round(6)).where(scores[best] > 0)

    def _by_entities(self, count: int, near: Scored) -> tuple[Scored, Array]:
        """Entities that match and their statements, from more and more until enough pass."""
        asked = count
        while True:
            ends = self._relevant(ENTITIES, asked, None)
            is_all = len(ends.items) < asked
            if len(near.items):
                close = self._relevant(ENTITIES, asked, near.items)
                items = united(ends.items, close.items)
                ends = Scored(items, np.maximum(ends.lookup(items), close.lookup(items)))
            starts = Scored(ends.items, ends.scores * (1 + near.lookup(ends.items)))
            found = self._at_entities(starts, count, (ends, near))
            if is_all or self._are_enough(found, count):
                return ends, found
            asked *= 8

    def _by_text(self, count: int) -> Scored:
        """The filters are tried on the best few, and on more and more until enough pass."""
        asked = count
        while True:
            found = self._relevant(WORDINGS, asked, None)
            passing = found.among(self._passing(found.items).num)
            if len(found.items) < asked or self._are_enough(passing.items, count):
                return passing
            asked *= 8

    def _at_entities(self, entities: Scored, count: int, scored: Sequence[Scored]) -> Array:
        """The statements of the best entities, as many of those as it takes."""
        ranked, found = entities.best_first(), NO_NUMBERS
        first = 0
        while first < len(ranked) and not self._are_enough(found, count):
            last = max(_ENTITIES_AT_ONCE, 2 * first)
            found, first = united(found, self._contenders(ranked[first:last], count, scored)), last
        return found

    def _contenders(self, entities: Array, count: int, scored: Sequence[Scored]) -> Array:
        """Those of their statements that may be among the best."""
        is_hub = self._walk.bounds(entities) > _STATEMENTS_OF_A_HUB
        steps = self._walk.steps(entities[~is_hub])
        found = [steps.statement[self._is_wanted[steps.column("role") >> 1]]]
        found += [self._of_hub(hub, count, scored) for hub in entities[is_hub, None]]
        return self._in_period(np.concatenate(found))

    def _of_hub(self, hub: Array, count: int, scored: Sequence[Scored]) -> Array:
        """Facts of one role tie unless their other end scores, and then the oldest win."""
        oldest = self._walk.steps(hub, (0, _STATEMENTS_OF_A_HUB))
        rows = self._passing(oldest.statement)
        rows = rows.where((rows.shared < 0) & (rows.method != Method.SEMANTIC))
        roles = oldest.column("role")[np.isin(oldest.statement, rows.num)]
        is_wanted = self._is_wanted.repeat(2)
        is_open = is_wanted & (np.bincount(roles, minlength=len(is_wanted)) < count)
        is_scored = np.zeros(self._walk.size, bool)
        for each in scored:
            is_scored[each.items] = True
        steps = self._walk.steps(hub)
        is_kept = is_open.take(steps.column("role")) | is_scored.take(steps.neighbour)
        is_kept |= (steps.statement <= rows.num.max(initial=0)) | (steps.column("shared") >= 0)
        kept = is_kept.nonzero()[0]
        nums: Array = steps.statement[kept[is_wanted[steps.column("role")[kept]]]]
        return nums

    def _are_enough(self, nums: Array, count: int) -> bool:
        """Whether these statements make that many facts. The first few usually settle it."""
        return len(nums) >= count and any(
            len(distinct(self._view.belief.rows(some).fact)) >= count
            for some in (nums[: 4 * count], nums)
        )

    def _of_relations(self, relations: Scored, count: int) -> Array:
        is_named = np.zeros(len(self._is_wanted), bool)
        is_named[relations.top(_RELATIONS_SCANNED).items] = True
        nums = self._in_period(self._view.belief.layers.of_relations(is_named))
        rows = self._passing(nums)
        return rows.num[np.isin(rows.fact, distinct(rows.fact)[-count:])]

    def _in_period(self, nums: Array) -> Array:
        first, last = (self._view.belief.recorded_by(edge - 1) for edge in self._recorded)
        within: Array = nums[(nums >= first) & (nums < last)]
        return within

    def _passing(self, nums: Array) -> Statements:
        rows = self._view.belief.rows(self._in_period(nums))
        return rows.where(self._view.selection.sees(rows) & self._is_wanted[rows.relation])
