"""The values of the columns that become properties."""

import ast
import json
import re
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

from ripplegraph.formats.records import Remark
from ripplegraph.formats.tables.conventions import AmbiguousNumberError, Conventions, holds_codes
from ripplegraph.formats.tables.headings import Heading
from ripplegraph.formats.tables.layout import Layout
from ripplegraph.model.errors import InvalidInputError

_BOOLEANS = {"true": True, "false": False}
# Not 007, +4930123, 1e5, 555 123 456 or 192.168.100.200.
_QUANTITY = re.compile(
    r"(?!-?0\d|\d+[eE]\d+$|(?:\d+\.){3}\d+$)-?\d[\d.,'\xa0\u202f\u2019]*(?<=\d)(?:[eE][+-]?\d+)?",
    re.ASCII,
)
_LONGEST_PYTHON = 10_000


class Properties:
    def __init__(self, layout: Layout, conventions: Conventions) -> None:
        self._conventions = conventions
        self.remarks: dict[str, Remark] = {}
        self._packed = layout.fields.get("properties")
        self._columns = [
            (key, at, self._reader(key, layout.headings[at], layout.values(at)))
            for key, at in layout.properties().items()
        ]

    def of(self, cells: list[str]) -> dict[str, Any]:
        own = {key: read(cells[at]) for key, at, read in self._columns if cells[at]}
        packed = self._packed is not None and cells[self._packed]
        return _unpacked(packed) | own if packed else own

    def _reader(self, key: str, heading: Heading, sample: list[str]) -> Callable[[str], object]:
        if not heading.kind:
            return str if holds_codes(key, sample) else partial(self._as_it_looks, key)
        read = partial(self._as_declared, key, heading.kind)
        return (lambda cell: list(map(read, items_of(cell)))) if heading.is_list else read

    def _as_declared(self, key: str, kind: str, cell: str) -> object:
        if kind == "text":
            return cell
        if kind == "boolean":
            value: object = (_BOOLEANS | {"1": True, "0": False}).get(cell.lower())
        elif (value := self._conventions.number(cell)) is not None and kind == "integer":
            value = int(value) if value == int(value) else None
        if value is None:
            raise InvalidInputError(
                f"{cell[:60]!r} is no {kind}, as the heading of {key} says. Correct one of them."
            )
        return value

    def _as_it_looks(self, key: str, cell: str) -> object:
        if len(cell) > 30 or not _QUANTITY.fullmatch(cell):
            return _BOOLEANS.get(cell.lower(), cell)
        try:
            number = self._conventions.number(cell) if self._conventions.is_usual(cell) else None
        except AmbiguousNumberError as error:
            self.remarks.setdefault(key, Remark(f"In {key}, some numbers stayed text: {error}"))
            return cell
        digits = re.sub(r"[eE].*|\D", "", cell).lstrip("0") if len(cell) > 17 else ""
        return cell if number is None or len(digits) > 17 else number


def items_of(cell: str) -> list[str]:
    """Of a list split by semicolons, in which `\\;` is a semicolon."""
    items = (each.strip().replace("\\;", ";") for each in re.split(r"(?<!\\);", cell))
    return list(filter(None, items))


def listed(cell: str) -> list[str] | None:
    """The texts of a JSON list, if it is one."""
    with suppress(ValueError, RecursionError):
        if cell.startswith("[") and all(isinstance(each, str) for each in json.loads(cell)):
            return list(json.loads(cell))
    return None


def _unpacked(cell: str) -> dict[str, Any]:
    """A JSON object, or a dictionary as networkx and pandas write it."""
    if not cell.startswith("{"):
        return {"properties": cell}
    for parse in (json.loads, ast.literal_eval)[: 1 + (len(cell) < _LONGEST_PYTHON)]:
        with suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
            if isinstance(found := parse(cell), dict):
                return found
    raise InvalidInputError(f"The properties {cell[:60]!r} are not a JSON object. Correct them.")
