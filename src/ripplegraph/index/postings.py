"""One immutable inverted index: terms in order, each with the entries that hold it."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable
from itertools import count, pairwise
from typing import NamedTuple, Self

import numpy as np

from ripplegraph.model.arrays import NO_NUMBERS, Array, pack, run_starts


class Postings(NamedTuple):
    items: Array
    lengths: Array
    """How many terms each entry has."""
    spellings: Array
    """All terms end to end, in UTF-8."""
    spelling_offsets: Array
    offsets: Array
    """Where each term's postings begin."""
    places: Array
    frequencies: Array

    @classmethod
    def build(cls, batches: Iterable[dict[int, list[str]]]) -> Self:
        """From each item's terms. No item comes twice."""
        numbers: dict[str, int] = defaultdict(count().__next__)
        items, lengths, terms = [NO_NUMBERS], [NO_NUMBERS], [NO_NUMBERS]
        for batch in batches:
            items.append(np.fromiter(batch, np.int32, len(batch)))
            lengths.append(np.fromiter(map(len, batch.values()), np.int32, len(batch)))
            terms.append(np.array([numbers[t] for own in batch.values() for t in own], np.int32))
        sizes = np.concatenate(lengths)
        places = np.arange(len(sizes)).repeat(sizes)
        return cls._sorted(
            np.concatenate(items), sizes, list(numbers), np.concatenate(terms), places
        )

    @classmethod
    def merged(cls, parts: list[tuple[Self, Array]]) -> Self:
        """From segments, each with a mask of the entries to keep."""
        numbers: dict[str, int] = defaultdict(count().__next__)
        items, lengths, terms, places, first = [], [], [], [], 0
        for part, live in parts:
            own = np.array([numbers[term] for term in part.all_terms()], np.int32)
            repeats = part.frequencies * live[part.places]
            terms.append(own.repeat(np.diff(part.offsets)).repeat(repeats))
            places.append((first - 1 + live.cumsum())[part.places].repeat(repeats))
            items.append(part.items[live])
            lengths.append(part.lengths[live])
            first += len(items[-1])
        joined = [np.concatenate(each) for each in (items, lengths, terms, places)]
        return cls._sorted(joined[0], joined[1], list(numbers), joined[2], joined[3])

    @classmethod
    def _sorted(
        cls, items: Array, lengths: Array, names: list[str], terms: Array, places: Array
    ) -> Self:
        in_use = np.bincount(terms, minlength=len(names)).nonzero()[0].tolist()
        in_use.sort(key=names.__getitem__)
        rank = np.zeros(len(names), np.int32)
        rank[in_use] = np.arange(len(in_use))
        order = items.argsort()
        keys = pack(rank[terms], order.argsort()[places])
        keys.sort()
        firsts = run_starts(keys).nonzero()[0]
        frequencies = np.minimum(np.diff(firsts, append=len(keys)), 255).astype(np.uint8)
        keys = keys[firsts]
        encoded = [names[term].encode() for term in in_use]
        return cls(
            items[order],
            lengths[order],
            np.frombuffer(b"".join(encoded), np.uint8),
            np.cumsum([0, *map(len, encoded)]),
            keys.searchsorted(np.arange(len(in_use) + 1) << 32),
            keys.astype(np.int32),
            frequencies,
        )

    def all_terms(self) -> list[str]:
        spellings = self.spellings.tobytes()
        return [spellings[a:b].decode() for a, b in pairwise(self.spelling_offsets.tolist())]

    def span(self, low: bytes, high: bytes) -> slice:
        """The postings of the terms from `low` up to `high`."""
        spellings, offsets = self.spellings.data, self.spelling_offsets.data

        def spelling(term: int) -> bytes:
            return spellings[offsets[term] : offsets[term + 1]].tobytes()

        terms = range(len(self.offsets) - 1)
        first = bisect_left(terms, low, key=spelling)
        return slice(
            self.offsets[first], self.offsets[bisect_left(terms, high, first, key=spelling)]
        )
