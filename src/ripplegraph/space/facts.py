"""From rows of the log to facts as callers see them."""

import json
from collections import defaultdict
from collections.abc import Iterable
from typing import Any

import numpy as np

from ripplegraph.graph.timeline import fact_spans, over_facts, slot_entries
from ripplegraph.index.adjacency.belief import Belief
from ripplegraph.model.arrays import Array, distinct, locate
from ripplegraph.model.errors import NotFoundError
from ripplegraph.model.names import fact_id, statement_of
from ripplegraph.model.shapes import Fact
from ripplegraph.model.statements import Details, Kind, Method, Statements
from ripplegraph.model.time import NEVER, OPEN, format_bound, format_time
from ripplegraph.space.view import View
from ripplegraph.store import entities, memories, statements, terms

_METHOD_NAMES = [method.name.lower() for method in Method]
_EVIDENCE_READ = 100
"""Of a fact that was stated more often, only the latest wordings and memories are reported."""


def claim_named(belief: Belief, identifier: str) -> Statements:
    """The one row that a fact id stands for. Any statement of a fact names it, for ever."""
    num = statement_of(identifier)
    if num is not None and num < belief.horizon:
        row = belief.rows(np.array([num]))
        if row.kind[0] == Kind.CLAIM:
            return row
    raise NotFoundError(
        f"No fact has the id {identifier!r}. Ids look like fact:12, and come with every fact that "
        "is returned."
    )


def whole_facts(belief: Belief, rows: Statements) -> Statements:
    """All the claims of the facts that these claims belong to."""
    in_part = rows.where(rows.shared >= 0)
    if not len(in_part):
        return rows
    around = belief.rows(distinct(np.concatenate((rows.num, belief.same_pair(in_part)))))
    return around.where(locate(distinct(rows.fact), around.fact)[1])


def expiries(belief: Belief, rows: Statements) -> Array:
    """For each row of whole facts, when the store learned of its fact's end. OPEN without one."""
    if rows.until.min(initial=OPEN) == OPEN:
        return rows.until
    learned = np.array(rows.created_at)
    if len(caused := (rows.cause >= 0).nonzero()[0]):
        causes = belief.layers.rows(distinct(rows.cause[caused]))
        recorded = np.array(causes.created_at)
        by_next_value = (causes.kind == Kind.CLAIM).nonzero()[0]
        for relation in distinct(causes.relation[by_next_value]).tolist():
            since = belief.vocabulary.exclusive_since(belief.vocabulary.names[relation])
            own = by_next_value[causes.relation[by_next_value] == relation]
            recorded[own] = np.maximum(recorded[own], since)
        at = causes.num.searchsorted(rows.cause[caused])
        learned[caused] = np.maximum(learned[caused], recorded[at])
    is_last = (rows.until == fact_spans(rows)[1]) & (rows.until < OPEN)
    return over_facts(rows, np.minimum, np.where(is_last, learned, OPEN))


def read_facts(view: View, claims: Array | list[int]) -> list[Fact]:
    """The fact of each claim, in the same order."""
    nums = np.asarray(claims, np.int32)
    if not len(nums):
        return []
    rows = whole_facts(view.belief, view.belief.rows(distinct(nums)))
    facts = _FactReader(view, rows).facts()
    return [facts[fact] for fact in rows.fact[rows.num.searchsorted(nums)].tolist()]


class _FactReader:
    def __init__(self, view: View, rows: Statements) -> None:
        self._view = view
        self._vocabulary = view.belief.vocabulary
        self._column = {name: column.tolist() for name, column in rows.columns.items()}
        self._members: dict[int, list[int]] = defaultdict(list)
        for at, fact in enumerate(rows.fact.tolist()):
            self._members[fact].append(at)

        tx, column = view.tx, self._column
        self._labels = entities.labels(tx, {*column["source"], *column["target"]})
        self._contexts = terms.context_names(tx, set(column["context"]))
        latest = (at for members in self._members.values() for at in members[-_EVIDENCE_READ:])
        detailed = [column["num"][at] for at in latest if column["digest"][at]]
        self._details = statements.details(tx, detailed)
        sources = {each.memory for each in self._details.values() if each.memory is not None}
        self._memory_ids = memories.ids(tx, sources) if sources else {}
        self._expiries = expiries(view.belief, rows).tolist()
        self._conflicts = _conflicts(view, rows)

    def facts(self) -> dict[int, Fact]:
        return {fact: self._fact(fact, members) for fact, members in self._members.items()}

    def _fact(self, fact: int, members: list[int]) -> Fact:
        column, first = self._column, members[0]

        def values(name: str) -> list[Any]:
            return [column[name][at] for at in members]

        written = self._vocabulary.names[column["relation"][first]]
        relation = self._vocabulary.true_name(written)
        source, target = (
            self._labels[column["source"][first]],
            self._labels[column["target"][first]],
        )
        if relation != written:
            source, target = target, source
        start, end = min(values("valid_at")), max(values("until"))
        details = [self._details[num] for num in values("num") if num in self._details]
        properties = _merged_properties(details)
        weight = properties.get("weight")
        episodes = (self._memory_ids[each.memory] for each in details if each.memory is not None)
        return Fact(
            id=fact_id(fact),
            source=source[0],
            relation=relation,
            target=target[0],
            source_name=source[1],
            target_name=target[1],
            text=next((each.text for each in reversed(details) if each.text), None),
            contexts=sorted({self._contexts[context] for context in values("context")}),
            confidence=max(values("confidence")),
            weight=weight if isinstance(weight, int | float) else 1.0,
            method=_METHOD_NAMES[min(values("method"))],
            properties=properties,
            episodes=list(dict.fromkeys(episodes)),
            valid_at=format_bound(start),
            invalid_at=format_bound(max(values("invalid_at")) if end == NEVER else end),
            created_at=format_time(column["created_at"][first]),
            expired_at=format_bound(self._expiries[first]),
            current=start <= self._view.now < end,
            conflict=fact in self._conflicts,
            retracted=end == NEVER,
        )


def _merged_properties(details: Iterable[Details]) -> dict[str, Any]:
    merged: dict[str, Any] = {}
    for each in details:
        merged.update(json.loads(each.properties or "{}"))
    return merged


def _conflicts(view: View, rows: Statements) -> set[int]:
    """The facts among these rows that share their time with another value of an exclusive relation.

    For a fact that holds at the time asked about, only that time counts.
    """
    belief = view.belief
    if not belief.vocabulary.rules.exclusive[rows.relation].any():
        return set()
    rivals = belief.rows(belief.rivals(rows))
    rivals = rivals.where(rivals.until > rivals.valid_at)
    start, end = fact_spans(rivals)
    at, slot, _ = slot_entries(rivals, belief.vocabulary.rules)
    runs: dict[int, set[tuple[int, int, int]]] = defaultdict(set)
    for key, *run in zip(
        *(c.tolist() for c in (slot, start[at], end[at], rivals.fact[at])), strict=True
    ):
        runs[key].add((run[0], run[1], run[2]))
    return {
        fact for timeline in runs.values() for fact in _overlapping(sorted(timeline), view.moment)
    }


def _overlapping(runs: list[tuple[int, int, int]], moment: int) -> Iterable[int]:
    holding = sum(start <= moment < end for start, end, _ in runs)
    next_starts = [start for start, _, _ in runs[1:]] + [OPEN]
    latest_end = NEVER
    for (start, end, fact), next_start in zip(runs, next_starts, strict=True):
        if holding > 1 if start <= moment < end else start < latest_end or next_start < end:
            yield fact
        latest_end = max(latest_end, end)
