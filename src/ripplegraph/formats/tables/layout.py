"""How a table is laid out, found from its first lines."""

import csv
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from ripplegraph.formats.source import undecodable
from ripplegraph.formats.spellings import key_of
from ripplegraph.formats.tables.headerless import columns_of, is_number
from ripplegraph.formats.tables.headings import (
    IGNORED,
    OWN_EDGES,
    OWN_NODES,
    TRIPLE,
    Heading,
    edge_fields,
    headings_of,
    node_fields,
)
from ripplegraph.model.errors import InvalidInputError

PADDING = " \t\xa0"
MAX_COLUMNS = 16_384
# Those that names hold least often come first, and win a tie.
DELIMITERS = {"\t": "tabs", "|": "bars", ";": "semicolons", ",": "commas", " ": "spaces"}

_LINES_EXAMINED = 500
_TITLE_LINES = 10
_SEPARATOR_LINE = re.compile(r'"?sep=([\t|;,])"?[\t|;, ]*', re.IGNORECASE)
_COMMENT = re.compile(r"[#%](?:\s|$)")

_Rows = list[list[str]]


class Layout(NamedTuple):
    delimiter: str
    headings: list[Heading]
    fields: dict[str, int]
    """The column of each field of a fact, or of an entity, that the file has."""
    sample: _Rows
    """The first rows of data."""
    first_line: int
    """How many lines come before the data."""
    header: list[str] | None = None
    skipped: tuple[int, ...] = ()
    """The lines above the header that look more like data than like a title."""

    @property
    def has_edges(self) -> bool:
        return "source" in self.fields

    @property
    def is_own(self) -> bool:
        """Whether it has the columns of our exports, whose text is guarded."""
        return self.fields.keys() >= set(OWN_EDGES if self.has_edges else OWN_NODES)

    def values(self, at: int) -> list[str]:
        return [row[at] for row in self.sample if len(row) > at and row[at]]

    def properties(self) -> dict[str, int]:
        """The other columns, by key. A first one without a heading only numbers the rows."""
        taken, properties = set(self.fields.values()) - {self.fields.get("timeset")}, {}
        for at, heading in enumerate(self.headings):
            is_named_id = heading.key == "id" and key_of(heading.name) not in ("id", "name")
            if (at not in taken or is_named_id) and heading.key != IGNORED and (at or heading.name):
                is_free = heading.name and heading.name not in properties
                properties[heading.name if is_free else f"{heading.name or 'column'}_{at + 1}"] = at
        return properties


def renamings(columns: list[str]) -> dict[str, str]:
    """From `source=Person`, the new name by the key of the heading."""
    pairs = [each.split("=", 1) for each in columns if "=" in each]
    if pairs and (len(pairs) < len(columns) or not all(key_of(a) and key_of(b) for a, b in pairs)):
        raise InvalidInputError(
            "Give every item of `columns` as name=heading or, if there is no header, as a name."
        )
    renamed = {key_of(heading): name.strip() for name, heading in pairs}
    if len(renamed) < len(pairs):
        raise InvalidInputError(
            "`columns` gives one heading two names. If every row has the same relation, give it as "
            "`relation` instead."
        )
    return renamed


def split_unquoted(line: str, delimiter: str) -> list[str]:
    if delimiter != " ":
        return line.split(delimiter)
    # networkx ends a line with a dictionary.
    words, brace, rest = line.partition(" {")
    return words.split() + ([f"{{{rest}"] if brace else [])


def find_layout(lines: list[str], columns: list[str]) -> Layout:
    lines = lines[:_LINES_EXAMINED]
    if "\0" in lines[0]:
        raise InvalidInputError(undecodable(lines[0]))
    told = _SEPARATOR_LINE.fullmatch(lines[0])
    lines = ["", *lines[1:]] if told else lines
    is_data = [bool(line.strip()) and not _COMMENT.match(line) for line in lines]
    data = [line for line, keep in zip(lines, is_data, strict=True) if keep]
    delimiters = [told[1]] if told else _possible_delimiters(data)
    tables = {each: [_split(line, each) for line in lines] for each in delimiters}
    renamed = renamings(columns)
    layouts = [
        found
        for delimiter, rows in tables.items()
        for found in _by_header(delimiter, rows, is_data, renamed)
        if len(found.fields) > 1 or not _is_within_a_cell(found, tables)
    ]
    if layouts:
        return _checked(max(layouts, key=lambda each: (each.has_edges, len(each.fields))))
    if renamed:
        raise InvalidInputError(
            f"With `columns`, its header, {(data or lines)[0][:80]!r}, still names neither a "
            "source and a target nor an id or a name. Check the spelling of each name=heading."
        )
    for each, rows in tables.items():
        tables[each] = [row for row, keep in zip(rows, is_data, strict=True) if keep and any(row)]
    return _without_header(tables, columns, first_line=int(bool(told)))


def _possible_delimiters(data: list[str]) -> list[str]:
    words = [line.split() for line in data if line[0] not in "#%"]
    are_numbers = all(len(each) > 1 and all(map(is_number, each)) for each in words)
    if are_numbers and any(" " in line for line in data):
        return [" "]
    bare = "".join(line.partition(" {")[0] for line in data if line[0] not in "#%") or "".join(data)
    return [each for each in DELIMITERS if each != " " and each in bare] or [",", " "]


def _split(line: str, delimiter: str) -> list[str]:
    cells = split_unquoted(line, delimiter)
    if len(cells) > MAX_COLUMNS and '"' not in line:
        raise InvalidInputError(
            f"It has over {MAX_COLUMNS:,} columns. Put one record on each line."
        )
    if '"' in line:
        with suppress(csv.Error):
            cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
    return [cell.strip(PADDING) for cell in cells[:MAX_COLUMNS]]


def _by_header(
    delimiter: str, rows: _Rows, is_data: list[bool], renamed: dict[str, str]
) -> Iterator[Layout]:
    """What stands above a header is a title. Below a full row, only a plain header counts."""
    above: dict[int, int] = {}
    for number, row in enumerate(rows):
        if not (filled := sum(map(bool, row))):
            continue
        skipped = tuple(line for line, width in above.items() if width >= min(filled, 3))
        below, headings = rows[number + 1 :], headings_of(row, renamed)
        fields = edge_fields(headings, below, is_first=not skipped) or node_fields(headings)
        is_plain = len(fields) >= max(2, min(filled, 3)) or filled > max(above.values(), default=0)
        if len(fields) >= 2 - is_data[number] and (is_plain or not skipped):
            sample = [row for row in below if any(row)]
            # A comment, or a title of one cell, is a header only if the rows are as wide.
            is_doubtful = not is_data[number] or len(row) == 1
            if not is_doubtful or _is_as_wide(row, sample, is_data[number]):
                yield Layout(delimiter, headings, fields, sample, number + 1, row, skipped)
                if "source" in fields:
                    return
        if is_data[number]:
            above[number + 1] = filled
        if len(above) > _TITLE_LINES and (skipped or len(above) > 5 * _TITLE_LINES):
            return


def _is_within_a_cell(layout: Layout, tables: dict[str, _Rows]) -> bool:
    """As `name` is in a triple between tabs that ends in: rank, name, and number."""
    others = (rows for delimiter, rows in tables.items() if delimiter != layout.delimiter)
    return any(len(rows[layout.first_line - 1]) > 2 for rows in others)


def _is_as_wide(header: list[str], rows: _Rows, is_data: bool) -> bool:
    widths = [len(row) for row in rows if not _COMMENT.match(row[0])]
    if len(header) == 1:
        return is_data and 2 * widths.count(1) >= len(widths)
    return widths[:1] == [len(header)]


def _without_header(tables: dict[str, _Rows], columns: list[str], first_line: int) -> Layout:
    def fit(delimiter: str) -> tuple[int, ...]:
        rows = tables[delimiter]
        widths = [sum(map(bool, row)) for row in rows]
        if columns:
            return sum(len(row) == len(columns) for row in rows), sum(each > 1 for each in widths)
        # Names often hold commas but hardly ever tabs, so any triple split by tabs settles it.
        has_tabs = delimiter == "\t" and max(widths, default=0) > 2
        return has_tabs, widths.count(2) + widths.count(3), delimiter == "\t", widths.count(3)

    delimiter = max(tables, key=fit)
    rows = [row for row in tables[delimiter] if not row[0].startswith(("#", "%"))]
    rows = rows or tables[delimiter]
    names = columns or (columns_of(rows, delimiter) if rows else TRIPLE)
    headings = headings_of(names, {})
    fields = edge_fields(headings, rows, is_first=False) or node_fields(headings)
    if not fields:
        raise InvalidInputError(
            "`columns` names neither a source and a target nor an id or a name. Add them."
        )
    return _checked(Layout(delimiter, headings, fields, rows, first_line))


def _checked(layout: Layout) -> Layout:
    if problem := undecodable("".join(layout.header or ())):
        raise InvalidInputError(f"Line {layout.first_line}: {problem}")
    certain = [each.key for each in layout.headings if each.is_certain]
    for field in ("id", "source", "target"):
        if certain.count(field) > 1:
            raise InvalidInputError(f"Several columns make up the {field}. Join them into one.")
    return layout
