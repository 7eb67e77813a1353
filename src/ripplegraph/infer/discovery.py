"""What the ways of discovering share: knowing what is settled already, and their report."""

import json
from typing import NamedTuple

import numpy as np

from ripplegraph.graph.timeline import triples
from ripplegraph.index.adjacency.belief import Belief
from ripplegraph.model.arrays import NO_NUMBERS, Array, Scored, distinct, locate
from ripplegraph.model.statements import AUTOMATIC, Kind, Method, Statements
from ripplegraph.model.time import NEVER, OPEN
from ripplegraph.space.session import WriteSession
from ripplegraph.store import statements, terms
from ripplegraph.store.transaction import Transaction
from ripplegraph.writing.endings import retract

CONTEXT = "inferred"


class Discovery(NamedTuple):
    created: int = 0
    skipped: int = 0
    claims: Array = NO_NUMBERS
    """Of the new facts: all, or the first of very many."""
    notes: tuple[str, ...] = ()


class Precedents:
    """What the store holds on the triples of some rows that are yet to be stored."""

    def __init__(self, belief: Belief, rows: Statements) -> None:
        self.known = belief.rows(belief.same_pair(rows))
        numbers = triples(self.known + rows, belief.vocabulary.rules)
        self.triples_known, self.triples = numbers[: len(self.known)], numbers[len(self.known) :]
        self.is_live = self.known.until > NEVER

    def have(self, which: Array) -> Array:
        """For each row, whether one of these known rows is on its triple."""
        return locate(distinct(self.triples_known[which]), self.triples)[1]

    def last_end(self) -> Array:
        """For each row, when its triple last stopped holding. OPEN if it has not, or never held."""
        ends = Scored.highest(self.triples_known[self.is_live], self.known.until[self.is_live])
        at, has_held = locate(ends.items, self.triples)
        is_retracted = self.have(are_denials(self.known) & (self.known.kind == Kind.RETRACTION))
        last = np.full(len(self.triples), OPEN)
        last[has_held & ~is_retracted] = ends.scores[at[has_held & ~is_retracted]]
        return last

    def are_stated_or_denied(self) -> Array:
        """For each row, whether someone has stated its triple, or ended or retracted it."""
        is_stated = self.is_live & (self.known.method <= Method.IMPORT)
        return self.have(are_denials(self.known) | is_stated)


def are_denials(rows: Statements) -> Array:
    """The rows by which someone ended, replaced or retracted a fact."""
    denials: Array = (rows.kind != Kind.CLAIM) & (rows.method != AUTOMATIC)
    return denials


def number_terms(session: WriteSession, relations: list[str]) -> tuple[list[int], int]:
    """The numbers of these relations, and that of the context of inferred facts."""
    nums = terms.number_relations(session.tx, session.adjacency.vocabulary, relations)
    return nums, terms.number_contexts(session.tx, [CONTEXT])[0]


def new_facts(session: WriteSession, appended: Statements) -> Array:
    """Those that begin with one of these claims."""
    facts = distinct(session.adjacency.belief.rows(appended.num).fact)
    return facts[np.isin(facts, appended.num)]


def similarities(tx: Transaction, claims: Array) -> Array:
    """Those that these semantic claims were made with."""
    details = statements.details(tx, nums := claims.tolist())
    return np.array([json.loads(details[num].properties or "{}")["similarity"] for num in nums])


def withdraw(session: WriteSession, methods: list[Method], relations: Array | None = None) -> int:
    """Retract all that was inferred in these ways, so that it can be again. Counts the facts."""
    belief = session.adjacency.belief
    rows = belief.rows(belief.scan({"method": lambda each: np.isin(each, methods)}))
    rows = rows.where(rows.until > NEVER)
    if relations is not None:
        rows = rows.where(relations[rows.relation])
    retract(session, rows, is_automatic=True)
    return len(distinct(rows.fact))
