"""Entities and the spellings that find them."""

import json
from collections.abc import Iterable, Iterator
from typing import Any, Literal, NamedTuple

import numpy as np

from ripplegraph.model.arrays import Array, locate
from ripplegraph.model.names import AUTO_PREFIX, TAG_PREFIX, fold, local_name, name_from_id
from ripplegraph.model.shapes import Entity
from ripplegraph.store.transaction import Transaction, WriteTransaction

_CHUNK = 50_000
_SHARED_FIELDS = ("type", "summary", "aliases", "properties")

ERASED = -1
"""As `merged_into`: the entity is gone, and only its number is left for the log."""


class EntityRow(NamedTuple):
    num: int
    id: str
    name: str | None = None
    type: str | None = None
    summary: str | None = None
    aliases: str | None = None
    properties: str | None = None
    former_id: str | None = None
    """The id that it had before an entity with an id of its own adopted it."""
    merged_into: int | None = None
    absorbed: str | None = None
    """If others are merged into it: them, their spellings, and its fields without theirs."""

    @property
    def label(self) -> str:
        return self.name or name_from_id(self.id)

    @property
    def is_tag(self) -> bool:
        return self.id.startswith(TAG_PREFIX)

    @property
    def is_named_by_id(self) -> bool:
        """Whether its name says nothing that its id, now or before, does not."""
        ids = (each.rpartition("~")[0] or each for each in (self.id, self.former_id) if each)
        return not self.name or any(fold(each).endswith(fold(self.name)) for each in ids)

    @property
    def alias_list(self) -> list[str]:
        return json.loads(self.aliases) if self.aliases else []

    @property
    def property_map(self) -> dict[str, Any]:
        return json.loads(self.properties) if self.properties else {}

    @property
    def spellings(self) -> set[str]:
        if self.merged_into is not None:
            return set()
        if self.is_tag:
            return {fold(self.id)}
        names = [self.name, self.former_id, *self.alias_list]
        if self.absorbed:
            names += json.loads(self.absorbed)["spellings"]
        if not (self.name and self.id.startswith(AUTO_PREFIX)):
            names += [self.id, local_name(self.id)]
        return {fold(name) for name in names if name}

    @property
    def members(self) -> list[int]:
        """Itself, and those merged into it."""
        return [self.num, *(json.loads(self.absorbed)["members"] if self.absorbed else ())]

    @property
    def alone(self) -> "EntityRow":
        """Without what it has from those merged into it."""
        return (
            self._replace(absorbed=None, **json.loads(self.absorbed)["own"])
            if self.absorbed
            else self
        )

    def absorbing(self, others: list["EntityRow"]) -> "EntityRow":
        """With their names as aliases, and their fields where it has none."""
        if not others:
            return self
        rows = [self, *others]
        absorbed = {
            "members": [row.num for row in others],
            "spellings": sorted(
                {s for row in others for s in row._replace(merged_into=None).spellings}
            ),
            "own": {field: getattr(self, field) for field in _SHARED_FIELDS},
        }
        properties: dict[str, Any] = {}
        for row in rows:
            properties = row.property_map | properties
        return self._replace(
            type=next((row.type for row in rows if row.type), None),
            summary=next((row.summary for row in rows if row.summary), None),
            absorbed=json.dumps(absorbed, ensure_ascii=False),
        ).with_values([name for row in others for name in (row.label, *row.alias_list)], properties)

    def with_values(self, aliases: list[str], properties: dict[str, Any]) -> "EntityRow":
        """With more aliases, and with these as all of its properties."""
        aliases = [each for each in dict.fromkeys(self.alias_list + aliases) if each != self.label]
        return self.holding(aliases, properties)

    def holding(self, aliases: list[str], properties: dict[str, Any]) -> "EntityRow":
        return self._replace(
            aliases=json.dumps(aliases, ensure_ascii=False) if aliases else None,
            properties=json.dumps(properties, ensure_ascii=False) if properties else None,
        )

    def to_entity(self) -> Entity:
        return Entity(
            id=self.id,
            name=self.label,
            type=self.type,
            aliases=self.alias_list,
            summary=self.summary,
            properties=self.property_map,
        )


_SELECT = f"SELECT {', '.join(EntityRow._fields)} FROM entities WHERE space = ?"
_HIDDEN = "FROM entities WHERE space = ? AND merged_into IS NOT NULL"


def erased(num: int) -> EntityRow:
    # Like a tag, which searches leave out. No label has such an id, since those are in lower case.
    return EntityRow(num, f"{TAG_PREFIX}~X{num}", merged_into=ERASED)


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


def nums_by_id(tx: Transaction, ids: list[str]) -> dict[str, int]:
    sql = "SELECT id, num FROM entities WHERE space = ? AND id IN ??"
    return dict(row for chunk in _chunks(len(ids)) for row in tx.sorted(sql, ids[chunk]))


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


def spelt_from(tx: Transaction, start: str, limit: int) -> list[tuple[str, int]]:
    """The first spellings that go on from this one, and their entities."""
    sql = (
        "SELECT spelling, entity FROM spellings WHERE space = ? AND spelling > ? AND spelling < ? "
        "ORDER BY spelling LIMIT ?"
    )
    return tx.run(sql, start, start + "\U0010ffff", limit)


def spelt(tx: Transaction, spellings: list[str]) -> list[tuple[str, int]]:
    """Each of these spellings that exists, with each entity that has it."""
    sql = "SELECT spelling, entity FROM spellings WHERE space = ? AND spelling IN ??"
    return tx.sorted(sql, spellings)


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
    for chunk in _chunks(len(ids)):
        nums = list(range(first, first + len(ids))[chunk])
        columns: dict[str, list[object]] = {"num": [*nums], "id": [*ids[chunk]]}
        if rich:
            rows = [rich.get(num) for num in nums]
            for place, field in enumerate(EntityRow._fields[2:], 2):
                columns[field] = [row and row[place] for row in rows]
        tx.load("entities", columns)

        spellings: list[str] = []
        owners: list[int] = []
        for num, identifier in zip(nums, ids[chunk], strict=True):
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
    changes = [(old, _edited(old, new) if old.absorbed else new) for old, new in changes]
    replace(tx, changes)
    wholes = {old.num if old.absorbed else old.merged_into for old, _ in changes} - {None, ERASED}
    if wholes:
        rows = by_num(tx, [num for num in wholes if num is not None]).values()
        parts = by_num(tx, [num for row in rows for num in row.members[1:]])
        replace(tx, [(r, r.alone.absorbing([parts[num] for num in r.members[1:]])) for r in rows])


def _edited(old: EntityRow, new: EntityRow) -> EntityRow:
    """The new row, with what it changes also made to the entity's own fields."""
    own, was, now = old.alone, old.property_map, new.property_map
    kept = {key: value for key, value in own.property_map.items() if key in now}
    own = own._replace(
        type=own.type if new.type == old.type else new.type,
        summary=own.summary if new.summary == old.summary else new.summary,
    ).with_values(
        [each for each in new.alias_list if each not in old.alias_list],
        kept | {key: value for key, value in now.items() if was.get(key) != value},
    )
    absorbed = json.loads(old.absorbed or "{}")
    absorbed["own"] = {field: getattr(own, field) for field in _SHARED_FIELDS}
    return new._replace(absorbed=json.dumps(absorbed, ensure_ascii=False))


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


def _chunks(count: int) -> Iterator[slice]:
    return (slice(at, at + _CHUNK) for at in range(0, count, _CHUNK))
