"""What a write did to facts that it did not name."""

from typing import NamedTuple

import numpy as np

from ripplegraph.graph.timeline import fact_spans, triples
from ripplegraph.index.adjacency.belief import Belief
from ripplegraph.model.arrays import Array, distinct
from ripplegraph.model.shapes import Fact, Shape
from ripplegraph.model.statements import Statements
from ripplegraph.model.time import NEVER
from ripplegraph.space.facts import conflicts_among, read_facts
from ripplegraph.space.view import View

EFFECTS_LISTED = 100


class Effects(NamedTuple):
    """Fact numbers."""

    ended: Array
    reopened: Array


class Consequences(Shape):
    ended: list[Fact]
    ended_total: int
    reopened: list[Fact]
    reopened_total: int
    conflicts: list[Fact]
    conflicts_total: int


def consequences(view: View, before: Belief, nums: Array) -> Consequences:
    """Of a change in what these rows mean: to a definition, or to who is who."""
    ended, reopened = effects(before, view.belief, nums)
    rows = view.belief.rows(nums)
    holding = rows.where(view.selection.sees(rows))
    conflicts = sorted(conflicts_among(view, holding))
    return Consequences(
        ended=read_facts(view, ended[:EFFECTS_LISTED]),
        ended_total=len(ended),
        reopened=read_facts(view, reopened[:EFFECTS_LISTED]),
        reopened_total=len(reopened),
        conflicts=read_facts(view, conflicts[:EFFECTS_LISTED]),
        conflicts_total=len(conflicts),
    )


def effects(before: Belief, after: Belief, nums: Array) -> Effects:
    """The facts among these rows whose end has moved. `nums` must hold whole facts."""
    now = after.rows(nums)
    then = before.known_rows(nums)
    end_now, end_then = fact_spans(now)[1], fact_spans(then)[1]
    is_live = end_now > NEVER
    sooner = (now.cause >= before.horizon) & (now.until == end_now)
    sooner[: len(then)] = end_now[: len(then)] < end_then
    later = (end_now[: len(then)] > end_then).nonzero()[0]
    return Effects(distinct(now.fact[sooner & is_live]), distinct(now.fact[later]))


def unsupported(belief: Belief, retracted: Statements) -> Array:
    """The facts of these retracted claims whose triple no live claim states."""
    rows = belief.rows(belief.same_pair(retracted))
    triple = triples(rows, belief.vocabulary.rules)
    is_gone = np.isin(rows.num, retracted.num) & ~np.isin(triple, triple[rows.until > NEVER])
    return distinct(rows.fact[is_gone])
