"""One SQLite file: its pool of connections, its locks, and replacing what it holds."""

import os
import sqlite3
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any

from ripplegraph.model.errors import BusyError, DamagedError, NewerFormatError, StoreError
from ripplegraph.store.database import (
    PATIENCE_SECONDS,
    Part,
    busy,
    held_up_by_a_read,
    migrations,
    refuse_if_newer,
)
from ripplegraph.store.sqlite import backups, schema

_MERGE_PATIENCE_SECONDS = 5
_LONG_LOG_BYTES = 32 * 2**20
_LONG_LOG_PATIENCE_SECONDS = 1
_SETTINGS = ("journal_mode = WAL", "secure_delete = ON", "journal_size_limit = 16777216")
_IDLE_CONNECTIONS = 8
_PAGES_PER_STEP = 16
"""Fewer than any main part has, so that a copy into one pauses with the write lock held."""


class _Raw(sqlite3.Connection):
    inode: int | None
    """Of the file that it has open. A restore replaces a file that is too damaged to write."""


class SqliteFile:
    """One database file and its pool of connections."""

    def __init__(
        self,
        path: Path,
        part: Part,
        settings: tuple[str, ...],
        companion: "SqliteFile | None" = None,
    ) -> None:
        """Nothing is written to it while it, or its `companion`, is of a newer format."""
        self.path = path
        self.writer = threading.Lock()
        self._part = part
        self._settings = settings
        self._unchecked_companion = companion
        self._idle_by_process: dict[int, list[_Raw]] = {}
        self._log = Path(f"{path}-wal")
        self._log_bytes_at_last_try = 0

    @contextmanager
    def transaction(
        self, begin: str, patience: float = PATIENCE_SECONDS
    ) -> Iterator[sqlite3.Connection]:
        with self._connection() as raw:
            _run_when_free(raw, begin, patience)
            yield raw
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
            raise self._failure(error) from error

    @contextmanager
    def fresh_connection(self) -> Iterator[sqlite3.Connection]:
        """It has no pages cached, so it sees what is on the disk."""
        try:
            with closing(self._connect()) as raw:
                yield raw
        except sqlite3.DatabaseError as error:
            raise self._failure(error) from error

    def overwrite(self, source: sqlite3.Connection, when_locked: Callable[[], None]) -> None:
        """As one write, which other connections see like any other."""
        deadline, is_locked = time.monotonic() + PATIENCE_SECONDS, False

        def after_step(status: int, *_: int) -> None:
            nonlocal is_locked
            if status == sqlite3.SQLITE_BUSY and time.monotonic() > deadline:
                raise busy(PATIENCE_SECONDS)
            if status == sqlite3.SQLITE_OK and not is_locked:
                is_locked = True
                when_locked()

        try:
            with closing(self._connect()) as raw:
                source.backup(raw, pages=_PAGES_PER_STEP, progress=after_step, sleep=0.001)
                # The write stands. What it replaced leaves the file now, or else at a later merge.
                with suppress(sqlite3.DatabaseError, BusyError):
                    _merge_log(raw, _MERGE_PATIENCE_SECONDS)
        except sqlite3.DatabaseError as error:
            if not schema.is_damage(error):
                raise self._failure(error) from error
            when_locked()
            self._replace(source)

    def rewrite(self, patience: float) -> None:
        """`secure_delete` is not enough: rows that moved between pages leave copies behind."""
        with self._connection() as raw:
            _run_when_free(raw, "VACUUM", patience)
            _merge_log(raw, patience)

    def shorten_log(self) -> None:
        """SQLite restarts its log only at a moment without readers, and that may never come.

        A long read defeats this too, so the next try waits until the log has grown further.
        """
        with suppress(OSError, StoreError):
            size = self._log.stat().st_size
            if size < self._log_bytes_at_last_try:
                self._log_bytes_at_last_try = 0
            if size > self._log_bytes_at_last_try + _LONG_LOG_BYTES:
                self._log_bytes_at_last_try = size
                with self._connection() as raw:
                    _merge_log(raw, _LONG_LOG_PATIENCE_SECONDS)
                self._log_bytes_at_last_try = 0

    def close(self) -> None:
        while self._idle:
            self._idle.pop().close()

    @property
    def _idle(self) -> list[_Raw]:
        # A connection must not be used, or closed, on the other side of a fork.
        return self._idle_by_process.setdefault(os.getpid(), [])

    def _take(self) -> _Raw:
        inode = self._inode()
        with suppress(IndexError):
            while (raw := self._idle.pop()).inode != inode:
                raw.close()
            return raw
        return self._connect()

    def _give_back(self, raw: _Raw) -> None:
        if len(self._idle) < _IDLE_CONNECTIONS:
            self._idle.append(raw)
        else:
            raw.close()

    def _inode(self) -> int | None:
        try:
            return self.path.stat().st_ino
        except OSError:
            return None

    def _open(self) -> _Raw:
        inode = self._inode()
        raw = sqlite3.connect(
            self.path, timeout=0.25, isolation_level=None, check_same_thread=False, factory=_Raw
        )
        raw.inode = inode or self._inode()
        return raw

    def _connect(self) -> _Raw:
        raw = self._open()
        try:
            if self._set_up(raw) < len(migrations(self._part)):
                _run_when_free(raw, "BEGIN IMMEDIATE")
                refuse_if_newer(self.path, self._part, schema.version_of(raw))
                schema.migrate(raw, self._part)
                raw.commit()
        except BaseException:
            raw.close()
            raise
        return raw

    @schema.parsing()
    def _set_up(self, raw: _Raw) -> int:
        """Returns the file's format version."""
        if (companion := self._unchecked_companion) and companion.path.exists():
            with suppress(sqlite3.DatabaseError), closing(companion._open()) as other:
                companion._known_version(other)
        self._unchecked_companion = None
        version = self._known_version(raw)
        for setting in (*self._settings, *_SETTINGS):
            _run_when_free(raw, f"PRAGMA {setting}")
        return version

    def _known_version(self, raw: _Raw) -> int:
        version: int = _run_when_free(raw, "PRAGMA user_version")[0][0]
        try:
            refuse_if_newer(self.path, self._part, version)
        except NewerFormatError:
            if backups.has_unmerged_log(self.path):
                # The last connection to close merges the log into the file, unless it cannot write.
                with closing(backups.reading(self.path, "mode=ro")) as last:
                    schema.version_of(last)
                    raw.close()
            raise
        return version

    def _replace(self, source: sqlite3.Connection) -> None:
        unfinished = Path(f"{self.path}.part")
        try:
            _remove(unfinished, "", "-journal", "-wal", "-shm")
            with closing(sqlite3.connect(unfinished)) as raw:
                source.backup(raw)
            _remove(self.path, "-journal", "-wal", "-shm")
            unfinished.replace(self.path)
        except (OSError, sqlite3.DatabaseError) as error:
            unfinished.unlink(missing_ok=True)
            raise StoreError(
                f"The damaged {self.path} could not be replaced: {error}. Check that the disk has "
                "room, and on Windows close the programs that use the workspace."
            ) from error

    def _failure(self, error: sqlite3.DatabaseError) -> StoreError:
        if schema.is_damage(error):
            return DamagedError(
                f"{self.path} is damaged, or is no Ripplegraph store: {error}. Nothing of this "
                "call was stored. Run `ripplegraph doctor`."
            )
        return StoreError(
            f"The database {self.path} failed: {error}. Nothing of this call was stored. Check "
            "that the disk has room and that the file is a Ripplegraph store you may write."
        )


def _merge_log(raw: sqlite3.Connection, patience: float) -> None:
    deadline = time.monotonic() + patience
    while _run_when_free(raw, "PRAGMA wal_checkpoint(TRUNCATE)")[0][0]:
        if time.monotonic() > deadline:
            raise held_up_by_a_read()
        time.sleep(0.001)


def _remove(path: Path, *endings: str) -> None:
    for ending in endings:
        Path(f"{path}{ending}").unlink(missing_ok=True)


def _run_when_free(
    raw: sqlite3.Connection, sql: str, patience: float = PATIENCE_SECONDS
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
                raise busy(patience) from error
            time.sleep(0.001)
