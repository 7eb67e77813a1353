"""Which RDF syntax a file has, from its first statements."""

import re
from functools import lru_cache

from ripplegraph.formats.source import Source
from ripplegraph.model.errors import InvalidInputError

ENDINGS = {
    "nt": (".nt", ".ntriples"),
    "nq": (".nq", ".nquads"),
    "ttl": (".ttl", ".turtle"),
    "trig": (".trig",),
    "rdf": (".rdf", ".rdfs", ".owl"),
}
_TRIPLE_TERMS_TRIED = 200
_LONG = 100_000
_OPENING = re.compile(r"(?:\s|#.*)*+(?:(@?(?:prefix\s+[\w.-]*:|base))\s*<|<|_:)", re.IGNORECASE)
_XML_OPENING = re.compile(r"\s*<(?:[?!]|[\w.:-]+\s+xml)")
_RDF_ROOT = re.compile(r"(?:\s|<[?!][^<]*+)*+<(?:[\w.-]+:)?RDF\s")


def has_syntax(source: Source, syntax: str) -> bool:
    try:
        return _syntax_of(source.start, source.ending) == syntax
    except InvalidInputError:
        return False


@lru_cache(maxsize=1)
def _syntax_of(start: str, ending: str) -> str | None:
    if _XML_OPENING.match(start):
        return "rdf" if _RDF_ROOT.match(start) or "<rdf:RDF" in start else None
    if not (opening := _OPENING.match(start)):
        return None
    # Of those that read it equally far, the one that its ending names, or else the simplest.
    choices = sorted(("nt", "nq", "ttl", "trig"), key=lambda each: ending not in ENDINGS[each])
    # Deep nesting would crash the parser.
    start = "<<(".join(start.split("<<(")[:_TRIPLE_TERMS_TRIED])
    data, reach = start.encode(errors="replace"), {}
    for syntax in choices:
        reach[syntax], error_line = _first_error(data, syntax)
        # The start of a long file may end anywhere.
        is_cut = len(start) > _LONG and (error_line or 0) > start.count("\n")
        if reach[syntax] and (error_line is None or is_cut):
            return syntax
    if any(ending in ENDINGS[each] for each in choices):
        return None
    # A table of bracketed names has no full stops, so it fails within its first two rows.
    if reach[best := max(choices, key=reach.__getitem__)] > 1:
        return best
    return "ttl" if opening[1] else None


def _first_error(start: bytes, syntax: str) -> tuple[int, int | None]:
    """How many statements come before it, and its line."""
    from pyoxigraph import RdfFormat, parse

    count = 0
    try:
        for _ in parse(start, RdfFormat.from_extension(syntax), base_iri="file:///"):
            count += 1
    except SyntaxError as error:
        return count, error.lineno
    return count, None
