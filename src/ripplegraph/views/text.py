"""Small pieces of terminal output. Users' text is only ever text: no markup, no escape codes."""

import re
from typing import Any

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_PLURALS = {
    "entity": "entities",
    "new entity": "new entities",
    "memory": "memories",
    "search": "searches",
}

Json = dict[str, Any]


def printable(text: str) -> str:
    return _CONTROL.sub(lambda match: ascii(match[0])[1:-1], text)


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun if count == 1 else _PLURALS.get(noun, noun + 's')}"


def and_more(rest: int) -> str:
    """To end a list that leaves so many out."""
    return f" and {rest:,} more" if rest > 0 else ""


def short_time(moment: str) -> str:
    """Midnight UTC is a date, and anything else is shown to the minute."""
    day, _, clock = moment.partition("T")
    return day if clock.startswith("00:00:00+") else f"{day} {clock[:5]} UTC"
