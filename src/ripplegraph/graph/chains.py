"""What chains of edges imply: each pair that they join, for as long as all of their edges hold."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ripplegraph.model.arrays import (
    Array,
    compact,
    constant,
    extremes_of,
    join,
    pack,
    pick,
    ranges,
    ranks,
    run_starts,
    sorted_with_order,
)
from ripplegraph.model.time import OPEN, UNKNOWN

_SOURCES_AT_ONCE = 1024
_STEPS_AT_ONCE = 2_000_000


class Edges(NamedTuple):
    """In the order of their sources."""

    source: Array
    target: Array
    confidence: Array
    start: Array
    end: Array
    premise: Array

    def take(self, at: Array) -> "Edges":
        return Edges(*(pick(column, at) for column in self))


class Chains(NamedTuple):
    implied: Edges
    """For each pair and each span of time, the surest chain, and of equals the shortest."""
    premises: Array
    """A row for each, padded with -1. Left out unless asked for."""
    sources_done: int


def chains(
    first: Edges, onward: Edges, max_depth: int, min_confidence: float, *, with_premises: bool
) -> Iterator[Chains]:
    """Chains of one `first` edge and then `onward` ones, a few sources at a time.

    None returns to its source, or joins a pair that a first edge joins for the same time.
    """
    first, onward = (Edges(*map(compact, each)) for each in (first, onward))
    last_end = max(first.target.max(initial=0), onward.target.max(initial=0))
    offsets = onward.source.searchsorted(np.arange(last_end + 2))
    if not with_premises:
        first, onward = (
            e._replace(premise=constant(0, len(e.source), int)) for e in (first, onward)
        )
    is_dated = any(((each.start > UNKNOWN) | (each.end < OPEN)).any() for each in (first, onward))
    starts = np.append(run_starts(first.source).nonzero()[0], len(first.source))
    count = len(starts) - 1

    def between(low: int, high: int) -> Iterator[Chains]:
        search = _Search(first.take(np.arange(starts[low], starts[high])), is_dated)
        limit = _STEPS_AT_ONCE if high - low > 1 else np.inf
        if all(search.extend(onward, offsets, min_confidence, limit) for _ in range(max_depth - 1)):
            yield Chains(*search.found(max_depth if with_premises else 0), high)
        else:
            step = max((high - low) // 8, 1)
            for at in range(low, high, step):
                yield from between(at, min(at + step, high))

    for at in range(0, count, _SOURCES_AT_ONCE):
        yield from between(at, min(at + _SOURCES_AT_ONCE, count))


class _Search:
    """Every chain so far is a row of `_all`, with the row that it extends as its parent."""

    def __init__(self, first: Edges, is_dated: bool) -> None:
        self._is_dated = is_dated
        self._all = first.take((first.source != first.target).nonzero()[0])
        self._given = len(self._all.source)
        self._parents = np.full(self._given, -1)
        self._best = self._frontier = self._winners(self._all)

    def extend(self, onward: Edges, offsets: Array, min_confidence: float, limit: float) -> bool:
        """One edge further. False if that takes too many steps."""
        old, ends = self._all, self._all.target[self._frontier]
        sizes = offsets[ends + 1] - offsets[ends]
        if sizes.sum() > limit:
            return False
        parents = self._frontier.repeat(sizes)
        step = onward._replace(source=constant(0, len(onward.source), int))
        new = step = step.take(ranges(offsets[ends], sizes))
        new = new._replace(source=old.source[self._frontier].repeat(sizes))
        if not (_is_certain(old) and _is_certain(step)):
            new = new._replace(confidence=(old.confidence[parents] * step.confidence).round(6))
        if self._is_dated:
            new = new._replace(
                start=np.maximum(old.start[parents], step.start),
                end=np.minimum(old.end[parents], step.end),
            )

        winners = self._winners(_joined(old.take(self._best), new)) - len(self._best)
        fresh = winners[winners >= 0]
        new = new.take(fresh)
        is_sound = (new.source != new.target) & (new.confidence >= min_confidence)
        if not (is_sound := is_sound & (new.start < new.end)).all():
            fresh, new = fresh[is_sound], new.take(is_sound.nonzero()[0])
        self._frontier = np.arange(len(old.source), len(old.source) + len(fresh))
        self._best = np.concatenate((self._best[winners[winners < 0]], self._frontier))
        self._all = _joined(old, new)
        self._parents = np.concatenate((self._parents, parents[fresh]))
        return True

    def found(self, depth: int) -> tuple[Edges, Array]:
        at = rows = self._best[self._best >= self._given]
        premises = np.full((len(rows), depth), -1)
        for place in range(depth - 1, -1, -1):
            premises[:, place] = np.where(at >= 0, self._all.premise[at], -1)
            at = np.where(at >= 0, self._parents[at], -1)
        return self._all.take(rows), premises

    def _winners(self, edges: Edges) -> Array:
        """The position of the surest, and of those the first, for each pair and span."""
        if not len(edges.source):
            return np.empty(0, np.intp)
        keys = (edges.source - edges.source.min()) * (
            edges.target.max() + np.int64(1)
        ) + edges.target
        if self._is_dated:
            keys = pack(ranks(keys), ranks(pack(ranks(edges.start), ranks(edges.end))))
        keys, order = sorted_with_order(keys)
        firsts = run_starts(keys).nonzero()[0]
        if _is_certain(edges):
            return order.take(firsts)
        confidence = edges.confidence[order]
        best = np.maximum.reduceat(confidence, firsts).repeat(np.diff(firsts, append=len(keys)))
        winners: Array = np.minimum.reduceat(np.where(confidence == best, order, len(keys)), firsts)
        return winners


def _is_certain(edges: Edges) -> bool:
    return not len(edges.source) or extremes_of(edges.confidence)[0] == 1


def _joined(one: Edges, other: Edges) -> Edges:
    if not len(one.source) or not len(other.source):
        return one if len(one.source) else other
    return Edges(*(join([*pair]) for pair in zip(one, other, strict=True)))
