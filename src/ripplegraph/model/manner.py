"""What kind of thing a text says or asks, as far as a few English words tell."""

import re

ASKS, OF_SELF, HAS_NUMBER, HAS_TIME = 1, 2, 4, 8

_FIRST_PERSON = re.compile(r"\b(?:i|my|me|we|our|mine)\b")
_NUMBER = re.compile(r"\d|\b(?:two|three|four|five|six|seven|eight|nine|ten|twice)\b")
_WHEN = re.compile(
    r"\b(?:when|how long|(?:what|which) (?:date|day|year|month|time)"
    r"|how many (?:day|week|month|year)s)\b"
)
_HOW_MUCH = re.compile(r"\bhow (?:many|much|long|old|often)\b")
_SECOND_PERSON = re.compile(r"\byour?\b")


def manner_of(text: str, *, has_time: bool) -> int:
    lower = text.lower()
    return (
        ("?" in text or "？" in text) * ASKS
        | bool(_FIRST_PERSON.search(lower)) * OF_SELF
        | bool(_NUMBER.search(lower)) * HAS_NUMBER
        | has_time * HAS_TIME
    )


def wanted_by(query: str) -> int:
    """What an answer is likely to have."""
    lower = query.lower()
    return (
        (bool(_FIRST_PERSON.search(lower)) and not addresses_listener(query)) * OF_SELF
        | bool(_HOW_MUCH.search(lower)) * HAS_NUMBER
        | bool(_WHEN.search(lower)) * HAS_TIME
    )


def addresses_listener(query: str) -> bool:
    return bool(_SECOND_PERSON.search(query.lower()))
