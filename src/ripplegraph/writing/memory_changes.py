"""Storing changes to memories, with all that hangs on them: passages, links, tags and vectors."""

import re
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from ripplegraph.model.statements import Method, Statements
from ripplegraph.model.time import NEVER
from ripplegraph.space.session import WriteSession
from ripplegraph.store import entities, memories, passages, statements, terms, vectors
from ripplegraph.store.corpora import PASSAGES
from ripplegraph.store.memories import Link, Links, MemoryRow
from ripplegraph.store.transaction import WriteTransaction
from ripplegraph.writing.endings import retract
from ripplegraph.writing.tags import erase_unused, recount, tag_numbers

_RUNS_ON = re.compile(r"[\w,] ?[\w,?]")


class Change(NamedTuple):
    old: MemoryRow | None
    new: MemoryRow
    links: Links
    """To add to those that it has, but what it is about replaces that. Tags are linked anyway."""


def apply(session: WriteSession, given: list[Change]) -> list[Change]:
    """Store changes to distinct memories, and return them with the rows as they now are."""
    tx, indexed = session.tx, session.tx.head.passages
    had = memories.links(tx, [each.old.num for each in given if each.old])
    tags = tag_numbers(tx, [label for each in given for label in each.new.tag_list])
    whole = [each._replace(links=_all_links(each, had[each.new.num], tags)) for each in given]
    changes = [each for each in whole if each.old != each.new or each.links != had[each.new.num]]

    olds = [each.old for each in changes if each.old]
    reworded = [each for each in changes if not each.old or _text(each.old) != _text(each.new)]
    touched = _around(tx, olds) | {passage for row in olds for passage in row.passages}
    _drop_passages(tx, [each.old for each in reworded if each.old])
    rows = {each.new.num: each.new for each in whole}
    rows |= {row.num: row for row in passages.insert(tx, [each.new for each in reworded])}
    memories.insert(tx, [rows[each.new.num] for each in changes if not each.old])
    memories.update(tx, [rows[row.num] for row in olds if rows[row.num] != row])
    arriving = [new.context for old, new, _ in changes if not old or old.context != new.context]
    terms.number_contexts(tx, list(dict.fromkeys(arriving)))
    if indexed:
        touched |= _around(tx, [each.new for each in changes])
        tx.log("passage_revisions", sorted(each for each in touched if each < indexed))

    memories.unlink(tx, [row.num for row in olds])
    memories.link(tx, [(each.new, each.links) for each in changes])
    lost = [had[row.num] for row in olds]
    recount(session, lost, [each.links for each in changes])
    erase_unused(session, lost)
    restated = [
        each for each in changes if not each.old or _as_told(each.old) != _as_told(each.new)
    ]
    moved = [each for each in changes if each.links != had[each.new.num]]
    _log_subjects(tx, [own for each in restated + moved for own in (each.links, had[each.new.num])])
    _drop_readings(session, [each.new for each in reworded if each.old])
    return [each._replace(new=rows[each.new.num]) for each in whole]


def delete(session: WriteSession, rows: list[MemoryRow]) -> None:
    tx, nums = session.tx, [row.num for row in rows]
    touched = _around(tx, rows) | {passage for row in rows for passage in row.passages}
    tx.log("passage_revisions", sorted(touched))
    _drop_passages(tx, rows)
    lost = memories.links(tx, nums).values()
    recount(session, lost, [])
    memories.unlink(tx, nums)
    erase_unused(session, lost)
    _log_subjects(tx, lost)
    memories.delete(tx, nums)


def links_without_a_fact(
    tx: WriteTransaction, nums: Iterable[int], staying: Statements
) -> set[tuple[int, int]]:
    """Each of these memories with each entity that it is linked to by no statement that stays."""
    staying = statements.as_written(tx, staying)
    memory_of = statements.memories_of(tx, staying.num.tolist())
    named = staying.tuples("num", "source", "target")
    needed = {(memory_of[num], end) for num, *ends in named for end in ends}
    return {
        (memory, entity)
        for memory, own in memories.links(tx, nums).items()
        for entity, kind in own.items()
        if kind == Link.NAMED and (memory, entity) not in needed
    }


def _all_links(change: Change, had: Links, tags: dict[str, int]) -> Links:
    is_about_others = not change.new.about or Link.ABOUT in change.links.values()
    replaced_from = Link.ABOUT if is_about_others else Link.TAG
    links = {entity: kind for entity, kind in had.items() if kind < replaced_from}
    for entity, kind in change.links.items():
        links[entity] = max(kind, links.get(entity, kind))
    kind = Link.AUTOMATIC_TAG if change.new.tags_are_automatic else Link.TAG
    return links | {tags[label]: kind for label in change.new.tag_list}


def _text(row: MemoryRow) -> tuple[str | None, ...]:
    return row.content, row.title, row.author, row.about


def _as_told(row: MemoryRow) -> tuple[str, int]:
    return row.content, row.happened_at


def _log_subjects(tx: WriteTransaction, links: Iterable[Links]) -> None:
    """An entity is searched by its observations too."""
    subjects = {entity for own in links for entity, kind in own.items() if kind == Link.ABOUT}
    if subjects:
        tx.log(
            "revisions", sorted({row.num for row in entities.standing_for(tx, subjects).values()})
        )


def _drop_readings(session: WriteSession, rows: list[MemoryRow]) -> None:
    """A fact that was read from a sentence goes with that sentence."""
    contents = {row.num: row.content for row in rows}
    if not rows or not (nums := statements.stated_in(session.tx, list(contents))):
        return
    details = statements.details(session.tx, nums)
    claims = session.adjacency.belief.rows(np.array(nums))
    is_gone = [
        not _stands_in(contents[memory or 0], text or "")
        for text, _, memory in map(details.__getitem__, nums)
    ]
    was_read = (claims.method == Method.PATTERN) & (claims.until > NEVER)
    retract(session, claims.where(was_read & np.array(is_gone)), is_automatic=True)


def _stands_in(content: str, sentence: str) -> bool:
    """As a sentence of its own, and not as a part of a longer one."""
    at = -1
    while (at := content.find(sentence, at + 1)) >= 0:
        end = at + len(sentence)
        joints = (content[max(at - 2, 0) : at] + "x", content[end - 1 : end + 2])
        if not any(map(_RUNS_ON.match, joints)):
            return True
    return False


def _around(tx: WriteTransaction, rows: Iterable[MemoryRow]) -> set[int]:
    pairs = passages.neighbours(tx, rows).values()
    return {passage for pair in pairs for passage in pair if passage is not None}


def _drop_passages(tx: WriteTransaction, rows: list[MemoryRow]) -> None:
    if nums := [passage for row in rows for passage in row.passages]:
        passages.delete(tx, nums)
        vectors.remove(tx, PASSAGES.name, nums)
