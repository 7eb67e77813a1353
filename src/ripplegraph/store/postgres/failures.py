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


def is_lost(error: Error) -> bool:
    """Whether another try may well succeed."""
    if error.sqlstate is None:
        return isinstance(error, OperationalError)
    return error.sqlstate.startswith(_LOST_CLASSES)


def _cause(error: Error) -> str:
    lines = (
        _ATTEMPT.sub("", error.diag.message_primary or str(error)).replace("'", '"').splitlines()
    )
    return "; ".join(dict.fromkeys(" ".join(each.split()).rstrip(".") for each in lines if each))


def failure(error: Error, address: Address, *, has_begun: bool) -> ours.Error:
    cause = _cause(error)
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
        return ours.UnreachableError(
            f"{address} cannot be reached: {cause}. Nothing was stored. Check that the database "
            "is running, and that its URL is right."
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
