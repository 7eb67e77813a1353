"""A transitive statement holds only while its premises do. Each write ends by seeing to that."""

import json
from collections import defaultdict
from typing import NamedTuple

import numpy as np

from ripplegraph.graph.timeline import triples
from ripplegraph.model.arrays import Array, distinct, united
from ripplegraph.model.names import fact_id, statement_of
from ripplegraph.model.statements import AUTOMATIC, Details, Kind, Method, Statements
from ripplegraph.model.time import NEVER
from ripplegraph.space.session import WriteSession
from ripplegraph.store import premises, statements


class _Claim(NamedTuple):
    source: int
    target: int
    start: int
    end: int
    confidence: float


def records_about(
    session: WriteSession, rows: Statements, kind: Kind, method: Method = Method.MANUAL
) -> Statements:
    """Filed under the entities that the rows were written with, so that unmerging is exact."""
    if session.tx.head.merges:
        rows = statements.as_written(session.tx, rows)
    same = {name: rows.columns[name] for name in ("source", "relation", "target", "context")}
    return Statements.of(len(rows), kind=kind, method=method, about=rows.num, **same)


def derive(session: WriteSession, rows: Statements, chains: list[list[int]]) -> Statements:
    """Append transitive claims, each with its premises in order."""
    details = [Details.of(None, {"premises": [*map(fact_id, chain)]}, None) for chain in chains]
    digests = [each.digest for each in details]
    rows = rows.replace(digest=np.array(digests, np.int64))
    appended = session.append(rows, dict(zip(digests, details, strict=True)))
    every = np.array([num for chain in chains for num in chain], np.int32)
    premises.add(session.tx, every, appended.num.repeat([len(chain) for chain in chains]))
    return appended


def follow_premises(session: WriteSession) -> None:
    tx = session.tx
    added = range(tx.began_at.statements, tx.head.statements)
    if not tx.began_at.premises or not (added or session.resettled):
        return
    belief = session.adjacency.belief
    if len(added) < max(tx.began_at.premises, 1000):
        rows = belief.rows(np.arange(added.start, added.stop))
        rows = rows.where((rows.method != Method.TRANSITIVE) | (rows.kind != Kind.CLAIM))
        # One that was cut short may have reopened, though none of its premises has changed.
        changed = united(belief.kin(rows), *session.resettled)
        nums = united(changed, np.array(premises.resting_on(tx, changed.tolist()), np.int32))
    else:
        nums = np.array(premises.resting_on(tx, None), np.int32)
    rows = belief.rows(nums)
    if len(derived := rows.where((rows.method == Method.TRANSITIVE) & (rows.until > NEVER))):
        _revise(session, derived)


def _revise(session: WriteSession, derived: Statements) -> None:
    belief, nums = session.adjacency.belief, derived.num.tolist()
    details = statements.details(session.tx, nums)
    cited = (json.loads(details[num].properties or "{}")["premises"] for num in nums)
    chains = [[statement_of(each) or 0 for each in own] for own in cited]
    standing = _standing(session, distinct(np.array([num for own in chains for num in own])))
    ends = derived.tuples("source", "target")
    wanted = [
        _concluded([standing.get(num) for num in chain], *pair)
        for chain, pair in zip(chains, ends, strict=True)
    ]
    start, end, confidence = map(np.array, zip(*wanted, strict=True))

    causes = belief.rows(distinct(derived.cause[derived.cause >= 0]))
    was_ended = np.isin(derived.cause, causes.num[causes.method != AUTOMATIC])
    end = np.where(was_ended, np.minimum(end, derived.until), end)
    holds = start < end
    is_same = holds & (start == derived.valid_at) & (confidence == derived.confidence)
    is_same &= end <= derived.until
    sooner = is_same & (end < derived.until)
    records = records_about(session, derived.where(sooner), Kind.END, AUTOMATIC)
    records = records.replace(invalid_at=end[sooner])
    session.append(
        records + records_about(session, derived.where(~is_same), Kind.RETRACTION, AUTOMATIC)
    )
    if len(again := (holds & ~is_same & ~was_ended).nonzero()[0]):
        rows = derived.replace(valid_at=start, invalid_at=end, confidence=confidence)
        rows = statements.as_written(session.tx, rows.take(again))
        derive(session, rows, [chains[at] for at in again])


def _standing(session: WriteSession, nums: Array) -> dict[int, _Claim]:
    """Each premise that lives. For a retracted one, another claim of its triple stands in."""
    belief = session.adjacency.belief
    rows, rules = belief.rows(belief.same_pair(belief.rows(nums))), belief.vocabulary.rules
    claims = map(_Claim._make, rows.tuples("source", "target", "valid_at", "until", "confidence"))
    is_live = (rows.until > NEVER) & (rows.method != Method.TRANSITIVE)
    triple_of = dict(zip(rows.num.tolist(), triples(rows, rules).tolist(), strict=True))
    live: dict[int, dict[int, _Claim]] = defaultdict(dict)
    for (num, triple), claim, lives in zip(triple_of.items(), claims, is_live, strict=True):
        if lives:
            live[triple][num] = claim
    return {
        num: own.get(num) or max(own.values(), key=lambda each: (each.end, each.confidence))
        for num in nums.tolist()
        if (own := live[triple_of[num]])
    }


def _concluded(chain: list[_Claim | None], source: int, target: int) -> tuple[int, int, float]:
    """The start, the end and the confidence. A broken chain holds at no time."""
    claims, at, confidence = [each for each in chain if each], source, 1.0
    for claim in claims:
        at = {claim.source: claim.target, claim.target: claim.source}.get(at, -1)
        confidence = float(np.round(confidence * claim.confidence, 6))
    if len(claims) < len(chain) or at != target or source == target:
        return NEVER, NEVER, 0.0
    return max(each.start for each in claims), min(each.end for each in claims), confidence
