"""Times as microseconds since 1970 in UTC, for any year that history needs."""

import re
import time
from datetime import UTC, date, datetime, timedelta
from functools import lru_cache
from typing import NamedTuple

from ripplegraph.model.errors import InvalidInputError

NEVER = -(2**63)
"""The end of a statement that holds at no time."""
UNKNOWN = NEVER + 1
"""A start that nobody gave. It precedes every date."""
OPEN = 2**63 - 1
"""An end that has not come."""

TimeLike = str | datetime | date | int

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_MICROSECOND = timedelta(microseconds=1)
DAY = 86_400_000_000
# The calendar repeats every 400 years, which lets datetime stand in for years that it lacks.
_CYCLE = 146_097 * DAY
_YEAR = re.compile(r"\d{3,4}|-\d{1,4}", re.ASCII)
_DATE = re.compile(r"(-?(?:\d{4}|10000))-(\d\d?)(?:-(\d\d?)(?:[Tt ](\d.+))?)?", re.ASCII)


class Period(NamedTuple):
    """The stretch that a written time covers: a year, a month, a day or one microsecond."""

    start: int
    end: int


def now() -> int:
    return time.time_ns() // 1000


def parse_period(value: TimeLike) -> Period:
    text = value.isoformat() if isinstance(value, date) else str(value).strip()
    if text.lower() == "now":
        return Period(moment := now(), moment + 1)
    try:
        if _YEAR.fullmatch(text):
            return Period(midnight(int(text)), midnight(int(text) + 1))
        if match := _DATE.fullmatch(text):
            return _period_of_date(int(match[1]), int(match[2]), match[3], match[4])
    except ValueError as error:
        raise InvalidInputError(f"{text!r} is not a real time: {error}.") from None
    raise InvalidInputError(
        f"{text[:60]!r} is not a time. Write it year first: 2024, 2024-03, 2024-03-01 or "
        "2024-03-01T09:30+01:00."
    )


def parse_time(value: TimeLike) -> int:
    return parse_period(value).start


def parse_end(value: TimeLike, start: int) -> int:
    """The end of what began at `start`. From 1952 to 1952 holds through 1952."""
    period = parse_period(value)
    if period.end <= start:
        raise InvalidInputError(
            f"It would end ({value}) before it starts ({format_time(start)}). "
            "Correct one of the two dates."
        )
    return period.start if period.start > start else period.end


def period_between(after: TimeLike | None, before: TimeLike | None, name_of_end: str) -> Period:
    """Of a filter. None leaves that side open."""
    start = NEVER if after is None else parse_time(after)
    end = OPEN if before is None else parse_time(before)
    if end <= start:
        raise InvalidInputError(
            f"No time is from {after} on and before {before}. `{name_of_end}` is not included: for "
            "one whole day, give the next day."
        )
    return Period(start, end)


@lru_cache(maxsize=4096)
def format_time(moment: int) -> str:
    cycles, rest = divmod(moment, _CYCLE)
    stand_in = _EPOCH + timedelta(microseconds=rest)
    year = stand_in.year + 400 * cycles
    return f"{'-' if year < 0 else ''}{abs(year):04d}{stand_in.isoformat()[4:]}"


def format_bound(moment: int) -> str | None:
    """A start or an end as text, or None where it is unknown or open."""
    return format_time(moment) if UNKNOWN < moment < OPEN else None


def _period_of_date(year: int, month: int, day: str | None, clock: str | None) -> Period:
    if day is None:
        return Period(midnight(year, month), midnight(year + month // 12, month % 12 + 1))
    start = midnight(year, month, int(day))
    if clock is None:
        return Period(start, start + DAY)
    parsed = datetime.fromisoformat(f"1970-01-01T{clock.upper()}")
    moment = start + (parsed.replace(tzinfo=parsed.tzinfo or UTC) - _EPOCH) // _MICROSECOND
    return Period(moment, moment + 1)


def midnight(year: int, month: int = 1, day: int = 1) -> int:
    cycles, rest = divmod(year - 2000, 400)
    stand_in = datetime(2000 + rest, month, day, tzinfo=UTC)
    return (stand_in - _EPOCH) // _MICROSECOND + cycles * _CYCLE
