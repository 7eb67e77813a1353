"""Storing, listing, changing and deleting memories."""

from typing import Annotated, Literal, get_args

import numpy as np
from pydantic import Field

from ripplegraph.model.arguments import (
    MAX_BATCH,
    Arguments,
    Content,
    Fraction,
    Listed,
    Name,
    Names,
    Paging,
    Properties,
    Time,
)
from ripplegraph.model.errors import InvalidInputError, NotFoundError
from ripplegraph.model.names import tag_id
from ripplegraph.model.shapes import Entity, Fact, Memory, Shape
from ripplegraph.model.time import NEVER, period_between
from ripplegraph.operations.facts import NEW_FACTS_HELP, AddedFacts, NewFacts, state_and_report
from ripplegraph.operations.registry import operation
from ripplegraph.space.facts import read_facts
from ripplegraph.space.handle import Space
from ripplegraph.space.view import View
from ripplegraph.store import entities, memories, statements
from ripplegraph.store.memories import Link, MemoryRow, Selection
from ripplegraph.store.transaction import Transaction
from ripplegraph.writing import memory_changes
from ripplegraph.writing.claims import Evidence
from ripplegraph.writing.effects import EFFECTS_LISTED, effects, unsupported
from ripplegraph.writing.endings import retract
from ripplegraph.writing.entities import Finder, lookalike_notes
from ripplegraph.writing.memories import (
    NewMemory,
    Tags,
    link_subjects,
    revised,
    store_memories,
)
from ripplegraph.writing.memory_changes import Change


class MemoryFields(Arguments):
    about: Names | None = Field(None, description="The entities that it is about.")
    title: Name | None = Field(None, description="A heading.")
    author: Name | None = Field(None, description="Who said or wrote it.")
    thread: Name | None = Field(
        None, description="The conversation or document that it is part of."
    )
    occurred_at: Time | None = Field(None, description="When it happened or was said.")
    tags: Tags | None = Field(None, description="Labels, in any case.")
    importance: Fraction | None = Field(
        None, description="How much it matters, from 0 to 1. At first 0.5."
    )
    metadata: Properties | None = Field(None, description="Any JSON object.")
    context: Name | None = Field(
        None, description="Where it came from, at first `user`. Facts stated with it share this."
    )


class Remember(MemoryFields):
    content: Content = Field(description="The text. It is kept word for word.")
    id: Name | None = Field(None, description="An id of your own. A known one updates its memory.")
    facts: NewFacts | None = Field(None, description=f"The facts that it states. {NEW_FACTS_HELP}")


class Remembered(AddedFacts):
    memory: Memory


@operation("add", "content")
def remember(space: Space, arguments: Remember) -> Remembered:
    """Store a text word for word, with the facts that it states. It becomes their evidence.

    A fact that replaces another, or whose relation is exclusive, starts at `occurred_at` unless
    it has a `valid_at`.
    """
    with space.write() as session:
        finder, facts = Finder(session.tx), arguments.facts or []
        _, [(old, row, _)] = store_memories(session, [dict(arguments)], finder)
        added = state_and_report(
            session, facts, finder, Evidence(row.num, row.occurred_at, row.context)
        )
        if named := {
            finder.as_written(fact[end]) for fact in facts for end in ("source", "target")
        }:
            memory_changes.apply(session, [Change(row, row, dict.fromkeys(named, Link.NAMED))])
        if old and old.content != row.content:
            added.notes.append(f"It replaced the text of {row.id}, whose facts still hold.")
        return Remembered(memory=row.to_memory(), **dict(added))


class AddMemories(Arguments):
    memories: Annotated[list[NewMemory], Field(max_length=MAX_BATCH), Listed] = Field(
        description="Each has `content`, and optionally `id`, `title`, `author`, `thread`, "
        "`occurred_at`, `tags`, `importance`, `metadata`, `context` and `about`."
    )


class AddedMemories(Shape):
    added: int
    updated: int
    ids: list[str]
    created_entities: list[Entity]
    notes: list[str]


@operation("add", "memories")
def add_memories(space: Space, arguments: AddMemories) -> AddedMemories:
    """Store many memories in order: all of them, or none. A known id updates its memory."""
    with space.write() as session:
        finder = Finder(session.tx)
        ids, changes = store_memories(session, arguments.memories, finder)
        return AddedMemories(
            added=sum(old is None for old, _, _ in changes),
            updated=sum(old not in (None, new) for old, new, _ in changes),
            ids=ids,
            created_entities=[row.to_entity() for row in finder.created],
            notes=lookalike_notes(session.tx, finder.created),
        )


class OneMemory(Arguments):
    id: Name = Field(description="The memory's id, as in a recall or a fact's `episodes`.")


class GetEpisode(OneMemory):
    start: int = Field(0, ge=0, le=2**31, description="Skip this many characters of its content.")


@operation("read", "id")
def get_episode(space: Space, arguments: GetEpisode) -> Memory:
    """Get one memory, with its author and time. Use it to see why a fact is believed."""
    with space.read() as session:
        row = memory_named(session.tx, arguments.id)
        return row._replace(content=row.content[arguments.start :]).to_memory()


class MemoryFilters(Arguments):
    tags: Names | None = Field(None, description="Only memories with any of these tags.")
    thread: Name | None = Field(None, description="Only memories of this thread.")
    after: Time | None = Field(None, description="Only memories that happened from this time on.")
    before: Time | None = Field(None, description="Only memories that happened before this time.")


class ListMemories(MemoryFilters, Paging):
    oldest_first: bool = Field(False, description="In order of time, as a thread is read.")


class Memories(Shape):
    items: list[Memory]
    total: int
    offset: int
    limit: int
    notes: list[str]


@operation("read")
def list_memories(space: Space, arguments: ListMemories) -> Memories:
    """List memories, the latest first."""
    notes: list[str] = []
    limit, offset = arguments.limit, arguments.offset
    with space.read() as session:
        selection = selection_of(session.tx, arguments, notes)
        nums, total = memories.page(
            session.tx, selection, limit, offset, latest_first=not arguments.oldest_first
        )
        rows = memories.by_num(session.tx, nums)
    items = [rows[num].to_memory() for num in nums]
    return Memories(items=items, total=total, offset=offset, limit=limit, notes=notes)


_Optional = Literal["about", "title", "author", "thread", "occurred_at", "tags", "metadata"]
CLEARABLE = get_args(_Optional)


class UpdateMemory(OneMemory, MemoryFields):
    content: Content | None = Field(None, description="The new text.")
    clear: Annotated[list[_Optional], Listed] | None = Field(None, description="Fields to empty.")


@operation("change", "id")
def update_memory(space: Space, arguments: UpdateMemory) -> Memory:
    """Change the given fields of a memory. The facts that it stated stay as they are."""
    fields = {name: value for name, value in arguments if value is not None}
    if both := fields.keys() & {*(arguments.clear or ())}:
        raise InvalidInputError(f"`{min(both)}` is both given and in `clear`. Choose one.")
    with space.write() as session:
        old = memory_named(session.tx, arguments.id)
        links = link_subjects(Finder(session.tx), fields)
        new = revised(old, fields | dict.fromkeys(arguments.clear or ()))
        memory_changes.apply(session, [Change(old, new, links)])
    return new.to_memory()


class DeletedMemory(Shape):
    id: str
    retracted: list[Fact]
    retracted_total: int
    reopened: list[Fact]
    reopened_total: int


@operation("change", "id")
def delete_memory(space: Space, arguments: OneMemory) -> DeletedMemory:
    """Delete a memory. The facts that rest on it alone are retracted, as by retract_fact."""
    with space.write() as session:
        row = memory_named(session.tx, arguments.id)
        nums = np.array(statements.stated_in(session.tx, [row.num]), np.int32)
        before = session.adjacency.belief
        claims = before.rows(nums)
        claims = claims.where(claims.until > NEVER)
        appended = retract(session, claims, is_automatic=True)
        memory_changes.delete(session, [row])
        view = View(session)
        gone = unsupported(view.belief, claims)
        reopened = effects(before, view.belief, view.belief.kin(appended)).reopened
        return DeletedMemory(
            id=row.id,
            retracted=read_facts(view, gone[:EFFECTS_LISTED]),
            retracted_total=len(gone),
            reopened=read_facts(view, reopened[:EFFECTS_LISTED]),
            reopened_total=len(reopened),
        )


def memory_named(tx: Transaction, identifier: str) -> MemoryRow:
    if row := memories.by_id(tx, [identifier]).get(identifier):
        return row
    raise NotFoundError(
        f"No memory has the id {identifier!r}. Take one from recall, or from a fact's `episodes`."
    )


def selection_of(tx: Transaction, filters: MemoryFilters, notes: list[str]) -> Selection:
    after, before = period_between(filters.after, filters.before, "before")
    tags = None
    if filters.tags:
        ids = {tag_id(label): label for label in filters.tags}
        known = entities.nums_by_id(tx, list(ids))
        notes += [f"No memory has the tag {ids[each]!r}." for each in ids if each not in known]
        tags = list(known.values())
    return Selection(tags, filters.thread, after, before)
