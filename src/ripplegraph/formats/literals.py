"""RDF literals as JSON values."""

import math
from contextlib import suppress

_INTEGERS = {
    *("integer", "int", "long", "short", "byte"),
    *("nonNegativeInteger", "positiveInteger", "nonPositiveInteger", "negativeInteger"),
    *("unsignedLong", "unsignedInt", "unsignedShort", "unsignedByte"),
}
_BOOLEANS = {"true": True, "1": True, "false": False, "0": False}


def literal_value(text: str, datatype: str) -> object:
    """A number or a boolean where the datatype says so and no digit is lost, else the text."""
    kind = datatype.rstrip(">").rpartition("#" if "#" in datatype else ":")[2]
    with suppress(ValueError):
        if kind in _INTEGERS:
            return int(text)
        is_real = kind in ("double", "float") or (kind == "decimal" and len(text) <= 16)
        if is_real and math.isfinite(number := float(text)):
            return number
    return _BOOLEANS.get(text, text) if kind == "boolean" else text
