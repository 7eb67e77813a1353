"""Backing up a whole workspace, and putting a backup in its place."""

import shutil
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from ripplegraph.formats.target import replacing
from ripplegraph.model.errors import InvalidInputError, StoreError, UnreachableError
from ripplegraph.space.workspace import Workspace
from ripplegraph.store import spaces, tokens
from ripplegraph.store.database import Connection
from ripplegraph.store.sqlite.backups import is_sealed

_OWNER_ALONE = 0o600


class Restoration(NamedTuple):
    spaces: int
    lost: list[str]
    replaced: list[str]
    notes: list[str]


class _CalledOff(Exception):
    pass


def back_up(workspace: Workspace, target: Path) -> None:
    if _is_within(workspace, target):
        raise InvalidInputError(
            f"{target} is in the workspace, and would be lost with it. Choose a path outside "
            f"{workspace.home}."
        )
    with workspace.database.read() as connection:
        if not (spaces.count(connection) or tokens.rows(connection)):
            raise InvalidInputError(
                f"The workspace {workspace.place} is empty, so no backup was made. Check "
                f"{workspace.place_setting}."
            )
    with replacing(target, _OWNER_ALONE) as file:
        if target.exists() and target.stat().st_size and not is_sealed(target):
            raise InvalidInputError(
                f"{target} is not a backup, so it was not replaced. Choose another path, or "
                "remove the file first."
            )
        workspace.database.back_up(Path(file.name))


def restore(workspace: Workspace, source: Path, *, replace: bool, dry_run: bool) -> Restoration:
    if _is_within(workspace, source):
        raise InvalidInputError(
            f"{source} is in the workspace that it would replace. Move the backup out of "
            f"{workspace.home} first."
        )
    found: list[Restoration] = []

    def prepare(backup: Connection) -> None:
        present, arriving = _spaces_if_readable(workspace), spaces.names(backup)
        lost = sorted(set(present or ()).difference(arriving))
        replaced = sorted(set(present or ()).intersection(arriving))
        notes = _settle_tokens(workspace, backup)
        if present != [] and not replace:
            if not dry_run:
                raise InvalidInputError(_why_not_replaced(workspace, lost, replaced))
            notes.append("The workspace is not empty, so the restore needs `replace` (--replace).")
        if present is None:
            notes.append("The workspace's own spaces cannot be read, so they are not named.")
        found.append(Restoration(len(arriving), lost, replaced, notes))
        if dry_run:
            raise _CalledOff
        spaces.disown_indexes(backup, arriving)
        # Also before the commit, so that a kill cannot leave one space with another's searches.
        _discard_derived(workspace)

    with suppress(_CalledOff):
        workspace.database.restore(source, prepare)
        _discard_derived(workspace)
    return found[-1]


def _is_within(workspace: Workspace, path: Path) -> bool:
    """By what the files are, since a link or another case may give them a second name."""
    own = [workspace.home, *workspace.home.iterdir()]
    return any(_is_same(one, other) for one in (path, *path.parents) for other in own)


def _is_same(one: Path, other: Path) -> bool:
    try:
        return one.samefile(other)
    except OSError:
        return False


def _spaces_if_readable(workspace: Workspace) -> list[str] | None:
    try:
        with workspace.database.read() as connection:
            return list(map(str, spaces.names(connection)))
    except UnreachableError:
        raise
    except StoreError:
        return None


def _why_not_replaced(workspace: Workspace, lost: list[str], replaced: list[str]) -> str:
    held = "data" if lost or replaced else "a database that cannot be read"
    fates = {"Not in the backup, so lost": lost, "Set back to the backup's state": replaced}
    return (
        f"The workspace {workspace.place} holds {held}, and a restore replaces every space in it. "
        + "".join(f"{fate}: {spaces.listed(names)}. " for fate, names in fates.items() if names)
        + "Give `replace` (--replace) to do that, or choose another workspace with "
        + f"{workspace.place_setting}."
    )


def _settle_tokens(workspace: Workspace, backup: Connection) -> list[str]:
    """Who may use a server is a matter of today, so a restore does not turn it back."""
    try:
        with workspace.database.read() as connection:
            present = tokens.rows(connection)
    except UnreachableError:
        raise
    except StoreError:
        names = tokens.revoke_all(backup)
        note = (
            "The damaged database could not tell which tokens were revoked since the backup, so "
            "after a restore all are revoked. Create them again: "
        )
    else:
        names = tokens.carry_over(backup, present)
        note = "These tokens come with the backup and work. Revoke any that should not: "
    return [f"{note}{', '.join(names)}."] if names else []


def _discard_derived(workspace: Workspace) -> None:
    workspace.database.clear_journal()
    shutil.rmtree(workspace.indexes, ignore_errors=True)
