"""The embedded database: connections, locking, bulk loading and column types."""

import json
import os
import sqlite3
import threading
import time
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import Any

from ripplegraph.model.errors import BusyError, StoreError
from ripplegraph.store.database import Connection, Part, migrations

_TYPES = {"{big}": "INTEGER", "{text}": "TEXT", "{bytes}": "BLOB", "{clustered}": "WITHOUT ROWID"}
_MAIN = ("page_size = 8192", "synchronous = FULL", "cache_size = -65536", "mmap_size = 17179869184")
_JOURNAL = ("page_size = 4096", "synchronous = NORMAL")
_BOTH = ("journal_mode = WAL", "secure_delete = ON", "journal_size_limit = 16777216")
_ROWS_PER_INSERT = 200
_LOCK_PATIENCE_SECONDS = 1800
_IDLE_CONNECTIONS = 8


class SqliteDatabase:
    def __init__(self, folder: Path) -> None:
        # SQLite has one writer per file, so the journal gets a file of its own.
        self._files = {
            "main": _File(folder / "ripplegraph.db", "main", _MAIN),
            "journal": _File(folder / "journal.db", "journal", _JOURNAL),
        }

    @property
    def description(self) -> str:
        return f"sqlite:{self._files['main'].path}"

    def read(self, part: Part = "main") -> AbstractContextManager[Connection]:
        return self._files[part].transaction("BEGIN")

    @contextmanager
    def write(self, part: Part = "main", patience: float | None = None) -> Iterator[Connection]:
        file, patience = self._files[part], patience or _LOCK_PATIENCE_SECONDS
        # Threads queue here, because SQLite's own lock makes them poll.
        if not file.writer.acquire(timeout=patience):
            raise _busy(patience)
        try:
            with file.transaction("BEGIN IMMEDIATE", patience) as connection:
                yield connection
        finally:
            file.writer.release()

    def scrub(self, part: Part, patience: float | None = None) -> None:
        self._files[part].rewrite(patience or _LOCK_PATIENCE_SECONDS)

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


class _File:
    """One database file and its pool of connections."""

    def __init__(self, path: Path, part: Part, settings: tuple[str, ...]) -> None:
        self.path = path
        self.writer = threading.Lock()
        self._part = part
        self._settings = settings
        self._idle_by_process: dict[int, list[sqlite3.Connection]] = {}

    @contextmanager
    def transaction(
        self, begin: str, patience: float = _LOCK_PATIENCE_SECONDS
    ) -> Iterator[Connection]:
        with self._connection() as raw:
            _run_when_free(raw, begin, patience)
            yield _Connection(raw)
            raw.commit()

    @contextmanager
    def _connection(self) -> Iterator[sqlite3.Connection]:
        try:
            raw = self._take()
            try:
                yield raw
            finally:
                raw.rollback()
                self._give_back(raw)
        except sqlite3.DatabaseError as error:
            raise StoreError(
                f"The database {self.path} failed: {error}. Nothing of this call was stored. Check "
                "that the disk has room and that the file is a Ripplegraph store you may write."
            ) from error

    def rewrite(self, patience: float) -> None:
        """`secure_delete` is not enough: rows that moved between pages leave copies behind."""
        deadline = time.monotonic() + patience
        with self._connection() as raw:
            _run_when_free(raw, "VACUUM", patience)
            while _run_when_free(raw, "PRAGMA wal_checkpoint(TRUNCATE)")[0][0]:
                if time.monotonic() > deadline:
                    raise BusyError("A long read is under way. Let it finish, or stop it.")
                time.sleep(0.001)

    def close(self) -> None:
        while self._idle:
            self._idle.pop().close()

    @property
    def _idle(self) -> list[sqlite3.Connection]:
        # A connection must not be used, or closed, on the other side of a fork.
        return self._idle_by_process.setdefault(os.getpid(), [])

    def _take(self) -> sqlite3.Connection:
        try:
            return self._idle.pop()
        except IndexError:
            return self._connect()

    def _give_back(self, raw: sqlite3.Connection) -> None:
        if len(self._idle) < _IDLE_CONNECTIONS:
            self._idle.append(raw)
        else:
            raw.close()

    def _connect(self) -> sqlite3.Connection:
        raw = sqlite3.connect(
            self.path, timeout=0.25, isolation_level=None, check_same_thread=False
        )
        try:
            scripts = self._missing_migrations(raw)
            for setting in (*self._settings, *_BOTH):
                _run_when_free(raw, f"PRAGMA {setting}")
            if scripts:
                self._migrate(raw)
        except BaseException:
            raw.close()
            raise
        return raw

    def _missing_migrations(self, raw: sqlite3.Connection) -> list[Path]:
        scripts = migrations(self._part)
        version: int = _run_when_free(raw, "PRAGMA user_version")[0][0]
        if version > len(scripts):
            raise StoreError(
                f"{self.path} has format {version}, and this Ripplegraph reads up to "
                f"{len(scripts)}. Upgrade Ripplegraph; the store was not changed."
            )
        return scripts[version:]

    def _migrate(self, raw: sqlite3.Connection) -> None:
        _run_when_free(raw, "BEGIN IMMEDIATE")
        for path in self._missing_migrations(raw):
            script = path.read_text(encoding="utf-8")
            for placeholder, spelling in _TYPES.items():
                script = script.replace(placeholder, spelling)
            for statement in script.split(";\n"):
                raw.execute(statement)
        raw.execute(f"PRAGMA user_version = {len(migrations(self._part))}")
        raw.commit()


def _run_when_free(
    raw: sqlite3.Connection, sql: str, patience: float = _LOCK_PATIENCE_SECONDS
) -> list[Any]:
    """Wait in short turns: SQLite's own wait ignores Ctrl-C, and some locks skip it."""
    deadline = time.monotonic() + patience
    while True:
        try:
            return raw.execute(sql).fetchall()
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode & 0xFF != sqlite3.SQLITE_BUSY:
                raise
            if time.monotonic() > deadline:
                raise _busy(patience) from error
            time.sleep(0.001)


def _busy(patience: float) -> BusyError:
    return BusyError(
        f"Another write has been under way for {patience:,.0f} seconds. Let it finish, or stop it, "
        "and try again."
    )
