"""Creating entities, by an id of their own or from a bare name."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

import numpy as np
from pydantic import with_config
from typing_extensions import TypedDict

from ripplegraph.model.arguments import STRICT, Name, Names, Properties, Text, Vector
from ripplegraph.model.arrays import Array
from ripplegraph.model.entities import EntityRow
from ripplegraph.model.errors import NotFoundError
from ripplegraph.model.names import AUTO_PREFIX, TAG_PREFIX, TAG_TYPE, auto_id, fold, tag_id
from ripplegraph.space.directory import Directory
from ripplegraph.space.lookalikes import near_identical
from ripplegraph.space.resolve import describe, find_in
from ripplegraph.store import entities
from ripplegraph.store.transaction import WriteTransaction

CHECKED_FOR_LOOKALIKES = 100

Revise = Callable[[int, EntityRow], EntityRow]
"""Given the position of an id and its entity as it is, returns the entity as it should be."""


@with_config(STRICT)
class NewEntity(TypedDict, total=False):
    id: Name | None
    name: Name | None
    type: Name | None
    aliases: Names | None
    summary: Text | None
    properties: Properties | None
    embedding: Vector | None
    embedding_model: Name | None


class Upserted(NamedTuple):
    nums: Array
    adopted: list[EntityRow]


def upsert(
    tx: WriteTransaction, ids: list[str], described: Collection[int], revise: Revise
) -> Upserted:
    """Make sure that each of these distinct ids exists, and revise those at `described`."""
    known = entities.nums_by_id(tx, ids) if tx.head.entities else {}
    nums = np.array([known.get(each, -1) for each in ids] if known else [-1] * len(ids), np.int32)
    new = (nums < 0).nonzero()[0].tolist()
    fresh = {at: revise(at, EntityRow(-1, ids[at])) for at in described if nums[at] < 0}

    old = entities.by_num(tx, [int(nums[at]) for at in described if nums[at] >= 0])
    changes = [(old[num], revise(at, old[num])) for at in described if (num := int(nums[at])) >= 0]
    adopted = []
    if new and entities.has_auto_ids(tx):
        arrivals = {at: fresh.get(at) or EntityRow(-1, ids[at]) for at in new}
        for at, orphan in _adoptions(tx, arrivals).items():
            row = orphan._replace(id=ids[at], former_id=orphan.id)
            if at in fresh:
                row = revise(at, row._replace(name=fresh.pop(at).name or row.name))
            nums[at] = row.num
            adopted.append(row)
            changes.append((orphan, row))
        new = [at for at in new if nums[at] < 0]
    entities.update(tx, [(before, after) for before, after in changes if before != after])

    # In the order of their ids, all three B-trees grow at their ends.
    new.sort(key=ids.__getitem__)
    first = tx.allot("entities", len(new))
    nums[new] = np.arange(first, first + len(new))
    rich = {int(nums[at]): row for at, row in fresh.items()}
    entities.insert(tx, first, [ids[at] for at in new], rich)
    return Upserted(nums, adopted)


class Finder:
    """Finds the entities that a write names, and creates those that are missing."""

    def __init__(self, tx: WriteTransaction) -> None:
        self.created: list[EntityRow] = []
        self._tx = tx
        self._found: dict[str, EntityRow] = {}
        self._batch: Directory | None = None
        self._unsaved: dict[int, EntityRow] = {}

    def __call__(self, reference: str) -> EntityRow:
        if reference not in self._found:
            self._found[reference] = self.existing(reference) or self._create(reference)
        return self._found[reference]

    @contextmanager
    def expecting(self, references: Iterable[str]) -> Iterator[None]:
        """Look these up at once, and store the new entities together when the block ends.

        Within it, nothing else may write entities, or read the new ones.
        """
        names = [each for each in dict.fromkeys(references) if each not in self._found]
        directory = self._batch = Directory(self._tx)
        directory.load(names)
        directory.load(auto_id(each) for each in names if not directory.has(each))
        yield
        self._batch = None
        self._save()

    def existing(self, reference: str) -> EntityRow | None:
        return self._found.get(reference) or find_in(self._directory, reference)

    def as_written(self, reference: str) -> int:
        """Of entities that are merged, the one that has this id or name, to store a row under."""
        whole = self(reference)
        if not whole.absorbed:
            return whole.num
        parts = entities.by_num(self._tx, whole.members)
        rows = [parts[num].alone._replace(merged_into=None) for num in whole.members]
        by_id = [row for row in rows if row.id == reference]
        return (by_id or [row for row in rows if fold(reference) in row.spellings] or rows)[0].num

    def upsert(self, reference: str, revise: Callable[[EntityRow], EntityRow]) -> int:
        if (row := find_in(self._directory, reference)) is None:
            return self._create(reference, revise).num
        if row.absorbed:
            [row] = entities.by_num(self._tx, [self.as_written(reference)]).values()
        if (revised := revise(row)) != row:
            self._update(row, revised)
        return row.num

    @property
    def _directory(self) -> Directory:
        return self._batch or Directory(self._tx)

    def _create(
        self, name: str, revise: Callable[[EntityRow], EntityRow] | None = None
    ) -> EntityRow:
        if name.startswith(AUTO_PREFIX):
            raise NotFoundError(f"No entity has the id {name!r}. To create one, give its name.")
        directory = self._directory
        num, iris = self._tx.head.entities, directory.expansions(name)
        if name.startswith(TAG_PREFIX):
            row = new_tag(name)._replace(num=num)
        elif len(iris) == 1 or ("://" in name and " " not in name):
            row = EntityRow(num, iris[0] if iris else name)
        else:
            identifier, attempt = auto_id(name), 1
            while find_in(directory, identifier):
                identifier = f"{auto_id(name)}~{(attempt := attempt + 1)}"
            row = EntityRow(num, identifier, name)
        row = self._unsaved[num] = revise(row) if revise else row
        self._tx.allot("entities", 1)
        self.created.append(row)
        if self._batch:
            self._batch.put(row)
        else:
            self._save()
        return row

    def _update(self, row: EntityRow, revised: EntityRow) -> None:
        changed = [revised]
        if row.num in self._unsaved:
            self._unsaved[row.num] = revised
        else:
            entities.update(self._tx, [(row, revised)])
            if row.absorbed or row.merged_into is not None:
                whole = row.num if row.merged_into is None else row.merged_into
                changed = [*entities.by_num(self._tx, {row.num, whole}).values()]
        for each in changed:
            self._directory.put(each)

    def _save(self) -> None:
        if rows := self._unsaved:
            entities.insert(self._tx, min(rows), [row.id for row in rows.values()], rows)
            self._unsaved = {}


def new_tag(label: str) -> EntityRow:
    return EntityRow(-1, tag_id(label), label.removeprefix(TAG_PREFIX) or label, TAG_TYPE)


def lookalike_notes(tx: WriteTransaction, created: list[EntityRow]) -> list[str]:
    notes, mentioned = [], set()
    for row in created[:CHECKED_FOR_LOOKALIKES]:
        others = [each for each in near_identical(tx, row) if (each.num, row.num) not in mentioned]
        if others:
            mentioned |= {(row.num, each.num) for each in others}
            notes.append(
                f"The new entity {describe(row)} resembles {', '.join(map(describe, others))}."
            )
    return notes


def adoption_notes(adopted: list[EntityRow]) -> list[str]:
    return [
        f"{row.id} adopted {row.former_id}, which was made from the same name." for row in adopted
    ]


def _adoptions(tx: WriteTransaction, arrivals: dict[int, EntityRow]) -> dict[int, EntityRow]:
    """The entity made from a bare name that each arrival takes over, where only it lays claim."""
    names = {at: dict.fromkeys((fold(row.label), fold(row.id))) for at, row in arrivals.items()}
    claims = Counter(name for each in names.values() for name in each)
    rows = entities.by_spelling(tx, [name for name, count in claims.items() if count == 1])
    merged = entities.by_num(tx, [num for row in rows for num in row.members[1:]]).values()
    orphans = {fold(row.label): row for row in (*merged, *rows) if row.id.startswith(AUTO_PREFIX)}
    adoptions = {}
    for at, each in names.items():
        if matches := [orphans[name] for name in each if name in orphans and claims[name] == 1]:
            adoptions[at] = matches[0]
    return adoptions
