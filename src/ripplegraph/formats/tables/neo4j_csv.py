"""What Neo4j's apoc.export.csv writes: nodes and relationships in one table."""

import json
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from ripplegraph.formats.graphs import neo4j_json
from ripplegraph.formats.graphs.attributes import EDGE, NODE
from ripplegraph.formats.graphs.reading import Element, records
from ripplegraph.formats.records import BadRow, ReadAs, Record
from ripplegraph.formats.source import Source
from ripplegraph.formats.tables.conventions import Conventions
from ripplegraph.formats.tables.headings import APOC, Heading
from ripplegraph.formats.tables.layout import Layout
from ripplegraph.formats.tables.properties import Properties
from ripplegraph.formats.tables.rows import Row, filled, rows_of
from ripplegraph.model.errors import InvalidInputError

_NUMERIC_FIELDS = ("weight", "confidence")


def fits(layout: Layout) -> bool:
    return _own_columns(layout).keys() >= {"_id", "_labels"}


def read(source: Source, layout: Layout) -> Iterator[Record]:
    """By the rules of graph files, so that it gives the same graph as APOC's JSON."""
    columns = _own_columns(layout)
    fields = {APOC[name]: at for name, at in columns.items()}
    layout = layout._replace(fields=fields, headings=list(map(_typed, layout.headings)))
    yield ReadAs("A table of Neo4j's nodes and relationships, as APOC exports it.")
    yield from records(source, lambda source: _elements(source, layout, columns))


def _own_columns(layout: Layout) -> dict[str, int]:
    headings = enumerate(layout.headings)
    return {each.name: at for at, each in headings if each.is_certain and each.name in APOC}


def _typed(heading: Heading) -> Heading:
    """The title 1.50 is no number. And a list is JSON here, whatever its heading declares."""
    fields = (field for table in (NODE, EDGE) for field, _ in table.candidates((heading.name,)))
    is_text = heading.kind == "text" or any(each not in _NUMERIC_FIELDS for each in fields)
    return heading._replace(kind="text" if is_text else "", is_list=False)


def _elements(source: Source, layout: Layout, columns: dict[str, int]) -> Iterator[Element]:
    properties = Properties(layout, conventions := Conventions(source, layout))
    # Nodes and relationships each have a column for a property that both have.
    names = {key: layout.headings[at].name or key for key, at in layout.properties().items()}
    for row in rows_of(source, layout):
        if not isinstance(row, Row):
            assert isinstance(row, BadRow)
            yield row
            continue
        try:
            cells = filled(row.cells, layout, needed=2)
            given = {names[key]: _unpacked(each) for key, each in properties.of(cells).items()}
            yield _element({name: cells[at] for name, at in columns.items()}, given, row.line)
        except InvalidInputError as error:
            yield BadRow(row.line, str(error))
    yield from conventions.found
    yield from properties.remarks.values()


def _element(own: dict[str, str], properties: dict[str, Any], line: int) -> Element:
    start, end = own.get("_start"), own.get("_end")
    if start and end and not own["_id"]:
        return neo4j_json.edge((start, end), own.get("_type"), properties, line)
    if start or end or not own["_id"]:
        return BadRow(line, "A row needs either an `_id`, or a `_start` and an `_end`. Correct it.")
    return neo4j_json.vertex(own["_id"], own["_labels"], properties, line)


def _unpacked(value: Any) -> Any:
    """Lists and points are written as JSON."""
    if isinstance(value, str) and value.startswith(("[", '{"crs"')):
        with suppress(ValueError, RecursionError):
            return json.loads(value, parse_constant=str)
    return value
