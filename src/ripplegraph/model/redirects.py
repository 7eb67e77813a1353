"""Which entities have been merged into which."""

from typing import NamedTuple

import numpy as np

from ripplegraph.model.arrays import NO_NUMBERS, Array, locate, united
from ripplegraph.model.statements import Statements


class Redirects(NamedTuple):
    merged: Array = NO_NUMBERS
    """In order."""
    kept: Array = NO_NUMBERS
    """What each stands for, which is not itself merged."""

    def follow(self, entities: Array) -> Array:
        if not len(self.merged):
            return entities
        at, is_merged = locate(self.merged, entities)
        return np.where(is_merged, self.kept[at], entities).astype(np.int32)

    def applied(self, rows: Statements) -> Statements:
        if not len(self.merged):
            return rows
        return rows.replace(source=self.follow(rows.source), target=self.follow(rows.target))

    def includes(self, earlier: "Redirects") -> bool:
        """Whether all entities that were one are still one."""
        return bool((self.follow(earlier.merged) == self.follow(earlier.kept)).all())

    def changed_since(self, earlier: "Redirects") -> Array:
        """The entities that have lost or gained statements."""
        ever = united(self.merged, earlier.merged)
        then, now = earlier.follow(ever), self.follow(ever)
        return united(then[then != now], now[then != now])
