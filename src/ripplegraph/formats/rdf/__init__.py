"""Turtle, N-Triples and N-Quads, and for reading also TriG and RDF/XML."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import BinaryIO

from ripplegraph.formats.interface import Contents, Format
from ripplegraph.formats.rdf.reading import read_lines, read_turtle, read_xml
from ripplegraph.formats.rdf.recognising import ENDINGS, has_syntax
from ripplegraph.formats.records import Record


def _readable(syntax: str, read: Callable[..., Iterator[Record]]) -> Format:
    return Format(partial(read, syntax=syntax), partial(has_syntax, syntax=syntax), ENDINGS[syntax])


def _writable(syntax: str, read: Callable[..., Iterator[Record]], media_type: str) -> Format:
    def write(file: BinaryIO, contents: Contents) -> None:
        from ripplegraph.formats.rdf import writing

        writing.write(file, contents, syntax)

    readable = _readable(syntax, read)
    return readable._replace(write=write, written_as=readable.endings, media_type=media_type)


TURTLE = _writable("ttl", read_turtle, "text/turtle")
NTRIPLES = _writable("nt", read_lines, "application/n-triples")
NQUADS = _writable("nq", read_lines, "application/n-quads")
TRIG = _readable("trig", read_turtle)
RDF_XML = _readable("rdf", read_xml)
