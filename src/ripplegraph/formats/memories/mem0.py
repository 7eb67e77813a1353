"""What mem0's `get_all` returns, in the library and on the platform, and OpenMemory's export."""

from collections.abc import Iterator
from typing import Any

from ripplegraph.formats import json_stream
from ripplegraph.formats.interface import Format
from ripplegraph.formats.memories import dumps
from ripplegraph.formats.memories.fields import Fields, claims_of, note_of, plain
from ripplegraph.formats.records import Node, Record, Remark, by_name
from ripplegraph.formats.source import Source

_BOOKKEEPING = ("apps", "memory_categories", "status_history", "access_controls")
_DERIVED = ("hash", "score", "structured_attributes")


def recognises(source: Source) -> bool:
    records = dumps.first_records(source)
    is_graph = json_stream.outline(source).keys() - {"results"} == {"relations"}
    if is_graph and any("relationship" in each for each in records):
        return True
    return any(map(_is_telling, records))


def _is_telling(record: dict[str, Any]) -> bool:
    names = set(map(plain, record))
    if {"id", "memory"} <= names:
        return bool(names & {"hash", "userid", "agentid", "runid", "categories"})
    if {"id", "content", "state"} <= names:
        return bool(names & {"categories", "categoryids"})
    return names == {"source", "relationship", "destination"}


def read(source: Source) -> Iterator[Record]:
    categories: dict[str | None, str] = {}
    users: set[str] = set()
    deleted = 0

    def convert(fields: Fields, array: str) -> Iterator[Record]:
        nonlocal deleted
        if array in _BOOKKEEPING:
            return
        if array == "categories":
            categories[fields.text("id")] = fields.required("name")
        elif array == "relations" or fields.has("relationship"):
            yield from _relation(fields)
        elif fields.keyword("state") == "deleted":
            deleted += 1
        else:
            # Beside a `state`, `user_id` is the key of a row and not what anyone is called.
            user = None if fields.has("state") else fields.look("user_id")
            users.update([str(user)] if user else [])
            fields.drop(*_DERIVED)
            tags = [categories.get(each, each) for each in fields.texts("category_ids")]
            about = [by_name(str(user))] if user else []
            yield note_of(fields, about, id=fields.text("id"), tags=tags)

    yield from dumps.read(source, convert)
    yield from dumps.sharing_a_space(users, "users")
    if deleted:
        yield Remark(f"Memories that are marked as deleted were left out: {deleted:,}.")


def _relation(fields: Fields) -> Iterator[Record]:
    source, target = fields.required("source"), fields.required("target", "destination")
    relation = fields.required("relationship", "relation")
    types = fields.text("source_type"), fields.text("target_type", "destination_type")
    fields.drop(*_DERIVED)
    yield from claims_of(fields, by_name(source), relation, by_name(target))
    for name, kind in zip((source, target), types, strict=True):
        if kind:
            yield Node(None, name, kind, line=fields.line)


FORMAT = Format(read, recognises)
