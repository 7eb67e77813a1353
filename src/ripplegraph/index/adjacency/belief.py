"""What the rows amount to: as the store believes now, or as it believed at an earlier time."""

from bisect import bisect_right
from collections.abc import Callable, Mapping

import numpy as np

from ripplegraph.graph.timeline import resettle, settle, slot_entries, within_reach
from ripplegraph.index.adjacency.edges import Edges
from ripplegraph.index.adjacency.layers import Layers
from ripplegraph.model.arrays import (
    NO_NUMBERS,
    Array,
    distinct,
    locate,
    merged,
    pack,
    united,
    unpack,
)
from ripplegraph.model.statements import NO_ROWS, Statements, pair_key
from ripplegraph.model.vocabulary import Vocabulary

_SETTLED_WHOLE_UP_TO = 1000
"""Rows. Up to here, settling them all is quicker than finding out which need it."""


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
        holders, kinds = map(distinct, unpack(slots))
        edges = Edges(self.layers, holders)
        is_rival = locate(kinds, rules.slot)[1].take(edges["role"])
        if len(slots) < len(holders) * len(kinds):
            at = is_rival.nonzero()[0]
            filled = pack(holders[edges.owners(at)], rules.slot.take(edges["role"][at]))
            is_rival[at] = locate(slots, filled)[1]
        return self._recorded(edges["statement"][is_rival])

    def kin(self, rows: Statements) -> Array:
        """The numbers of all rows that bear on the verdicts of these, and so also the reverse."""
        nums = self.same_pair(rows)
        if self.vocabulary.rules.exclusive[rows.relation].any():
            return merged(nums, self.rivals(rows))
        return nums

    def settled(self, rows: Statements) -> Statements:
        """These rows with their verdicts worked out afresh."""
        signposts = rows.num[rows.source < 0]
        nums = united(self.kin(rows), signposts) if len(signposts) else self.kin(rows)
        return self._settled_among(rows, nums)

    def resettled(self, kin: Array, first_new: int) -> Statements:
        """Fresh verdicts for at least those of the kin of some new rows that these have changed."""
        rows = self.layers.rows(kin)
        if len(rows) <= _SETTLED_WHOLE_UP_TO:
            return self.settled(rows)
        return self._settled_within_reach(rows, first_new)

    def _settled_within_reach(self, kin: Statements, first_new: int) -> Statements:
        rows = within_reach(kin, first_new)
        rows = rows.where(rows.num < self.horizon)
        return resettle(rows, self.layers.rows(self.kin(rows)), self.vocabulary.rules)

    def _settled_among(self, rows: Statements, nums: Array) -> Statements:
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
        self._with_later_rows = Belief(present.layers, vocabulary)
        self._is_redefined = vocabulary is not present.vocabulary and bool(
            present.vocabulary.changed_since(vocabulary).any()
        )
        self._rewound = present.layers
        self._rewound_nums = NO_NUMBERS

    def rows(self, nums: Array) -> Statements:
        return self._rewind(nums).rows(nums)

    def edges(self, entities: Array, window: tuple[int, int] | None = None) -> Edges:
        edges = Edges(self.layers, entities, window)
        nums = edges["statement"]
        unsure = self.may_differ.take(edges["role"] >> 1) | self.layers.may_be_tangled(nums)
        layers = self._rewind(self._recorded(nums[unsure]))
        if layers is not self.layers:
            edges = Edges(layers, entities, window)
        edges.withdraw(nums >= self.horizon)
        return edges

    def scan(self, tests: Mapping[str, Callable[[Array], Array]]) -> Array:
        unsure = self.layers.scan({"tangled": np.asarray, "relation": self.may_differ.take})
        return united(self.layers.scan(tests), unsure)

    def _rewind(self, nums: Array) -> Layers:
        """Layers in which these rows, and those asked for before, have their past verdicts."""
        rows = self.layers.rows(nums[~locate(self._rewound_nums, nums)[1]])
        unsure = rows.tangled | (self.may_differ[rows.relation] & (rows.source >= 0))
        if len(rows := rows.where(unsure)):
            self._rewound = self._rewound.with_verdicts(self._past_verdicts(rows))
            self._rewound_nums = merged(self._rewound_nums, rows.num)
        return self._rewound

    def _past_verdicts(self, rows: Statements) -> Statements:
        """Of at least those rows whose verdicts have changed since."""
        kin = self._with_later_rows.kin(rows)
        known, later = np.split(kin, [kin.searchsorted(self.horizon)])
        if not (len(later) or self._is_redefined):
            return NO_ROWS
        if self._is_redefined or len(known) <= _SETTLED_WHOLE_UP_TO:
            return self._settled_among(rows, known)
        around = self.layers.rows(self._with_later_rows.kin(self.layers.rows(later)))
        past = self._settled_within_reach(around, self.horizon)
        return past.where(locate(rows.num, past.num)[1])
