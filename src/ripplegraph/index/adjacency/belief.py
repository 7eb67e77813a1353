"""What the rows amount to: as the store believes now, or as it believed at an earlier time."""

from bisect import bisect_right
from collections.abc import Callable, Mapping

import numpy as np

from ripplegraph.graph.timeline import settle, slot_entries
from ripplegraph.index.adjacency.edges import Edges
from ripplegraph.index.adjacency.layers import Layers
from ripplegraph.model.arrays import Array, distinct, locate, pack, united
from ripplegraph.model.statements import Statements, pair_key
from ripplegraph.model.time import NEVER
from ripplegraph.model.vocabulary import Vocabulary


class Belief:
    """The present belief, whose verdicts the layers hold ready."""

    def __init__(self, layers: Layers, vocabulary: Vocabulary) -> None:
        self.layers = layers
        self.vocabulary = vocabulary
        self.horizon = len(layers)
        """The rows that had been recorded are those with lower numbers."""

    def at(self, moment: int) -> "Belief":
        horizon, vocabulary = self.recorded_by(moment), self.vocabulary.known_at(moment)
        if horizon == self.horizon and vocabulary is self.vocabulary:
            return self
        return PastBelief(self, vocabulary, horizon)

    def recorded_by(self, moment: int) -> int:
        """The number of the first row that was recorded after a time, or the horizon."""
        for part in (self.layers.base.rows, self.layers.added):
            if (at := bisect_right(part.created_at, moment)) < len(part):
                return min(int(part.num[at]), self.horizon)
        return self.horizon

    def rows(self, nums: Array) -> Statements:
        """The settled rows with these numbers, which must be in order and below the horizon.

        Those that were forgotten are left out.
        """
        return self.layers.rows(nums)

    def known_rows(self, nums: Array) -> Statements:
        """Like `rows`, leaving out those that had not been recorded."""
        return self.rows(nums[nums < self.horizon])

    def edges(self, entities: Array, window: tuple[int, int] | None = None) -> Edges:
        return Edges(self.layers, entities, window)

    def scan(self, tests: Mapping[str, Callable[[Array], Array]]) -> Array:
        """The numbers of all rows that pass any of these tests, and perhaps of some others."""
        return self.layers.scan(tests)

    def between(self, source: int, target: int) -> tuple[Statements, Array]:
        """The rows that join two entities, and whether each leads from the first to the second."""
        rows = self.rows(self.same_pair(Statements.of(1, source=source, target=target)))
        roles = 2 * rows.relation + (rows.source != source)
        return rows, self.vocabulary.outward_roles(None)[roles] | (source == target)

    def same_pair(self, rows: Statements) -> Array:
        """The numbers of all rows that join the same two entities as one of these."""
        ends = self.layers.bounds(np.concatenate((rows.source, rows.target))).reshape(2, -1)
        lighter = distinct(np.where(ends[0] <= ends[1], rows.source, rows.target))
        edges = Edges(self.layers, lighter)
        pairs = pair_key(lighter[edges.owners(np.arange(len(edges)))], edges["neighbour"])
        return self._recorded(edges["statement"][locate(distinct(rows.pair), pairs)[1]])

    def rivals(self, rows: Statements) -> Array:
        """The numbers of all rows that fill the same exclusive slot as one of these."""
        rules = self.vocabulary.rules
        slots = distinct(slot_entries(rows, rules)[1])
        holders = distinct(slots >> 32)
        edges = Edges(self.layers, holders)
        slot = rules.slot.take(edges["role"])
        exclusive = (slot >= 0).nonzero()[0]
        filled = pack(holders[edges.owners(exclusive)], slot[exclusive])
        return self._recorded(edges["statement"][exclusive[locate(slots, filled)[1]]])

    def kin(self, rows: Statements) -> Array:
        """The numbers of all rows that bear on the verdicts of these, and so also the reverse."""
        nums = self.same_pair(rows)
        if self.vocabulary.rules.exclusive[rows.relation].any():
            return united(nums, self.rivals(rows))
        return nums

    def settled(self, rows: Statements) -> Statements:
        """These rows with their verdicts worked out afresh."""
        signposts = rows.num[rows.source < 0]
        nums = united(self.kin(rows), signposts) if len(signposts) else self.kin(rows)
        kin = settle(self.layers.rows(nums), self.vocabulary.rules)
        return kin if len(kin) == len(rows) else kin.take(kin.num.searchsorted(rows.num))

    def _recorded(self, nums: Array) -> Array:
        return distinct(nums[nums < self.horizon])


class PastBelief(Belief):
    """Verdicts are worked out for just the rows that a read meets."""

    def __init__(self, present: Belief, vocabulary: Vocabulary, horizon: int) -> None:
        super().__init__(present.layers, vocabulary)
        self.horizon = horizon
        self.may_differ = present.vocabulary.rules.exclusive | vocabulary.rules.exclusive

    def rows(self, nums: Array) -> Statements:
        rows = self.layers.rows(nums)
        unsure = rows.tangled | self.may_differ[rows.relation]
        return rows.with_rows(unsure, self.settled(rows.where(unsure))) if unsure.any() else rows

    def edges(self, entities: Array, window: tuple[int, int] | None = None) -> Edges:
        return _PastEdges(self, entities, window)

    def scan(self, tests: Mapping[str, Callable[[Array], Array]]) -> Array:
        unsure = self.layers.scan({"tangled": np.asarray, "relation": self.may_differ.take})
        return united(self.layers.scan(tests), unsure)


class _PastEdges(Edges):
    def __init__(self, belief: PastBelief, entities: Array, window: tuple[int, int] | None) -> None:
        super().__init__(belief.layers, entities, window)
        statements = self["statement"]
        is_later = statements >= belief.horizon
        unsure = belief.may_differ.take(self["role"] >> 1) | belief.layers.may_be_tangled(
            statements
        )
        at = (unsure & ~is_later).nonzero()[0]
        rows = belief.rows(distinct(statements[at]))
        places = rows.num.searchsorted(statements[at])
        for name, unknown in (("until", NEVER), ("shared", -1)):
            column = self._columns[name] = np.array(self[name])
            column[is_later], column[at] = unknown, rows.columns[name][places]
