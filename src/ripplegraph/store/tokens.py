"""A server's tokens. They belong to the workspace, and only their digests are kept."""

import hashlib
import json
import os
from typing import Any, NamedTuple

from ripplegraph.model import time
from ripplegraph.model.errors import DamagedError, InvalidInputError, NotFoundError
from ripplegraph.store.database import Connection, Database, looked_up

_SELECT = "SELECT name, spaces, can_write, created_at, revoked_at FROM tokens"


class Grant(NamedTuple):
    name: str
    spaces: list[str] | None
    """None for all."""
    can_write: bool
    created_at: int = 0
    revoked_at: int | None = None


def create(database: Database, grant: Grant) -> str:
    """Returns the token, which cannot be had again."""
    token, spaces = f"rg_{os.urandom(32).hex()}", grant.spaces and json.dumps(grant.spaces)
    with database.write() as connection:
        connection.run("DELETE FROM tokens WHERE name = ? AND revoked_at IS NOT NULL", grant.name)
        if connection.run(f"{_SELECT} WHERE name = ?", grant.name):
            raise InvalidInputError(
                f"A token is called {grant.name!r}. Revoke it, or use another name."
            )
        values = (grant.name, _digest(token), spaces, int(grant.can_write), time.now())
        connection.run("INSERT INTO tokens VALUES (?, ?, ?, ?, ?, NULL)", *values)
    return token


def revoke(database: Database, name: str) -> Grant:
    """Its row stays, so that revoking the last token does not open a server to all."""
    with database.write() as connection:
        sql = "UPDATE tokens SET revoked_at = coalesce(revoked_at, ?) WHERE name = ?"
        connection.run(sql, time.now(), name)
        if not (found := connection.run(f"{_SELECT} WHERE name = ?", name)):
            raise NotFoundError(f"No token is called {name!r}. `token list` shows them.")
    return _grant(found[0])


def every(database: Database) -> list[Grant]:
    """The revoked too."""
    with database.read() as connection:
        return [*map(_grant, connection.run(f"{_SELECT} ORDER BY name"))]


def are_in_use(database: Database) -> bool:
    return bool(looked_up(database, lambda connection: connection.run(f"{_SELECT} LIMIT 1")))


def grant_of(database: Database, token: str) -> Grant | None:
    sql = f"{_SELECT} WHERE digest = ? AND revoked_at IS NULL"
    found = looked_up(database, lambda connection: connection.run(sql, _digest(token)))
    return _grant(found[0]) if found else None


def rows(connection: Connection) -> list[Any]:
    """Raises StoreError unless they can be trusted."""
    sql = "SELECT name, digest, spaces, can_write, created_at, revoked_at FROM tokens"
    found = connection.run(sql)
    keys = [key for row in found for key in enumerate(row[:2])]
    is_whole = all(isinstance(key, str) for _, key in keys) and len(set(keys)) == len(keys)
    if not is_whole or any(None in row[3:5] for row in found):
        raise DamagedError("The tokens are damaged. Run `ripplegraph doctor`.")
    return found


def carry_over(backup: Connection, present: list[Any]) -> list[str]:
    """Put a workspace's `rows` in a backup. Returns the names that work and only the backup has.

    A name never leaves the table, so each token that was revoked since the backup loses its place.
    """
    revoked = dict(backup.run("SELECT digest, revoked_at FROM tokens WHERE revoked_at IS NOT NULL"))
    backup.run_many("DELETE FROM tokens WHERE name = ? OR digest = ?", [row[:2] for row in present])
    its_own = backup.run("SELECT name FROM tokens WHERE revoked_at IS NULL ORDER BY name")
    backup.run_many(
        "INSERT INTO tokens VALUES (?, ?, ?, ?, ?, ?)",
        [(*row[:-1], row[-1] or revoked.get(row[1])) for row in present],
    )
    return [name for (name,) in its_own]


def revoke_all(connection: Connection) -> list[str]:
    """Returns the names of those that worked."""
    names = connection.run("SELECT name FROM tokens WHERE revoked_at IS NULL ORDER BY name")
    connection.run("UPDATE tokens SET revoked_at = ? WHERE revoked_at IS NULL", time.now())
    return [name for (name,) in names]


def _grant(row: tuple[str, str | None, int, int, int | None]) -> Grant:
    name, spaces, can_write, created_at, revoked_at = row
    return Grant(
        name, json.loads(spaces) if spaces else None, bool(can_write), created_at, revoked_at
    )


def _digest(token: str) -> str:
    """A token is 256 random bits, so a quick hash is as safe as a slow one."""
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()
