"""Notes on what an import stored but a read will not show, because it is part of one fact."""

from collections import defaultdict
from collections.abc import Iterator, Mapping

import numpy as np

from ripplegraph.exchange.staging import Staging
from ripplegraph.model.arrays import Array, distinct, is_constant, locate
from ripplegraph.model.statements import Details, Statements
from ripplegraph.model.time import NEVER, OPEN, UNKNOWN
from ripplegraph.space.facts import read_facts, whole_facts
from ripplegraph.space.session import WriteSession
from ripplegraph.space.view import View
from ripplegraph.store import statements, terms

_CLAIM = ("source", "relation", "target", "valid_at")


def overlap_notes(
    session: WriteSession, rows: Statements, claims: Array, staging: Staging
) -> Iterator[str]:
    """`rows` are all of the import's, new or not, and `claims` their numbers in the store."""
    # One record is a row for each of its memories, and those that are absent leave equal rows.
    cited = [details.digest for details, _ in staging.evidence.values()]
    yield from _repeats(session, claims[~np.isin(rows.digest, cited)] if cited else claims)
    has_more = (rows.digest != 0) | (rows.valid_at != UNKNOWN) | (rows.invalid_at != OPEN)
    if not has_more.any():
        return
    belief, nums = session.adjacency.belief, distinct(claims[has_more])
    given = belief.rows(nums.astype(np.int32))
    if not len(given := given.where((given.shared >= 0) & (given.until > NEVER))):
        return
    whole = whole_facts(belief, given)
    whole = whole.where(whole.until > NEVER)
    outlasted = _outlasted(given, whole)
    if len(outlasted):
        yield _still_open(session, outlasted)
    others = whole.where(~locate(distinct(outlasted.fact), whole.fact)[1])
    if facts := _with_hidden_details(session, others, staging.details):
        yield (
            f"Facts that several rows state with different dates, texts or properties: "
            f"{len(facts):,}, such as {_named(session, facts[0])}. Each is one fact, which shows "
            "the earliest start and the last row's values; nothing is summed. An export to .jsonl "
            "has every row. To keep events such as payments apart, make each an entity."
        )


def _repeats(session: WriteSession, claims: Array) -> Iterator[str]:
    if (claims[1:] > claims[:-1]).all():
        return
    ordered = np.sort(claims)
    if len(again := ordered[1:][ordered[1:] == ordered[:-1]]):
        yield (
            f"Rows that repeat another exactly were stored once: {len(again):,}, such as "
            f"{_named(session, again.item(0))}. If their number matters, give it as a weight."
        )


def _outlasted(given: Statements, whole: Statements) -> Statements:
    """The open claims that the import has with an end, under another context."""
    if is_constant(whole.context):
        return whole.take(np.arange(0))
    ended = given.where(given.invalid_at < OPEN)
    contexts = dict(zip(ended.tuples(*_CLAIM), ended.context.tolist(), strict=True))
    still = whole.where(whole.until == OPEN)
    pairs = zip(still.tuples(*_CLAIM), still.context.tolist(), strict=True)
    return still.where(np.array([contexts.get(key, own) != own for key, own in pairs], bool))


def _still_open(session: WriteSession, rows: Statements) -> str:
    [context] = terms.context_names(session.tx, {rows.context.item(0)}).values()
    return (
        f"Facts that this import ends still hold, because another context states them without an "
        f"end: {len(distinct(rows.fact)):,}, such as {_named(session, rows.num.item(0))} in "
        f"{context!r}. If this is a newer copy of that source, import it with `context` "
        f"(--context) {context!r}. Otherwise end them with end_fact."
    )


def _with_hidden_details(
    session: WriteSession, rows: Statements, staged: Mapping[int, Details]
) -> list[int]:
    earlier = [num for num, each in rows.tuples("num", "digest") if each and each not in staged]
    stored = statements.details(session.tx, earlier)
    said: dict[tuple[int, int], set[object]] = defaultdict(set)
    claims = rows.tuples("valid_at", "num", "digest")
    for fact, (start, num, digest) in zip(rows.fact.tolist(), claims, strict=True):
        text, properties, _ = staged.get(digest) or stored.get(num) or Details()
        for part, value in enumerate((None if start == UNKNOWN else start, text, properties)):
            if value is not None:
                said[fact, part].add(value)
    return sorted({fact for (fact, _), values in said.items() if len(values) > 1})


def _named(session: WriteSession, claim: int) -> str:
    [fact] = read_facts(View(session), [claim])
    return repr(" ".join(each[:60] for each in (fact.source_name, fact.relation, fact.target_name)))
