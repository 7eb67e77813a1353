"""The passages under a close look, with the measures of them that several signals share."""

from functools import cached_property

import numpy as np

from ripplegraph.index import bm25
from ripplegraph.index.passages.snapshot import Entries
from ripplegraph.model import terms
from ripplegraph.model.arrays import Array, Scored, united
from ripplegraph.models.sketches import best_matches
from ripplegraph.search.recall.scope import Scope

_CONTEXT = np.array([1, 0.5, 0.25, 0.25], np.float32)
"""How much a turn, the one before, the one after and the one before that count in its context."""
_NO_MATCH, _SAME_WORD = 0.3, 0.75
"""What sketches give such words. These stand in where there are none."""
_USUAL_SPREAD = 0.15


class Pool:
    """Arrays run along `items`, or along `nearby`, which adds their neighbours, if so named."""

    def __init__(self, scope: Scope, items: Array, links: Scored) -> None:
        self.scope, self.items, self.links = scope, items, links
        self.question = scope.question
        self.traits = traits = scope.index.traits(items)
        self.is_turn = traits["thread"] != 0
        self.is_note = ~self.is_turn
        previous = traits["previous"]
        around = np.stack((items, previous, traits["following"], previous))
        self.nearby = items
        if self.is_turn.any():
            before = united(previous)
            around[3] = scope.index.traits(before)["previous"][before.searchsorted(previous)]
            self.nearby = united(around.ravel())
        self.places = self.nearby.searchsorted(around)
        """Among `nearby`, the four rows of each one's context."""
        self.exists = around != around[[0, 0, 0, 1]]
        self.exists[0] = True
        self.nearby_traits = traits if self.nearby is items else scope.index.traits(self.nearby)
        self.nearby_entries = scope.index.entries(self.nearby)

    def __len__(self) -> int:
        return len(self.items)

    def in_context(self, nearby_rows: Array) -> Array:
        """Each one's row mixed with those of its neighbours."""
        if self.nearby is self.items:
            return nearby_rows
        weights = (self.exists.T * _CONTEXT)[:, None]
        mixed: Array = (weights @ nearby_rows.take(self.places.T, axis=0))[:, 0]
        return mixed

    @cached_property
    def nearby_counts(self) -> Array:
        """How often each has each of the query's terms."""
        return self.nearby_entries.counts(self.question.terms, len(self.nearby))

    @cached_property
    def has_term(self) -> Array:
        found: Array = self.nearby_counts[self.places[0]] > 0
        return found

    @cached_property
    def keyword_scores(self) -> Array:
        lengths = self.in_context(self.nearby_traits["length"][:, None].astype(np.float32))
        usual = self.scope.index.mean_length * (_CONTEXT @ self.exists)[:, None]
        counts = self.in_context(self.nearby_counts)
        scores: Array = bm25.saturated(counts, lengths / usual) @ self.scope.term_weights
        return scores

    @cached_property
    def closeness(self) -> Array:
        """Of each one's vector, mixed with those of its neighbours."""
        scope = self.scope
        if scope.vectors is None or scope.vector is None:
            return np.zeros(len(self))
        rows = self.in_context(scope.vectors.rows(self.nearby))
        lengths = np.sqrt(np.vecdot(rows, rows)) + 1e-9
        return scope.stretched(np.vecdot(rows, scope.vector) / lengths)

    @cached_property
    def nearby_matches(self) -> Array:
        """For each word of the query, how well each one's best word matches: about a cosine."""
        scope = self.scope
        shared = (self.nearby_counts > 0) @ self.question.shares
        by_spelling: Array = _NO_MATCH + (_SAME_WORD - _NO_MATCH) * shared
        if scope.vectors is None or (query := scope.query.word_vectors) is None:
            return by_spelling
        by_meaning = best_matches(query, scope.vectors.sketches(scope.view.tx, self.nearby))
        is_known = query.shares.any(axis=1) & ~np.isnan(by_meaning)
        return np.where(is_known, np.maximum(by_meaning, by_spelling * shared), by_spelling)

    @cached_property
    def nearby_standing(self) -> Array:
        """The same matches, in deviations above those of the others, so that any model will do."""
        if self.question.is_date.all():
            return np.zeros((len(self.nearby), len(self.question.words)))
        above = self.nearby_matches - self.nearby_matches.mean(axis=0)
        spread = np.sqrt(np.einsum("ij,ij->j", above, above) / len(above))
        standing: Array = above / ((spread + _USUAL_SPREAD) / 2)
        return standing

    @cached_property
    def standing(self) -> Array:
        own: Array = self.nearby_standing[self.places[0]]
        return own

    @cached_property
    def standing_in_context(self) -> Array:
        """A word may be matched by a neighbour, for a little less."""
        if self.nearby is self.items:
            return self.standing
        less = np.array([0, 0.3, 0.5, 0.5], np.float32)[:, None, None]
        best: Array = (self.nearby_standing[self.places] - less).max(axis=0)
        return best

    @cached_property
    def entries(self) -> Entries:
        """Of those outside threads. Owners are positions in `items`."""
        entries = self.nearby_entries
        if self.nearby is self.items:
            return entries
        positions = np.full(len(self.nearby), -1)
        positions[self.places[0][self.is_note]] = self.is_note.nonzero()[0]
        entries = entries._replace(owners=positions[entries.owners])
        return entries.where(entries.owners >= 0)

    @cached_property
    def _in_subjects(self) -> Entries:
        return self.entries.where((self.entries.tallies & terms.IN_SUBJECT).nonzero()[0])

    @cached_property
    def subject_weights(self) -> Array:
        """The specificities of the terms of each one's subject, added up."""
        weights = self.scope.specificity(self.scope.index.holders(self._in_subjects.terms))
        return np.bincount(self._in_subjects.owners, weights, len(self))

    @cached_property
    def subject_in_query(self) -> Array:
        """How specific a subject the query names in full. Part of a longer one does not count."""
        entries = self._in_subjects
        asked = np.sign(entries.counts(self.question.terms, len(self)))
        sizes = np.bincount(entries.owners, minlength=len(self))
        named = ((asked.sum(axis=1) == sizes) & (sizes > 0)).nonzero()[0]
        common = np.einsum("ik,jk->ij", asked[named], asked[named])
        is_part = ((common == sizes[named, None]) & (sizes[named] > sizes[named, None])).any(axis=1)
        found = np.zeros(len(self))
        found[named] = np.minimum(self.subject_weights[named], 1) * ~is_part
        return found
