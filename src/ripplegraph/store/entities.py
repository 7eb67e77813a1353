"""Reading and writing entities, and the spellings that find them."""

from collections.abc import Iterable
from typing import Any, Literal

import numpy as np

from ripplegraph.model.arrays import Array, batches, locate
from ripplegraph.model.entities import ERASED, EntityRow
from ripplegraph.model.names import AUTO_PREFIX, TAG_PREFIX, fold, local_name, name_from_id
from ripplegraph.store.transaction import Transaction, WriteTransaction

_CHUNK = 50_000
_MANY_SPELLINGS = 500
_SELECT = f"SELECT {', '.join(EntityRow._fields)} FROM entities WHERE space = ?"
_HIDDEN = "FROM entities WHERE space = ? AND merged_into IS NOT NULL"


def by_num(tx: Transaction, nums: Iterable[int]) -> dict[int, EntityRow]:
    return {row[0]: EntityRow(*row) for row in tx.sorted(f"{_SELECT} AND num IN ??", list(nums))}


def standing_for(tx: Transaction, nums: Iterable[int]) -> dict[int, EntityRow]:
    """Like `by_num`, but with what each is merged into in its place."""
    rows = by_num(tx, nums)
    moved = {
        num: into for num, row in rows.items() if (into := row.merged_into) not in (None, ERASED)
    }
    kept = by_num(tx, set(moved.values())) if moved else {}
    return rows | {num: kept[into] for num, into in moved.items()}


def hidden(tx: Transaction, among: Array | None = None) -> Array:
    """The numbers, in order, of those that are merged into another or erased."""
    if among is None:
        found = tx.run(f"SELECT num {_HIDDEN}")
    else:
        # The sum keeps the database from going through all that are hidden, which may be millions.
        sql = "SELECT num FROM entities WHERE space = ? AND num IN ?? AND merged_into + 0 >= ?"
        found = tx.run(sql, among.tolist(), ERASED) if tx.run(f"SELECT 1 {_HIDDEN} LIMIT 1") else []
    return np.sort(np.array([num for (num,) in found], np.int32))


def shown(tx: Transaction, first: int = 0) -> Array:
    """The numbers, from `first` on, of those that are neither merged into another nor erased."""
    sql = f"SELECT num {_HIDDEN} AND num + 0 >= ?"
    gone = np.array([num for (num,) in tx.run(sql, first)], np.int32)
    return np.delete(np.arange(first, tx.head.entities, dtype=np.int32), gone - first)


def count(tx: Transaction) -> int:
    """Of those shown."""
    gone: int = tx.run(f"SELECT count(*) {_HIDDEN}")[0][0]
    return tx.head.entities - gone


def ids(tx: Transaction, nums: list[int]) -> dict[int, str]:
    return dict(tx.sorted("SELECT num, id FROM entities WHERE space = ? AND num IN ??", nums))


def labels(tx: Transaction, nums: Iterable[int]) -> dict[int, tuple[str, str]]:
    """The id and the name of each."""
    sql = "SELECT num, id, name FROM entities WHERE space = ? AND num IN ??"
    return {num: (id_, name or name_from_id(id_)) for num, id_, name in tx.sorted(sql, list(nums))}


def column(tx: Transaction, field: Literal["type", "properties"], nums: list[int]) -> list[Any]:
    """The number and the value of each that has one."""
    sql = f"SELECT num, {field} FROM entities WHERE space = ? AND num IN ?? AND {field} IS NOT NULL"
    return tx.sorted(sql, nums)


def by_id(tx: Transaction, identifier: str) -> EntityRow | None:
    rows = (EntityRow(*row) for row in tx.run(f"{_SELECT} AND id = ?", identifier))
    return next((row for row in rows if row.merged_into != ERASED), None)


def by_ids(tx: Transaction, ids: list[str]) -> list[EntityRow]:
    if len(ids) == 1:
        return [row] if (row := by_id(tx, ids[0])) else []
    # Asked for whole rows by a list of ids, SQLite would read all of the space.
    nums = nums_by_id(tx, ids).values()
    return [row for row in by_num(tx, nums).values() if row.merged_into != ERASED] if nums else []


def nums_by_id(tx: Transaction, ids: list[str]) -> dict[str, int]:
    sql = "SELECT id, num FROM entities WHERE space = ? AND id IN ??"
    return dict(row for chunk in batches(ids, _CHUNK) for row in tx.sorted(sql, chunk))


def by_spelling(tx: Transaction, spellings: list[str]) -> list[EntityRow]:
    nums = [num for _, num in spelt(tx, spellings)]
    return list(by_num(tx, nums).values()) if nums else []


def has_auto_ids(tx: Transaction) -> bool:
    sql = "SELECT id FROM entities WHERE space = ? AND id >= ? ORDER BY id LIMIT 1"
    return any(found.startswith(AUTO_PREFIX) for (found,) in tx.run(sql, AUTO_PREFIX))


def spellings_around(tx: Transaction, spelling: str, each_way: int) -> list[str]:
    select = "SELECT spelling FROM spellings WHERE space = ? AND spelling"
    after = tx.run(f"{select} >= ? ORDER BY spelling LIMIT ?", spelling, each_way)
    before = tx.run(f"{select} < ? ORDER BY spelling DESC LIMIT ?", spelling, each_way)
    return [found for (found,) in before + after]


def all_spellings(tx: Transaction) -> list[str]:
    """In order. As one text they arrive several times sooner than as rows."""
    [(joined,)] = tx.run("SELECT group_concat(spelling, '\n') FROM spellings WHERE space = ?")
    return sorted(joined.split("\n")) if joined else []


def spelt_from(tx: Transaction, start: str, limit: int) -> list[tuple[str, int]]:
    """The first spellings that go on from this one, and their entities."""
    sql = (
        "SELECT spelling, entity FROM spellings WHERE space = ? AND spelling > ? AND spelling < ? "
        "ORDER BY spelling LIMIT ?"
    )
    return tx.run(sql, start, start + "\U0010ffff", limit)


def spelt(tx: Transaction, spellings: list[str]) -> list[tuple[str, int]]:
    """Each of these spellings that exists, with each entity that has it."""
    sql = "SELECT spelling, entity FROM spellings WHERE space = ?"
    if len(spellings) > max(tx.head.entities, _MANY_SPELLINGS):
        # PostgreSQL would compare each row of a small table with each that is asked for.
        wanted = set(spellings)
        return sorted(row for row in tx.run(sql) if row[0] in wanted)
    return tx.sorted(f"{sql} AND spelling IN ??", spellings)


def first_by_id(tx: Transaction, nums: Array, count: int) -> list[int]:
    """The `count` of these, which are in order, whose ids sort first."""
    # Among very many, reading ids in order meets enough of them long before sorting all would end.
    reach = 4 * count * tx.head.entities // max(len(nums), 1)
    while 0 < reach < len(nums):
        sql = "SELECT num FROM entities WHERE space = ? ORDER BY id LIMIT ?"
        leading = np.array([num for (num,) in tx.run(sql, reach)], nums.dtype)
        found: list[int] = leading[locate(nums, leading)[1]].tolist()
        if len(found) >= count:
            return found[:count]
        reach *= 16
    sql = "SELECT id, num FROM entities WHERE space = ? AND num IN ??"
    return [num for _, num in tx.sorted(sql, nums.tolist())[:count]]


def insert(tx: WriteTransaction, first: int, ids: list[str], rich: dict[int, EntityRow]) -> None:
    """Add entities numbered from `first`. Those in `rich` have more than an id."""
    for nums in batches(range(first, first + len(ids)), _CHUNK):
        own = ids[nums.start - first : nums.stop - first]
        columns: dict[str, list[object]] = {"num": [*nums], "id": [*own]}
        if rich:
            rows = [rich.get(num) for num in nums]
            for place, field in enumerate(EntityRow._fields[2:], 2):
                columns[field] = [row and row[place] for row in rows]
        tx.load("entities", columns)

        spellings: list[str] = []
        owners: list[int] = []
        for num, identifier in zip(nums, own, strict=True):
            if num in rich or identifier.startswith(TAG_PREFIX):
                found = (rich.get(num) or EntityRow(num, identifier)).spellings
                spellings += found
                owners += [num] * len(found)
                continue
            spellings.append(whole := fold(identifier))
            owners.append(num)
            is_iri = ":" in identifier or identifier[0] == "<"
            if is_iri and (local := fold(local_name(identifier))) != whole:
                spellings.append(local)
                owners.append(num)
        order = sorted(range(len(spellings)), key=spellings.__getitem__)
        columns = {"spelling": [spellings[i] for i in order], "entity": [owners[i] for i in order]}
        tx.load("spellings", columns)


def update(tx: WriteTransaction, changes: list[tuple[EntityRow, EntityRow]]) -> None:
    """Replace each old row by its new one. A change to a merged entity shows in its whole."""
    changes = [(old, old.edited_to(new)) for old, new in changes]
    replace(tx, changes)
    wholes = {old.num if old.absorbed else old.merged_into for old, _ in changes} - {None, ERASED}
    if wholes:
        rows = by_num(tx, [num for num in wholes if num is not None]).values()
        parts = by_num(tx, [num for row in rows for num in row.members[1:]])
        replace(tx, [(r, r.alone.absorbing([parts[num] for num in r.members[1:]])) for r in rows])


def replace(tx: WriteTransaction, changes: list[tuple[EntityRow, EntityRow]]) -> None:
    assignments = ", ".join(f"{field} = ?" for field in EntityRow._fields[1:])
    tx.change(
        f"UPDATE entities SET {assignments} WHERE num = ? AND space = ?",
        [(*new[1:], new.num) for _, new in changes],
    )
    tx.log("revisions", [new.num for _, new in changes])
    respelt = [(old.spellings, new.spellings, new.num) for old, new in changes]
    tx.change(
        "DELETE FROM spellings WHERE spelling = ? AND entity = ? AND space = ?",
        [(gone, num) for old, new, num in respelt for gone in old - new],
    )
    tx.change(
        "INSERT INTO spellings (spelling, entity, space) VALUES (?, ?, ?)",
        [(added, num) for old, new, num in respelt for added in new - old],
    )


def respell(tx: WriteTransaction, chunks: Iterable[list[tuple[str, int]]]) -> None:
    """Replace all spellings by these, each with its entity."""
    tx.change("DELETE FROM spellings WHERE space = ?", [()])
    for chunk in chunks:
        tx.change("INSERT INTO spellings (spelling, entity, space) VALUES (?, ?, ?)", [*chunk])
