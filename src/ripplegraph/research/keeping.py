"""Storing findings as memories, and what they state as facts that end no stated one."""

import hashlib
import json
from collections.abc import Iterator, Sequence
from typing import NamedTuple, NotRequired

import numpy as np
from pydantic import with_config
from typing_extensions import TypedDict

from ripplegraph.infer.discovery import Precedents, new_facts
from ripplegraph.infer.extraction import read_text
from ripplegraph.model.arguments import STRICT, Name, Time
from ripplegraph.model.names import FINDING_PREFIX, fold
from ripplegraph.model.statements import Details, Method, Statements
from ripplegraph.model.time import NEVER, OPEN, UNKNOWN, TimeLike, parse_end, parse_time
from ripplegraph.research.findings import CONTEXT, Finding
from ripplegraph.research.namesakes import Subject
from ripplegraph.research.shapes import StoredFindings
from ripplegraph.research.targets import Targets
from ripplegraph.space.session import WriteSession
from ripplegraph.store import memories, statements, terms
from ripplegraph.store.memories import Link, MemoryRow
from ripplegraph.writing import memory_changes
from ripplegraph.writing.claims import relation_for
from ripplegraph.writing.entities import Finder
from ripplegraph.writing.memories import store_memories
from ripplegraph.writing.memory_changes import Change

KNOWLEDGE_BASE_CONFIDENCE = 0.7
PAGE_CONFIDENCE = 0.6
"""Of a fact that a caller read on a page. A pattern's own confidence is multiplied by it."""
_IMPORTANCE = 0.3
_CLAIM = ("source", "relation", "target", "valid_at", "invalid_at")


@with_config(STRICT)
class FoundFact(TypedDict):
    source: Name
    relation: Name
    target: Name
    valid_at: NotRequired[Time | None]
    invalid_at: NotRequired[Time | None]


class _Claim(NamedTuple):
    source: int
    relation: str
    target: int
    confidence: float
    text: str | None
    span: tuple[int, int] = (UNKNOWN, OPEN)


class Keeper:
    def __init__(self, session: WriteSession, search_id: str | None) -> None:
        self._session, self._tx, self._search_id = session, session.tx, search_id
        self.finder = Finder(session.tx)
        self._new_memories = 0
        self.new_facts: list[int] = []
        self._doubted: dict[str, None] = {}
        self._left_alone = 0

    @property
    def imported(self) -> StoredFindings:
        created = len(self.finder.created)
        return StoredFindings(
            memories=self._new_memories, facts=len(self.new_facts), entities=created
        )

    @property
    def notes(self) -> list[str]:
        names = ", ".join(name[:60] for name in [*self._doubted][:5])
        note = (
            f"Facts that name {names} were left out, since only the name ties them to an entity "
            "here. Give those that are right to record_discoveries as `facts`."
        )
        settled = (
            f"Of the facts found, {self._left_alone} had been stated, ended or retracted here, and "
            "nothing was changed by them. To give such a fact new dates, use add_facts."
        )
        return [note] * bool(names) + [settled] * bool(self._left_alone)

    def keep(
        self, subject: Subject, finding: Finding, given: Sequence[FoundFact] = ()
    ) -> MemoryRow:
        """The same finding again changes nothing."""
        memory = self._memory(subject, finding)
        nums = np.array(statements.stated_in(self._tx, [memory.num]), np.int32)
        had = self._session.adjacency.belief.rows(nums)
        had = had.where(had.until > NEVER)
        read = {each.text for each in statements.details(self._tx, had.num.tolist()).values()}
        claims = [*map(self._given, given), *self._read(subject, finding, read)]
        if claims := [each for each in claims if each.source != each.target]:
            self._state(claims, memory, finding, had)
        return memory

    def _memory(self, subject: Subject, finding: Finding) -> MemoryRow:
        """An entry in a knowledge base replaces its earlier self. A page has many excerpts."""
        key = json.dumps([subject.row.id, finding.url, None if finding.item else finding.text])
        identifier = FINDING_PREFIX + hashlib.blake2b(key.encode(), digest_size=8).hexdigest()
        known = memories.by_id(self._tx, [identifier]).get(identifier)
        if known and (known.content == finding.text or not finding.item):
            return known
        fields = {
            "id": identifier,
            "content": finding.text,
            "title": finding.title,
            "occurred_at": finding.published_at,
            "importance": _IMPORTANCE,
            "metadata": self._provenance(finding) | {"provider": finding.provider},
            "context": CONTEXT,
            "about": [subject.row.id],
        }
        self._new_memories += not known
        return store_memories(self._session, [fields], self.finder)[1][0].new

    def _provenance(self, finding: Finding) -> dict[str, str]:
        return {"url": finding.url} | ({"search_id": self._search_id} if self._search_id else {})

    def _given(self, fact: FoundFact) -> _Claim:
        source, target = (self.finder(name).num for name in (fact["source"], fact["target"]))
        span = _span(fact.get("valid_at"), fact.get("invalid_at"))
        return _Claim(source, fact["relation"], target, PAGE_CONFIDENCE, None, span)

    def _read(self, subject: Subject, finding: Finding, read: set[str | None]) -> Iterator[_Claim]:
        """Only what is said of the subject, since nothing corroborates the rest."""
        own, targets = subject.row.num, Targets(self._session, self.finder, subject)
        for relation, item, text, *dates in finding.claims:
            if text in read:
                continue
            if subject.has_in_other_words(relation, target := targets.of_item(item)):
                self._left_alone += 1
            else:
                yield _Claim(own, relation, target, KNOWLEDGE_BASE_CONFIDENCE, text, _span(*dates))
        for *names, found in () if finding.item else [*read_text(self._tx, finding.text, None)]:
            is_source, is_target = (fold(name) in subject.names for name in names)
            if is_source == is_target or found.is_ending or found.sentence in read:
                continue
            if (other := targets.of_name(names[is_source])) is None:
                self._doubted[names[is_source]] = None
                continue
            source, target = (own, other) if is_source else (other, own)
            confidence = round(PAGE_CONFIDENCE * found.confidence, 2)
            yield _Claim(source, found.relation, target, confidence, found.sentence)

    def _state(
        self, claims: list[_Claim], memory: MemoryRow, finding: Finding, had: Statements
    ) -> None:
        """As inferred, so that it ends no stated fact, whatever is made exclusive later."""
        session, tx = self._session, self._tx
        names = [relation_for(session, each.relation) for each in claims]
        details = [Details.of(each.text, self._provenance(finding), memory.num) for each in claims]
        rows = Statements.of(
            len(claims),
            source=[each.source for each in claims],
            relation=terms.number_relations(tx, session.adjacency.vocabulary, names),
            target=[each.target for each in claims],
            context=terms.number_contexts(tx, [CONTEXT])[0],
            method=Method.PATTERN,
            confidence=[each.confidence for each in claims],
            valid_at=[each.span[0] for each in claims],
            invalid_at=[each.span[1] for each in claims],
            digest=[each.digest for each in details],
        )
        # On a triple that someone stated, it could move that fact's dates or bring it back.
        is_open = ~Precedents(session.adjacency.belief, rows).are_stated_or_denied()
        self._left_alone += int((~is_open).sum())
        keys = [*enumerate(rows.tuples(*_CLAIM))]
        firsts = {key: at for at, key in reversed(keys) if is_open[at]}
        known = set(had.tuples(*_CLAIM))
        if not (new := sorted(at for key, at in firsts.items() if key not in known)):
            return
        appended = session.append(rows.take(np.array(new)), {each.digest: each for each in details})
        self.new_facts += new_facts(session, appended).tolist()
        named = {*appended.source.tolist(), *appended.target.tolist()}
        memory_changes.apply(session, [Change(memory, memory, dict.fromkeys(named, Link.NAMED))])


def _span(valid_at: TimeLike | None, invalid_at: TimeLike | None) -> tuple[int, int]:
    start = UNKNOWN if valid_at is None else parse_time(valid_at)
    return start, OPEN if invalid_at is None else parse_end(invalid_at, start)
