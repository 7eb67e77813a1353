"""The append-only log of statements."""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from ripplegraph.model.arrays import Array, compact, is_constant
from ripplegraph.model.statements import NO_ROWS, STORED_COLUMNS, Details, Kind, Statements
from ripplegraph.store.transaction import Transaction, WriteTransaction

_CHUNK = 100_000
_NULL_AT_DEFAULT = {
    name: STORED_COLUMNS[name][1] for name in ("valid_at", "invalid_at", "about", "digest")
}
_ROW = np.dtype([(name, dtype) for name, (dtype, _) in STORED_COLUMNS.items()])
_SELECT = "SELECT {} FROM statements WHERE space = ?".format(
    ", ".join(
        f"coalesce({name}, {_NULL_AT_DEFAULT[name]})" if name in _NULL_AT_DEFAULT else name
        for name in STORED_COLUMNS
    )
)


def read(tx: Transaction, first: int, last: int) -> Statements:
    """The rows numbered from `first` up to `last`. Forgetting leaves gaps among them."""
    sql = f"{_SELECT} AND num >= ? AND num < ? ORDER BY num"
    starts = range(first, last, _CHUNK)
    return _columns([np.array(tx.run(sql, at, min(at + _CHUNK, last)), _ROW) for at in starts])


def by_num(tx: Transaction, nums: Array) -> Statements:
    """Those that exist, as written and not settled."""
    found = tx.run(f"{_SELECT} AND num IN ?? ORDER BY num", nums.tolist())
    return _columns([np.array(found, _ROW)])


def _columns(tables: list[Array]) -> Statements:
    if not (count := sum(map(len, tables))):
        return NO_ROWS
    columns = {name: np.concatenate([each[name] for each in tables]) for name in STORED_COLUMNS}
    rows = Statements.of(count, **columns)
    return rows.compacted() if len(tables) > 1 else rows


def as_written(tx: Transaction, rows: Statements) -> Statements:
    """These rows with the entities that they were stored under, whatever is merged."""
    sql = "SELECT num, source, target FROM statements WHERE space = ? AND num IN ?? ORDER BY num"
    nums, source, target = np.array(tx.run(sql, rows.num.tolist()), np.int32).reshape(-1, 3).T
    at = nums.searchsorted(rows.num)
    return rows.replace(source=source[at], target=target[at])


def details(tx: Transaction, nums: list[int]) -> dict[int, Details]:
    sql = "SELECT num, text, properties, memory FROM statements WHERE space = ? AND num IN ??"
    return {num: Details(*rest) for num, *rest in tx.sorted(sql, nums)} if nums else {}


def append(
    tx: WriteTransaction,
    rows: Statements,
    details: Mapping[int, Details],
    on_stored: Callable[[int], None] | None,
) -> None:
    """Store numbered rows. `details` goes by digest."""
    tx.tally_claims(int(np.count_nonzero(rows.kind == Kind.CLAIM)))
    for at in range(0, len(rows), _CHUNK):
        same: dict[str, Any] = {}
        columns: dict[str, list[Any]] = {}
        for name in STORED_COLUMNS:
            column = rows.columns[name][at : at + _CHUNK]
            is_same = name != "num" and (len(column) == 1 or is_constant(compact(column)))
            values = (column[:1] if is_same else column).tolist()
            if name in _NULL_AT_DEFAULT:
                default = _NULL_AT_DEFAULT[name]
                values = [None if value == default else value for value in values]
            if is_same:
                same[name] = values[0]
            else:
                columns[name] = values
        if details:
            found = [details.get(digest) for digest in rows.digest[at : at + _CHUNK].tolist()]
            for place, field in enumerate(Details._fields):
                columns[field] = [each and each[place] for each in found]
        tx.load("statements", columns, same)
        if on_stored:
            on_stored(at + len(columns["num"]))


def count_claims(tx: Transaction, among: list[int] | None = None) -> int:
    sql = f"SELECT count(*) FROM statements WHERE space = ? AND kind = {Kind.CLAIM:d}"
    found: int = (tx.run(sql) if among is None else tx.run(f"{sql} AND num IN ??", among))[0][0]
    return found


def about(tx: Transaction, nums: list[int]) -> list[int]:
    """The rows that end or retract these, or that record what these replace."""
    sql = "SELECT num FROM statements WHERE space = ? AND about IS NOT NULL AND about IN ??"
    return sorted(num for (num,) in tx.run(sql, nums))


def stated_in(tx: Transaction, memories: list[int]) -> list[int]:
    sql = "SELECT num FROM statements WHERE space = ? AND memory IS NOT NULL AND memory IN ??"
    return sorted(num for (num,) in tx.run(sql, memories))


def memories_of(tx: Transaction, nums: list[int]) -> dict[int, int]:
    """Of those that were stated in one."""
    sql = "SELECT num, memory FROM statements WHERE space = ? AND num IN ?? AND memory IS NOT NULL"
    return dict(tx.sorted(sql, nums))


def of_deleted_memories(tx: Transaction) -> list[int]:
    sql = (
        "SELECT num FROM statements WHERE space = ? AND memory IS NOT NULL AND memory NOT IN "
        "(SELECT num FROM memories WHERE space = ?)"
    )
    return sorted(num for (num,) in tx.run(sql, tx.head.space))
