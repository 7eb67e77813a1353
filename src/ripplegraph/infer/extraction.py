"""Facts that memories state in so many words."""

import re
from collections.abc import Iterator, Mapping
from itertools import islice
from typing import NamedTuple

import numpy as np

from ripplegraph.infer.discovery import Discovery, Precedents, new_facts
from ripplegraph.infer.patterns import Extraction, extract, may_state_relations
from ripplegraph.model.arrays import distinct
from ripplegraph.model.entities import EntityRow
from ripplegraph.model.errors import Error
from ripplegraph.model.names import FINDING_PREFIX, MAX_NAME_LENGTH, TAG_PREFIX, fold
from ripplegraph.model.progress import Progress
from ripplegraph.model.statements import Details, Method, Statements
from ripplegraph.model.time import OPEN, UNKNOWN
from ripplegraph.space.directory import Directory
from ripplegraph.space.mentions import Mention, linked_or_mentioning, mentions_in_each
from ripplegraph.space.resolve import find_in
from ripplegraph.space.session import Session, WriteSession
from ripplegraph.store import entities, memories, terms
from ripplegraph.store.memories import Link, MemoryRow
from ripplegraph.store.transaction import Transaction
from ripplegraph.writing.entities import Finder
from ripplegraph.writing.repeats import number_claims

_BATCH = 1000
_CHARACTERS_READ = 1_000_000
_NAME_BEFORE = re.compile(r"[a-z,] [A-Z][\w-]* $")
_NAME_AFTER = re.compile(r" [A-Z][a-z]")


class Reading(NamedTuple):
    memory: MemoryRow
    """Without its content."""
    source: str
    target: str
    """Each an id if it is known, and else a name."""
    found: Extraction


class Ending(NamedTuple):
    claim: int
    reading: Reading


Said = tuple[str, str, Extraction]


def read_text(tx: Transaction, text: str, subject: EntityRow | None) -> list[Said]:
    """What a text states, with the id of each end that is known."""
    return [each for _, each in _read_texts(tx, {0: text}, {0: subject})]


def _read_texts(
    tx: Transaction, texts: dict[int, str], subjects: Mapping[int, EntityRow | None]
) -> Iterator[tuple[int, Said]]:
    cut = ((num, text[:_CHARACTERS_READ]) for num, text in texts.items())
    texts = {num: text for num, text in cut if may_state_relations(text)}
    for (num, text), named in zip(texts.items(), mentions_in_each(tx, texts.values()), strict=True):
        subject, known = subjects.get(num), sorted(set(_known_names(text, named)))
        for each in extract(text, subject and subject.label, known):
            source, target = (
                subject.id if subject and name == subject.label else name
                for name in (each.source, each.target)
            )
            yield num, (source, target, each)


def _known_names(text: str, named: list[Mention]) -> Iterator[tuple[int, int]]:
    """Not Docker in "Docker Compose", nor an entity called Tests in "A tests B"."""
    for span, _ in named:
        stop = (start := text.index(span.written, span.first)) + len(span.written)
        before = _NAME_BEFORE.search(text, max(0, start - 40), start)
        is_part = before or _NAME_AFTER.match(text, stop)
        if not is_part and not (span.written.isalpha() and may_state_relations(span.written)):
            yield start, stop


def readings(session: Session, entity: EntityRow | None, progress: Progress) -> list[Reading]:
    tx, found = session.tx, []
    nums: range | list[int] = range(tx.head.memories)
    if entity:
        nums = sorted(num for _, num in linked_or_mentioning(session, entity))
    for first in range(0, len(nums), _BATCH):
        rows = memories.by_num(tx, nums[first : first + _BATCH])
        links = memories.links(tx, rows)
        about = {
            num: [e for e, kind in own.items() if kind == Link.ABOUT] for num, own in links.items()
        }
        # "It" in a memory about two things could be either.
        sole = {num: own[0] for num, own in about.items() if len(own) == 1}
        named = entities.by_num(tx, set(sole.values()))
        # A finding was read when it was stored, with more care about namesakes.
        texts = {
            num: row.content
            for num, row in sorted(rows.items())
            if not row.id.startswith(FINDING_PREFIX)
        }
        said = _read_texts(tx, texts, {num: named[each] for num, each in sole.items()})
        found += [Reading(rows[num]._replace(content=""), *each) for num, each in said]
        if len(nums) > _BATCH:
            progress("Reading memories", min(first + _BATCH, len(nums)), len(nums))
    return found


def store(session: WriteSession, found: list[Reading], finder: Finder) -> Discovery:
    """A memory that was changed or deleted since it was read is left out."""
    now = memories.by_num(session.tx, {each.memory.num for each in found})
    found = [
        each
        for each in found
        if not each.found.is_ending
        and each.memory.num in now
        and now[each.memory.num].first_passage == each.memory.first_passage
    ]
    with finder.expecting(_names_in(found)):
        usable = [(each, ends) for each in found if (ends := _ends(finder, each))]
    if not usable:
        return Discovery()
    names = [each.found.relation for each, _ in usable]
    relations = terms.number_relations(session.tx, session.adjacency.vocabulary, names)
    details = [Details.of(each.found.sentence, None, each.memory.num) for each, _ in usable]
    written = Statements.of(
        len(usable),
        source=[source for _, (source, _) in usable],
        relation=relations,
        target=[target for _, (_, target) in usable],
        context=terms.number_contexts(session.tx, [each.memory.context for each, _ in usable]),
        method=Method.PATTERN,
        confidence=[each.found.confidence for each, _ in usable],
        digest=[each.digest for each in details],
    )
    belief, rows = session.adjacency.belief, session.adjacency.redirects.applied(written)
    earlier = Precedents(belief, rows)
    # The same sentence again adds nothing, though it may now be read with more confidence.
    live = earlier.is_live
    read = set(
        zip(earlier.triples_known[live].tolist(), earlier.known.digest[live].tolist(), strict=True)
    )
    keys = zip(earlier.triples.tolist(), rows.digest.tolist(), strict=True)
    is_new = np.array([key not in read for key in keys])

    said_at = np.array([each.memory.happened_at for each, _ in usable])
    is_back = earlier.last_end() < said_at
    written = written.replace(valid_at=np.where(is_back, said_at, UNKNOWN))
    is_new &= is_back | ~earlier.are_stated_or_denied()
    is_new &= number_claims(session, written, denied_too=False)[0]
    appended = session.append(written.where(is_new), {each.digest: each for each in details})
    claims = new_facts(session, appended)
    return Discovery(len(claims), len(distinct(earlier.triples)) - len(claims), claims)


def endings(session: WriteSession, found: list[Reading], limit: int) -> list[Ending]:
    """The open facts that a memory says are over."""
    return list(islice(_endings(session, [each for each in found if each.found.is_ending]), limit))


def _endings(session: WriteSession, found: list[Reading]) -> Iterator[Ending]:
    belief, seen = session.adjacency.belief, set[int]()
    directory = Directory(session.tx)
    directory.load(_names_in(found))
    for each in found:
        try:
            source, target = (find_in(directory, name) for name in (each.source, each.target))
        except Error:
            continue
        if source and target:
            rows = belief.between(source.num, target.num)[0]
            roles = belief.vocabulary.outward_roles([each.found.relation])
            is_meant = roles[2 * rows.relation + (rows.source != source.num)]
            is_open = (rows.until == OPEN) & (rows.valid_at < each.memory.happened_at)
            for fact in set(rows.fact[is_meant & is_open].tolist()) - seen:
                seen.add(fact)
                yield Ending(fact, each)


def _names_in(found: list[Reading]) -> list[str]:
    return [name for each in found for name in (each.source, each.target)]


def _ends(finder: Finder, reading: Reading) -> tuple[int, int] | None:
    """None if a name is ambiguous or both are one entity. Then nothing is created."""
    names = (reading.source, reading.target)
    if any(len(name) > MAX_NAME_LENGTH or name.startswith(TAG_PREFIX) for name in names):
        return None
    try:
        source, target = (finder.existing(name) for name in names)
        if (source and source == target) or fold(names[0]) == fold(names[1]):
            return None
        return finder.as_written(names[0]), finder.as_written(names[1])
    except Error:
        return None
