"""Groups among a few entities, by greedy modularity (Clauset, Newman and Moore, 2004)."""

import numpy as np

from ripplegraph.model.arrays import Array

_NO_GAIN = 1e-9


def greedy_modularity(likeness: Array) -> list[list[int]]:
    """The rows of a symmetric matrix in groups, by first member. Its diagonal is ignored.

    It takes cubic time, so it is for some hundreds of rows at most.

    >>> greedy_modularity(np.array([[0, 0, 1], [0, 0, 0], [1, 0, 0]]))
    [[0, 2], [1]]
    """
    weights = likeness.astype(float)
    np.fill_diagonal(weights, 0)
    groups = [[row] for row in range(len(weights))]
    weights /= weights.sum() or 1
    while len(groups) > 1:
        totals = weights.sum(axis=1)
        gains = np.triu(weights - np.outer(totals, totals), 1)
        keep, gone = divmod(int(gains.argmax()), len(groups))
        if gains[keep, gone] <= _NO_GAIN:
            break
        groups[keep] += groups.pop(gone)
        weights[keep] += weights[gone]
        weights[:, keep] += weights[:, gone]
        weights = np.delete(np.delete(weights, gone, 0), gone, 1)
    return [sorted(group) for group in groups]
