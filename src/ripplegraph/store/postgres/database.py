"""Transactions on PostgreSQL. Writers take turns by space, and no read waits."""

import os
import threading
import time
import zlib
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, closing, contextmanager
from pathlib import Path
from weakref import WeakValueDictionary

import psycopg

from ripplegraph.model.errors import BusyError, UncertainCommitError
from ripplegraph.store import copying
from ripplegraph.store.database import (
    PATIENCE_SECONDS,
    Connection,
    Part,
    busy,
    refuse_if_newer,
)
from ripplegraph.store.postgres import schema
from ripplegraph.store.postgres.address import Address
from ripplegraph.store.postgres.connection import PostgresConnection, Raw
from ripplegraph.store.postgres.failures import failure, is_lost
from ripplegraph.store.postgres.pool import Pool, Use, connect
from ripplegraph.store.postgres.shards import Shards
from ripplegraph.store.sqlite import backups
from ripplegraph.store.sqlite.connection import SqliteConnection


class PostgresDatabase:
    is_shared = True

    def __init__(self, url: str) -> None:
        self.address = Address(url)
        self._salt = zlib.crc32(self.address.schema.encode())
        self._pools: dict[int, Pool] = {}
        self._turns: WeakValueDictionary[int, threading.Semaphore] = WeakValueDictionary()
        self._lock = threading.Lock()
        self._shards: Shards | None = None

    @property
    def description(self) -> str:
        return str(self.address)

    @property
    def places(self) -> set[str]:
        given = self.address.given
        names = [*given.get("host", "").split(","), given.get("user"), given.get("dbname")]
        return {self.description, *(f'"{each}"' for each in names if each)}

    def read(self, part: Part = "main", space: int = 0) -> AbstractContextManager[Connection]:
        sql = "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY"
        if space:
            sql += f"; SET LOCAL application_name = '{self._reader_of(space)}'"
        use: Use = "read" if part == "main" else part
        return self._transaction(
            use, lambda raw: raw.command(f"{sql}; {self._entering(space)}"), PATIENCE_SECONDS
        )

    @contextmanager
    def write(
        self, part: Part = "main", patience: float | None = None, space: int = 0
    ) -> Iterator[Connection]:
        patience = patience or PATIENCE_SECONDS
        key = space ^ self._salt if part == "main" else ~(space ^ self._salt)
        locking = f"SELECT pg_advisory_xact_lock({key})"
        # Threads queue here, so that those who wait for one space leave connections for others.
        with self._lock:
            turn = self._turns.setdefault(key, threading.Semaphore())
        if not turn.acquire(timeout=patience):
            raise busy(patience)
        try:
            if part == "main":
                locking = f"SELECT pg_advisory_xact_lock_shared({self._gate}); {locking}"
            with self._writing(part, locking, patience, space) as connection:
                yield connection
        finally:
            turn.release()

    def scrub(self, part: Part, patience: float | None = None, space: int = 0) -> None:
        """Deleted rows are autovacuum's to remove, so this only waits."""
        if part != "main" or not space:
            return
        sql = (
            "SELECT pid, xact_start::text FROM pg_stat_activity "
            f"WHERE application_name = '{self._reader_of(space)}' AND xact_start IS NOT NULL"
        )
        deadline = time.monotonic() + (patience or PATIENCE_SECONDS)
        earlier = set(self._asked(sql))
        while earlier := earlier and earlier.intersection(self._asked(sql)):
            if time.monotonic() > deadline:
                raise BusyError("A long read is under way. Let it finish, or stop it.")
            time.sleep(0.01)

    def faults(self, part: Part = "main") -> list[str]:
        with self._connection("read", lambda raw: raw.command("SELECT 1"), PATIENCE_SECONDS) as raw:
            return schema.faults(raw, part)

    def back_up(self, file: Path) -> None:
        with self.read() as source, backups.filling(file) as target:
            copying.replace_all(source, SqliteConnection(target))

    def restore(self, file: Path, prepare: Callable[[Connection], None]) -> None:
        locking = f"SELECT pg_advisory_xact_lock({self._gate})"
        with (
            backups.checked_copy(file) as copy,
            self._writing("main", locking, PATIENCE_SECONDS) as target,
        ):
            prepare(source := SqliteConnection(copy))
            copying.replace_all(source, target)

    def clear_journal(self) -> None:
        with self.write("journal") as connection:
            connection.run("DELETE FROM searches")

    def close(self) -> None:
        with self._lock:
            pool = self._pools.pop(os.getpid(), None)
        if pool:
            pool.close()

    @property
    def _gate(self) -> str:
        return schema.gate(self.address)

    def _reader_of(self, space: int) -> str:
        return f"ripplegraph reading {space ^ self._salt}"

    def _entering(self, space: int) -> str:
        return self._shards.entering(space) if self._shards else ""

    def _asked(self, sql: str) -> list[object]:
        rows: list[object] = []
        with self._connection("read", lambda raw: rows.extend(raw.command(sql)), PATIENCE_SECONDS):
            return rows

    def _writing(
        self, part: Part, locking: str, patience: float, space: int = 0
    ) -> AbstractContextManager[Connection]:
        def begin(raw: Raw) -> None:
            # Each statement then sees what the last holder of the lock wrote. A shard, which runs
            # at REPEATABLE READ, is not touched before the lock is held.
            sql = "BEGIN ISOLATION LEVEL READ COMMITTED;"
            sql += f"SET LOCAL lock_timeout = {max(1, round(1000 * patience))}; {locking};"
            sql += "SET LOCAL synchronous_commit = off;" * (part == "journal")
            try:
                formats = dict(raw.command(f"{sql} {self._entering(space)} TABLE formats"))
            except psycopg.errors.LockNotAvailable:
                raise busy(patience) from None
            refuse_if_newer(self.description, part, formats[part])
            # It may have been sharded since it was opened.
            self._shards = Shards.recorded(self.address.schema, formats)

        return self._transaction("write" if part == "main" else part, begin, patience)

    @contextmanager
    def _transaction(
        self, use: Use, begin: Callable[[Raw], object], patience: float
    ) -> Iterator[Connection]:
        with self._connection(use, begin, patience) as raw:
            yield PostgresConnection(raw, is_sharded=bool(self._shards))
            if raw.pgconn.transaction_status == psycopg.pq.TransactionStatus.INERROR:
                raise psycopg.errors.InFailedSqlTransaction("a statement of the transaction failed")
            try:
                raw.commit()
            except psycopg.Error as error:
                if use == "write" and is_lost(error):
                    raise UncertainCommitError(
                        f"The connection to {self.address} was lost while a write was being "
                        "committed. It is stored wholly or not at all: look, before you repeat it."
                    ) from error
                raise

    @contextmanager
    def _connection(
        self, use: Use, begin: Callable[[Raw], object], patience: float
    ) -> Iterator[Raw]:
        raw = None
        try:
            with self._pool.begun(use, begin, patience) as raw:
                yield raw
        except psycopg.Error as error:
            raise failure(error, self.address, has_begun=raw is not None) from error

    @property
    def _pool(self) -> Pool:
        # A connection must not be used, or closed, on the other side of a fork.
        if pool := self._pools.get(os.getpid()):
            return pool
        with self._lock:
            if os.getpid() not in self._pools:
                with closing(connect(self.address)) as raw:
                    schema.bring_up_to_date(raw, self.address)
                    self._shards = schema.shards_of(raw, self.address)
                self._pools[os.getpid()] = Pool(self.address)
            return self._pools[os.getpid()]
