"""Facts and entities as tables that open safely in a spreadsheet."""

import codecs
import json
import re
from collections.abc import Iterable, Sequence
from itertools import chain
from typing import BinaryIO

from ripplegraph.formats.interface import Contents
from ripplegraph.formats.tables.headings import OWN_EDGES, OWN_NODES
from ripplegraph.formats.tables.spreadsheet import guarded
from ripplegraph.model.shapes import Entity, Fact

_Row = Sequence[str | float | None]


def write_facts(file: BinaryIO, contents: Contents, delimiter: str) -> None:
    _write(file, OWN_EDGES, map(_fact_row, contents.facts()), delimiter)


def write_entities(file: BinaryIO, contents: Contents) -> None:
    _write(file, OWN_NODES, map(_entity_row, contents.entities()), ",")


def _fact_row(fact: Fact) -> _Row:
    properties, context = dict(fact.properties), fact.contexts[0]
    # A weight of 1 in its column is read as none given.
    if properties.get("weight") == fact.weight != 1:
        del properties["weight"]
    if len(fact.contexts) > 1 or context.startswith("["):
        context = _json(fact.contexts)
    return (
        *(fact.source, fact.relation, fact.target, fact.source_name, fact.target_name),
        *(fact.valid_at, fact.invalid_at, fact.confidence, fact.weight),
        *(context, fact.text, _json(properties)),
    )


def _entity_row(entity: Entity) -> _Row:
    aliases, properties = _json(entity.aliases), _json(entity.properties)
    return entity.id, entity.name, entity.type, aliases, entity.summary, properties


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False) if value else ""


def _write(file: BinaryIO, header: _Row, rows: Iterable[_Row], delimiter: str) -> None:
    # Some spreadsheets split at every delimiter that they know, which could bare a formula.
    needs_quotes = re.compile(rf'["\r\n{delimiter}]|[,;\t]\s*[=+\-@]').search

    def cell(value: str | float | None) -> str:
        if not isinstance(value, str):
            return "" if value is None else repr(value).removesuffix(".0")
        text = guarded(value)
        return '"' + text.replace('"', '""') + '"' if needs_quotes(text) else text

    file.write(codecs.BOM_UTF8)  # Without it, Excel takes the system's legacy encoding.
    for row in chain([header], rows):
        file.write(f"{delimiter.join(map(cell, row))}\n".encode())
