"""Breadth-first search, a whole ring at a time."""

from typing import NamedTuple

import numpy as np

from ripplegraph.graph.walk import Walk
from ripplegraph.model.arrays import Array, distinct, run_starts

_STEPS_AT_ONCE = 500_000
_FIRST_WINDOW = 512


class Route(NamedTuple):
    entities: list[int]
    statements: list[int]


class Ripple:
    """The rings around some entities, as far as they have been spread."""

    def __init__(self, walk: Walk, starts: Array, max_depth: int) -> None:
        self.walk = walk
        self.rings: list[Array] = []
        # One more than the distance, so that untouched zeroed memory means "not reached".
        self.marks: Array = np.zeros(walk.size, np.min_scalar_type(max_depth + 1))
        self.marks[starts] = 1
        self._backwards = walk.reversed()
        self._add(starts)

    @property
    def depth(self) -> int:
        return len(self.rings) - 1

    @property
    def reached(self) -> int:
        return sum(map(len, self.rings))

    def spread(self) -> Array:
        """Add the next ring and return it."""
        mark, outer = len(self.rings) + 1, self.rings[-1]
        parts = [outer]
        if self.cost > _STEPS_AT_ONCE:
            parts = np.split(outer, run_starts(self._load // _STEPS_AT_ONCE).nonzero()[0][1:])
        for part in parts:
            found = self.walk.steps(part).neighbour
            found = found[self.marks.take(found) == 0]
            self.marks[found] = mark
        is_small = len(parts) == 1 and len(found) < self.walk.size // 16
        self._add(distinct(found) if is_small else (self.marks == mark).nonzero()[0])
        return self.rings[-1]

    def links(self, entities: Array, depth: int) -> tuple[Array, Array]:
        """For each entity, the oldest step into it from the ring at `depth`.

        Returns the entity that the step comes from and its statement, both -1 where there is none.
        A hub nearly always has one early in its list, so lists are read in growing windows.
        """
        previous, statement = np.full((2, len(entities)), -1)
        bounds = self.walk.bounds(entities)
        waiting, first, last = np.arange(len(entities)), 0, _FIRST_WINDOW
        while len(waiting):
            steps = self._backwards.steps(entities[waiting], (first, last))
            # Newest first, so that the oldest is assigned last and stays.
            hits = (self.marks.take(steps.neighbour) == depth + 1).nonzero()[0][::-1]
            owners = waiting[steps.origin(hits)]
            previous[owners] = steps.neighbour[hits]
            statement[owners] = steps.statement[hits]
            waiting = waiting[(previous[waiting] < 0) & (bounds[waiting] > last)]
            first, last = last, last * 6
        return previous, statement

    def routes(self, entities: Array, depths: Array) -> list[Route]:
        """A shortest route from a start to each entity. The depths may reach one past the rings."""
        deepest = int(depths.max(initial=0))
        stops = np.tile(entities, (deepest + 1, 1))
        statements = np.zeros_like(stops)
        for depth in range(deepest, 0, -1):
            moving = (depths >= depth).nonzero()[0]
            found = self.links(stops[depth, moving], depth - 1)
            stops[depth - 1, moving], statements[depth, moving] = found
        return [
            Route(route[: depth + 1], used[1 : depth + 1])
            for route, used, depth in zip(
                stops.T.tolist(), statements.T.tolist(), depths.tolist(), strict=True
            )
        ]

    def _add(self, ring: Array) -> None:
        self.rings.append(ring)
        self._load = self.walk.bounds(ring).cumsum()
        self.cost = int(self._load[-1]) if len(ring) else 0
        """How many steps the next ring takes at most."""
