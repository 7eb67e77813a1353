"""An archive's entities and merges."""

from typing import Any

from ripplegraph.model.arguments import vector_of
from ripplegraph.model.entities import EntityRow, erased_entity
from ripplegraph.model.entries import EntityEntry, MergeEntry
from ripplegraph.model.errors import InvalidInputError
from ripplegraph.model.literals import Value
from ripplegraph.model.names import AUTO_PREFIX, TAG_PREFIX
from ripplegraph.space.resolve import find_as_written
from ripplegraph.space.session import WriteSession
from ripplegraph.store import descriptions, entities, merges, tags, terms, vectors
from ripplegraph.store.tags import Tally
from ripplegraph.writing.descriptions import described, once_each, values_of
from ripplegraph.writing.entities import upsert
from ripplegraph.writing.merging import redirect
from ripplegraph.writing.vectors import store_given


class Subjects:
    def __init__(
        self, session: WriteSession, context: str | None, id_prefix: str, *, is_copy: bool
    ) -> None:
        self._session, self._tx, self._context = session, session.tx, context
        self._id_prefix, self._is_copy = id_prefix, is_copy
        self._first_new = session.tx.head.entities
        self._nums: dict[str, int] = {}

    def __getitem__(self, identifier: str) -> int:
        """-1 for an erased tag that is left out."""
        try:
            return self._nums[identifier]
        except KeyError:
            raise InvalidInputError(
                f"It names the entity {identifier[:80]!r} before listing it. Export it again."
            ) from None

    def add(self, batch: list[EntityEntry]) -> None:
        ids = [each["id"] for each in batch]
        if len(set(ids) - self._nums.keys()) < len(ids):
            raise InvalidInputError("It lists an entity twice. Export it again.")
        nums = self._copy(batch) if self._is_copy else self._join(batch)
        self._nums.update(zip(ids, nums, strict=True))
        pairs = [(num, each) for num, each in zip(nums, batch, strict=True) if num >= 0]
        self._describe([(num, each) for num, each in pairs if "descriptions" in each])
        had = vectors.given_to(self._tx, [num for num, each in pairs if "embeddings" in each])
        given: list[tuple[int, str, Any]] = [
            (num, model, vector_of(vector))
            for num, each in pairs
            for model, vector in each.get("embeddings", {}).items()
            if model not in had.get(num, ())
        ]
        store_given(self._tx, given)
        unused = [num for num, each in pairs if "state" in each and num >= self._first_new]
        tags.save(self._tx, {num << 32 | num: Tally(0, None) for num in unused})

    def merge(self, batch: list[MergeEntry]) -> None:
        """Entities that were all here before stay as they are: they may have been parted since."""
        tx = self._tx
        for each in batch:
            nums = [self[identifier] for identifier in (each["keep"], *each["merged"])]
            rows = entities.standing_for(tx, nums := [num for num in nums if num >= 0])
            keep, *others = dict.fromkeys(rows[num].num for num in nums) if nums else [-1]
            if merged := [num for num in others if max(num, keep) >= self._first_new]:
                if self._is_copy:
                    tx.allot("merges", max(each["number"] - tx.head.merges, 0))
                merges.add(tx, keep, merged)
                redirect(self._session, [keep, *merged])

    def _copy(self, batch: list[EntityEntry]) -> list[int]:
        first = self._tx.allot("entities", len(batch))
        rows = {
            num: erased_entity(num) if each.get("state") == "erased" else self._row(each)
            for num, each in enumerate(batch, first)
        }
        rich = {num: row for num, row in rows.items() if any(row[2:])}
        entities.insert(self._tx, first, [row.id for row in rows.values()], rich)
        return list(rows)

    def _join(self, batch: list[EntityEntry]) -> list[int]:
        rows = {each["id"]: self._row(each) for each in batch if each.get("state") != "erased"}
        arriving: dict[str, EntityRow] = {}
        for written, row in rows.items():
            if row.id.startswith(AUTO_PREFIX) and (known := find_as_written(self._tx, row.id)):
                row = rows[written] = row._replace(id=known.id)
            arriving.setdefault(row.id, row)
        ids = list(arriving)

        def revise(at: int, row: EntityRow) -> EntityRow:
            given = arriving[ids[at]]
            return given if row.num < 0 else described(row, values_of(given))

        nums = dict(
            zip(ids, upsert(self._tx, ids, range(len(ids)), revise).nums.tolist(), strict=True)
        )
        return [nums[rows[each["id"]].id] if each["id"] in rows else -1 for each in batch]

    def _row(self, entry: EntityEntry) -> EntityRow:
        row = EntityRow(-1, entry["id"], entry.get("name"), entry.get("entity_type"))
        if self._id_prefix and not row.id.startswith((AUTO_PREFIX, TAG_PREFIX)):
            row = row._replace(id=self._id_prefix + row.id, name=row.label)
        if len(entry) == 2:
            return row
        row = row._replace(summary=entry.get("summary"), former_id=entry.get("former_id"))
        return row.holding(entry.get("aliases", []), entry.get("properties", {}))

    def _describe(self, pairs: list[tuple[int, EntityEntry]]) -> None:
        names = sorted(
            {self._context or name for _, each in pairs for name in each["descriptions"]}
        )
        contexts = dict(zip(names, terms.number_contexts(self._tx, names), strict=True))
        known = descriptions.of(self._tx, [num for num, _ in pairs])
        changed = {}
        for num, each in pairs:
            own = dict(known[num])
            for name, literals in each["descriptions"].items():
                context = contexts[self._context or name]
                values = own.get(context, []) + [Value(**literal) for literal in literals]
                own[context] = once_each(values)
            if own != known[num]:
                changed[num] = own
        descriptions.replace(self._tx, changed)
