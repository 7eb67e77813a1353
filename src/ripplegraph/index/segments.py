"""An index as a stack of immutable segments, in which a newer entry hides its item's older one."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from copy import copy
from typing import Generic, NamedTuple, Protocol, Self, TypeVar

import numpy as np

from ripplegraph.index.lifecycle import MAX_TAIL
from ripplegraph.model.arrays import NO_NUMBERS, Array, locate, united
from ripplegraph.store.transaction import Head, Transaction


class Segment(Protocol):
    @property
    def items(self) -> Array:
        """Distinct and in order. An entry's place is that of its item here."""


SegmentT = TypeVar("SegmentT", bound=Segment)


class Layer(NamedTuple, Generic[SegmentT]):
    segment: SegmentT
    hidden: Array = NO_NUMBERS
    """The places of the entries that newer segments hide, in order."""

    def shows(self, places: Array) -> Array:
        return ~locate(self.hidden, places)[1]

    def places_of(self, items: Array) -> Array:
        """Of those items that it shows."""
        own = self.segment.items
        if len(own) and own.item(-1) == len(own) - 1:
            places = items[items < len(own)]
        else:
            places, found = locate(own, items)
            places = places[found]
        shown: Array = places[self.shows(places)] if len(self.hidden) else places
        return shown

    @property
    def live(self) -> Array:
        live = np.ones(len(self.segment.items), bool)
        live[self.hidden] = False
        return live


class SegmentedIndex(ABC, Generic[SegmentT]):
    """Implements `lifecycle.Index`. The first layer is the base, and the others are the tail."""

    layout = 1

    def __init__(self, name: str, empty: SegmentT) -> None:
        self.name = name
        self.head = self.base_head = Head()
        self.is_mapped = False
        self.layers = [Layer(empty)]

    @abstractmethod
    def size_at(self, head: Head) -> int: ...

    @abstractmethod
    def _read(self, tx: Transaction, head: Head) -> tuple[SegmentT | None, Array]:
        """The entries made between the index's own head and this one, and the items deleted."""

    @abstractmethod
    def _merged(self, layers: list[Layer[SegmentT]]) -> SegmentT: ...

    @abstractmethod
    def _segment_of(self, arrays: Mapping[str, Array]) -> SegmentT: ...

    @abstractmethod
    def to_arrays(self) -> Mapping[str, Array]: ...

    @property
    def tail_size(self) -> int:
        added = sum(len(layer.segment.items) for layer in self.layers[1:])
        return max(added, len(self.layers[0].hidden))

    def __len__(self) -> int:
        return sum(len(segment.items) - len(hidden) for segment, hidden in self.layers)

    def __bool__(self) -> bool:
        return True

    def from_arrays(self, head: Head, arrays: Mapping[str, Array]) -> Self:
        return self._with_base(head, self._segment_of(arrays), is_mapped=True)

    def caught_up(self, tx: Transaction, head: Head) -> Self:
        if head == self.head:
            return self
        newer = copy(self)
        newer.head = head
        segment, gone = self._read(tx, head)
        if len(gone):
            newer.layers = [_hiding(layer, gone) for layer in self.layers]
        if segment is None or not len(segment.items):
            return newer
        layers = [_hiding(layer, segment.items) for layer in newer.layers] + [Layer(segment)]
        if len(segment.items) > max(MAX_TAIL, len(self) // 2) or not len(self):
            base = self._merged(layers) if len(self) else segment
            return self._with_base(head, base, is_mapped=False)
        # Like carrying in binary, so a write costs little and a search meets few segments.
        while len(layers) > 2 and len(layers[-2][0].items) <= 4 * len(layers[-1][0].items):
            layers[-2:] = [Layer(self._merged(layers[-2:]))]
        newer.layers = layers
        return newer

    def folded(self) -> Self:
        base = self._merged(self.layers) if self.tail_size else self.layers[0].segment
        return self._with_base(self.head, base, is_mapped=False)

    def _gathered(self, items: Array, column: Callable[[SegmentT], Array]) -> Array:
        """A column's rows for some items in order. Zeros for one that has no entry."""
        base = self.layers[0]
        places, own = base.places_of(items), column(base.segment)
        if len(places) == len(items):
            return own.take(places, axis=0)
        rows = np.zeros((len(items), *own.shape[1:]), own.dtype)
        for layer in self.layers:
            places = layer.places_of(items)
            at = items.searchsorted(layer.segment.items[places])
            rows[at] = column(layer.segment).take(places, axis=0)
        return rows

    def _with_base(self, head: Head, base: SegmentT, *, is_mapped: bool) -> Self:
        index = copy(self)
        index.head = index.base_head = head
        index.layers, index.is_mapped = [Layer(base)], is_mapped
        return index


def _hiding(layer: Layer[SegmentT], items: Array) -> Layer[SegmentT]:
    places, found = locate(layer.segment.items, items)
    return Layer(layer.segment, united(layer.hidden, places[found])) if found.any() else layer
