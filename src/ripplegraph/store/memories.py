"""Memories, which are texts kept word for word, and their links to entities."""

import json
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from ripplegraph.model.shapes import Memory
from ripplegraph.model.time import format_time
from ripplegraph.store.transaction import Transaction, WriteTransaction


class MemoryRow(NamedTuple):
    num: int
    id: str
    content: str
    title: str | None
    author: str | None
    thread: str | None
    occurred_at: int | None
    tags: str | None
    importance: float
    metadata: str | None
    context: str
    created_at: int

    @property
    def happened_at(self) -> int:
        return self.created_at if self.occurred_at is None else self.occurred_at

    def to_memory(self) -> Memory:
        return Memory(
            id=self.id,
            content=self.content,
            title=self.title,
            author=self.author,
            thread=self.thread,
            occurred_at=None if self.occurred_at is None else format_time(self.occurred_at),
            tags=json.loads(self.tags or "[]"),
            importance=self.importance,
            metadata=json.loads(self.metadata or "{}"),
            context=self.context,
            created_at=format_time(self.created_at),
        )


_SELECT = f"SELECT {', '.join(MemoryRow._fields)} FROM memories WHERE space = ?"


def ids(tx: Transaction, nums: Iterable[int]) -> dict[int, str]:
    return dict(tx.run("SELECT num, id FROM memories WHERE space = ? AND num IN ??", list(nums)))


def by_id(tx: Transaction, identifier: str) -> MemoryRow | None:
    found = tx.run(f"{_SELECT} AND id = ?", identifier)
    return MemoryRow(*found[0]) if found else None


def linked_to(tx: Transaction, entity: int, limit: int, offset: int) -> list[MemoryRow]:
    """The latest first."""
    sql = (
        "SELECT memory FROM memory_links WHERE space = ? AND entity = ? "
        "ORDER BY happened_at DESC, memory DESC LIMIT ? OFFSET ?"
    )
    nums = [num for (num,) in tx.run(sql, entity, limit, offset)]
    rows = {row[0]: MemoryRow(*row) for row in tx.run(f"{_SELECT} AND num IN ??", nums)}
    return [rows[num] for num in nums]


def links(tx: Transaction, memory: int) -> dict[int, bool]:
    """Each linked entity, and whether the memory is about it."""
    sql = "SELECT entity, is_about FROM memory_links WHERE space = ? AND memory = ?"
    return {entity: bool(is_about) for entity, is_about in tx.run(sql, memory)}


def insert(tx: WriteTransaction, row: MemoryRow) -> None:
    tx.load("memories", {field: [value] for field, value in row._asdict().items()})


def update(tx: WriteTransaction, row: MemoryRow) -> None:
    assignments = ", ".join(f"{field} = ?" for field in MemoryRow._fields[1:])
    tx.change(
        f"UPDATE memories SET {assignments} WHERE num = ? AND space = ?", [(*row[1:], row.num)]
    )


def set_links(tx: WriteTransaction, row: MemoryRow, is_about: Mapping[int, bool]) -> None:
    tx.change("DELETE FROM memory_links WHERE memory = ? AND space = ?", [(row.num,)])
    columns = {"entity": list(is_about), "is_about": list(map(int, is_about.values()))}
    tx.load("memory_links", columns, {"memory": row.num, "happened_at": row.happened_at})
