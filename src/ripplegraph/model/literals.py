"""The values that describe an entity, and RDF literals as JSON values."""

import math
from collections.abc import Callable
from functools import cache, lru_cache
from typing import Any, NamedTuple

from pydantic import TypeAdapter
from pydantic_core import from_json

from ripplegraph.model.arguments import Properties
from ripplegraph.model.names import WELL_KNOWN_PREFIXES

OWN_IRIS = "urn:ripplegraph:"
# The keys of an entity's own fields. As IRIs, they meet no key of a file and can stand in RDF.
NAME, ALIAS, SUMMARY, TYPE = (OWN_IRIS + each for each in ("name", "alias", "summary", "type"))
CLASS = "urn:ripplegraph:class"
"""A type that a fact gives."""
COMMENT = WELL_KNOWN_PREFIXES["rdfs"] + "comment"
RDF_JSON = WELL_KNOWN_PREFIXES["rdf"] + "JSON"

_INTEGERS = {
    *("integer", "int", "long", "short", "byte"),
    *("nonNegativeInteger", "positiveInteger", "nonPositiveInteger", "negativeInteger"),
    *("unsignedLong", "unsignedInt", "unsignedShort", "unsignedByte"),
}
_BOOLEANS = {"true": True, "1": True, "false": False, "0": False}


def spellings_of(*prefixed: str) -> dict[str, int]:
    """These terms, prefixed and spelt out, each with its place in the list."""
    places: dict[str, int] = {}
    for place, term in enumerate(prefixed):
        prefix, _, local = term.partition(":")
        iri = WELL_KNOWN_PREFIXES[prefix] + local
        places |= dict.fromkeys((term, iri, iri.replace("https:", "http:")), place)
    return places


NAMES = {NAME: -1} | spellings_of("skos:prefLabel", "rdfs:label", "schema:name", "foaf:name")
ALIASES = {ALIAS: 0} | NAMES | spellings_of("skos:altLabel", "schema:alternateName")
SUMMARIES = {SUMMARY: -1} | spellings_of("rdfs:comment", "schema:description", "skos:definition")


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
    """A number, a boolean or JSON where the datatype says so and no digit is lost, else text."""
    try:
        return read(text) if (read := _reader(datatype)) else text
    except ValueError:
        return text


@lru_cache(256)
def _reader(datatype: str) -> Callable[[str], object] | None:
    kind = datatype.rstrip(">").rpartition("#" if "#" in datatype else ":")[2]
    readers: dict[str, Callable[[str], object]] = {
        **dict.fromkeys(_INTEGERS, int),
        **dict.fromkeys(("double", "float"), _real),
        "decimal": lambda text: _real(text) if len(text) <= 16 else text,
        "boolean": lambda text: _BOOLEANS.get(text, text),
    }
    return _json if datatype == RDF_JSON else readers.get(kind)


def _real(text: str) -> object:
    return number if math.isfinite(number := float(text)) else text


def _json(text: str) -> object:
    value = _properties().validate_python({"": from_json(text)})[""]
    return text if value is None else value


@cache
def _properties() -> TypeAdapter[dict[str, Any]]:
    return TypeAdapter(Properties)
