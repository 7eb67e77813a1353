"""How much it says that two entities share a word."""

from collections import Counter
from collections.abc import Iterable, Mapping
from math import fsum, log

from ripplegraph.infer.duplicates.profiles import details_of, rows_of
from ripplegraph.store.transaction import Transaction

UNSEEN = 50
"""Entities imagined beside the real ones, so that in a tiny space not every word is common."""


class Rarity:
    def __init__(self, counts: Mapping[str, int], size: int) -> None:
        self.counts = counts
        self.size = size + UNSEEN

    def of(self, term: str) -> float:
        return max(log(self.size / self.counts.get(term, 1)), 0.1)

    def total(self, terms: Iterable[str]) -> float:
        return fsum(map(self.of, terms))


def sample(tx: Transaction, size: int) -> range:
    """The step is odd, since records from two sources often alternate."""
    return range(0, tx.head.entities, tx.head.entities // size | 1)


def of_details(tx: Transaction, nums: range) -> Rarity:
    counts, size = Counter[str](), 0
    for row in rows_of(tx, nums):
        if row.properties or row.summary:
            counts.update(frozenset[str]().union(*details_of(row).values()))
            size += 1
    return Rarity(counts, size)
