"""A base with a tail on top, read as one table of rows and one list of half-edges an entity."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from functools import cached_property

import numpy as np

from ripplegraph.index.adjacency.base import (
    Base,
    changes_after,
    edge_column,
    extremes,
    first_date,
    half_edge_keys,
)
from ripplegraph.index.adjacency.deferred import DeferredRows
from ripplegraph.model.arrays import (
    NO_NUMBERS,
    Array,
    distinct,
    is_constant,
    join,
    locate,
    merged,
    pack,
    pick,
    ranges,
    run_starts,
    united,
)
from ripplegraph.model.statements import CHANGEABLE, NO_ROWS, Statements
from ripplegraph.model.time import OPEN

_NO_KEYS: Array = np.empty(0, np.int64)
_COPIED_WHOLE_UP_TO = 1000


class Layers:
    def __init__(
        self,
        base: Base,
        size: int,
        added: Statements = NO_ROWS,
        keys: Array = _NO_KEYS,
        revised: Statements = NO_ROWS,
        rehoused: Array = NO_NUMBERS,
    ) -> None:
        self.base = base
        self.size = size
        """The number of entities."""
        self.first_added = base.head.statements
        self.added = added
        """The rows that are newer than the base. Their numbers have no gaps."""
        self.keys = keys
        """The half-edges of the tail, each with its entity, in order."""
        self.revised = revised
        """The rows of the base whose verdict or ends have changed since, in order."""
        self.rehoused = rehoused
        """The entities that a merge has changed. All their half-edges are in the tail."""

    def __len__(self) -> int:
        """How many numbers have been given to rows, forgotten ones too."""
        return self.first_added + len(self.added)

    @property
    def row_count(self) -> int:
        return len(self.base.rows) + len(self.added)

    @property
    def nums(self) -> Array:
        return np.concatenate((self.base.rows.num, self.added.num))

    def with_added(self, rows: Statements, size: int) -> "Layers":
        if not len(rows):
            return Layers(self.base, size, self.added, self.keys, self.revised, self.rehoused)
        keys = np.concatenate((self.keys, half_edge_keys(rows) + 2 * len(self)))
        keys.sort(kind="stable")
        return Layers(self.base, size, self.added + rows, keys, self.revised, self.rehoused)

    def with_verdicts(self, rows: Statements) -> "Layers":
        """The same layers, with these newly settled rows in place of the old ones."""
        if len(rows):
            rows = rows.where(~rows.same_verdict(self.rows(rows.num)))
        return self._with_rows(rows, self.keys, self.rehoused) if len(rows) else self

    def with_moved(self, rows: Statements, entities: Array) -> "Layers":
        """With new ends for these rows, which are all that touch the entities, before and after."""
        ends = np.concatenate((rows.source, rows.target))
        halves = np.concatenate((2 * rows.num.astype(np.int64), 2 * rows.num.astype(np.int64) + 1))
        moved = pack(ends, halves)[locate(entities, ends)[1]]
        keys = np.sort(np.concatenate((self.keys[~locate(entities, self.keys >> 32)[1]], moved)))
        return self._with_rows(rows, keys, united(self.rehoused, entities))

    def _with_rows(self, rows: Statements, keys: Array, rehoused: Array) -> "Layers":
        is_added = rows.num >= self.first_added
        newer, older = rows.where(is_added), rows.where(~is_added)
        added = self.added.with_rows(newer.num - self.first_added, newer)
        revised = self.revised
        if len(older):
            revised = revised.where(~locate(older.num, revised.num)[1]) + older
            revised = revised.take(revised.num.argsort(kind="stable"))
        return Layers(self.base, self.size, added, keys, revised, rehoused)

    def rows(self, nums: Array) -> Statements:
        """The rows with these numbers, which must be in order, less any that were forgotten."""
        if len(nums) > _COPIED_WHOLE_UP_TO:
            return DeferredRows(self._unforgotten(nums), self.column)
        in_base = int(nums.searchsorted(self.first_added)) if len(self.added) else len(nums)
        newer = nums[in_base:] - self.first_added
        if not in_base:
            return self.added.take(newer)
        rows = self.base.rows.take(self.base.positions(nums[:in_base]))
        if len(self.revised):
            at, is_revised = locate(self.revised.num, rows.num)
            if is_revised.any():
                rows = rows.with_rows(is_revised, self.revised.take(at[is_revised]))
        return rows + self.added.take(newer) if len(newer) else rows

    def column(self, name: str, nums: Array) -> Array:
        """One column of what `rows` gives."""
        in_base = int(nums.searchsorted(self.first_added))
        positions = self.base.positions(nums[:in_base])
        older = pick(self.base.rows.columns[name], positions)
        if len(self.revised) and name in CHANGEABLE:
            revised = self.base.positions(self.revised.num)
            first = positions.searchsorted(revised)
            counts = positions.searchsorted(revised, "right") - first
            if counts.any():
                older = np.require(older, requirements="W")
                older[ranges(first, counts)] = self.revised.columns[name].repeat(counts)
        if in_base == len(nums):
            return older
        newer = pick(self.added.columns[name], nums[in_base:] - self.first_added)
        return join([older, newer]) if len(older) else newer

    def _unforgotten(self, nums: Array) -> Array:
        return nums if self.row_count == len(self) else self.column("num", nums)

    def may_be_tangled(self, nums: Array) -> Array:
        """For rows in any order. Any that is newer than the base, or revised, counts as that."""
        unsure: Array = (nums >= self.first_added) | locate(self.revised.num, nums)[1]
        in_base = (~unsure).nonzero()[0]
        unsure[in_base] = pick(self.base.rows.tangled, self.base.positions(nums[in_base]))
        return unsure

    def since(self, first: int, names: Iterable[str]) -> dict[str, Array]:
        """Some columns of the rows from a number on."""
        rows = self.all_rows() if first < self.first_added else self.added
        at = rows.num.searchsorted(np.int32(first))
        return {name: rows.columns[name][at:] for name in names}

    def all_rows(self) -> Statements:
        revised = self.base.positions(self.revised.num)
        return self.base.rows.with_rows(revised, self.revised) + self.added

    def scan(self, tests: Mapping[str, Callable[[Array], Array]]) -> Array:
        """The numbers of the rows that pass any of these tests, or did before they were revised."""
        found = []
        for rows in (self.base.rows, self.revised, self.added):
            for name, test in tests.items():
                column = rows.columns[name]
                if not is_constant(column):
                    found.append(rows.num[test(column)])
                elif test(column[:1])[0]:
                    found.append(rows.num)
        return merged(*found)

    def of_relations(self, is_wanted: Array) -> Array:
        return self.scan({"relation": is_wanted.take}) if is_wanted.any() else NO_NUMBERS

    def next_change(self, now: int) -> int:
        """When a fact may next start or stop holding, with nothing more written."""
        coming = self.base.coming_changes
        parts = [coming[coming.searchsorted(now, "right") :]]
        parts += [changes_after(rows, now) for rows in (self.added, self.revised) if len(rows)]
        return min((int(part[0]) for part in parts if len(part)), default=OPEN)

    @property
    def first_date(self) -> int:
        return min(self.base.first_date, first_date(self.added))

    def bounds(self, entities: Array) -> Array:
        """The number of half-edges of each entity."""
        bounds = self._bounds_in_base(entities)
        if (tail := self.tail_spans(entities)) is not None:
            bounds[tail[0]] += tail[2] - tail[1]
        return bounds

    def base_spans(self, entities: Array) -> tuple[Array, Array]:
        first, last = self.base.spans(entities)
        if len(self.rehoused):
            last = np.where(locate(self.rehoused, entities)[1], first, last)
        return first, last

    def tail_column(self, name: str, halves: Array) -> Array:
        if not len(self.rehoused):
            return edge_column(self.added, name, halves - 2 * self.first_added)
        rows = self.rows(distinct(halves >> 1))
        return edge_column(rows, name, 2 * rows.num.searchsorted(halves >> 1) + (halves & 1))

    def _bounds_in_base(self, entities: Array) -> Array:
        bounds = self.base.bounds_of(entities)
        if len(self.rehoused):
            bounds[locate(self.rehoused, entities)[1]] = 0
        return bounds

    def tail_spans(self, entities: Array) -> tuple[Array, Array, Array] | None:
        """The positions of those entities that the tail touches, and their spans in `keys`."""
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
        """The entities that the tail touches, and their bounds."""
        if not len(self.keys):
            return NO_NUMBERS, NO_NUMBERS
        owners = self.keys >> 32
        firsts = run_starts(owners).nonzero()[0]
        in_base = self._bounds_in_base(owners[firsts])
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
        """Where the half-edges of `revised` stand in the base, in order, and which they are."""
        at = self.base.positions(self.revised.num).astype(np.int64)
        halves = np.column_stack((2 * at, 2 * at + 1)).ravel()
        places = self.base.places[halves].astype(np.int64)
        order = places.argsort()
        return places[order], order
