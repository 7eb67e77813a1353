"""A bounded cache of results that cannot be stale."""

import threading
from collections import OrderedDict
from typing import NamedTuple

from ripplegraph.store.transaction import Transaction

_MAX_BYTES = 32_000_000


class _Entry(NamedTuple):
    result: bytes
    made_at: int
    expires_at: int


class ResultCache:
    """A key holds its space's version token, so any write by any process makes it miss. An entry
    expires when the next fact starts or ends."""

    def __init__(self) -> None:
        self._entries: OrderedDict[tuple[str, bytes], _Entry] = OrderedDict()
        self._bytes = 0
        self._lock = threading.Lock()

    def clear(self) -> None:
        with self._lock:
            self._entries.clear()
            self._bytes = 0

    def get(self, tx: Transaction, request: bytes) -> bytes | None:
        key = (tx.head.token, request)
        with self._lock:
            entry = self._entries.get(key)
            if entry is None or not entry.made_at <= tx.now < entry.expires_at:
                return None
            self._entries.move_to_end(key)
            return entry.result

    def put(self, tx: Transaction, request: bytes, result: bytes, expires_at: int) -> None:
        key = (tx.head.token, request)
        with self._lock:
            if replaced := self._entries.pop(key, None):
                self._bytes -= len(request) + len(replaced.result)
            self._entries[key] = _Entry(result, tx.now, expires_at)
            self._bytes += len(request) + len(result)
            while self._bytes > _MAX_BYTES:
                (_, oldest), entry = self._entries.popitem(last=False)
                self._bytes -= len(oldest) + len(entry.result)
