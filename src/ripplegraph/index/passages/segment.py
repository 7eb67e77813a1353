"""One immutable run of passages, readable from a passage to its terms and from a term to its."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from functools import cached_property
from typing import Self

import numpy as np

from ripplegraph.model.arrays import NO_NUMBERS, Array, locate, pack, ranges, run_starts
from ripplegraph.model.terms import MARKS

TRAITS = np.dtype(
    [
        ("happened_at", np.int64),
        ("speaks_from", np.int64),
        ("speaks_until", np.int64),
        ("thread", np.int64),
        ("memory", np.int32),
        ("previous", np.int32),
        ("following", np.int32),
        ("length", np.int32),
        ("memory_length", np.int32),
        ("importance", np.float32),
        ("manner", np.uint64),
    ]
)
"""`speaks_from` and `speaks_until` span the first time that the text speaks of, and are equal if
it has none. `thread` is its term, or 0. A passage without a neighbour is its own."""

COUNT_SHIFT = 2
"""A tally is how often a term occurs, shifted by this, above the marks of its occurrences."""
_MOST_COUNTED = 63


@dataclass(frozen=True)
class Segment:
    items: Array
    traits: Array
    lengths: Array
    terms: Array
    """Distinct and in order."""
    entry_offsets: Array
    """Where each passage's entries begin."""
    entry_terms: Array
    """As places in `terms`."""
    entry_tallies: Array
    posting_offsets: Array
    """Where each term's postings begin."""
    posting_places: Array
    posting_tallies: Array
    _hidden: list[tuple[Array, Array]] = field(default_factory=list, init=False)

    @classmethod
    def build(cls, items: Array, traits: Array, sizes: Array, occurrences: Array) -> Self:
        """From items in order, each with `sizes` occurrences."""
        order = (occurrences >> COUNT_SHIFT).argsort(kind="stable")
        occurrences, places = occurrences[order], np.arange(len(items)).repeat(sizes)[order]
        terms = occurrences & ~MARKS
        firsts = (run_starts(terms) | run_starts(places)).nonzero()[0]
        counts = np.minimum(np.diff(firsts, append=len(terms)), _MOST_COUNTED)
        marks = np.bitwise_or.reduceat(occurrences & MARKS, firsts) if len(firsts) else counts
        tallies = (counts << COUNT_SHIFT | marks).astype(np.uint8)
        is_new = run_starts(terms[firsts])
        return cls._assembled(
            items, traits, terms[firsts[is_new]], is_new.cumsum() - 1, places[firsts], tallies
        )

    @classmethod
    def merged(cls, parts: list[tuple[Self, Array]]) -> Self:
        """From segments, each with a mask of the passages to keep."""
        items = np.concatenate([part.items[live] for part, live in parts])
        order = items.argsort(kind="stable")
        traits = np.concatenate([part.traits[live] for part, live in parts])[order]
        items = items[order]
        terms = np.sort(np.concatenate([part.terms for part, _ in parts]), kind="stable")
        terms = terms[run_starts(terms)]
        keys, tallies = [], []
        for part, live in parts:
            own = terms.searchsorted(part.terms).repeat(np.diff(part.posting_offsets))
            own = pack(own, items.searchsorted(part.items)[part.posting_places])
            kept = slice(None) if live.all() else live[part.posting_places]
            keys.append(own[kept])
            tallies.append(part.posting_tallies[kept])
        joined = np.concatenate(keys)
        order = joined.argsort(kind="stable")
        joined = joined[order]
        is_new = run_starts(joined >> 32)
        return cls._assembled(
            items,
            traits,
            terms[joined[is_new] >> 32],
            is_new.cumsum() - 1,
            joined.astype(np.int32),
            np.concatenate(tallies)[order],
        )

    @classmethod
    def _assembled(
        cls, items: Array, traits: Array, terms: Array, which: Array, places: Array, tallies: Array
    ) -> Self:
        """From postings in order: `which` term each is of, its passage's place and its tally."""
        by_passage = pack(places, np.arange(len(places)))
        by_passage.sort()
        order = by_passage.astype(np.int32)
        return cls(
            items,
            traits,
            traits["length"].astype(np.float32),
            terms,
            by_passage.searchsorted(np.arange(len(items) + 1) << 32),
            which.astype(np.int32)[order],
            tallies[order],
            np.append(run_starts(which).nonzero()[0], len(which)),
            places.astype(np.int32),
            tallies,
        )

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, Array]) -> Self:
        return cls(**{**arrays, "traits": arrays["traits"].view(TRAITS)})

    def to_arrays(self) -> Mapping[str, Array]:
        arrays = {each.name: getattr(self, each.name) for each in fields(self) if each.init}
        return arrays | {"traits": self.traits.view(np.uint8)}

    @cached_property
    def total_length(self) -> int:
        return int(self.lengths.sum(dtype=np.float64))

    def spans(self, terms: Array) -> tuple[Array, Array]:
        """Where the postings of each term begin, and how many it has."""
        if not len(self.terms):
            return np.zeros(len(terms), np.intp), np.zeros(len(terms), np.intp)
        at, found = locate(self.terms, terms)
        firsts = self.posting_offsets[at]
        return firsts, (self.posting_offsets[at + 1] - firsts) * found

    def entries(self, places: Array) -> tuple[Array, Array, Array]:
        """How many terms each of these passages has, all those terms, and their tallies."""
        firsts = self.entry_offsets[places]
        sizes = self.entry_offsets[places + 1] - firsts
        at = ranges(firsts, sizes)
        return sizes, self.terms.take(self.entry_terms.take(at)), self.entry_tallies.take(at)

    def terms_of_hidden(self, hidden: Array) -> Array:
        """In order, each as often as those passages hold it. The last answer is kept."""
        for known, terms in self._hidden[:]:
            if known is hidden:
                return terms
        terms = np.sort(self.entries(hidden)[1])
        self._hidden[:] = [(hidden, terms)]
        return terms


EMPTY = Segment.build(NO_NUMBERS, np.empty(0, TRAITS), NO_NUMBERS, np.empty(0, np.int64))
