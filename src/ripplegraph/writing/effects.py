"""What a write did to facts that it did not name."""

from typing import NamedTuple

import numpy as np

from ripplegraph.graph.timeline import fact_spans, triples
from ripplegraph.index.adjacency.belief import Belief
from ripplegraph.model.arrays import Array, distinct
from ripplegraph.model.statements import Statements
from ripplegraph.model.time import NEVER

EFFECTS_LISTED = 100


class Effects(NamedTuple):
    """Fact numbers."""

    ended: Array
    reopened: Array


def effects(before: Belief, after: Belief, nums: Array) -> Effects:
    """The facts among these rows whose end has moved. `nums` must hold whole facts."""
    now = after.rows(nums)
    then = before.rows(nums[nums < before.horizon])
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
