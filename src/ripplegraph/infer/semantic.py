"""Facts between entities that are alike in meaning."""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

import numpy as np

from ripplegraph.index.quantiser import nearest_to_each
from ripplegraph.index.vectors import VectorIndex
from ripplegraph.infer.discovery import (
    Discovery,
    are_denials,
    new_facts,
    number_terms,
    similarities,
)
from ripplegraph.infer.extraction import read_text
from ripplegraph.infer.patterns import Extraction
from ripplegraph.model.arguments import CONFIDENCE_WORDS
from ripplegraph.model.arrays import Array, Scored, distinct, locate, unpack
from ripplegraph.model.entities import EntityRow
from ripplegraph.model.names import fold
from ripplegraph.model.statements import Details, Method, Statements, pair_key
from ripplegraph.model.time import NEVER
from ripplegraph.space.session import Session, WriteSession
from ripplegraph.store import entities, memories, tags
from ripplegraph.store.corpora import ENTITIES
from ripplegraph.store.transaction import Transaction
from ripplegraph.writing.endings import retract

TypePairs = Mapping[tuple[str, str], str]
"""The relation from an entity of one type to one of another, by their folded names."""

TYPE_PAIRS: TypePairs = {
    **{
        (user, used): "uses"
        for user in ("project", "service", "application")
        for used in ("library", "framework", "tool")
    },
    **{
        (user, far): "connects_to"
        for user in ("project", "application")
        for far in ("service", "api", "database")
    },
    ("service", "database"): "connects_to",
    **{
        ("test", tested): "tests"
        for tested in ("project", "service", "component", "module", "feature")
    },
    **{
        (part, whole): "part_of"
        for part in ("component", "module", "feature")
        for whole in ("system", "project", "application")
    },
    ("class", "interface"): "implements",
    ("plugin", "framework"): "extends",
    ("documentation", "project"): "references",
    ("document", "project"): "references",
}
_BY_COSINE = ((0.85, "very_similar_to", "high"), (0.75, "similar_to", "medium"))
_CONFIDENCE_BY_TYPES = 0.5
_OBSERVATIONS_READ, _CHARACTERS_READ = 100, 2000
_BARE_TICKET = re.compile(r"(?:[A-Z]+-|#)\d+(?: \(.*\))?")
_DRIFT = 0.02
"""A similarity that has fallen by less than this is the same one."""


class Guess(NamedTuple):
    source: int
    relation: str
    target: int
    confidence: float
    reason: str
    sentence: str | None = None


def alike(session: Session, index: VectorIndex, threshold: float, neighbours: int) -> Scored:
    """Pairs, of which one is among the other's nearest, with their cosines. Tags are left out."""
    items = entities.shown(session.tx)
    items = items[~locate(tags.every(session.tx), items)[1]]
    rows = index.rows(items)
    has_vector = rows.any(axis=1)
    if not has_vector.all():
        items, rows = items[has_vector], rows[has_vector]
    if len(items) < 2:
        return Scored(items[:0], np.empty(0))
    cosines, places = nearest_to_each(rows, neighbours + 1)
    cosines = cosines.astype(float).round(4).clip(-1, 1)
    is_other = (places >= 0) & (places != np.arange(len(items))[:, None])
    at, rank = (
        is_other & (is_other.cumsum(axis=1) <= neighbours) & (cosines >= threshold)
    ).nonzero()
    return Scored.highest(pair_key(items[at], items[places[at, rank]]), cosines[at, rank])


def store(session: WriteSession, pairs: Scored, type_pairs: TypePairs) -> Discovery:
    """Pairs that are linked already, or of which someone has denied a fact, are skipped."""
    if not len(pairs.items):
        return Discovery()
    belief, (one, other) = session.adjacency.belief, unpack(pairs.items)
    known = belief.rows(belief.same_pair(Statements.of(len(one), source=one, target=other)))
    linked = distinct(known.pair[(known.until > NEVER) | are_denials(known)])
    fresh = pairs.where(~locate(linked, pairs.items)[1])
    fresh = fresh.where(~_are_bare_tickets(session.tx, fresh.items))
    if not (guesses := list(_guesses(session.tx, fresh, type_pairs))):
        return Discovery(skipped=len(pairs.items))
    relations, context = number_terms(session, [each.relation for each in guesses])
    details = [
        Details.of(guess.sentence, {"similarity": cosine, "reason": guess.reason}, None)
        for guess, cosine in zip(guesses, fresh.scores.tolist(), strict=True)
    ]
    rows = Statements.of(
        len(guesses),
        source=[each.source for each in guesses],
        relation=relations,
        target=[each.target for each in guesses],
        context=context,
        method=Method.SEMANTIC,
        confidence=[each.confidence for each in guesses],
        digest=[each.digest for each in details],
    )
    claims = new_facts(session, session.append(rows, {each.digest: each for each in details}))
    return Discovery(len(claims), len(pairs.items) - len(claims), claims)


def withdraw_stale(session: WriteSession, index: VectorIndex) -> int:
    """Retract the semantic facts whose entities have grown less alike, or been merged."""
    belief = session.adjacency.belief
    rows = belief.rows(belief.scan({"method": lambda each: each == Method.SEMANTIC}))
    if not len(rows := rows.where(rows.until > NEVER)):
        return 0
    ends = distinct(np.concatenate((rows.source, rows.target)))
    vectors = index.rows(ends)
    one, other = (vectors[ends.searchsorted(each)] for each in (rows.source, rows.target))
    is_stale = np.vecdot(one, other) < similarities(session.tx, rows.num) - _DRIFT
    is_stale &= one.any(axis=1) & other.any(axis=1)
    stale = rows.where(is_stale | (rows.source == rows.target))
    retract(session, stale, is_automatic=True)
    return len(stale)


def _are_bare_tickets(tx: Transaction, pairs: Array) -> Array:
    """GP-13 and GP-14, with nothing said of either, are alike only in their spelling."""
    ends = np.stack(unpack(pairs))
    texts = ENTITIES.texts(tx, distinct(ends.ravel()).tolist())
    bare = [num for num, text in texts.items() if _BARE_TICKET.fullmatch(text)]
    return np.isin(ends[0], bare) & np.isin(ends[1], bare)


def _guesses(tx: Transaction, pairs: Scored, type_pairs: TypePairs) -> Iterator[Guess]:
    ends = [divmod(pair, 2**32) for pair in pairs.items.tolist()]
    rows = entities.by_num(tx, {num for pair in ends for num in pair})
    members = {num: row.members for num, row in rows.items()}
    observed = memories.observations(tx, members, _OBSERVATIONS_READ, _CHARACTERS_READ)
    stated = {num: _stated_by(tx, row, observed.get(num, [])) for num, row in rows.items()}
    for (one, other), cosine in zip(ends, pairs.scores.tolist(), strict=True):
        both = [(rows[one], rows[other]), (rows[other], rows[one])]
        found = [*(_by_text(stated[a.num], a, b) for a, b in both), _by_cosine(one, other, cosine)]
        found += [_by_types(type_pairs, a, b) for a, b in both]
        low = Guess(one, "related_to", other, CONFIDENCE_WORDS["low"], "They are somewhat alike.")
        yield next(filter(None, found), low)


_Stated = list[tuple[str, str, Extraction]]


def _stated_by(tx: Transaction, row: EntityRow, observations: list[str]) -> _Stated:
    texts = filter(None, (row.summary, *observations))
    return [each for text in texts for each in read_text(tx, text, row) if not each[2].is_ending]


def _by_text(stated: _Stated, own: EntityRow, other: EntityRow) -> Guess | None:
    for source, target, found in stated:
        for ends, near, far in (((own, other), source, target), ((other, own), target, source)):
            if near == own.id and fold(far) in other.spellings:
                reason = f"The text on {own.label} says so."
                return Guess(
                    ends[0].num,
                    found.relation,
                    ends[1].num,
                    found.confidence,
                    reason,
                    found.sentence,
                )
    return None


def _by_cosine(one: int, other: int, cosine: float) -> Guess | None:
    for least, relation, word in _BY_COSINE:
        if cosine >= least:
            return Guess(one, relation, other, CONFIDENCE_WORDS[word], "They are alike in meaning.")
    return None


def _by_types(type_pairs: TypePairs, source: EntityRow, target: EntityRow) -> Guess | None:
    if relation := type_pairs.get((fold(source.type or ""), fold(target.type or ""))):
        reason = f"They are alike, and of the types {source.type} and {target.type}."
        return Guess(source.num, relation, target.num, _CONFIDENCE_BY_TYPES, reason)
    return None
