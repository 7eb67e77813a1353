"""A shortest path, by searching from both ends and always spreading the cheaper side."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from ripplegraph.graph.ripple import Ripple, Route
from ripplegraph.graph.walk import Walk
from ripplegraph.model.arrays import Array


class PathSearch(NamedTuple):
    route: Route | None
    is_exhausted: bool
    """Without a route: whether there is none of any length."""


def shortest_path(
    walk: Walk,
    source: int,
    target: int,
    max_depth: int,
    is_avoided: Callable[[Array], Array] | None = None,
) -> PathSearch:
    """Among equally short paths, the two searches meet at the least connected entity."""
    if source == target:
        return PathSearch(Route([source], []), False)
    outward = Ripple(walk, np.array([source]), max_depth)
    inward = Ripple(walk.reversed(), np.array([target]), max_depth)
    while outward.depth + inward.depth < max_depth:
        near, far = (outward, inward) if outward.cost <= inward.cost else (inward, outward)
        ring = near.spread()
        met = ring[far.marks.take(ring) == far.depth + 1]
        if len(met):
            middle = [int(met[walk.bounds(met).argmin()])]
            [first], [second] = (side.routes(middle, [side.depth]) for side in (outward, inward))
            entities = first.entities + second.entities[-2::-1]
            return PathSearch(Route(entities, first.statements + second.statements[::-1]), False)
        if is_avoided:
            near.block(is_avoided(ring))
        if not len(near.rings[-1]):
            return PathSearch(None, True)
    return PathSearch(None, False)
