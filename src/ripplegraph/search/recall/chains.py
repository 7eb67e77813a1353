"""What speaks for a passage once others have been picked: that it goes on where they stop.

"Where was the director of Angi Vera born?" needs the film, and then a man whom only the film names.
Turns of a thread have their neighbours for that, and take no part.
"""

from collections.abc import Callable
from functools import cached_property

import numpy as np

from ripplegraph.index.passages.snapshot import Entries
from ripplegraph.model import terms
from ripplegraph.model.arrays import Array, members
from ripplegraph.search.recall.pool import Pool

_FADING = 0.7
"""Of each pick's say, beside that of the one before."""
_WORDS_OF_TWO_STEPS = 5
"""A shorter query is the less likely to need a chain."""


def are_ties(entries: Entries) -> Array:
    """Words, pairs and what a memory is about can tie two passages. Tags are too broad."""
    ties: Array = (entries.terms & terms.KIND < terms.LINK) | (
        entries.tallies & terms.CAPITALISED > 0
    )
    return ties


class Tie:
    """What one pick has in common with each passage of the pool."""

    def __init__(self, pool: Pool, pick: int) -> None:
        self.pool, self.pick = pool, pick
        own = pool.entries.where(pool.entries.owners == pick)
        ties = are_ties(own)
        ties[members(pool.question.terms, own.terms)[0]] = False
        own = own.where(ties)
        at, which = members(own.terms, pool.entries.terms)
        self._owners = pool.entries.owners[at]
        self.weights = pool.scope.specificity(pool.scope.index.holders(own.terms))[which]
        self.marks, self.marks_in_pick = pool.entries.tallies[at], own.tallies[which]

    def rarest(self, marked: Array | int = 1) -> Array:
        found = np.zeros(len(self.pool))
        np.maximum.at(found, self._owners, self.weights * (marked > 0))
        return found

    def total(self, marked: Array) -> Array:
        return np.bincount(self._owners, self.weights * (marked > 0), len(self.pool))

    @cached_property
    def name(self) -> Array:
        return self.rarest(self.marks & self.marks_in_pick & terms.CAPITALISED)

    @cached_property
    def word(self) -> Array:
        return self.rarest()

    @cached_property
    def subject_share(self) -> Array:
        share: Array = self.total(self.marks & terms.IN_SUBJECT) / (
            self.pool.subject_weights + 1e-6
        )
        return share


TIES: dict[str, Callable[[Tie], Array]] = {}
"""A passage has the highest that any pick gives it."""


def _tie(function: Callable[[Tie], Array]) -> Callable[[Tie], Array]:
    TIES[function.__name__] = function
    return function


@_tie
def shares_name(tie: Tie) -> Array:
    return tie.name


@_tie
def shares_word(tie: Tie) -> Array:
    return tie.word


@_tie
def subject_in_pick(tie: Tie) -> Array:
    return tie.subject_share**2


@_tie
def subject_in_named_pick(tie: Tie) -> Array:
    """Each pick that the query names has a full say here, so that two chains can run."""
    found: Array = tie.subject_share**2 * tie.pool.subject_in_query[tie.pick]
    return found


@_tie
def names_subject_of_pick(tie: Tie) -> Array:
    whole = tie.pool.subject_weights[tie.pick]
    found: Array = tie.total(tie.marks_in_pick & terms.IN_SUBJECT) / (whole + 1e-6)
    return found


@_tie
def same_subject(tie: Tie) -> Array:
    totals = tie.pool.subject_weights
    found: Array = abs(totals - totals[tie.pick]) < 1e-9 * totals
    return found


@_tie
def tied_and_adds(tie: Tie) -> Array:
    found: Array = np.maximum(tie.name, 0.8 * tie.word) * _gain(tie.pool, [tie.pick])
    return found


CHAIN_SIGNALS = (*TIES, "adds_to_picks", "words_matched_again", "closeness_again")


class Chain:
    def __init__(self, pool: Pool) -> None:
        self._pool = pool
        self._picks: list[int] = []
        self._signals = np.zeros((len(CHAIN_SIGNALS), len(pool)))
        self.takes_part = pool.is_note * min(1, len(pool.question.words) / _WORDS_OF_TWO_STEPS)

    @property
    def signals(self) -> Array:
        signals: Array = self._signals * self.takes_part
        return signals

    def add(self, pick: int) -> None:
        pool = self._pool
        tie, say = Tie(pool, pick), _FADING ** len(self._picks)
        for row, function in zip(self._signals, TIES.values(), strict=False):
            own = function(tie) * (1 if function is subject_in_named_pick else say)
            np.maximum(row, own, out=row)
        self._picks.append(pick)
        self._signals[len(TIES) :] = (
            _gain(pool, self._picks[:2]),
            pool.standing @ pool.scope.word_weights,
            pool.closeness - pool.closeness.mean(),
        )


def _gain(pool: Pool, picks: list[int]) -> Array:
    """How much better each matches the query's words than these picks do between them."""
    gain: Array = (pool.standing - pool.standing[picks].max(axis=0)).clip(
        0
    ) @ pool.scope.word_weights
    return gain
