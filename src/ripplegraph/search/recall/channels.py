"""The three ways in which a passage is found: by keyword, by vector, and through the graph."""

from collections.abc import Callable
from functools import cached_property

import numpy as np

from ripplegraph.model import terms
from ripplegraph.model.arrays import NOTHING, Array, Scored, distinct, locate, run_starts, united
from ripplegraph.search.recall.chains import are_ties
from ripplegraph.search.recall.scope import Scope
from ripplegraph.search.recall.topics import link_strengths, one_step_from, topics_of_query

_WEIGHT_OF_NAME = 0.5
"""Of a mention, beside a link that was given. Its words count as keywords too."""
_LATEST_OF_TOPIC = 300
_WIDEST_NAME, _WIDEST_WORD = 100, 20
"""A term that more passages hold than this leads nowhere in particular."""


class Channels:
    """Each finds `depth` passages, of half as many memories or more, if so many match and pass."""

    def __init__(self, scope: Scope, depth: int) -> None:
        self._scope, self._depth = scope, depth
        self.keyword_scores = self._bm25(scope.allowed)
        self.topics = topics_of_query(scope)
        self.links = NOTHING
        """By term, how strongly it ties a passage to the query's topics."""
        if self.topics:
            topics = self.topics + one_step_from(scope, self.topics)
            self.links = link_strengths(scope, topics, _WEIGHT_OF_NAME)

    @cached_property
    def keyword(self) -> Scored:
        return self._varied(_latest_first(self.keyword_scores).top)

    @cached_property
    def vector(self) -> Scored:
        return self._varied(lambda count: self._nearest(count, self._scope.allowed))

    @cached_property
    def graph(self) -> Scored:
        if not len(self.links.items):
            return NOTHING
        scope = self._scope
        latest = _LATEST_OF_TOPIC if scope.allowed is None else None
        which, items, _ = scope.index.postings(self.links.items, latest)
        found = Scored.summed(items, self.links.scores[which]).among(scope.allowed)
        words = self.keyword_scores.lookup(found.items)
        scores = found.scores + 0.3 * words / max(words.max(initial=0), 1e-9)
        return self._varied(_latest_first(Scored(found.items, scores)).top)

    def of_the_time(self) -> Array:
        """The best from about the times that the query names, which a wide search may not reach."""
        scope = self._scope
        if not scope.periods or not len(items := scope.around_periods()):
            return united()
        count = self._depth // 2
        if len(items) <= count:
            return items
        found = [self._bm25(items).top(count).items, self._nearest(count, items).items]
        traits = scope.index.traits(items := items[-20 * _LATEST_OF_TOPIC :])
        return united(
            *found, _latest_first(Scored(items, scope.fit_in_time(traits))).top(count).items
        )

    def chained_to(self, seeds: Array) -> Scored:
        """The passages that share a rare name or word with these, the best of which come first."""
        scope, order = self._scope, seeds.argsort()
        entries = scope.index.entries(seeds[order])
        entries = entries.where(are_ties(entries) & ~locate(scope.question.terms, entries.terms)[1])
        holders, is_name = scope.index.holders(entries.terms), entries.tallies & terms.CAPITALISED
        rare = (holders > 1) & (holders < np.where(is_name, _WIDEST_NAME, _WIDEST_WORD))
        strengths = scope.specificity(holders[rare]) * np.where(is_name[rare], 1, 0.7)
        which, items, tallies = scope.index.postings(entries.terms[rare])
        owners = entries.owners[rare][which]
        scores = (strengths[which] + 0.5 * (tallies & terms.IN_SUBJECT > 0)) * 0.9 ** order[owners]
        others = items != seeds[order][owners]
        return Scored.highest(items[others], scores[others]).among(scope.allowed)

    def _bm25(self, among: Array | None) -> Scored:
        scope = self._scope
        return scope.index.bm25(scope.question.terms, scope.term_weights, among, self._depth)

    def _nearest(self, count: int, among: Array | None) -> Scored:
        vectors, vector = self._scope.vectors, self._scope.vector
        if vectors is None or vector is None:
            return NOTHING
        return vectors.nearest(vector, count, among).top(count)

    def _varied(self, best: Callable[[int], Scored]) -> Scored:
        count = self._depth
        while True:
            found = best(count)
            memories = self._scope.index.traits(found.items)["memory"]
            if len(found.items) < count or 2 * len(distinct(memories)) >= self._depth:
                return varied(found, memories, self._depth, self._depth // 2)
            count *= 8


def varied(found: Scored, memories: Array, count: int, least: int) -> Scored:
    """The best `count`, of `least` memories or more: no long one takes all of the places."""
    top = found.top(count)
    if len(distinct(memories[found.items.searchsorted(top.items)])) >= min(least, len(top.items)):
        return top
    order = np.lexsort((-found.scores, memories))
    best_of_each = found.where(np.sort(order[run_starts(memories[order])]))
    return found.among(united(top.items, best_of_each.top(least).items))


def _latest_first(found: Scored) -> Scored:
    return Scored(found.items, found.scores + 1e-12 * found.items)
