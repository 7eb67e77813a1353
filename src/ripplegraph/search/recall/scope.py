"""One recall's view of the space: its indexes, its filters, and how much each word tells."""

from functools import cached_property

import numpy as np

from ripplegraph.index import bm25
from ripplegraph.index.passages.snapshot import NO_PASSAGES
from ripplegraph.index.vectors import unit
from ripplegraph.model import terms
from ripplegraph.model.arrays import Array, distinct, intersection, locate
from ripplegraph.model.time import DAY, NEVER, OPEN, Period
from ripplegraph.search.query import Query
from ripplegraph.search.recall.question import Question
from ripplegraph.space.view import View
from ripplegraph.store.corpora import PASSAGES
from ripplegraph.store.memories import Selection

_WEIGHT_OF_PAIR = 0.3
_WEIGHT_OF_DATE = 0.1
"""A date's words are matched against when a memory happened, and hardly against its text."""
_WEIGHT_OF_UNKNOWN = 0.5
"""A word that no memory has is as likely to be a turn of phrase as to be rare."""
_NAME_REMOVED = 0.8
_LESS_LIKELY = 0.8
_FADES_BEFORE, _FADES_AFTER = 2 * DAY, 7 * DAY
"""What happens is mostly told of in the days after it."""


class Scope:
    def __init__(self, view: View, query: Query, question: Question, selection: Selection) -> None:
        self.view, self.query, self.question = view, query, question
        self.index = view.session.index(NO_PASSAGES)
        self.size = len(self.index)
        self.vectors = query.vectors(view.session, PASSAGES)
        self.allowed = self._passing(selection)
        """The passages that the filters let through, in order. None for all."""

        self.holders = self.index.holders(question.terms)
        self.is_author = self.holders[question.authors] > 0
        shared = self.holders.copy()
        # In a conversation a name says little, though few turns have it in their text.
        shared[question.wholes] += self.holders[question.authors]
        self.rarities = bm25.rarity(np.minimum(shared, self.size), self.size)
        self.term_weights = self.rarities * np.where(question.is_pair, _WEIGHT_OF_PAIR, 1)
        self.term_weights[question.wholes[question.is_date]] *= _WEIGHT_OF_DATE**0.5

    @cached_property
    def vector(self) -> Array | None:
        """The query's, with less of its authors' names, which would draw all that greets them."""
        vector, words = self.query.vector, self.query.word_vectors
        if vector is None or words is None or not self.is_author.any():
            return vector
        written, named = self.holders[self.question.authors], self.holders[self.question.wholes]
        names = unit(self.is_author @ words.shares @ words.pieces)
        share = written.sum() / (written + named)[self.is_author].sum()
        return unit(vector - np.float32(_NAME_REMOVED * share * (vector @ names)) * names)

    @cached_property
    def word_weights(self) -> Array:
        """By rarity, and by how much the model makes of each word. They add up to 1."""
        question = self.question
        weights = self.rarities[question.wholes]
        weights[(self.holders[question.wholes] == 0) & ~self.is_author] *= _WEIGHT_OF_UNKNOWN
        if (vectors := self.query.word_vectors) is not None:
            pull = vectors.shares @ (vectors.pieces @ vectors.whole)
            relative = (pull / max(pull.max(), 1e-6)).clip(0.02)
            weights *= np.sqrt(np.where(vectors.shares.any(axis=1), relative, 1))
        weights[question.is_date] *= _WEIGHT_OF_DATE
        shares: Array = (weights / max(weights.sum(), 1e-9)).astype(np.float32)
        return shares

    def specificity(self, holders: Array) -> Array:
        """From 1 for a term of one passage to 0 for one of all."""
        rarest = bm25.rarity(1, max(self.size, 2))
        rarities: Array = bm25.rarity(holders.clip(1), max(self.size, 1)) / rarest
        return rarities

    @property
    def unknown_identifiers(self) -> list[str]:
        """Those in the query, such as GP-99, that no memory has."""
        question = self.question
        is_unknown = question.is_identifier & (self.holders[question.wholes] == 0)
        words = (word for word, unknown in zip(question.words, is_unknown, strict=True) if unknown)
        return [word for word in words if any(map(str.isdigit, word))]

    def permits(self, items: Array) -> Array:
        return np.ones(len(items), bool) if self.allowed is None else locate(self.allowed, items)[1]

    def stretched(self, cosines: Array) -> Array:
        """So that unrelated texts get about 0 under any model."""
        unrelated = self.query.unrelated_cosine
        return (cosines - unrelated) / (1 - unrelated)

    def closeness_of(self, items: Array) -> Array:
        if not self.vectors or self.vector is None:
            return np.zeros(len(items))
        return self.stretched(np.vecdot(self.vectors.rows(items), self.vector))

    def timeliness(self, traits: Array, *, fades: bool = True) -> Array:
        """1 for what happened at a time that the query names, fading away from it."""
        found, times = np.zeros(len(traits)), traits["happened_at"]
        for likelihood, (start, end) in self.periods:
            away = np.maximum((start - times) / _FADES_BEFORE, (times - end) / _FADES_AFTER)
            fit = np.exp(-away.clip(0, 50)) if fades else (start <= times) & (times < end)
            found = np.maximum(found, likelihood * fit)
        return found

    def speaks_of_time(self, traits: Array) -> Array:
        """1 for a text that speaks of a time that the query names, and not much more loosely."""
        found = np.zeros(len(traits))
        first, last = traits["speaks_from"], traits["speaks_until"]
        for likelihood, (start, end) in self.periods:
            fits = (
                (first < end)
                & (last > start)
                & (first < last)
                & (last - first <= 8 * (end - start))
            )
            found = np.maximum(found, likelihood * fits)
        return found

    def fit_in_time(self, traits: Array) -> Array:
        fits: Array = np.maximum(self.timeliness(traits), self.speaks_of_time(traits))
        return fits

    @cached_property
    def periods(self) -> list[tuple[float, Period]]:
        return [
            (_LESS_LIKELY if rank else 1.0, period)
            for meanings in self.question.periods[:8]
            for rank, period in enumerate(meanings)
        ]

    def around_periods(self) -> Array:
        """The allowed passages from about the times that the query names, or that speak of them."""
        widened = [Period(a - _FADES_BEFORE, b + _FADES_AFTER) for _, (a, b) in self.periods]
        items = self.index.during(widened, or_speaking_of=True)
        permitted: Array = items[self.permits(items)]
        return permitted

    def _passing(self, selection: Selection) -> Array | None:
        lists = []
        if selection.thread is not None:
            lists.append(self.index.with_all(np.array([terms.thread_term(selection.thread)])))
        if selection.tags is not None:
            _, items, tallies = self.index.postings(link_terms(selection.tags))
            lists.append(distinct(items[tallies & terms.CAPITALISED == 0]))
        if (selection.after, selection.before) != (NEVER, OPEN):
            lists.append(self.index.during([Period(selection.after, selection.before)]))
        return intersection(*lists) if lists else None


def link_terms(entities: list[int]) -> Array:
    """For each entity, the term of a link that was given and that of an automatic one."""
    both = [terms.link_term(each, is_automatic=kind) for each in entities for kind in (False, True)]
    return np.array(both, np.int64)
