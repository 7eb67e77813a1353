"""The connections of one process to one store."""

import logging
import threading
import time
import weakref
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any, Literal

import psycopg
from psycopg_pool import ConnectionPool, PoolTimeout

from ripplegraph.model.errors import BusyError
from ripplegraph.store.postgres.address import Address
from ripplegraph.store.postgres.connection import Raw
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
    return address.parameters | {"autocommit": True, "prepare_threshold": 0}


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
        self.close = weakref.finalize(self, self._pool.close)

    @contextmanager
    def begun(self, use: Use, begin: Callable[[Raw], object], patience: float) -> Iterator[Raw]:
        """A connection on which `begin` has run. Until then, a lost one is replaced unseen."""
        if not self._turns[use].acquire(timeout=patience):
            raise BusyError("All connections to the database are in use. Try again.")
        try:
            raw = self._begin(begin)
            try:
                yield raw
            finally:
                self._give_back(raw)
        finally:
            self._turns[use].release()

    def _begin(self, begin: Callable[[Raw], object]) -> Raw:
        deadline = None
        while True:
            raw = None
            try:
                raw = self._take()
                begin(raw)
                return raw
            except BaseException as error:
                if raw:
                    self._give_back(raw)
                if not (isinstance(error, psycopg.Error) and is_lost(error)):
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

    def _give_back(self, raw: Raw) -> None:
        if raw.pgconn.transaction_status != psycopg.pq.TransactionStatus.IDLE:
            with suppress(psycopg.Error):
                raw.rollback()
        self._pool.putconn(raw)
