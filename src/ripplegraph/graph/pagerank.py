"""Personalised PageRank. Each fact is one link, and a dead end leads back to the seeds."""

from collections.abc import Callable

import numpy as np

from ripplegraph.graph.walk import Walk
from ripplegraph.model.arrays import Array, Scored, distinct

RESTART = 0.15
DEEPEST_RANKED = 250
"""No rank gets this far from the seeds: it falls below every tolerance long before."""

_EXACT_UP_TO = 100_000
"""Half-edges and entities in the space."""
_KEPT_BACK = 4.0
"""Over the half-edges, the tolerance: how much rank an entity may keep back for each link."""
_STEPS_OF_INFLOW = 3
"""What is kept back would flow on for many steps, and bring about this many times the first's."""
_FIRST_TOLERANCES = (1e-7, 2e-6)
"""Below these the work is not bounded. Above them, a hub that draws a little from everywhere can
miss the top altogether."""
_FINEST_TOLERANCE = 1e-13
_MAX_STEPS = 50_000_000


def pagerank(walk: Walk, seeds: Array, wanted: Callable[[Scored], Scored], count: int) -> Scored:
    """The ranks of at least the `count` best of the wanted entities. Exact on a small graph."""
    if walk.size + walk.half_edges <= _EXACT_UP_TO:
        return wanted(_power_iteration(walk, seeds))
    push = _ForwardPush(walk, seeds)
    tolerance = float(np.clip(_KEPT_BACK / (walk.half_edges + 1), *_FIRST_TOLERANCES))
    while len((ranks := wanted(push.refine(tolerance))).items) < count:
        if push.has_reached_all or tolerance < _FINEST_TOLERANCE or push.steps_taken > _MAX_STEPS:
            break
        tolerance /= 10
    return push.with_inflow(ranks.best(2 * count + 10))


def _power_iteration(walk: Walk, seeds: Array) -> Scored:
    steps = walk.facts(np.arange(walk.size))
    tails, heads = steps.origins, steps.neighbour.astype(np.intp)
    onward = (1 - RESTART) / np.maximum(np.bincount(tails, minlength=walk.size), 1)
    ranks = np.zeros(walk.size)
    ranks[seeds] = 1 / len(seeds)
    while True:
        following = np.bincount(heads, (ranks * onward)[tails], walk.size).astype(float)
        following[seeds] += (1 - following.sum()) / len(seeds)
        change, ranks = np.abs(following - ranks).sum(), following
        if change < 1e-8:
            return Scored(ranks.nonzero()[0], ranks[ranks > 0])


class _ForwardPush:
    """Andersen, Chung and Lang (2006), a whole frontier at a time. Its work is bounded by the
    tolerance, not by the graph."""

    def __init__(self, walk: Walk, seeds: Array) -> None:
        self.steps_taken = 0
        self.has_reached_all = False
        self._walk, self._seeds = walk, seeds
        self._left = np.zeros(walk.size, np.float32)
        self._left[seeds] = 1 / len(seeds)
        self._passed: list[tuple[Array, Array]] = []

    def refine(self, tolerance: float) -> Scored:
        left, walk = self._left, self._walk
        touched = (left > 0).nonzero()[0] if self._passed else self._seeds
        # A seed passes its rank on even if it is a hub.
        due = self._due(touched, tolerance) if self._passed else touched
        while len(due):
            amounts = left[due]
            left[due] = 0
            self._passed.append((due, amounts))
            steps = walk.facts(due)
            tails, heads = steps.origins, steps.neighbour.astype(np.intp)
            links = np.bincount(tails, minlength=len(due))
            shares = ((1 - RESTART) * amounts / np.maximum(links, 1)).astype(np.float32)
            np.add.at(left, heads, shares[tails])
            left[self._seeds] += shares[links == 0].sum() / len(self._seeds)
            self.steps_taken += len(heads)
            due = self._due(np.concatenate((heads, self._seeds)), tolerance)
        totals = left.copy()
        for entities, amounts in self._passed:
            totals[entities] += amounts
        reached = (totals > 0).nonzero()[0]
        self.has_reached_all = bool((totals[reached] > left[reached]).all())
        return Scored(reached, RESTART * totals[reached].astype(float))

    def with_inflow(self, ranks: Scored) -> Scored:
        """Adds an estimate of what their neighbours have kept back, which hubs miss most."""
        steps = self._walk.reversed().facts(ranks.items)
        shares = self._left.take(steps.neighbour) / self._walk.bounds(steps.neighbour)
        inflow = np.bincount(steps.origins, shares, len(ranks.items))
        return Scored(
            ranks.items, ranks.scores + _STEPS_OF_INFLOW * RESTART * (1 - RESTART) * inflow
        )

    def _due(self, touched: Array, tolerance: float) -> Array:
        return distinct(touched[self._left.take(touched) > tolerance * self._walk.bounds(touched)])
