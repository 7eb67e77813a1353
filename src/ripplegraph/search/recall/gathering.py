"""From the channels' finds to the hundred or so passages that are worth a close look."""

from typing import NamedTuple

import numpy as np

from ripplegraph.model.arrays import NOTHING, Array, Scored, locate, united
from ripplegraph.search.recall.channels import Channels, varied
from ripplegraph.search.recall.scope import Scope
from ripplegraph.search.recall.signals import bulk

_WITH_NEIGHBOURS = 40
_POOL_OF_TURNS = 100
_POOL_OF_NOTES = 50
_SEEDS = 5
_CHAINED = 50
_WEIGHT_OF_CLOSENESS = 2.0
_WEIGHT_OF_CONTEXT = 0.5
_WEIGHT_OF_AUTHOR = 0.6
_WEIGHT_OF_TIME = 0.5


class Gathered(NamedTuple):
    items: Array
    """In order."""
    chained: Scored
    """Those that were reached from another, by a thread or a rare term."""


def gather(scope: Scope, channels: Channels, least: int) -> Gathered:
    """Passages of at least `least` memories, if the channels found as many."""
    found = (channels.keyword, channels.vector, channels.graph)
    items = united(*(each.items for each in found), channels.of_the_time())
    traits = scope.index.traits(items)
    rough = _rough_scores(scope, channels, items, traits)
    in_thread = traits["thread"] != 0
    turns, notes = rough.where(in_thread), rough.where(~in_thread)

    kept = [_best(scope, notes, _POOL_OF_NOTES, least), channels.graph.top(_SEEDS).items]
    chained = NOTHING
    if len(notes.items):
        chained = channels.chained_to(notes.top(_SEEDS).best_first())
        fresh = chained.where(~locate(kept[0], chained.items)[1]).top(6 * _CHAINED)
        own = _rough_scores(scope, channels, fresh.items, scope.index.traits(fresh.items))
        kept.append(Scored(fresh.items, fresh.scores + own.scores / 2).top(_CHAINED).items)
    if len(turns.items):
        in_context = _with_neighbours(scope, channels, turns, traits[in_thread])
        kept.append(_best(scope, in_context, _POOL_OF_TURNS, least))
    return Gathered(united(*kept), chained)


def _best(scope: Scope, found: Scored, count: int, least: int) -> Array:
    if len(found.items) <= count:
        return found.items
    return varied(found, scope.index.traits(found.items)["memory"], max(count, least), least).items


def _rough_scores(scope: Scope, channels: Channels, items: Array, traits: Array) -> Scored:
    scores = _WEIGHT_OF_CLOSENESS * scope.closeness_of(items)
    for found in (channels.keyword_scores, channels.graph):
        if len(found.items):
            scores = scores + found.lookup(items) / found.scores.max()
    if scope.periods:
        scores += _WEIGHT_OF_TIME * scope.fit_in_time(traits)
    return Scored(items, scores)


def _with_neighbours(scope: Scope, channels: Channels, turns: Scored, traits: Array) -> Scored:
    """An answer often has none of the question's words: the turn before it has them."""
    best = traits[turns.items.searchsorted(turns.top(_WITH_NEIGHBOURS).items)]
    near = united(best["previous"], best["following"])
    beyond = scope.index.traits(near)
    items = united(turns.items, near, beyond["previous"], beyond["following"])
    items = items[scope.permits(items)]
    traits = scope.index.traits(items)
    rough = _rough_scores(scope, channels, items, traits)
    before, after = rough.lookup(traits["previous"]), rough.lookup(traits["following"])
    earlier = Scored(items, before).lookup(traits["previous"])
    context = np.maximum(before, 0.9 * np.maximum(after, earlier)) - rough.scores
    scores = (
        rough.scores + _WEIGHT_OF_CONTEXT * context.clip(0) + 0.3 * np.log(traits["length"] / 30)
    )
    scores -= bulk(traits, scope)
    if scope.is_author.any():
        authors = scope.question.terms[scope.question.authors[scope.is_author]]
        scores += _WEIGHT_OF_AUTHOR * scope.index.have_any(items, authors)
    return Scored(items, scores)
