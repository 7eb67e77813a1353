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
from ripplegraph.model.arrays import NO_NUMBERS, Array, distinct, united
from ripplegraph.model.redirects import Redirects
from ripplegraph.model.statements import NO_ROWS, Statements
from ripplegraph.model.vocabulary import Vocabulary
from ripplegraph.store import merges, statements, terms
from ripplegraph.store.transaction import Head, Transaction

_NO_REDIRECTS = Redirects()


@dataclass(frozen=True)
class Adjacency:
    name: ClassVar[str] = "adjacency"
    layout: ClassVar[int] = 5

    head: Head
    layers: Layers
    vocabulary: Vocabulary
    redirects: Redirects = _NO_REDIRECTS
    """Already applied to the rows."""

    @staticmethod
    @cache
    def empty() -> "Adjacency":
        return Adjacency(Head(), Layers(Base.build(Head(), Statements.of(0)), 0), Vocabulary())

    @classmethod
    def from_arrays(cls, head: Head, arrays: Mapping[str, Array]) -> Self:
        layers = Layers(Base.from_arrays(head, arrays), head.entities)
        vocabulary = Vocabulary.from_bytes(arrays["vocabulary"].tobytes())
        return cls(head, layers, vocabulary, Redirects(arrays["merged"], arrays["kept"]))

    def to_arrays(self) -> Mapping[str, Array]:
        vocabulary = np.frombuffer(self.vocabulary.to_bytes(), np.uint8)
        return self.layers.base.to_arrays() | {"vocabulary": vocabulary} | self.redirects._asdict()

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
        return len(self.layers.keys) // 2 + len(self.layers.revised)

    @cached_property
    def belief(self) -> Belief:
        return Belief(self.layers, self.vocabulary)

    @cached_property
    def fact_count(self) -> int:
        base, revised = self.layers.base, self.layers.revised
        change = count_facts(revised) - count_facts(base.rows.take(base.positions(revised.num)))
        return base.fact_count + change + count_facts(self.layers.added)

    def caught_up(self, tx: Transaction, head: Head) -> Self:
        if head == self.head:
            return self
        index = self if head.merges == self.head.merges else self._redirected(tx, head)
        rows = statements.read(tx, self.head.statements, head.statements)
        return index.extended(head, rows, terms.vocabulary(tx, head, self.vocabulary))

    def extended(self, head: Head, rows: Statements, vocabulary: Vocabulary) -> Self:
        """The index at `head`, given the rows and the vocabulary that it has added."""
        rows = self.redirects.applied(rows)
        count = self.layers.row_count
        has_gaps = len(self.layers) + len(rows) < head.statements
        if has_gaps or len(rows) > min(max(MAX_TAIL, count // 8), count):
            settled = settle(self.layers.all_rows() + rows, vocabulary.rules)
            layers = Layers(Base.build(head, settled), head.entities)
            return type(self)(head, layers, vocabulary, self.redirects)

        # Settled among themselves, which is final in the usual case that they have no older kin.
        rows = settle(rows, vocabulary.rules) if len(rows) else rows
        layers = self.layers.with_added(rows, head.entities)
        belief = Belief(layers, vocabulary)
        unsettled = belief.kin(rows) if len(rows) else NO_NUMBERS
        if len(vocabulary.definitions) > len(self.vocabulary.definitions):
            redefined = layers.of_relations(vocabulary.changed_since(self.vocabulary))
            unsettled = united(unsettled, redefined)
            if len(unsettled):
                layers = layers.with_verdicts(belief.settled(layers.rows(unsettled)))
        elif len(unsettled) and unsettled[0] < len(self.layers):
            layers = layers.with_verdicts(belief.resettled(unsettled, len(self.layers)))
        return type(self)(head, layers, vocabulary, self.redirects)

    def _redirected(self, tx: Transaction, head: Head) -> Self:
        """The same rows under the merges that are now in force."""
        redirects = merges.redirects(tx)
        changed = redirects.changed_since(self.redirects)
        layers = self.layers.with_added(NO_ROWS, head.entities)
        belief = Belief(layers, self.vocabulary)
        old = layers.rows(distinct(belief.edges(changed)["statement"]))
        was_undone = not redirects.includes(self.redirects)
        moved = redirects.applied(statements.as_written(tx, old) if was_undone else old)
        if len(moved) > MAX_TAIL:
            rows = layers.all_rows()
            rows = rows.with_rows(rows.num.searchsorted(moved.num), moved)
            rows = settle(rows, self.vocabulary.rules)
            layers = Layers(
                Base.build(self.head._replace(entities=head.entities), rows), head.entities
            )
        elif len(moved):
            former_kin = belief.kin(old)
            belief = Belief(layers.with_moved(moved, changed), self.vocabulary)
            unsettled = belief.rows(united(former_kin, belief.kin(moved)))
            layers = belief.layers.with_verdicts(belief.settled(unsettled))
        return replace(self, layers=layers, redirects=redirects)

    def folded(self) -> Self:
        base = self.layers.base
        if self.tail_size or base.head.entities != self.head.entities:
            base = Base.build(self.head, self.layers.all_rows())
        return replace(self, layers=Layers(replace(base, head=self.head), self.head.entities))
