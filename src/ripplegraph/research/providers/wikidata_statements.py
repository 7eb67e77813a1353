"""Which of a Wikidata item's statements can be facts, and when they held."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, islice, zip_longest
from typing import Annotated, Any, NamedTuple

from pydantic import BeforeValidator, Field

from ripplegraph.model.errors import InvalidInputError
from ripplegraph.model.shapes import Shape
from ripplegraph.model.time import parse_end, parse_time

MOST_LINKS = 100
EmptyAsList = BeforeValidator(lambda value: {} if value == [] else value)
"""PHP may write an empty object so."""

_START, _END, _POINT_IN_TIME = "P580", "P582", "P585"
_IDENTIFYING = ("P646", "P856", "P1324")
"""The Freebase id, the official website and the source repository."""
_HOUSEKEEPING = {
    *("P734", "P735", "P910", "P1151", "P1343", "P1424", "P1889", "P5008", "P5125", "P6104"),
}
"""Parts of names, "different from", and links to Wikimedia's own pages and projects."""
_GREGORIAN = "Q1985727"
_YEARS = 9
_TIME = re.compile(r"\+?(-?)0*(\d{4})-(\d\d)-(\d\d)T")


class _Value(Shape):
    value: Any


class _Snak(Shape):
    snaktype: str
    datavalue: _Value | None = None

    def field(self, name: str) -> Any:
        value = self.datavalue.value if self.datavalue else None
        return value.get(name) if isinstance(value, dict) else None


class Statement(Shape):
    mainsnak: _Snak
    rank: str = "normal"
    qualifiers: Annotated[dict[str, list[_Snak]], EmptyAsList] = Field(default_factory=dict)


class Link(NamedTuple):
    property: str
    target: str
    valid_at: str | None
    invalid_at: str | None


def links(claims: dict[str, list[Statement]]) -> list[Link]:
    """Those to other items. Properties take turns, so that a long list crowds out no other."""
    each = [_links(key, own) for key, own in claims.items() if key not in _HOUSEKEEPING]
    return list(islice(filter(None, chain(*zip_longest(*each))), MOST_LINKS))


def identifiers(claims: dict[str, list[Statement]]) -> list[str]:
    return [
        value.value
        for key in _IDENTIFYING
        for each in claims.get(key, ())
        if each.rank != "deprecated"
        and (value := each.mainsnak.datavalue)
        and isinstance(value.value, str)
    ]


def _links(key: str, statements: list[Statement]) -> Iterator[Link]:
    """One that is over, but not since a known time, is left out: it would read as current."""
    has_preferred = any(each.rank == "preferred" for each in statements)
    for each in statements:
        target, dates = each.mainsnak.field("id"), each.qualifiers
        if each.rank == "deprecated" or not re.fullmatch(r"Q\d+", str(target)):
            continue
        starts = dates.get(_START) or dates.get(_POINT_IN_TIME, [])
        ends = [snak for snak in dates.get(_END, ()) if snak.snaktype != "novalue"]
        start, end = (_date(own[0]) if own else None for own in (starts, ends))
        is_outdated = has_preferred and each.rank != "preferred"
        if len(starts) > 1 or len(ends) > 1 or (not end and (ends or is_outdated)):
            continue
        with suppress(InvalidInputError):
            if start and end:
                parse_end(end, parse_time(start))
            yield Link(key, target, start, end)


def _date(snak: _Snak) -> str | None:
    """As exact as it is known. Of a Julian date only the year, and of a decade nothing."""
    match, precision = _TIME.match(str(snak.field("time"))), snak.field("precision")
    if not match or not isinstance(precision, int):
        return None
    if not str(snak.field("calendarmodel")).endswith(_GREGORIAN):
        precision = min(precision, _YEARS)
    parts = [match[1] + match[2], match[3], match[4]]
    # A month or a day may be 00, and February may have 30 days.
    for count in range(min(precision - _YEARS + 1, 3), 0, -1):
        with suppress(InvalidInputError):
            parse_time(written := "-".join(parts[:count]))
            return written
    return None
