"""Memories, which are texts kept word for word, and their links to entities."""

import json
from collections import defaultdict
from collections.abc import Iterable, Mapping
from enum import IntEnum
from typing import NamedTuple

import numpy as np

from ripplegraph.model.arrays import Array
from ripplegraph.model.shapes import Memory
from ripplegraph.model.time import NEVER, OPEN, format_time
from ripplegraph.store import tags
from ripplegraph.store.transaction import Transaction, WriteTransaction


class Link(IntEnum):
    """How a memory and an entity are linked. The numbers are stored."""

    NAMED = 0
    """By one of the memory's facts."""
    ABOUT = 1
    TAG = 2
    AUTOMATIC_TAG = 3


Links = dict[int, int]
"""The kind of link to each entity."""


class MemoryRow(NamedTuple):
    num: int
    id: str
    content: str
    context: str
    created_at: int
    happened_at: int
    title: str | None = None
    author: str | None = None
    thread: str | None = None
    occurred_at: int | None = None
    tags: str | None = None
    tags_are_automatic: int = 0
    importance: float = 0.5
    metadata: str | None = None
    first_passage: int = 0
    last_passage: int = -1
    about: str | None = None
    import_digest: int | None = None

    @property
    def tag_list(self) -> list[str]:
        return json.loads(self.tags) if self.tags else []

    @property
    def subjects(self) -> list[str]:
        return json.loads(self.about) if self.about else []

    @property
    def passages(self) -> range:
        return range(self.first_passage, self.last_passage + 1)

    def excerpt(self, characters: int) -> Memory:
        cut = self.content[:characters] + "…" * (len(self.content) > characters)
        return self._replace(content=cut).to_memory()

    def to_memory(self) -> Memory:
        labels = self.tag_list
        return Memory(
            id=self.id,
            content=self.content,
            title=self.title,
            author=self.author,
            thread=self.thread,
            occurred_at=None if self.occurred_at is None else format_time(self.occurred_at),
            about=self.subjects,
            tags=labels,
            tags_are_automatic=bool(labels and self.tags_are_automatic),
            importance=self.importance,
            metadata=json.loads(self.metadata) if self.metadata else {},
            context=self.context,
            created_at=format_time(self.created_at),
        )


class Selection(NamedTuple):
    """Which memories a list or a recall may return. None leaves a field free."""

    tags: list[int] | None = None
    """Any of these."""
    thread: str | None = None
    after: int = NEVER
    before: int = OPEN


_SELECT = f"SELECT {', '.join(MemoryRow._fields)} FROM memories WHERE space = ?"
_IN_PERIOD = "happened_at >= ? AND happened_at < ?"
_IS_TAG = f"kind >= {Link.TAG:d}"


def count(tx: Transaction) -> int:
    return tx.head.memories - tx.head.deleted_memories


def ids(tx: Transaction, nums: Iterable[int]) -> dict[int, str]:
    return dict(tx.sorted("SELECT num, id FROM memories WHERE space = ? AND num IN ??", list(nums)))


def by_id(tx: Transaction, identifiers: list[str]) -> dict[str, MemoryRow]:
    return {row[1]: MemoryRow(*row) for row in tx.sorted(f"{_SELECT} AND id IN ??", identifiers)}


def nums_by_id(tx: Transaction, identifiers: list[str]) -> dict[str, int]:
    return dict(tx.sorted("SELECT id, num FROM memories WHERE space = ? AND id IN ??", identifiers))


def stored_by(tx: Transaction, moment: int, contexts: list[str] | None = None) -> Array:
    """The numbers, in order, of those that were there at a time."""
    sql = "SELECT num FROM memories WHERE space = ? AND created_at <= ?"
    found = (
        tx.run(f"{sql} AND context IN ??", moment, contexts) if contexts else tx.run(sql, moment)
    )
    return np.sort(np.array([num for (num,) in found], np.int32))


def contexts(tx: Transaction) -> list[str]:
    return [name for (name,) in tx.run("SELECT DISTINCT context FROM memories WHERE space = ?")]


def written_by(tx: Transaction, authors: list[str]) -> list[int]:
    sql = "SELECT num FROM memories WHERE space = ? AND author IN ?? ORDER BY num DESC"
    return [num for (num,) in tx.run(sql, authors)]


def by_num(tx: Transaction, nums: Iterable[int]) -> dict[int, MemoryRow]:
    return {row[0]: MemoryRow(*row) for row in tx.sorted(f"{_SELECT} AND num IN ??", list(nums))}


def page(
    tx: Transaction, selection: Selection, limit: int, offset: int, *, latest_first: bool
) -> tuple[list[int], int]:
    """Some of the selected, in order of time, and how many there are."""
    way = "DESC" if latest_first else "ASC"
    if selection.tags is not None and selection.thread is None:
        return _page_of_tagged(tx, selection, limit, offset, way)
    where = f"FROM memories WHERE space = ? AND {_IN_PERIOD}"
    values: list[object] = [selection.after, selection.before]
    if selection.thread is not None:
        where += " AND thread = ?"
        values.append(selection.thread)
    if selection.tags is not None:
        where += (
            " AND EXISTS (SELECT 1 FROM memory_links WHERE space = ? AND entity IN ?? "
            f"AND happened_at = memories.happened_at AND memory = memories.num AND {_IS_TAG})"
        )
        values += [tx.head.space, selection.tags]
    sql = f"SELECT num {where} ORDER BY happened_at {way}, num {way} LIMIT ? OFFSET ?"
    nums = [num for (num,) in tx.run(sql, *values, limit, offset)]
    is_all = selection == Selection()
    return nums, count(tx) if is_all else tx.run(f"SELECT count(*) {where}", *values)[0][0]


def _page_of_tagged(
    tx: Transaction, selection: Selection, limit: int, offset: int, way: str
) -> tuple[list[int], int]:
    """Each tag's links are in order of time, so only their beginnings are read."""
    sql = (
        "SELECT happened_at, memory FROM memory_links WHERE space = ? AND entity = ? "
        f"AND {_IS_TAG} AND {_IN_PERIOD} ORDER BY happened_at {way}, memory {way} LIMIT ?"
    )
    wanted, period = selection.tags or [], (selection.after, selection.before)
    found = {link for tag in wanted for link in tx.run(sql, tag, *period, offset + limit)}
    nums = [num for _, num in sorted(found, reverse=way == "DESC")[offset : offset + limit]]
    return nums, _count_tagged(tx, wanted, period) if len(found) >= offset + limit else len(found)


def _count_tagged(tx: Transaction, wanted: list[int], period: tuple[int, int]) -> int:
    """The commonest tag has its tally, and what the others add to it is counted."""
    links = f"FROM memory_links AS own WHERE space = ? AND {_IS_TAG} AND {_IN_PERIOD}"
    tallies = tags.shared(tx, np.array(wanted), np.array(wanted))
    commonest, total = wanted[tallies.argmax()], int(tallies.max())
    if period != (NEVER, OPEN):
        total = tx.run(f"SELECT count(*) {links} AND entity = ?", *period, commonest)[0][0]
    if others := [tag for tag in wanted if tag != commonest]:
        sql = (
            f"SELECT count(DISTINCT memory) {links} AND entity IN ?? AND NOT EXISTS "
            "(SELECT 1 FROM memory_links WHERE space = own.space AND entity = ? "
            f"AND happened_at = own.happened_at AND memory = own.memory AND {_IS_TAG})"
        )
        total += tx.run(sql, *period, others, commonest)[0][0]
    return total


def linked_to(
    tx: Transaction, entity: int, limit: int, at_least: Link = Link.NAMED
) -> list[tuple[int, int]]:
    """When each memory happened and its number, the latest first."""
    sql = (
        "SELECT happened_at, memory FROM memory_links WHERE space = ? AND entity = ? "
        "AND kind >= ? ORDER BY happened_at DESC, memory DESC LIMIT ?"
    )
    return tx.run(sql, entity, int(at_least), limit)


def linking(
    tx: Transaction, entities: list[int], kind: Link | None = None
) -> list[tuple[int, int]]:
    """Each memory that is linked to one of these, with that entity."""
    sql = "SELECT memory, entity FROM memory_links WHERE space = ? AND entity IN ??"
    return tx.sorted(sql if kind is None else f"{sql} AND kind = {kind:d}", entities)


def ids_tagged(tx: Transaction, wanted: list[int], limit: int) -> dict[int, list[str]]:
    """For each tag, the latest first."""
    nums = {tag: [num for _, num in linked_to(tx, tag, limit, Link.TAG)] for tag in wanted}
    found = ids(tx, set().union(*nums.values()))
    return {tag: [found[num] for num in own] for tag, own in nums.items()}


def observations(
    tx: Transaction, members: Mapping[int, list[int]], limit: int, characters: int
) -> dict[int, list[str]]:
    """For each entity that has any, the starts of the latest memories about one of its members."""
    about = f"FROM memory_links WHERE space = ? AND entity IN ?? AND kind = {Link.ABOUT:d}"
    every = [num for own in members.values() for num in own]
    observed = {entity for (entity,) in tx.run(f"SELECT DISTINCT entity {about}", every)}
    sql = (
        f"SELECT substr(content, 1, {characters}) FROM memories WHERE space = ? AND num IN "
        f"(SELECT memory {about} ORDER BY happened_at DESC, memory DESC LIMIT ?) ORDER BY num"
    )
    return {
        entity: [text for (text,) in tx.run(sql, tx.head.space, own, limit)]
        for entity, own in members.items()
        if not observed.isdisjoint(own)
    }


def passages_linked_to(tx: Transaction, entities: list[int]) -> list[int]:
    sql = (
        "SELECT first_passage, last_passage FROM memories WHERE space = ? AND num IN "
        "(SELECT memory FROM memory_links WHERE space = ? AND entity IN ??)"
    )
    spans = tx.sorted(sql, tx.head.space, entities)
    return [num for first, last in spans for num in range(first, last + 1)]


def links(tx: Transaction, nums: Iterable[int]) -> defaultdict[int, Links]:
    sql = "SELECT memory, entity, kind FROM memory_links WHERE space = ? AND memory IN ??"
    found: defaultdict[int, Links] = defaultdict(dict)
    for memory, entity, kind in tx.sorted(sql, list(nums)):
        found[memory][entity] = kind
    return found


def untagged(tx: Transaction, limit: int) -> list[int]:
    """The newest first."""
    sql = "SELECT num FROM memories WHERE space = ? AND tags IS NULL ORDER BY num DESC LIMIT ?"
    return [num for (num,) in tx.run(sql, limit)]


def count_untagged(tx: Transaction) -> int:
    found: int = tx.run("SELECT count(*) FROM memories WHERE space = ? AND tags IS NULL")[0][0]
    return found


def insert(tx: WriteTransaction, rows: list[MemoryRow]) -> None:
    if rows:
        columns = map(list, zip(*rows, strict=True))
        tx.load("memories", dict(zip(MemoryRow._fields, columns, strict=True)))


def update(tx: WriteTransaction, rows: list[MemoryRow]) -> None:
    assignments = ", ".join(f"{field} = ?" for field in MemoryRow._fields[1:])
    sql = f"UPDATE memories SET {assignments} WHERE num = ? AND space = ?"
    tx.change(sql, [(*row[1:], row.num) for row in rows])


def delete(tx: WriteTransaction, nums: list[int]) -> None:
    tx.allot("deleted_memories", len(nums))
    tx.change("DELETE FROM memories WHERE num = ? AND space = ?", [(num,) for num in nums])


def unlink(tx: WriteTransaction, nums: list[int]) -> None:
    tx.change("DELETE FROM memory_links WHERE memory = ? AND space = ?", [(num,) for num in nums])


def unlink_pairs(tx: WriteTransaction, links: Iterable[tuple[int, int]]) -> None:
    """Each is a memory and an entity."""
    sql = "DELETE FROM memory_links WHERE memory = ? AND entity = ? AND space = ?"
    tx.change(sql, list(links))


def link(tx: WriteTransaction, linked: Iterable[tuple[MemoryRow, Mapping[int, int]]]) -> None:
    rows = [
        (entity, row.happened_at, row.num, int(kind))
        for row, own in linked
        for entity, kind in own.items()
    ]
    if rows:
        columns = map(list, zip(*sorted(rows), strict=True))
        names = ("entity", "happened_at", "memory", "kind")
        tx.load("memory_links", dict(zip(names, columns, strict=True)))
