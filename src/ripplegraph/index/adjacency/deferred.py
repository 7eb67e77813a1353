"""Many rows, of which a column is copied only when it is read."""

from collections.abc import Callable, Iterator, Mapping
from functools import cached_property

import numpy as np

from ripplegraph.model.arrays import Array
from ripplegraph.model.statements import NO_ROWS, Statements


class DeferredRows(Statements):
    """`where` leaves the columns unread. `take`, `replace` and `+` read them all."""

    def __init__(self, nums: Array, gather: Callable[[str, Array], Array]) -> None:
        self._gather = gather
        self.num = nums.astype(np.int32)

    def __getattr__(self, name: str) -> Array:
        if name not in NO_ROWS.columns:
            raise AttributeError(name)
        column = self.__dict__[name] = self._gather(name, self._indices)
        return column

    @property
    def columns(self) -> Mapping[str, Array]:
        return _Columns(self)

    def where(self, mask: Array) -> Statements:
        return self if mask.all() else DeferredRows(self.num[mask], self._gather)

    @cached_property
    def _indices(self) -> Array:
        """Or NumPy would convert them again for each column."""
        return self.num.astype(np.intp)


class _Columns(Mapping[str, Array]):
    def __init__(self, rows: DeferredRows) -> None:
        self._rows = rows

    def __getitem__(self, name: str) -> Array:
        column: Array = getattr(self._rows, name)
        return column

    def __iter__(self) -> Iterator[str]:
        return iter(NO_ROWS.columns)

    def __len__(self) -> int:
        return len(NO_ROWS.columns)
