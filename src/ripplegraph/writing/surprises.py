"""Notes on where a stated fact turned out other than its writer is likely to expect."""

from collections.abc import Iterator
from itertools import chain

from ripplegraph.model.arrays import Array, distinct
from ripplegraph.model.shapes import Fact
from ripplegraph.model.statements import Kind, Statements
from ripplegraph.model.time import OPEN
from ripplegraph.space.view import View
from ripplegraph.store import entities

_LISTED = 20


def surprises(
    view: View, claims: Array, facts: list[Fact], appended: Statements, kin: Statements
) -> list[str]:
    """`facts` are those of `claims`, and `kin` the settled rows that `appended` bears on."""
    fact_of = dict(zip(claims.tolist(), facts, strict=True))
    stated = view.belief.rows(distinct(claims))
    notes = chain(
        _idle_replacements(view, appended.where(appended.kind == Kind.REPLACEMENT), kin, fact_of),
        _overruled(stated, fact_of, first_new=view.belief.horizon - len(appended)),
    )
    return list(dict.fromkeys(notes))[:_LISTED]


def _idle_replacements(
    view: View, replacements: Statements, kin: Statements, fact_of: dict[int, Fact]
) -> Iterator[str]:
    if not len(replacements):
        return
    # By what was cut at that time, since a replacement that is stated twice is no less effective.
    cut = set(zip(kin.pair.tolist(), kin.until.tolist(), strict=True))
    labels = entities.labels(
        view.tx, {*replacements.source.tolist(), *replacements.target.tolist()}
    )
    rows = replacements.tuples("invalid_at", "about", "source", "relation", "target")
    for pair, row in zip(replacements.pair.tolist(), rows, strict=True):
        time, claim, source, relation, target = row
        if (pair, time) not in cut:
            triple = (
                f"{labels[source][1]} {view.belief.vocabulary.names[relation]} {labels[target][1]}"
            )
            yield (
                f"{triple!r} was not ended: no such fact was open when {fact_of[claim].id} began. "
                "To replace another, give its fact id. If it has an end already, use end_fact."
            )


def _overruled(stated: Statements, fact_of: dict[int, Fact], first_new: int) -> Iterator[str]:
    for claim, given_end, cause in stated.tuples("num", "invalid_at", "cause"):
        fact = fact_of[claim]
        if given_end < OPEN and fact.invalid_at is None:
            yield (
                f"{fact.id} has no end, because another statement of it is open. To end it, use "
                "end_fact."
            )
        elif 0 <= cause < first_new and fact.invalid_at:
            yield (
                f"{fact.id} holds only until {fact.invalid_at}, by an end or a later value that "
                "was already stored. If it is the newest, state it again without a date."
            )
        if fact.conflict and fact.current:
            yield (
                f"{fact.source_name} now has conflicting values of {fact.relation}. Once you know "
                "which is the newer, give it a later `valid_at`, or end the other with end_fact."
            )
