"""Whether a fact still holds."""

from typing import Literal

import numpy as np
from pydantic import Field

from ripplegraph.graph.timeline import fact_spans, one_per_fact
from ripplegraph.index.adjacency.walk import FilteredWalk
from ripplegraph.model.arguments import FactFilters, Name
from ripplegraph.model.arrays import Array, distinct, greatest, merged, united
from ripplegraph.model.entities import EntityRow
from ripplegraph.model.names import fact_id
from ripplegraph.model.shapes import Fact, Shape
from ripplegraph.model.statements import NO_ROWS, Kind, Statements, pair_key
from ripplegraph.model.time import DAY, NEVER, UNKNOWN
from ripplegraph.operations.registry import operation
from ripplegraph.space.facts import read_facts, whole_facts
from ripplegraph.space.handle import Space
from ripplegraph.space.resolve import resolve
from ripplegraph.space.thin_answers import Question
from ripplegraph.space.view import View

Status = Literal["current", "ended", "scheduled", "conflict", "unknown"]

_AT_MOST_BY_COINCIDENCE = 3
_BY_TIMING = (
    "Nothing was stated to replace it: `replaced_by` lists facts only because they began as it "
    "ended."
)


class CheckFact(FactFilters):
    source: Name = Field(description="The entity: its id, name or alias.")
    relation: Name = Field(description="The relation, or its inverse.")
    target: Name | None = Field(None, description="Without it, any target.")
    limit: int = Field(20, ge=1, le=1000, description="How many facts in each list.")
    offset: int = Field(
        0, ge=0, le=2**31, description="How many of the latest to skip in `history`."
    )


class Checked(Shape):
    status: Status
    facts: list[Fact]
    facts_total: int
    replaced_by: list[Fact]
    history: list[Fact]
    history_total: int
    notes: list[str]


@operation("read", "source", "relation", "target")
def check_fact(space: Space, arguments: CheckFact) -> Checked:
    """Say whether a fact holds: current, ended, scheduled, conflict or unknown.

    `facts` are those behind the status, and `replaced_by` what took over from an ended one.
    `history` runs oldest first, and has the other values too if the relation is exclusive.
    """
    with space.read() as session:
        source, view = resolve(session.tx, arguments.source), View(session, arguments)
        target = resolve(session.tx, arguments.target) if arguments.target else None
        walk = view.walk([arguments.relation], "out").at_any_time()
        every_value = _claims_from(walk, source.num)
        claims = every_value
        if target:
            pair = pair_key(np.array([source.num]), np.array([target.num]))
            claims = every_value.where(every_value.pair == pair)
        status, deciding = _status(claims, view.moment)
        facts, facts_total = _latest(view, deciding, arguments.limit)
        if status == "current" and any(fact.conflict for fact in facts):
            status = "conflict"
            facts, facts_total = _latest(view, _with_rivals(view, deciding), arguments.limit)
        successors = NO_ROWS
        if status == "ended":
            successors = _stated_successors(view, deciding)
            if not len(successors):
                successors = _likely_successors(view, walk, source.num, deciding, every_value)
                view.notes += [_BY_TIMING] if len(successors) else []

        related = [claims.num, successors.num]
        if target:
            roles = 2 * every_value.relation + (every_value.source != source.num)
            one_at_a_time = view.belief.vocabulary.rules.slot[roles] >= 0
            related += [every_value.num[one_at_a_time], _rivals(view, claims).num]
        history, history_total = _latest(
            view, view.belief.rows(merged(*related)), arguments.limit, arguments.offset
        )
        if status == "unknown":
            view.notes += _why_unknown(view, source, target, every_value, arguments)
        return Checked(
            status=status,
            facts=facts,
            facts_total=facts_total,
            replaced_by=read_facts(view, _latest_first(successors)[::-1][: arguments.limit]),
            history=history,
            history_total=history_total,
            notes=view.notes,
        )


def _claims_from(walk: FilteredWalk, entity: int) -> Statements:
    return walk.belief.rows(distinct(walk.steps(np.array([entity])).statement))


def _status(claims: Statements, moment: int) -> tuple[Status, Statements]:
    """The status, and the claims that decide it."""
    if (holding := (claims.valid_at <= moment) & (moment < claims.until)).any():
        return "current", claims.where(holding)
    if (coming := (claims.valid_at > moment) & (claims.until > claims.valid_at)).any():
        return "scheduled", claims.where(coming)
    if len(claims):
        return "ended", claims.where(claims.until == claims.until.max())
    return "unknown", claims


def _latest(view: View, claims: Statements, limit: int, offset: int = 0) -> tuple[list[Fact], int]:
    """A page of their facts, counted from the latest but listed oldest first, and their total."""
    facts = _latest_first(claims, offset + limit)[offset:]
    return read_facts(view, facts[::-1]), int(np.count_nonzero(one_per_fact(claims)))


def _latest_first(claims: Statements, count: int | None = None) -> Array:
    is_first = one_per_fact(claims)
    starts, ends, facts = (each[is_first] for each in (*fact_spans(claims), claims.fact))
    latest: Array = facts[greatest(count or len(facts), starts, ends, facts)]
    return latest


def _with_rivals(view: View, claims: Statements) -> Statements:
    rivals = view.belief.rows(view.belief.rivals(claims))
    deciding = _status(rivals.where(rivals.until > NEVER), view.moment)[1]
    return view.belief.rows(merged(claims.num, deciding.num))


def _rivals(view: View, claims: Statements) -> Statements:
    """The claims that pass the filters and compete with these for an exclusive relation."""
    rivals = view.belief.rows(view.belief.rivals(claims))
    return rivals.where(view.selection.at_any_time().sees(rivals))


def _stated_successors(view: View, ended: Statements) -> Statements:
    """What ended these claims, or was the next value of an exclusive relation as they ended."""
    belief = view.belief
    causes = belief.rows(distinct(ended.cause[ended.cause >= 0]))
    named = causes.about[causes.kind == Kind.REPLACEMENT]
    found = causes.where(causes.kind == Kind.CLAIM) + belief.rows(distinct(named))
    return belief.rows(united(found.num, _begun_at_end(view, ended, _rivals(view, ended)).num))


def _likely_successors(
    view: View, walk: FilteredWalk, source: int, ended: Statements, every_value: Statements
) -> Statements:
    """What of the same relation began as these claims ended, with one end in the same place."""
    if view.belief.vocabulary.rules.exclusive[ended.relation].any():
        return NO_ROWS
    if len(found := _begun_at_end(view, ended, every_value)):
        return found
    # The other end may have stayed: one blocker of a ticket gives way to another.
    targets = distinct(np.where(ended.source == source, ended.target, ended.source))
    at_targets = view.belief.rows(distinct(walk.reversed().steps(targets).statement))
    found = _begun_at_end(view, ended, at_targets)
    return found if len(distinct(found.fact)) <= _AT_MOST_BY_COINCIDENCE else NO_ROWS


def _begun_at_end(view: View, ended: Statements, candidates: Statements) -> Statements:
    """Those whose fact starts on the day of the end or within a day after it.

    An undated one counts if it was recorded after the end was, and within a day of it.
    """
    end, start = int(ended.until[0]), int(whole_facts(view.belief, ended).valid_at.min())
    starts = fact_spans(candidates)[0]
    is_dated = (starts > start) & (starts >= end - end % DAY) & (starts <= end + DAY)
    is_undated = (starts == UNKNOWN) & (candidates.fact > max(ended.cause.max(), ended.num.max()))
    is_undated &= (candidates.created_at >= end) & (candidates.created_at <= end + DAY)
    return candidates.where((is_dated | is_undated) & ~np.isin(candidates.pair, ended.pair))


def _why_unknown(
    view: View,
    source: EntityRow,
    target: EntityRow | None,
    values: Statements,
    arguments: CheckFact,
) -> list[str]:
    question = Question(view, [arguments.relation], "out")
    notes = question.lookalikes(source, 0) if len(values) else question.explain(source)
    if target is None:
        return notes
    if len(values):
        count = len(distinct(values.fact))
        notes.insert(
            0, f"{source.label} has {count} with other targets. Leave out `target` to see them."
        )
    rows = view.belief.between(source.num, target.num)[0]
    names = view.belief.vocabulary.outward_roles(view.relations([arguments.relation]))
    is_asked = names[2 * rows.relation + (rows.source != source.num)]
    retracted = distinct(rows.fact[is_asked & (rows.kind == Kind.CLAIM) & (rows.until == NEVER)])
    notes += [f"It was stated as {fact_id(fact)}, and retracted." for fact in retracted[-1:]]
    return notes + Question(view, [arguments.relation], "in").lookalikes(target, 0)
