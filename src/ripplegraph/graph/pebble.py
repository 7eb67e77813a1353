"""The densest entities on the rings around a start, found exactly without scoring them all.

An entity's bound (its number of statements) is never below its density under any filter. So
entities are scored in order of falling bound, until none that is left can reach the top. The
outermost ring is by far the largest, and is usually not listed at all: it is cheaper to ask each
of the graph's few hubs whether it touches the ring before.
"""

from typing import NamedTuple

import numpy as np

from ripplegraph.graph.ripple import Ripple
from ripplegraph.graph.walk import Walk
from ripplegraph.model.arrays import NO_NUMBERS, Array

_LIST_RINGS_UP_TO = 12_000
"""Steps. Up to here, listing the outermost ring is cheaper than asking the hubs."""


class Densest(NamedTuple):
    """The top, unordered, with all who tie for its last place."""

    entities: Array
    densities: Array
    ripple: Ripple
    explored: int
    has_more: bool


def densest(
    walk: Walk, start: int, *, min_hops: int, hops: int, top_n: int, weighted: bool
) -> Densest:
    ripple = Ripple(walk, np.array([start]), hops)
    ripple.spread_to(hops - 1)
    if ripple.cost > _LIST_RINGS_UP_TO:
        top = _Top(walk, top_n, weighted)
        if (found := _ask_hubs(ripple, top, min_hops)) is not None:
            return Densest(top.entities, top.densities, ripple, ripple.reached + found, top.is_cut)
    ripple.spread_to(hops)
    top = _Top(walk, top_n, weighted)
    top.offer(np.concatenate([NO_NUMBERS, *ripple.rings[min_hops:]]))
    return Densest(top.entities, top.densities, ripple, ripple.reached, top.is_cut)


def densest_of_all(walk: Walk, count: int) -> Array:
    """Up to `count` entities that have facts, the densest first. Ties go by number."""
    top = _Top(walk, count, weighted=False)
    top.threshold = 1
    for batch, bound_of_rest in walk.by_falling_bound(count * 3 // 2 + 1):
        top.offer(batch)
        if len(top.entities) >= count and bound_of_rest <= top.threshold:
            break
    found: Array = top.entities[np.lexsort((top.entities, -top.densities))[:count]]
    return found


def _ask_hubs(ripple: Ripple, top: "_Top", min_hops: int) -> int | None:
    """Fill the top, and return how many were found on the unlisted ring. None if that is dearer."""
    walk, found, budget = ripple.walk, 0, 3 * ripple.cost
    for batch, bound_of_rest in walk.by_falling_bound(top.size * 3 // 2 + 1):
        marks = ripple.marks[batch]
        unreached = batch[marks == 0]
        is_outermost = ripple.link(unreached, ripple.depth)
        found += int(is_outermost.sum())
        top.offer(np.concatenate((batch[marks > min_hops], unreached[is_outermost])))
        if bound_of_rest < top.threshold and top.is_cut:
            break
        budget -= len(batch) + int(walk.bounds(unreached[~is_outermost]).sum())
        if budget < 0:
            return None
    return found


class _Top:
    def __init__(self, walk: Walk, size: int, weighted: bool) -> None:
        self.size = size
        self.entities = self.densities = NO_NUMBERS
        self.threshold = 0.0
        """The density that an entity needs to enter."""
        self._walk = walk
        self._weighted = weighted
        self._offered = 0

    @property
    def is_cut(self) -> bool:
        return self._offered > self.size

    def offer(self, entities: Array) -> None:
        self._offered += len(entities)
        bounds, batch = self._walk.bounds(entities), self.size
        while len(entities):
            floor = np.partition(bounds, -batch)[-batch] if len(bounds) > batch else 0
            self._score(entities[bounds >= max(floor, self.threshold)])
            left = (bounds < floor) & (bounds >= self.threshold)
            entities, bounds, batch = entities[left], bounds[left], batch * 4

    def _score(self, entities: Array) -> None:
        if not len(entities):
            return
        densities = self._walk.density(entities, weighted=self._weighted)
        entities = np.concatenate((self.entities, entities))
        densities = np.concatenate((self.densities, densities))
        if len(entities) >= self.size:
            self.threshold = max(
                self.threshold, np.partition(densities, -self.size).item(-self.size)
            )
        kept = densities >= self.threshold
        self.entities, self.densities = entities[kept], densities[kept]
