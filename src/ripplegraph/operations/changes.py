"""What changed in a period, in the world or in the store's knowledge of it."""

from collections.abc import Callable
from typing import Literal, NamedTuple

import numpy as np
from pydantic import Field

from ripplegraph.graph.timeline import fact_spans, one_per_fact, over_facts
from ripplegraph.model.arguments import FactFilters, Name, Names, Paging, Time
from ripplegraph.model.arrays import NO_NUMBERS, Array, constant, distinct, greatest
from ripplegraph.model.errors import InvalidInputError
from ripplegraph.model.shapes import Fact, Shape
from ripplegraph.model.statements import Kind, Statements
from ripplegraph.model.time import NEVER, OPEN, format_time, parse_end, parse_period, parse_time
from ripplegraph.operations.registry import operation
from ripplegraph.space.facts import expiries, read_facts, whole_facts
from ripplegraph.space.handle import Space
from ripplegraph.space.resolve import resolve
from ripplegraph.space.view import View

Within = Callable[[Array], Array]


class Changes(Paging, FactFilters):
    since: Time = Field(description="The start of the period, included.")
    until: Time | None = Field(None, description="Its end, excluded. Default: `as_of`, or now.")
    entity: Name | None = Field(None, description="Only facts that touch this entity.")
    edge_types: Names | None = Field(None, description="Only these relations and those under them.")
    clock: Literal["world", "record"] = Field(
        "world", description="When things happened, or when the store learned of them."
    )


class Changed(Shape):
    since: str
    until: str
    clock: str
    started: list[Fact]
    started_total: int
    ended: list[Fact]
    ended_total: int
    retracted: list[Fact]
    retracted_total: int
    has_more: bool
    notes: list[str]


class _Listing(NamedTuple):
    page: Array
    total: int


@operation("read", "since")
def changes(space: Space, arguments: Changes) -> Changed:
    """List the facts that started, ended or were retracted in a period, the latest first.

    Undated facts start only on the `record` clock. A retraction has no time in the world, so on
    either clock it counts when it was recorded.
    """
    with space.read() as session:
        view, since = View(session, arguments), parse_time(arguments.since)
        until = _end_of_period(arguments, since, view.moment)

        def within(times: Array) -> Array:
            return (times >= since) & (times < until)

        rows = _candidates(view, arguments, within)
        is_live = rows.until > NEVER
        is_asked = view.selection.sees(rows, ignoring_time=True)
        if arguments.edge_types:
            is_asked &= view.wanted_relations(arguments.edge_types)[rows.relation]
        if arguments.clock == "world":
            starts, ends = fact_spans(rows)
            expired = _expiries(view, rows, ~is_live)
        else:
            starts = over_facts(rows, np.minimum, rows.created_at)
            ends = expired = _expiries(view, rows, over_facts(rows, np.maximum, rows.until) < OPEN)
        lists = {
            name: _listing(rows, times, is_asked & among, within, arguments.page)
            for name, times, among in (
                ("started", starts, is_live),
                ("ended", ends, is_live),
                ("retracted", expired, ~is_live),
            )
        }
        most = max(each.total for each in lists.values())
        was_written = view.belief.recorded_by(until - 1) > view.belief.recorded_by(since - 1)
        if arguments.clock == "world" and was_written and not most:
            view.notes.append(
                "Nothing is dated in this period, but the record clock shows writes in it."
            )
        return Changed.model_validate(
            {
                "since": format_time(since),
                "until": format_time(until),
                "clock": arguments.clock,
                **{name: read_facts(view, each.page) for name, each in lists.items()},
                **{f"{name}_total": each.total for name, each in lists.items()},
                "has_more": most > arguments.page.stop,
                "notes": view.notes,
            }
        )


def _end_of_period(arguments: Changes, since: int, moment: int) -> int:
    if arguments.until is None and since <= moment:
        return moment + 1
    if arguments.until is not None and since < parse_period(arguments.until).end:
        return parse_end(arguments.until, since)
    end = arguments.until or arguments.as_of or arguments.known_at or "now"
    raise InvalidInputError(
        f"`since` ({arguments.since}) is after the period's end ({end}). Give a later `until`."
    )


def _candidates(view: View, arguments: Changes, within: Within) -> Statements:
    """Whole facts, among which are all that changed."""
    belief = view.belief
    if arguments.entity:
        nums = distinct(
            belief.edges(np.array([resolve(view.tx, arguments.entity).num]))["statement"]
        )
    else:
        start = "valid_at" if arguments.clock == "world" else "created_at"
        nums = belief.scan(
            {
                start: within,
                "until": (lambda until: within(until) | (until == NEVER))
                if arguments.clock == "world"
                else (lambda until: until < OPEN),
            }
        )
    rows = belief.known_rows(nums)
    return whole_facts(belief, rows.where(rows.kind == Kind.CLAIM))


def _expiries(view: View, rows: Statements, wanted: Array) -> Array:
    """OPEN but for the facts that are wanted."""
    if not wanted.any():
        return constant(OPEN, len(rows), np.int64)
    times = np.full(len(rows), OPEN)
    times[wanted] = expiries(view.belief, rows.where(wanted))
    return times


def _listing(rows: Statements, times: Array, among: Array, within: Within, page: slice) -> _Listing:
    """The latest first."""
    if not among.any():
        return _Listing(NO_NUMBERS, 0)
    among = one_per_fact(rows, among & within(times))
    facts = rows.fact[among]
    return _Listing(facts[greatest(page.stop, times[among], facts)[page]], len(facts))
