"""Ending and retracting facts. Both only append to the log."""

import numpy as np

from ripplegraph.model.arrays import constant
from ripplegraph.model.statements import Kind, Statements
from ripplegraph.space.session import WriteSession
from ripplegraph.store import statements


def end(session: WriteSession, claims: Statements, moment: int) -> Statements:
    """A claim that starts at or after the end is a return of the value, and stands."""
    rows = _records_about(claims.where(claims.valid_at < moment), Kind.END)
    return session.append(rows.replace(invalid_at=constant(moment, len(rows), np.int64)))


def retract(session: WriteSession, claims: Statements) -> Statements:
    """What these claims replaced is filed on other triples, and is retracted there."""
    dependent = np.array(statements.about(session.tx, claims.num.tolist()), np.int32)
    rows = session.adjacency.belief.rows(dependent)
    replacements = rows.where(rows.kind == Kind.REPLACEMENT)
    return session.append(_records_about(claims + replacements, Kind.RETRACTION))


def _records_about(rows: Statements, kind: Kind) -> Statements:
    same = {name: rows.columns[name] for name in ("source", "relation", "target", "context")}
    return Statements.of(len(rows), kind=kind, about=rows.num, **same)
