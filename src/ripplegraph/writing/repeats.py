"""Recognising statements that were made before, by their context and content."""

import numpy as np

from ripplegraph.model.arrays import Array, is_constant
from ripplegraph.model.statements import AUTOMATIC, Kind, Statements
from ripplegraph.model.time import NEVER
from ripplegraph.space.session import Session
from ripplegraph.store import statements

_CONTENT = (
    *("kind", "source", "relation", "target", "context", "method"),
    *("confidence", "valid_at", "invalid_at", "digest"),
)
_MIXER = np.uint64(0x9E3779B97F4A7C15)


def number_claims(session: Session, rows: Statements, *, denied_too: bool) -> tuple[Array, Array]:
    """Which rows are new, and the number of each row once the new ones have been appended.

    With `denied_too`, a claim that someone has retracted is not new either.
    Rows are given and compared as written, so that unmerging leaves each entity its own.
    """
    belief, redirects = session.adjacency.belief, session.adjacency.redirects
    is_many = len(rows) > belief.horizon // 8
    known = (
        belief.layers.all_rows()
        if is_many
        else belief.rows(belief.same_pair(redirects.applied(rows)))
    )
    counts = known.until > NEVER
    if denied_too:
        is_denial = (known.kind == Kind.RETRACTION) & (known.method != AUTOMATIC)
        counts |= np.isin(known.num, known.about[is_denial])
    known = known.where(counts)
    if len(redirects.kept):
        moved = np.isin(known.source, redirects.kept) | np.isin(known.target, redirects.kept)
        known = known.with_rows(moved, statements.as_written(session.tx, known.where(moved)))
    original = _first_identical(known + rows)[len(known) :]
    is_new = original == np.arange(len(known), len(known) + len(rows))
    nums = np.concatenate((known.num, belief.horizon - 1 + is_new.cumsum()))
    return is_new, nums[original]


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
