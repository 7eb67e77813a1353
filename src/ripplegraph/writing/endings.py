"""Ending and retracting facts. Both only append to the log."""

import numpy as np

from ripplegraph.model.arrays import constant
from ripplegraph.model.statements import AUTOMATIC, Kind, Method, Statements
from ripplegraph.space.derived import records_about
from ripplegraph.space.session import WriteSession
from ripplegraph.store import statements


def end(session: WriteSession, claims: Statements, moment: int) -> Statements:
    """A claim that starts at or after the end is a return of the value, and stands."""
    rows = records_about(session, claims.where(claims.valid_at < moment), Kind.END)
    return session.append(rows.replace(invalid_at=constant(moment, len(rows), np.int64)))


def retract(session: WriteSession, claims: Statements, *, is_automatic: bool = False) -> Statements:
    """What these claims replaced is filed on other triples, and is retracted there.

    An automatic retraction says that their grounds are gone, not that anyone denies them.
    """
    dependent = np.array(statements.about(session.tx, claims.num.tolist()), np.int32)
    rows = session.adjacency.belief.rows(dependent)
    replacements = rows.where(rows.kind == Kind.REPLACEMENT)
    method = AUTOMATIC if is_automatic else Method.MANUAL
    return session.append(records_about(session, claims + replacements, Kind.RETRACTION, method))
