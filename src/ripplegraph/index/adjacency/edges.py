"""The half-edges of some entities, gathered one column at a time and only when asked for."""

import numpy as np

from ripplegraph.index.adjacency.base import edge_column
from ripplegraph.index.adjacency.layers import Layers
from ripplegraph.model.arrays import LOW_HALF, Array, constant, is_constant, ranges
from ripplegraph.model.time import NEVER

_SLICE_FROM = 64
"""The mean length from which copying slices beats listing every position."""


class Edges:
    """First the base's half-edges, entity by entity; then the tail's, entity by entity."""

    def __init__(
        self, layers: Layers, entities: Array, window: tuple[int, int] | None = None
    ) -> None:
        self._layers = layers
        self._entity_count = len(entities)
        self._columns: dict[str, Array] = {}
        first, last = layers.base_spans(entities)
        self._first, self._last = _within(first, last, window)
        self._lengths = self._last - self._first
        self._ends = self._lengths.cumsum()
        self._in_base = self._ends.item(-1) if len(entities) else 0
        self._is_sliced = len(entities) <= 8 or self._in_base >= _SLICE_FROM * len(entities)
        self._positions: Array | None = None
        self._tail_owners: Array | None = None
        self._tail_halves: Array | None = None
        self._count = self._in_base

        if (tail := layers.tail_spans(entities)) is not None:
            touched = tail[0]
            first, last = _within(tail[1], tail[2], window, last[touched] - first[touched])
            self._tail_owners = touched.repeat(last - first)
            self._tail_halves = layers.keys[ranges(first, last - first)] & LOW_HALF
            self._count += len(self._tail_halves)

    def __len__(self) -> int:
        return self._count

    def __getitem__(self, name: str) -> Array:
        if name not in self._columns:
            self._columns[name] = self._gather(name)
        return self._columns[name]

    def withdraw(self, mask: Array) -> None:
        """Make these half-edges hold at no time."""
        if mask.any():
            for name, unknown in (("until", NEVER), ("shared", -1)):
                self._columns[name] = np.where(mask, unknown, self[name])

    def owners(self, positions: Array) -> Array:
        """For the half-edges at these positions, the position of their entity."""
        if len(positions) > max(self._count // 8, 256):
            owners = np.arange(self._entity_count).repeat(self._lengths)
            if self._tail_owners is not None:
                owners = np.concatenate((owners, self._tail_owners))
            return owners.take(positions)
        found: Array = self._ends.searchsorted(positions, "right")
        if self._tail_owners is not None:
            in_tail = positions >= self._in_base
            found[in_tail] = self._tail_owners[positions[in_tail] - self._in_base]
        return found

    def statements_at(self, positions: Array) -> Array:
        """A few values of a column, without gathering all of it."""
        if self._tail_halves is not None or self._count < 2048 or len(positions) > self._count // 8:
            return self["statement"].take(positions)
        owners = self._ends.searchsorted(positions, "right")
        places: Array = (self._last - self._ends).take(owners) + positions
        return self._layers.base.edges["statement"].take(places)

    def totals(self, values: Array) -> Array:
        """The sum over each entity's half-edges of one value for each."""
        totals = np.zeros(self._entity_count)
        starts = self._ends - self._lengths
        if values.dtype == bool and self._is_sliced:
            spans = zip(starts.tolist(), self._ends.tolist(), strict=True)
            totals[:] = [np.count_nonzero(values[first:last]) for first, last in spans]
        elif self._in_base:
            filled = self._lengths > 0
            totals[filled] = np.add.reduceat(values[: self._in_base], starts[filled], dtype=float)
        if self._tail_owners is not None:
            totals += np.bincount(self._tail_owners, values[self._in_base :], self._entity_count)
        return totals

    def _gather(self, name: str) -> Array:
        values = self._from_base(self._layers.base.edges[name])
        has_moved = name == "neighbour" and len(self._layers.rehoused)
        if has_moved or (name in ("until", "shared") and len(self._layers.revised)):
            values = self._with_revisions(name, values)
        if self._tail_halves is None:
            return values
        return np.concatenate((values, self._layers.tail_column(name, self._tail_halves)))

    def _from_base(self, column: Array) -> Array:
        if not self._in_base:
            return column[:0]
        if is_constant(column):
            return constant(column[0], self._in_base, column.dtype)
        if not self._is_sliced:
            if self._positions is None:
                self._positions = ranges(self._first, self._lengths)
            return column.take(self._positions)
        spans = zip(self._first.tolist(), self._last.tolist(), strict=True)
        slices = [column[first:last] for first, last in spans]
        return slices[0] if len(slices) == 1 else np.concatenate(slices)

    def _with_revisions(self, name: str, values: Array) -> Array:
        places, halves = self._layers.revised_places
        first = places.searchsorted(self._first)
        counts = places.searchsorted(self._last) - first
        if not counts.any():
            return values
        hits = ranges(first, counts)
        values = values.copy()
        shifts = (self._ends - self._last).repeat(counts)
        values[places[hits] + shifts] = edge_column(self._layers.revised, name, halves[hits])
        return values


def _within(
    first: Array, last: Array, window: tuple[int, int] | None, preceded_by: Array | None = None
) -> tuple[Array, Array]:
    if window is None:
        return first, last
    if preceded_by is None:
        begin, end = first + window[0], first + window[1]
    else:
        begin, end = (first + np.maximum(edge - preceded_by, 0) for edge in window)
    return np.minimum(begin, last), np.minimum(end, last)
