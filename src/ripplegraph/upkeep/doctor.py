"""Examining a workspace from the bottom up, and rebuilding what is derived."""

import shutil
from collections.abc import Iterator
from contextlib import suppress
from typing import Literal

from ripplegraph.index.passages.snapshot import NO_PASSAGES
from ripplegraph.model.errors import DamagedError
from ripplegraph.model.progress import Progress
from ripplegraph.model.shapes import Shape
from ripplegraph.space import stale_files
from ripplegraph.space.handle import Space
from ripplegraph.space.workspace import Workspace
from ripplegraph.store import audit, spaces
from ripplegraph.store.database import space_key
from ripplegraph.upkeep import index_files, records
from ripplegraph.upkeep.derived import DERIVED, Derived

Outcome = Literal["repaired", "repairable", "needs_restore"]
_UNREADABLE = (DamagedError, ValueError, TypeError, AttributeError, LookupError, OverflowError)
"""What comes of reading a value that is not of its column's kind."""


class Finding(Shape):
    space: str | None
    problem: str
    outcome: Outcome


class Examination:
    def __init__(self, workspace: Workspace, progress: Progress, *, dry_run: bool) -> None:
        self.findings: list[Finding] = []
        self.spaces = 0
        self.leftovers = 0
        self._workspace, self._database = workspace, workspace.database
        self._progress = progress
        self._dry_run = dry_run
        self._mended: Outcome = "repairable" if dry_run else "repaired"

    def run(self) -> None:
        """Nothing is rebuilt from what is itself damaged, nor written into a damaged file."""
        if faults := self._database.faults():
            self._found(None, [f"The database is damaged: {'; '.join(faults)}."], "needs_restore")
            return
        self._examine_journal()
        try:
            with self._database.read() as connection:
                names = spaces.names(connection)
                orphans = [
                    f"The table {table} has {records.rows(count)} of a space that is not listed."
                    for table, count in audit.rows_of_no_space(connection)
                ]
        except _UNREADABLE as error:
            self._found(None, [_unreadable(error)], "needs_restore")
            return
        self._found(None, orphans, "needs_restore")
        for name in names:
            self._progress("Checking spaces", self.spaces, len(names))
            self._examine(Space(self._workspace, name, embedder="none"))
            self.spaces += 1
        self._progress("Checking spaces", len(names), len(names))
        self._sweep()

    def _examine_journal(self) -> None:
        if faults := self._database.faults("journal"):
            if not self._dry_run:
                self._database.clear_journal()
            problem = f"The search history is damaged ({faults[0]}), and can only start afresh."
            self._found(None, [problem], self._mended)

    def _examine(self, space: Space) -> None:
        try:
            with space.read() as session:
                tx, folder = session.tx, self._workspace.index_folder(space.name)
                lost = records.faults(tx)
                problems, lost = ([], lost) if lost else index_files.faults(tx, folder)
                if lost:
                    self._found(space.name, lost, "needs_restore")
                    return
                wrong = {each: count for each in DERIVED if (count := each.count_wrong(tx))}
        except _UNREADABLE as error:
            self._found(space.name, [_unreadable(error)], "needs_restore")
            return
        problems += _miscounts(wrong)
        if problems and not self._dry_run:
            self._rebuild(space, list(wrong))
        self._found(space.name, problems, self._mended)

    def _rebuild(self, space: Space, tables: list[Derived]) -> None:
        # Before, since mending reads the indexes, and after, since they are made from the tables.
        self._drop_indexes(space.name)
        if tables:
            with space.write() as writing:
                for table in tables:
                    table.rebuild(writing)
            self._drop_indexes(space.name)
        with space.read() as session:
            session.adjacency  # noqa: B018 - builds it
            session.index(NO_PASSAGES)

    def _drop_indexes(self, name: str) -> None:
        with self._database.write(space=space_key(name)) as connection:
            spaces.disown_indexes(connection, [name])
            shutil.rmtree(self._workspace.index_folder(name), ignore_errors=True)

    def _sweep(self) -> None:
        for folder in self._workspace.indexes.glob("*"):
            if self._dry_run:
                self.leftovers += len(stale_files.find(self._database, folder))
            else:
                # Windows refuses to delete a mapped file.
                with suppress(OSError):
                    self.leftovers += stale_files.delete(self._database, folder)

    def _found(self, space: str | None, problems: list[str], outcome: Outcome) -> None:
        self.findings += [Finding(space=space, problem=each, outcome=outcome) for each in problems]


def _miscounts(wrong: dict[Derived, int]) -> Iterator[str]:
    for table, count in wrong.items():
        yield f"Of the {table.name}, {count:,} {'is' if count == 1 else 'are'} missing or wrong."


def _unreadable(error: Exception) -> str:
    return f"A row cannot be read: {str(error.__cause__ or error).partition(' with text')[0]}."
