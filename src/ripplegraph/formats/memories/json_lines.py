"""Memories, entities and facts as JSON, with the fields that the operations take."""

import hashlib
import json
from collections.abc import Iterator
from typing import Any

from ripplegraph.formats.interface import Format
from ripplegraph.formats.json_stream import Item
from ripplegraph.formats.memories import dumps
from ripplegraph.formats.memories.fields import (
    CONTENT,
    EMBEDDING,
    THREAD,
    Fields,
    claims_of,
    note_of,
)
from ripplegraph.formats.records import BadRow, Claim, Node, Record, Remark, by_name
from ripplegraph.formats.source import Source
from ripplegraph.formats.spellings import DEFAULT_RELATION
from ripplegraph.model.errors import InvalidInputError

_ENDS = (
    *(("source", "target"), ("subject", "object"), ("from", "to"), ("head", "tail")),
    *(("source_id", "target_id"), ("from_entity", "to_entity")),
)
_RELATION = ("relation", "predicate", "relationship", "relation_type")
_ID = ("id", "uuid")
_NAME = ("name", "label", "title")
_KINDS = ("memory", "entity", "node", "fact", "relation", "edge")


def recognises(source: Source) -> bool:
    records = (Fields(each, 0, source.options, {}) for each in dumps.first_records(source))
    return any(_kind(each) for each in records)


def read(source: Source) -> Iterator[Record]:
    spaces = _spaces(source)
    unknown: list[str] = []
    is_understood = has_vectors = False

    def convert(fields: Fields, array: str) -> Iterator[Record]:
        nonlocal is_understood, has_vectors
        if not (kind := _kind(fields)):
            unknown[:] = unknown or [_unknown(fields)]
            raise InvalidInputError(_unknown(fields))
        is_understood = True
        has_vectors |= kind == "memory" and fields.has(*EMBEDDING)
        if fields.keyword("type") in _KINDS and (kind != "entity" or fields.has("entity_type")):
            fields.drop("type")
        space = str(fields.given.get("space") or "") if len(spaces) > 1 else ""
        if kind == "memory":
            yield from _memory(fields, space, source.stem if array == "messages" else None)
        elif kind == "conversation":
            yield from _conversation(fields, space)
        else:
            yield from _fact(fields) if kind == "fact" else [_entity(fields)]

    yield from dumps.read(source, convert)
    if unknown and not is_understood:
        raise InvalidInputError(f"{unknown[0]} If it is another tool's file, give `format`.")
    if len(spaces) > 1:
        yield from dumps.sharing_a_space(spaces, "spaces")
        yield Remark("The ids and threads of its memories start with their space's name and a /.")
    if has_vectors:
        yield Remark("Its memories' vectors were left out. The workspace's model embeds memories.")


def _kind(fields: Fields) -> str | None:
    has_content, has_relation = fields.has(*CONTENT), fields.has(*_RELATION)
    for one, other in _ENDS:
        if fields.has(one) and fields.has(other):
            is_mail = one == "from" and has_content and not has_relation
            return "memory" if is_mail else "fact"
    if has_relation and any(fields.has(*pair) for pair in _ENDS) and not fields.has("content"):
        return "fact"
    if isinstance(fields.look("messages"), list):
        return "conversation"
    # An entity may have a `note`, and a message the `name` of its sender.
    is_named = fields.has("name") and not fields.has("message", "body", "memory")
    if fields.has("content", "text") or (has_content and not is_named):
        return "memory"
    is_described = fields.has("aliases", "summary", "properties", *EMBEDDING)
    is_bare = fields.given.keys() <= {"id", "name", "type"}
    if fields.has("name") or (fields.has(*_ID) and (is_described or is_bare)):
        return "entity"
    if fields.given.keys() & CONTENT:
        return "memory"
    return "entity" if fields.has(*_NAME) else None


def _unknown(fields: Fields) -> str:
    names = ", ".join(repr(each[:40]) for each in list(fields.given)[:10])
    return (
        f"A record with the fields {names} is not a memory (`content`), an entity (`name`) or a "
        "fact (`source`, `relation`, `target`). Rename its fields."
    )


def _spaces(source: Source) -> set[str]:
    """Each space of a file numbers its own memories, so several must be known beforehand."""
    if not any("space" in each for each in dumps.first_records(source)):
        return set()
    records = (each.value for each in dumps.items(source) if isinstance(each, Item))
    return {str(each["space"]) for each in records if isinstance(each, dict) and each.get("space")}


def _memory(fields: Fields, space: str, thread: str | None) -> Iterator[Record]:
    facts = fields.take("facts") if _are_records(fields.look("facts")) else []
    identifier = fields.text(*_ID) or (f"memory:{_digest(fields.given)}" if facts else None)
    thread = fields.text(*THREAD) or thread
    if space:
        identifier, thread = (each and f"{space}/{each}" for each in (identifier, thread))
    about = [by_name(each) for each in fields.texts("about")]
    yield (note := note_of(fields, about, id=identifier, thread=thread))
    for each in facts:
        fact = fields.within({"context": note.fields["context"]} | each)
        yield from _fact(fact, identifier or "")


def _conversation(fields: Fields, space: str) -> Iterator[Record]:
    messages = fields.take("messages")
    if not _are_records(messages):
        raise InvalidInputError("`messages` is not a list of objects. Give each a `content`.")
    thread = fields.text(*THREAD, *_ID) or f"thread:{_digest(messages)}"
    shared = fields.rest()
    for each in messages:
        if (message := fields.within(shared | each)).has(*CONTENT):
            yield from _memory(message, space, thread)


def _fact(fields: Fields, *evidence: str) -> Iterator[Claim | BadRow]:
    pair = max(_ENDS, key=lambda pair: sum(map(fields.has, pair)))
    source, target = by_name(fields.required(pair[0])), by_name(fields.required(pair[1]))
    if any(name in fields.given for name in _RELATION) or fields.has(*_RELATION):
        relation = fields.required(*_RELATION)
    else:
        relation = fields.text("relation", "type", "label") or DEFAULT_RELATION
    replaces = fields.take("replaces")
    yield from claims_of(fields, source, relation, target, evidence)
    if replaces:
        message = (
            "The fact was kept, but an import replaces nothing. End the old one with end_fact."
        )
        yield BadRow(fields.line, message)


def _entity(fields: Fields) -> Node:
    return Node(
        fields.text(*_ID),
        fields.text(*_NAME),
        fields.text("type", "entity_type", "kind"),
        fields.texts("aliases"),
        fields.text("summary", "description"),
        embedding=fields.take(*EMBEDDING),
        embedding_model=fields.text("embedding_model"),
        context=fields.text("context"),
        properties=fields.rest("properties", "attributes", "metadata"),
        line=fields.line,
    )


def _are_records(value: object) -> bool:
    return isinstance(value, list) and all(isinstance(each, dict) for each in value)


def _digest(value: Any) -> str:
    return hashlib.blake2b(json.dumps(value, sort_keys=True).encode(), digest_size=8).hexdigest()


FORMAT = Format(read, recognises, endings=(".json", ".jsonl", ".ndjson"))
