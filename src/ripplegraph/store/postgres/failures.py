"""PostgreSQL's errors as ours. None quotes a row, which may be another space's."""

import re

from psycopg import Error, OperationalError, errors

from ripplegraph.model import errors as ours
from ripplegraph.store.postgres.address import Address

_LOST_CLASSES = ("08", "57P", "40", "25006")
"""The connection, a shutdown, a conflict between transactions, and a primary that is none now."""
_ATTEMPT = re.compile(
    r"- host: .*?, hostaddr: \S+: |Multiple connection attempts failed.*"
    r"|connection (failed|is bad): |connection to server (at|on) .*? failed: |\t.*"
)
"""Where each attempt to connect went, with addresses that a server's callers are not to learn."""
_REMEDIES = {
    "password": "Check the user and the password, in the URL or in PGPASSWORD.",
    'database ".*" does not exist': (
        "Check the name at the end of the URL, or make the database: "
        "CREATE DATABASE name OWNER user ENCODING 'UTF8' TEMPLATE template0"
    ),
    "pg_hba": "Let this host and user in, in the server's pg_hba.conf.",
}
"""By the words of a refusal to connect, since libpq gives it no code."""


def is_lost(error: Error) -> bool:
    """Whether another try may well succeed."""
    if error.sqlstate is None:
        return isinstance(error, OperationalError)
    return error.sqlstate.startswith(_LOST_CLASSES)


def cause_of(error: Error) -> str:
    lines = (
        _ATTEMPT.sub("", error.diag.message_primary or str(error)).replace("'", '"').splitlines()
    )
    return "; ".join(dict.fromkeys(" ".join(each.split()).rstrip(".") for each in lines if each))


def failure(error: Error, address: Address, *, has_begun: bool) -> ours.Error:
    cause = cause_of(error)
    if isinstance(error, errors.SqlclientUnableToEstablishSqlconnection):
        return ours.UnreachableError(
            f"A shard of {address} cannot be reached: {cause}. Nothing was stored, and spaces on "
            "other shards still work. Start its node, or give `ripplegraph db shard` its new URL."
        )
    if is_lost(error) and has_begun:
        return ours.ConnectionLostError(
            f"The connection to {address} was lost: {cause}. The write under way, if any, was not "
            "stored. Try again."
        )
    if is_lost(error):
        remedy = next(
            (each for words, each in _REMEDIES.items() if re.search(words, cause)),
            "Check that the database is running, and that its URL is right.",
        )
        return ours.UnreachableError(
            f"{address} cannot be reached: {cause}. Nothing was stored. {remedy}"
        )
    # A schema that the user may not use looks absent, until it is to be created.
    if isinstance(error, errors.InsufficientPrivilege | errors.DuplicateSchema):
        return ours.StoreError(
            f"The user of {address} lacks a right: {cause}. Nothing was stored. Connect as the "
            "user who owns the store's schema. A new store needs CREATE on the database, or an "
            "empty schema that the user owns."
        )
    if isinstance(error, errors.ProgramLimitExceeded) and "index row" in cause:
        return ours.InvalidInputError(
            "An id, name, alias, context or thread is too long for PostgreSQL, which indexes about "
            "2,600 bytes of each. Nothing was stored. Shorten it."
        )
    if isinstance(error, errors.DataCorrupted | errors.IndexCorrupted | errors.UndefinedTable):
        return ours.DamagedError(f"{address} is damaged: {cause}. Run `ripplegraph doctor`.")
    return ours.StoreError(
        f"The database {address} failed: {cause}. Nothing of this call was stored. Check its log, "
        "its disk, and the rights of the user."
    )
