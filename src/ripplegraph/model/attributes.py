"""Property values as terms that sort as the values do, so that ranges are runs of terms."""

import hashlib
import json
import struct
import sys
from collections.abc import Iterator
from typing import Any

LONGEST_ORDERED = 200
"""Characters. Of longer text, a term keeps this many and a digest."""


def attribute_terms(key: str, value: Any) -> Iterator[str]:
    """A list is found by each of its items, and as a whole."""
    yield attribute_term(key, value)
    if isinstance(value, list):
        yield from (attribute_term(key, item) for item in value)


def attribute_term(key: str, value: Any) -> str:
    if isinstance(value, int | float) and not isinstance(value, bool):
        return kind_prefix(key, value) + _sortable(value)
    text = value if isinstance(value, str) else json.dumps(_canonical(value), sort_keys=True)
    if len(text) > LONGEST_ORDERED:
        text = text[:LONGEST_ORDERED] + hashlib.blake2b(text.encode(), digest_size=12).hexdigest()
    return kind_prefix(key, value) + text


def key_prefix(key: str) -> str:
    return f"{len(key)}:{key}"


def kind_prefix(key: str, value: Any) -> str:
    """What the terms of all values that can be compared with this one begin with."""
    is_number = isinstance(value, int | float) and not isinstance(value, bool)
    return key_prefix(key) + ("n" if is_number else "s" if isinstance(value, str) else "j")


def _canonical(value: Any) -> Any:
    """So that 1 and 1.0 are equal inside lists and objects too."""
    if isinstance(value, list):
        return [_canonical(each) for each in value]
    if isinstance(value, dict):
        return {key: _canonical(each) for key, each in value.items()}
    return int(value) if isinstance(value, float) and value.is_integer() else value


def _sortable(number: float) -> str:
    nearest = float(max(-sys.float_info.max, min(number, sys.float_info.max))) + 0.0
    (bits,) = struct.unpack(">Q", struct.pack(">d", nearest))
    bits ^= 2**64 - 1 if nearest < 0 else 2**63
    # What a float loses of a long integer, such as a 64-bit id: its signed length, then its digits.
    rest = int(number) - int(nearest)
    digits = (rest.bit_length() + 3) // 4
    length = 0x8000 + (digits if rest > 0 else -digits)
    return f"{bits:016x}{length:04x}{rest % 16**digits:0{digits}x}"
