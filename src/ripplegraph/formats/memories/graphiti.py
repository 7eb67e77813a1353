"""Graphiti's entity nodes, entity edges and episodes, as its models or its MCP server dump them."""

from collections.abc import Iterator
from typing import Any

from ripplegraph.formats.interface import Format
from ripplegraph.formats.memories import dumps
from ripplegraph.formats.memories.fields import Fields, claims_of, note_of, plain
from ripplegraph.formats.records import Claim, Node, Note, Record, Remark
from ripplegraph.formats.source import Source
from ripplegraph.formats.spellings import DEFAULT_RELATION

_DERIVED = ("name_embedding", "fact_embedding", "entity_edges", "score")
_REPEATED_IN_ATTRIBUTES = ("uuid", "name", "labels", "summary", "fact", "episodes", *_DERIVED)


def recognises(source: Source) -> bool:
    return any(map(_is_telling, dumps.first_records(source)))


def _is_telling(record: dict[str, Any]) -> bool:
    names = set(map(plain, record))
    marks = (
        {"sourcenodeuuid"},
        {"labels", "groupid"},
        {"labels", "summary"},
        {"sourcedescription"},
    )
    return "uuid" in names and any(each <= names for each in marks)


def read(source: Source) -> Iterator[Record]:
    described: set[str] = set()
    joined: set[str] = set()
    groups: set[str] = set()
    left_out = 0

    def convert(fields: Fields, array: str) -> Iterator[Record]:
        nonlocal left_out
        fields = _tidied(fields)
        groups.update([str(fields.look("group_id"))] if fields.has("group_id") else [])
        is_edge = fields.has("source_node_uuid", "target_node_uuid")
        labels = fields.texts("labels")
        if (
            "communit" in array
            or "Community" in labels
            or (is_edge and not fields.has("fact", "name"))
        ):
            left_out += 1
        elif is_edge:
            for claim in _edge(fields):
                joined.update((claim.source, claim.target))
                yield claim
        elif "content" in fields.given:
            yield _episode(fields)
        else:
            described.add(identifier := fields.required("uuid"))
            yield _entity(fields, identifier, [each for each in labels if plain(each) != "entity"])

    yield from dumps.read(source, convert)
    yield from dumps.sharing_a_space(groups, "groups")
    if unnamed := joined - described:
        yield Remark(
            f"Entities that its edges join but that it does not list: {len(unnamed):,}. They have "
            "no names unless a dump of the nodes is imported too."
        )
    if left_out:
        yield Remark(f"Communities, and edges that state no fact, were left out: {left_out:,}.")


def _tidied(fields: Fields) -> Fields:

    given = dict(fields.given)
    # Some versions copy every stored property into `attributes`.
    if isinstance(attributes := given.get("attributes"), dict):
        given["attributes"] = {
            key: value
            for key, value in attributes.items()
            if key not in given and key not in _REPEATED_IN_ATTRIBUTES
        }
    # An edge may have expired with no word on when it stopped being true.
    if given.get("expired_at") and not given.get("invalid_at"):
        given["invalid_at"] = given["expired_at"]
    fields = fields.within(given)
    fields.drop(*_DERIVED)
    return fields


def _edge(fields: Fields) -> Iterator[Claim]:
    source, target = fields.required("source_node_uuid"), fields.required("target_node_uuid")
    return claims_of(fields, source, fields.text("name") or DEFAULT_RELATION, target)


def _episode(fields: Fields) -> Note:
    identifier, title = fields.required("uuid"), fields.text("title", "name")
    occurred_at = fields.date("occurred_at", "valid_at")
    return note_of(fields, id=identifier, title=title, occurred_at=occurred_at)


def _entity(fields: Fields, identifier: str, types: list[str]) -> Node:
    name, summary = fields.required("name"), fields.text("summary")
    properties = fields.rest("attributes") | ({"labels": types} if len(types) > 1 else {})
    return Node(
        identifier, name, min(types, default=None), (), summary, properties, line=fields.line
    )


FORMAT = Format(read, recognises)
