"""The embedded database: its two files, transactions and backups."""

import sqlite3
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path

from ripplegraph.model.errors import DamagedError
from ripplegraph.store.database import PATIENCE_SECONDS, Connection, Part, busy
from ripplegraph.store.sqlite import backups, schema
from ripplegraph.store.sqlite.connection import SqliteConnection
from ripplegraph.store.sqlite.file import SqliteFile

_MAIN = ("page_size = 8192", "synchronous = FULL", "cache_size = -65536", "mmap_size = 17179869184")
_JOURNAL = ("page_size = 4096", "synchronous = NORMAL")


class SqliteDatabase:
    is_shared = False

    def __init__(self, folder: Path) -> None:
        # SQLite has one writer per file, so the journal gets a file of its own.
        journal = SqliteFile(folder / "journal.db", "journal", _JOURNAL)
        main = SqliteFile(folder / "ripplegraph.db", "main", _MAIN, companion=journal)
        self._files = {"main": main, "journal": journal}

    @property
    def description(self) -> str:
        return f"sqlite:{self._files['main'].path}"

    @property
    def places(self) -> set[str]:
        return {str(self._files["main"].path.parent)}

    @contextmanager
    def read(self, part: Part = "main", space: int = 0) -> Iterator[Connection]:
        with self._files[part].transaction("BEGIN") as raw:
            yield SqliteConnection(raw)

    @contextmanager
    def write(
        self, part: Part = "main", patience: float | None = None, space: int = 0
    ) -> Iterator[Connection]:
        file, patience = self._files[part], patience or PATIENCE_SECONDS
        # Threads queue here, because SQLite's own lock makes them poll.
        if not file.writer.acquire(timeout=patience):
            raise busy(patience)
        try:
            with file.transaction("BEGIN IMMEDIATE", patience) as raw:
                yield SqliteConnection(raw)
            file.shorten_log()
        finally:
            file.writer.release()

    def scrub(self, part: Part, patience: float | None = None, spaces: Sequence[int] = ()) -> None:
        self._files[part].rewrite(patience or PATIENCE_SECONDS)

    def faults(self, part: Part = "main") -> list[str]:
        try:
            with self._files[part].fresh_connection() as raw:
                return schema.faults(raw, part)
        except DamagedError as error:
            return [str(error.__cause__)]

    def back_up(self, file: Path) -> None:
        with self._files["main"].fresh_connection() as raw:
            backups.write(raw, file)

    def restore(self, file: Path, prepare: Callable[[Connection], None]) -> None:
        def prepare_copy() -> None:
            copy.execute("BEGIN")
            with copy:
                prepare(SqliteConnection(copy))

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
