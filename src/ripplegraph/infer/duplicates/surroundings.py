"""What the facts around two entities say."""

from math import log2

import numpy as np

from ripplegraph.model.names import local_name, relation_name
from ripplegraph.space.view import View

_SAME_AS = frozenset(("same_as", "sameas", "duplicate_of", "duplicates", "alias_of", "exact_match"))
_KNOWN = 3
"""With this many facts each, two entities that share no neighbour are a little less alike."""
_HUB = 2000
_MOST_FOR_NEIGHBOURS = 1.2


class Surroundings:
    def __init__(self, view: View) -> None:
        self._walk = view.walk()
        self._relations = view.belief.vocabulary.names
        self._bounds = self._walk.bounds(np.arange(view.tx.head.entities))

    def fact_counts(self, nums: list[int]) -> dict[int, int]:
        counts = self._walk.density(np.array(nums), weighted=False).tolist() if nums else []
        return dict(zip(nums, counts, strict=True))

    def compare(self, one: int, other: int) -> tuple[float, str] | None:
        small, large = sorted((one, other), key=self._bounds.item)
        if not self._bounds[small]:
            return None
        steps = self._walk.steps(np.array([small]))
        if roles := steps.column("role")[steps.neighbour == large].tolist():
            names = sorted({local_name(self._relations[role >> 1]) for role in roles})
            if any(relation_name(name.rpartition(":")[2]) in _SAME_AS for name in names):
                return 4.0, "A fact says that they are the same."
            return -3.0, f"A fact joins them ({names[0]}), which suggests two things."
        if self._bounds[large] > _HUB:
            return None
        around = self._walk.steps(np.array([large])).neighbour
        shared = sorted(set(steps.neighbour.tolist()).intersection(around.tolist()))
        if not shared:
            return (-0.8, "They have no neighbour in common.") if len(steps) >= _KNOWN else None
        odds = sum(0.6 / log2(max(bound, 2)) for bound in self._bounds[shared].tolist())
        counted = "a neighbour" if len(shared) == 1 else f"{len(shared)} neighbours"
        return min(odds, _MOST_FOR_NEIGHBOURS), f"They share {counted}."
