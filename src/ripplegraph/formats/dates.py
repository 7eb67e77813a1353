"""Dates as files spell them: 1 March 2024, Mar 1, 2024, 01.03.2024, 3/25/2024 9:30 PM."""

import re
from datetime import date

from ripplegraph.formats.options import DateOrder, ReadingOptions
from ripplegraph.model.errors import InvalidInputError
from ripplegraph.model.periods import MONTH, WEEKDAYS, month_number
from ripplegraph.model.time import parse_period

COMPACT = re.compile(
    r"((?:19|20)\d\d(?:0[1-9]|1[0-2])(?:0[1-9]|[12]\d|3[01]))([01]\d|2[0-3])([0-5]\d)([0-5]\d)?"
)
"""A day and a time of day with nothing between their parts: 202403010930."""

_LONGEST = 100
_USUAL = re.compile(r"\d{4}(-\d\d(-\d\d(T[\d:.]{5,15}(Z|\+00:00))?)?)?")
_YEAR = r"(?P<year>\d{4})"
_DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th|\.)?"
_WEEKDAY = "(?:(?:{})[a-z]*\\.?,? )?".format("|".join(name[:3] for name in WEEKDAYS))
_CLOCK = (
    r"(?:(?:t|,? (?:at )?)(?P<hour>\d\d?)(?P<rest>(?::\d\d){1,2}(?:[.,]\d+)?|(?= ?[ap]))"
    r"(?: ?(?P<half>[ap])\.?m\.?)? ?(?:z|utc|gmt)? ?(?P<offset>[+-]\d\d(?::?\d\d)?)?"
    r"(?(offset)(?:\[.+\])?))?"
)
_EITHER_ORDER = rf"(?P<one>\d\d?)(?P<mark>[./-]) ?(?P<two>\d\d?)(?P=mark) ?{_YEAR}"
_STARTS_WITH_EITHER = re.compile(_WEEKDAY + _EITHER_ORDER, re.IGNORECASE | re.ASCII)
_DAYS = (
    rf"{_YEAR}[./年-] ?(?P<month>\d\d?)[./月-] ?(?P<day>\d\d?)[.日]?",
    r"(?P<year>[12]\d{3})(?P<month>[01]\d)(?P<day>[0-3]\d)",
    _EITHER_ORDER,
    rf"{_DAY}(?: of)?[ /-]?{MONTH},?[ /-]?{_YEAR}",
    rf"{MONTH}[ /-]{_DAY}(?:, ?|[ /-]){_YEAR}",
    rf"{_YEAR}[ /-]{MONTH}[ /-]{_DAY}",
)
_LONGER = (
    rf"{MONTH},?[ /-]{_YEAR}",
    rf"(?P<month>\d\d?)[/-]{_YEAR}",
    rf"{_YEAR}[/年](?P<month>\d\d?)月?",
    rf"{_YEAR}(?:[.,]0|年)",
)
_SPELLINGS = (*(_WEEKDAY + each + _CLOCK for each in _DAYS), *_LONGER)


class AmbiguousDateError(InvalidInputError):
    """The day and the month could be swapped. A reader stops, and says where the value stands."""


def period(value: object, options: ReadingOptions) -> str:
    """A year, a month, a day or a moment, written year first as `model.time` takes it."""
    text = value.isoformat() if isinstance(value, date) else str(value)
    return year_first(text, options.date_order)


def year_first(text: str, order: DateOrder | None) -> str:
    parts = {} if _USUAL.fullmatch(text) else _parts(text)
    if "one" in parts:
        parts["day"], parts["month"] = _day_and_month(text, parts, order)
    written = _joined(parts) if parts else text.strip()
    try:
        # "now" would be another time at every import.
        parse_period("" if written.isalpha() else written)
    except InvalidInputError:
        raise InvalidInputError(
            f"{text[:60]!r} is not a date{f' in {order} order' if order and 'one' in parts else ''}"
            ". Write a real one with all four digits of its year: 2024-03-01 or 1 March 2024."
        ) from None
    return written


def order_shown_by(text: str) -> DateOrder | None:
    """25/03/2024 can only be day first."""
    match = _STARTS_WITH_EITHER.match(text.strip())
    one, two = map(int, match.group("one", "two")) if match else (0, 0)
    if not 0 < min(one, two) <= 12 < max(one, two) <= 31:
        return None
    return "day-first" if one > two else "month-first"


def mark_between(text: str) -> str | None:
    """What parts the day from the month, in a date whose order can be in doubt."""
    match = _STARTS_WITH_EITHER.match(text)
    return match["mark"] if match else None


def _parts(text: str) -> dict[str, str]:
    tidy = " ".join(text.lower().split())
    if compact := COMPACT.fullmatch(tidy):
        day, hour, minute, second = compact.groups("00")
        tidy = f"{day}t{hour}:{minute}:{second}"
    for spelling in _SPELLINGS if len(tidy) <= _LONGEST else ():
        if match := re.fullmatch(spelling, tidy, re.ASCII):
            return {name: part for name, part in match.groupdict().items() if part}
    return {}


def _day_and_month(text: str, parts: dict[str, str], order: DateOrder | None) -> tuple[str, str]:
    one, two = parts["one"], parts["two"]
    order = order or order_shown_by(text)
    could_swap = int(one) != int(two) and all(1 <= int(each) <= 12 for each in (one, two))
    # Wherever dates are written with points, the day comes first.
    if could_swap and not order and parts["mark"] != ".":
        raise AmbiguousDateError(
            f"{text.strip()!r} can be read in two ways. Give `date_order`: day-first or "
            "month-first."
        )
    return (two, one) if order == "month-first" else (one, two)


def _joined(parts: dict[str, str]) -> str:
    written = parts["year"]
    written += f"-{month_number(parts['month']):02}" if "month" in parts else ""
    written += f"-{parts['day']:0>2}" if "day" in parts else ""
    if "hour" not in parts:
        return written
    hour = int(parts["hour"])
    if "half" in parts and hour <= 12:
        hour = hour % 12 + 12 * (parts["half"] == "p")
    return f"{written}T{hour:02}{parts.get('rest', ':00')}{parts.get('offset', '')}"
