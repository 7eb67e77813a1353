"""`knowledge_graph.json`: tags, and how often each two occur together."""

import math
from collections.abc import Iterator
from typing import BinaryIO

from pydantic_core import to_json

from ripplegraph.formats import json_stream
from ripplegraph.formats.interface import Contents, Format
from ripplegraph.formats.memories import dumps
from ripplegraph.formats.memories.fields import Fields, number_in
from ripplegraph.formats.records import Claim, Node, Record, Tagged
from ripplegraph.formats.source import Source
from ripplegraph.model.errors import InvalidInputError
from ripplegraph.model.names import CO_OCCURS, TAG_PREFIX, tag_id

VERSION = 1
_RELATED = "related"


def recognises(source: Source) -> bool:
    records, outline = dumps.first_records(source), json_stream.outline(source)
    if not outline.keys() & {"nodes", "edges"}:
        return any(each.keys() >= {"id", "label", "memory_ids", "weight"} for each in records)
    if "directed" in outline:
        return False
    if any("memory_ids" in each for each in records):
        return True
    # A long list of edges may hide the rest.
    edges = [each for each in records if "source" in each]
    is_versioned = outline.get("version") == VERSION and (edges or not outline.get("nodes"))
    return bool(is_versioned or (edges and "nodes" not in outline)) and all(
        each.get("relation") == _RELATED and "weight" in each for each in edges
    )


def read(source: Source) -> Iterator[Record]:
    return dumps.read(source, _convert)


def _convert(fields: Fields, array: str) -> Iterator[Record]:
    if array == "edges" or fields.has("source", "target"):
        one, other = _tag(fields, "source"), _tag(fields, "target")
        if one == other:
            raise InvalidInputError("This edge joins a tag to itself. Remove it.")
        if fields.keyword("relation") == _RELATED:
            fields.drop("relation")
        weight = {"weight": _count(fields.take("weight"), 1)}
        yield Claim(one, CO_OCCURS, other, properties=fields.rest() | weight, line=fields.line)
    else:
        label = str(fields.look("label", "id"))
        tag, memory_ids = _tag(fields, "id", "label"), fields.texts("memory_ids")
        is_whole = _count(fields.take("weight"), 0) <= len(memory_ids)
        fields.drop("label")
        summary = fields.text("description")
        yield Node(tag, label, summary=summary, properties=fields.rest(), line=fields.line)
        if memory_ids:
            yield Tagged(tag, memory_ids, is_whole)


def _tag(fields: Fields, *names: str) -> str:
    if (tag := tag_id(fields.required(*names))) == TAG_PREFIX:
        raise InvalidInputError(f"`{names[0]}` is blank. Name a tag.")
    return tag


def _count(given: object, default: int) -> float:
    count = default if given is None else number_in(given, -1)
    if not 0 <= count < math.inf:
        raise InvalidInputError(f"{str(given)[:60]!r} is not a weight. Give a number from 0 up.")
    return _short(count)


def _short(number: float) -> float:
    return int(number) if number == int(number) else number


def write(file: BinaryIO, contents: Contents) -> None:
    nodes = (
        {
            "id": tag.id.removeprefix(TAG_PREFIX),
            "label": tag.name,
            "description": tag.summary,
            "memory_ids": memory_ids,
            "weight": len(memory_ids),
        }
        for tag, memory_ids in contents.tags()
    )
    edges = (
        {
            "source": fact.source.removeprefix(TAG_PREFIX),
            "target": fact.target.removeprefix(TAG_PREFIX),
            "relation": _RELATED,
            "weight": _short(fact.weight),
        }
        for fact in contents.tag_facts()
    )
    file.write(b'{"version": %d' % VERSION)
    json_stream.write_lists(file, map(to_json, nodes), map(to_json, edges))


FORMAT = Format(read, recognises, write=write, written_as=("knowledge_graph.json",))
