"""The format of a PostgreSQL store: bringing it up to date, and telling whether it is whole."""

import zlib

from psycopg import errors

from ripplegraph.model.errors import StoreError
from ripplegraph.store.database import PARTS, Part, migrations, refuse_if_newer, script
from ripplegraph.store.postgres.address import Address
from ripplegraph.store.postgres.connection import Raw
from ripplegraph.store.postgres.shards import Shards, tables
from ripplegraph.store.sqlite.schema import layout

_TYPES = {
    "{space}": "BIGINT",
    "{big}": "BIGINT",
    # Bytewise, as in SQLite, and so the same under any locale or version of the C library.
    "{text}": 'TEXT COLLATE "C"',
    "{bytes}": "BYTEA",
    "{clustered}": "",
}


def gate(address: Address) -> str:
    """The key of the lock that every write shares, and a migration or a restore takes alone."""
    return f"{zlib.crc32(address.schema.encode()) >> 1}, 0"


def bring_up_to_date(raw: Raw, address: Address) -> None:
    if _are_current(versions := _versions(raw, address)):
        return
    [(encoding, server)] = raw.command(
        "SELECT current_setting('server_encoding'), current_setting('server_version_num')::int"
    )
    if encoding != "UTF8" or server < 150_000:
        raise StoreError(
            f"{address} is PostgreSQL {server // 10_000} in {encoding}. Ripplegraph needs 15 or "
            "later, and a database made with ENCODING 'UTF8'."
        )
    # The lock comes before the transaction, whose view of the catalogue might else be stale.
    raw.command(f"SELECT pg_advisory_lock({gate(address)})")
    raw.command("BEGIN ISOLATION LEVEL READ COMMITTED")
    if not _are_current(versions := _versions(raw, address)):
        _migrate(raw, address, versions)
    raw.command(f"COMMIT; SELECT pg_advisory_unlock({gate(address)})")


def _are_current(versions: dict[str, int]) -> bool:
    return all(versions.get(part) == len(migrations(part)) for part in PARTS)


def _versions(raw: Raw, address: Address) -> dict[str, int]:
    if raw.command("SELECT to_regclass('formats')") == [(None,)]:
        return {}
    versions = dict(raw.command("SELECT part, version FROM formats"))
    for part in PARTS:
        refuse_if_newer(str(address), part, versions.get(part, 0))
    return versions


def shards_of(raw: Raw, address: Address) -> Shards | None:
    return Shards.recorded(address.schema, _versions(raw, address))


def _migrate(raw: Raw, address: Address, versions: dict[str, int]) -> None:
    if not (shards := Shards.recorded(address.schema, versions)):
        raw.command(upgrading(address.schema))
        return
    # Each node commits by itself, so none is changed unless all are there.
    raw.command("SELECT count(*) FROM spaces WHERE space < 0")
    raw.command(shards.unpartitioning())
    raw.command(upgrading(address.schema))
    for number in shards.numbers:
        raw.command(shards.sending(number, upgrading(shards.on_node(number))))
    raw.command(";".join(shards.partitioning()))


def upgrading(schema: str) -> str:
    """A statement that brings the first schema of the search path up from any format, or none."""
    steps = [
        # Creating one that exists would still need the right to.
        f'IF current_schema() IS NULL THEN CREATE SCHEMA "{schema}"; END IF;',
        "IF to_regclass('formats') IS NULL THEN",
        "CREATE TABLE formats (part TEXT PRIMARY KEY, version INTEGER NOT NULL); END IF;",
    ]
    for part in PARTS:
        steps.append(f"INSERT INTO formats VALUES ('{part}', 0) ON CONFLICT DO NOTHING;")
        steps += (
            f"UPDATE formats SET version = {version} WHERE part = '{part}' AND version < {version};"
            f"\nIF FOUND THEN EXECUTE $script$\n{script(path, _TYPES)}$script$; END IF;"
            for version, path in enumerate(migrations(part), 1)
        )
    # Statistics would call a new space tiny, and have all of it scanned for each lookup.
    steps += (f"ALTER TABLE {name} ALTER space SET STATISTICS 0;" for name in tables())
    return "DO $upgrade$ BEGIN\n" + "\n".join(steps) + "\nEND $upgrade$"


def faults(raw: Raw, part: Part) -> list[str]:
    own = "FROM pg_class WHERE relnamespace = current_schema()::regnamespace"
    kinds = dict(raw.command(f"SELECT relname::text, relkind::text {own}"))
    columns = set(
        raw.command(
            "SELECT table_name::text, column_name::text FROM information_schema.columns "
            "WHERE table_schema = current_schema()"
        )
    )
    absent = []
    for name, table in layout(part).items():
        absent += [f"table {name}"] * (name not in kinds)
        absent += [f"column {name}.{each}" for each in table.columns if (name, each) not in columns]
        # A partitioned table has its indexes on the shards.
        if kinds.get(name) == "r":
            absent += [f"index {each}" for each in table.indexes if each not in kinds]
    return [f"the {absent[0]} is missing"] if absent else _faults_of_nodes(raw, part)


def _faults_of_nodes(raw: Raw, part: Part) -> list[str]:
    """No space has such a number, and every partition is asked for it."""
    asking = (f"SELECT * FROM {name} WHERE space < 0" for name in tables() if name in layout(part))
    try:
        raw.command(";".join(asking))
    except (errors.UndefinedTable, errors.UndefinedColumn) as error:
        return [f"on a shard, {error.diag.message_primary}"]
    return []
