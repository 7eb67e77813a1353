"""RDF/XML as plain XML, with no DTD left.

pyoxigraph expands entities without limit, and takes a file that is cut off for a whole one. So
expat, which does neither, reads the file first.
"""

from typing import TextIO
from xml.parsers import expat
from xml.sax.saxutils import escape, quoteattr

from ripplegraph.model.errors import InvalidInputError

_MAX_DEPTH = 500
_MAX_GROWTH = 10
_FREE_CHARACTERS = 1 << 20


class PlainXml:
    def __init__(self, text: TextIO) -> None:
        self._text, self._parts = text, list[str]()
        self._depth, self._allowance, self._is_finished = 0, _FREE_CHARACTERS, False
        self._parser = parser = expat.ParserCreate("utf-8")
        parser.buffer_text = True
        parser.StartElementHandler, parser.EndElementHandler = self._start, self._end
        parser.CharacterDataHandler = lambda data: self._put(escape(data, {"\r": "&#13;"}))
        parser.ExternalEntityRefHandler = parser.SkippedEntityHandler = self._refuse_outside

    def read(self, size: int) -> str:
        while not (self._parts or self._is_finished):
            piece = self._text.read(size)
            self._allowance += _MAX_GROWTH * len(piece)
            self._is_finished = not piece
            try:
                self._parser.Parse(piece.encode(errors="surrogateescape"), self._is_finished)
            except expat.ExpatError as error:
                raise InvalidInputError(
                    f"It cannot be read as XML ({error}). Check that it is whole, that its "
                    "entities are short, and that it is UTF-8 or you have named its encoding."
                ) from None
        parts, self._parts = self._parts, []
        return "".join(parts)

    def _start(self, name: str, attributes: dict[str, str]) -> None:
        self._depth += 1
        if self._depth > _MAX_DEPTH:
            raise InvalidInputError(f"It is nested more than {_MAX_DEPTH} deep. Save it flat.")
        written = "".join(f" {key}={quoteattr(value)}" for key, value in attributes.items())
        self._put(f"<{name}{written}>")

    def _end(self, name: str) -> None:
        self._depth -= 1
        self._put(f"</{name}>")

    def _put(self, part: str) -> None:
        self._allowance -= len(part)
        if self._allowance < 0:
            raise InvalidInputError(
                f"Its entities make it over {_MAX_GROWTH} times as long. Write their text in place."
            )
        self._parts.append(part)

    def _refuse_outside(self, *_: object) -> int:
        raise InvalidInputError(
            f"Line {self._parser.CurrentLineNumber} uses one of the entities of another file, and "
            "none is opened. Write its text in place."
        )
