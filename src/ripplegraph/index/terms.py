"""Inverted indexes: of words, ranked by BM25, and of property values."""

from collections.abc import Callable, Mapping

import numpy as np

from ripplegraph.index import bm25
from ripplegraph.index.postings import Postings
from ripplegraph.index.segments import Layer, SegmentedIndex
from ripplegraph.model.arrays import NO_NUMBERS, NOTHING, Array, Scored, united
from ripplegraph.store.corpora import Corpus
from ripplegraph.store.transaction import Head, Transaction

TermsOf = Callable[[Transaction, list[int]], dict[int, list[str]]]

_BATCH = 20_000


class TermIndex(SegmentedIndex[Postings]):
    layout = 3

    def __init__(self, name: str, corpus: Corpus, terms_of: TermsOf) -> None:
        super().__init__(name, Postings.build([]))
        self._corpus = corpus
        self._terms_of = terms_of
        self._mean_length: tuple[Head, float] | None = None

    def with_terms(self, low: bytes, high: bytes) -> Array:
        """The items, in order, that have a term from `low` up to `high`."""
        found = []
        for layer in self.layers:
            places = layer.segment.places[layer.segment.span(low, high)]
            found.append(layer.segment.items[places[layer.shows(places)]])
        return united(*found)

    def bm25(self, terms: list[str], *, of_all: bool = False) -> Scored:
        """From 0 to 1, as a share of what the known terms, or all, could score at most."""
        items, scores, best = [], [], 0.0
        for term in terms:
            holders, frequencies, lengths = self._postings(term.encode())
            if len(holders):
                rarity = bm25.rarity(len(holders), len(self))
                items.append(holders)
                scores.append(rarity * bm25.saturated(frequencies, lengths / self.mean_length))
                best += rarity
            elif of_all:
                best += bm25.rarity(1, len(self))
        return (
            Scored.summed(np.concatenate(items), np.concatenate(scores) / best)
            if items
            else NOTHING
        )

    @property
    def mean_length(self) -> float:
        if not self._mean_length or self._mean_length[0] != self.head:
            total = sum(int(s.lengths.sum() - s.lengths[hidden].sum()) for s, hidden in self.layers)
            self._mean_length = self.head, total / len(self)
        return self._mean_length[1]

    def size_at(self, head: Head) -> int:
        return self._corpus.end(head).rows

    def to_arrays(self) -> Mapping[str, Array]:
        return self.layers[0].segment._asdict()

    def _postings(self, term: bytes) -> list[Array]:
        columns = []
        for layer in self.layers:
            segment, span = layer.segment, layer.segment.span(term, term + b"\0")
            places, frequencies = segment.places[span], segment.frequencies[span]
            if len(layer.hidden):
                shown = layer.shows(places)
                places, frequencies = places[shown], frequencies[shown]
            columns.append((segment.items[places], frequencies, segment.lengths[places]))
        return [np.concatenate(column) for column in zip(*columns, strict=True)]

    def _read(self, tx: Transaction, head: Head) -> tuple[Postings | None, Array]:
        if self._corpus.end(self.head) == self._corpus.end(head):
            return None, NO_NUMBERS
        gone: list[int] = []
        known = self.size_at(self.head)

        def entries(items: list[int]) -> dict[int, list[str]]:
            """An erased entity must take no room, and not count in BM25's statistics."""
            found = {item: terms for item, terms in self._terms_of(tx, items).items() if terms}
            gone.extend(item for item in items if item < known and item not in found)
            return found

        postings = Postings.build(map(entries, self._corpus.changed(tx, self.head, head, _BATCH)))
        return postings, np.sort(np.array(gone, np.int32))

    def _merged(self, layers: list[Layer[Postings]]) -> Postings:
        return Postings.merged([(layer.segment, layer.live) for layer in layers])

    def _segment_of(self, arrays: Mapping[str, Array]) -> Postings:
        return Postings(**arrays)
