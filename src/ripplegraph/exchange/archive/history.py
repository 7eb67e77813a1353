"""An archive's statements: copied with their ids and record times, or joined to other ones."""

import json
from collections.abc import Mapping
from typing import Any

import numpy as np

from ripplegraph.exchange.archive.subjects import Subjects
from ripplegraph.model.arrays import Array, compact, locate
from ripplegraph.model.entries import KINDS
from ripplegraph.model.errors import InvalidInputError
from ripplegraph.model.names import fact_id, statement_of
from ripplegraph.model.statements import STORED_COLUMNS, Details, Kind, Method, Statements
from ripplegraph.model.time import OPEN
from ripplegraph.space.session import WriteSession
from ripplegraph.store import premises, statements, tags, terms
from ripplegraph.store.tags import Tally
from ripplegraph.writing.repeats import matched
from ripplegraph.writing.tags import are_tallies

_KINDS = {name: kind for kind, name in enumerate(KINDS)}
_METHODS = {method.name.lower(): int(method) for method in Method}
_GAPS_KEPT = 2_000_000
"""Beyond ten for each statement. More are closed up, since a space's numbers can run out."""


class History:
    def __init__(
        self,
        session: WriteSession,
        subjects: Subjects,
        memory_nums: Mapping[str, int],
        context: str | None,
    ) -> None:
        self._session, self._tx = session, session.tx
        self._subjects, self._memory_nums, self._context = subjects, memory_nums, context
        self._parts: list[Statements] = []
        self._details: dict[int, Details] = {}

    def add(self, batch: list[dict[str, Any]]) -> None:
        tx, real = self._tx, [each for each in batch if "source" in each]
        names = list({each["relation"]: 0 for each in real})
        known = self._session.adjacency.vocabulary
        relations = dict(zip(names, terms.number_relations(tx, known, names), strict=True))
        names = list({each["context"]: 0 for each in real})
        numbers = terms.number_contexts(tx, [self._context or each for each in names])
        contexts = dict(zip(names, numbers, strict=True))
        columns: dict[str, list[Any]] = {
            name: [each.get(name, STORED_COLUMNS[name][1]) for each in batch]
            for name in ("confidence", "valid_at", "invalid_at", "about", "created_at")
        }
        for end in ("source", "target"):
            columns[end] = [self._subjects[each[end]] if end in each else -1 for each in batch]
        for name, table in (("relation", relations), ("context", contexts), ("method", _METHODS)):
            columns[name] = [table.get(each.get(name, ""), 0) for each in batch]
        rows = Statements.of(
            len(batch),
            num=[each["id"] for each in batch],
            kind=[_KINDS[each["type"]] for each in batch],
            digest=[*map(self._digest, batch)],
            **columns,
        )
        self._parts.append(rows.compacted())

    def copy(self) -> None:
        tx, rows = self._tx, self._checked_rows()
        if not len(rows):
            return
        written = rows.num
        is_sparse = written[-1] > _GAPS_KEPT + 10 * len(rows)
        nums = np.arange(len(rows), dtype=np.int32) if is_sparse else np.array(written)
        recorded = np.maximum.accumulate(np.minimum(rows.created_at, tx.now))
        rows = self._renumbered(rows, written, nums).replace(num=nums, created_at=recorded)
        tx.allot("statements", int(nums[-1]) + 1)
        statements.append(tx, rows, self._details, None)
        self._file_premises(rows)
        self._session.start_afresh(rows)
        tallies = rows.where(are_tallies(self._session, rows))
        counted = zip(tallies.pair.tolist(), tallies.num.tolist(), strict=True)
        tags.save(tx, {pair: Tally(0, num) for pair, num in counted})

    def join(self) -> int:
        """Recorded as of now, each kind after those that it may be about. Counts the known."""
        session, rows = self._session, self._checked_rows()
        nums, known = np.full(len(rows), -1, np.int32), 0
        is_wanted = (rows.source >= 0) & (rows.target >= 0) & ~are_tallies(session, rows)
        is_claim, is_derived = rows.kind == Kind.CLAIM, rows.method == Method.TRANSITIVE
        for turn in (
            is_claim & ~is_derived,
            is_claim & is_derived,
            (rows.kind == Kind.END) | (rows.kind == Kind.REPLACEMENT),
            rows.kind == Kind.RETRACTION,
        ):
            has_subject = is_claim | (nums[locate(rows.num, rows.about)[0]] >= 0)
            places = (turn & is_wanted & has_subject).nonzero()[0]
            part = self._renumbered(rows.take(places), rows.num, nums)
            nums[places] = found = matched(session, part)
            known += int(np.count_nonzero(found >= 0))
            if len(part := part.where(found < 0)):
                appended = session.append(part, self._details)
                nums[places[found < 0]] = appended.num
                self._file_premises(appended)
        return known

    def _digest(self, entry: dict[str, Any]) -> int:
        if not ("text" in entry or "properties" in entry or "memory" in entry):
            return 0
        memory = self._memory_nums.get(entry.get("memory", ""))
        return self._filed(Details.of(entry.get("text"), entry.get("properties"), memory))

    def _filed(self, details: Details) -> int:
        if digest := details.digest:
            self._details[digest] = details
        return digest

    def _checked_rows(self) -> Statements:
        rows, self._parts = Statements.concatenate(self._parts), []
        at, has_subject = locate(rows.num, rows.about)
        is_claim = rows.kind == Kind.CLAIM
        may_be_its_subject = is_claim[at] | (
            (rows.kind == Kind.RETRACTION) & (rows.kind[at] == Kind.REPLACEMENT)
        )
        faults = {
            "is out of order": np.diff(rows.num, prepend=-1) <= 0,
            "is not about a claim": ~is_claim & ~(has_subject & may_be_its_subject),
            "is a claim about another": is_claim & (rows.about >= 0),
            "ends before it starts": is_claim & (rows.invalid_at <= rows.valid_at),
            "has no `invalid_at`": np.isin(rows.kind, (Kind.END, Kind.REPLACEMENT))
            & (rows.invalid_at == OPEN),
        }
        for fault, has_it in faults.items():
            if has_it.any():
                raise _damaged(rows.num[has_it][0], fault)
        inferred = rows.where(is_claim & (rows.method >= Method.SEMANTIC))
        stated = rows.num[is_claim & (rows.method != Method.TRANSITIVE)]
        for num, method, digest in zip(inferred.num, inferred.method, inferred.digest, strict=True):
            if method == Method.SEMANTIC:
                is_whole = isinstance(self._properties(digest).get("similarity"), int | float)
            else:
                chain = self._chain(digest)
                is_whole = len(chain) > 0 and bool(locate(stated, chain)[1].all())
            if not is_whole:
                raise _damaged(num, "has lost what it was inferred from")
        return rows

    def _renumbered(self, rows: Statements, written: Array, nums: Array) -> Statements:
        """With the statements that they refer to under their new numbers."""
        about = np.where(rows.about < 0, rows.about, nums[locate(written, rows.about)[0]])
        digests = np.array(rows.digest)
        for at in ((rows.kind == Kind.CLAIM) & (rows.method == Method.TRANSITIVE)).nonzero()[0]:
            chain = nums[written.searchsorted(self._chain(digests[at]))].tolist()
            digests[at] = self._filed(Details.of(None, {"premises": [*map(fact_id, chain)]}, None))
        return rows.replace(about=compact(about), digest=compact(digests))

    def _file_premises(self, rows: Statements) -> None:
        derived = rows.where((rows.kind == Kind.CLAIM) & (rows.method == Method.TRANSITIVE))
        if chains := [self._chain(each) for each in derived.digest]:
            premises.add(self._tx, np.concatenate(chains), derived.num.repeat([*map(len, chains)]))

    def _properties(self, digest: int) -> dict[str, Any]:
        found: dict[str, Any] = json.loads(self._details.get(digest, Details()).properties or "{}")
        return found

    def _chain(self, digest: int) -> Array:
        cited = self._properties(digest).get("premises")
        nums = [statement_of(str(each)) for each in cited] if isinstance(cited, list) else []
        return np.array([-1 if num is None or num >= 2**30 else num for num in nums], np.int32)


def _damaged(num: int, fault: str) -> InvalidInputError:
    return InvalidInputError(f"Its statement {fact_id(num)} {fault}. Mend it, or export it again.")
