"""The pairs that are worth comparing: those that share a rare key. Never all pairs."""

from array import array
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import combinations, count
from typing import NamedTuple

import numpy as np

from ripplegraph.infer.duplicates.blocks import Blocks, without_one_letter
from ripplegraph.infer.duplicates.likeness import SHORTEST_CLIPPED, SHORTEST_WITH_SLIP
from ripplegraph.infer.duplicates.names import Name
from ripplegraph.infer.duplicates.profiles import names_of
from ripplegraph.infer.duplicates.rarity import UNSEEN
from ripplegraph.model.arrays import (
    Array,
    batches,
    distinct,
    locate,
    pack,
    ranges,
    run_starts,
    unpack,
)
from ripplegraph.model.entities import EntityRow

LARGEST_BLOCK = 50
_LARGEST_LOOSE_BLOCK = 10
_RARE_WORDS = 4
_LONGEST_WITH_SLIP = 40
"""A longer name is found by its rare words."""
_BATCH = 20_000


class Candidates(NamedTuple):
    pairs: Array
    word_counts: dict[str, int]
    namesakes: Array
    """By entity, how many have its name."""
    identifiers: Counter[str]


def among(rows: Iterable[EntityRow], entities: int) -> Candidates:
    census = _Census(entities)
    for row in rows:
        census.add(row)
    return census.candidates()


class _Census:
    def __init__(self, entities: int) -> None:
        self._entities = entities
        self._close = Blocks(entities, LARGEST_BLOCK)
        self._keys, self._key_owners = array("q"), array("i")
        self._initials, self._initial_owners = array("q"), array("i")
        self._shortened: set[int] = set()
        self._spellings: dict[int, list[tuple[str, int, int]]] = defaultdict(list)
        self._numbers: dict[str, int] = defaultdict(count().__next__)
        self._words = array("i")
        self._nums, self._lengths, self._labels = array("i"), array("i"), array("q")
        self._has_details = np.zeros(entities, bool)
        self._identifiers = Counter[str]()

    def add(self, row: EntityRow) -> None:
        names, num = names_of(row), row.num
        label = names[0]
        keys = [key for name in names for key in _keys(name)]
        if row.properties or row.summary:
            self._has_details[num] = True
            keys.append(hash((label.letters, row.properties, row.summary)))
        self._keys.extend(keys)
        self._key_owners.extend([num] * len(keys))
        for name in names:
            self._add_spelling(name, num)
            if personal := name.personal:
                self._initials.append(key := hash((personal[0][0], personal[-1])))
                self._initial_owners.append(num)
                if len(personal[0]) == 1:
                    self._shortened.add(key)
        if identifier := label.identifier:
            self._identifiers[identifier] += 1
        words = [self._numbers[word] for word in dict.fromkeys(label.words)]
        self._words.extend(words)
        self._nums.append(num)
        self._lengths.append(len(words))
        self._labels.append(hash(label.letters))

    def candidates(self) -> Candidates:
        for length in list(self._spellings):
            self._hash_spellings(length)
        self._close.add(np.asarray(self._keys), np.asarray(self._key_owners))
        initials = np.asarray(self._initials)
        is_wanted = np.isin(initials, np.fromiter(self._shortened, np.int64))
        self._close.add(initials[is_wanted], np.asarray(self._initial_owners)[is_wanted])
        close = self._close.pairs()

        nums, words = np.asarray(self._nums), np.asarray(self._words)
        owners, counts = nums.repeat(np.asarray(self._lengths)), np.bincount(words)
        loose = _sharing_rare_words(owners, words, counts, self._entities)
        weights = np.log((len(nums) + UNSEEN) / counts)
        loose = _overlapping(loose, distinct(pack(owners, words)), weights, self._has_details)

        _, group, sizes = np.unique(self._labels, return_inverse=True, return_counts=True)
        namesakes = np.zeros(self._entities, np.int32)
        namesakes[nums] = sizes[group]
        return Candidates(
            distinct(np.concatenate((close, loose))),
            dict(zip(self._numbers, counts.tolist(), strict=True)),
            namesakes,
            self._identifiers,
        )

    def _add_spelling(self, name: Name, num: int) -> None:
        if not SHORTEST_WITH_SLIP <= len(name.letters) <= _LONGEST_WITH_SLIP:
            return
        letters = name.letters
        if name.numbers:
            letters = "".join(word for word in name.words if word not in name.numbers)
        if len(letters) > 3:
            waiting = self._spellings[len(letters)]
            waiting.append((letters, hash(name.numbers), num))
            if len(waiting) == _BATCH:
                self._hash_spellings(len(letters))

    def _hash_spellings(self, length: int) -> None:
        texts, salts, nums = zip(*self._spellings.pop(length), strict=True)
        hashes = without_one_letter(list(texts), np.array(salts))
        self._close.add(hashes.ravel(), np.array(nums).repeat(length + 1))


def _keys(name: Name) -> Iterator[int]:
    yield hash(name.letters)
    if len(name.words) > 1:
        yield hash(tuple(sorted(name.words)))
    if identifier := name.identifier:
        yield hash(identifier)
    if len(personal := name.personal) > 2:
        yield hash(tuple(sorted((personal[0], personal[-1]))))
    if len(name.letters) >= SHORTEST_CLIPPED + 2 and name.text.isalpha():
        yield hash(name.letters[:-2])


def _sharing_rare_words(owners: Array, words: Array, counts: Array, entities: int) -> Array:
    """Pairs with the same rarest word, or two of their few rarest. A word used once is no use."""
    is_shared = counts[words] > 1
    owners, words = owners[is_shared], words[is_shared]
    order = np.lexsort((words, counts[words], owners))
    owners, words = owners[order], words[order]
    firsts = run_starts(owners).nonzero()[0]
    sizes = np.diff(firsts, append=len(owners))
    blocks = Blocks(entities, _LARGEST_LOOSE_BLOCK)
    blocks.add(words[firsts], owners[firsts])
    for one, other in combinations(range(_RARE_WORDS), 2):
        at = firsts[sizes > other]
        blocks.add(pack(words[at + one] + 1, words[at + other]), owners[at])
    return blocks.pairs()


def _overlapping(pairs: Array, held: Array, weights: Array, has_details: Array) -> Array:
    """Those whose names share enough. Less will do where details could make up for it."""
    owners, words = unpack(held)
    totals = np.bincount(owners, weights[words], len(has_details))
    sizes = np.bincount(owners, minlength=len(has_details))
    firsts = sizes.cumsum() - sizes
    kept = [pairs[:0]]
    for batch in batches(pairs, 10 * _BATCH):
        one, other = unpack(batch)
        own = words[ranges(firsts[one], sizes[one])]
        place = np.arange(len(batch)).repeat(sizes[one])
        is_shared = locate(held, pack(other[place], own))[1]
        shared = np.bincount(place, weights[own] * is_shared, len(batch))
        less, more = np.sort((totals[one], totals[other]), axis=0)
        could_do = has_details[one] & has_details[other] & (shared > less / 2)
        kept.append(batch[(shared >= 0.6 * more) | could_do])
    return np.concatenate(kept)
