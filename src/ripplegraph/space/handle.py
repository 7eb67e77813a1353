"""What an operation is given: a space to open sessions on, with its models and its cache."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cached_property
from typing import Any

from ripplegraph import config, models
from ripplegraph.model.errors import ConnectionLostError, StoreError, UncertainCommitError
from ripplegraph.model.progress import Progress, unwatched
from ripplegraph.space.cache import ResultCache
from ripplegraph.space.derived import follow_premises
from ripplegraph.space.embedding import Embedding
from ripplegraph.space.session import Session, WriteSession
from ripplegraph.space.workspace import Workspace
from ripplegraph.store.database import space_key
from ripplegraph.store.transaction import Head, Transaction, WriteTransaction

EmbedderChoice = str | Callable[[list[str]], Any] | None


class Space:
    def __init__(
        self,
        workspace: Workspace,
        name: str,
        *,
        progress: Progress | None = None,
        embedder: EmbedderChoice = None,
        embeds_in_background: bool = False,
        is_served: bool = False,
    ) -> None:
        self.workspace = workspace
        self.name = name
        self.key = space_key(name)
        self.is_served = is_served
        """Its callers must learn nothing of the other spaces."""
        self.progress: Progress = progress or unwatched
        self.cache = ResultCache()
        self.embedding = Embedding(self, in_background=embeds_in_background)
        self._given_progress = progress
        self._epoch = 0
        self._embedder_choice = embedder

    @cached_property
    def embedder(self) -> models.Embedder | None:
        """None if vectors are turned off."""
        choice = self._embedder_choice or config.setting("embedder")
        if choice == "none":
            return None
        url = None if callable(choice) else config.setting("embedder_url")
        key = config.api_key("embedder") if url else None
        return models.embedder_for(choice, url=url, api_key=key, progress=self._given_progress)

    @property
    def embedder_name(self) -> str | None:
        return self.embedder.name if self.embedder else None

    @cached_property
    def cross_encoder(self) -> models.CrossEncoder:
        choice = config.setting("cross_encoder")
        return models.cross_encoder_for(choice, progress=self._given_progress)

    @contextmanager
    def read(self) -> Iterator[Session]:
        keepers = self.workspace.keepers(self.name)
        # Taken before the transaction begins, so that none can be newer than what that sees.
        earlier = keepers.latest()
        with self.workspace.database.read(space=self.key) as connection:
            tx = Transaction(connection, self.name, self.progress)
            self._drop_the_forgotten(tx.head)
            yield Session(tx, keepers, earlier)

    @contextmanager
    def write(
        self, *, dry_run: bool = False, patience: float | None = None
    ) -> Iterator[WriteSession]:
        keepers = self.workspace.keepers(self.name)
        with suppress(_RollBack):
            try:
                with self.workspace.database.write(patience=patience, space=self.key) as connection:
                    tx = WriteTransaction(connection, self.name, self.progress)
                    session = WriteSession(tx, keepers)
                    self._drop_the_forgotten(session.tx.head)
                    yield session
                    if dry_run or not session.tx.is_changed:
                        raise _RollBack
                    follow_premises(session)
                    index = session.seal()
            except UncertainCommitError as doubt:
                self._require_stored(session.tx.head, doubt)
            self._drop_the_forgotten(session.tx.head)
            if index:
                keepers.of(index.empty()).keep(index)

    def close(self) -> None:
        self.embedding.close()
        self.workspace.close()

    def _require_stored(self, head: Head, doubt: UncertainCommitError) -> None:
        """Under the lock, which the lost transaction holds until its fate is decided."""
        try:
            with self.workspace.database.write(space=self.key) as connection:
                tx = WriteTransaction(connection, self.name)
                is_stored = tx.descends_from(head.version, head.token)
                # A write, so that this commit waits for the standbys in place of the lost one.
                # It also meets the lost one's row, if a shard is still committing that.
                tx.run("UPDATE spaces SET token = token WHERE space = ?")
                tx.run("DELETE FROM spaces WHERE space = ? AND version = 0")
        except StoreError:
            raise doubt from None
        # Forgetting, since then, would have taken the version off the list.
        if not is_stored and tx.head.version and tx.head.epoch > head.epoch:
            raise doubt
        if not is_stored:
            raise ConnectionLostError(
                "The connection to the database was lost, and this write was not stored. Repeat it."
            ) from doubt

    def _drop_the_forgotten(self, head: Head) -> None:
        """What another process forgot must leave this one's memory too."""
        if head.epoch != self._epoch:
            self._epoch = head.epoch
            self.cache.clear()
            self.workspace.keepers(self.name).drop_before(head)


class _RollBack(Exception):
    pass
