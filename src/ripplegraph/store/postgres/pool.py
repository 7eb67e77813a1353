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
        deadline, raw = None, None
        while True:
            try:
                raw = self._take()
                if raw:
                    begin(raw)
                    return raw
            except BaseException as error:
                if raw:
                    self._give_back(raw)
                deadline = deadline or time.monotonic() + RECONNECTING_SECONDS
                may_pass = isinstance(error, psycopg.Error) and is_lost(error)
                if not may_pass or time.monotonic() > deadline:
                    raise
                if raw:
                    # Those that are idle were most likely lost with it.
                    self._pool.drain()
                raw = None
                time.sleep(0.05)

    def _take(self) -> Raw | None:
        try:
            return self._pool.getconn(timeout=1)
        except PoolTimeout:
            # The pool does not tell why it has none. This does, unless it was only slow.
            connect(self._address).close()
            return None

    def _give_back(self, raw: Raw) -> None:
        if raw.pgconn.transaction_status != psycopg.pq.TransactionStatus.IDLE:
            with suppress(psycopg.Error):
                raw.rollback()
        self._pool.putconn(raw)
