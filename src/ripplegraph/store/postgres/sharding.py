"""Spreading the spaces of a store over several nodes, through postgres_fdw."""

import zlib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing
from typing import NamedTuple

import psycopg
from psycopg import errors, sql

from ripplegraph.model.errors import BusyError, Error, InvalidInputError, StoreError
from ripplegraph.store.opening import require_postgres_url
from ripplegraph.store.postgres import schema
from ripplegraph.store.postgres.address import Address
from ripplegraph.store.postgres.connection import SETTINGS, Raw
from ripplegraph.store.postgres.failures import failure
from ripplegraph.store.postgres.pool import connect
from ripplegraph.store.postgres.shards import Shards, tables

LOCK_PATIENCE_SECONDS = 20.0
"""Short, since every other call queues behind a lock that is waited for."""

_SECRET = ("password", "sslpassword")
_OF_THE_USER = ("user", *_SECRET)
_SET_BY_THE_WRAPPER = ("client_encoding", "fallback_application_name")


class Sharded(NamedTuple):
    nodes: list[str]
    statements: list[str]
    """Without passwords."""
    was_sharded: bool
    spaces: list[int]
    """How many each node has. Empty after a dry run."""


class _Step(NamedTuple):
    sql: str
    node: Address | None = None
    """The one to blame if it fails."""


def shard(url: str, node_urls: Sequence[str], *, dry_run: bool = False) -> Sharded:
    """Move a store's spaces to these nodes. If it is sharded, they are its nodes' new addresses."""
    address, nodes = Address(url), [*map(_node, node_urls)]
    if not nodes:
        raise InvalidInputError("Give the URL of each node.")
    try:
        with closing(connect(address)) as raw:
            if not dry_run:
                schema.bring_up_to_date(raw, address)
                raw.command(f"SET lock_timeout = {round(1000 * LOCK_PATIENCE_SECONDS)}")
                raw.command(f"SELECT pg_advisory_lock({schema.gate(address)})")
            present = schema.shards_of(raw, address)
            if present and present.total != len(nodes):
                raise InvalidInputError(
                    f"{address} has {present.total} shards, and that cannot change in place. Shard "
                    "an empty store over the new nodes, and fill it with `ripplegraph db copy`."
                )
            shards = present or Shards(address.schema, len(nodes), _mark(raw))
            steps = _readdressing if present else _sharding
            if not dry_run:
                for step in steps(shards, nodes, hides=False):
                    _run(raw, step, address)
            shown = [step.sql for step in steps(shards, nodes, hides=True)]
            counts = [] if dry_run else [_count_spaces(raw, shards, n) for n in shards.numbers]
            return Sharded([*map(str, nodes)], shown, bool(present), counts)
    except errors.LockNotAvailable:
        raise _busy(address) from None
    except psycopg.Error as error:
        raise failure(error, address, has_begun=False) from None


def _node(url: str) -> Address:
    require_postgres_url(url, "The URL of a node")
    if (node := Address(url)).schema != "ripplegraph":
        raise InvalidInputError(f"Leave `schema` out of {node}. Each shard is given its own.")
    return node


def _mark(raw: Raw) -> int:
    found = raw.command(
        "SELECT system_identifier, oid FROM pg_control_system(), pg_database "
        "WHERE datname = current_database()"
    )
    return zlib.crc32(repr(found).encode()) >> 1


def _count_spaces(raw: Raw, shards: Shards, number: int) -> int:
    found = raw.command(f"SELECT count(*) FROM {shards.name(number)}.spaces WHERE version > 0")
    return int(found[0][0])


def _sharding(shards: Shards, nodes: list[Address], *, hides: bool) -> Iterator[_Step]:
    """Only the nodes' empty tables are committed before the end."""
    yield from _beginning(shards)
    for extension in ("postgres_fdw", "dblink"):
        yield _Step(f"CREATE EXTENSION IF NOT EXISTS {extension} SCHEMA public")
    for number, node in enumerate(nodes):
        yield from _server(shards.name(number), node, hides=hides)
        yield _Step(shards.sending(number, _require_unused(shards.on_node(number))), node)
    for number, node in enumerate(nodes):
        yield _Step(shards.sending(number, schema.upgrading(shards.on_node(number))), node)
    for name in (shards.aside, *map(shards.name, shards.numbers)):
        yield _Step(f"CREATE SCHEMA {name}")
    # Every read begins there, so none is left halfway, holding another table.
    yield _Step("LOCK TABLE ONLY spaces")
    yield from map(_Step, shards.partitioning())
    for table in tables():
        yield _Step(_moving(f"{shards.aside}.{table}", table))
    yield _Step(shards.recording())
    yield _Step("COMMIT")


def _readdressing(shards: Shards, nodes: list[Address], *, hides: bool) -> Iterator[_Step]:
    yield from _beginning(shards)
    yield _Step("LOCK TABLE ONLY spaces")
    for number, node in enumerate(nodes):
        yield _Step(f"DROP SERVER {shards.name(number)} CASCADE")
        yield from _server(shards.name(number), node, hides=hides)
        complaint = (
            f"it lacks shard {number}, the schema {shards.on_node(number)}. Give the nodes in "
            "their first order. To move to other nodes, use `ripplegraph db copy`"
        )
        check = _refusing({"to_regclass('spaces') IS NULL": complaint})
        yield _Step(shards.sending(number, check), node)
    yield from map(_Step, shards.attaching())
    yield _Step("COMMIT")


def _beginning(shards: Shards) -> Iterator[_Step]:
    yield _Step("BEGIN ISOLATION LEVEL READ COMMITTED")
    yield _Step(f'SET LOCAL search_path = "{shards.schema}"')


def _server(name: str, node: Address, *, hides: bool) -> Iterator[_Step]:
    given = {key: each for key, each in node.parameters.items() if key not in _SET_BY_THE_WRAPPER}
    user = {key: given.pop(key) for key in _OF_THE_USER if key in given}
    if hides:
        user |= {key: "********" for key in _SECRET if key in user}
    settings = [f"-c {key}={value}" for key, value in SETTINGS.items()]
    given["options"] = " ".join([*settings, given.get("options", "")]).strip()
    options = _options(given | {"batch_size": "1000"})
    yield _Step(f"CREATE SERVER {name} FOREIGN DATA WRAPPER postgres_fdw{options}")
    yield _Step(f"CREATE USER MAPPING FOR CURRENT_USER SERVER {name}{_options(user)}")


def _options(values: Mapping[str, str]) -> str:
    listed = ", ".join(f'"{key}" {sql.quote(value)}' for key, value in values.items())
    return f" OPTIONS ({listed})" if listed else ""


def _refusing(complaints: Mapping[str, str]) -> str:
    """Each is raised if its condition holds."""
    checks = (
        f"IF {when} THEN RAISE {sql.quote(text)}; END IF;" for when, text in complaints.items()
    )
    return "DO $$ BEGIN\n" + "\n".join(checks) + "\nEND $$"


def _require_unused(node_schema: str) -> str:
    """Nothing on a node is ever deleted from here, since it may be all that is left of a store."""
    is_unfit = (
        "current_setting('server_encoding') <> 'UTF8' "
        "OR current_setting('server_version_num')::int < 150000"
    )
    unfit = "a node needs PostgreSQL 15 or later, and a database made with ENCODING 'UTF8'"
    used = (
        "it has spaces from an earlier attempt or an earlier store. If nothing uses them, run "
        f"there: DROP SCHEMA {node_schema} CASCADE"
    )
    return (
        f"{_refusing({is_unfit: unfit})};\n"
        "DO $made$ BEGIN IF to_regclass('spaces') IS NOT NULL THEN\n"
        f"{_refusing({'EXISTS (SELECT FROM spaces)': used})};\nEND IF; END $made$"
    )


def _moving(source: str, target: str) -> str:
    digest = "(SELECT (count(*), sum(hashtextextended(own::text, 0))) FROM {} AS own)".format
    differs = f"{digest(source)} IS DISTINCT FROM {digest(target)}"
    complaint = f"the rows of {target} on the nodes differ from those that were sent"
    return (
        f"INSERT INTO {target} SELECT * FROM {source};\n"
        f"{_refusing({differs: complaint})};\nTRUNCATE {source}"
    )


def _run(raw: Raw, step: _Step, address: Address) -> None:
    try:
        raw.command(step.sql)
    except psycopg.Error as error:
        # Without its cause, which may quote a statement that has a password.
        raise _failure(error, step, address) from None


def _failure(error: psycopg.Error, step: _Step, address: Address) -> Error:
    if isinstance(error, errors.LockNotAvailable):
        return _busy(address)
    said = [error.diag.message_primary or str(error)]
    # Other details may quote rows.
    if step.node and (error.sqlstate or "").startswith(("08", "2F")):
        said.append(error.diag.message_detail or "")
    cause = " ".join(": ".join(filter(None, said)).split()).rstrip(".")
    if step.sql == "COMMIT":
        return StoreError(f"The commit failed: {cause}. No space is lost. Run this again.")
    if step.node:
        return StoreError(
            f"The coordinator cannot use the node {step.node}: {cause}. The store was not changed."
        )
    remedy = "Mend that, and run this again."
    if isinstance(error, errors.InsufficientPrivilege):
        remedy = (
            "Have a superuser create the extensions postgres_fdw and dblink, and grant this user "
            "USAGE on the foreign data wrapper postgres_fdw and CREATE on the database."
        )
    return StoreError(f"{address} was not changed, since sharding failed: {cause}. {remedy}")


def _busy(address: Address) -> BusyError:
    return BusyError(
        f"A long read or write is under way in {address}, so it was not changed. Let that finish, "
        "or stop the servers, and run this again."
    )
