"""The graph as one read sees it: a belief, with the read's filters compiled once."""

from collections.abc import Callable, Iterator
from copy import copy
from functools import cached_property
from typing import Any, NamedTuple, Self

import numpy as np

from ripplegraph.index.adjacency.belief import Belief, PastBelief
from ripplegraph.index.adjacency.edges import Edges
from ripplegraph.model.arguments import Direction
from ripplegraph.model.arrays import Array, is_constant, pack, pick, run_starts
from ripplegraph.model.statements import Statements
from ripplegraph.model.time import NEVER

Test = Callable[[Any], Any]
"""Of a column or of one value. All but `_OneOf` pass everything between two values that pass."""

_COMPARED_ONE_BY_ONE = 16


class Selection(NamedTuple):
    """Which statements a read sees. None leaves a column free."""

    started_by: int | None
    lasting_past: int
    contexts: list[int] | None = None
    methods: list[int] | None = None
    min_confidence: float = 0.0

    @property
    def tests(self) -> dict[str, Test]:
        tests: dict[str, Test] = {"until": lambda until: until > self.lasting_past}
        if (started_by := self.started_by) is not None:
            tests["valid_at"] = lambda valid_at: valid_at <= started_by
        if self.contexts is not None:
            tests["context"] = _OneOf(self.contexts)
        if self.methods is not None:
            tests["method"] = _OneOf(self.methods)
        if self.min_confidence:
            tests["confidence"] = lambda confidence: confidence >= self.min_confidence
        return tests

    def sees(self, rows: Statements, *, ignoring_time: bool = False) -> Array:
        """`ignoring_time` also lets the retracted pass."""
        seen = np.ones(len(rows), bool)
        for name, test in self.tests.items():
            if not (ignoring_time and name in ("valid_at", "until")):
                seen &= test(rows.columns[name])
        return seen

    def holding_at(self, moment: int) -> "Selection":
        return self._replace(started_by=moment, lasting_past=moment)

    def at_any_time(self) -> "Selection":
        return self._replace(started_by=None, lasting_past=NEVER)


class Steps:
    """The half-edges that passed the filters."""

    def __init__(self, edges: Edges, mask: Array | None) -> None:
        self._edges = edges
        self._kept = None if mask is None else mask.nonzero()[0]
        self.neighbour = self.column("neighbour")

    def __len__(self) -> int:
        return len(self._edges if self._kept is None else self._kept)

    def column(self, name: str) -> Array:
        return self._edges[name] if self._kept is None else pick(self._edges[name], self._kept)

    @property
    def statement(self) -> Array:
        return self.column("statement")

    @property
    def confidence(self) -> Array:
        return self.column("confidence")

    @property
    def fact(self) -> Array:
        return np.where(self.column("shared") < 0, self.statement, self.column("shared"))

    @property
    def origins(self) -> Array:
        return self._edges.owners(np.arange(len(self)) if self._kept is None else self._kept)

    def statements_at(self, steps: Array) -> Array:
        return self._edges.statements_at(steps if self._kept is None else self._kept[steps])

    def origin(self, steps: Array) -> Array:
        return self._edges.owners(steps if self._kept is None else self._kept[steps])


class FilteredWalk:
    """Implements `graph.walk.Walk`."""

    def __init__(
        self,
        belief: Belief,
        selection: Selection,
        relations: list[str] | None = None,
        direction: Direction = "both",
    ) -> None:
        self.belief = belief
        self.size = belief.layers.size
        self.half_edges = 2 * len(belief.layers)
        self._filters = (selection, relations, direction)
        self._tests = {
            name: test for name, test in selection.tests.items() if not self._always(name, test)
        }
        self._touching = self._forward = self._backward = None
        if relations is not None or direction != "both":
            outward = belief.vocabulary.outward_roles(relations)
            inward = outward.reshape(-1, 2)[:, ::-1].ravel()
            either = None if relations is None else outward | inward
            ways = {"out": (outward, inward), "in": (inward, outward), "both": (either, either)}
            self._touching, (self._forward, self._backward) = either, ways[direction]

    @property
    def is_certain(self) -> bool:
        return self._always("confidence", lambda confidence: confidence == 1)

    def at_any_time(self) -> "FilteredWalk":
        selection, relations, direction = self._filters
        return FilteredWalk(self.belief, selection.at_any_time(), relations, direction)

    def reversed(self) -> Self:
        if self._forward is self._backward:
            return self
        opposite = copy(self)
        opposite._forward, opposite._backward = self._backward, self._forward
        return opposite

    def steps(self, entities: Array, window: tuple[int, int] | None = None) -> Steps:
        edges = self.belief.edges(entities, window)
        return Steps(edges, self._mask(edges, self._forward))

    def facts(self, entities: Array, *, either_way: bool = False) -> Steps:
        """One step for each fact: that of its most confident statement."""
        edges = self.belief.edges(entities)
        mask = self._mask(edges, self._touching if either_way else self._forward)
        return Steps(edges, self._one_per_fact(edges, mask))

    def density(self, entities: Array, *, weighted: bool) -> Array:
        weighted = weighted and not self.is_certain
        if self._has_no_repeats and not (weighted or self._tests) and self._touching is None:
            return self.bounds(entities)
        edges = self.belief.edges(entities)
        mask = self._one_per_fact(edges, self._mask(edges, self._touching))
        if weighted:
            confidence = edges["confidence"]
            # Rounded, so that the order of adding cannot break a tie.
            return edges.totals(confidence if mask is None else confidence * mask).round(6)
        return self.bounds(entities) if mask is None else edges.totals(mask)

    def bounds(self, entities: Array) -> Array:
        return self.belief.layers.bounds(entities)

    def by_falling_bound(self, first_batch: int) -> Iterator[tuple[Array, int]]:
        layers = self.belief.layers
        order, first, last = layers.base.by_bound, 0, first_batch
        touched, touched_bounds = layers.touched
        while True:
            rest = order[last : last + 1]
            bound_of_rest = layers.base.bounds_of(rest).item() if len(rest) else 0
            batch = order[first:last]
            if len(layers.keys):
                due = touched_bounds > bound_of_rest
                batch = np.concatenate((batch[~layers.is_touched[batch]], touched[due]))
                touched, touched_bounds = touched[~due], touched_bounds[~due]
            yield batch, bound_of_rest
            if last >= len(order):
                return
            first, last = last, last * 3

    def _mask(self, edges: Edges, roles: Array | None) -> Array | None:
        mask = None if roles is None else roles.take(edges["role"])
        for name, test in self._tests.items():
            column = edges[name]
            if not (is_constant(column) and test(column[:1])[0]):
                mask = test(column) if mask is None else mask & test(column)
        return mask

    def _one_per_fact(self, edges: Edges, mask: Array | None) -> Array | None:
        if self._has_no_repeats:
            return mask
        repeats = edges["shared"] >= 0
        at = (repeats if mask is None else repeats & mask).nonzero()[0]
        if not len(at):
            return mask
        facts = pack(edges.owners(at), edges["shared"][at])
        order = np.lexsort((-edges["confidence"][at], facts))
        mask = ~repeats if mask is None else mask & ~repeats
        mask[at[order[run_starts(facts[order])]]] = True
        return mask

    @cached_property
    def _has_no_repeats(self) -> bool:
        return self._always("shared", lambda shared: shared < 0)

    def _always(self, name: str, test: Test) -> bool:
        """Whether every row is known to pass, so that the column need not be read."""
        if isinstance(self.belief, PastBelief) and name in ("until", "shared"):
            return False
        values = self.belief.layers.extremes.get(name)
        if not values:
            return True
        if isinstance(test, _OneOf):
            return test.includes(range(int(min(values)), int(max(values)) + 1))
        return bool(test(min(values)) and test(max(values)))


class _OneOf:
    def __init__(self, values: list[int]) -> None:
        self._values = set(values)

    def includes(self, values: range) -> bool:
        return all(value in self._values for value in values)

    def __call__(self, column: Array) -> Array:
        if len(self._values) > _COMPARED_ONE_BY_ONE:
            return np.isin(column, list(self._values), kind="table")
        passed = np.zeros(len(column), bool)
        for value in self._values:
            passed |= column == value
        return passed
