"""Taking what was deleted out of the workspace's files, even if a crash comes between."""

import logging
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING

from ripplegraph.index.files import wait_for_builders
from ripplegraph.model.errors import BusyError, StoreError
from ripplegraph.space import stale_files
from ripplegraph.store.database import space_key
from ripplegraph.store.transaction import Transaction

if TYPE_CHECKING:
    from ripplegraph.space.workspace import Workspace

_DEBTS = "unscrubbed"
"""A file with the names of the spaces whose deletions may still have left traces."""
_PATIENCE_AT_OPENING = 2.0

_log = logging.getLogger(__name__)


class Scrub:
    def __init__(self, workspace: "Workspace") -> None:
        self._workspace = workspace
        self._debts = workspace.home / _DEBTS
        self._clear_history: Callable[[], object] = lambda: None

    def owe(self, space: str, clear_history: Callable[[], object]) -> None:
        """Call this before the deletion commits."""
        with self._debts.open("a", encoding="utf-8") as file:
            file.write(f"\n{space.encode().hex()}")
            file.flush()
            os.fsync(file.fileno())
        self._clear_history = clear_history
        clear_history()

    def settle(self, patience: float | None = None) -> None:
        if not self._debts.exists():
            return
        database = self._workspace.database
        names = []
        for line in self._debts.read_text("utf-8").split():
            with suppress(ValueError):
                names.append(bytes.fromhex(line).decode())
        # This also waits for every read that began before, and so might write an index or history.
        database.scrub("main", patience, [*map(space_key, names)])
        self._clear_history()
        database.scrub("journal", patience)
        for name in names:
            self._delete_old_indexes(name, patience)
        self._debts.unlink()

    def _delete_old_indexes(self, space: str, patience: float | None) -> None:
        keepers = self._workspace.keepers(space)
        with self._workspace.database.read() as connection:
            keepers.drop_before(Transaction(connection, space).head)
        wait_for_builders(folder := self._workspace.index_folder(space))
        stale_files.delete(self._workspace.database, folder, patience)


@contextmanager
def scrubbing(workspace: "Workspace") -> Iterator[Scrub]:
    from filelock import FileLock

    scrub, is_done = Scrub(workspace), False
    try:
        with FileLock(workspace.home / "scrub.lock"):
            yield scrub
            is_done = True
            scrub.settle()
    except (OSError, StoreError, BusyError) as error:
        if is_done:
            raise StoreError(
                "It is gone from every answer, but the workspace's files still have traces of it, "
                f"since rewriting them failed ({error.__cause__ or error}). That needs free space "
                "of twice the database's size, and is finished when the workspace is next opened."
            ) from error
        if isinstance(error, OSError):
            raise StoreError(
                f"{workspace.home} cannot be written: {error.strerror}. Nothing was changed. Check "
                "that the disk has room."
            ) from error
        raise


def finish_scrubbing(workspace: "Workspace") -> None:
    """What a killed process left undone, unless a living one is at it."""
    if not (workspace.home / _DEBTS).exists():
        return
    from filelock import FileLock, Timeout

    try:
        with suppress(Timeout), FileLock(workspace.home / "scrub.lock", blocking=False):
            Scrub(workspace).settle(_PATIENCE_AT_OPENING)
    except (OSError, StoreError, BusyError) as error:
        _log.warning("What was forgotten still has traces in the workspace's files: %s", error)
