"""What an export holds: the part of a space that passes its filters, as `formats` writes it."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any

import numpy as np

from ripplegraph.exchange.archive.dumping import Dump
from ripplegraph.formats.records import Literal, Prefix, Triples
from ripplegraph.graph.timeline import true_ends
from ripplegraph.model.arguments import FactFilters
from ripplegraph.model.arrays import Array, distinct, locate, pack, run_starts, united
from ripplegraph.model.entities import EntityRow
from ripplegraph.model.literals import NAME, Value
from ripplegraph.model.names import CO_OCCURS
from ripplegraph.model.progress import Progress
from ripplegraph.model.shapes import Entity, Fact
from ripplegraph.model.statements import Statements
from ripplegraph.space.facts import read_facts
from ripplegraph.space.view import View
from ripplegraph.store import descriptions, entities, memories, tags, terms
from ripplegraph.store.memories import MemoryRow
from ripplegraph.writing.descriptions import as_told

_BATCH = 5000
_MEMORIES_IN_A_BATCH = 500
_FACTS_IN_A_BATCH = 500
"""More would live long enough to set off full garbage collections."""


class Selected:
    """Implements `formats.interface.Contents`, and counts what a writer takes of it."""

    def __init__(self, view: View, progress: Progress) -> None:
        self.view, self.tx, self._progress = view, view.tx, progress
        self.counts = {"entities": 0, "facts": 0, "memories": 0}

    @property
    def is_filtered(self) -> bool:
        filters = self.view.filters
        named = FactFilters.model_fields.keys() - {"include_invalidated"}
        return any(getattr(filters, name) is not None for name in named)

    @cached_property
    def claims(self) -> Statements:
        return self.view.all_seen()

    @cached_property
    def memory_nums(self) -> Array:
        return memories.stored_by(self.tx, self.view.now, self.view.filters.contexts or None)

    @cached_property
    def entity_nums(self) -> Array:
        """A choice of sources must not give away the entities of the others."""
        if not self.view.filters.is_narrowed:
            return entities.shown(self.tx)
        nums = united(self.claims.source, self.claims.target)
        if not self.view.filters.contexts:
            return nums
        described = descriptions.described_in(self.tx, self.view.selection.contexts or [])
        return united(nums, self.linked_entities, self._wholes(described))

    @cached_property
    def linked_entities(self) -> Array:
        batches = self.batches("links", self.memory_nums)
        links = (own for batch in batches for own in memories.links(self.tx, batch).values())
        return self._wholes(list({entity for own in links for entity in own}))

    def entities(self) -> Iterator[Entity]:
        return (row.to_entity() for rows in self._entity_rows() for row in rows)

    def facts(self) -> Iterator[Fact]:
        return self._facts_of(self.claims)

    def memory_rows(self) -> Iterator[list[MemoryRow]]:
        for batch in self.batches("memories", self.memory_nums, _MEMORIES_IN_A_BATCH):
            rows = memories.by_num(self.tx, batch)
            yield [rows[num] for num in batch]

    def triples(self) -> Iterator[Triples]:
        vocabulary, keys = self.view.belief.vocabulary, pack(self.claims.fact, self.claims.context)
        order = keys.argsort(kind="stable")
        self.counts["facts"] = len(distinct(self.claims.fact))
        for batch in self.batches("facts", order[run_starts(keys[order])]):
            rows = self.claims.take(np.array(batch))
            sources, targets = (each.tolist() for each in true_ends(rows, vocabulary.rules))
            labels = entities.labels(self.tx, {*sources, *targets})
            contexts = terms.context_names(self.tx, distinct(rows.context).tolist())
            yield Triples(
                [labels[num][0] for num in sources],
                [vocabulary.true_name(vocabulary.names[num]) for num in rows.relation.tolist()],
                [labels[num][0] for num in targets],
                [contexts[num] for num in rows.context.tolist()],
            )

    def literals(self) -> Iterator[Literal]:
        linked = united(self.claims.source, self.claims.target)
        for rows in self._entity_rows():
            said = descriptions.of(self.tx, [num for row in rows for num in row.members])
            contexts = terms.context_names(self.tx, {each for own in said.values() for each in own})
            _, has_facts = locate(linked, np.array([row.num for row in rows]))
            for row, has_fact in zip(rows, has_facts.tolist(), strict=True):
                told = [
                    (value, contexts[context])
                    for num in row.members
                    for context, values in said[num].items()
                    for value in values
                ]
                values = as_told(row, told)
                if not (values or has_fact):
                    # RDF knows of a thing only by what is said of it.
                    values = [(Value(NAME, row.label), None)]
                yield from (Literal(row.id, *each) for each in values)

    def prefixes(self) -> list[Prefix]:
        return [Prefix(*each) for each in terms.prefixes(self.tx)]

    def tags(self) -> Iterator[tuple[Entity, list[str]]]:
        self.counts["entities"] = len(self._tag_nums)
        chosen = set(self.memory_nums.tolist())
        for batch in self.batches("tags", self._tag_nums):
            for num, row in sorted(entities.by_num(self.tx, batch).items()):
                tagged = memories.linked_to(self.tx, num, 2**31, memories.Link.TAG)
                nums = [each for _, each in tagged if each in chosen]
                yield row.to_entity(), list(map(memories.ids(self.tx, nums).__getitem__, nums))

    def tag_facts(self) -> Iterator[Fact]:
        rows, relation = self.claims, self.view.belief.vocabulary.numbers.get(CO_OCCURS, -1)
        joins_tags = np.isin(rows.source, self._tag_nums) & np.isin(rows.target, self._tag_nums)
        return self._facts_of(rows.where(joins_tags & (rows.relation == relation)))

    def entries(self) -> Iterator[dict[str, Any]]:
        return Dump(self).entries()

    def batches(self, what: str, every: Array, size: int = _BATCH) -> Iterator[list[int]]:
        for first in range(0, len(every), size):
            yield every[first : first + size].tolist()
            self._progress(f"Writing {what}", min(first + size, len(every)), len(every))

    @cached_property
    def _tag_nums(self) -> Array:
        in_use = np.array([num for num, _, _ in tags.in_use(self.tx)], np.int32)
        return np.intersect1d(in_use, self.entity_nums)

    def _wholes(self, nums: list[int]) -> Array:
        return self.view.session.adjacency.redirects.follow(np.array(nums, np.int32))

    def _entity_rows(self) -> Iterator[list[EntityRow]]:
        self.counts["entities"] = len(self.entity_nums)
        for batch in self.batches("entities", self.entity_nums):
            rows = entities.by_num(self.tx, batch)
            yield [rows[num] for num in batch]

    def _facts_of(self, claims: Statements) -> Iterator[Fact]:
        nums = distinct(claims.fact)
        self.counts["facts"] = len(nums)
        for batch in self.batches("facts", nums, _FACTS_IN_A_BATCH):
            yield from read_facts(self.view, batch)
