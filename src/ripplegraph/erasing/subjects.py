"""What becomes of the entities that the forgotten spoke of."""

from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

import numpy as np

from ripplegraph.model.arrays import Array, batches, united
from ripplegraph.model.entities import ERASED, EntityRow
from ripplegraph.model.literals import Value
from ripplegraph.model.names import TAG_TYPE, auto_id
from ripplegraph.model.redirects import Redirects
from ripplegraph.store import descriptions, entities, erasing, memories, vectors
from ripplegraph.store.descriptions import Descriptions
from ripplegraph.store.transaction import WriteTransaction
from ripplegraph.writing.descriptions import atoms, described, values_of, without

_BATCH = 20_000


class Standing(NamedTuple):
    """By entity, each for itself whatever is merged."""

    has_lost: Array
    is_stated: Array
    """Whether a statement that stays needs it."""
    is_spoken_of: Array
    """Whether one of those came from no file, and so may have called it by its name."""
    unlinked: set[tuple[int, int]]


class Subjects:
    """An entity loses what a forgotten context said of it, and goes when nothing else is left."""

    def __init__(self, tx: WriteTransaction, context: int | None, *, with_callers: bool) -> None:
        """`with_callers` also forgets the fields that no file gave."""
        self._tx, self._context, self._with_callers = tx, context, with_callers
        self.erased: list[int] = []
        """Each stands for those merged into it too."""
        self.stripped: list[int] = []
        self.spent_parts: list[int] = []
        """Those of which nothing is left, but that are merged with one that stays."""
        self._spoken_of: set[int] = set()

    def judge(self, wholes: Array, standing: Standing) -> None:
        for parts, said in self._groups(wholes):
            nums = [row.num for own in parts.values() for row in own]
            links = memories.linking(self._tx, [n for n in nums if not standing.is_spoken_of[n]])
            self._spoken_of |= {num for num in said if standing.is_spoken_of[num]}
            self._spoken_of |= {pair[1] for pair in links if pair not in standing.unlinked}
            held = {num for num, own in said.items() if own.keys() - {self._context}}
            if not self._with_callers:
                given = vectors.given_to(self._tx, nums)
                held |= {num for num in given if self._context not in said.get(num, ())}
            for whole, rows in parts.items():
                left = [self._stripped(row, said.get(row.num, {})) for row in rows]
                spent = [
                    row.num
                    for row in left
                    if not (standing.is_stated[row.num] or row.num in held)
                    and row.num not in self._spoken_of
                    and _is_bare(row)
                ]
                if len(spent) == len(rows):
                    self.erased.append(whole)
                elif left != rows or any(self._context in said.get(row.num, ()) for row in rows):
                    self.stripped.append(whole)
                if len(spent) < len(rows):
                    self.spent_parts += [num for num in spent if standing.has_lost[num]]

    def apply(self, redirects: Redirects) -> tuple[Array, set[str]]:
        """Returns every entity that was erased, and the ids of those erased or changed."""
        erased = np.array(self.erased, np.int32)
        erased = united(erased, redirects.merged[np.isin(redirects.kept, erased)])
        ids = erasing.erase_entities(self._tx, erased)
        for parts, said in self._groups(np.array(self.stripped, np.int32)):
            old = entities.by_num(self._tx, [row.num for own in parts.values() for row in own])
            new: list[EntityRow] = []
            for rows in parts.values():
                whole, *merged = (self._stripped(row, said.get(row.num, {})) for row in rows)
                new += [whole.absorbing(merged), *merged]
            entities.replace(self._tx, [(old[row.num], row) for row in new if row != old[row.num]])
            descriptions.replace(self._tx, {num: self._others(own) for num, own in said.items()})
            ids |= {row.id for row in new}
        return erased, ids

    def _groups(
        self, wholes: Array
    ) -> Iterator[tuple[dict[int, list[EntityRow]], dict[int, Descriptions]]]:
        """In batches: each entity alone and then those merged into it, and what files said."""
        for batch in batches(wholes, _BATCH):
            rows = entities.by_num(self._tx, batch.tolist())
            members = {num: row.members for num, row in sorted(rows.items())}
            rows |= entities.by_num(self._tx, [num for own in members.values() for num in own[1:]])
            parts = {whole: [rows[num].alone for num in own] for whole, own in members.items()}
            yield parts, dict(descriptions.of(self._tx, rows))

    def _others(self, said: Descriptions) -> Descriptions:
        return {context: values for context, values in said.items() if context != self._context}

    def _stripped(self, row: EntityRow, said: Descriptions) -> EntityRow:
        forgotten = values_of(row) if self._with_callers else said.get(self._context or 0, [])
        if not forgotten or not (self._with_callers or self._context in said):
            return row
        others: list[Value] = [*chain(*self._others(said).values())]
        left = without(row, atoms(forgotten) - atoms(others))
        if row.is_named_by_id:
            left = left._replace(name=row.name)
        refilled = described(left, others)
        if row.name and not refilled.name and row.num in self._spoken_of:
            # As if it had been made from that name, so that it goes with the last who use it.
            left = left._replace(name=row.name, former_id=auto_id(row.name))
            refilled = described(left, others)
        return left._replace(
            name=row.name and refilled.name,
            type=TAG_TYPE if row.is_tag else row.type and refilled.type,
            summary=row.summary and refilled.summary,
            aliases=None,
        ).with_values(left.alias_list, left.property_map)


def _is_bare(row: EntityRow) -> bool:
    has_type = row.type and not row.is_tag
    has_fields = has_type or row.summary or row.aliases or row.properties
    return row.merged_into == ERASED or (row.is_named_by_id and not has_fields)
