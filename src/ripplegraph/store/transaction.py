"""A transaction on one space, and the version that it sees or makes."""

import os
from collections.abc import Mapping
from typing import Any, Literal, NamedTuple

from ripplegraph.model import time
from ripplegraph.model.errors import InvalidInputError
from ripplegraph.model.progress import Progress, unwatched
from ripplegraph.store.database import Connection, space_key

Counter = Literal[
    "entities",
    "statements",
    "relations",
    "definitions",
    "contexts",
    "memories",
    "revisions",
    "vectors",
    "passages",
    "passage_revisions",
    "deleted_memories",
    "merges",
    "premises",
]
Log = Literal["revisions", "passage_revisions"]

MAX_ROWS = 2**30
_VERSIONS_KEPT = 100_000
_ITEMS_OF: dict[Log, Counter] = {"revisions": "entities", "passage_revisions": "passages"}
_LEAST_BETWEEN_COMPACTIONS = 1024


class Head(NamedTuple):
    """A version of a space. Tables are numbered densely, so the counters tell what was added."""

    space: int = -1
    version: int = 0
    token: str = ""
    """Random, so that a restored backup cannot make an old index look valid."""
    written_at: int = 0
    entities: int = 0
    statements: int = 0
    relations: int = 0
    definitions: int = 0
    contexts: int = 0
    memories: int = 0
    revisions: int = 0
    vectors: int = 0
    passages: int = 0
    passage_revisions: int = 0
    deleted_memories: int = 0
    merges: int = 0
    premises: int = 0
    epoch: int = 0
    """When the space was made, or last had something forgotten."""
    claims: int = 0
    """How many of the stored statements are claims."""


_COLUMNS = ", ".join(Head._fields)


def number_for_new(connection: Connection, space_name: str) -> int:
    if connection.numbers_spaces_by_name:
        return space_key(space_name)
    number: int = connection.run("SELECT coalesce(max(space), 0) + 1 FROM spaces")[0][0]
    return number


class Transaction:
    """Every query passes its space as the first value, so none can leave it."""

    def __init__(
        self, connection: Connection, space_name: str, progress: Progress = unwatched
    ) -> None:
        self._connection = connection
        self.progress = progress
        self.space_name = space_name
        if connection.numbers_spaces_by_name:
            sql = f"SELECT {_COLUMNS} FROM spaces WHERE space = ? AND name = ?"
            found = connection.run(sql, space_key(space_name), space_name)
        else:
            found = connection.run(f"SELECT {_COLUMNS} FROM spaces WHERE name = ?", space_name)
        self.head = Head(*found[0]) if found else Head()
        # Never before the last write: a clock set back must not hide or reorder records.
        self.now = max(time.now(), self.head.written_at + 1)

    def run(self, sql: str, *values: Any) -> list[Any]:
        return self._connection.run(sql, self.head.space, *values)

    def sorted(self, sql: str, *values: Any) -> list[Any]:
        """For where the order may show, since each database has its own. NULL must not decide."""
        return sorted(self._connection.run(sql, self.head.space, *values))

    def descends_from(self, version: int, token: str) -> bool:
        sql = "SELECT token FROM versions WHERE space = ? AND version = ?"
        return self.run(sql, version) == [(token,)]


class WriteTransaction(Transaction):
    def __init__(
        self, connection: Connection, space_name: str, progress: Progress = unwatched
    ) -> None:
        super().__init__(connection, space_name, progress)
        if self.head.space < 0:
            self.head = Head(number_for_new(connection, space_name), epoch=self.now)
            connection.load("spaces", self.head._asdict(), {"name": [space_name]})
        self.began_at = self.head
        self.is_changed = False

    def allot(self, counter: Counter, count: int) -> int:
        """Reserve numbers for new rows, and return the first."""
        first: int = getattr(self.head, counter)
        if first + count > MAX_ROWS:
            raise InvalidInputError(f"A space holds {MAX_ROWS:,} {counter} at most. Use another.")
        advanced: dict[str, Any] = {counter: first + count}
        self.head = self.head._replace(**advanced)
        return first

    def tally_claims(self, more: int) -> None:
        self.head = self.head._replace(claims=self.head.claims + more)

    def load(
        self, table: str, columns: Mapping[str, list[Any]], same: Mapping[str, Any] | None = None
    ) -> None:
        self.is_changed |= any(columns.values())
        self._connection.load(table, {"space": self.head.space, **(same or {})}, columns)

    def change(self, sql: str, rows: list[tuple[Any, ...]]) -> None:
        """Run `sql` for each row. Here the space is the last value, as UPDATE needs it."""
        self.is_changed |= bool(rows)
        self._connection.run_many(sql, ((*row, self.head.space) for row in rows))

    def log(self, table: Log, items: list[int]) -> None:
        """Record that these changed in place."""
        first = self.allot(table, len(items))
        self.load(table, {"num": [*range(first, first + len(items))], "item": items})

    def seal(self) -> Head:
        """Make what was written a new version."""
        if self.is_changed:
            head = self.head = self.head._replace(
                version=self.head.version + 1, token=os.urandom(8).hex(), written_at=self.now
            )
            assignments = ", ".join(f"{name} = ?" for name in Head._fields[1:])
            self.change(f"UPDATE spaces SET {assignments} WHERE space = ?", [head[1:]])
            self.run("INSERT INTO versions VALUES (?, ?, ?)", head.version, head.token)
            forgotten = head.version - _VERSIONS_KEPT
            self.run("DELETE FROM versions WHERE space = ? AND version = ?", forgotten)
            for table in _ITEMS_OF:
                self._compact_if_due(table)
        return self.head

    def _compact_if_due(self, table: Log) -> None:
        """Whoever follows a log needs only each item's last entry. It is due each time the log
        gains about as many entries as there are items, so the cost for an entry is constant."""
        items: int = getattr(self.head, _ITEMS_OF[table])
        interval = max(_LEAST_BETWEEN_COMPACTIONS, 1 << items.bit_length())
        if getattr(self.head, table) // interval > getattr(self.began_at, table) // interval:
            self.run(
                f"DELETE FROM {table} WHERE space = ? AND num IN (SELECT num FROM "
                f"(SELECT num, max(num) OVER (PARTITION BY item) AS latest FROM {table} "
                "WHERE space = ?) AS entries WHERE num < latest)",
                self.head.space,
            )
