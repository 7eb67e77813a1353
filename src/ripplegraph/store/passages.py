"""Passages: the stretches of a memory that are indexed and embedded, in their reading order."""

from collections.abc import Iterable
from typing import NamedTuple

from ripplegraph.model.passages import passage_spans
from ripplegraph.store import memories
from ripplegraph.store.memories import MemoryRow
from ripplegraph.store.transaction import Transaction, WriteTransaction

_HEADING_EMBEDDED = 120
_NEIGHBOUR = (
    "SELECT other.{} FROM memories AS other WHERE other.space = own.space "
    "AND other.thread = own.thread AND other.happened_at {} own.happened_at {} "
    "ORDER BY other.happened_at {way}, other.num {way} LIMIT 1"
)
# Two lookups each way, since SQLite would scan all that happened at one time to compare a pair.
_NEIGHBOURS = ", ".join(
    "coalesce(({}), ({}))".format(
        _NEIGHBOUR.format(end, "=", f"AND other.num {sign} own.num", way=way),
        _NEIGHBOUR.format(end, sign, "", way=way),
    )
    for end, sign, way in (("last_passage", "<", "DESC"), ("first_passage", ">", "ASC"))
)


class Passage(NamedTuple):
    num: int
    memory: MemoryRow
    text: str

    @property
    def headed_text(self) -> str:
        """What a model reads."""
        headings = filter(
            None, (self.memory.author, ", ".join(self.memory.subjects), self.memory.title)
        )
        return "".join(f"{each[:_HEADING_EMBEDDED]}: " for each in headings) + self.text


def read(tx: Transaction, nums: list[int]) -> dict[int, Passage]:
    """Those that still exist, in order."""
    sql = "SELECT num, memory, start, stop FROM passages WHERE space = ? AND num IN ?? ORDER BY num"
    spans = tx.run(sql, nums)
    rows = memories.by_num(tx, {memory for _, memory, _, _ in spans})
    return {
        num: Passage(num, rows[memory], rows[memory].content[start:stop])
        for num, memory, start, stop in spans
    }


def texts(tx: Transaction, nums: list[int]) -> dict[int, str]:
    return {num: passage.headed_text for num, passage in read(tx, nums).items()}


def neighbours(
    tx: Transaction, rows: Iterable[MemoryRow]
) -> dict[int, tuple[int | None, int | None]]:
    """For each memory in a thread, the passage just before it and the one just after."""
    nums = list({row.num for row in rows if row.thread is not None})
    sql = f"SELECT num, {_NEIGHBOURS} FROM memories AS own WHERE space = ? AND num IN ??"
    return {num: (before, after) for num, before, after in tx.sorted(sql, nums)} if nums else {}


def insert(tx: WriteTransaction, rows: list[MemoryRow]) -> list[MemoryRow]:
    """Cut these memories into new passages. Returns the rows with their numbers."""
    columns: dict[str, list[int]] = {"num": [], "memory": [], "start": [], "stop": []}
    numbered, first = [], tx.head.passages
    for row in rows:
        spans = passage_spans(row.content)
        row = row._replace(first_passage=first, last_passage=first + len(spans) - 1)
        columns["num"] += row.passages
        columns["memory"] += [row.num] * len(spans)
        columns["start"] += [start for start, _ in spans]
        columns["stop"] += [stop for _, stop in spans]
        numbered.append(row)
        first += len(spans)
    tx.allot("passages", len(columns["num"]))
    tx.load("passages", columns)
    return numbered


def delete(tx: WriteTransaction, nums: list[int]) -> None:
    tx.change("DELETE FROM passages WHERE num = ? AND space = ?", [(num,) for num in nums])
