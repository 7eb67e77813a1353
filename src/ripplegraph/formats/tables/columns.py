"""Which column of a delimited file is which, found from its first lines."""

import csv
import re
from typing import NamedTuple

from ripplegraph.formats.source import undecodable
from ripplegraph.model.errors import InvalidInputError

PADDING = " \t\xa0"
TRIPLE = ("source", "relation", "target")

# Those that names hold least often come first, and win a tie.
_DELIMITERS = "\t|;,"
_LINES_EXAMINED = 200
_TITLE_LINES = 10

# In pairs, because beside `subject` and `object`, a `source` says where the row came from.
_ENDS = (
    ("subject", "object"),
    ("head", "tail"),
    ("source", "target"),
    ("sourceid", "targetid"),
    ("startid", "endid"),
    ("fromentity", "toentity"),
    ("headentity", "tailentity"),
    ("sourcenode", "targetnode"),
    ("fromnode", "tonode"),
    ("fromid", "toid"),
    ("node1", "node2"),
    ("entity1", "entity2"),
    ("subj", "obj"),
    ("src", "dst"),
    ("from", "to"),
)
_RELATION = (
    *("relation", "predicate", "relationship", "relationtype", "relationshiptype", "edgetype"),
    *("rel", "verb", "pred"),
)
_HEADINGS = {
    "source": tuple(source for source, _ in _ENDS),
    "relation": (*_RELATION, "edge", "type", "label"),
    "target": (*(target for _, target in _ENDS), "destination", "dest"),
    "valid_at": ("validat", "validfrom", "start", "startdate", "since"),
    "invalid_at": ("invalidat", "validto", "validuntil", "end", "enddate", "until"),
    "confidence": ("confidence",),
    "context": ("context",),
    "text": ("text",),
    "weight": ("weight",),
}
_KNOWN = {"id", "name"}.union(*_HEADINGS.values())
_INITIALS = ("spo", "hrt")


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
    skipped: tuple[int, ...] = ()
    """The lines above the header that look more like data than like a title."""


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
    has_tabs = any(map(_is_full, tables["\t"]))
    delimiter = "\t" if has_tabs else max(_DELIMITERS, key=triples_under)
    first = next(filter(_is_full, tables[delimiter]), [])
    if _is_some_header(first):
        raise InvalidInputError(
            f"Its header, {delimiter.join(first)[:80]!r}, does not say which columns a fact joins. "
            "Name them source, relation and target."
        )
    if not triples_under(delimiter):
        example = next((line for line in lines if line.strip()), "")
        raise InvalidInputError(
            f"Its lines, such as {example[:80]!r}, are not triples. Give exactly three columns "
            "split by tabs, commas or semicolons, or a header that names source, relation and "
            "target."
        )
    return Layout(delimiter, 3, {"source": 0, "relation": 1, "target": 2}, {}, [], 0)


def _by_header(delimiter: str, rows: list[list[str]]) -> Layout | None:
    """What stands above a header is a title. Below a full row, only a plain header counts."""
    skipped: list[int] = []
    for number, row in enumerate(rows):
        fields = _fields(row, rows[number + 1 :], is_first=not skipped)
        if fields.keys() >= {"source", "target"} and ("relation" in fields or not skipped):
            others = {cell: at for at, cell in enumerate(row) if cell and at not in fields.values()}
            return Layout(delimiter, len(row), fields, others, row, number + 1, tuple(skipped))
        if _is_full(row):
            skipped.append(number + 1)
        if skipped and number >= _TITLE_LINES:
            break
    return None


def _fields(header: list[str], below: list[list[str]], *, is_first: bool) -> dict[str, int]:
    headings = list(map(_heading, header))
    for initials in _INITIALS:
        if sorted(headings[:3]) == sorted(initials):
            headings[:3] = (TRIPLE[initials.index(each)] for each in headings[:3])
    for at, heading in enumerate(headings):
        # Gephi's Type says whether an edge is directed, and its Label may be empty throughout.
        if heading in ("type", "label") and {"source", "target"} <= set(headings):
            values = {row[at].lower() for row in below if len(row) > at}
            headings[at] = "" if values <= {"directed", "undirected", ""} else heading
    fields = {}
    for field, spellings in _HEADINGS.items():
        if found := [headings.index(each) for each in spellings if each in headings]:
            fields[field] = found[0]
    if ends := next((pair for pair in _ENDS if set(pair) <= set(headings)), None):
        fields["source"], fields["target"] = map(headings.index, ends)

    # In the usual order, both ends or an unmistakable `relation` tell the rest: person,rel,firm.
    usual = dict(zip(TRIPLE, range(3), strict=True))
    placed = {field: at for field, at in fields.items() if field in usual or at < 3}
    if not is_first or len(header) < 3 or not placed.items() <= usual.items():
        return fields
    is_told = headings[1] in _RELATION or (headings[1] and placed.keys() >= {"source", "target"})
    return fields | usual if is_told else fields


def _is_some_header(row: list[str]) -> bool:
    """Whether a first row is headings, which must not be stored as a fact."""
    headings = list(map(_heading, row))
    if headings[1:2] in (["type"], ["label"], ["name"]) and headings[0] != "id":
        # These are common relations too, so in the middle they prove nothing.
        del headings[1]
    is_node_list = ":LABEL" in row
    known = [each for each in headings if each in _KNOWN]
    return is_node_list or len(known) >= 2 or any(each in _RELATION for each in known)


def _heading(cell: str) -> str:
    """Letters and digits in lower case, without the group of neo4j-admin's `:END_ID(Person)`."""
    return re.sub(r"(?<=_ID)\(.*\)|[\W_]", "", cell).lower()


def _is_full(row: list[str]) -> bool:
    return sum(map(bool, row)) >= 3 and not row[0].startswith("#")
