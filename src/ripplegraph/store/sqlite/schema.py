"""The format of an SQLite file: bringing it up to date, and telling whether it is whole."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import cache
from typing import NamedTuple

from ripplegraph.store.database import Part, migrations, script

_TYPES = {
    "{space}": "INTEGER",
    "{big}": "INTEGER",
    "{text}": "TEXT",
    "{bytes}": "BLOB",
    "{clustered}": "WITHOUT ROWID",
}
_FAULTS_LISTED = 5
_SIGNS_OF_DAMAGE = (
    *(
        "Could not decode",
        "unsupported file format",
        "no such table",
        "no such column",
        "malformed",
    ),
    *("already exists", "duplicate column"),
)
"""Errors with no code of their own. The last two come of migrating from a wrong version."""
_LAYOUT = (
    "SELECT 'the ' || type || ' ' || name FROM sqlite_master WHERE sql IS NOT NULL UNION ALL "
    "SELECT 'the column ' || own.name || '.' || field.name FROM sqlite_master AS own, "
    "pragma_table_info(own.name) AS field WHERE own.type = 'table'"
)


class Table(NamedTuple):
    columns: list[str]
    key: list[str]
    indexes: list[str]


@cache
def layout(part: Part) -> dict[str, Table]:
    """The tables that the migrations make, in any database."""
    with closing(sqlite3.connect(":memory:")) as model:
        migrate(model, part)
        names = model.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
        fields = {name: model.execute(f"PRAGMA table_info({name})").fetchall() for (name,) in names}
        sql = "SELECT tbl_name, name FROM sqlite_master WHERE type = 'index' AND sql IS NOT NULL"
        indexes = model.execute(sql).fetchall()
    return {
        name: Table(
            [each[1] for each in own],
            [key for place, key in sorted((each[5], each[1]) for each in own) if place],
            [index for table, index in indexes if table == name],
        )
        for name, own in fields.items()
    }


@contextmanager
def parsing() -> Iterator[None]:
    """SQLite's complaint about a schema quotes it, and Python fails to decode that complaint."""
    try:
        yield
    except UnicodeDecodeError:
        raise sqlite3.DatabaseError("malformed database schema") from None


def version_of(raw: sqlite3.Connection) -> int:
    version: int = raw.execute("PRAGMA user_version").fetchall()[0][0]
    return version


def migrate(raw: sqlite3.Connection, part: Part, until: int | None = None) -> None:
    scripts = migrations(part)[:until]
    for path in scripts[version_of(raw) :]:
        for statement in script(path, _TYPES).split(";\n"):
            raw.execute(statement)
    raw.execute(f"PRAGMA user_version = {len(scripts)}")


@parsing()
def missing(raw: sqlite3.Connection, part: Part) -> list[str]:
    """The tables, indexes and columns that a file of its version should have, and it has not."""
    with closing(sqlite3.connect(":memory:")) as model:
        migrate(model, part, version_of(raw))
        present = set(raw.execute(_LAYOUT))
        return [name for (name,) in model.execute(_LAYOUT) if (name,) not in present]


@parsing()
def faults(raw: sqlite3.Connection, part: Part) -> list[str]:
    if absent := missing(raw, part):
        return [f"{absent[0]} is missing"]
    found = raw.execute(f"PRAGMA integrity_check({_FAULTS_LISTED})").fetchall()
    lines = (line for (text,) in found for line in text.splitlines())
    return [line for line in lines if line != "ok" and not line.startswith("***")]


def is_damage(error: sqlite3.DatabaseError) -> bool:
    """As opposed to a full disk, a lock or a lack of rights."""
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    is_corrupt = code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
    return is_corrupt or any(sign in str(error) for sign in _SIGNS_OF_DAMAGE)
