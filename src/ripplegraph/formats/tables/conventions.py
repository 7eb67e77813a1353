"""How a table writes dates and numbers. Where one value leaves it open, the others settle it."""

import math
import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property, lru_cache
from itertools import islice

from ripplegraph.formats import dates
from ripplegraph.formats.options import DateOrder
from ripplegraph.formats.records import ReadAs
from ripplegraph.formats.source import Source
from ripplegraph.formats.tables.layout import Layout
from ripplegraph.formats.tables.rows import Row, rows_of
from ripplegraph.model.errors import InvalidInputError

_MARKS = {"point": ".", "comma": ","}
_NUMBER = {
    mark: re.compile(
        rf"[+-]?(?:\d*|[1-9]\d{{0,2}}(?P<gap>[{other}' \xa0\u202f\u2019])\d{{3}}"
        r"(?:(?P=gap)\d{3})*)"
        rf"(?P<fraction>[{mark}]\d*)?(?:[eE][+-]?\d+)?"
    )
    for mark, other in (".,", ",.")
}
_NAMES_A_CODE = re.compile(r"(?:^|[\W_])(?:id|code|version|zip|postcode|phone)$", re.IGNORECASE)
_DECIMAL = re.compile(r"-?\d+\.(\d+)")
_PLAIN_SIGNS = str.maketrans("\u2212\uff0d\uff0e\uff0c", "--.,")
_LONGEST_NUMBER = 400
_DECIMALS_EXAMINED = 1000


class AmbiguousNumberError(InvalidInputError):
    """Its mark may part thousands or decimals."""


class Conventions:
    def __init__(self, source: Source, layout: Layout) -> None:
        self._source, self._layout, self._options = source, layout, source.options
        self.found: dict[ReadAs, None] = {}
        self.date = lru_cache(maxsize=4096)(self._date)

    def number(self, cell: str) -> int | float | None:
        """None if it is none."""
        if cell.isdecimal() and len(cell) < 19:
            return int(cell)
        readings = _readings(cell)
        if len(set(readings.values())) > 1 or (readings and self._options.decimal_mark):
            # Between semicolons a point may part thousands, as a comma does elsewhere.
            is_plain = "," not in cell and self._layout.delimiter != ";"
            if not (mark := self.decimal_mark or ("." if is_plain else None)):
                raise AmbiguousNumberError(
                    f"{cell!r} can be read in two ways. Give `decimal_mark`: point or comma."
                )
            return readings.get(mark)
        return next(iter(readings.values()), None)

    def is_usual(self, cell: str) -> bool:
        """Whether its commas are those of the file's numbers, and not those of a list."""
        if "," not in cell or "." in cell:
            return True
        readings = _readings(cell)
        return self.decimal_mark in readings or len(readings) == 2

    @cached_property
    def decimal_mark(self) -> str | None:
        if self._options.decimal_mark:
            return _MARKS[self._options.decimal_mark]
        shown = set(islice(self._marks_shown(), _DECIMALS_EXAMINED))
        if len(shown) != 1:
            return None
        self.found[ReadAs(f"The decimal mark is a {'point' if '.' in shown else 'comma'}.")] = None
        return shown.pop()

    def _marks_shown(self) -> Iterator[str]:
        layout = self._layout
        numeric = [
            layout.fields[each] for each in ("weight", "confidence") if each in layout.fields
        ]
        others = [
            at
            for key, at in layout.properties().items()
            if layout.headings[at].kind != "text" and not holds_codes(key, layout.values(at))
        ]
        for at, cell in self._cells(numeric + others):
            if len(readings := _readings(cell.rstrip("% "))) == 1:
                [mark] = readings
                # Between commas, "1,2" in a column that we do not know may well be a list.
                if mark in cell and (mark != layout.delimiter or at in numeric):
                    yield mark

    def _date(self, cell: str) -> str:
        order = self._options.date_order
        if mark := dates.mark_between(cell):
            shown = {order} if order else self._orders_shown[mark]
            if len(shown) == 1:
                [order] = shown
            if told := order or (mark == "." and not shown and "day-first"):
                self.found[ReadAs(f"Dates with {mark!r} are {told}.")] = None
        return dates.year_first(cell, order)

    @cached_property
    def _orders_shown(self) -> dict[str, set[DateOrder]]:
        fields, shown = self._layout.fields, defaultdict(set)
        dated = [fields[each] for each in ("valid_at", "invalid_at") if each in fields]
        for _, cell in self._cells([*dated, *self._layout.properties().values()]):
            if (mark := dates.mark_between(cell)) and (order := dates.order_shown_by(cell)):
                shown[mark].add(order)
        return shown

    def _cells(self, columns: list[int]) -> Iterator[tuple[int, str]]:
        """From another pass over the file, which leaves the position of the first alone."""
        for row in rows_of(Source(self._source.path, self._options), self._layout):
            if isinstance(row, Row):
                yield from ((at, row.cells[at]) for at in columns if at < len(row.cells))


def holds_codes(key: str, sample: list[str]) -> bool:
    """Whether its numbers would lose something: 007 its zeros, or 3.10 its place after 3.9."""
    fractions = [match[1] for match in map(_DECIMAL.fullmatch, sample) if match]
    is_padded = any(len(each) > 1 and each.endswith("0") for each in fractions)
    return bool(
        _NAMES_A_CODE.search(re.sub("(?<=[a-z])(?=[A-Z])", "_", key))
        or any(re.fullmatch(r"0\d+", each) for each in sample)
        or (is_padded and len(set(map(len, fractions))) > 1)
    )


def _readings(cell: str) -> dict[str, int | float]:
    """What it is under each decimal mark."""
    readings = {}
    cell = cell.translate(_PLAIN_SIGNS) if len(cell) < _LONGEST_NUMBER else ""
    for mark, pattern in _NUMBER.items():
        if match := pattern.fullmatch(cell):
            bare = (cell.replace(match["gap"], "") if match["gap"] else cell).replace(mark, ".")
            with suppress(ValueError):
                if math.isfinite(number := float(bare)):
                    readings[mark] = int(bare) if bare.lstrip("+-").isdecimal() else number
    return readings
