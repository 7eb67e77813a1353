"""Stating facts: names become entities, starts get their defaults, and replacements are filed."""

from collections.abc import Sequence
from typing import NamedTuple, NotRequired

import numpy as np
from pydantic import with_config
from typing_extensions import TypedDict

from ripplegraph.graph.timeline import settle, triples
from ripplegraph.model.arguments import (
    CONFIDENCE_WORDS,
    STRICT,
    Confidence,
    Name,
    Names,
    Properties,
    Text,
    Time,
)
from ripplegraph.model.arrays import Array
from ripplegraph.model.errors import Error, InvalidInputError
from ripplegraph.model.names import fact_id, relation_name, statement_of
from ripplegraph.model.statements import Details, Kind, Statements
from ripplegraph.model.time import OPEN, UNKNOWN, format_time, parse_end, parse_period, parse_time
from ripplegraph.space.facts import claim_named
from ripplegraph.space.resolve import expansions
from ripplegraph.space.session import WriteSession
from ripplegraph.store import statements, terms
from ripplegraph.writing.entities import Finder
from ripplegraph.writing.repeats import number_claims

DEFAULT_CONTEXT = "user"


@with_config(STRICT)
class NewFact(TypedDict):
    source: Name
    relation: Name
    target: Name
    text: NotRequired[Text | None]
    context: NotRequired[Name | None]
    confidence: NotRequired[Confidence | None]
    properties: NotRequired[Properties | None]
    valid_at: NotRequired[Time | None]
    invalid_at: NotRequired[Time | None]
    replaces: NotRequired[Names | None]


class Evidence(NamedTuple):
    """The memory that facts are stated in, if any."""

    memory: int | None = None
    occurred_at: int | None = None
    context: str = DEFAULT_CONTEXT


class Stated(NamedTuple):
    claims: Array
    """The statement of each fact that was given."""
    appended: Statements


def state(
    session: WriteSession, facts: Sequence[NewFact], finder: Finder, evidence: Evidence
) -> Stated:
    tx = session.tx
    written = dict.fromkeys(fact["relation"] for fact in facts)
    stored_as = {each: relation_for(session, each) for each in written}
    names = [stored_as[fact["relation"]] for fact in facts]
    relations = terms.number_relations(tx, session.adjacency.vocabulary, names)
    contexts = terms.number_contexts(
        tx, [fact.get("context") or evidence.context for fact in facts]
    )
    exclusive = session.adjacency.vocabulary.rules.exclusive
    default_start = tx.now if evidence.occurred_at is None else evidence.occurred_at

    ends, spans, replaced = [], [], []
    with finder.expecting(name for fact in facts for name in _names_in(fact)):
        for at, (fact, relation) in enumerate(zip(facts, relations, strict=True)):
            try:
                source, target = map(finder.as_written, (fact["source"], fact["target"]))
                ends.append((source, target))
                is_a_change = exclusive[relation] or fact.get("replaces")
                spans.append(_span(fact, default_start if is_a_change else UNKNOWN))
                for reference in fact.get("replaces") or ():
                    replaced.append(
                        (at, *_replaced(session, finder, reference, (source, relation, target)))
                    )
            except Error as error:
                raise type(error)(f"facts[{at}]: {error}") from None

    details = [Details.of(f.get("text"), f.get("properties"), evidence.memory) for f in facts]
    digests = [each.digest for each in details]
    rows = Statements.of(
        len(facts),
        source=[source for source, _ in ends],
        relation=relations,
        target=[target for _, target in ends],
        context=contexts,
        confidence=[_confidence(fact.get("confidence")) for fact in facts],
        valid_at=[start for start, _ in spans],
        invalid_at=[end for _, end in spans],
        digest=digests,
    )
    belief, redirects = session.adjacency.belief, session.adjacency.redirects
    dated = _with_returns_dated(session, redirects.applied(rows), default_start)
    rows = rows.replace(valid_at=dated.valid_at)
    is_new, claims = number_claims(session, rows, denied_too=False)
    appended = rows.where(is_new)
    if replaced:
        replacements = _replacements(rows, claims, np.array(replaced))
        merged = redirects.applied(replacements)
        earlier = belief.rows(belief.same_pair(merged))
        _refuse_backdated(merged, earlier)
        appended += replacements.where(_not_yet_filed(merged, earlier))
    by_digest = {digest: each for digest, each in zip(digests, details, strict=True) if digest}
    return Stated(claims, session.append(appended, by_digest))


def relation_for(session: WriteSession, written: str) -> str:
    """The name that a write stores. A prefixed IRI is spelt out, unless it is in use as it is."""
    name = relation_name(written)
    known = session.adjacency.vocabulary.numbers if ":" in written else {}
    iris = expansions(session.tx, name)
    return next(
        (each for each in (name, *iris) if each in known), iris[0] if len(iris) == 1 else name
    )


def _names_in(fact: NewFact) -> list[str]:
    old_targets = [each for each in fact.get("replaces") or () if statement_of(each) is None]
    return [fact["source"], fact["target"], *old_targets]


def _span(fact: NewFact, default_start: int) -> tuple[int, int]:
    valid_at, invalid_at = fact.get("valid_at"), fact.get("invalid_at")
    start = default_start if valid_at is None else parse_time(valid_at)
    if invalid_at is None:
        return start, OPEN
    if valid_at is None and parse_period(invalid_at).start <= start:
        if fact.get("replaces"):
            raise InvalidInputError(
                f"It is already over ({invalid_at}), so give a `valid_at`: what it replaces ends "
                "at that time."
            )
        start = UNKNOWN
    return start, parse_end(invalid_at, start)


def _confidence(given: float | str | None) -> float:
    return 1.0 if given is None else CONFIDENCE_WORDS[given] if isinstance(given, str) else given


def _replaced(
    session: WriteSession, finder: Finder, reference: str, own: tuple[int, int, int]
) -> tuple[int, int, int]:
    """The triple that `replaces` names, by a fact's id or by its target. Both as written."""
    if statement_of(reference) is None:
        triple = (own[0], own[1], finder.as_written(reference))
    else:
        row = statements.as_written(session.tx, claim_named(session.adjacency.belief, reference))
        triple = (int(row.source[0]), int(row.relation[0]), int(row.target[0]))
    source, relation, target = zip(own, triple, strict=True)
    both = Statements.of(2, source=list(source), relation=list(relation), target=list(target))
    both = session.adjacency.redirects.applied(both)
    if len(set(triples(both, session.adjacency.vocabulary.rules).tolist())) == 1:
        raise InvalidInputError(
            f"A fact cannot replace itself ({reference!r}). Name the old target or fact."
        )
    return triple


def _replacements(rows: Statements, claims: Array, replaced: Array) -> Statements:
    at, source, relation, target = replaced.T
    return Statements.of(
        len(at),
        kind=Kind.REPLACEMENT,
        source=source,
        relation=relation,
        target=target,
        context=rows.context[at],
        invalid_at=rows.valid_at[at],
        about=claims[at],
    )


def _refuse_backdated(replacements: Statements, earlier: Statements) -> None:
    """A fact given no start begins when it is stored, and would outlast its replacement."""
    is_open = (earlier.kind == Kind.CLAIM) & (earlier.until == OPEN)
    undated = earlier.where(is_open & (earlier.valid_at == earlier.created_at))
    times = dict(zip(replacements.pair.tolist(), replacements.invalid_at.tolist(), strict=True))
    relations = set(replacements.relation.tolist())
    columns = (undated.pair, undated.relation, undated.valid_at, undated.fact)
    for pair, relation, start, fact in zip(*(each.tolist() for each in columns), strict=True):
        if relation in relations and times[pair] < start:
            raise InvalidInputError(
                f"{fact_id(fact)} was stated without a start, so it began at {format_time(start)}: "
                f"after what replaces it ({format_time(times[pair])}). Retract it and state it "
                "with its real `valid_at`, or give the new fact a later one."
            )


def _not_yet_filed(replacements: Statements, earlier: Statements) -> Array:
    key = ("about", "source", "relation", "target")
    filed = set(earlier.where(earlier.kind == Kind.REPLACEMENT).tuples(*key))
    return np.array([each not in filed for each in replacements.tuples(*key)])


def _with_returns_dated(session: WriteSession, rows: Statements, start: int) -> Statements:
    """An undated claim of something that was ended means that it holds again, from now."""
    belief = session.adjacency.belief
    earlier = belief.rows(belief.same_pair(rows))
    if not np.isin(earlier.kind, (Kind.END, Kind.REPLACEMENT)).any():
        return rows
    trial = rows.replace(num=np.arange(len(rows), dtype=np.int32) + belief.horizon)
    until = settle(earlier + trial, belief.vocabulary.rules).until[len(earlier) :]
    returns = (rows.valid_at == UNKNOWN) & (until <= start) & (rows.invalid_at > start)
    return rows.replace(valid_at=np.where(returns, start, rows.valid_at))
