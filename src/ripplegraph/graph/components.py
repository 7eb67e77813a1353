"""Connected components, by hooking and pointer jumping (Shiloach and Vishkin, 1982)."""

import numpy as np

from ripplegraph.model.arrays import Array


def components(size: int, one: Array, other: Array) -> Array:
    """For each entity, the lowest number in its component."""
    roots = np.arange(size, dtype=np.int32)
    while len(one):
        np.minimum.at(roots, np.maximum(one, other), np.minimum(one, other))
        while ((further := roots[roots]) != roots).any():
            roots = further
        one, other = roots[one], roots[other]
        one, other = one[one != other], other[one != other]
    return roots
