"""The spaces of a workspace."""

import os
from typing import NamedTuple

from ripplegraph.model import time
from ripplegraph.store.database import Connection, key_of_digest, space_digest

# A call that stored nothing may leave a row at version 0.
_WRITTEN = "FROM spaces WHERE version > 0"
_LISTED = 20


class Summary(NamedTuple):
    name: str
    entities: int
    statements: int
    memories: int
    written_at: int


def count(connection: Connection) -> int:
    found: int = connection.run(f"SELECT count(*) {_WRITTEN}")[0][0]
    return found


def names(connection: Connection) -> list[str]:
    return [name for (name,) in connection.run(f"SELECT name {_WRITTEN} ORDER BY name")]


def listed(among: list[str]) -> str:
    """The first of these names, for a message."""
    more = f" and {len(among) - _LISTED:,} more" if len(among) > _LISTED else ""
    return ", ".join(map(repr, among[:_LISTED])) + more


def page(connection: Connection, limit: int, offset: int) -> list[Summary]:
    """By name."""
    sql = (
        "SELECT name, entities - "
        "(SELECT count(*) FROM entities WHERE space = own.space AND merged_into IS NOT NULL), "
        "claims, memories - deleted_memories, written_at "
        f"FROM (SELECT * {_WRITTEN} ORDER BY name LIMIT ? OFFSET ?) AS own ORDER BY name"
    )
    return [Summary(*row) for row in connection.run(sql, limit, offset)]


def tokens_of(connection: Connection, digest: str, versions: list[int]) -> dict[int, str]:
    """Of those that the space with this `space_digest` descends from."""
    if connection.numbers_spaces_by_name:
        space = key_of_digest(digest)
    else:
        every = connection.run("SELECT space, name FROM spaces")
        space = next((number for number, name in every if space_digest(name) == digest), -1)
    sql = "SELECT version, token FROM versions WHERE space = ? AND version IN ??"
    return dict(connection.run(sql, space, versions))


def disown_indexes(connection: Connection, among: list[str]) -> None:
    """Cut these spaces off from their past versions, so that no index or cached result fits."""
    sql = "SELECT space, version, epoch FROM spaces WHERE name IN ??"
    for space, version, epoch in connection.run(sql, among):
        token, epoch = os.urandom(8).hex(), max(time.now(), epoch + 1)
        connection.run(
            "UPDATE spaces SET token = ?, epoch = ? WHERE space = ?", token, epoch, space
        )
        connection.run("DELETE FROM versions WHERE space = ?", space)
        connection.run("INSERT INTO versions VALUES (?, ?, ?)", space, version, token)
