"""Breadth-first search, a whole ring at a time."""

from typing import NamedTuple

import numpy as np

from ripplegraph.graph.walk import Steps, Walk
from ripplegraph.model.arrays import Array, batches, distinct, locate, run_starts

_STEPS_AT_ONCE = 500_000
_STEPS_KEPT = 30_000
_FIRST_WINDOW = 128
_SAMPLE = 4096
_PARENTS_NOTED = 512


class Route(NamedTuple):
    entities: list[int]
    statements: list[int]


class Ripple:
    """The rings around some entities, as far as they have been spread.

    Parents are not recorded on the way, since few are ever wanted. An entity's parent is where
    the oldest step into it from the ring before comes from, however that is found.
    """

    def __init__(self, walk: Walk, starts: Array, max_depth: int) -> None:
        self.walk = walk
        self.rings = [starts]
        # One more than the distance, so that untouched zeroed memory means "not reached".
        self.marks: Array = np.zeros(walk.size, np.min_scalar_type(max_depth + 2))
        self.marks[starts] = 1
        self._backwards = walk.reversed()
        self._steps_from: dict[int, Steps] = {}
        self._parents: dict[int, tuple[int, int]] = {}
        self._cost: int | None = None

    @property
    def depth(self) -> int:
        return len(self.rings) - 1

    @property
    def reached(self) -> int:
        return sum(map(len, self.rings))

    @property
    def cost(self) -> int:
        """About how many steps the next ring takes."""
        if self._cost is None:
            stride = len(self.rings[-1]) // _SAMPLE + 1
            self._cost = stride * int(self.walk.bounds(self.rings[-1][::stride]).sum())
        return self._cost

    def spread(self) -> Array:
        """Add the next ring and return it."""
        mark, outer = len(self.rings) + 1, self.rings[-1]
        parts = [outer]
        if len(outer) > _SAMPLE and self.cost > _STEPS_AT_ONCE:
            load = self.walk.bounds(outer).cumsum()
            parts = np.split(outer, run_starts(load // _STEPS_AT_ONCE).nonzero()[0][1:])
        for part in parts:
            steps = self.walk.steps(part)
            found = steps.neighbour[self.marks.take(steps.neighbour) == 0].astype(np.intp)
            self.marks[found] = mark
        if len(parts) == 1 and len(steps.neighbour) <= _STEPS_KEPT:
            self._steps_from[self.depth] = steps
        is_small = len(parts) == 1 and len(found) < self.walk.size // 32
        self.rings.append(distinct(found) if is_small else (self.marks == mark).nonzero()[0])
        self._cost = None
        return self.rings[-1]

    def spread_to(self, depth: int) -> None:
        """Or until a ring is empty."""
        while self.depth < depth and len(self.rings[-1]):
            self.spread()

    def can_spread(self) -> bool:
        parts = batches(self.rings[-1], _SAMPLE)
        return not all(self.marks.take(self.walk.steps(part).neighbour).all() for part in parts)

    def block(self, is_blocked: Array) -> None:
        """Take entities off the outermost ring, so that no route passes through them."""
        self.marks[self.rings[-1][is_blocked]] = np.iinfo(self.marks.dtype).max
        self.rings[-1], self._cost = self.rings[-1][~is_blocked], None

    def link(self, entities: Array, depth: int, *, as_parents: bool = False) -> Array:
        """Whether a step leads into each entity from the ring at `depth`.

        A hub nearly always has one early in its list, so lists are read in growing windows.
        The parents that this finds are noted if they are few, or if they are what is wanted.
        """
        is_linked = np.zeros(len(entities), bool)
        bounds = self.walk.bounds(entities)
        # So long that a list of random entities would meet the ring about once within it.
        first, last = 0, max(_FIRST_WINDOW, self.walk.size // len(self.rings[depth]))
        waiting = np.arange(len(entities))
        while len(waiting):
            steps = self._backwards.steps(entities[waiting], (first, last))
            hits = (self.marks.take(steps.neighbour) == depth + 1).nonzero()[0]
            owners = steps.origin(hits)
            oldest = run_starts(owners)
            linked, hits = waiting[owners[oldest]], hits[oldest]
            if as_parents or len(linked) <= _PARENTS_NOTED:
                self._adopt(entities[linked], steps.neighbour[hits], steps.statements_at(hits))
            is_linked[linked] = True
            waiting = waiting[~is_linked[waiting] & (bounds[waiting] > last)]
            first, last = last, last * 5
        return is_linked

    def routes_to(self, entities: list[int]) -> list[Route]:
        """A shortest route to each of these, spreading no further than it takes to touch them."""
        wanted = np.array(entities, np.intp)
        depths = self.marks[wanted].astype(int) - 1
        while len(missing := (depths < 0).nonzero()[0]):
            depths[missing[self.link(wanted[missing], self.depth)]] = self.depth + 1
            if depths.min() < 0 and not len(self.spread()):
                raise AssertionError("A route was asked for to an entity that cannot be reached.")
        return self.routes(entities, depths.tolist())

    def routes(self, entities: list[int], depths: list[int]) -> list[Route]:
        """A shortest route from a start to each entity. The depths may reach one past the rings."""
        routes = [Route([entity], []) for entity in entities]
        for depth in range(max(depths, default=0), 0, -1):
            moving = [route for route, own in zip(routes, depths, strict=True) if own >= depth]
            if orphans := {route.entities[-1] for route in moving} - self._parents.keys():
                self._find_parents(np.array(sorted(orphans)), depth - 1)
            for route in moving:
                parent, statement = self._parents[route.entities[-1]]
                route.entities.append(parent)
                route.statements.append(statement)
        return [Route(route.entities[::-1], route.statements[::-1]) for route in routes]

    def _find_parents(self, entities: Array, depth: int) -> None:
        steps = self._steps_from.get(depth)
        if steps is None or (
            len(steps.neighbour) > _SAMPLE
            and len(steps.neighbour) > self.walk.bounds(entities).sum()
        ):
            self.link(entities, depth, as_parents=True)
            return
        hits = locate(entities, steps.neighbour)[1].nonzero()[0]
        parents = self.rings[depth][steps.origin(hits)]
        self._adopt(steps.neighbour[hits], parents, steps.statements_at(hits))

    def _adopt(self, children: Array, parents: Array, statements: Array) -> None:
        # Newest first, so that the oldest is written last and stays.
        order = (-statements).argsort()
        found = zip(parents[order].tolist(), statements[order].tolist(), strict=True)
        self._parents.update(zip(children[order].tolist(), found, strict=True))
