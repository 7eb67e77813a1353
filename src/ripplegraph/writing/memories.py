"""From what a caller says of memories to the changes that it makes."""

import hashlib
import json
import os
from collections.abc import Mapping, Sequence
from typing import Annotated, Any, NotRequired

from pydantic import Field, with_config
from typing_extensions import TypedDict

from ripplegraph.model.arguments import (
    MAX_TAGS,
    STRICT,
    Content,
    Fraction,
    Listed,
    Name,
    Names,
    Properties,
    Time,
)
from ripplegraph.model.errors import Error
from ripplegraph.model.names import distinct_labels
from ripplegraph.model.time import parse_time
from ripplegraph.space.session import WriteSession
from ripplegraph.store import memories
from ripplegraph.store.memories import Link, Links, MemoryRow
from ripplegraph.writing.claims import DEFAULT_CONTEXT
from ripplegraph.writing.entities import Finder
from ripplegraph.writing.memory_changes import Change, apply

Tags = Annotated[list[Name], Field(max_length=MAX_TAGS), Listed]


@with_config(STRICT)
class NewMemory(TypedDict):
    content: Content
    id: NotRequired[Name | None]
    title: NotRequired[Name | None]
    author: NotRequired[Name | None]
    thread: NotRequired[Name | None]
    occurred_at: NotRequired[Time | None]
    tags: NotRequired[Tags | None]
    importance: NotRequired[Fraction | None]
    metadata: NotRequired[Properties | None]
    context: NotRequired[Name | None]
    about: NotRequired[Names | None]


def store_memories(
    session: WriteSession, given: Sequence[Mapping[str, Any]], finder: Finder
) -> tuple[list[str], list[Change]]:
    """The id of each, and what happened to each distinct one."""
    tx = session.tx
    blank = MemoryRow(-1, "", "", DEFAULT_CONTEXT, tx.now, tx.now)
    said = [{name: value for name, value in each.items() if value is not None} for each in given]
    subjects = []
    with finder.expecting(name for fields in said for name in fields.get("about", ())):
        for at, fields in enumerate(said):
            try:
                subjects.append(link_subjects(finder, fields))
            except Error as error:
                place = f"memories[{at}]: " if len(said) > 1 else ""
                raise type(error)(f"{place}{error}") from None
    rows = [revised(blank, each) for each in said]
    ids = [
        each.get("id") or _id_for(row, sorted(about))
        for each, row, about in zip(said, rows, subjects, strict=True)
    ]
    stored = memories.by_id(tx, ids)
    changes: dict[str, Change] = {}

    def latest(identifier: str) -> MemoryRow | None:
        return changes[identifier].new if identifier in changes else stored.get(identifier)

    for at, (fields, row) in enumerate(zip(said, rows, strict=True)):
        known = latest(ids[at])
        # The memory that first had this text may have been edited since, and must stay so.
        while known and "id" not in fields and _identity(known) != _identity(row):
            ids[at] = _hashed(ids[at].encode())
            stored |= memories.by_id(tx, [ids[at]])
            known = latest(ids[at])
        if known is None:
            row = row._replace(num=tx.allot("memories", 1), id=ids[at])
        else:
            if "id" not in fields and "tags" in fields and not known.tags_are_automatic:
                fields["tags"] = (known.tag_list + fields["tags"])[:MAX_TAGS]
            row = revised(known, fields)
        links = (
            changes[row.id].links if row.id in changes and "about" not in fields else subjects[at]
        )
        changes[row.id] = Change(stored.get(row.id), row, links)
    return ids, apply(session, list(changes.values()))


def revised(row: MemoryRow, fields: Mapping[str, Any]) -> MemoryRow:
    """The row with these fields, as a caller writes them. None empties a field."""
    changes = {name: value for name, value in fields.items() if name in MemoryRow._fields}
    if "occurred_at" in changes:
        if (moment := changes["occurred_at"]) is not None:
            moment = changes["occurred_at"] = parse_time(moment)
        changes["happened_at"] = row.created_at if moment is None else moment
    for name in changes.keys() & {"metadata", "about"}:
        changes[name] = _json(changes[name]) if changes[name] else None
    if "tags" in changes:
        # An empty list on a memory that has tags means that it should have none, and stays.
        labels = distinct_labels(changes["tags"] or ())
        changes["tags"] = _json(labels) if labels or row.tags else None
        changes["tags_are_automatic"] = 0
    elif row.tags_are_automatic and changes.get("content", row.content) != row.content:
        changes |= {"tags": None, "tags_are_automatic": 0}
    return row._replace(**changes)


def link_subjects(finder: Finder, fields: dict[str, Any]) -> Links:
    """Find or create what a memory is about, and put their names in its fields."""
    if not (references := fields.get("about")):
        return {}
    fields["about"] = list(dict.fromkeys(finder(each).label for each in references))
    return dict.fromkeys(map(finder.as_written, references), Link.ABOUT)


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


def _identity(row: MemoryRow) -> tuple[object, ...]:
    return (
        row.content,
        row.title,
        row.author,
        row.thread,
        row.occurred_at,
        row.metadata,
        row.context,
    )


def _id_for(row: MemoryRow, about: list[int]) -> str:
    """The same memory stored twice is one. In a thread, though, "yes" is said many times."""
    return _hashed(os.urandom(16) if row.thread else json.dumps([_identity(row), about]).encode())


def _hashed(content: bytes) -> str:
    return f"memory:{hashlib.blake2b(content, digest_size=8).hexdigest()}"
