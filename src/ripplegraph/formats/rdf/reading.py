"""Turtle, N-Triples and N-Quads."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import IO, TYPE_CHECKING, Any, TextIO, cast
from urllib.parse import quote

from ripplegraph.formats.records import BadRow, Literal, Prefix, Record, Triples
from ripplegraph.formats.source import Source, read_block, undecodable
from ripplegraph.model.literals import Value
from ripplegraph.model.names import MAX_NAME_LENGTH

if TYPE_CHECKING:
    from pyoxigraph import Quad

_BATCH = 10_000
_LONGEST_PIECE = 1 << 16
_LAST_FULL_STOP = re.compile(r"\.\s*(#.*\s*)?")


def read_turtle(source: Source) -> Iterator[Record]:
    from pyoxigraph import RdfFormat, parse

    converter = _Converter(source)
    with source.text(keep_line_ends=True) as text:
        feed = _LineFeed(text)
        base = f"file:///{quote(source.stem)}"
        parser = parse(cast("IO[bytes]", feed), RdfFormat.TURTLE, base_iri=base)
        is_finished, last_bad_line = False, None
        while not is_finished:
            quads: list[Quad] = []
            try:
                quads.extend(islice(parser, _BATCH))
                is_finished = not quads
            except SyntaxError as error:
                # The parser goes on at the next full stop, and may stumble again on the way.
                if error.lineno != last_bad_line:
                    yield _bad_row(error.lineno, error)
                last_bad_line = error.lineno
                feed.recover_from(error)
            yield from converter.records(quads)
        yield from (Prefix(*entry) for entry in parser.prefixes.items())


def read_lines(source: Source, syntax: str) -> Iterator[Record]:
    from pyoxigraph import RdfFormat, parse

    converter, rdf_format, before = _Converter(source), RdfFormat.from_extension(syntax), 0
    with source.text() as text:
        while block := read_block(text):
            try:
                quads = list(parse(block.encode(), rdf_format))
            except (SyntaxError, UnicodeError):
                # Line by line, because an unclosed quote would swallow the good lines after it.
                quads = []
                for number, line in enumerate(block.split("\n"), before + 1):
                    try:
                        quads += list(parse(line.encode(), rdf_format))
                    except SyntaxError as error:
                        yield _bad_row(number, error)
                    except UnicodeError:
                        yield BadRow(number, str(undecodable(line)))
            yield from converter.records(quads)
            before += block.count("\n")


def _bad_row(line: int | None, error: SyntaxError) -> BadRow:
    reason = str(error.msg).partition(": ")[2] or str(error.msg)
    reason = reason[:300].replace("\0", " ")
    if error.lineno == line and (error.end_lineno or 0) > (line or 0):
        reason += ". An unclosed quote or bracket took later lines with it"
    return BadRow(line, f"{reason}. Mend it and import the file again.")


class _LineFeed:
    """Hands the Turtle parser one line at a time, so that it can be helped after an error."""

    def __init__(self, text: TextIO) -> None:
        self._text = text
        self._line = ""
        self._unread = b""

    def read(self, size: int) -> bytes:
        if size and not self._unread:
            self._line = self._text.readline(_LONGEST_PIECE)
            # Bytes that did not decode go on as they were, for the parser to name their line.
            self._unread = self._line.encode(errors="surrogateescape")
        piece, self._unread = self._unread[:size], self._unread[size:]
        return piece

    def recover_from(self, error: SyntaxError) -> None:
        """If the parser has stumbled on a full stop, it would skip the next, good statement in
        search of another. Give it one."""
        if not self._unread and _LAST_FULL_STOP.fullmatch(self._line, (error.offset or 1) - 1):
            self._unread = b". "


class _Converter:
    def __init__(self, source: Source) -> None:
        self._source = source
        self._blank_nodes: dict[str, str] = {}

    def records(self, quads: Iterable["Quad"]) -> Iterator[Record]:
        from pyoxigraph import BlankNode, DefaultGraph, NamedNode
        from pyoxigraph import Literal as RdfLiteral

        def name(term: Any) -> str:
            if type(term) is NamedNode:
                return str(term.value)
            # A quoted triple is an entity, named by its own text.
            return self._blank_id(term.value) if type(term) is BlankNode else f"<<( {term} )>>"

        triples = Triples()
        for quad in quads:
            subject, predicate, value = name(quad.subject), quad.predicate.value, quad.object
            target = "" if isinstance(value, RdfLiteral) else name(value)
            if max(len(subject), len(predicate), len(target)) > MAX_NAME_LENGTH:
                yield BadRow(
                    None, f"An IRI near {subject[:80]} is over {MAX_NAME_LENGTH} characters."
                )
            elif isinstance(value, RdfLiteral):
                yield Literal(
                    subject, Value(predicate, value.value, value.datatype.value, value.language)
                )
            else:
                graph = quad.graph_name
                triples.add(subject, predicate, target)
                triples.contexts.append(None if type(graph) is DefaultGraph else name(graph))
        yield triples

    def _blank_id(self, label: str) -> str:
        """The same on each reading of a file, and never that of another file's blank node."""
        if label not in self._blank_nodes:
            self._blank_nodes[label] = f"_:{self._source.fingerprint}-{len(self._blank_nodes)}"
        return self._blank_nodes[label]
