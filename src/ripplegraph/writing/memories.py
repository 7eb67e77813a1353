"""Storing a memory."""

import hashlib
import json
import os
from collections.abc import Iterable

from pydantic import Field

from ripplegraph.model.arguments import Arguments, Content, Name, Names, Properties, Time
from ripplegraph.model.time import parse_time
from ripplegraph.store import memories
from ripplegraph.store.memories import MemoryRow
from ripplegraph.store.transaction import WriteTransaction
from ripplegraph.writing.claims import DEFAULT_CONTEXT


class NewMemory(Arguments):
    content: Content = Field(description="The text. It is kept word for word.")
    id: Name | None = Field(None, description="An id of your own. A known one updates its memory.")
    title: Name | None = Field(None, description="A heading.")
    author: Name | None = Field(None, description="Who said or wrote it.")
    thread: Name | None = Field(
        None, description="The conversation or document that it is part of."
    )
    occurred_at: Time | None = Field(None, description="When it happened or was said.")
    tags: Names | None = Field(None, description="Labels.")
    importance: float = Field(0.5, ge=0, le=1, description="How much it matters.")
    metadata: Properties | None = Field(None, description="Any JSON object.")
    context: Name = Field(DEFAULT_CONTEXT, description="Where it came from. Its facts share this.")


def store_memory(tx: WriteTransaction, given: NewMemory) -> MemoryRow:
    row = MemoryRow(
        num=-1,
        id=given.id or "",
        content=given.content,
        title=given.title,
        author=given.author,
        thread=given.thread,
        occurred_at=None if given.occurred_at is None else parse_time(given.occurred_at),
        tags=json.dumps(list(dict.fromkeys(given.tags)), ensure_ascii=False)
        if given.tags
        else None,
        importance=given.importance,
        metadata=json.dumps(given.metadata, ensure_ascii=False) if given.metadata else None,
        context=given.context,
        created_at=0,
    )
    row = row._replace(id=row.id or _id_for(row))
    if known := memories.by_id(tx, row.id):
        changes = {field: getattr(row, field) for field in given.model_fields_set & {*row._fields}}
        if (row := known._replace(**changes)) != known:
            memories.update(tx, row)
        if row.happened_at != known.happened_at:
            memories.set_links(tx, row, memories.links(tx, row.num))
        return row
    row = row._replace(num=tx.allot("memories", 1), created_at=tx.now)
    memories.insert(tx, row)
    return row


def link(tx: WriteTransaction, row: MemoryRow, about: Iterable[int], named: Iterable[int]) -> None:
    known = memories.links(tx, row.num)
    wanted = dict.fromkeys(named, False) | known | dict.fromkeys(about, True)
    if wanted != known:
        memories.set_links(tx, row, wanted)


def _id_for(row: MemoryRow) -> str:
    """The same memory stored twice is one. In a thread, though, "yes" is said many times."""
    content = os.urandom(16) if row.thread else json.dumps(row).encode()
    return f"memory:{hashlib.blake2b(content, digest_size=8).hexdigest()}"
