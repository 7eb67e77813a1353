"""One transaction together with the index snapshot that matches it."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from ripplegraph.index.adjacency.snapshot import Adjacency
from ripplegraph.index.lifecycle import MAX_TAIL, IndexT, Keepers
from ripplegraph.model.arrays import Array, constant
from ripplegraph.model.statements import Details, Statements
from ripplegraph.model.vocabulary import Vocabulary
from ripplegraph.store import merges, statements, terms
from ripplegraph.store.transaction import Transaction, WriteTransaction


class Session:
    def __init__(self, tx: Transaction, keepers: Keepers, earlier: Mapping[str, Any]) -> None:
        self.tx = tx
        self._keepers = keepers
        self._earlier = earlier
        self._committed = tx.head
        self._indexes: dict[str, Any] = {}

    def index(self, empty: IndexT) -> IndexT:
        """That index at the version which the transaction began at."""
        if empty.name not in self._indexes:
            earlier = self._earlier.get(empty.name)
            self._indexes[empty.name] = self._keepers.of(empty).at(
                self.tx, self._committed, earlier
            )
        index: IndexT = self._indexes[empty.name]
        return index

    @property
    def adjacency(self) -> Adjacency:
        return self.index(Adjacency.empty())


class WriteSession(Session):
    """Its reads of facts see its own writes."""

    tx: WriteTransaction

    def __init__(self, tx: WriteTransaction, keepers: Keepers) -> None:
        super().__init__(tx, keepers, keepers.latest())
        self._adjacency: Adjacency | None = None
        self.resettled: list[Array] = []
        """Older rows whose verdicts a new definition or a merge may have changed."""

    @property
    def adjacency(self) -> Adjacency:
        self._adjacency = (self._adjacency or super().adjacency).caught_up(self.tx, self.tx.head)
        return self._adjacency

    def append(
        self,
        rows: Statements,
        details: Mapping[int, Details] | None = None,
        on_stored: Callable[[int], None] | None = None,
    ) -> Statements:
        """Add rows to the log. Returns them numbered, and with merges applied as in any read.

        `details` goes by digest.
        """
        before = self.adjacency
        first = self.tx.allot("statements", len(rows))
        rows = rows.replace(
            num=np.arange(first, first + len(rows), dtype=np.int32),
            created_at=constant(self.tx.now, len(rows), np.int64),
        )
        if len(rows) <= MAX_TAIL:
            statements.append(self.tx, rows, details or {}, on_stored)
            self._adjacency = before.extended(self.tx.head, rows, before.vocabulary)
            return before.redirects.applied(rows)
        from concurrent.futures import ThreadPoolExecutor

        # SQLite and NumPy both work without the interpreter's lock.
        with ThreadPoolExecutor(1) as pool:
            indexed = pool.submit(before.extended, self.tx.head, rows, before.vocabulary)
            statements.append(self.tx, rows, details or {}, on_stored)
            self._adjacency = indexed.result()
        return before.redirects.applied(rows)

    def start_afresh(self, rows: Statements) -> None:
        """After a change to the log that was no append. These are all its rows, in order."""
        tx = self.tx
        self._adjacency = replace(Adjacency.empty(), redirects=merges.redirects(tx)).extended(
            tx.head, rows, terms.vocabulary(tx, tx.head, Vocabulary())
        )

    def seal(self) -> Adjacency | None:
        """Make the new version. Returns its index, if the session has made one."""
        index = self._adjacency and self.adjacency
        head = self.tx.seal()
        return index and self._keepers.of(Adjacency.empty()).prepared(replace(index, head=head))
