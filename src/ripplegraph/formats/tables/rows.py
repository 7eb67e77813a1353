"""From the text of a table to its rows."""

import csv
import io
import re
from collections import deque
from collections.abc import Iterator
from typing import NamedTuple, TextIO

import numpy as np

from ripplegraph.formats.records import BadRow, Cells, PlainTriples
from ripplegraph.formats.source import MAX_LINE_LENGTH, Source, read_block, read_line, undecodable
from ripplegraph.formats.tables.headings import TRIPLE
from ripplegraph.formats.tables.layout import PADDING, Layout, split_unquoted
from ripplegraph.formats.tables.spreadsheet import unguarded
from ripplegraph.model.errors import InvalidInputError
from ripplegraph.model.names import MAX_NAME_LENGTH

MAX_LINES_IN_A_ROW = 200
_UNCLOSED = 'A quote is not closed properly. Close it, and write a quote inside as "".'


class Row(NamedTuple):
    line: int
    cells: list[str]


def rows_of(source: Source, layout: Layout) -> Iterator[Row | PlainTriples | BadRow]:
    # The limit is the process's own, and by default far below the length of a text.
    csv.field_size_limit(max(csv.field_size_limit(), MAX_LINE_LENGTH))
    with source.text(keep_line_ends=layout.is_own) as text:
        yield from _Splitter(text, layout).rows()


def filled(cells: list[str], layout: Layout, needed: int) -> list[str]:
    """With a cell for every heading. Those after the first `needed` may be missing."""
    width = len(layout.headings)
    if len(cells) < needed or any(cells[width:]):
        raise InvalidInputError(
            f"Expected {width} cells, found {len(cells)}. Separate them by "
            f"{layout.delimiter!r}, and quote a cell that holds one."
        )
    return cells + [""] * (width - len(cells))


class _Splitter:
    def __init__(self, text: TextIO, layout: Layout) -> None:
        self._text, self._layout, self._is_own = text, layout, layout.is_own
        self._waiting: deque[str] = deque()
        fields = layout.fields
        self._ids = [fields[each] for each in (*TRIPLE, "id") if each in fields]
        self._texts = [fields[each] for each in ("text", "summary") if each in fields]
        has_groups = any(each.group for each in layout.headings)
        self._is_plain = len(layout.headings) == 3 and fields.keys() == {*TRIPLE} and not has_groups
        self._has_bare_comments = _has_bare_comments(layout)

    def rows(self) -> Iterator[Row | PlainTriples | BadRow]:
        number = self._layout.first_line
        for _ in range(number):
            read_line(self._text)
        while True:
            if self._is_plain and not self._waiting and (block := read_block(self._text)):
                if triples := self._split_if_clean(block):
                    yield triples
                    number += len(triples.sources.starts)
                    continue
                self._waiting.extend(io.StringIO(block))
            if not (line := self._next_line()):
                return
            number += 1
            if self._is_comment(line):
                continue
            cells, lines = self._cells(line, number)
            if cells is None:
                yield BadRow(number, _UNCLOSED)
            elif problem := undecodable("".join(cells)):
                yield BadRow(number, problem)
            elif any(cells) and cells != self._layout.header:
                yield Row(number, cells)
            number += lines - 1

    def _next_line(self) -> str:
        return self._waiting.popleft() if self._waiting else read_line(self._text)

    def _is_comment(self, line: str) -> bool:
        if line[0] not in "#%" or self._is_own:
            return False
        if self._has_bare_comments:
            return True
        is_short = line.count(self._layout.delimiter) < max(self._ids, default=0)
        return line[0] == "#" and (line[1:2] == " " or is_short)

    def _split_if_clean(self, block: str) -> PlainTriples | None:
        """The block's triples at a stroke, if every line is three plain cells."""
        layout = self._layout
        if '"' in block or "\xa0" in block or undecodable(block):
            return None
        if layout.header and layout.delimiter.join(layout.header) in block:
            return None
        encoded = block.encode()
        data = np.frombuffer(encoded, np.uint8)
        ends = ((data == ord(layout.delimiter)) | (data == ord("\n"))).nonzero()[0]
        lengths = np.diff(ends, prepend=-1) - 1
        is_clean = (
            data[ends].tobytes() == f"{layout.delimiter * 2}\n".encode() * (len(ends) // 3)
            and 0 < lengths.min() <= lengths.max() <= MAX_NAME_LENGTH
            and min(data[ends - 1].min(), data[ends - lengths].min()) > ord(" ")
        )
        if not is_clean or self._has_comment(block):
            return None
        starts, places = ends - lengths, (layout.fields[field] for field in TRIPLE)
        return PlainTriples(*(Cells(encoded, starts[at::3], lengths[at::3]) for at in places))

    def _has_comment(self, block: str) -> bool:
        marks, start = ("#%", "^[#%]") if self._has_bare_comments else ("#", "^# ")
        return any(mark in block for mark in marks) and bool(re.search(start, block, re.MULTILINE))

    def _cells(self, line: str, number: int) -> tuple[list[str] | None, int]:
        """The row that starts with this line, and how many lines it takes."""
        delimiter, cells, lines = self._layout.delimiter, None, 1
        if '"' in line:
            cells, lines = self._quoted(line, number)
        # Between tabs, a quote is usually part of a name: "Weird_Al"_Yankovic.
        if cells is None and (delimiter == "\t" or '"' not in line):
            cells = split_unquoted(line.rstrip("\r\n"), delimiter)
        if cells is None:
            return None, 1
        tidy = [cell.strip(PADDING) for cell in cells]
        if self._is_own:
            for at in self._texts:
                tidy[at : at + 1] = (cell.lstrip(PADDING) for cell in cells[at : at + 1])
            tidy = list(map(unguarded, tidy))
        return tidy, lines

    def _quoted(self, line: str, number: int) -> tuple[list[str] | None, int]:
        taken = [line]

        def lines() -> Iterator[str]:
            yield self._unpadded(line)
            while (self._is_own or len(taken) < MAX_LINES_IN_A_ROW) and (more := self._next_line()):
                taken.append(more)
                yield self._unpadded(more)

        delimiter = self._layout.delimiter
        try:
            cells = next(
                csv.reader(lines(), delimiter=delimiter, skipinitialspace=True, strict=True)
            )
            # An id over several lines is far more likely to come from two stray quotes.
            if self._is_own or not any("\n" in c for at in self._ids for c in cells[at : at + 1]):
                return cells, len(taken)
        except csv.Error:
            if len(taken) > MAX_LINES_IN_A_ROW:
                raise InvalidInputError(f"Line {number}: {_UNCLOSED}") from None
        self._waiting.extendleft(reversed(taken[1:]))
        return None, 1

    def _unpadded(self, line: str) -> str:
        """Without the spaces after a closing quote, which `csv` refuses."""
        if '" ' not in line or self._is_own or self._layout.delimiter == " ":
            return line
        return re.sub(rf'(?<!")((?:"")*") +(?=[{self._layout.delimiter}\n]|$)', r"\1", line)


def _has_bare_comments(layout: Layout) -> bool:
    """As in SNAP's and KONECT's lists. Elsewhere #1_Record is a name."""
    ids = [cell for cell in layout.values(0) if cell[0] not in "#%"]
    is_bare = not layout.header or layout.header[0].startswith(("#", "%"))
    return layout.delimiter == " " or (is_bare and bool(ids) and all(map(str.isdigit, ids)))
