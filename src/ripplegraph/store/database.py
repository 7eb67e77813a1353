"""What the shared SQL needs of a database."""

import hashlib
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, suppress
from functools import cache
from pathlib import Path
from typing import Any, Literal, Protocol, TypeVar, get_args

from ripplegraph.model.errors import BusyError, ConnectionLostError, NewerFormatError

PATIENCE_SECONDS = 1800
ROWS_AT_ONCE = 10_000

Part = Literal["main", "journal"]
"""The journal holds what reads leave behind. Writing to it never waits for the main part."""
PARTS: tuple[Part, ...] = get_args(Part)
_Found = TypeVar("_Found")


class Connection(Protocol):
    """One open transaction. SQL is written as for SQLite, and `IN ??` takes a list of values."""

    numbers_spaces_by_name: bool
    """Whether a space's number is its `space_key`, so that no other node is asked for it."""

    def run(self, sql: str, *values: Any) -> list[Any]: ...

    def stream(self, sql: str, *values: Any) -> Iterator[list[Any]]:
        """The rows of a query, `ROWS_AT_ONCE` at a time."""

    def run_many(self, sql: str, rows: Iterable[Sequence[Any]]) -> None: ...

    def load(self, table: str, same: Mapping[str, Any], columns: Mapping[str, list[Any]]) -> None:
        """Insert rows in bulk. `same` holds the columns that have one value for all of them."""


class Database(Protocol):
    """Where a method takes a `space`, that is a `space_key`. For the journal, it is the number."""

    is_shared: bool
    """Whether other hosts, with index folders of their own, may use it."""

    @property
    def description(self) -> str: ...

    @property
    def places(self) -> set[str]:
        """How its errors may name where it is, which a server's callers are not told."""

    def read(self, part: Part = "main", space: int = 0) -> AbstractContextManager[Connection]:
        """A transaction that sees one state and waits for nobody."""

    def write(
        self, part: Part = "main", patience: float | None = None, space: int = 0
    ) -> AbstractContextManager[Connection]:
        """A transaction that waits its turn, and commits unless the block raises.

        Those of different spaces may run side by side. Raises BusyError after `patience` seconds.
        """

    def scrub(self, part: Part, patience: float | None = None, spaces: Sequence[int] = ()) -> None:
        """Leave nothing deleted in the workspace's files. It waits for the reads under way."""

    def faults(self, part: Part = "main") -> list[str]:
        """What is wrong with how a part is stored, whatever its rows say. It reads all of it."""

    def back_up(self, file: Path) -> None:
        """Write one state of the main part into an empty file, and keep no writer waiting."""

    def restore(self, file: Path, prepare: Callable[[Connection], None]) -> None:
        """Check a backup, and then make it the main part, at once for all processes.

        `prepare` is given the backup's rows to change, while writers wait and reads still see the
        present ones, if those can be read. It may raise to call the restore off.
        """

    def clear_journal(self) -> None:
        """Even a damaged one."""

    def close(self) -> None: ...


def looked_up(database: Database, lookup: Callable[[Connection], _Found]) -> _Found:
    """A short read, which is made once more if its connection is lost."""
    with suppress(ConnectionLostError), database.read() as connection:
        return lookup(connection)
    with database.read() as connection:
        return lookup(connection)


def space_digest(name: str) -> str:
    return hashlib.blake2b(name.encode(), digest_size=12).hexdigest()


def space_key(name: str) -> int:
    return key_of_digest(space_digest(name))


def key_of_digest(digest: str) -> int:
    """63 bits. Two names that shared them would be refused, by the key of `spaces`."""
    return int(digest[:16], 16) >> 1


def busy(patience: float) -> BusyError:
    return BusyError(
        f"Another write has been under way for {patience:,.0f} seconds. Let it finish, or stop it, "
        "and try again."
    )


def held_up_by_a_read() -> BusyError:
    return BusyError("A long read is under way. Let it finish, or stop it.")


def refuse_if_newer(place: object, part: Part, version: int) -> None:
    if version > (known := len(migrations(part))):
        raise NewerFormatError(
            f"{place} has format {version}, and this Ripplegraph reads up to {known}. "
            "Upgrade Ripplegraph; the store was not changed."
        )


def script(migration: Path, types: Mapping[str, str]) -> str:
    text = migration.read_text(encoding="utf-8")
    for placeholder, spelling in types.items():
        text = text.replace(placeholder, spelling)
    return text


@cache
def migrations(part: Part) -> list[Path]:
    """The scripts that build a part's schema. Their count is its format version."""
    return sorted((Path(__file__).parent / "migrations" / part).glob("*.sql"))
