"""What two entities' properties and summaries say, whatever their fields are called."""

from collections import Counter
from typing import NamedTuple

from ripplegraph.infer.duplicates.profiles import SUMMARY, Profile
from ripplegraph.infer.duplicates.rarity import Rarity

_NUMBERS_DIFFER = -5.0
_WORDS_DIFFER = -2.5
_SUMMARIES_DIFFER = -1.0
_PER_RARITY = 0.2
_MOST_FOR_ONE = 3.0
_MOST_FOR_ALL = 4.0
_TELLING = 1.5
_PRIOR_PAIRS = 10


class Finding(NamedTuple):
    key: str
    odds: float


def compare(one: Profile, other: Profile, rarity: Rarity) -> tuple[Finding, ...]:
    found = []
    for key in sorted(one.details.keys() & other.details.keys()):
        first, second = one.details[key], other.details[key]
        if odds := _odds(first, second, rarity, is_summary=key == SUMMARY):
            found.append(Finding(key, odds))
    return tuple(found)


def _odds(one: frozenset[str], other: frozenset[str], rarity: Rarity, *, is_summary: bool) -> float:
    first, second = _numbers(one), _numbers(other)
    if not (first <= second or second <= first):
        if first == one and second == other:
            return _NUMBERS_DIFFER
        if first.isdisjoint(second):
            return _NUMBERS_DIFFER / 2
    shared = rarity.total(one & other)
    share = shared / min(rarity.total(one), rarity.total(other))
    if share < (0.15 if is_summary else 0.3):
        return _SUMMARIES_DIFFER if is_summary else _WORDS_DIFFER
    if not is_summary and share < 0.6 and max(len(one), len(other)) <= 3:
        return _WORDS_DIFFER / 2
    return min(_PER_RARITY * shared, _MOST_FOR_ONE) * share


def _numbers(terms: frozenset[str]) -> set[str]:
    return {term for term in terms if term.lstrip("-")[:1].isdigit()}


class Trust:
    """Learns which properties often differ even where a name and something rare agree.

    Two sources may word a venue or a status in their own ways, and then it tells nothing apart.
    """

    def __init__(self) -> None:
        self._seen = Counter[str]()
        self._differed = Counter[str]()

    def observe(self, findings: tuple[Finding, ...]) -> None:
        if any(odds >= _TELLING for _, odds in findings):
            self._seen.update(key for key, _ in findings)
            self._differed.update(key for key, odds in findings if odds < 0)

    def weighed(self, findings: tuple[Finding, ...]) -> list[Finding]:
        kept = []
        for key, odds in findings:
            rate = self._differed[key] / (self._seen[key] + _PRIOR_PAIRS)
            weight = 1.0 if odds > 0 else min(1.3 - 3 * rate, 1.0)
            if weight > 0:
                kept.append(Finding(key, odds * weight))
        return kept


def total(findings: list[Finding]) -> float:
    """Things of one series agree on much, so agreement says less beside a clear difference."""
    agreement = min(sum(odds for _, odds in findings if odds > 0), _MOST_FOR_ALL)
    against = sum(odds for _, odds in findings if odds < 0)
    return against + (agreement / 2 if against <= _WORDS_DIFFER else agreement)


def reasons(findings: list[Finding]) -> list[str]:
    said = []
    for verb, sign in (("agree on", 1), ("differ in", -1)):
        if keys := [key or "summary" for key, odds in findings if odds * sign > 0]:
            more = f" and {len(keys) - 5} more" if len(keys) > 5 else ""
            said.append(f"They {verb} {', '.join(keys[:5])}{more}.")
    return said
