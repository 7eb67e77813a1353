"""Columns: NumPy arrays, of which those with one value throughout take no memory."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple, TypeVar

import numpy as np
from numpy.typing import DTypeLike, NDArray

Array = NDArray[Any]
_Sliceable = TypeVar("_Sliceable", bound=Sequence[Any] | Array)

NO_NUMBERS: Array = np.empty(0, np.int32)
LOW_HALF = 2**32 - 1
"""Of what `pack` makes."""
_SIEVE = 8192
_SMALL = 1024
"""Up to this length, copying a constant column is quicker than keeping it constant."""


def constant(value: Any, count: int, dtype: DTypeLike) -> Array:
    column = np.ndarray((count,), dtype, np.array([value], dtype), strides=(0,))
    column.flags.writeable = False
    return column


def is_constant(column: Array) -> bool:
    return column.strides == (0,) and len(column) > 0


def compact(column: Array) -> Array:
    if len(column) and not is_constant(column) and (column == column[0]).all():
        return constant(column[0], len(column), column.dtype)
    return column


def extremes_of(column: Array) -> tuple[float, float]:
    if len(column) == 1 or is_constant(column):
        return column.item(0), column.item(0)
    return column.min().item(), column.max().item()


def pick(column: Array, positions: Array) -> Array:
    if len(positions) > _SMALL and is_constant(column):
        return constant(column[0], len(positions), column.dtype)
    picked: Array = column[positions]
    return picked


def join(parts: list[Array]) -> Array:
    """Columns that are not empty, end to end."""
    first = parts[0]
    if is_constant(first) and sum(map(len, parts)) > _SMALL:
        values = (part[:1] if is_constant(part) else part for part in parts[1:])
        if all((each == first[0]).all() for each in values):
            return constant(first[0], sum(map(len, parts)), first.dtype)
    return np.concatenate(parts)


def run_starts(ordered: Array) -> Array:
    """Marks the first of each run of equal values."""
    starts = np.ones(len(ordered), bool)
    np.not_equal(ordered[1:], ordered[:-1], out=starts[1:])
    return starts


def distinct(values: Array) -> Array:
    """The sorted distinct values. Several times faster than `np.unique` on integers."""
    if len(values) > _SMALL and (values[1:] > values[:-1]).all():
        return values.copy()
    ordered = np.sort(values)
    found: Array = ordered[run_starts(ordered)]
    return found


def sorted_with_order(values: Array) -> tuple[Array, Array]:
    """Non-negative integers sorted, and their stable order. One plain sort, where both fit it."""
    bits = len(values).bit_length()
    if int(values.max(initial=0)).bit_length() + bits > 63:
        order = values.argsort(kind="stable")
        return values[order], order
    both = values.astype(np.int64) << bits
    both |= np.arange(len(values))
    both.sort()
    return both >> bits, both & (1 << bits) - 1


def ranks(values: Array) -> Array:
    """The place of each value among the distinct ones."""
    order = values.argsort()
    places = np.empty(len(values), np.int64)
    places[order] = run_starts(values[order]).cumsum() - 1
    return places


def locate(ordered: Array, values: Array) -> tuple[Array, Array]:
    """Where each value stands in a sorted array, and whether it is really there."""
    if not len(ordered):
        return np.zeros(len(values), np.intp), np.zeros(len(values), bool)
    # Or NumPy would convert all of the longer array to match.
    values = values.astype(ordered.dtype, copy=False)
    positions = np.minimum(ordered.searchsorted(values), len(ordered) - 1)
    return positions, ordered[positions] == values


def members(hashes: Array, values: Array) -> tuple[Array, Array]:
    """The positions of the values that are among a few sorted hashes, and their places there."""
    sieve = np.zeros(_SIEVE, bool)
    sieve[hashes >> 8 & _SIEVE - 1] = True
    likely = sieve.take(values >> 8 & _SIEVE - 1).nonzero()[0]
    at, found = locate(hashes, values[likely])
    return likely[found], at[found]


def pack(high: Array, low: Array) -> Array:
    """Two columns of non-negative 32-bit numbers as one that sorts by the first."""
    packed: Array = high.astype(np.int64) << 32 | low
    return packed


def unpack(packed: Array) -> tuple[Array, Array]:
    return packed >> 32, packed & LOW_HALF


def batches(items: _Sliceable, size: int) -> Iterator[_Sliceable]:
    for first in range(0, len(items), size):
        yield items[first : first + size]  # type: ignore[misc]


def ranges(firsts: Array, lengths: Array) -> Array:
    """The numbers of many ranges, one range after another."""
    ends = lengths.cumsum()
    numbers: Array = (firsts - (ends - lengths)).repeat(lengths)
    numbers += np.arange(len(numbers))
    return numbers


class Scored(NamedTuple):
    """Distinct numbers in order, each with a score."""

    items: Array
    scores: Array

    @classmethod
    def summed(cls, items: Array, scores: Array) -> "Scored":
        """From items that may repeat, in any order. Scores are above zero."""
        if not len(items):
            return NOTHING
        if len(items) > 50_000:
            totals = np.bincount(items, scores)
            found = totals.nonzero()[0]
            return cls(found, totals[found])
        order = items.argsort(kind="stable")
        firsts = run_starts(items[order]).nonzero()[0]
        return cls(items[order[firsts]], np.add.reduceat(scores[order], firsts))

    @classmethod
    def highest(cls, items: Array, scores: Array) -> "Scored":
        """From items that may repeat, in any order."""
        if not len(items):
            return NOTHING
        order = items.argsort()
        firsts = run_starts(items[order]).nonzero()[0]
        return cls(items[order[firsts]], np.maximum.reduceat(scores[order], firsts))

    @classmethod
    def of(cls, items: Array, scores: Array) -> "Scored":
        """From distinct items in any order."""
        order = items.argsort()
        return cls(items[order], scores[order])

    def where(self, mask: Array) -> "Scored":
        return Scored(self.items[mask], self.scores[mask])

    def among(self, items: Array | None) -> "Scored":
        """Those that are also in a sorted array. None stands for everything."""
        if items is None:
            return self
        if len(items) < len(self.items):
            at, found = locate(self.items, items)
            return self.where(at[found])
        return self.where(locate(items, self.items)[1])

    def best(self, count: int) -> "Scored":
        """The `count` highest, with all that tie for the last place."""
        if len(self.items) <= count:
            return self
        return self.where(self.scores >= np.partition(self.scores, -count)[-count])

    def top(self, count: int) -> "Scored":
        """The `count` highest. Ties go to the lowest number."""
        best = self.best(count)
        return best.where(np.sort((-best.scores).argsort(kind="stable")[:count]))

    def best_first(self) -> Array:
        """The items. Ties go to the lowest number."""
        ranked: Array = self.items[(-self.scores).argsort(kind="stable")]
        return ranked

    def lookup(self, items: Array) -> Array:
        """The score of each, or zero."""
        at, found = locate(self.items, items)
        return np.where(found, self.scores[at], 0.0) if len(self.items) else np.zeros(len(items))


NOTHING = Scored(NO_NUMBERS, np.empty(0))


def intersection(first: Array, *others: Array) -> Array:
    """Of sorted arrays. It is quickest with the shortest first."""
    for other in others:
        first = first[locate(other, first)[1]]
    return first


def united(*parts: Array) -> Array:
    return distinct(np.concatenate((NO_NUMBERS, *parts)))


def merged(*parts: Array) -> Array:
    """Like `united`, and far quicker where each part is in order."""
    ordered = np.concatenate((NO_NUMBERS, *parts))
    ordered.sort(kind="stable")
    found: Array = ordered[run_starts(ordered)]
    return found


def greatest(count: int, *keys: Array) -> Array:
    """The positions of the greatest by the first key, then the second and so on, in that order."""
    chosen: list[Array] = []
    tied = np.arange(len(keys[0]))
    for key in keys:
        if len(tied) <= max(count, _SMALL):
            break
        values = pick(key, tied) if chosen else key
        # A first cut, since partitioning is slow where most values are equal.
        least = values[-count:].min()
        if len(above := values[values > least]) >= count:
            least = np.partition(above, -count)[-count]
        chosen.append(tied[values > least])
        tied, count = tied[values == least], count - len(chosen[-1])
    wanted, at = count + sum(map(len, chosen)), np.concatenate((*chosen, tied))
    found: Array = at[np.lexsort([key[at] for key in reversed(keys)])[::-1][:wanted]]
    return found
