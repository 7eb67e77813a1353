"""What another host forgets must leave this one's index files, even if no call comes."""

import logging
import threading
import time
from pathlib import Path

from ripplegraph.model.errors import Error
from ripplegraph.space import stale_files
from ripplegraph.store.database import Database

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
                    stale_files.delete(self._database, folder, _PATIENCE_SECONDS)
                except (Error, OSError) as error:
                    _log.info("%s is left for the next round: %s", folder, error)
                    if self.stopping.is_set():
                        return
            if self.stopping.wait(max(_PAUSE_SECONDS, _RESTING_SHARE * (time.monotonic() - began))):
                return
