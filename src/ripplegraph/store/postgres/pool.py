"""The connections of one process to one store."""

import logging
import threading
import time
import weakref
from contextlib import suppress
from typing import Any, Literal

import psycopg
from psycopg_pool import ConnectionPool, PoolTimeout

from ripplegraph.model.errors import BusyError
from ripplegraph.store.postgres.address import Address
from ripplegraph.store.postgres.connection import Raw, Step
from ripplegraph.store.postgres.failures import is_lost

Use = Literal["read", "write", "journal"]

RECONNECTING_SECONDS = 10.0
_FULL = ("too many clients", "too many connections", "connection slots")
_SHARES: dict[Use, int] = {"read": 12, "write": 6, "journal": 2}
"""Each use has its own, since a read that holds one connection may need another for the journal."""

# Its failures reach the caller as errors.
logging.getLogger("psycopg.pool").setLevel(logging.ERROR)


def connect(address: Address) -> Raw:
    raw = Raw.connect(**_options(address))
    raw.set_up(address.schema)
    return raw


def _options(address: Address) -> dict[str, Any]:
    return address.parameters | {"autocommit": True, "prepare_threshold": None}


class Pool:
    def __init__(self, address: Address) -> None:
        self._address = address
        self._down_since: float | None = None
        self._turns = {use: threading.Semaphore(share) for use, share in _SHARES.items()}
        self._pool = ConnectionPool(
            connection_class=Raw,
            kwargs=_options(address),
            configure=lambda raw: raw.set_up(address.schema),
            min_size=0,
            max_size=sum(_SHARES.values()),
            max_idle=60,
            reconnect_timeout=0.5,
            num_workers=1,
            open=True,
        )
        self._spare: list[Raw] = []
        """The last connection used, which may still owe answers. psycopg's pool would drop it."""
        self.close = weakref.finalize(self, _close, self._pool, self._spare)

    def take(self, use: Use, begin: Step, patience: float) -> Raw:
        """A connection on which `begin` has run. Until then, a lost one is replaced unseen."""
        if not self._turns[use].acquire(timeout=patience):
            raise BusyError("All connections to the database are in use. Try again.")
        try:
            return self._begin(begin)
        except BaseException:
            self._turns[use].release()
            raise

    def give_back(self, use: Use, raw: Raw, error: BaseException | None) -> None:
        """Without an error, its transaction must have been told to end."""
        try:
            if error:
                self._abandon(raw, error)
            else:
                self._keep(raw)
        finally:
            self._turns[use].release()

    def _begin(self, begin: Step) -> Raw:
        deadline = None
        while True:
            raw = None
            try:
                raw = self._take()
                begin(raw)
                return raw
            except BaseException as error:
                if raw:
                    self._abandon(raw, error)
                if not (isinstance(error, psycopg.Error) and is_lost(error)):
                    raise
                if isinstance(error, psycopg.errors.SqlclientUnableToEstablishSqlconnection):
                    # A shard is down, and our connection is sound.
                    raise
                now = time.monotonic()
                # A long outage fails each call at once, or callers would pile up behind it.
                deadline = deadline or (self._down_since or now) + RECONNECTING_SECONDS
                if now > deadline:
                    raise
                if raw:
                    # Those that are idle were most likely lost with it.
                    self._pool.drain()
                time.sleep(0.05)

    def _take(self) -> Raw:
        if self._down_since:
            self._probe()
        while True:
            with suppress(IndexError):
                return self._spare.pop()
            try:
                return self._pool.getconn(timeout=1)
            except PoolTimeout:
                self._probe()

    def _probe(self) -> None:
        """The pool does not tell why it has no connection. This does, unless it was only slow."""
        try:
            connect(self._address).close()
        except psycopg.Error as error:
            # A database that is full is up, and the pool's own connections still serve.
            if not any(each in str(error) for each in _FULL):
                self._down_since = self._down_since or time.monotonic()
            raise
        self._down_since = None

    def _keep(self, raw: Raw) -> None:
        if not (self._spare or self._pool.closed):
            self._spare.append(raw)
            return
        try:
            raw.line.wait()
        except psycopg.Error:
            raw.close()
        finally:
            self._pool.putconn(raw)

    def _abandon(self, raw: Raw, error: BaseException) -> None:
        is_sound = False
        try:
            # An interrupt may have come between a statement and the note of its answer.
            if isinstance(error, Exception) and not raw.closed:
                with suppress(psycopg.Error):
                    raw.line.wait()
                with suppress(psycopg.Error):
                    if raw.pgconn.transaction_status != psycopg.pq.TransactionStatus.IDLE:
                        raw.line.ask(b"ROLLBACK")
                    is_sound = True
        finally:
            if not is_sound:
                raw.close()
            self._pool.putconn(raw)


def _close(pool: ConnectionPool[Raw], spare: list[Raw]) -> None:
    pool.close()
    while spare:
        spare.pop().close()
