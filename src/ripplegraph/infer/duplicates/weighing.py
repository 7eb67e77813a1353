"""Adds up the evidence on each candidate pair."""

from collections.abc import Iterator
from math import log
from typing import NamedTuple

from ripplegraph.infer.duplicates import details, kinds, likeness
from ripplegraph.infer.duplicates.candidates import Candidates
from ripplegraph.infer.duplicates.likeness import SAME, Likeness
from ripplegraph.infer.duplicates.profiles import Profile, rows_of
from ripplegraph.infer.duplicates.rarity import Rarity
from ripplegraph.infer.duplicates.rivals import Match
from ripplegraph.infer.duplicates.surroundings import Surroundings
from ripplegraph.model.arrays import batches, distinct
from ripplegraph.store.transaction import Transaction

_HOPELESS = -4.0
_TYPES_DIFFER = -4.0
_SHORT = 3
"""Many things share a name of up to this many words."""
_BATCH = 20_000


class _Compared(NamedTuple):
    match: Match
    findings: tuple[details.Finding, ...]
    may_be_namesakes: bool


class Scales:
    def __init__(self, candidates: Candidates, of_names: Rarity, of_details: Rarity) -> None:
        self._candidates = candidates
        self._of_names = of_names
        self._of_details = of_details
        self._trust = details.Trust()
        self.conflicts: set[tuple[int, int]] = set()
        """Pairs whose types or details disagree."""

    def matches(self, tx: Transaction, surroundings: Surroundings) -> Iterator[Match]:
        # All are compared first, which settles how far each property is trusted.
        compared = [each for pair in self._profiles(tx) if (each := self._compare(*pair))]
        for match, found, may_be_namesakes in compared:
            findings = self._trust.weighed(found)
            match.odds += details.total(findings)
            match.reasons += details.reasons(findings)
            if any(odds < -1 for _, odds in findings):
                self.conflicts.add(match.nums)
                if may_be_namesakes:
                    match.odds = min(match.odds, -0.5)
            if match.odds <= _HOPELESS:
                continue
            if around := surroundings.compare(*match.nums):
                match.odds += around[0]
                match.reasons.append(around[1])
            if may_be_namesakes and not findings and not (around and around[0] > 0):
                match.reasons.append("The name is all that they share, and each has its own id.")
            yield match

    def _profiles(self, tx: Transaction) -> Iterator[tuple[Profile, Profile]]:
        for batch in batches(self._candidates.pairs, _BATCH):
            nums = distinct(batch.view("i4")).tolist()
            profiles = {row.num: Profile(row) for row in rows_of(tx, nums)}
            for pair in batch.tolist():
                yield profiles[pair >> 32], profiles[pair & 0xFFFFFFFF]

    def _compare(self, one: Profile, other: Profile) -> _Compared | None:
        if not (best := self._best_names(one, other)):
            return None
        found, places = best
        names = one.names[places[0]], other.names[places[1]]
        nums, odds, reasons = (one.row.num, other.row.num), found.odds, [found.reason]
        if any(places):
            reasons = [f"{names[0].text!r} and {names[1].text!r} match, by an alias or an id."]
            reasons += [found.reason] if odds < SAME else []
        if all(places):
            odds -= 2.0

        may_be_namesakes = False
        if found.identifier:
            odds -= 1.5 * log(max(self._candidates.identifiers[found.identifier] - 2, 1))
        elif one.is_record and other.is_record:
            length = min(name.length for name in names)
            may_be_namesakes = length <= _SHORT
            if odds > 0:
                odds *= min(0.2 + 0.2 * max(length - _SHORT, 0), 1)
            crowd = max(self._candidates.namesakes.item(num) for num in nums)
            if crowd > 2:
                odds -= 1.5 * log(crowd - 1)
                reasons.append(f"{crowd:,} entities have this name.")
        if kinds.differ(one.row.type, other.row.type):
            self.conflicts.add(nums)
            odds += _TYPES_DIFFER
            reasons.append(f"Their types differ: {one.row.type} and {other.row.type}.")
        if odds <= _HOPELESS - 2:
            return None
        findings = details.compare(one, other, self._of_details)
        if odds <= _HOPELESS and not findings:
            return None
        if found.odds > 2:
            self._trust.observe(findings)
        match = Match(nums, places, found.is_vague, odds, reasons)
        return _Compared(match, findings, may_be_namesakes)

    def _best_names(self, one: Profile, other: Profile) -> tuple[Likeness, tuple[int, int]] | None:
        are_people = "person" in kinds.families(one.row.type) | kinds.families(other.row.type)
        best: tuple[Likeness, tuple[int, int]] | None = None
        for first, name in enumerate(one.names):
            for second, another in enumerate(other.names):
                if first and second and name.letters != another.letters:
                    continue
                found = likeness.compare(name, another, self._of_names, are_people=are_people)
                if found and (not best or found.odds > best[0].odds + (2 if first * second else 0)):
                    best = found, (first, second)
        return best
