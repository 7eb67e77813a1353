"""Numbers for the texts of an import."""

from collections import defaultdict
from itertools import count

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from ripplegraph.formats.records import Cells
from ripplegraph.model.arrays import Array

_MAX_WORDS = 8
_MAX_CACHE_BYTES = 400_000_000
_MULTIPLIERS = np.array([pow(0x9E3779B97F4A7C15, n + 1, 2**64) for n in range(_MAX_WORDS)], "u8")
_KEEP_BYTES = (255 * np.tri(8 * _MAX_WORDS + 1, 8 * _MAX_WORDS, -1)).astype("u1").view("u8")


class Numbering:
    """Gives each text the next number when it is first seen.

    Making a string of each cell and finding it in a dict of millions would be most of an import's
    time. So cells are first compared, as machine words and a batch at once, with a cache.
    """

    def __init__(self, *, has_empty: bool = False) -> None:
        self._numbers: dict[str, int] = defaultdict(count().__next__)
        if has_empty:
            # An empty cell equals an unused row of the cache, so it must have that row's number.
            self.all([""])
        self._cache: Array = np.zeros((0, 1), "u8")
        """By hash: a text's number, and then its words."""

    def __getitem__(self, text: str) -> int:
        return self._numbers[text]

    def __contains__(self, text: str) -> bool:
        return text in self._numbers

    def __len__(self) -> int:
        return len(self._numbers)

    def texts(self) -> list[str]:
        return list(self._numbers)

    def all(self, texts: list[str] | Cells) -> Array:
        if isinstance(texts, list):
            return np.fromiter(map(self._numbers.__getitem__, texts), np.int32, len(texts))
        if not texts.lengths.any():
            return np.full(len(texts.lengths), self[""], np.int32)
        width = self._fit_cache(min((int(texts.lengths.max()) + 7) // 8, _MAX_WORDS))
        padded = np.frombuffer(texts.data + bytes(8 * width), np.uint8)
        words = sliding_window_view(padded, 8 * width)[texts.starts].view("u8")
        words &= _KEEP_BYTES[:, :width].take(texts.lengths, axis=0, mode="clip")
        slots = self._slots(words)

        cached = self._cache.take(slots, axis=0)
        numbers: Array = cached[:, 0].astype(np.int32)
        fits = texts.lengths <= 8 * width
        is_known = np.logical_and.reduce([fits, *(cached[:, 1:] == words).T])
        missed = (~is_known).nonzero()[0]
        numbers[missed] = self.all(texts.decoded(missed))
        missed = missed[fits[missed]]
        self._cache[slots[missed]] = np.column_stack((numbers[missed].astype("u8"), words[missed]))
        return numbers

    def _slots(self, words: Array) -> Array:
        hashes = (words ^ words >> 32) @ _MULTIPLIERS[: words.shape[1]]
        slots: Array = (hashes >> 65 - len(self._cache).bit_length()).astype(np.intp)
        return slots

    def _fit_cache(self, width: int) -> int:
        """Move to a larger cache if the texts have outgrown this one, and return its width."""
        slots, columns = self._cache.shape
        width = max(width, columns - 1)
        affordable = 1 << (_MAX_CACHE_BYTES // (8 * (width + 1))).bit_length() - 1
        if width >= columns or slots < min(3 * len(self._numbers), affordable):
            slots = min(1 << max(12, (8 * len(self._numbers)).bit_length()), affordable)
            used = self._cache.take(self._cache[:, 0].nonzero()[0], axis=0)
            self._cache = np.zeros((slots, width + 1), "u8")
            self._cache[self._slots(used[:, 1:]), :columns] = used
        return width
