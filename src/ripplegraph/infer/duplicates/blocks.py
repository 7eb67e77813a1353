"""Pairs of entities that share a key, from arrays of keys."""

import numpy as np

from ripplegraph.model.arrays import Array, distinct, pack, ranges, run_starts

_MIX = np.uint64(0x9E3779B97F4A7C15)


class Blocks:
    """Each entry is a key's hash with an entity's number in its low bits."""

    def __init__(self, entities: int, largest: int) -> None:
        self._bits = np.uint64(entities.bit_length())
        self._largest = largest
        self._parts: list[Array] = [np.empty(0, np.uint64)]

    def add(self, keys: Array, owners: Array) -> None:
        mixed = keys.astype(np.uint64) * _MIX
        self._parts.append(mixed >> self._bits << self._bits | owners.astype(np.uint64))

    def pairs(self) -> Array:
        """Packed, the lower number first. A block that is too large gives none. Call it once."""
        entries = np.concatenate(self._parts)
        self._parts.clear()
        entries.sort()
        entries = entries[run_starts(entries)]
        is_first = run_starts(entries >> self._bits)
        is_shared = ~is_first
        is_shared[:-1] |= ~is_first[1:]
        entries, firsts = entries[is_shared], is_first[is_shared].nonzero()[0]
        owners = (entries & (np.uint64(1) << self._bits) - np.uint64(1)).astype(np.int32)
        sizes = np.diff(firsts, append=len(entries))
        firsts, sizes = firsts[sizes <= self._largest], sizes[sizes <= self._largest]
        places = ranges(firsts, sizes)
        later = (firsts + sizes).repeat(sizes) - places - 1
        return distinct(pack(owners[places].repeat(later), owners[ranges(places + 1, later)]))


def without_one_letter(texts: list[str], salts: Array) -> Array:
    """For texts of one length, a row of hashes each: of the text, and of it less each letter.

    Two texts that are one slip apart have one of these in common.
    """
    length = len(texts[0])
    codes = np.frombuffer("".join(texts).encode("utf-32-le", "replace"), np.uint32)
    letters = codes.reshape(-1, length).astype(np.uint64)
    powers = np.full(length, _MIX).cumprod()
    before = (letters * powers).cumsum(axis=1)
    moved_up = (letters[:, 1:] * powers[:-1])[:, ::-1].cumsum(axis=1)[:, ::-1]
    hashes = np.zeros((len(texts), length + 1), np.uint64)
    hashes[:, 1:] = before
    hashes[:, : length - 1] += moved_up
    salted: Array = hashes + salts.astype(np.uint64)[:, None]
    return salted
