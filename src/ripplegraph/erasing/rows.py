"""Which statements go with some claims, and what becomes of the facts that they were part of."""

import json
from itertools import compress
from typing import NamedTuple

import numpy as np

from ripplegraph.graph.timeline import fact_spans, settle
from ripplegraph.model.arrays import NO_NUMBERS, Array, distinct, locate, run_starts, united
from ripplegraph.model.names import fact_id, statement_of
from ripplegraph.model.statements import AUTOMATIC, Details, Kind, Method, Statements
from ripplegraph.model.time import NEVER
from ripplegraph.space.session import WriteSession
from ripplegraph.store import erasing, premises, statements


class Outcome(NamedTuple):
    """Each fact is given by one of its claims."""

    removed: Array
    kept: Array
    """Facts that lose a statement and stand on another."""
    reopened: Array
    kin: Array
    """The statements that stay, and whose verdicts may change."""


class DoomedRows:
    """Grows as claims are added, and then is removed at once."""

    def __init__(self, session: WriteSession) -> None:
        self._session, self._belief = session, session.adjacency.belief
        self.all = self._belief.layers.all_rows()
        self.is_doomed = np.zeros(len(self.all), bool)
        """By position in `all`, as are the other masks."""
        is_sign = self.all.kind == Kind.FORGOTTEN
        self._records = ((self.all.about >= 0) & ~is_sign).nonzero()[0]
        self._signs = self.all.where(is_sign)

    @property
    def nums(self) -> Array:
        nums: Array = self.all.num[self.is_doomed]
        return nums

    @property
    def is_staying(self) -> Array:
        staying: Array = ~self.is_doomed & (self.all.kind != Kind.FORGOTTEN)
        return staying

    def positions(self, nums: Array | list[int]) -> Array:
        """Where the rows with these numbers stand in `all`, which must have them."""
        return locate(self.all.num, np.asarray(nums, np.int32))[0]

    def add(self, which: Array) -> None:
        """With what is derived from them, and the records that end or retract any of that."""
        self.is_doomed[which] = True
        groundless = [num for num, chain in self._chains().items() if -1 in chain]
        self.is_doomed[self.positions(groundless)] = True
        for _ in ("records", "retractions of records"):
            self.is_doomed[self._records] |= self._are_doomed(self.all.about[self._records])
        self.is_doomed[self.positions(self._inherited_ends().num)] = False

    def outcome(self) -> Outcome:
        doomed = self.all.where(self.is_doomed)
        claims = doomed.where(doomed.kind == Kind.CLAIM)
        heirs = self._heirs(claims.num)
        rules = self._belief.vocabulary.rules
        entangled = doomed.where(doomed.tangled | rules.exclusive[doomed.relation])
        before = self._belief.rows(self._belief.kin(entangled) if len(entangled) else NO_NUMBERS)
        stays, ends = ~self._are_doomed(before.num), self._inherited_ends()
        about = np.array(before.about)
        about[before.num.searchsorted(ends.num)] = ends.about
        after = settle(before.replace(about=about).where(stays), rules)
        is_later = fact_spans(after)[1] > fact_spans(before)[1][stays]
        return Outcome(
            removed=distinct(claims.fact[heirs < 0]),
            kept=distinct(heirs[heirs >= 0]),
            reopened=distinct(after.fact[is_later & (after.until > NEVER)]),
            kin=after.num,
        )

    def remove(self) -> Statements:
        """Returns the rows that are left."""
        tx, rows = self._session.tx, self.all
        ends, chains = self._inherited_ends(), self._chains()
        if len(ends):
            subjects = statements.as_written(tx, rows.take(self.positions(ends.about)))
            erasing.refile(tx, subjects.replace(num=ends.num, about=subjects.num))

        old_signs = self._signs.where(self._are_doomed(self._signs.about))
        claims = rows.where(self.is_doomed & (rows.kind == Kind.CLAIM) & (rows.shared >= 0))
        signs = claims + old_signs
        heirs = self._heirs(np.concatenate((claims.num, old_signs.about)))
        erasing.delete_statements(tx, united(self.nums, old_signs.num))
        # A fact's id is that of its first claim, so a later one was never given out.
        erasing.forward(tx, signs.where(signs.num < heirs), heirs[signs.num < heirs])

        chains = dict(compress(chains.items(), ~self._are_doomed([*chains])))
        cited = {num: {"premises": [*map(fact_id, chain)]} for num, chain in chains.items()}
        erasing.recite(tx, {num: Details.of(None, each, None) for num, each in cited.items()})
        pairs = [(premise, num) for num, chain in chains.items() for premise in chain]
        premises.add(tx, *np.array(pairs, np.int32).reshape(-1, 2).T)

        is_as_it_was = self.is_staying
        rewritten = united(ends.num, signs.num, self._signs.num, np.array([*chains], np.int32))
        is_as_it_was[self.positions(rewritten)] = False
        left = rows.where(is_as_it_was) + statements.by_num(tx, rewritten)
        return left.take(left.num.argsort(kind="stable")).compacted()

    def _are_doomed(self, nums: Array | list[int]) -> Array:
        return locate(self.nums, np.asarray(nums, np.int32))[1]

    def _heirs(self, claims: Array, among: Array | bool = True) -> Array:
        """For each doomed claim, the first that stays in its fact, or -1."""
        staying = (
            (self.all.shared >= 0) & (self.all.kind == Kind.CLAIM) & ~self.is_doomed & among
        ).nonzero()[0]
        staying = staying[self.all.shared[staying].argsort(kind="stable")]
        staying = staying[run_starts(self.all.shared[staying])]
        at, has_heir = locate(self.all.shared[staying], self.all.shared[self.positions(claims)])
        heirs: Array = np.append(self.all.num[staying], -1)[np.where(has_heir, at, -1)]
        return heirs

    def _chains(self) -> dict[int, list[int]]:
        """The premises of the derived claims that lose one, with its heir in its place."""
        tx = self._session.tx
        derived = premises.resting_on(tx, self.nums.tolist()) if tx.head.premises else []
        chains = {
            num: [statement_of(each) or 0 for each in json.loads(own.properties or "")["premises"]]
            for num, own in statements.details(tx, derived).items()
        }
        cited = np.array([num for own in chains.values() for num in own], np.int32)
        lost = cited[self._are_doomed(cited)]
        # A derived claim is no premise: it could end up resting on itself.
        stated = self._heirs(lost, among=self.all.method != Method.TRANSITIVE)
        heirs = dict(zip(lost.tolist(), stated.tolist(), strict=True))
        return {num: [heirs.get(each, each) for each in own] for num, own in chains.items()}

    def _inherited_ends(self) -> Statements:
        """An end that was filed on a doomed claim still holds for another claim that it ended."""
        rows = self.all
        ended = ((rows.cause >= 0) & ~self.is_doomed & (rows.kind == Kind.CLAIM)).nonzero()[0]
        causes = rows.take(self.positions(rows.cause[ended]))
        is_stated_end = (causes.kind == Kind.END) & (causes.method != AUTOMATIC)
        is_orphaned = is_stated_end & self._are_doomed(causes.about)
        causes = causes.replace(about=rows.num[ended]).where(is_orphaned)
        return causes.take(np.unique(causes.num, return_index=True)[1])
