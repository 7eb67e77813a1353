"""How close entities are to some seeds: nearer, over surer facts, and to more of them."""

from collections.abc import Callable

import numpy as np

from ripplegraph.graph.ripple import Ripple
from ripplegraph.graph.walk import Walk
from ripplegraph.model.arrays import Array, Scored

DECAY = 0.5
_FAINTEST = 1e-12


def closeness(
    walk: Walk,
    seeds: Scored,
    max_depth: int,
    is_enough: Callable[[Scored, float], bool] | None = None,
) -> Scored:
    """A seed's strength halves at each step of a shortest path, and is scaled by its confidence.

    Strengths from several seeds combine as independent chances do. With one seed, spreading stops
    once `is_enough` of what was found, given the most that anything further out could score.
    """
    parts = [
        _from_one(walk, seed, strength, max_depth, is_enough if len(seeds.items) == 1 else None)
        for seed, strength in zip(seeds.items.tolist(), seeds.scores.tolist(), strict=True)
    ]
    if len(parts) == 1:
        return parts[0]
    items, strengths = (np.concatenate(column) for column in zip(*parts, strict=True))
    evidence = Scored.summed(items, -np.log1p(-np.minimum(strengths, 1 - _FAINTEST)))
    return Scored(evidence.items, -np.expm1(-evidence.scores))


def _from_one(
    walk: Walk,
    seed: int,
    strength: float,
    max_depth: int,
    is_enough: Callable[[Scored, float], bool] | None,
) -> Scored:
    ripple, by_ring = Ripple(walk, np.array([seed]), max_depth), [np.array([strength])]

    def so_far() -> Scored:
        return Scored.summed(np.concatenate(ripple.rings), np.concatenate(by_ring))

    while ripple.depth < max_depth and len(by_ring[-1]):
        if is_enough and is_enough(so_far(), DECAY * by_ring[-1].max()):
            break
        inner, ring = ripple.rings[-1], ripple.spread()
        if walk.is_certain:
            by_ring.append(np.full(len(ring), DECAY * by_ring[-1][0]))
        else:
            by_ring.append(DECAY * _strongest(walk, inner, by_ring[-1], ring))
    return so_far()


def _strongest(walk: Walk, inner: Array, strengths: Array, ring: Array) -> Array:
    steps, best = walk.steps(inner), np.zeros(walk.size)
    offered = strengths[steps.origins] * steps.confidence
    np.maximum.at(best, steps.neighbour, offered)
    strongest: Array = np.maximum(best[ring], _FAINTEST)
    return strongest
