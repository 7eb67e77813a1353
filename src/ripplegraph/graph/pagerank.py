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
_TOLERANCE = 1e-6
"""Per link of an entity: how much rank may be left there, not yet passed on."""
_FINEST_TOLERANCE = 1e-13
_MAX_STEPS = 50_000_000


def pagerank(walk: Walk, seeds: Array, is_enough: Callable[[Scored], bool]) -> Scored:
    """Exact on a small graph. On a large one, refined until `is_enough` or all is reached."""
    if walk.size + walk.half_edges <= _EXACT_UP_TO:
        return _power_iteration(walk, seeds)
    push, tolerance = _ForwardPush(walk, seeds), _TOLERANCE
    while not is_enough(ranks := push.refine(tolerance)):
        if tolerance < _FINEST_TOLERANCE or push.steps_taken > _MAX_STEPS:
            break
        tolerance /= 10
    return ranks


def _power_iteration(walk: Walk, seeds: Array) -> Scored:
    steps = walk.facts(np.arange(walk.size))
    tails, heads = steps.origin(np.arange(len(steps.neighbour))), steps.neighbour.astype(np.intp)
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
            tails, heads = (
                steps.origin(np.arange(len(steps.neighbour))),
                steps.neighbour.astype(np.intp),
            )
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
        return Scored(reached, RESTART * totals[reached].astype(float))

    def _due(self, touched: Array, tolerance: float) -> Array:
        entities = distinct(touched[self._left.take(touched) > tolerance])
        due: Array = entities[self._left[entities] > tolerance * self._walk.bounds(entities)]
        return due
