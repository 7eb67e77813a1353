"""Copying the rows of spaces from any database to any other, and checking what arrived."""

import hashlib
from collections.abc import Iterator
from typing import Any

from ripplegraph.model.errors import StoreError
from ripplegraph.store import spaces
from ripplegraph.store.database import Connection, Part
from ripplegraph.store.sqlite.schema import Table, layout
from ripplegraph.store.transaction import Transaction, number_for_new


def replace_all(source: Connection, target: Connection) -> None:
    """The main part, with its tokens."""
    for name, table in layout("main").items():
        target.run(f"DELETE FROM {name}")
        if "space" not in table.columns:
            for rows in source.stream(f"SELECT {', '.join(table.columns)} FROM {name}"):
                target.load(name, {}, _by_column(table.columns, rows))
    for name in spaces.names(source):
        copy_rows(
            "main",
            source,
            Transaction(source, name).head.space,
            target,
            number_for_new(target, name),
        )


def copy_rows(part: Part, source: Connection, old: int, target: Connection, new: int) -> int:
    """Of one space, which has these numbers in the two, in place of any. Returns how many."""
    count = 0
    for name, table in layout(part).items():
        if "space" not in table.columns:
            continue
        target.run(f"DELETE FROM {name} WHERE space = ?", new)
        sent, stored = hashlib.blake2b(), hashlib.blake2b()
        for rows in _rows(source, name, table, old):
            target.load(name, {"space": new}, _by_column(_own(table), rows))
            sent.update(_encoded(rows))
            count += len(rows)
        for rows in _rows(target, name, table, new):
            stored.update(_encoded(rows))
        if sent.digest() != stored.digest():
            raise StoreError(
                f"The copy of the table {name} differs from the original, so it was not kept. Run "
                "`ripplegraph doctor` on the original."
            )
    return count


def _own(table: Table) -> list[str]:
    return [each for each in table.columns if each != "space"]


def _rows(connection: Connection, name: str, table: Table, space: int) -> Iterator[list[Any]]:
    columns, key = ", ".join(_own(table)), ", ".join(table.key)
    return connection.stream(f"SELECT {columns} FROM {name} WHERE space = ? ORDER BY {key}", space)


def _by_column(names: list[str], rows: list[Any]) -> dict[str, list[Any]]:
    return dict(zip(names, map(list, zip(*rows, strict=True)), strict=True))


def _encoded(rows: list[Any]) -> bytes:
    return repr(rows).encode()
