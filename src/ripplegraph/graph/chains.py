"""What chains of edges imply: each pair that they join, for as long as all of their edges hold."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ripplegraph.model.arrays import Array, pack, ranges, ranks, run_starts
from ripplegraph.model.time import OPEN, UNKNOWN

_SOURCES_AT_ONCE = 512
_STEPS_AT_ONCE = 2_000_000


class Edges(NamedTuple):
    """In the order of their sources."""

    source: Array
    target: Array
    confidence: Array
    start: Array
    end: Array
    premise: Array

    def take(self, at: Array | slice) -> "Edges":
        return Edges(*(column[at] for column in self))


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
    last_end = max(first.target.max(initial=0), onward.target.max(initial=0))
    offsets = onward.source.searchsorted(np.arange(last_end + 2))
    is_dated = any(((each.start > UNKNOWN) | (each.end < OPEN)).any() for each in (first, onward))
    starts = np.append(run_starts(first.source).nonzero()[0], len(first.source))
    done, count = 0, _SOURCES_AT_ONCE
    while done < len(starts) - 1:
        last = min(done + count, len(starts) - 1)
        search = _Search(first.take(slice(starts[done], starts[last])), is_dated)
        limit = _STEPS_AT_ONCE if last - done > 1 else np.inf
        if all(search.extend(onward, offsets, min_confidence, limit) for _ in range(max_depth - 1)):
            yield Chains(*search.found(max_depth if with_premises else 0), last)
            done, count = last, min(2 * count, _SOURCES_AT_ONCE)
        else:
            count = max((last - done) // 4, 1)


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
        parents, step = self._frontier.repeat(sizes), onward.take(ranges(offsets[ends], sizes))
        new = step._replace(
            source=old.source[parents],
            confidence=(old.confidence[parents] * step.confidence).round(6),
        )
        is_sound = (new.source != new.target) & (new.confidence >= min_confidence)
        if self._is_dated:
            new = new._replace(
                start=np.maximum(old.start[parents], step.start),
                end=np.minimum(old.end[parents], step.end),
            )
            is_sound &= new.start < new.end
        if not is_sound.all():
            new, parents = new.take(is_sound), parents[is_sound]

        winners = self._winners(_joined(old.take(self._best), new)) - len(self._best)
        fresh = winners[winners >= 0]
        self._frontier = np.arange(len(fresh)) + len(old.source)
        self._best = np.concatenate((self._best[winners[winners < 0]], self._frontier))
        self._all = _joined(old, new.take(fresh))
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
        keys = pack(edges.source, edges.target)
        if not len(keys):
            return np.empty(0, np.intp)
        if self._is_dated:
            keys = pack(ranks(keys), ranks(pack(ranks(edges.start), ranks(edges.end))))
        order = keys.argsort()
        firsts = run_starts(keys[order]).nonzero()[0]
        if edges.confidence.min() < edges.confidence.max():
            confidence = edges.confidence[order]
            best = np.maximum.reduceat(confidence, firsts).repeat(np.diff(firsts, append=len(keys)))
            order = np.where(confidence == best, order, len(keys))
        winners: Array = np.minimum.reduceat(order, firsts)
        return winners


def _joined(one: Edges, other: Edges) -> Edges:
    return Edges(*map(np.concatenate, zip(one, other, strict=True)))
