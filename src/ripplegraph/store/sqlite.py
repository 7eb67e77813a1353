"""The embedded database: its two files, transactions, bulk loading and backups."""

import json
import sqlite3
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from ripplegraph.model.errors import DamagedError
from ripplegraph.store import sqlite_backups as backups
from ripplegraph.store import sqlite_schema as schema
from ripplegraph.store.database import Connection, Part
from ripplegraph.store.sqlite_file import LOCK_PATIENCE_SECONDS, SqliteFile, busy

_MAIN = ("page_size = 8192", "synchronous = FULL", "cache_size = -65536", "mmap_size = 17179869184")
_JOURNAL = ("page_size = 4096", "synchronous = NORMAL")
_ROWS_PER_INSERT = 200


class SqliteDatabase:
    def __init__(self, folder: Path) -> None:
        # SQLite has one writer per file, so the journal gets a file of its own.
        journal = SqliteFile(folder / "journal.db", "journal", _JOURNAL)
        main = SqliteFile(folder / "ripplegraph.db", "main", _MAIN, companion=journal)
        self._files = {"main": main, "journal": journal}

    @property
    def description(self) -> str:
        return f"sqlite:{self._files['main'].path}"

    @contextmanager
    def read(self, part: Part = "main") -> Iterator[Connection]:
        with self._files[part].transaction("BEGIN") as raw:
            yield _Connection(raw)

    @contextmanager
    def write(self, part: Part = "main", patience: float | None = None) -> Iterator[Connection]:
        file, patience = self._files[part], patience or LOCK_PATIENCE_SECONDS
        # Threads queue here, because SQLite's own lock makes them poll.
        if not file.writer.acquire(timeout=patience):
            raise busy(patience)
        try:
            with file.transaction("BEGIN IMMEDIATE", patience) as raw:
                yield _Connection(raw)
        finally:
            file.writer.release()

    def scrub(self, part: Part, patience: float | None = None) -> None:
        self._files[part].rewrite(patience or LOCK_PATIENCE_SECONDS)

    def faults(self, part: Part = "main") -> list[str]:
        try:
            with self._files[part].fresh_connection() as raw:
                return schema.faults(raw, part)
        except DamagedError as error:
            return [str(error.__cause__)]

    def back_up(self, file: Path) -> None:
        with self._files["main"].fresh_connection() as raw:
            backups.write(raw, file)

    def is_backup(self, file: Path) -> bool:
        return backups.is_sealed(file)

    def restore(self, file: Path, prepare: Callable[[Connection], None]) -> None:
        def prepare_copy() -> None:
            copy.execute("BEGIN")
            with copy:
                prepare(_Connection(copy))

        with backups.checked_copy(file) as copy:
            self._files["main"].overwrite(copy, prepare_copy)

    def clear_journal(self) -> None:
        with closing(sqlite3.connect(":memory:")) as empty:
            empty.execute(f"PRAGMA {_JOURNAL[0]}")
            schema.migrate(empty, "journal")
            self._files["journal"].overwrite(empty, lambda: None)

    def close(self) -> None:
        for file in self._files.values():
            file.close()


class _Connection:
    def __init__(self, raw: sqlite3.Connection) -> None:
        self._raw = raw

    def run(self, sql: str, *values: Any) -> list[Any]:
        if "??" in sql:
            sql = sql.replace("??", "(SELECT value FROM json_each(?))")
            values = tuple(json.dumps(each) if isinstance(each, list) else each for each in values)
        return self._raw.execute(sql, values).fetchall()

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
