"""What speaks for a passage by itself. Each signal is a number for every passage of the pool.

To add one, write a function with `@signal` here and run `make weights`.
"""

from collections.abc import Callable
from functools import partial

import numpy as np

from ripplegraph.model import manner
from ripplegraph.model.arrays import Array, members, run_starts
from ripplegraph.model.time import DAY
from ripplegraph.search.recall.pool import Pool
from ripplegraph.search.recall.scope import Scope

Signal = Callable[[Pool], Array | None]
"""None stands for zeros."""

SIGNALS: dict[str, Signal] = {}

_LONG_TURN = 60
"""Words."""
_USUAL_TURN = 30
_WEIGHT_OF_TIME_ALONE = 5
_ENOUGH_STANDING = 1.5
_HALF_AS_RECENT = 90 * DAY


def signal(function: Signal) -> Signal:
    SIGNALS[function.__name__] = function
    return function


@signal
def keywords(pool: Pool) -> Array:
    scores: Array = pool.keyword_scores / max(pool.keyword_scores.max(), 1e-9)
    return scores


@signal
def closeness(pool: Pool) -> Array:
    return pool.closeness


@signal
def words_matched(pool: Pool) -> Array:
    found: Array = pool.standing_in_context @ pool.scope.word_weights
    return found


@signal
def all_words_matched(pool: Pool) -> Array | None:
    """One excellent match cannot make up for the others here. Notes have chains for the others."""
    standing, weights = pool.standing_in_context, pool.scope.word_weights
    return _of_turns(pool, lambda: np.minimum(standing, _ENOUGH_STANDING) @ weights)


@signal
def own_words_matched(pool: Pool) -> Array:
    """Without neighbours, and with common words counting as much as rare ones."""
    found: Array = pool.standing.sum(axis=1) / max(len(pool.question.words), 1)
    return found


@signal
def pairs_matched(pool: Pool) -> Array:
    weights = pool.scope.rarities * pool.question.is_pair * (pool.scope.holders > 0)
    found: Array = pool.has_term @ weights / max(weights.sum(), pool.scope.rarities.max(initial=1))
    return found


@signal
def identifiers_matched(pool: Pool) -> Array | None:
    """Whole: a model hardly tells GP-86 from GP-860."""
    wholes = pool.question.wholes[pool.question.is_identifier]
    if not len(wholes):
        return None
    found: Array = pool.has_term[:, wholes] @ pool.scope.specificity(pool.scope.holders[wholes])
    return found / len(wholes)


@signal
def linked_to_topics(pool: Pool) -> Array | None:
    if not len(pool.links.items):
        return None
    at, which = members(pool.links.items, pool.nearby_entries.terms)
    strongest = np.zeros(len(pool.nearby))
    np.maximum.at(strongest, pool.nearby_entries.owners[at], pool.links.scores[which])
    found: Array = strongest[pool.places[0]]
    return found


@signal
def subject_named(pool: Pool) -> Array | None:
    return pool.subject_in_query if pool.is_note.any() else None


@signal
def length_of_note(pool: Pool) -> Array | None:
    """More words have more chances to match."""
    if not pool.is_note.any():
        return None
    found: Array = (
        np.log(pool.traits["length"] / pool.scope.index.mean_length).clip(-1) * pool.is_note
    )
    return found


@signal
def by_author_named(pool: Pool) -> Array | None:
    """The first that the query names."""
    if not pool.scope.is_author.any():
        return None
    found: Array = pool.has_term[:, pool.question.authors[pool.scope.is_author.argmax()]]
    return found


@signal
def happened_then(pool: Pool) -> Array | None:
    return _of_time(pool, pool.scope.timeliness)


@signal
def happened_just_then(pool: Pool) -> Array | None:
    return _of_time(pool, partial(pool.scope.timeliness, fades=False))


@signal
def speaks_of_then(pool: Pool) -> Array | None:
    return _of_time(pool, pool.scope.speaks_of_time)


@signal
def tells_when(pool: Pool) -> Array | None:
    return _as_wanted(pool, manner.HAS_TIME)


@signal
def tells_how_much(pool: Pool) -> Array | None:
    return _as_wanted(pool, manner.HAS_NUMBER)


@signal
def tells_of_self(pool: Pool) -> Array | None:
    return _of_turns(pool, lambda: (pool.traits["manner"] & manner.OF_SELF > 0) - 0.5)


@signal
def answers_match(pool: Pool) -> Array | None:
    """It follows a question, which matches this well."""

    def found() -> Array:
        previous = pool.places[1]
        asks = pool.exists[1] & (pool.nearby_traits["manner"][previous] & manner.ASKS > 0)
        matches: Array = asks * (pool.nearby_standing[previous] @ pool.scope.word_weights)
        return matches

    return _of_turns(pool, found)


@signal
def thread_matches(pool: Pool) -> Array | None:
    """How much of the query its whole thread covers, beside the thread that covers most."""

    def found() -> Array:
        order = pool.nearby_traits["thread"].argsort()
        threads = pool.nearby_traits["thread"][order]
        firsts = run_starts(threads).nonzero()[0]
        covered = np.maximum.reduceat(pool.nearby_standing[order], firsts) @ pool.scope.word_weights
        own: Array = covered[threads[firsts].searchsorted(pool.traits["thread"])]
        own -= own[pool.is_turn].max()
        return own

    return _of_turns(pool, found)


@signal
def opens_thread(pool: Pool) -> Array | None:
    """News is told first."""
    return _of_turns(pool, lambda: 1 - pool.exists[1] / 2 - pool.exists[3] / 2)


@signal
def length_of_turn(pool: Pool) -> Array | None:
    return _of_turns(pool, lambda: np.log(np.minimum(pool.traits["length"] / _USUAL_TURN, 2)))


@signal
def bulk_of_turn(pool: Pool) -> Array | None:
    return _of_turns(pool, lambda: bulk(pool.traits, pool.scope))


@signal
def importance(pool: Pool) -> Array:
    found: Array = pool.traits["importance"] - 0.5
    return found


@signal
def recency(pool: Pool) -> Array:
    times = pool.traits["happened_at"]
    found: Array = _HALF_AS_RECENT / (_HALF_AS_RECENT + (times.max() - times))
    return found


def bulk(traits: Array, scope: Scope) -> Array:
    """A long turn, such as an assistant's, touches on everything and is seldom the answer."""
    excess: Array = np.log(traits["memory_length"] / _LONG_TURN).clip(0, 2)
    return excess * (not scope.question.addresses_listener)


def _of_time(pool: Pool, fit: Callable[[Array], Array]) -> Array | None:
    """It decides, if the query asks for nothing but a time."""
    if not pool.scope.periods:
        return None
    return fit(pool.traits) * (_WEIGHT_OF_TIME_ALONE if pool.question.is_date.all() else 1)


def _of_turns(pool: Pool, values: Callable[[], Array]) -> Array | None:
    return values() * pool.is_turn if pool.is_turn.any() else None


def _as_wanted(pool: Pool, trait: int) -> Array | None:
    return pool.traits["manner"] & trait > 0 if pool.question.wanted_manner & trait else None
