"""A base with a tail on top, read as one table of rows and one list of half-edges an entity."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from functools import cached_property

import numpy as np

from ripplegraph.index.adjacency.base import Base, changes_after, extremes, half_edge_keys
from ripplegraph.model.arrays import NO_NUMBERS, Array, distinct, is_constant, locate, run_starts
from ripplegraph.model.statements import NO_ROWS, Statements
from ripplegraph.model.time import OPEN

_NO_KEYS: Array = np.empty(0, np.int64)


class Layers:
    def __init__(
        self,
        base: Base,
        size: int,
        added: Statements = NO_ROWS,
        keys: Array = _NO_KEYS,
        revised: Statements = NO_ROWS,
    ) -> None:
        self.base = base
        self.size = size
        """The number of entities."""
        self.added = added
        """The rows that are newer than the base."""
        self.keys = keys
        """The half-edge keys of `added`."""
        self.revised = revised
        """The rows of the base whose verdict has changed since, in order."""

    def __len__(self) -> int:
        return len(self.base.rows) + len(self.added)

    def with_added(self, rows: Statements, size: int) -> "Layers":
        if not len(rows):
            return Layers(self.base, size, self.added, self.keys, self.revised)
        keys = np.concatenate((self.keys, half_edge_keys(rows) + 2 * len(self.added)))
        keys.sort(kind="stable")
        return Layers(self.base, size, self.added + rows, keys, self.revised)

    def with_verdicts(self, rows: Statements) -> "Layers":
        """The same layers, with these newly settled rows in place of the old ones."""
        old = self.rows(rows.num)
        rows = rows.where(~rows.same_verdict(old))
        if not len(rows):
            return self
        is_added = rows.num >= len(self.base.rows)
        newer, older = rows.where(is_added), rows.where(~is_added)
        added = self.added.with_verdicts(newer.num - len(self.base.rows), newer)
        revised = self.revised
        if len(older):
            revised = revised.where(~locate(older.num, revised.num)[1]) + older
            revised = revised.take(revised.num.argsort(kind="stable"))
        return Layers(self.base, self.size, added, self.keys, revised)

    def rows(self, nums: Array) -> Statements:
        """The rows with these numbers, which must be in order."""
        in_base = int(nums.searchsorted(len(self.base.rows))) if len(self.added) else len(nums)
        newer = nums[in_base:] - len(self.base.rows)
        if not in_base:
            return self.added.take(newer)
        rows = self.base.rows.take(nums[:in_base])
        if len(self.revised):
            at, is_revised = locate(self.revised.num, rows.num)
            if is_revised.any():
                rows = rows.with_verdicts(is_revised, self.revised.take(at[is_revised]))
        return rows + self.added.take(newer) if len(newer) else rows

    def stored(self, name: str, nums: Array) -> Array:
        """One stored column of the rows with these numbers, which must be in order."""
        first_added = len(self.base.rows)
        in_base = int(nums.searchsorted(first_added))
        older = self.base.rows.columns[name][nums[:in_base]]
        if in_base == len(nums):
            return older
        return np.concatenate((older, self.added.columns[name][nums[in_base:] - first_added]))

    def newest(self, count: int) -> Statements:
        """The rows of the last write, which all went into the tail or all into a new base."""
        rows = self.added if len(self.added) else self.base.rows
        return Statements({name: each[len(rows) - count :] for name, each in rows.columns.items()})

    def all_rows(self) -> Statements:
        return self.base.rows.with_verdicts(self.revised.num, self.revised) + self.added

    def scan(self, tests: Mapping[str, Callable[[Array], Array]]) -> Array:
        """The numbers of the rows that pass any of these tests, or did before they were revised."""
        found = [NO_NUMBERS]
        for rows in (self.base.rows, self.revised, self.added):
            for name, test in tests.items():
                column = rows.columns[name]
                if not is_constant(column):
                    found.append(rows.num[test(column)])
                elif test(column[:1])[0]:
                    found.append(rows.num)
        return distinct(np.concatenate(found))

    def of_relations(self, is_wanted: Array) -> Array:
        return self.scan({"relation": is_wanted.take}) if is_wanted.any() else NO_NUMBERS

    def next_change(self, now: int) -> int:
        """When a fact may next start or stop holding, with nothing more written."""
        coming = self.base.coming_changes
        in_base = coming[coming.searchsorted(now, "right") :][:1]
        parts = (in_base, changes_after(self.added, now), changes_after(self.revised, now))
        return int(np.concatenate(parts).min(initial=OPEN))

    def bounds(self, entities: Array) -> Array:
        """The number of half-edges of each entity."""
        bounds = self.base.bounds.take(entities, mode="clip")
        if (tail := self.tail_spans(entities)) is not None:
            bounds[tail[0]] += tail[2] - tail[1]
        return bounds

    def tail_spans(self, entities: Array) -> tuple[Array, Array, Array] | None:
        """The positions of those entities that `added` touches, and their spans in `keys`."""
        if not len(self.keys) or not len(touched := self.is_touched.take(entities).nonzero()[0]):
            return None
        owners = entities[touched].astype(np.int64)
        return (
            touched,
            self.keys.searchsorted(owners << 32),
            self.keys.searchsorted(owners + 1 << 32),
        )

    @cached_property
    def is_touched(self) -> Array:
        is_touched = np.zeros(self.size, bool)
        is_touched[self.keys >> 32] = True
        return is_touched

    @cached_property
    def touched(self) -> tuple[Array, Array]:
        """The entities that `added` touches, and their bounds."""
        if not len(self.keys):
            return NO_NUMBERS, NO_NUMBERS
        owners = self.keys >> 32
        firsts = run_starts(owners).nonzero()[0]
        in_base = self.base.bounds.take(owners[firsts], mode="clip")
        return owners[firsts], in_base + (np.concatenate((firsts[1:], [len(owners)])) - firsts)

    @cached_property
    def extremes(self) -> dict[str, list[float]]:
        """For each column that a filter tests, values that include its least and its greatest."""
        found: dict[str, list[float]] = defaultdict(list)
        for part in (self.base.extremes, extremes(self.added), extremes(self.revised)):
            for name, values in part.items():
                found[name] += values
        return found

    @cached_property
    def revised_places(self) -> tuple[Array, Array]:
        """Where the half-edges of `revised` stand in the base, in order, and their rows."""
        nums = self.revised.num.astype(np.int64)
        places = self.base.places[np.concatenate((2 * nums, 2 * nums + 1))].astype(np.int64)
        order = places.argsort()
        return places[order], order % len(nums)
