"""A workspace: one database, and the indexes of the spaces that are in use."""

import threading
import weakref
from collections import OrderedDict
from functools import partial
from pathlib import Path

from ripplegraph import config
from ripplegraph.index.lifecycle import Keepers
from ripplegraph.model.errors import StoreError
from ripplegraph.space.scrubbing import finish_scrubbing
from ripplegraph.space.sweeping import Sweeper
from ripplegraph.store.database import Database, space_digest
from ripplegraph.store.opening import open_database
from ripplegraph.store.transaction import Transaction

_SPACES_KEPT_OPEN = 256


class Workspace:
    def __init__(self, home: Path, database: Database | None = None) -> None:
        try:
            home.mkdir(mode=0o700, parents=True, exist_ok=True)
        except OSError as error:
            raise StoreError(
                f"{home} cannot be the workspace folder: {error.strerror}. Choose another home."
            ) from error
        self.home = home
        self.indexes = home / "index"
        self.database = database or open_database(home, config.database_url())
        self._keepers: OrderedDict[str, Keepers] = OrderedDict()
        self._keepers_lock = threading.Lock()
        finish_scrubbing(self)
        self._sweeper = Sweeper(self.database, self.indexes) if self.database.is_shared else None
        if self._sweeper:
            weakref.finalize(self, self._sweeper.stopping.set)

    def close(self) -> None:
        if self._sweeper:
            self._sweeper.close()
        with self._keepers_lock:
            while self._keepers:
                self._keepers.popitem()[1].close()
        self.database.close()

    @property
    def place(self) -> str:
        """Where the data is. With a shared database, `home` has only index files."""
        return self.database.description if self.database.is_shared else str(self.home)

    @property
    def place_setting(self) -> str:
        return "RIPPLEGRAPH_DATABASE_URL" if self.database.is_shared else "`home`"

    def index_folder(self, space: str) -> Path:
        # A digest, because a space's name may be any text, and must not become a path.
        return self.indexes / space_digest(space)

    def keepers(self, space: str) -> Keepers:
        with self._keepers_lock:
            if space not in self._keepers:
                is_ancestor = partial(self._is_ancestor, space)
                self._keepers[space] = Keepers(self.index_folder(space), is_ancestor)
                if len(self._keepers) > _SPACES_KEPT_OPEN:
                    self._keepers.popitem(last=False)
            self._keepers.move_to_end(space)
            return self._keepers[space]

    def _is_ancestor(self, space: str, version: int, token: str) -> bool:
        with self.database.read() as connection:
            return Transaction(connection, space).descends_from(version, token)
