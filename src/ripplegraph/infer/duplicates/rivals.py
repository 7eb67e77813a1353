"""From a pair's odds to its score, in competition with the other matches of its two entities."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from math import exp

_RIVALS = 10


@dataclass(slots=True)
class Match:
    nums: tuple[int, int]
    names: tuple[int, int]
    """Which of each entity's names matched."""
    is_vague: tuple[bool, bool]
    odds: float
    reasons: list[str]


def scored(matches: list[Match], conflicts: set[tuple[int, int]]) -> Iterator[tuple[float, Match]]:
    """A rival is another match of the same name that cannot also be true.

    Three spellings of one name are no rivals. Ada and Alan Lovelace are, for A. Lovelace.
    """
    likely = {match.nums for match in matches if match.odds > 0}
    by_name: dict[tuple[int, int], list[tuple[float, int]]] = defaultdict(list)
    for match in matches:
        for side in (0, 1):
            by_name[match.nums[side], match.names[side]].append((match.odds, match.nums[1 - side]))
    for each in by_name.values():
        each.sort(reverse=True)

    for match in matches:
        against = 0.0
        for side in (0, 1):
            partner = match.nums[1 - side]
            for odds, rival in by_name[match.nums[side], match.names[side]][:_RIVALS]:
                both = (min(partner, rival), max(partner, rival))
                is_open = rival != partner and both not in likely
                if is_open and (match.is_vague[side] or both in conflicts):
                    against += exp(odds)
        own = exp(match.odds)
        if against > max(own / 4, 0.5):
            match.reasons.append("Another entity also matches one of them.")
        yield own / (1 + own + against), match
