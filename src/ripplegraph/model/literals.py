"""The values that describe an entity, and RDF literals as JSON values."""

import math
from contextlib import suppress
from typing import Any, NamedTuple

# The keys of an entity's own fields. As IRIs, they meet no key of a file and can stand in RDF.
NAME, ALIAS, SUMMARY, TYPE = (
    f"urn:ripplegraph:{each}" for each in ("name", "alias", "summary", "type")
)
CLASS = "urn:ripplegraph:class"
"""A type that a fact gives."""

_INTEGERS = {
    *("integer", "int", "long", "short", "byte"),
    *("nonNegativeInteger", "positiveInteger", "nonPositiveInteger", "negativeInteger"),
    *("unsignedLong", "unsignedInt", "unsignedShort", "unsignedByte"),
}
_BOOLEANS = {"true": True, "1": True, "false": False, "0": False}


class Value(NamedTuple):
    key: str
    given: Any
    """Any JSON value, or the text of an RDF literal."""
    datatype: str | None = None
    language: str | None = None

    @property
    def plain(self) -> Any:
        return literal_value(self.given, self.datatype) if self.datatype else self.given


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
