"""The adjacency index at one version, and how it gets to the next."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache, cached_property
from typing import ClassVar, Self

import numpy as np

from ripplegraph.graph.timeline import settle
from ripplegraph.index.adjacency.base import Base, count_facts
from ripplegraph.index.adjacency.belief import Belief
from ripplegraph.index.adjacency.layers import Layers
from ripplegraph.index.lifecycle import MAX_TAIL
from ripplegraph.model.arrays import NO_NUMBERS, Array, united
from ripplegraph.model.statements import Statements
from ripplegraph.model.vocabulary import Vocabulary
from ripplegraph.store import statements, terms
from ripplegraph.store.transaction import Head, Transaction


@dataclass(frozen=True)
class Adjacency:
    name: ClassVar[str] = "adjacency"
    layout: ClassVar[int] = 3

    head: Head
    layers: Layers
    vocabulary: Vocabulary

    @staticmethod
    @cache
    def empty() -> "Adjacency":
        return Adjacency(Head(), Layers(Base.build(Head(), Statements.of(0)), 0), Vocabulary())

    @classmethod
    def from_arrays(cls, head: Head, arrays: Mapping[str, Array]) -> Self:
        layers = Layers(Base.from_arrays(head, arrays), head.entities)
        return cls(head, layers, Vocabulary.from_bytes(arrays["vocabulary"].tobytes()))

    def to_arrays(self) -> Mapping[str, Array]:
        vocabulary = np.frombuffer(self.vocabulary.to_bytes(), np.uint8)
        return self.layers.base.to_arrays() | {"vocabulary": vocabulary}

    @staticmethod
    def size_at(head: Head) -> int:
        return head.statements

    @property
    def base_head(self) -> Head:
        return self.layers.base.head

    @property
    def is_mapped(self) -> bool:
        return self.layers.base.is_mapped

    @property
    def tail_size(self) -> int:
        return len(self.layers.added) + len(self.layers.revised)

    @cached_property
    def belief(self) -> Belief:
        return Belief(self.layers, self.vocabulary)

    @cached_property
    def fact_count(self) -> int:
        base, revised = self.layers.base, self.layers.revised
        change = count_facts(revised) - count_facts(base.rows.take(revised.num))
        return base.fact_count + change + count_facts(self.layers.added)

    def caught_up(self, tx: Transaction, head: Head) -> Self:
        if head == self.head:
            return self
        rows = statements.read(tx, self.head.statements, head.statements)
        return self.extended(head, rows, terms.vocabulary(tx, head, self.vocabulary))

    def extended(self, head: Head, rows: Statements, vocabulary: Vocabulary) -> Self:
        """The index at `head`, given the rows and the vocabulary that it has added."""
        if len(rows) > min(max(MAX_TAIL, len(self.layers) // 8), len(self.layers) + 1):
            settled = settle(self.layers.all_rows() + rows, vocabulary.rules)
            return type(self)(head, Layers(Base.build(head, settled), head.entities), vocabulary)

        # Settled among themselves, which is final in the usual case that they have no older kin.
        rows = settle(rows, vocabulary.rules) if len(rows) else rows
        layers = self.layers.with_added(rows, head.entities)
        belief = Belief(layers, vocabulary)
        unsettled = belief.kin(rows) if len(rows) else NO_NUMBERS
        if len(vocabulary.definitions) > len(self.vocabulary.definitions):
            redefined = layers.of_relations(vocabulary.changed_since(self.vocabulary))
            unsettled = united(unsettled, redefined)
        elif len(unsettled) == len(rows):
            unsettled = NO_NUMBERS
        if len(unsettled):
            layers = layers.with_verdicts(belief.settled(layers.rows(unsettled)))
        return type(self)(head, layers, vocabulary)

    def folded(self) -> Self:
        base = self.layers.base
        if self.tail_size or base.head.entities != self.head.entities:
            base = Base.build(self.head, self.layers.all_rows())
        return replace(self, layers=Layers(replace(base, head=self.head), self.head.entities))
