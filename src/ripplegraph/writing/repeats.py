"""Recognising statements that were made before, by their context and content."""

import numpy as np

from ripplegraph.model.arrays import Array, is_constant, locate, pack, sorted_with_order
from ripplegraph.model.statements import AUTOMATIC, Kind, Statements
from ripplegraph.model.time import NEVER
from ripplegraph.space.session import Session
from ripplegraph.store import memories, statements

_CONTENT = (
    *("kind", "source", "relation", "target", "context", "method"),
    *("confidence", "valid_at", "invalid_at", "about", "digest"),
)
_MIXER = np.uint64(0x9E3779B97F4A7C15)


def number_claims(session: Session, rows: Statements, *, denied_too: bool) -> tuple[Array, Array]:
    """Which rows are new, and the number of each row once the new ones have been appended.

    With `denied_too`, a claim that someone has retracted is not new either.
    Rows are given and compared as written, so that unmerging leaves each entity its own.
    """
    belief, known = session.adjacency.belief, _around(session, rows)
    counts = known.until > NEVER
    if denied_too:
        is_denial = (known.kind == Kind.RETRACTION) & (known.method != AUTOMATIC)
        counts |= np.isin(known.num, known.about[is_denial])
    known = as_written(session, known.where(counts))
    original = _first_identical(known + rows)[len(known) :]
    is_new = original == np.arange(len(known), len(known) + len(rows))
    nums = np.concatenate((known.num, belief.horizon - 1 + is_new.cumsum()))
    return is_new, nums[original]


def matched(session: Session, rows: Statements) -> Array:
    """For each row, the stored one that it repeats, or -1. A second repeats only a second."""
    known = _without_deleted_memories(session, as_written(session, _around(session, rows)))
    original = _first_identical(known + rows)
    stored, given = _with_turns(original[: len(known)]), _with_turns(original[len(known) :])
    order = stored.argsort()
    at, is_known = locate(stored[order], given)
    nums: Array = np.append(known.num[order], -1)[np.where(is_known, at, -1)]
    return nums


def _without_deleted_memories(session: Session, rows: Statements) -> Statements:
    """With the digests that they have in an export, where such a memory has no name."""
    if not session.tx.head.deleted_memories:
        return rows
    retracted = rows.num[(rows.until == NEVER) & (rows.digest != 0)]
    details = statements.details(session.tx, retracted.tolist())
    stored = memories.ids(session.tx, {each.memory or 0 for each in details.values()})
    digests = np.array(rows.digest)
    for num, each in details.items():
        if each.memory not in stored:
            digests[rows.num.searchsorted(num)] = each._replace(memory=None).digest
    return rows.replace(digest=digests)


def _with_turns(groups: Array) -> Array:
    """Each value, packed with how often it came before."""
    ordered, order = sorted_with_order(groups)
    turns = np.empty(len(groups), np.int64)
    turns[order] = np.arange(len(groups)) - ordered.searchsorted(ordered)
    return pack(groups, turns)


def _around(session: Session, rows: Statements) -> Statements:
    """Stored rows, among which are all that join the same entities as one of these."""
    belief = session.adjacency.belief
    if len(rows) > belief.layers.row_count // 8:
        return belief.layers.all_rows()
    return belief.rows(belief.same_pair(session.adjacency.redirects.applied(rows)))


def as_written(session: Session, rows: Statements) -> Statements:
    if not len(kept := session.adjacency.redirects.kept):
        return rows
    moved = np.isin(rows.source, kept) | np.isin(rows.target, kept)
    return rows.with_rows(moved, statements.as_written(session.tx, rows.where(moved)))


def _first_identical(rows: Statements) -> Array:
    """For each row, the position of the first with the same content."""
    columns = [rows.columns[name] for name in _CONTENT if not is_constant(rows.columns[name])]
    hashes = np.zeros(len(rows), np.uint64)
    for column in columns:
        hashes ^= column.view(np.uint64) if column.itemsize == 8 else column.astype(np.uint64)
        hashes *= _MIXER
        hashes ^= hashes >> np.uint64(29)
    order = hashes.argsort()
    hashes = hashes[order]
    # The hash only brings equal rows together. Their columns decide.
    again = (hashes[1:] == hashes[:-1]).nonzero()[0] + 1
    for column in columns:
        again = again[column[order[again]] == column[order[again - 1]]]
    if not len(again):
        return np.arange(len(rows))
    firsts = np.delete(np.arange(len(rows)), again)
    original = np.empty(len(rows), np.intp)
    original[order] = np.minimum.reduceat(order, firsts).repeat(np.diff(firsts, append=len(rows)))
    return original
