"""Reading RDF. In the Turtle family, a bad statement costs only itself."""

import io
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import islice
from typing import IO, TYPE_CHECKING, TextIO, cast
from urllib.parse import quote

from ripplegraph.formats.rdf.columns import Converter, canonical
from ripplegraph.formats.records import BadRow, Prefix, ReadAs, Record
from ripplegraph.formats.source import Source, read_block, undecodable
from ripplegraph.model.errors import InvalidInputError

if TYPE_CHECKING:
    from pyoxigraph import Quad, QuadParser

_Read = Callable[[int], str]

_MAX_DEPTH = 1000
_TRIPLE_BRACKET = re.compile(r"<<\(|\)>>")
_BATCH = 5000
_BLOCKS_IN_A_BATCH = 3
_LINES_IN_A_STATEMENT = 1000
_LONGEST_PIECE = 1 << 16
_LAST_FULL_STOP = re.compile(r"\.\s*(#.*\s*)?")


def read_turtle(source: Source, syntax: str) -> Iterator[Record]:
    """In large pieces, or after an error once more and line by line, which is slower."""
    yield _read_as(source)
    done = 0
    try:
        for record in _read_faultless(source, syntax, lambda text: text.read):
            yield record
            done += 1
    except SyntaxError:
        # Batches are cut alike both times, so the records before the error are the same.
        yield from islice(_read_past_errors(source, syntax), done, None)


def read_xml(source: Source, syntax: str) -> Iterator[Record]:
    from ripplegraph.formats.rdf.xml_text import PlainXml

    yield _read_as(source)
    try:
        yield from _read_faultless(source, syntax, lambda text: PlainXml(text).read)
    except SyntaxError as error:
        # This parser cannot find its place again, so nothing after an error can be trusted.
        raise InvalidInputError(f"It is not RDF/XML: {str(error.msg)[:300]}. Mend that.") from None


def read_lines(source: Source, syntax: str) -> Iterator[Record]:
    from pyoxigraph import RdfFormat, parse

    converter, rdf_format, before = Converter(source), RdfFormat.from_extension(syntax), 0
    with source.text() as text:
        while block := "".join(read_block(text) for _ in range(_BLOCKS_IN_A_BATCH)):
            _depth_after(block, 0)
            try:
                lines = canonical(parse(block.encode(), rdf_format))
            except (SyntaxError, UnicodeError):
                # Line by line, because an unclosed quote would swallow the good lines after it.
                good = []
                for number, line in enumerate(block.split("\n"), before + 1):
                    try:
                        good.append(canonical(parse(line.encode(), rdf_format)))
                    except SyntaxError as error:
                        yield _bad_row(number, error)
                    except UnicodeError:
                        yield BadRow(number, str(undecodable(line)))
                lines = b"".join(good)
            yield from converter.records(lines)
            before += block.count("\n")


def _read_faultless(
    source: Source, syntax: str, reader: Callable[[TextIO], _Read]
) -> Iterator[Record]:
    converter = Converter(source)
    with source.text(keep_line_ends=True) as text, _refusing_long_terms():
        parser = _parser(_Feed(reader(text)), source, syntax)
        while lines := canonical(islice(parser, _BATCH)):
            yield from converter.records(lines)
        yield from (Prefix(*entry) for entry in parser.prefixes.items())


def _read_past_errors(source: Source, syntax: str) -> Iterator[Record]:
    converter = Converter(source)
    lines_waiting = 0

    def read(size: int) -> str:
        # The parser scans an unfinished text anew for each piece, so a long one gets large pieces.
        nonlocal lines_waiting
        lines_waiting += 1
        return text.readline(size) if lines_waiting < _LINES_IN_A_STATEMENT else text.read(size)

    with source.text(keep_line_ends=True) as text, _refusing_long_terms():
        parser = _parser(feed := _Feed(read), source, syntax)
        is_finished, last_bad_line = False, None
        while not is_finished:
            quads: list[Quad] = []
            try:
                for quad in islice(parser, _BATCH):
                    quads.append(quad)
                    lines_waiting = 0
                is_finished = not quads
            except SyntaxError as error:
                # The parser goes on at the next full stop, and may stumble again on the way.
                if error.lineno != last_bad_line:
                    yield _bad_row(error.lineno, error)
                last_bad_line, lines_waiting = error.lineno, 0
                feed.recover_from(error)
            yield from converter.records(canonical(quads))
        yield from (Prefix(*entry) for entry in parser.prefixes.items())


@contextmanager
def _refusing_long_terms() -> Iterator[None]:
    try:
        yield
    except MemoryError as error:
        if "buffer" not in str(error):
            raise
        raise InvalidInputError(
            "A term is over 16 MB long. Shorten it, or look for an unclosed quote."
        ) from None


def _base(source: Source) -> str:
    return source.options.base_iri or f"file:///{quote(source.stem, errors='replace')}"


def _read_as(source: Source) -> ReadAs:
    return ReadAs(f"Relative IRIs resolve against {_base(source)}")


def _parser(feed: "_Feed", source: Source, syntax: str) -> "QuadParser":
    from pyoxigraph import RdfFormat, parse

    try:
        rdf_format = RdfFormat.from_extension(syntax)
        return parse(cast("IO[bytes]", feed), rdf_format, base_iri=_base(source))
    except ValueError:
        raise InvalidInputError(
            f"`base_iri` is {_base(source)!r}. Give a whole IRI, such as https://example.org/data/."
        ) from None


def _bad_row(line: int | None, error: SyntaxError) -> BadRow:
    reason = str(error.msg).partition(": ")[2] or str(error.msg)
    reason = reason[:300].replace("\0", " ")
    if error.lineno == line and (error.end_lineno or 0) > (line or 0):
        reason += ". An unclosed quote or bracket took later lines with it"
    return BadRow(line, f"{reason}. Mend it and import the file again.")


def _depth_after(text: str, depth: int) -> int:
    """How many triple terms are open. Very deep ones would overflow the parser's stack."""
    if depth or ("(" in text and "<<(" in text):
        for bracket in _TRIPLE_BRACKET.findall(text):
            depth = depth + 1 if bracket == "<<(" else max(depth - 1, 0)
            if depth > _MAX_DEPTH:
                raise InvalidInputError(
                    f"Its triple terms are nested over {_MAX_DEPTH:,} deep. Give them names."
                )
    return depth


class _Feed:
    """Hands the parser UTF-8, whatever the file's encoding."""

    def __init__(self, read: _Read) -> None:
        self._read, self._depth = read, 0
        self._piece = ""
        self._unread = io.BytesIO()

    def read(self, size: int) -> bytes:
        if (data := self._unread.read(size)) or not size:
            return data
        self._piece = self._read(_LONGEST_PIECE)
        self._depth = _depth_after(self._piece, self._depth)
        # Bytes that did not decode go on as they were, for the parser to name their line.
        self._unread = io.BytesIO(self._piece.encode(errors="surrogateescape"))
        return self._unread.read(size)

    def recover_from(self, error: SyntaxError) -> None:
        """If the parser has stumbled on a line's last full stop, it would skip the next, good
        statement in search of another. Give it one."""
        rest = self._unread.read()
        is_at_end = not rest and _LAST_FULL_STOP.fullmatch(self._piece, (error.offset or 1) - 1)
        self._unread = io.BytesIO(b". " if is_at_end else rest)
