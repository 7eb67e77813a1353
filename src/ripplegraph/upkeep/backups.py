"""Backing up a whole workspace, and putting a backup in its place."""

import shutil
from pathlib import Path

from ripplegraph.formats.target import replacing
from ripplegraph.model.errors import InvalidInputError, StoreError
from ripplegraph.space.workspace import Workspace
from ripplegraph.store import spaces, tokens
from ripplegraph.store.database import Connection

_OWNER_ALONE = 0o600


def back_up(workspace: Workspace, target: Path) -> None:
    if _is_within(workspace, target):
        raise InvalidInputError(
            f"{target} is in the workspace, and would be lost with it. Choose a path outside "
            f"{workspace.home}."
        )
    with replacing(target, _OWNER_ALONE) as file:
        workspace.database.back_up(Path(file.name))


def restore(workspace: Workspace, source: Path, *, replace: bool) -> list[str]:
    """Returns what the owner should know."""
    if _is_within(workspace, source):
        raise InvalidInputError(
            f"{source} is in the workspace that it would replace. Move the backup out of "
            f"{workspace.home} first."
        )
    notes: list[str] = []

    def prepare(backup: Connection) -> None:
        if not replace:
            _require_empty(workspace)
        notes[:] = _settle_tokens(workspace, backup)
        spaces.disown_indexes(backup, spaces.names(backup))
        # Also before the commit, so that a kill cannot leave one space with another's searches.
        _discard_derived(workspace)

    workspace.database.restore(source, prepare)
    _discard_derived(workspace)
    return notes


def _is_within(workspace: Workspace, path: Path) -> bool:
    """By what the files are, since a link or another case may give them a second name."""
    own = [workspace.home, *workspace.home.iterdir()]
    return any(_is_same(one, other) for one in (path, *path.parents) for other in own)


def _is_same(one: Path, other: Path) -> bool:
    try:
        return one.samefile(other)
    except OSError:
        return False


def _require_empty(workspace: Workspace) -> None:
    try:
        with workspace.database.read() as connection:
            if not spaces.count(connection):
                return
        held = "holds data"
    except StoreError:
        held = "holds a database that cannot be read"
    raise InvalidInputError(
        f"The workspace {workspace.home} {held}, and a restore replaces every space in it. Give "
        "`replace` (--replace) to do that, or restore into another home."
    )


def _settle_tokens(workspace: Workspace, backup: Connection) -> list[str]:
    """Who may use a server is a matter of today, so a restore does not turn it back."""
    try:
        with workspace.database.read() as connection:
            present = tokens.rows(connection)
    except StoreError:
        names = tokens.revoke_all(backup)
        note = (
            "The damaged database could not tell which tokens were revoked since the backup, so "
            "all are revoked now. Create them again: "
        )
    else:
        names = tokens.carry_over(backup, present)
        note = "These tokens came with the backup and work. Revoke any that should not: "
    return [f"{note}{', '.join(names)}."] if names else []


def _discard_derived(workspace: Workspace) -> None:
    workspace.database.clear_journal()
    shutil.rmtree(workspace.indexes, ignore_errors=True)
