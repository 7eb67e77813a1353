"""The passage index at one version."""

from collections.abc import Mapping, Sequence
from operator import attrgetter
from typing import NamedTuple

import numpy as np

from ripplegraph.index import bm25
from ripplegraph.index.passages.reading import read_segment
from ripplegraph.index.passages.segment import COUNT_SHIFT, EMPTY, Segment
from ripplegraph.index.segments import Layer, SegmentedIndex
from ripplegraph.model.arrays import (
    NO_NUMBERS,
    NOTHING,
    Array,
    Scored,
    intersection,
    locate,
    members,
    pack,
    ranges,
    united,
)
from ripplegraph.model.time import Period
from ripplegraph.store.corpora import PASSAGES
from ripplegraph.store.transaction import Head, Transaction

_BATCH = 10_000
_ROWS_PER_PASSAGE = 5
"""Reading a passage is dearer than a row, so its index goes to a file and is folded sooner."""
_POSTINGS_READ = 6000


class Entries(NamedTuple):
    """Passages' terms."""

    owners: Array
    terms: Array
    tallies: Array

    def where(self, which: Array) -> "Entries":
        return Entries(self.owners[which], self.terms[which], self.tallies[which])

    def counts(self, terms: Array, owners: int) -> Array:
        """How often each of so many owners has each of a few terms, which are in order."""
        at, which = members(terms, self.terms)
        counts = np.zeros((owners, len(terms)), np.float32)
        counts[self.owners[at], which] = self.tallies[at] >> COUNT_SHIFT
        return counts


class Postings(NamedTuple):
    """Terms' passages."""

    which: Array
    """The position of each one's term among those asked for."""
    items: Array
    tallies: Array


class PassageIndex(SegmentedIndex[Segment]):
    layout = 2

    def __init__(self) -> None:
        super().__init__("passages", EMPTY)

    @property
    def mean_length(self) -> float:
        total = sum(each.total_length - each.lengths[hidden].sum() for each, hidden in self.layers)
        return float(total) / max(len(self), 1)

    def holders(self, terms: Array) -> Array:
        """How many passages have each term."""
        counts = np.zeros(len(terms), np.int64)
        for segment, hidden in self.layers:
            counts += segment.spans(terms)[1]
            if len(hidden):
                gone = segment.terms_of_hidden(hidden)
                counts -= gone.searchsorted(terms, "right") - gone.searchsorted(terms)
        return counts

    def postings(self, terms: Array, latest: int | None = None) -> Postings:
        """With `latest`, only that many of each term: those stored last."""
        found = []
        for layer in self.layers:
            segment = layer.segment
            firsts, sizes = segment.spans(terms)
            if latest is not None:
                skipped = (sizes - latest - len(layer.hidden)).clip(0)
                firsts, sizes = firsts + skipped, sizes - skipped
            at, which = ranges(firsts, sizes), np.arange(len(terms)).repeat(sizes)
            if len(layer.hidden):
                shown = layer.shows(segment.posting_places[at])
                at, which = at[shown], which[shown]
            items = segment.items[segment.posting_places[at]]
            found.append((which, items, segment.posting_tallies[at]))
        which, items, tallies = _joined(found)
        if len(found) == 1 and (latest is None or not len(self.layers[0].hidden)):
            return Postings(which, items, tallies)
        # In one order and of one length, however the passages are spread over layers.
        order = pack(which, items).argsort()
        if latest is not None:
            ends = which[order].searchsorted(which[order], "right")
            order = order[ends - np.arange(len(order)) <= latest]
        return Postings(which[order], items[order], tallies[order])

    def with_all(self, terms: Array) -> Array:
        """The passages, in order, that have every one of these terms."""
        found = []
        for layer in self.layers:
            firsts, sizes = layer.segment.spans(terms)
            lists = [
                layer.segment.posting_places[firsts[at] : firsts[at] + sizes[at]]
                for at in sizes.argsort()
            ]
            places = intersection(*lists)
            found.append(layer.segment.items[places[layer.shows(places)]])
        return united(*found)

    def have_any(self, items: Array, terms: Array) -> Array:
        """For each passage, whether it has one of a few terms."""
        found = np.zeros(len(items), bool)
        for layer in self.layers:
            segment, places = layer.segment, layer.places_of(items)
            for first, size in zip(*segment.spans(terms), strict=True):
                has = locate(segment.posting_places[first : first + size], places)[1]
                found[items.searchsorted(segment.items[places[has]])] = True
        return found

    def bm25(self, terms: Array, weights: Array, among: Array | None, least: int) -> Scored:
        """The scores of the passages that have the weightiest terms, and of `least` or more."""
        order, mean_length = (-weights).argsort(kind="stable"), self.mean_length
        terms, weights = terms[order], weights[order]
        leading = max(1, int(self.holders(terms).cumsum().searchsorted(_POSTINGS_READ, "right")))
        while True:
            parts = [
                _bm25(each, terms, weights, among, leading, mean_length) for each in self.layers
            ]
            found = parts[0] if len(parts) == 1 else Scored.of(*_joined(parts))
            if len(found.items) >= least or leading >= len(terms):
                return found
            leading *= 2

    def entries(self, items: Array) -> Entries:
        """Owners are positions among the items, which are in order."""
        found = []
        for layer in self.layers:
            places = layer.places_of(items)
            sizes, terms, tallies = layer.segment.entries(places)
            found.append(
                (items.searchsorted(layer.segment.items[places]).repeat(sizes), terms, tallies)
            )
        return Entries(*_joined(found))

    def traits(self, items: Array) -> Array:
        """Of passages that exist, in order."""
        return self._gathered(items, attrgetter("traits"))

    def during(self, periods: list[Period], *, or_speaking_of: bool = False) -> Array:
        """The passages, in order, that happened in one of these periods."""
        found = []
        for layer in self.layers:
            traits = layer.segment.traits
            moments = [np.ascontiguousarray(traits["happened_at"])]
            if or_speaking_of:
                start = traits["speaks_from"]
                moments.append(np.where(start < traits["speaks_until"], start, moments[0]))
            within = np.zeros(len(traits), bool)
            for times in moments:
                for first, last in periods:
                    within |= (times >= first) & (times < last)
            within[layer.hidden] = False
            found.append(layer.segment.items[within])
        return united(*found)

    @property
    def tail_size(self) -> int:
        return _ROWS_PER_PASSAGE * super().tail_size

    def size_at(self, head: Head) -> int:
        return _ROWS_PER_PASSAGE * head.passages

    def to_arrays(self) -> Mapping[str, Array]:
        return self.layers[0].segment.to_arrays()

    def _segment_of(self, arrays: Mapping[str, Array]) -> Segment:
        return Segment.from_arrays(arrays)

    def _read(self, tx: Transaction, head: Head) -> tuple[Segment | None, Array]:
        parts, gone = [], []
        for items in _REVISED.changed(tx, self.head, head, _BATCH):
            parts.append(segment := read_segment(tx, items))
            if len(segment.items) < len(items):
                gone.append(np.setdiff1d(items, segment.items))
        if len(parts) > 1:
            parts = [self._merged([Layer(part) for part in parts])]
        return parts[0] if parts else None, united(*gone) if gone else NO_NUMBERS

    def _merged(self, layers: list[Layer[Segment]]) -> Segment:
        return Segment.merged([(layer.segment, layer.live) for layer in layers])


_REVISED = PASSAGES._replace(log="passage_revisions")
"""A passage's text is embedded once, but all else about it can change."""

NO_PASSAGES = PassageIndex()


def _bm25(
    layer: Layer[Segment],
    terms: Array,
    weights: Array,
    among: Array | None,
    leading: int,
    mean_length: float,
) -> Scored:
    """The leading terms find the passages, and the others only add to their scores."""
    segment = layer.segment
    firsts, sizes = segment.spans(terms)
    if not sizes.any():
        return NOTHING

    def scores(at: Array, places: Array) -> Array:
        counts = segment.posting_tallies.take(at) >> COUNT_SHIFT
        return bm25.saturated(counts, segment.lengths.take(places) / mean_length)

    at = ranges(firsts[:leading], sizes[:leading])
    places = segment.posting_places.take(at)
    found = Scored.summed(places, scores(at, places) * weights[:leading].repeat(sizes[:leading]))
    if len(layer.hidden):
        found = found.where(layer.shows(found.items))
    if among is not None:
        found = found.where(locate(among, segment.items[found.items])[1])
    for first, size, weight in zip(
        firsts[leading:], sizes[leading:], weights[leading:], strict=True
    ):
        at, has = locate(segment.posting_places[first : first + size], found.items)
        found.scores[has] += weight * scores(first + at[has], found.items[has])
    return Scored(segment.items[found.items], found.scores)


def _joined(parts: Sequence[tuple[Array, ...]]) -> tuple[Array, ...]:
    return parts[0] if len(parts) == 1 else tuple(map(np.concatenate, zip(*parts, strict=True)))
