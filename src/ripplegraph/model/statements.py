"""The log of a space as columns: claims, and the records that end or retract them."""

import hashlib
import json
from collections.abc import Iterator, Mapping
from enum import IntEnum
from typing import Any, NamedTuple, Self

import numpy as np

from ripplegraph.model.arrays import Array, compact, constant, join, pack, pick
from ripplegraph.model.time import OPEN, UNKNOWN


class Kind(IntEnum):
    """What a row says about its triple. The numbers are stored."""

    CLAIM = 0
    END = 1
    """The claim `about` stopped holding at `invalid_at`."""
    REPLACEMENT = 2
    """The claim `about`, on another triple, took this one's place at `invalid_at`."""
    RETRACTION = 3
    """The row `about` was never true."""
    FORGOTTEN = 4
    """A signpost, with -1 for both ends: its fact lives on in the claim `about`."""


class Method(IntEnum):
    """How a claim came about. The numbers are stored; from PATTERN on they are inferred."""

    MANUAL = 0
    IMPORT = 1
    PATTERN = 2
    SEMANTIC = 3
    TRANSITIVE = 4


AUTOMATIC = Method.TRANSITIVE
"""The method of an end or a retraction that follows from something else, and concerns one claim."""


class Details(NamedTuple):
    """The parts of a claim that no index holds."""

    text: str | None = None
    properties: str | None = None
    memory: int | None = None

    @classmethod
    def of(cls, text: str | None, properties: dict[str, Any] | None, memory: int | None) -> Self:
        encoded = json.dumps(properties, ensure_ascii=False, sort_keys=True) if properties else None
        return cls(text or None, encoded, memory)

    @property
    def digest(self) -> int:
        if self == (None, None, None):
            return 0
        hashed = hashlib.blake2b(json.dumps(self).encode(), digest_size=8).digest()
        return int.from_bytes(hashed, signed=True) or 1


STORED_COLUMNS: dict[str, tuple[type[np.generic], float]] = {
    "num": (np.int32, 0),
    "kind": (np.int8, Kind.CLAIM),
    "source": (np.int32, 0),
    "relation": (np.int32, 0),
    "target": (np.int32, 0),
    "context": (np.int32, 0),
    "method": (np.int8, Method.MANUAL),
    "confidence": (np.float64, 1.0),
    "valid_at": (np.int64, UNKNOWN),
    "invalid_at": (np.int64, OPEN),
    "about": (np.int32, -1),
    "digest": (np.int64, 0),
    "created_at": (np.int64, 0),
}
SETTLED_COLUMNS: dict[str, tuple[type[np.generic], float]] = {
    "until": (np.int64, OPEN),
    "shared": (np.int32, -1),
    "cause": (np.int32, -1),
    "tangled": (np.bool_, False),
}
_COLUMNS = STORED_COLUMNS | SETTLED_COLUMNS
CHANGEABLE = (*SETTLED_COLUMNS, "source", "target")


class Statements:
    """Rows of the log. `graph.timeline.settle` works out the last four columns."""

    num: Array
    kind: Array
    source: Array
    relation: Array
    target: Array
    context: Array
    method: Array
    confidence: Array
    valid_at: Array
    invalid_at: Array
    about: Array
    digest: Array
    """A hash of the row's `Details`, or 0 without any."""
    created_at: Array

    until: Array
    """When the claim stops holding, all things considered. NEVER for any other row."""
    shared: Array
    """The row's fact where other half-edges of one entity may be that same fact, else -1."""
    cause: Array
    """The row that ended or retracted this one, or -1."""
    tangled: Array
    """Whether another row joins the same two entities."""

    def __init__(self, columns: dict[str, Array]) -> None:
        self.__dict__ = columns

    @classmethod
    def of(cls, count: int, **given: Any) -> Self:
        """Rows from columns or single values. A column left out has its default."""
        columns = {}
        for name, (dtype, default) in _COLUMNS.items():
            value = given.get(name, default)
            is_column = isinstance(value, np.ndarray | list)
            columns[name] = np.asarray(value, dtype) if is_column else constant(value, count, dtype)
        return cls(columns)

    @classmethod
    def concatenate(cls, parts: list[Self]) -> Self:
        parts = [part for part in parts if len(part)]
        if len(parts) < 2:
            return parts[0] if parts else cls.of(0)
        return cls({name: join([part.columns[name] for part in parts]) for name in _COLUMNS})

    @property
    def columns(self) -> Mapping[str, Array]:
        return self.__dict__

    @property
    def fact(self) -> Array:
        """The number of each row's fact: that of its first statement."""
        is_alone = self.shared < 0
        return self.num if is_alone.all() else np.where(is_alone, self.num, self.shared)

    @property
    def pair(self) -> Array:
        """A key for the two entities that each row joins, whichever way it points."""
        return pair_key(self.source, self.target)

    def __len__(self) -> int:
        return len(self.num)

    def __add__(self, other: "Statements") -> "Statements":
        return Statements.concatenate([self, other])

    def tuples(self, *names: str) -> Iterator[tuple[Any, ...]]:
        """These columns, row by row."""
        return zip(*(self.columns[name].tolist() for name in names), strict=True)

    def take(self, positions: Array) -> "Statements":
        positions = positions.astype(np.intp, copy=False)
        return Statements({name: pick(column, positions) for name, column in self.columns.items()})

    def where(self, mask: Array) -> "Statements":
        return self if mask.all() else self.take(mask.nonzero()[0])

    def compacted(self) -> "Statements":
        return Statements({name: compact(column) for name, column in self.columns.items()})

    def same_verdict(self, other: "Statements") -> Array:
        same: Array = np.logical_and.reduce(
            [self.columns[name] == other.columns[name] for name in SETTLED_COLUMNS]
        )
        return same

    def with_rows(self, positions: Array, newer: "Statements") -> "Statements":
        """A copy in which the rows at these positions have the verdicts and the ends of `newer`."""
        columns = {}
        for name in CHANGEABLE:
            if (self.columns[name][positions] != newer.columns[name]).any():
                columns[name] = self.columns[name].copy()
                columns[name][positions] = newer.columns[name]
        return self.replace(**columns)

    def replace(self, **columns: Array) -> "Statements":
        return Statements({**self.columns, **columns})


NO_ROWS = Statements.of(0)


def pair_key(one: Array, other: Array) -> Array:
    return pack(np.minimum(one, other), np.maximum(one, other))
