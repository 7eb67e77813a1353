"""Choosing which edges of a dense graph to draw."""

import numpy as np

from ripplegraph.model.arrays import Array


def backbone(sources: Array, targets: Array, count: int) -> Array:
    """The positions of `count` edges: every node's first, then every node's second, and so on.

    A node's edges come in the order of their far ends' degrees, the lowest first, since an edge
    to what everything touches says least.
    """
    if len(sources) <= count:
        return np.arange(len(sources))
    near = np.unique(np.concatenate((sources, targets)), return_inverse=True)[1]
    far = np.roll(near, len(sources))
    degrees = np.bincount(near)
    order = np.lexsort((degrees[far], near))
    turns = np.empty(len(near), np.intp)
    turns[order] = np.arange(len(near)) - near[order].searchsorted(near[order])
    return np.sort(turns.reshape(2, -1).min(axis=0).argsort(kind="stable")[:count])
