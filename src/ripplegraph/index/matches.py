"""The BM25 scores of a query. A common term is scored only for the items that need it."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ripplegraph.index import bm25
from ripplegraph.index.postings import Postings
from ripplegraph.index.segments import Layer
from ripplegraph.model.arrays import (
    NOTHING,
    Array,
    Scored,
    locate,
    run_starts,
    sorted_with_order,
    united,
)

COMMON_FROM = 8000
"""Holders of a term."""
_LEADERS = 500
_ALL = slice(None)


@dataclass(frozen=True)
class Holders:
    """The entries of one layer that have a term, the hidden ones too."""

    layer: Layer[Postings]
    places: Array
    frequencies: Array

    @property
    def shown(self) -> int:
        hidden = self.layer.hidden
        return len(self.places) - (int(locate(self.places, hidden)[1].sum()) if len(hidden) else 0)

    def contenders(self) -> Array:
        """The shortest of each frequency, who include the leaders whatever the mean length is."""
        lengths = self.layer.segment.lengths[self.places]
        _, order = sorted_with_order(self.frequencies.astype(np.int64) << 32 | lengths)
        firsts = run_starts(self.frequencies[order]).nonzero()[0]
        return united(*(run[:_LEADERS] for run in np.split(order, firsts[1:])))


@dataclass(frozen=True)
class Term:
    holders: Holders
    weight: float
    mean_length: float

    def scored(self, chosen: Array | slice = _ALL) -> Scored:
        """Those of the holders that are shown."""
        layer, places = self.holders.layer, self.holders.places[chosen]
        found = Scored(layer.segment.items[places], self._scores(chosen))
        return found.where(layer.shows(places)) if len(layer.hidden) else found

    def lookup(self, items: Array) -> Array:
        at, found = locate(self.holders.places, self.holders.layer.places_of(united(items)))
        return self.scored(at[found]).lookup(items)

    def leaders(self, contenders: Array) -> tuple[Array, float]:
        """The items that score most, and the most that any other can."""
        best = Scored(contenders, self._scores(contenders)).top(_LEADERS)
        return self.scored(best.items).items, best.scores.min()

    def _scores(self, chosen: Array | slice) -> Array:
        lengths = self.holders.layer.segment.lengths[self.holders.places[chosen]]
        frequencies = self.holders.frequencies[chosen]
        return self.weight * bm25.saturated(frequencies, lengths / self.mean_length)


class Matches:
    def __init__(self, rare: list[Term], common: list[tuple[Term, Array]]) -> None:
        """Each common term comes with its holders' `contenders`."""
        self._by_rare = _summed([term.scored() for term in rare])
        self._common = common

    def __bool__(self) -> bool:
        return bool(len(self._by_rare.items) or self._common)

    def lookup(self, items: Array) -> Array:
        """The score of each, or zero."""
        return sum((term.lookup(items) for term, _ in self._common), self._by_rare.lookup(items))

    def top(self, count: int, among: Array | None = None) -> Scored:
        """Ties go to the lowest number. `among` is in order."""
        if self._common and among is not None and len(among) < COMMON_FROM:
            scores = self.lookup(among)
            return Scored(among, scores).where(scores > 0).top(count)
        if self._common:
            leaders, ceilings = zip(*(term.leaders(of) for term, of in self._common), strict=True)
            items = united(self._by_rare.items, *leaders)
            best = Scored(items, self.lookup(items)).among(among).top(count)
            if len(best.items) == count and best.scores.min() >= sum(ceilings):
                return best
        return self._everything.among(among).top(count)

    @cached_property
    def _everything(self) -> Scored:
        return _summed([self._by_rare, *(term.scored() for term, _ in self._common)])


def _summed(parts: list[Scored]) -> Scored:
    if len(parts := [each for each in parts if len(each.items)]) < 2:
        return parts[0] if parts else NOTHING
    return Scored.summed(*map(np.concatenate, zip(*parts, strict=True)))
