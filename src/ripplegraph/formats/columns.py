"""Which column of a delimited file is which, found from its first lines."""

import csv
import re
from typing import NamedTuple

from ripplegraph.formats.source import undecodable
from ripplegraph.model.errors import InvalidInputError

PADDING = " \t\xa0"

_DELIMITERS = "\t,;|"
_LINES_EXAMINED = 200
_HEADINGS = {
    "source": "source subject head from src sourceid fromentity startid subj s node1 entity1",
    "relation": "relation predicate relationship relationtype rel verb pred p edge type label",
    "target": "target object tail to dst targetid toentity endid obj o node2 entity2",
    "valid_at": "validat validfrom start startdate since",
    "invalid_at": "invalidat validto validuntil end enddate until",
    "confidence": "confidence",
    "context": "context",
    "text": "text",
}


class Layout(NamedTuple):
    delimiter: str
    width: int
    fields: dict[str, int]
    """The column of each field of a fact that the file has."""
    properties: dict[str, int]
    """The other columns, by heading."""
    header: list[str]
    first_line: int
    """How many lines come before the data."""


def split(line: str, delimiter: str) -> list[str]:
    try:
        cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
    except csv.Error:
        cells = line.split(delimiter)
    return [cell.strip(PADDING) for cell in cells]


def find_layout(lines: list[str]) -> Layout:
    lines = lines[:_LINES_EXAMINED]
    if "\0" in lines[0]:
        raise InvalidInputError(undecodable(lines[0]))
    tables = {delimiter: [split(line, delimiter) for line in lines] for delimiter in _DELIMITERS}
    for delimiter, rows in tables.items():
        if layout := _by_header(delimiter, rows):
            return layout

    def triples_under(delimiter: str) -> int:
        return sum(len(row) >= 3 and all(row[:3]) and not any(row[3:]) for row in tables[delimiter])

    # Names often hold commas but hardly ever tabs, so any triple split by tabs settles it.
    has_tabs = any(sum(map(bool, row)) >= 3 for row in tables["\t"])
    delimiter = "\t" if has_tabs else max(_DELIMITERS, key=triples_under)
    if not triples_under(delimiter):
        example = next((line for line in lines if line.strip()), "")
        raise InvalidInputError(
            f"Its lines, such as {example[:80]!r}, are not triples. Give three columns split by "
            "tabs, commas or semicolons, or a header that names source, relation and target."
        )
    return Layout(delimiter, 3, {"source": 0, "relation": 1, "target": 2}, {}, [], 0)


def _by_header(delimiter: str, rows: list[list[str]]) -> Layout | None:
    """A header is the first row with several cells. What stands above it is a title."""
    for number, row in enumerate(rows):
        fields = _fields(row, rows[number + 1 :])
        if "source" in fields and "target" in fields:
            others = {cell: at for at, cell in enumerate(row) if cell and at not in fields.values()}
            if "relation" not in fields and (fields["source"], fields["target"]) == (0, 2):
                fields["relation"] = others.pop(row[1], 1)
            return Layout(delimiter, len(row), fields, others, row, number + 1)
        if sum(map(bool, row)) >= 3 and not row[0].startswith("#"):
            break
    return None


def _fields(header: list[str], below: list[list[str]]) -> dict[str, int]:
    headings = [re.sub(r"[\W_]", "", cell).lower() for cell in header]
    if "type" in headings:
        # Gephi's Type column says whether an edge is directed, and is no relation.
        at = headings.index("type")
        if {row[at].lower() for row in below if len(row) > at} <= {"directed", "undirected", ""}:
            headings[at] = ""
    fields = {}
    for field, spellings in _HEADINGS.items():
        if found := [headings.index(each) for each in spellings.split() if each in headings]:
            fields[field] = found[0]
    # Single letters are just as likely to be data, unless they are all there.
    is_data = any(len(headings[at]) == 1 for at in fields.values()) and headings[:3] != [*"spo"]
    return {} if is_data else fields
