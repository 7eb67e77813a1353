"""From rows of the log to facts as callers see them."""

import json
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

import numpy as np

from ripplegraph.graph.timeline import contested, fact_spans, meanwhile, over_facts, true_ends
from ripplegraph.index.adjacency.belief import Belief
from ripplegraph.model.arrays import Array, distinct, locate, merged
from ripplegraph.model.errors import NotFoundError
from ripplegraph.model.names import CO_OCCURS, fact_id, statement_of
from ripplegraph.model.shapes import Fact
from ripplegraph.model.statements import Kind, Method, Statements
from ripplegraph.model.time import NEVER, OPEN, format_bound, format_time
from ripplegraph.space.view import View
from ripplegraph.store import entities, memories, statements, tags, terms
from ripplegraph.store.transaction import Transaction

_METHOD_NAMES = [method.name.lower() for method in Method]
_EVIDENCE_READ = 100
"""Of a fact that was stated more often, only the latest wordings and memories are reported."""


def claim_named(belief: Belief, identifier: str) -> Statements:
    """The one row that a fact id stands for. Any statement of a fact names it, for ever."""
    num = statement_of(identifier)
    if num is not None and num < belief.horizon:
        row = belief.rows(np.array([num]))
        if len(row) and row.kind[0] == Kind.FORGOTTEN:
            row = belief.known_rows(row.about)
        if len(row) and row.kind[0] == Kind.CLAIM:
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
    around = belief.rows(belief.same_pair(in_part))
    return belief.rows(
        merged(rows.num, around.num[locate(distinct(in_part.shared), around.shared)[1]])
    )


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
    facts = dict(_facts(view, rows))
    return [facts[fact] for fact in rows.fact[rows.num.searchsorted(nums)].tolist()]


def _facts(view: View, rows: Statements) -> Iterator[tuple[int, Fact]]:
    tx, vocabulary = view.tx, view.belief.vocabulary
    starts, ends = fact_spans(rows)
    sources, targets = true_ends(rows, vocabulary.rules)
    labels = entities.labels(tx, {*sources.tolist(), *targets.tolist()})
    contexts, evidence = _contexts(tx, rows), _evidence(tx, rows)
    conflicts = conflicts_among(view, rows)
    columns = (
        *(rows.num, sources, rows.relation, targets, starts, ends, rows.created_at),
        over_facts(rows, np.maximum, rows.invalid_at),
        over_facts(rows, np.maximum, rows.confidence),
        over_facts(rows, np.minimum, rows.method),
        expiries(view.belief, rows),
    )
    relations = {
        num: vocabulary.true_name(vocabulary.names[num]) for num in set(rows.relation.tolist())
    }
    is_first, together = rows.fact == rows.num, _memories_shared(view, rows)
    for fields in zip(*(column[is_first].tolist() for column in columns), strict=True):
        num, source, relation, target, start, end, created_at, *rest = fields
        stated_end, confidence, method, expired_at = rest
        text, properties, episodes = evidence.get(num) or (None, {}, [])
        weight = stated if isinstance(stated := properties.get("weight"), int | float) else None
        fact = Fact(
            id=fact_id(num),
            source=labels[source][0],
            relation=relations[relation],
            target=labels[target][0],
            source_name=labels[source][1],
            target_name=labels[target][1],
            text=text,
            contexts=sorted(contexts[num]),
            confidence=confidence,
            weight=together.get(num, 0) + (weight or 0) or (1.0 if weight is None else weight),
            method=_METHOD_NAMES[method],
            properties=properties,
            episodes=episodes,
            valid_at=format_bound(start),
            invalid_at=format_bound(stated_end if end == NEVER else end),
            created_at=format_time(created_at),
            expired_at=format_bound(expired_at),
            current=start <= view.now < end,
            conflict=num in conflicts,
            retracted=end == NEVER,
        )
        yield num, fact


def _memories_shared(view: View, rows: Statements) -> dict[int, int]:
    """For each fact that two tags occur together, on how many memories they do."""
    relation = view.belief.vocabulary.numbers.get(CO_OCCURS)
    if relation is None or not len(rows := rows.where(rows.relation == relation)):
        return {}
    counts = tags.shared(view.tx, rows.source, rows.target) * (rows.until > NEVER)
    return dict(zip(rows.fact.tolist(), counts.tolist(), strict=True))


def _contexts(tx: Transaction, rows: Statements) -> dict[int, set[str]]:
    names, contexts = terms.context_names(tx, set(rows.context.tolist())), defaultdict(set)
    for fact, context in zip(rows.fact.tolist(), rows.context.tolist(), strict=True):
        contexts[fact].add(names[context])
    return contexts


def _evidence(tx: Transaction, rows: Statements) -> dict[int, tuple[Any, Any, list[str]]]:
    """For each fact that has any: its latest wording, its merged properties and its memories."""
    if not len(detailed := rows.digest.nonzero()[0]):
        return {}
    members = defaultdict(list)
    for fact, num in zip(rows.fact[detailed].tolist(), rows.num[detailed].tolist(), strict=True):
        members[fact].append(num)
    details = statements.details(
        tx, [num for own in members.values() for num in own[-_EVIDENCE_READ:]]
    )
    ids = memories.ids(tx, {each.memory for each in details.values() if each.memory is not None})
    evidence = {}
    for fact, nums in members.items():
        text, properties, episodes = None, {}, {}
        for each in (details[num] for num in nums[-_EVIDENCE_READ:]):
            text = each.text or text
            properties.update(json.loads(each.properties or "{}"))
            if each.memory in ids:
                episodes[ids[each.memory]] = True
        evidence[fact] = text, properties, list(episodes)
    return evidence


def conflicts_among(view: View, rows: Statements) -> set[int]:
    """The facts among these rows that share their time with another value of an exclusive relation.

    For a fact that holds at the time asked about, only that time counts.
    """
    belief, rules = view.belief, view.belief.vocabulary.rules
    if not (exclusive := rules.exclusive[rows.relation]).any():
        return set()
    rows = rows.where(exclusive & (rows.until > rows.valid_at))
    if not len(rows):
        return set()
    rivals = belief.rows(belief.rivals(rows))
    rivals = rivals.where(meanwhile(rivals, rows))
    return set(contested(rivals, rules, view.moment).tolist()).intersection(rows.fact.tolist())
