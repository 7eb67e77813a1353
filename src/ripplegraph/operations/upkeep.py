"""Looking after the whole workspace: its spaces, its backups and its health."""

import os
from pathlib import Path
from typing import Annotated

from pydantic import AfterValidator, Field

from ripplegraph.model.arguments import Arguments, LocalPath, Paging
from ripplegraph.model.shapes import Shape
from ripplegraph.model.time import format_time
from ripplegraph.operations.registry import operation
from ripplegraph.space.handle import Space
from ripplegraph.store import spaces
from ripplegraph.upkeep import backups
from ripplegraph.upkeep.doctor import Examination, Finding

_MOST_SPACES = 1000


BackupPath = Annotated[LocalPath, AfterValidator(lambda path: Path(os.path.realpath(path)))]


class ListSpaces(Paging):
    limit: int = Field(100, ge=1, le=_MOST_SPACES, description="How many to return.")


class SpaceSummary(Shape):
    name: str
    entities: int
    statements: int
    memories: int
    written_at: str


class Spaces(Shape):
    spaces: list[SpaceSummary]
    total: int
    offset: int


@operation("read", is_local=True)
def list_spaces(space: Space, arguments: ListSpaces) -> Spaces:
    """List the spaces of the workspace by name, with what each holds.

    `statements` counts every claim that is stored, the ended and the retracted too.
    """
    with space.workspace.database.read() as connection:
        page = spaces.page(connection, arguments.limit, arguments.offset)
        total = spaces.count(connection)
    rows = (each._asdict() | {"written_at": format_time(each.written_at)} for each in page)
    listed = [*map(SpaceSummary.model_validate, rows)]
    return Spaces(spaces=listed, total=total, offset=arguments.offset)


class Backup(Arguments):
    path: BackupPath = Field(
        description="A file outside the workspace. Only an earlier backup is replaced."
    )


class BackedUp(Shape):
    path: str
    spaces: int
    bytes: int


@operation("read", "path", is_local=True)
def backup(space: Space, arguments: Backup) -> BackedUp:
    """Write the whole workspace, with all spaces and tokens, to one file.

    Other programs may go on writing. The file has one moment's state, and only you can read it.
    """
    backups.back_up(space.workspace, path := arguments.path)
    return BackedUp(path=str(path), spaces=_count_spaces(space), bytes=path.stat().st_size)


class Restore(Arguments):
    path: BackupPath = Field(description="A file that `backup` wrote. It is only read.")
    replace: bool = Field(False, description="Needed if the workspace holds data, which is lost.")
    dry_run: bool = Field(False, description="Only check the backup, and name what would be lost.")


class Restored(Shape):
    workspace: str
    spaces: int
    lost_spaces: list[str]
    lost_spaces_total: int
    replaced_spaces: list[str]
    replaced_spaces_total: int
    dry_run: bool
    notes: list[str]


@operation("change", "path", is_local=True)
def restore(space: Space, arguments: Restore) -> Restored:
    """Replace the whole workspace by a backup, once that is found to be sound.

    Programs that have the workspace open see the restored data at their next call. Revoked tokens
    stay revoked, and the search history is cleared. `lost_spaces` are those that the backup lacks,
    and `replaced_spaces` go back to their state in it. The first 1,000 of each are named.
    """
    done = backups.restore(
        space.workspace, arguments.path, replace=arguments.replace, dry_run=arguments.dry_run
    )
    return Restored(
        workspace=space.workspace.place,
        spaces=done.spaces,
        lost_spaces=done.lost[:_MOST_SPACES],
        lost_spaces_total=len(done.lost),
        replaced_spaces=done.replaced[:_MOST_SPACES],
        replaced_spaces_total=len(done.replaced),
        dry_run=arguments.dry_run,
        notes=done.notes,
    )


class Doctor(Arguments):
    dry_run: bool = Field(False, description="Only look, and repair nothing.")


class Diagnosis(Shape):
    is_healthy: bool
    is_empty: bool
    spaces: int
    findings: list[Finding]
    leftover_files: int
    dry_run: bool
    notes: list[str]


_REMEDIES = {
    "repairable": "Run doctor without `dry_run` to rebuild what is repairable.",
    "needs_restore": (
        "What needs a restore cannot be worked out from the rest, and was left as it is. Copy the "
        "workspace folder aside, or on PostgreSQL dump the database, then run `ripplegraph restore "
        "BACKUP --replace`."
    ),
}


@operation("change", is_local=True)
def doctor(space: Space, arguments: Doctor) -> Diagnosis:
    """Check the database and the indexes of every space, and rebuild what is derived.

    What users stored is never changed. `is_healthy` says that there is data and no problem
    remains. `leftover_files` are index files that nothing uses; they are deleted, and are no
    problem.
    """
    examination = Examination(space.workspace, space.progress, dry_run=arguments.dry_run)
    examination.run()
    remaining = {each.outcome for each in examination.findings} - {"repaired"}
    notes = [remedy for outcome, remedy in _REMEDIES.items() if outcome in remaining]
    if is_empty := not examination.spaces and "needs_restore" not in remaining:
        notes.append(
            f"Nothing is stored in {space.workspace.place}. If you expected data, check "
            f"{space.workspace.place_setting}."
        )
    return Diagnosis(
        is_healthy=not (remaining or is_empty),
        is_empty=is_empty,
        spaces=examination.spaces,
        findings=examination.findings,
        leftover_files=examination.leftovers,
        dry_run=arguments.dry_run,
        notes=notes,
    )


def _count_spaces(space: Space) -> int:
    with space.workspace.database.read() as connection:
        return spaces.count(connection)
