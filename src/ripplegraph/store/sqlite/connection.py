"""The shared SQL in SQLite's dialect."""

import json
import sqlite3
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from ripplegraph.store.database import ROWS_AT_ONCE

_ROWS_PER_INSERT = 200


class SqliteConnection:
    numbers_spaces_by_name = False

    def __init__(self, raw: sqlite3.Connection) -> None:
        self._raw = raw

    def run(self, sql: str, *values: Any) -> list[Any]:
        if "??" in sql:
            sql = sql.replace("??", "(SELECT value FROM json_each(?))")
            values = tuple(json.dumps(each) if isinstance(each, list) else each for each in values)
        return self._raw.execute(sql, values).fetchall()

    def stream(self, sql: str, *values: Any) -> Iterator[list[Any]]:
        cursor = self._raw.execute(sql, values)
        while rows := cursor.fetchmany(ROWS_AT_ONCE):
            yield rows

    def run_many(self, sql: str, rows: Iterable[Sequence[Any]]) -> None:
        self._raw.executemany(sql, rows)

    def load(self, table: str, same: Mapping[str, Any], columns: Mapping[str, list[Any]]) -> None:
        # Many rows to a statement, with what they share bound once, is twice as fast as one each.
        width = len(columns)
        values: list[Any] = [None] * sum(map(len, columns.values()))
        for place, column in enumerate(columns.values()):
            values[place::width] = column
        head = f"INSERT INTO {table} ({', '.join([*same, *columns])}) SELECT {'?, ' * len(same)}*"
        shared = list(same.values())
        in_full_batches = len(values) - len(values) % (_ROWS_PER_INSERT * width)
        for rows, first, last in (
            (_ROWS_PER_INSERT, 0, in_full_batches),
            (1, in_full_batches, len(values)),
        ):
            if first < last:
                step = rows * width
                marks = ", ".join([f"({', '.join('?' * width)})"] * rows)
                self._raw.executemany(
                    f"{head} FROM (VALUES {marks})",
                    (shared + values[at : at + step] for at in range(first, last, step)),
                )
