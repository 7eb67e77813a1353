"""What can be searched by its text, and what of it is new since some version."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from ripplegraph.model.entities import EntityRow
from ripplegraph.model.names import local_name, relation_name
from ripplegraph.store import entities, memories, passages, statements
from ripplegraph.store.transaction import Counter, Head, Log, Transaction

_TEXT_OF_PART = 2000
_OBSERVATIONS = 20


class Cursor(NamedTuple):
    """How far something has got through a corpus's rows, and through the log of their changes."""

    rows: int = 0
    revisions: int = 0


class Corpus(NamedTuple):
    name: str
    counter: Counter
    texts: Callable[[Transaction, list[int]], dict[int, str]]
    table: str
    condition: str | None = None
    """Which rows belong to it, unless every number is one of its items."""
    log: Log | None = None
    is_sketched: bool = False

    @property
    def label(self) -> str:
        return self.name.replace("_", " ")

    def end(self, head: Head) -> Cursor:
        return Cursor(getattr(head, self.counter), getattr(head, self.log) if self.log else 0)

    def changed(self, tx: Transaction, since: Head, until: Head, size: int) -> Iterator[list[int]]:
        """In batches, each item once. Those that were deleted are among them."""
        start, end = self.end(since), self.end(until)
        cursor, seen = start, set[int]()
        total = end.rows - start.rows
        while cursor != end:
            items, cursor = self.next_items(tx, cursor, end, size)
            yield [item for item in items if item not in seen]
            seen.update(item for item in items if item < start.rows)
            if total > size:
                tx.progress(f"Indexing {self.label}", cursor.rows - start.rows, total)

    def next_items(
        self, tx: Transaction, cursor: Cursor, end: Cursor, limit: int
    ) -> tuple[list[int], Cursor]:
        """Up to `limit` items changed or added after `cursor`, and where that leaves off."""
        if cursor.revisions < end.revisions and cursor.rows:
            last = min(cursor.revisions + limit, end.revisions)
            return self._revised(tx, cursor, last), Cursor(cursor.rows, last)
        nums = list(range(cursor.rows, end.rows)[:limit])
        if self.condition is not None:
            sql = f"SELECT num FROM {self._new_rows} ORDER BY num LIMIT ?"
            nums = [num for (num,) in tx.run(sql, cursor.rows, end.rows, limit)]
        return nums, Cursor(nums[-1] + 1 if len(nums) == limit else end.rows, end.revisions)

    def existing(self, tx: Transaction, items: list[int]) -> set[int]:
        if self.condition is None:
            return set(items)
        sql = f"SELECT num FROM {self.table} WHERE space = ? AND num IN ??"
        return {num for (num,) in tx.run(sql, items)}

    def count_after(self, tx: Transaction, cursor: Cursor) -> int:
        end = self.end(tx.head)
        if cursor == end:
            return 0
        added = end.rows - cursor.rows
        if self.condition is not None:
            added = tx.run(f"SELECT count(*) FROM {self._new_rows}", cursor.rows, end.rows)[0][0]
        return added + len(self._revised(tx, cursor, end.revisions))

    @property
    def _new_rows(self) -> str:
        return f"{self.table} WHERE space = ? AND num >= ? AND num < ? {self.condition}"

    def _revised(self, tx: Transaction, cursor: Cursor, last: int) -> list[int]:
        if cursor.revisions == last:
            return []
        sql = (
            f"SELECT DISTINCT item FROM {self.log} "
            "WHERE space = ? AND num >= ? AND num < ? AND item < ?"
        )
        return sorted(item for (item,) in tx.run(sql, cursor.revisions, last, cursor.rows))


def _entity_text(row: EntityRow, observations: Sequence[str] = ()) -> str:
    if row.merged_into is not None:
        return ""
    if not (row.aliases or row.type or row.summary or row.properties or observations):
        return row.label
    names = ", ".join([row.label, *row.alias_list]) + (f" ({row.type})" if row.type else "")
    values = [each for each in row.property_map.values() if each != row.summary]
    texts = [each for value in values for each in (value if isinstance(value, list) else [value])]
    properties = "; ".join(each for each in texts if isinstance(each, str))[:_TEXT_OF_PART]
    observed = " ".join(observations)[:_TEXT_OF_PART]
    return ".\n".join(filter(None, (names, row.summary, properties, observed)))


def _entity_texts(tx: Transaction, nums: list[int]) -> dict[int, str]:
    rows = entities.by_num(tx, nums)
    if not tx.head.memories:
        return {num: _entity_text(row) for num, row in rows.items()}
    members = {num: row.members for num, row in rows.items() if not row.is_tag}
    observed = memories.observations(tx, members, _OBSERVATIONS, _TEXT_OF_PART)
    return {num: _entity_text(row, observed.get(num, ())) for num, row in rows.items()}


def _statement_texts(tx: Transaction, nums: list[int]) -> dict[int, str]:
    return {num: each.text or "" for num, each in statements.details(tx, nums).items()}


def _relation_texts(tx: Transaction, nums: list[int]) -> dict[int, str]:
    found = tx.sorted("SELECT num, name FROM relations WHERE space = ? AND num IN ??", nums)
    return {
        num: re.sub(r"[\W_]+", " ", name and relation_name(local_name(name))).strip() or name
        for num, name in found
    }


ENTITIES = Corpus("entities", "entities", _entity_texts, "entities", log="revisions")
WORDINGS = Corpus(
    "fact_texts", "statements", _statement_texts, "statements", "AND text IS NOT NULL"
)
"""The statements that have a text. A bare triple is found by its entities and its relation."""
RELATIONS = Corpus("relations", "relations", _relation_texts, "relations")
PASSAGES = Corpus("memories", "passages", passages.texts, "passages", "", is_sketched=True)
