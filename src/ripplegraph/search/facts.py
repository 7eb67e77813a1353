"""Facts that bear on a query.

A fact is scored from its parts: its two entities, its relation, and its own text if it has one.
So ten million bare triples need no vectors of their own, and a renamed entity leaves none stale.
"""

import numpy as np

from ripplegraph.model.arrays import NO_NUMBERS, Array, Scored, run_starts, united
from ripplegraph.model.statements import Statements
from ripplegraph.search.query import Query
from ripplegraph.space.view import View
from ripplegraph.store.corpora import ENTITIES, RELATIONS, WORDINGS

_WEIGHT_OF_OTHER_END = 0.5
_WEIGHT_OF_RELATION = 0.8
_WEIGHT_OF_TEXT = 1.5
_ENTITIES_AT_ONCE = 16
_RELATIONS_SCANNED = 3


class FactFinder:
    def __init__(
        self, view: View, query: Query, relations: list[str] | None, recorded: tuple[int, int]
    ) -> None:
        self._view, self._query, self._recorded = view, query, recorded
        self._walk = view.walk(relations, with_derived=True)
        self._is_wanted = view.wanted_relations(relations)

    def find(self, count: int, near: Scored) -> Scored:
        """Facts by number. `near` says how close entities are to a centre, if there is one."""
        query, session = self._query, self._view.session
        ends = query.relevant(session, ENTITIES, count, None)
        if len(near.items):
            close = query.relevant(session, ENTITIES, count, near.items)
            items = united(ends.items, close.items)
            ends = Scored(items, np.maximum(ends.lookup(items), close.lookup(items)))
        relations = query.relevant(session, RELATIONS, count, self._is_wanted.nonzero()[0])
        texts = self._by_text(count)

        starts = Scored(ends.items, ends.scores * (1 + near.lookup(ends.items)))
        found = [
            texts.items,
            self._at_entities(starts, count),
            self._at_entities(near.top(_ENTITIES_AT_ONCE), 1),
        ]
        if sum(map(len, found)) < count:
            found.append(self._of_relations(relations, count))
        rows = self._passing(united(*found))

        source, target = ends.lookup(rows.source), ends.lookup(rows.target)
        scores = (
            np.maximum(source, target)
            + _WEIGHT_OF_OTHER_END * np.minimum(source, target)
            + _WEIGHT_OF_RELATION * relations.lookup(rows.relation)
            + _WEIGHT_OF_TEXT * texts.lookup(rows.num)
        ) * (1 + np.maximum(near.lookup(rows.source), near.lookup(rows.target)))
        order = np.lexsort((-scores, rows.fact))
        best = order[run_starts(rows.fact[order])]
        return Scored(rows.fact[best], scores[best].round(6)).where(scores[best] > 0)

    def _by_text(self, count: int) -> Scored:
        """The filters are tried on the best few, and on more and more until enough pass."""
        session, asked = self._view.session, count
        while True:
            found = self._query.relevant(session, WORDINGS, asked, None)
            passing = found.among(self._passing(found.items).num)
            if len(passing.items) >= count or len(found.items) < asked:
                return passing
            asked *= 8

    def _at_entities(self, entities: Scored, count: int) -> Array:
        """The statements of the best entities, as many of those as it takes."""
        ranked, found = entities.items[(-entities.scores).argsort(kind="stable")], NO_NUMBERS
        for first in range(0, len(ranked), _ENTITIES_AT_ONCE):
            steps = self._walk.steps(ranked[first : first + _ENTITIES_AT_ONCE])
            found = united(found, self._in_period(steps.statement))
            if len(found) >= count:
                break
        return found

    def _of_relations(self, relations: Scored, count: int) -> Array:
        is_named = np.zeros(len(self._is_wanted), bool)
        is_named[relations.top(_RELATIONS_SCANNED).items] = True
        nums = self._in_period(self._view.belief.layers.of_relations(is_named))
        return self._passing(nums).num[-count:]

    def _in_period(self, nums: Array) -> Array:
        first, last = (self._view.belief.recorded_by(edge - 1) for edge in self._recorded)
        within: Array = nums[(nums >= first) & (nums < last)]
        return within

    def _passing(self, nums: Array) -> Statements:
        rows = self._view.belief.rows(self._in_period(nums))
        return rows.where(self._view.selection.sees(rows) & self._is_wanted[rows.relation])
