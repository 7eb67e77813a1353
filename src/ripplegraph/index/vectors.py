"""The nearest vectors by cosine: exactly when that is cheap, else from a rescored shortlist."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from operator import attrgetter

import numpy as np

from ripplegraph.index.quantiser import Quantiser, quantised, scores_at
from ripplegraph.index.segments import Layer, SegmentedIndex
from ripplegraph.model.arrays import NO_NUMBERS, Array, Scored, united
from ripplegraph.store import vectors
from ripplegraph.store.transaction import Head, Transaction
from ripplegraph.store.vectors import VectorSet

_QUANTISE_FROM = 20_000
_SKETCHES_KEPT = 5000
_SHORTLIST = 600
_MARGIN = 4.0
"""In deviations of the estimates' error: how far below the top the shortlist must reach."""
_Part = tuple[Array, Array, Array | None]
"""Items, their rows, and which to keep if not all."""


@dataclass(frozen=True)
class Vectors:
    items: Array
    rows: Array
    """Of unit length."""
    codes: list[Array]

    @cached_property
    def quantiser(self) -> Quantiser:
        return Quantiser(self.codes)

    @cached_property
    def sketches_read(self) -> dict[int, bytes | None]:
        return {}

    def scores(self, places: Array, query: Array) -> Array:
        is_most = len(places) > len(self.items) // 4
        if self.codes and not is_most:
            return scores_at(self.rows, places, query)
        scores: Array = (self.rows @ query)[places] if is_most else self.rows[places] @ query
        return scores


class VectorIndex(SegmentedIndex[Vectors]):
    layout = 2

    def __init__(self, vector_set: VectorSet) -> None:
        self._set, self._width = vector_set.num, vector_set.width
        empty = Vectors(NO_NUMBERS, np.empty((0, self._width), np.float32), [])
        super().__init__(f"vectors_{self._set}_{self._width}", empty)

    def nearest(self, query: Array, count: int, among: Array | None = None) -> Scored:
        """At least the `count` nearest to a unit vector. `among` is in order."""
        found = [
            _nearest(layer, query, count, among) for layer in self.layers if len(layer[0].items)
        ]
        return _joined(found).best(count)

    def cosines(self, query: Array, items: Array) -> Scored:
        """Of those items that have a vector."""
        found = []
        for layer in self.layers:
            places = layer.places_of(items)
            found.append((layer.segment.items[places], layer.segment.scores(places, query)))
        return _joined(found)

    def rows(self, items: Array) -> Array:
        """For items in order. Zeros for one without a vector."""
        return self._gathered(items, attrgetter("rows"))

    def sketches(self, tx: Transaction, items: Array) -> list[bytes]:
        """Few are wanted at a time, so they stay in the database. An item's never changes."""
        nums, known = items.tolist(), self.layers[0].segment.sketches_read
        found = [known.get(num) for num in nums]
        if missing := [num for num, each in zip(nums, found, strict=True) if each is None]:
            read = vectors.sketches_of(tx, self._set, missing)
            found = [each or read.get(num) for num, each in zip(nums, found, strict=True)]
            if len(known) > _SKETCHES_KEPT:
                known.clear()
            known.update(read)
        return [each or b"" for each in found]

    def size_at(self, head: Head) -> int:
        return head.vectors

    def to_arrays(self) -> Mapping[str, Array]:
        base = self.layers[0].segment
        is_due = len(base.items) >= _QUANTISE_FROM and not base.codes
        codes = quantised(base.rows) if is_due else base.codes
        parts = {f"codes.{number}": part for number, part in enumerate(codes)}
        return {"items": base.items, "rows": base.rows.reshape(-1), **parts}

    def _segment_of(self, arrays: Mapping[str, Array]) -> Vectors:
        codes = [part for name, part in arrays.items() if name.startswith("codes.")]
        return Vectors(arrays["items"], arrays["rows"].reshape(-1, self._width), codes)

    def _read(self, tx: Transaction, head: Head) -> tuple[Vectors | None, Array]:
        parts: list[_Part] = []
        gone = []
        for chunk in vectors.read(tx, self._set, self.head.vectors, head.vectors):
            parts.append((chunk.items, unit(chunk.numbers.reshape(-1, self._width)), None))
            gone.append(chunk.gone)
        return (self._assembled(parts), united(*gone)) if parts else (None, NO_NUMBERS)

    def _merged(self, layers: list[Layer[Vectors]]) -> Vectors:
        return self._assembled([(each[0].items, each[0].rows, each.live) for each in layers])

    def _assembled(self, parts: list[_Part]) -> Vectors:
        """Each part is let go once it is copied."""
        items = np.sort(
            np.concatenate([own if live is None else own[live] for own, _, live in parts])
        )
        rows = np.empty((len(items), self._width), np.float32)
        while parts:
            own, part, live = parts.pop()
            kept = slice(None) if live is None or live.all() else live
            rows[items.searchsorted(own[kept])] = part[kept]
        return Vectors(items, rows, [])


def unit(vectors: Array) -> Array:
    lengths = np.sqrt(np.einsum("...i,...i->...", vectors, vectors, dtype=np.float64))
    scaled: Array = vectors * (1 / np.maximum(lengths, 1e-30)).astype(np.float32)[..., None]
    return scaled


def _nearest(
    layer: Layer[Vectors], query: Array, count: int, among: Array | None
) -> tuple[Array, Array]:
    segment, places = layer.segment, None if among is None else layer.places_of(among)
    size = len(segment.items)
    if segment.codes:
        allowed = layer.live if len(layer.hidden) and places is None else None
        if places is not None:
            allowed = np.zeros(size, bool)
            allowed[places] = True
        # In rows scored one by one. All rows at once cost a quarter each, and their codes a 40th.
        worth_it_below = min(size // 4, size if places is None else len(places)) - size // 40
        if best := _from_shortlist(segment, query, count, allowed, worth_it_below):
            return best
    if places is None:
        found = Scored(segment.items, segment.rows @ query)
        return (found.where(layer.live) if len(layer.hidden) else found).best(count)
    return Scored(segment.items[places], segment.scores(places, query)).best(count)


def _from_shortlist(
    segment: Vectors, query: Array, count: int, allowed: Array | None, longest: int
) -> tuple[Array, Array] | None:
    """It grows until its last estimate is so far below the top that a miss is unlikely."""
    length = max(_SHORTLIST, 8 * count, len(segment.items) // 700)
    while length < longest:
        places, estimates = segment.quantiser.shortlist(query, length, allowed)
        if len(places) < length:
            break
        scores = segment.scores(places, query)
        errors, least = scores - estimates, np.partition(scores, -count)[-count]
        margin = (least - estimates[-1] - errors.mean()) / max(errors.std(), 1e-6)
        if margin >= _MARGIN:
            return segment.items[places[scores >= least]], scores[scores >= least]
        length *= 3 if margin > _MARGIN - 0.8 else 12
    return None


def _joined(parts: list[tuple[Array, Array]]) -> Scored:
    items = np.concatenate([NO_NUMBERS, *(items for items, _ in parts)])
    scores = np.concatenate([np.empty(0), *(scores for _, scores in parts)])
    return Scored.of(items, scores.clip(-1, 1).round(6))
