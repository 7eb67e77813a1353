"""The file of the reference MCP memory server, and of its forks."""

from collections.abc import Iterator
from typing import Any

from ripplegraph.formats.dates import AmbiguousDateError
from ripplegraph.formats.interface import Format
from ripplegraph.formats.memories import dumps
from ripplegraph.formats.memories.fields import Fields, claims_of, note_of
from ripplegraph.formats.records import BadRow, Node, Note, Record, Remark
from ripplegraph.formats.source import Source
from ripplegraph.model.errors import InvalidInputError

_FILE_MARKER = "_aim"
_KINDS = ("entity", "relation", "observation")


def recognises(source: Source) -> bool:
    records = dumps.first_records(source)
    # Entities that have ids besides their names are another tool's.
    return any(map(_is_telling, records)) and not any(
        "id" in each and "name" in each and "observations" not in each for each in records
    )


def _is_telling(record: dict[str, Any]) -> bool:
    pairs = (("name", "observations"), ("name", "entityType"), ("from", "relationType"))
    is_marker = record.get("type") == _FILE_MARKER
    return is_marker or any(one in record and other in record for one, other in pairs)


def read(source: Source) -> Iterator[Record]:
    declared: set[str] = set()
    named: dict[str, int] = {}

    def convert(fields: Fields, _: str) -> Iterator[Record]:
        kind = fields.keyword("_type", "type")
        if kind in _KINDS:
            fields.drop("_type" if "_type" in fields.given else "type")
        fields.drop("_savedAt")
        if fields.look("type") == _FILE_MARKER:
            return
        if kind == "relation" or (not fields.has("name") and fields.has("from", "to")):
            one, other = fields.required("from", "source"), fields.required("to", "target")
            yield from claims_of(fields, one, fields.required("relationType", "type"), other)
            named.update(dict.fromkeys((one, other), fields.line))
        elif kind == "observation" or (not fields.has("name") and fields.has("entityName")):
            named[name := fields.required("entityName", "name")] = fields.line
            given = fields.take("contents", "observations")
            yield from _observations(fields, name, given or fields.rest())
        else:
            declared.add(name := fields.required("name"))
            given, entity_type = fields.take("observations"), fields.text("entityType", "type")
            aliases, line = fields.texts("aliases"), fields.line
            fields.drop("embedding")
            yield Node(name, name, entity_type, aliases, None, fields.rest("metadata"), line=line)
            yield from _observations(fields, name, given or [])

    yield from dumps.read(source, convert)
    if missing := [name for name in named if name not in declared]:
        yield from (Node(name, name, line=named[name]) for name in missing)
        yield Remark(
            f"Entities that it names but does not list: {len(missing):,}, such as "
            f"{missing[0][:60]!r}. They count as entities, but it gives them no type."
        )


def _observations(entity: Fields, name: str, given: object) -> Iterator[Note | BadRow]:
    for each in given if isinstance(given, list) else [given]:
        if isinstance(each, str):
            yield from [Note({"content": each}, [name], entity.line)] if each.strip() else []
        elif each is not None:
            try:
                yield note_of(
                    entity.within(each if isinstance(each, dict) else {"content": each}), [name]
                )
            except AmbiguousDateError:
                raise
            except InvalidInputError as error:
                yield BadRow(entity.line, f"An observation of {name[:60]!r}: {error}")


FORMAT = Format(read, recognises)
