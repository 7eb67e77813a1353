"""What an import's files say of entities, held as columns and not as an object for each value."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np

from ripplegraph.exchange.numbering import Numbering
from ripplegraph.formats.records import Literals
from ripplegraph.model.arrays import Array, run_starts, sorted_with_order
from ripplegraph.model.literals import Value

_NO_VALUE = -1
"""As a key: the context has the entity, and says nothing of it."""
_ROWS_IN_A_BATCH = 10_000
_as_value = partial(tuple.__new__, Value)


class StagedValues:
    def __init__(self) -> None:
        self._terms = Numbering(has_empty=True)
        self._givens: list[Array] = []
        self._batches: list[Array] = []
        """A row has an entity, a context, and among the terms a key, a datatype and a language."""
        self._waiting: list[tuple[int, ...]] = []
        self._waiting_givens: list[Any] = []

    def add(self, entity: int, context: int, values: list[Value]) -> None:
        terms = self._terms
        for key, given, datatype, language in values:
            self._waiting_givens.append(given)
            self._waiting.append(
                (entity, context, terms[key], terms[datatype or ""], terms[language or ""])
            )
        if not values:
            self._waiting_givens.append(None)
            self._waiting.append((entity, context, _NO_VALUE, 0, 0))
        if len(self._waiting) >= _ROWS_IN_A_BATCH:
            self._flush()

    def add_literals(self, entities: Array, contexts: Array | int, literals: Literals) -> None:
        terms = map(self._terms.all, (literals.keys, literals.datatypes, literals.languages))
        self._extend(literals.texts, entities, contexts, *terms)

    def add_under(self, key: str, entities: Array, contexts: Array, givens: list[Any]) -> None:
        self._extend(givens, entities, contexts, self._terms[key], 0, 0)

    def columns(self) -> tuple[Array, Array]:
        """The entity and the context of each value."""
        table = self._table()
        return table[:, 0], table[:, 1]

    def grouped(self, groups: Array) -> "Grouped":
        """By a number for each value. Those with a negative one are left out."""
        table, kept = self._table(), (groups >= 0).nonzero()[0]
        ordered, order = sorted_with_order(groups[kept])
        numbers, order = ordered[run_starts(ordered)], kept[order]
        has_value = table[order, 2] != _NO_VALUE
        order, ordered = order[has_value], ordered[has_value]
        keys = np.array(self._terms.texts(), object)
        optional = np.array([None, *keys[1:]], object)
        columns = (
            keys[table[order, 2]],
            np.concatenate([_objects([]), *self._givens])[order],
            optional[table[order, 3]],
            optional[table[order, 4]],
        )
        bounds = np.append(ordered.searchsorted(numbers), len(ordered))
        # The garbage collector stops visiting a tuple of texts, but would walk a list each time.
        return Grouped(numbers.tolist(), bounds.tolist(), [tuple(c.tolist()) for c in columns])

    def _extend(self, givens: list[Any], *columns: Array | int) -> None:
        self._flush()
        self._givens.append(_objects(givens))
        self._batches.append(np.stack(np.broadcast_arrays(*columns), axis=1, dtype=np.int32))

    def _flush(self) -> None:
        if self._waiting:
            self._batches.append(np.array(self._waiting, np.int32))
            self._givens.append(_objects(self._waiting_givens))
            self._waiting, self._waiting_givens = [], []

    def _table(self) -> Array:
        self._flush()
        if len(self._batches) != 1:
            self._batches = [np.concatenate([np.empty((0, 5), np.int32), *self._batches])]
        return self._batches[0]


def _objects(items: list[Any]) -> Array:
    return np.fromiter(items, object, len(items))


class Grouped:
    """Lists of values in their order of arrival, each made only when it is asked for."""

    def __init__(
        self, numbers: list[int], bounds: list[int], columns: list[tuple[Any, ...]]
    ) -> None:
        self._places = dict(zip(numbers, range(len(numbers)), strict=True))
        self._bounds = bounds
        self._keys, self._givens, self._datatypes, self._languages = columns

    def __iter__(self) -> Iterator[int]:
        return iter(self._places)

    def __getitem__(self, number: int) -> list[Value]:
        if (place := self._places.get(number)) is None:
            return []
        own = slice(self._bounds[place], self._bounds[place + 1])
        fields = self._keys[own], self._givens[own], self._datatypes[own], self._languages[own]
        return list(map(_as_value, zip(*fields)))  # noqa: B905 - the keyword doubles the cost
