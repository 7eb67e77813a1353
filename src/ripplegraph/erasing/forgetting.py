"""Forgetting, from the first things named to all that came from them."""

import json
from typing import NamedTuple

import numpy as np

from ripplegraph.erasing.merged import release
from ripplegraph.erasing.rows import DoomedRows
from ripplegraph.erasing.subjects import Standing, Subjects
from ripplegraph.model.arrays import NO_NUMBERS, Array, batches, distinct, united
from ripplegraph.model.entities import ERASED, EntityRow
from ripplegraph.model.names import tag_id
from ripplegraph.model.statements import Kind, Method
from ripplegraph.model.time import NEVER
from ripplegraph.space.session import WriteSession
from ripplegraph.store import descriptions, entities, erasing, memories, statements, tags, terms
from ripplegraph.store.corpora import ENTITIES, RELATIONS, WORDINGS
from ripplegraph.store.memories import Link
from ripplegraph.writing import memory_changes
from ripplegraph.writing.claims import DEFAULT_CONTEXT
from ripplegraph.writing.memory_changes import Change
from ripplegraph.writing.repeats import as_written
from ripplegraph.writing.tags import are_tallies

_BATCH = 2000


class Target(NamedTuple):
    """What was named, as the store knows it."""

    memories: list[int]
    claims: Array = NO_NUMBERS
    entity: EntityRow | None = None
    context: str | None = None


class Forgetting:
    """Making one deletes the memories and works out the rest. `finish` removes that."""

    def __init__(self, session: WriteSession, target: Target) -> None:
        self._session, self._tx, self._target = session, session.tx, target
        tx, named = session.tx, [target.context] if target.context else []
        self._context = next(iter(terms.context_numbers(tx, named).values()), None)
        claims = united(
            np.array(statements.stated_in(tx, target.memories), np.int32), target.claims
        )
        linked, observed, self._tag_ids = self._delete_memories()
        described = descriptions.described_in(tx, [] if self._context is None else [self._context])
        suspects = united(linked, np.array(described, np.int32), tags.unused(tx))
        if target.context == DEFAULT_CONTEXT:
            suspects = united(suspects, entities.shown(tx), session.adjacency.redirects.merged)
        self._weigh(claims, suspects)
        if spent := self.subjects.spent_parts:
            release(session, spent)
            self._weigh(claims, suspects)
        self._changed = self._wholes(united(observed, np.array(self.subjects.stripped, np.int32)))
        rows = self.rows.all
        # A likeness was found from texts and vectors that had the forgotten in them.
        is_stale = (rows.method == Method.SEMANTIC) & self._touching(self._changed)
        self.rows.add(is_stale | self._touching(np.array(self.subjects.erased, np.int32)))
        self.outcome = self.rows.outcome()

    def finish(self) -> set[str]:
        """Returns the ids and names that search history must lose."""
        tx = self._tx
        left = self.rows.remove()
        memories.unlink_pairs(tx, self._unlinked)
        erased, names = self.subjects.apply(self._session.adjacency.redirects)
        names |= self._tag_ids | self._delete_unused_terms()
        erasing.delete_vectors(tx, WORDINGS.name, self.rows.nums, given_too=True)
        erasing.delete_vectors(tx, ENTITIES.name, erased, given_too=True)
        erasing.delete_vectors(tx, ENTITIES.name, self._changed, given_too=False)
        tx.log("revisions", self._changed.tolist())
        if self._target.context or not entities.count(tx):
            erasing.delete_unused_prefixes(tx)
        erasing.begin_epoch(tx)
        self._session.start_afresh(left)
        self._session.resettled.append(self.outcome.kin)
        self._rename_subjects()
        return names

    def _weigh(self, claims: Array, suspects: Array) -> None:
        self.rows = DoomedRows(self._session)
        self._is_tally = are_tallies(self._session, self.rows.all)
        self.rows.add(self._first_rows(claims, self._context))
        self._unlinked = self._links_without_a_fact()
        with_callers, entity = self._target.context == DEFAULT_CONTEXT, self._target.entity
        self.subjects = Subjects(self._tx, self._context, with_callers=with_callers)
        standing = self._standing(suspects)
        wholes = self._wholes(standing.has_lost.nonzero()[0])
        if entity:
            self.subjects.erased.append(entity.num)
            wholes = wholes[wholes != entity.num]
        self.subjects.judge(wholes, standing)

    def _delete_memories(self) -> tuple[Array, Array, set[str]]:
        """The entities that they were linked to and those that they were about, and lost tags."""
        session, entity = self._session, self._target.entity
        links = memories.links(self._tx, self._target.memories).values()
        linked = {num for own in links for num in own}
        labels = entities.labels(self._tx, {n for own in links for n in own if own[n] >= Link.TAG})
        for batch in batches(self._target.memories, _BATCH):
            memory_changes.delete(session, list(memories.by_num(self._tx, batch).values()))
        if entity and entity.is_tag:
            tagged = memories.linked_to(self._tx, entity.num, 2**31, Link.TAG)
            for batch in batches([num for _, num in tagged], _BATCH):
                rows = memories.by_num(self._tx, batch).values()
                left = ([t for t in row.tag_list if tag_id(t) != entity.id] for row in rows)
                changes = [
                    Change(row, row._replace(tags=json.dumps(own, ensure_ascii=False)), {})
                    for row, own in zip(rows, left, strict=True)
                ]
                memory_changes.apply(session, changes)
        observed = [num for own in links for num, kind in own.items() if kind == Link.ABOUT]
        lost = {labels[num][0] for num in entities.hidden(self._tx, np.array([*labels])).tolist()}
        lost |= {entity.id} if entity else set()
        return np.array([*linked], np.int32), np.array(observed, np.int32), lost

    def _first_rows(self, claims: Array, context: int | None) -> Array:
        rows = self.rows.all
        is_first = np.zeros(len(rows), bool)
        is_first[self.rows.positions(claims)] = True
        if context is not None:
            is_first |= (rows.context == context) & (rows.kind == Kind.CLAIM)
        if self._target.entity:
            is_first |= self._touching(np.array([self._target.entity.num]))
        if self._is_tally.any():
            # Two tags that have just lost their last memory lose their past too.
            parted = rows.pair[rows.num >= self._tx.began_at.statements]
            is_first |= self._is_tally & np.isin(rows.pair, parted)
            is_first &= ~(self._is_tally & (rows.until > NEVER))
        return is_first

    def _links_without_a_fact(self) -> set[tuple[int, int]]:
        """Of the memories that stay: their links to what only their forgotten facts named."""
        tx, doomed = self._tx, self.rows.all.where(self.rows.is_doomed)
        sources = {*statements.memories_of(tx, doomed.num[doomed.digest != 0].tolist()).values()}
        stated = self.rows.positions(statements.stated_in(tx, [*sources]))
        staying = self.rows.all.take(stated[~self.rows.is_doomed[stated]])
        return memory_changes.links_without_a_fact(tx, sources, staying)

    def _standing(self, suspects: Array) -> Standing:
        rows = as_written(self._session, self.rows.all)

        def ends_of(which: Array) -> Array:
            is_end = np.zeros(self._tx.head.entities, bool)
            is_end[rows.source[which]] = is_end[rows.target[which]] = True
            return is_end

        holds = self.rows.is_staying & (rows.method < Method.SEMANTIC) & ~self._is_tally
        holds &= (rows.kind == Kind.CLAIM) | (rows.kind == Kind.REPLACEMENT)
        has_lost = ends_of(self.rows.is_doomed)
        has_lost[suspects] = True
        is_spoken_of = ends_of(holds & (rows.method != Method.IMPORT))
        return Standing(has_lost, ends_of(holds), is_spoken_of, self._unlinked)

    def _wholes(self, nums: Array) -> Array:
        return distinct(self._session.adjacency.redirects.follow(nums))

    def _touching(self, nums: Array) -> Array:
        # One more place, which signposts find with their -1.
        is_among = np.zeros(self._tx.head.entities + 1, bool)
        is_among[nums] = True
        touching: Array = is_among[self.rows.all.source] | is_among[self.rows.all.target]
        return touching

    def _delete_unused_terms(self) -> set[str]:
        tx, rows, vocabulary = self._tx, self.rows.all, self._session.adjacency.vocabulary
        # Any other record has the terms of the row that it is about.
        stays = self.rows.is_staying & np.isin(rows.kind, (Kind.CLAIM, Kind.REPLACEMENT))
        relations = _unused(tx.head.relations, rows.relation[stays])
        of_memories = np.array([*terms.context_numbers(tx, memories.contexts(tx)).values()], int)
        used = (rows.context[stays], descriptions.contexts(tx), of_memories)
        contexts = _unused(tx.head.contexts, *used)
        names = {*terms.context_names(tx, contexts).values(), *filter(None, [self._target.context])}
        erasing.delete_terms(tx, relations, contexts)
        erasing.delete_vectors(tx, RELATIONS.name, np.array(relations), given_too=True)
        return names | {vocabulary.names[num] for num in relations}

    def _rename_subjects(self) -> None:
        """A memory keeps the names of what it is about, and those may have been forgotten."""
        tx = self._tx
        about = {memory for memory, _ in memories.linking(tx, self._members(), Link.ABOUT)}
        for batch in batches(sorted(about), _BATCH):
            links, changes = memories.links(tx, batch), []
            for num, row in memories.by_num(tx, batch).items():
                subjects = [each for each, kind in links[num].items() if kind == Link.ABOUT]
                labels = [each.label for each in entities.standing_for(tx, subjects).values()]
                if not set(row.subjects) <= set(labels):
                    names = json.dumps(list(dict.fromkeys(labels)), ensure_ascii=False)
                    changes.append(Change(row, row._replace(about=names), {}))
            memory_changes.apply(self._session, changes)

    def _members(self) -> list[int]:
        rows = entities.by_num(self._tx, self.subjects.stripped).values()
        return [num for row in rows if row.merged_into != ERASED for num in row.members]


def _unused(count: int, *used: Array) -> list[int]:
    is_unused = np.ones(count, bool)
    for each in used:
        is_unused[each] = False
    found: list[int] = is_unused.nonzero()[0].tolist()
    return found
