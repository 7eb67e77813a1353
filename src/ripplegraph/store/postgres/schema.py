"""The format of a PostgreSQL store: bringing it up to date, and telling whether it is whole."""

import zlib
from typing import get_args

from ripplegraph.model.errors import StoreError
from ripplegraph.store.database import Part, migrations, refuse_if_newer, script
from ripplegraph.store.postgres.address import Address
from ripplegraph.store.postgres.connection import Raw
from ripplegraph.store.sqlite.schema import layout

PARTS: tuple[Part, ...] = get_args(Part)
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


def _are_current(versions: dict[Part, int]) -> bool:
    return all(versions.get(part) == len(migrations(part)) for part in PARTS)


def _versions(raw: Raw, address: Address) -> dict[Part, int]:
    if raw.command("SELECT to_regclass('formats')") == [(None,)]:
        return {}
    versions = dict(raw.command("SELECT part, version FROM formats"))
    for part in PARTS:
        refuse_if_newer(str(address), part, versions.get(part, 0))
    return versions


def _migrate(raw: Raw, address: Address, versions: dict[Part, int]) -> None:
    # Creating one that exists would still need the right to.
    if raw.command("SELECT current_schema()") == [(None,)]:
        raw.command(f'CREATE SCHEMA "{address.schema}"')
    if not versions:
        raw.command("CREATE TABLE formats (part TEXT PRIMARY KEY, version INTEGER NOT NULL)")
    for part in PARTS:
        for path in migrations(part)[versions.get(part, 0) :]:
            raw.command(script(path, _TYPES))
        raw.command(
            f"DELETE FROM formats WHERE part = '{part}';"
            f"INSERT INTO formats VALUES ('{part}', {len(migrations(part))})"
        )
        # Statistics would call a new space tiny, and have all of it scanned for each lookup.
        raw.command(
            ";".join(
                f"ALTER TABLE {name} ALTER space SET STATISTICS 0"
                for name, table in layout(part).items()
                if "space" in table.columns
            )
        )


def faults(raw: Raw, part: Part) -> list[str]:
    present = set(
        raw.command(
            "SELECT table_name::text, column_name::text FROM information_schema.columns "
            "WHERE table_schema = current_schema()"
        )
    )
    wanted = ((name, column) for name, table in layout(part).items() for column in table.columns)
    return [f"the column {'.'.join(each)} is missing" for each in wanted if each not in present][:1]
