"""The times that a text speaks of: "23 May 2023", "last week", "in March"."""

import re
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime, timedelta

from ripplegraph.model.time import DAY, Period, midnight

_MONTHS = (
    *("january", "february", "march", "april", "may", "june", "july", "august", "september"),
    *("october", "november", "december"),
)
WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_SEASONS = {"spring": 3, "summer": 6, "autumn": 9, "fall": 9, "winter": 12}
_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_COUNTS = dict(zip((*_NUMBERS, "eleven", "twelve"), range(1, 13), strict=True))
_COUNTS |= {"a": 1, "an": 1, "couple": 2, "few": 3, "several": 4}
_DAYS_AWAY = {"yesterday": -1, "last night": -1, "today": 0, "tonight": 0, "tomorrow": 1}
_DAYS_AWAY |= {"day before yesterday": -2, "day after tomorrow": 2}
_DAYS_AWAY |= {f"this {part}": 0 for part in ("morning", "afternoon", "evening")}
_STEPS = {"last": -1, "past": -1, "previous": -1, "this": 0, "next": 1}
_DAYS_IN = {"day": 1, "week": 7, "weekend": 7, "month": 31, "year": 366}
_YEARS_MEANT = 6
"""A date without a year is first the latest such date, and then the same in earlier years."""

MONTH = "(?P<month>{})\\b\\.?".format("|".join([*_MONTHS, "sept", *(m[:3] for m in _MONTHS)]))
_DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th)?\b"
_YEAR = r"(?P<year>[12]\d{3})\b"
_UNIT = r"(?P<unit>day|weekend|week|month|year)s?\b"
_COUNT = rf"(?P<count>\d{{1,3}}|{'|'.join(_COUNTS)})(?: of)?"
_STEP = f"(?P<step>{'|'.join(_STEPS)})"
_DURING = r"(?:in|during|since|of|from|until|by|early|late|mid|(?P<step>last|this|next))[ -]"
_CUES = frozenset(
    (*_MONTHS, *(month[:3] for month in _MONTHS), "sept", *WEEKDAYS, *_SEASONS, *_STEPS, "ago")
) | {"yesterday", "today", "tonight", "tomorrow"}
_HAS_YEAR = re.compile(r"[12]\d{3}")
_LETTERS = re.compile("[a-z]+")

_Parts = dict[str, str]
_Reading = Callable[[_Parts, datetime], list[Period]]


def periods_in(text: str, moment: int) -> list[list[Period]]:
    """For each time phrase, what it may mean when said at `moment`, the likeliest first."""
    text, found = text.lower(), []
    if _CUES.isdisjoint(_LETTERS.findall(text)) and not _HAS_YEAR.search(text):
        return []
    for pattern, reading in _READINGS:
        for match in pattern.finditer(text):
            parts = {name: part for name, part in match.groupdict().items() if part}
            with suppress(ValueError, OverflowError):  # 31 February, or a year that datetime lacks
                today = datetime(1970, 1, 1, tzinfo=UTC) + timedelta(days=moment // DAY)
                found.append(reading(parts, today))
                text = text.replace(match[0], "|", 1)
    return [meanings for meanings in found if meanings]


def month_number(written: str) -> int:
    """Of digits, or of a name that `MONTH` matched."""
    by_name = (at for at, name in enumerate(_MONTHS, 1) if name.startswith(written))
    return int(written) if written.isdigit() else next(by_name)


def _calendar(parts: _Parts, today: datetime) -> list[Period]:
    """A day, a month, a season, a quarter or a year, by its name or number."""
    month, months = 1, 12
    if written := parts.get("month"):
        month, months = month_number(written), 1
    elif "season" in parts:
        month, months = _SEASONS[parts["season"]], 3
    elif "quarter" in parts:
        month, months = 3 * int(parts["quarter"]) - 2, 3

    def in_year(year: int) -> Period:
        start = midnight(year, month, int(parts.get("day", 1)))
        return Period(start, start + DAY) if "day" in parts else _months(year, month, months)

    if "year" in parts:
        return [in_year(int(parts["year"]))]
    now, step = _days(today).start, parts.get("step")
    periods = []
    for year in range(today.year + 1, today.year - _YEARS_MEANT, -1):
        with suppress(ValueError):  # 29 February
            periods.append(in_year(year))
    coming = [each for each in periods if each.start > now][-1:]
    if step:
        past = [each for each in periods if each.end <= now]
        return {"next": coming, "last": past[:1], "this": [in_year(today.year)]}[step]
    return [each for each in periods if each.start <= now] + coming


def _either_order(parts: _Parts, today: datetime) -> list[Period]:
    """5/6/2023 is in May for some and in June for others."""
    meanings = []
    for day, month in dict.fromkeys([(parts["one"], parts["two"]), (parts["two"], parts["one"])]):
        with suppress(ValueError):
            meanings += _calendar({"year": parts["year"], "month": month, "day": day}, today)
    return meanings


def _near_day(parts: _Parts, today: datetime) -> list[Period]:
    return [_days(today, _DAYS_AWAY[parts["name"]])]


def _weekday(parts: _Parts, today: datetime) -> list[Period]:
    back = (today.weekday() - WEEKDAYS.index(parts["name"]) - 1) % 7 + 1
    ahead = 7 - back or 7
    away = {"next": [ahead], "this": [7 - back, -back], "on": [-back, ahead]}
    return [_days(today, each) for each in away.get(parts["step"], [-back])]


def _stepped(parts: _Parts, today: datetime) -> list[Period]:
    return [_unit_away(parts["unit"], _STEPS[parts["step"]], today)]


def _ago(parts: _Parts, today: datetime) -> list[Period]:
    period = _unit_away(parts["unit"], -_count(parts), today)
    slack = (period.end - period.start) * (parts.get("count") in ("few", "several"))
    return [Period(period.start - slack, period.end + slack)]


def _up_to_now(parts: _Parts, today: datetime) -> list[Period]:
    days = _count(parts) * _DAYS_IN[parts["unit"]]
    return [_days(today, -days, days + 1)]


def _count(parts: _Parts) -> int:
    return _COUNTS.get(written := parts.get("count", "a")) or int(written)


def _unit_away(unit: str, steps: int, today: datetime) -> Period:
    monday = 7 * steps - today.weekday()
    return {
        "day": _days(today, steps),
        "week": _days(today, monday, 7),
        "weekend": _days(today, monday + 5, 2),
        "month": _months(today.year, today.month + steps, 1),
        "year": _months(today.year + steps, 1, 12),
    }[unit]


def _days(today: datetime, away: int = 0, count: int = 1) -> Period:
    start = midnight(today.year, today.month, today.day) + away * DAY
    return Period(start, start + count * DAY)


def _months(year: int, month: int, count: int) -> Period:
    edges = (divmod(12 * year + month - 1 + each, 12) for each in (0, count))
    return Period(*(midnight(years, months + 1) for years, months in edges))


_READINGS: list[tuple[re.Pattern[str], _Reading]] = [
    (re.compile(rf"(?<![a-z0-9_-]){pattern}", re.ASCII), reading)
    for pattern, reading in (
        (r"(?P<year>[12]\d{3})[-/年](?P<month>\d\d?)(?:[-/月](?P<day>\d\d?))?(?!\d)", _calendar),
        (rf"(?P<one>\d\d?)[./](?P<two>\d\d?)[./]{_YEAR}", _either_order),
        (rf"{_DAY}\.?(?: of)? {MONTH}(?:,? ?{_YEAR})?", _calendar),
        (rf"{MONTH} (?:the )?{_DAY}(?:,? ?{_YEAR})?", _calendar),
        (rf"{MONTH},? (?:of )?{_YEAR}", _calendar),
        (rf"(?P<season>{'|'.join(_SEASONS)}),? (?:of )?{_YEAR}", _calendar),
        (rf"q(?P<quarter>[1-4]),? (?:of )?{_YEAR}", _calendar),
        (rf"{_DURING}{MONTH}", _calendar),
        (rf"{_DURING}(?:the )?(?P<season>{'|'.join(_SEASONS)})\b", _calendar),
        (rf"{_DURING}{_YEAR}", _calendar),
        (rf"(?P<name>{'|'.join(_DAYS_AWAY)})\b", _near_day),
        (rf"(?P<step>{'|'.join(_STEPS)}|on) (?P<name>{'|'.join(WEEKDAYS)})\b", _weekday),
        (rf"{_COUNT} {_UNIT} ago\b", _ago),
        (rf"(?:last|past) {_COUNT} {_UNIT}", _up_to_now),
        (r"(?:in the last|past) (?P<unit>week|month|year)\b", _up_to_now),
        (rf"{_STEP} (?P<unit>weekend|week|month|year)\b", _stepped),
    )
]
