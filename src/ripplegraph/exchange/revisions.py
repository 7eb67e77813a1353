"""A file that has been edited takes back what its earlier import said in the same context."""

import numpy as np

from ripplegraph.model.arrays import Array
from ripplegraph.model.statements import Kind, Method, Statements
from ripplegraph.model.time import NEVER, OPEN
from ripplegraph.space.session import WriteSession
from ripplegraph.store import memories, statements
from ripplegraph.writing.endings import retract
from ripplegraph.writing.memory_changes import links_without_a_fact

_CLAIM = ("source", "relation", "target", "context", "valid_at")


def retract_dropped(
    session: WriteSession, updated: list[int], claims: Array, contexts: list[int]
) -> None:
    """A link that a note no longer has goes with its old text."""
    if not updated or not (nums := statements.stated_in(session.tx, updated)):
        return
    rows = session.adjacency.belief.rows(np.array(nums, np.int32))
    is_dropped = _not_restated(rows, claims) & np.isin(rows.context, contexts)
    if is_dropped.any():
        retract(session, rows.where(is_dropped), is_automatic=True)
        staying = rows.where(~is_dropped & (rows.until > NEVER))
        memories.unlink_pairs(session.tx, links_without_a_fact(session.tx, updated, staying))


def retract_closed(session: WriteSession, new: Statements, claims: Array) -> None:
    """A claim that now has an end supplants its open self, which would outlast it."""
    if not session.tx.began_at.statements or not (has_end := new.invalid_at < OPEN).any():
        return
    belief = session.adjacency.belief
    ended = session.adjacency.redirects.applied(new.where(has_end))
    rows = belief.rows(belief.same_pair(ended))
    rows = rows.where(_not_restated(rows, claims) & (rows.invalid_at == OPEN))
    if len(rows):
        closed = set(ended.tuples(*_CLAIM))
        is_closed = np.array([each in closed for each in rows.tuples(*_CLAIM)])
        retract(session, rows.where(is_closed), is_automatic=True)


def _not_restated(rows: Statements, claims: Array) -> Array:
    was_imported = (rows.kind == Kind.CLAIM) & (rows.method == Method.IMPORT)
    is_left: Array = was_imported & (rows.until > NEVER) & ~np.isin(rows.num, claims)
    return is_left
