"""A workspace: one database, and the indexes of the spaces that are in use."""

import hashlib
import os
import threading
from collections import OrderedDict
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from ripplegraph.index.adjacency.snapshot import Adjacency
from ripplegraph.index.lifecycle import Keeper
from ripplegraph.model.errors import InvalidInputError, StoreError
from ripplegraph.space.session import Progress, Session, WriteSession
from ripplegraph.store.database import Database
from ripplegraph.store.sqlite import SqliteDatabase
from ripplegraph.store.transaction import Transaction, WriteTransaction

_SPACES_KEPT_OPEN = 256


class Workspace:
    def __init__(self, home: Path) -> None:
        if os.environ.get("RIPPLEGRAPH_DATABASE_URL"):
            raise InvalidInputError(
                "RIPPLEGRAPH_DATABASE_URL is set, but this version stores only in SQLite. Unset it."
            )
        try:
            home.mkdir(mode=0o700, parents=True, exist_ok=True)
        except OSError as error:
            raise StoreError(
                f"{home} cannot be the workspace folder: {error.strerror}. Choose another home."
            ) from error
        self.home = home
        self.database: Database = SqliteDatabase(home)
        self._keepers: OrderedDict[str, Keeper[Adjacency]] = OrderedDict()
        self._keepers_lock = threading.Lock()

    def close(self) -> None:
        with self._keepers_lock:
            while self._keepers:
                self._keepers.popitem()[1].close()
        self.database.close()

    def keeper(self, name: str) -> Keeper[Adjacency]:
        with self._keepers_lock:
            if name not in self._keepers:
                # A digest, because a space's name may be any text, and must not become a path.
                folder = hashlib.blake2b(name.encode(), digest_size=12).hexdigest()
                self._keepers[name] = Keeper(Adjacency, self.home / "index" / folder)
                if len(self._keepers) > _SPACES_KEPT_OPEN:
                    self._keepers.popitem(last=False)
            self._keepers.move_to_end(name)
            return self._keepers[name]


class Space:
    """What an operation is given. It opens one session, to read or to write."""

    def __init__(self, workspace: Workspace, name: str, progress: Progress | None = None) -> None:
        self.workspace = workspace
        self.name = name
        self.progress: Progress = progress or (lambda stage, done, total: None)

    @contextmanager
    def read(self) -> Iterator[Session]:
        keeper = self.workspace.keeper(self.name)
        # Taken before the transaction begins, so that it cannot be newer than what that sees.
        earlier = keeper.latest
        with self.workspace.database.read() as connection:
            yield Session(Transaction(connection, self.name), keeper, earlier)

    @contextmanager
    def write(self, *, dry_run: bool = False) -> Iterator[WriteSession]:
        keeper = self.workspace.keeper(self.name)
        with suppress(_RollBack):
            with self.workspace.database.write() as connection:
                session = WriteSession(WriteTransaction(connection, self.name), keeper)
                yield session
                if dry_run:
                    raise _RollBack
                index = session.seal()
            if index:
                keeper.keep(index)


class _RollBack(Exception):
    pass
