"""What another host forgets must leave this one's index files, even if no call comes."""

import logging
import re
import threading
import time
from pathlib import Path

from ripplegraph.index.files import bases
from ripplegraph.model.errors import Error
from ripplegraph.store import spaces
from ripplegraph.store.database import Connection, Database, key_of_digest

_PAUSE_SECONDS = 3.0
_RESTING_SHARE = 20
"""The pause is at least this many times the last round, however many folders there are."""
_PATIENCE_SECONDS = 0.2

_log = logging.getLogger(__name__)


class Sweeper:
    """It makes a round at once, and then one after each pause."""

    def __init__(self, database: Database, indexes: Path) -> None:
        self._database, self._indexes = database, indexes
        self.stopping = threading.Event()
        self._thread = threading.Thread(target=self._run, name="ripplegraph-sweep", daemon=True)
        self._thread.start()

    def close(self) -> None:
        """It finishes the round, so that even a single command makes one."""
        self.stopping.set()
        self._thread.join()

    def _run(self) -> None:
        while True:
            began = time.monotonic()
            for folder in self._indexes.glob("*"):
                try:
                    self._sweep(folder)
                except (Error, OSError) as error:
                    _log.info("%s is left for the next round: %s", folder, error)
                    if self.stopping.is_set():
                        return
            if self.stopping.wait(max(_PAUSE_SECONDS, _RESTING_SHARE * (time.monotonic() - began))):
                return

    def _sweep(self, folder: Path) -> None:
        if not (re.fullmatch("[0-9a-f]{24}", folder.name) and any(bases(folder))):
            return
        key = key_of_digest(folder.name)
        with self._database.read() as connection:
            if not _stale(connection, key, folder):
                return
        # With the lock, since an import writes its index before it commits.
        with self._database.write(patience=_PATIENCE_SECONDS, space=key) as connection:
            for path in _stale(connection, key, folder):
                path.unlink(missing_ok=True)


def _stale(connection: Connection, space: int, folder: Path) -> list[Path]:
    present = list(bases(folder))
    known = spaces.tokens_of(connection, space, [version for version, *_ in present])
    return [path for version, token, path in present if known.get(version) != token]
