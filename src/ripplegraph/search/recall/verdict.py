"""Whether anything matches well, or the results are merely the least bad."""

import numpy as np

from ripplegraph.model.arrays import Array, members
from ripplegraph.search.recall.channels import Channels
from ripplegraph.search.recall.scope import Scope

_LOOKED_AT = 5
_CLOSE = 0.4
_COVERED = 0.5


def measures(scope: Scope, ranked: Array) -> tuple[float, float]:
    """The highest closeness among the first results, and the most of the query that one holds."""
    items, question = np.sort(ranked[:_LOOKED_AT]), scope.question
    entries = scope.index.entries(items)
    at, which = members(question.terms, entries.terms)
    has = np.zeros((len(items), len(question.terms)), np.float32)
    has[entries.owners[at], which] = 1
    matched = np.maximum(has @ question.shares, has[:, question.authors])
    if scope.periods:
        traits = scope.index.traits(items)
        fits = np.maximum(scope.timeliness(traits), scope.speaks_of_time(traits))
        matched = np.maximum(matched, fits[:, None] * question.is_date)
    weights = np.sqrt(scope.rarities[question.wholes])
    covered = matched @ weights / max(weights.sum(), 1e-9)
    return float(scope.closeness_of(items).max()), float(covered.max())


def matches_well(scope: Scope, ranked: Array, channels: Channels) -> bool:
    if not len(ranked):
        return False
    closeness, covered = measures(scope, ranked)
    return closeness >= _CLOSE or covered >= _COVERED
