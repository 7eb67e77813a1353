"""File formats. Each is a module with a reader that streams `records` from a `Source`."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Literal

from ripplegraph.formats import delimited, rdf
from ripplegraph.formats.records import Record
from ripplegraph.formats.source import Source
from ripplegraph.model.errors import InvalidInputError

FormatName = Literal["csv", "tsv", "turtle", "ntriples", "nquads"]
Reader = Callable[[Source], Iterator[Record]]

_FORMATS: dict[FormatName, tuple[Reader, tuple[str, ...]]] = {
    "csv": (delimited.read, (".csv", ".txt", ".psv", "")),
    "tsv": (delimited.read, (".tsv", ".tab")),
    "turtle": (rdf.read_turtle, (".ttl", ".turtle")),
    "ntriples": (partial(rdf.read_lines, syntax="nt"), (".nt", ".ntriples")),
    "nquads": (partial(rdf.read_lines, syntax="nq"), (".nq", ".nquads")),
}


def reader_for(source: Source, named: FormatName | None) -> Reader:
    for name, (reader, endings) in _FORMATS.items():
        if name == named or (named is None and source.ending in endings):
            return reader
    raise InvalidInputError(
        f"The format of {source.path.name} is not clear from its ending. "
        f"Give `format`: {', '.join(_FORMATS)}."
    )
