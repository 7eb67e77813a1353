"""Property values as terms that sort as the values do, so that ranges are runs of terms."""

import hashlib
import json
import math
import struct
from collections.abc import Iterator
from typing import Any

_LONGEST = 200


def attribute_terms(key: str, value: Any) -> Iterator[str]:
    """A list is found by each of its items, and as a whole."""
    yield attribute_term(key, value)
    if isinstance(value, list):
        yield from (attribute_term(key, item) for item in value)


def attribute_term(key: str, value: Any) -> str:
    if isinstance(value, int | float) and not isinstance(value, bool):
        return kind_prefix(key, value) + _sortable(value)
    text = value if isinstance(value, str) else json.dumps(value, sort_keys=True)
    if len(text) > _LONGEST:
        text = text[:_LONGEST] + hashlib.blake2b(text.encode(), digest_size=12).hexdigest()
    return kind_prefix(key, value) + text


def key_prefix(key: str) -> str:
    return f"{len(key)}:{key}"


def kind_prefix(key: str, value: Any) -> str:
    """What the terms of all values that can be compared with this one begin with."""
    is_number = isinstance(value, int | float) and not isinstance(value, bool)
    return key_prefix(key) + ("n" if is_number else "s" if isinstance(value, str) else "j")


def _sortable(number: float) -> str:
    nearest = float(number) + 0.0 if abs(number) < 1e308 else math.inf if number > 0 else -math.inf
    (bits,) = struct.unpack(">Q", struct.pack(">d", nearest))
    bits ^= 2**64 - 1 if nearest < 0 else 2**63
    # What a float loses of a long integer, such as a 64-bit id.
    rest = int(number) - int(nearest) if abs(number) < 2**110 else 0
    return f"{bits:016x}{rest + 2**63:016x}"
