"""Transactions on PostgreSQL. Writers take turns by space, and no read waits."""

import os
import threading
import time
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, closing, contextmanager, suppress
from pathlib import Path
from weakref import WeakValueDictionary

import psycopg

from ripplegraph.model.errors import UncertainCommitError
from ripplegraph.store import copying
from ripplegraph.store.database import (
    PATIENCE_SECONDS,
    Connection,
    Part,
    busy,
    held_up_by_a_read,
    refuse_if_newer,
)
from ripplegraph.store.postgres import schema
from ripplegraph.store.postgres.address import Address
from ripplegraph.store.postgres.connection import PostgresConnection, Raw, Step
from ripplegraph.store.postgres.failures import cause_of, failure, is_lost
from ripplegraph.store.postgres.pipeline import Pipeline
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
        self._loaded: dict[str, int] = {}

    @property
    def description(self) -> str:
        return str(self.address)

    @property
    def places(self) -> set[str]:
        given = self.address.given
        names = [*given.get("host", "").split(","), given.get("user"), given.get("dbname")]
        return {self.description, *(f'"{each}"' for each in names if each)}

    def read(
        self, part: Part = "main", space: int = 0
    ) -> AbstractContextManager[PostgresConnection]:
        def begin(raw: Raw) -> None:
            raw.line.send(b"BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY")
            if space:
                naming = f"SET LOCAL application_name = '{self._reader_of(space)}'"
                raw.line.send(naming.encode(), recurs=False)
            self._enter(raw, space)

        return self._transaction("read" if part == "main" else part, begin, PATIENCE_SECONDS)

    @contextmanager
    def write(
        self, part: Part = "main", patience: float | None = None, space: int = 0
    ) -> Iterator[Connection]:
        patience = patience or PATIENCE_SECONDS
        key = space ^ self._salt if part == "main" else ~(space ^ self._salt)
        # Threads queue here, so that those who wait for one space leave connections for others.
        with self._lock:
            turn = self._turns.setdefault(key, threading.Semaphore())
        if not turn.acquire(timeout=patience):
            raise busy(patience)
        try:
            with self._writing(part, key, patience, space) as connection:
                yield connection
        finally:
            turn.release()

    def scrub(self, part: Part, patience: float | None = None, spaces: Sequence[int] = ()) -> None:
        """Deleted rows are autovacuum's to remove, so this only waits."""
        if not spaces:
            return
        readers = ", ".join(f"'{self._reader_of(each)}'" for each in spaces)
        sql = (
            "SELECT pid, xact_start::text FROM pg_stat_activity "
            f"WHERE application_name IN ({readers}) AND xact_start IS NOT NULL"
        )
        deadline = time.monotonic() + (patience or PATIENCE_SECONDS)
        earlier = set(self._asked(sql))
        while earlier := earlier and earlier.intersection(self._asked(sql)):
            if time.monotonic() > deadline:
                raise held_up_by_a_read()
            time.sleep(0.01)

    def faults(self, part: Part = "main") -> list[str]:
        with self.read() as connection:
            return schema.faults(connection.raw, part)

    def back_up(self, file: Path) -> None:
        with self.read() as source, backups.filling(file) as target:
            copying.replace_all(source, SqliteConnection(target))

    def restore(self, file: Path, prepare: Callable[[Connection], None]) -> None:
        with (
            backups.checked_copy(file) as copy,
            self._writing("main", None, PATIENCE_SECONDS) as target,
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

    def _enter(self, raw: Raw, space: int) -> None:
        if self._shards:
            for statement in filter(None, self._shards.entering(space).split(";")):
                raw.line.send(statement.encode(), recurs=False)

    def _asked(self, sql: str) -> list[object]:
        with self.read() as connection:
            return connection.raw.command(sql)

    def _writing(
        self, part: Part, key: int | None, patience: float, space: int = 0
    ) -> AbstractContextManager[Connection]:
        """With the lock that has this key, or with none the whole store's."""

        def begin(raw: Raw) -> None:
            # Each statement then sees what the last holder of the lock wrote. A shard, which runs
            # at REPEATABLE READ, is not touched before the lock is held.
            send = raw.line.send
            send(b"BEGIN ISOLATION LEVEL READ COMMITTED")
            send(b"SELECT set_config('lock_timeout', $1, true)", [max(1, round(1000 * patience))])
            if part == "journal":
                send(b"SET LOCAL synchronous_commit = off")
            else:
                how = "" if key is None else "_shared"
                send(f"SELECT pg_advisory_xact_lock{how}({self._gate})".encode())
            if key is not None:
                send(b"SELECT pg_advisory_xact_lock($1::bigint)", [key])
            self._enter(raw, space)
            try:
                formats = dict(raw.line.ask(b"SELECT part, version FROM formats"))
            except psycopg.errors.LockNotAvailable:
                raise busy(patience) from None
            refuse_if_newer(self.description, part, formats[part])
            # It may have been sharded since it was opened.
            self._shards = Shards.recorded(self.address.schema, formats)

        use: Use = "write" if part == "main" else part
        return self._transaction(use, begin, patience, writes=True, is_of_all_spaces=key is None)

    @contextmanager
    def _transaction(
        self,
        use: Use,
        begin: Step,
        patience: float,
        *,
        writes: bool = False,
        is_of_all_spaces: bool = False,
    ) -> Iterator[PostgresConnection]:
        def begun(first: Step) -> Raw:
            return pool.take(use, lambda raw: (begin(raw), first(raw)), patience)

        connection = PostgresConnection(begun, lambda: bool(self._shards), self._loaded)
        stopped_by = None
        try:
            pool = self._pool
            if writes:
                line = connection.raw.line
                try:
                    yield connection
                except Exception:
                    # A dry run, too, must hear of a statement that failed.
                    if not connection.raw.closed:
                        line.wait()
                    raise
                self._commit(line, use, spans_shards=is_of_all_spaces and bool(self._shards))
            else:
                yield connection
                if raw := connection.begun:
                    # What was read stands, whatever becomes of this.
                    with suppress(psycopg.Error):
                        raw.line.send(b"END")
                        raw.line.release()
        except BaseException as error:
            stopped_by = error
            if isinstance(error, psycopg.Error):
                raise failure(error, self.address, has_begun=bool(connection.begun)) from error
            raise
        finally:
            if connection.begun:
                pool.give_back(use, connection.begun, stopped_by)
            del stopped_by

    def _commit(self, line: Pipeline, use: Use, *, spans_shards: bool) -> None:
        if use == "write":
            # So that only the commit itself can be in doubt.
            line.wait()
        try:
            line.commit()
        except psycopg.Error as error:
            # Nodes commit one by one, so even a refusal may come after another's commit.
            if spans_shards:
                raise UncertainCommitError(
                    f"The restore of {self.address} failed while it was being committed: "
                    f"{cause_of(error)}. Some shards may be restored and others not. When every "
                    "node is up, run it again with `replace` (--replace)."
                ) from error
            if use == "write" and is_lost(error):
                raise UncertainCommitError(
                    f"The connection to {self.address} was lost while a write was being "
                    "committed. It is stored wholly or not at all: look, before you repeat it."
                ) from error
            raise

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
