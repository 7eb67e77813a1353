"""The immutable part of the adjacency index: settled statements, and their half-edges by entity.

Half-edge `2 * row` is a row seen from its source, and `2 * row + 1` from its target. Signposts
have none. Only what is stored takes room, so a row's position may be less than its number.
"""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

import numpy as np

from ripplegraph.index.adjacency.numbering import Numbering
from ripplegraph.model.arrays import (
    LOW_HALF,
    Array,
    distinct,
    extremes_of,
    is_constant,
    pack,
    pick,
    run_starts,
)
from ripplegraph.model.statements import Statements
from ripplegraph.model.time import NEVER, OPEN, UNKNOWN
from ripplegraph.store.transaction import Head

EDGE_COLUMNS = (
    "neighbour",
    "statement",
    "role",
    "context",
    "method",
    "confidence",
    "valid_at",
    "until",
    "shared",
)
"""Kept a second time in the order of the half-edges, so that a hub is read without seeking."""


_LOOKUPS = ("offsets", "bounds", "places", "by_bound", "coming_changes")
_NUMBERINGS = ("row_numbering", "entity_numbering")
_SPARE_ENTITIES = 1024


@dataclass(frozen=True)
class Base:
    head: Head
    rows: Statements
    row_numbering: Numbering
    entity_numbering: Numbering
    """Of the entities in `offsets` and `bounds`."""
    edges: Mapping[str, Array]
    offsets: Array
    """Where each entity's half-edges begin. They are in the order of their statements."""
    bounds: Array
    """How many half-edges each entity has. One more, a zero, stands for all other entities."""
    places: Array
    """Where each half-edge stands."""
    by_bound: Array
    """The entities that have half-edges, those with the most first."""
    coming_changes: Array
    extremes: Mapping[str, tuple[float, float]]
    fact_count: int
    is_mapped: bool = False

    @classmethod
    def build(cls, head: Head, rows: Statements) -> Self:
        halves = half_edge_keys(rows)
        halves = halves[halves.searchsorted(0) :]
        entities = _listed_entities(halves, head.entities)
        offsets = np.append(halves.searchsorted(entities.astype(np.int64) << 32), len(halves))
        halves &= LOW_HALF
        places = np.zeros(2 * len(rows), np.uint32)
        places[halves] = np.arange(len(halves), dtype=np.uint32)
        bounds = np.diff(offsets, append=offsets[-1]).astype(np.int32)
        by_bound = entities[(-bounds).argsort()[: np.count_nonzero(bounds)]]
        edges = {name: _narrowed(name, edge_column(rows, name, halves)) for name in EDGE_COLUMNS}
        return cls(
            head,
            rows,
            Numbering.of(rows.num),
            Numbering.of(entities),
            edges,
            offsets,
            bounds,
            places,
            by_bound,
            changes_after(rows, head.written_at),
            extremes(rows),
            count_facts(rows),
        )

    @classmethod
    def from_arrays(cls, head: Head, arrays: Mapping[str, Array]) -> Self:
        rows = Statements({name[5:]: each for name, each in arrays.items() if name[:5] == "rows."})
        edges = {name: arrays[f"edges.{name}"] for name in EDGE_COLUMNS}
        lookups: dict[str, Any] = {name: arrays[name] for name in _LOOKUPS}
        for name in _NUMBERINGS:
            lookups[name] = Numbering(*(arrays[f"{name}.{part}"] for part in Numbering._fields))
        summary = json.loads(arrays["summary"].tobytes())
        return cls(head, rows, edges=edges, is_mapped=True, **lookups, **summary)

    def to_arrays(self) -> dict[str, Array]:
        summary = json.dumps({"extremes": self.extremes, "fact_count": self.fact_count})
        return {
            **{f"rows.{name}": column for name, column in self.rows.columns.items()},
            **{f"edges.{name}": column for name, column in self.edges.items()},
            **{name: getattr(self, name) for name in _LOOKUPS},
            **{
                f"{name}.{part}": array
                for name in _NUMBERINGS
                for part, array in getattr(self, name)._asdict().items()
            },
            "summary": np.frombuffer(summary.encode(), np.uint8),
        }

    @cached_property
    def first_date(self) -> int:
        return first_date(self.rows)

    def positions(self, nums: Array) -> Array:
        """Where the rows with these numbers stand. Those that were forgotten are left out."""
        if len(self.rows) == self.head.statements:
            return nums
        positions = self.row_numbering.positions(nums)
        found: Array = positions[positions < len(self.rows)]
        return found

    def spans(self, entities: Array) -> tuple[Array, Array]:
        """Where each entity's half-edges begin and end. A newer entity has none."""
        offsets, at = self.offsets, self.entity_numbering.positions(entities)
        return offsets.take(at, mode="clip"), offsets.take(at + 1, mode="clip")

    def bounds_of(self, entities: Array) -> Array:
        return self.bounds.take(self.entity_numbering.positions(entities), mode="clip")


def half_edge_keys(rows: Statements) -> Array:
    """Each half-edge's entity and number in one key, sorted."""
    entities = np.column_stack((rows.source, rows.target)).ravel()
    keys = pack(entities, np.arange(len(entities), dtype=np.uint32))
    keys.sort()
    return keys


def edge_column(rows: Statements, name: str, halves: Array) -> Array:
    at = halves >> 1
    if name == "neighbour":
        far_ends: Array = np.where(halves & 1, rows.source[at], rows.target[at])
        return far_ends
    if name == "role":
        roles: Array = 2 * rows.relation[at] + (halves & 1).astype(np.int32)
        return roles
    return pick(rows.num if name == "statement" else rows.columns[name], at)


def extremes(rows: Statements) -> dict[str, tuple[float, float]]:
    """The least and the greatest value of each column that a filter tests."""
    columns = {name: rows.columns[name] for name in EDGE_COLUMNS[3:] if len(rows)}
    return {name: extremes_of(column) for name, column in columns.items()}


def changes_after(rows: Statements, moment: int) -> Array:
    """The later times at which one of these rows starts or stops holding, in order."""
    columns = (each[:1] if is_constant(each) else each for each in (rows.valid_at, rows.until))
    return distinct(np.concatenate([each[(each > moment) & (each < OPEN)] for each in columns]))


def first_date(rows: Statements) -> int:
    """The earliest known start of a claim that is not retracted, or OPEN."""
    if is_constant(rows.valid_at) and rows.valid_at[0] == UNKNOWN:
        return OPEN
    return int(
        rows.valid_at.min(initial=OPEN, where=(rows.valid_at > UNKNOWN) & (rows.until > NEVER))
    )


def count_facts(rows: Statements) -> int:
    """How many of these rows are the first statement of a fact that is not retracted."""
    return int(np.count_nonzero((rows.until > NEVER) & (rows.fact == rows.num)))


def _listed_entities(keys: Array, count: int) -> Array:
    """All of them, which saves translating their numbers, unless they would outweigh the
    half-edges, as they do once most are erased. Then only those that have any."""
    if count <= len(keys) + _SPARE_ENTITIES:
        return np.arange(count, dtype=np.int32)
    owners: Array = (keys >> 32).astype(np.int32)
    return owners[run_starts(owners).nonzero()[0]]


def _narrowed(name: str, column: Array) -> Array:
    if name in ("role", "context") and not is_constant(column):
        return column.astype(np.min_scalar_type(int(column.max(initial=0))))
    return column
