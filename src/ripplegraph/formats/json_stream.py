"""JSON in bounded memory: a document item by item, and JSON Lines line by line.

Python's NaN reads as null, and its Infinity as that word. Integers keep all their digits.
"""

import io
import json
import re
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from functools import lru_cache
from typing import Any, BinaryIO, NamedTuple, TextIO

from ripplegraph.formats.records import BadRow
from ripplegraph.formats.source import MAX_LINE_LENGTH, Source, read_line, undecodable
from ripplegraph.model.errors import InvalidInputError

MAX_DEPTH = 100
_BLOCK = 1 << 18
_LONGEST_TOKEN = 12
_ITEMS_OUTLINED = 20
_SPACE = re.compile(r"\s*")
_OPENS_DOCUMENT = re.compile(r"\s*(\[|\{(.*[\[{,:])?[ \t]*\n)")
_DECODER = json.JSONDecoder(parse_constant=lambda word: None if word == "NaN" else word)
_TOO_DEEP = f"It is nested more than {MAX_DEPTH} deep"


class Item(NamedTuple):
    key: str
    """The member that it is, or is in. Empty for a line, and in an array that is the whole file."""
    value: Any
    line: int
    in_array: bool = True


def members(source: Source, inside: Collection[str] = ()) -> Iterator[Item]:
    """A document's top-level members in the file's order, each array an item at a time.

    Objects named in `inside` are entered as well, which gives keys such as `elements.nodes`.
    """
    with source.text() as text:
        scanner = _Scanner(text)
        yield from (each for each in scanner.walk("", inside) if each.value is not _OPENED)
        if scanner.peek():
            raise scanner.failure("More follows the end of the document")


def records(source: Source, arrays: Collection[str] = ()) -> Iterator[Item | BadRow]:
    """The records of JSON Lines, of one array, or of an object that has one of `arrays`.

    Of such an object every member comes, as from `members`. Any other object is itself a record.
    """
    if is_lines(source):
        yield from lines(source)
        return
    is_container = any(isinstance(outline(source).get(key), list) for key in arrays)
    with source.text() as text:
        scanner = _Scanner(text)
        while first := scanner.peek():
            if is_container or first == "[":
                yield from (each for each in scanner.walk("", ()) if each.value is not _OPENED)
            else:
                yield scanner.item("")


def lines(source: Source) -> Iterator[Item | BadRow]:
    with source.text() as text:
        for number, line in enumerate(iter(lambda: read_line(text), ""), 1):
            if reason := undecodable(line):
                yield BadRow(number, reason)
            elif line.lstrip("\ufeff").strip():
                yield _line(line, number)


def is_lines(source: Source) -> bool:
    """Whether it is JSON Lines. A file of one line counts as a document."""
    return _is_lines(source.start)


def outline(source: Source, inside: Collection[str] = ()) -> dict[str, Any]:
    """The members that `source.start` shows, with arrays cut short. It never raises.

    The first records of JSON Lines, or of an array that is the whole file, are under the key "".
    """
    return _outline(source.start, tuple(inside))


def write_lists(file: BinaryIO, nodes: Iterable[bytes], edges: Iterable[bytes]) -> None:
    """The rest of a JSON document, with one node or edge on each line."""
    for name, items in ((b"nodes", nodes), (b"edges", edges)):
        file.write(b',\n"%s": [' % name)
        for at, item in enumerate(items):
            file.write((b",\n" if at else b"\n") + item)
        file.write(b"\n]")
    file.write(b"}\n")


@lru_cache(maxsize=1)
def _is_lines(start: str) -> bool:
    first = _first_lines(start)
    whole = [isinstance(each, Item) and isinstance(each.value, dict) for each in first]
    if len(whole) < 2 or whole[0] or not any(whole):
        return len(whole) > 1 and whole[0]
    # A document may have an item on each line too, but its first line leaves a bracket open.
    return not _OPENS_DOCUMENT.match(start)


def _first_lines(start: str) -> list[Item | BadRow]:
    first = start.lstrip().split("\n", _ITEMS_OUTLINED)[:_ITEMS_OUTLINED]
    return [_line(each, 0) for each in first if each.strip()]


@lru_cache(maxsize=2)
def _outline(start: str, inside: tuple[str, ...]) -> dict[str, Any]:
    if _is_lines(start):
        return {"": [each.value for each in _first_lines(start) if isinstance(each, Item)]}
    found: dict[str, Any] = {}
    with suppress(InvalidInputError):
        scanner = _Scanner(io.StringIO(start), checks_text=False)
        for key, value, _, in_array in scanner.walk("", inside):
            if not in_array:
                found[key] = [] if value is _OPENED else value
            elif len(found[key]) < _ITEMS_OUTLINED:
                found[key].append(value)
    return found


def _line(line: str, number: int) -> Item | BadRow:
    try:
        # Files that were joined keep their byte order marks.
        value, end = _decoded(line := line.lstrip("\ufeff").strip(), 0)
        if line[end:] not in ("", ","):
            raise json.JSONDecodeError("More follows the record", line, end)
    except json.JSONDecodeError as error:
        if _is_cut_off(error, 0):
            return BadRow(number, "The line is cut off. Complete it, or remove it.")
        reason = f"{_reason(error)} at column {error.colno}"
        return BadRow(number, f"This is not JSON: {reason}. Put one whole record on each line.")
    return Item("", value, number)


def _decoded(text: str, start: int) -> tuple[Any, int]:
    try:
        value, end = _DECODER.raw_decode(text, start)
    except RecursionError:
        raise json.JSONDecodeError(_TOO_DEEP, text, start) from None
    except json.JSONDecodeError:
        raise
    except ValueError:
        raise json.JSONDecodeError("A number has thousands of digits", text, start) from None
    if end - start > 2 * MAX_DEPTH and _is_too_deep(value, text[start:end]):
        raise json.JSONDecodeError(_TOO_DEEP, text, start)
    return value, end


def _is_too_deep(value: Any, text: str) -> bool:
    if text.count("[") + text.count("{") <= MAX_DEPTH:
        return False
    level = [value] if isinstance(value, dict | list) else []
    for _ in range(MAX_DEPTH):
        children = (each.values() if isinstance(each, dict) else each for each in level)
        level = [each for own in children for each in own if isinstance(each, dict | list)]
    return bool(level)


def _is_cut_off(error: json.JSONDecodeError, margin: int) -> bool:
    return error.msg.startswith("Unterminated") or error.pos + margin >= len(error.doc)


def _reason(error: json.JSONDecodeError) -> str:
    return error.msg.removesuffix(" at").removesuffix(" starting")


_OPENED = object()
"""Stands for an array ahead of its items, so that an outline shows empty ones."""


class _Scanner:
    """Steps through the outer brackets, and leaves each value within them to `json`."""

    def __init__(self, text: TextIO, *, checks_text: bool = True) -> None:
        self._text, self._checks_text = text, checks_text
        self._buffer, self._at = "", 0
        self._line, self._counted, self._column = 1, 0, 0

    def peek(self) -> str:
        """The next character that is not a space. Empty at the end."""
        while True:
            self._at = _SPACE.match(self._buffer, self._at).end()  # type: ignore[union-attr]
            if self._at < len(self._buffer) or not self._read_more():
                return self._buffer[self._at : self._at + 1]

    def walk(self, key: str, inside: Collection[str]) -> Iterator[Item]:
        first = self.peek()
        if first == "[":
            yield Item(key, _OPENED, 0, False)
            for _ in self._parts("]"):
                yield self.item(key)
        elif first == "{" and (not key or key in inside):
            for _ in self._parts("}"):
                if self.peek() != '"':
                    raise self.failure("Expecting a name in double quotes")
                name = self.item("").value or '""'
                self._expect(":")
                yield from self.walk(f"{key}.{name}" if key else name, inside)
        elif key:
            yield self.item(key)._replace(in_array=False)
        else:
            raise self.failure("Expecting { or [")

    def item(self, key: str) -> Item:
        self.peek()
        while True:
            try:
                value, end = _decoded(self._buffer, self._at)
                if end + _LONGEST_TOKEN < len(self._buffer) or not self._read_more():
                    line, self._at = self._line_at(self._at), end
                    return Item(key, value, line)
            except json.JSONDecodeError as error:
                if not (_is_cut_off(error, _LONGEST_TOKEN) and self._read_more()):
                    self._at = len(self._buffer) if _is_cut_off(error, 0) else error.pos
                    raise self.failure(_reason(error)) from None

    def failure(self, reason: str) -> InvalidInputError:
        line = self._line_at(self._at)
        if self._at >= len(self._buffer):
            return InvalidInputError(f"Its JSON is cut off, on line {line}. Export it again.")
        line_end = self._buffer.rfind("\n", 0, self._at)
        column = self._at - line_end + (self._column if line_end < 0 else 0)
        return InvalidInputError(
            f"It cannot be read as JSON. {reason} at line {line}, column {column}. Correct it "
            "there, or export it again."
        )

    def _parts(self, closing: str) -> Iterator[None]:
        self._at += 1
        while self.peek() != closing:
            yield
            if self.peek() != closing:
                self._expect(",")
        self._at += 1

    def _expect(self, mark: str) -> None:
        if self.peek() != mark:
            raise self.failure(f"Expecting {mark!r}")
        self._at += 1

    def _line_at(self, position: int) -> int:
        self._line += self._buffer.count("\n", self._counted, position)
        self._counted = position
        return self._line

    def _read_more(self) -> bool:
        line, held = self._line_at(self._at), len(self._buffer) - self._at
        if held > MAX_LINE_LENGTH:
            raise InvalidInputError(
                f"The value on line {line} is over {MAX_LINE_LENGTH:,} characters long. Split it."
            )
        if not (block := self._text.read(max(_BLOCK, held // 2))):
            return False
        if self._checks_text and (reason := undecodable(block)):
            raise InvalidInputError(reason)
        line_end = self._buffer.rfind("\n", 0, self._at)
        self._column = self._at - line_end - 1 + (self._column if line_end < 0 else 0)
        self._buffer, self._at, self._counted = self._buffer[self._at :] + block, 0, 0
        return True
