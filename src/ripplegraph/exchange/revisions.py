"""A file that has been edited takes back what its earlier import said in the same context."""

from collections import defaultdict

import numpy as np

from ripplegraph.model.arrays import Array
from ripplegraph.model.statements import Kind, Method, Statements
from ripplegraph.model.time import NEVER, OPEN
from ripplegraph.space.session import WriteSession
from ripplegraph.store import memories, statements
from ripplegraph.store.memories import Link
from ripplegraph.writing.endings import retract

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
        _unlink_unnamed(session, updated, rows.where(~is_dropped & (rows.until > NEVER)))


def retract_closed(session: WriteSession, new: Statements, claims: Array) -> None:
    """A claim that now has an end supplants its open self, which would outlast it."""
    if not session.tx.began_at.statements or not (has_end := new.invalid_at < OPEN).any():
        return
    belief, ended = (
        session.adjacency.belief,
        session.adjacency.redirects.applied(new.where(has_end)),
    )
    rows = belief.rows(belief.same_pair(ended))
    rows = rows.where(_not_restated(rows, claims) & (rows.invalid_at == OPEN))
    if len(rows):
        closed = set(_keys(ended))
        retract(
            session,
            rows.where(np.array([each in closed for each in _keys(rows)])),
            is_automatic=True,
        )


def _not_restated(rows: Statements, claims: Array) -> Array:
    was_imported = (rows.kind == Kind.CLAIM) & (rows.method == Method.IMPORT)
    is_left: Array = was_imported & (rows.until > NEVER) & ~np.isin(rows.num, claims)
    return is_left


def _keys(rows: Statements) -> list[tuple[int, ...]]:
    return list(zip(*(rows.columns[name].tolist() for name in _CLAIM), strict=True))


def _unlink_unnamed(session: WriteSession, updated: list[int], staying: Statements) -> None:
    tx, named = session.tx, defaultdict(set)
    staying = statements.as_written(tx, staying)
    memory_of = statements.memories_of(tx, staying.num.tolist())
    columns = (each.tolist() for each in (staying.num, staying.source, staying.target))
    for num, *ends in zip(*columns, strict=True):
        named[memory_of[num]].update(ends)
    kept = {
        num: {each: kind for each, kind in own.items() if kind != Link.NAMED or each in named[num]}
        for num, own in memories.links(tx, updated).items()
    }
    memories.unlink(tx, list(kept))
    memories.link(tx, [(row, kept[num]) for num, row in memories.by_num(tx, kept).items()])
