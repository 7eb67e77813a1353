"""Inverted indexes: of words, ranked by BM25, and of property values."""

from collections.abc import Callable, Iterator, Mapping
from typing import Self

import numpy as np

from ripplegraph.index import bm25
from ripplegraph.index.matches import COMMON_FROM, Holders, Matches, Term
from ripplegraph.index.postings import Postings
from ripplegraph.index.segments import Layer, SegmentedIndex
from ripplegraph.model.arrays import NO_NUMBERS, Array, united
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
        self._contenders: dict[bytes, Array] = {}
        """Of the base's common terms that have been asked for."""

    def with_terms(self, low: bytes, high: bytes) -> Array:
        """The items, in order, that have a term from `low` up to `high`."""
        found = []
        for layer in self.layers:
            places = layer.segment.places[layer.segment.span(low, high)]
            found.append(layer.segment.items[places[layer.shows(places)]])
        return united(*found)

    def bm25(self, terms: list[str], *, of_all: bool = False) -> Matches:
        """From 0 to 1, as a share of what the known terms, or all, could score at most."""
        known, best = [], 0.0
        for term in map(str.encode, terms):
            parts = [(holders, holders.shown) for holders in self._holders(term)]
            if (total := sum(shown for _, shown in parts)) or of_all:
                best += (rarity := bm25.rarity(max(total, 1), len(self)))
                known += [(term, holders, rarity) for holders, shown in parts if shown]
        rare, common = [], []
        for term, holders, rarity in known:
            weighted = Term(holders, rarity / best, self.mean_length)
            if len(holders.places) < COMMON_FROM or holders.layer is not self.layers[0]:
                rare.append(weighted)
                continue
            if term not in self._contenders:
                self._contenders[term] = holders.contenders()
            common.append((weighted, self._contenders[term]))
        return Matches(rare, common)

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

    def _holders(self, term: bytes) -> Iterator[Holders]:
        for layer in self.layers:
            span = layer.segment.span(term, term + b"\0")
            yield Holders(layer, layer.segment.places[span], layer.segment.frequencies[span])

    def _with_base(self, head: Head, base: Postings, *, is_mapped: bool) -> Self:
        index = super()._with_base(head, base, is_mapped=is_mapped)
        index._contenders = {}
        return index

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
