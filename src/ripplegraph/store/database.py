"""What the shared SQL needs of a database."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Any, Literal, Protocol

Part = Literal["main", "journal"]
"""The journal holds what reads leave behind. Writing to it never waits for the main part."""


class Connection(Protocol):
    """One open transaction. In SQL, `?` is a value and `IN ??` takes a list of values."""

    def run(self, sql: str, *values: Any) -> list[Any]: ...

    def run_many(self, sql: str, rows: Iterable[Sequence[Any]]) -> None: ...

    def load(self, table: str, same: Mapping[str, Any], columns: Mapping[str, list[Any]]) -> None:
        """Insert rows in bulk. `same` holds the columns that have one value for all of them."""


class Database(Protocol):
    @property
    def description(self) -> str: ...

    def read(self, part: Part = "main") -> AbstractContextManager[Connection]:
        """A transaction that sees one state and waits for nobody."""

    def write(
        self, part: Part = "main", patience: float | None = None
    ) -> AbstractContextManager[Connection]:
        """A transaction that waits its turn, and commits unless the block raises.

        Raises BusyError after waiting `patience` seconds.
        """

    def scrub(self, part: Part, patience: float | None = None) -> None:
        """Leave nothing that was deleted in the files. It waits for the reads under way."""

    def faults(self, part: Part = "main") -> list[str]:
        """What is wrong with how a part is stored, whatever its rows say. It reads all of it."""

    def back_up(self, file: Path) -> None:
        """Write one state of the main part into an empty file, and keep no writer waiting."""

    def is_backup(self, file: Path) -> bool:
        """Whether `back_up` wrote it, sound or not."""

    def restore(self, file: Path, prepare: Callable[[Connection], None]) -> None:
        """Check a backup, and then make it the main part, at once for all processes.

        `prepare` is given the backup's rows to change, while writers wait and reads still see the
        present ones, if those can be read. It may raise to call the restore off.
        """

    def clear_journal(self) -> None:
        """Even a damaged one."""

    def close(self) -> None: ...


def migrations(part: Part) -> list[Path]:
    """The scripts that build a part's schema. Their count is its format version."""
    return sorted((Path(__file__).parent / "migrations" / part).glob("*.sql"))
