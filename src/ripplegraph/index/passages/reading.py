"""From stored passages to a segment."""

from typing import Any

import numpy as np

from ripplegraph.index.passages.segment import TRAITS, Segment
from ripplegraph.model import terms
from ripplegraph.model.manner import manner_of
from ripplegraph.model.periods import periods_in
from ripplegraph.model.words import telling_pieces
from ripplegraph.store import entities, memories, passages
from ripplegraph.store.memories import Link, Links
from ripplegraph.store.passages import Passage
from ripplegraph.store.transaction import Transaction

_CHARACTERS_PER_WORD = 5.5
_SUBJECTS_READ = 20


def read_segment(tx: Transaction, items: list[int]) -> Segment:
    """Of those that still exist."""
    found = passages.read(tx, items).values()
    rows = [each.memory for each in found]
    links = memories.links(tx, {row.num for row in rows})
    if tx.head.merges:
        wholes = entities.standing_for(tx, {entity for own in links.values() for entity in own})
        links |= {
            num: {wholes[e].num: kind for e, kind in own.items()} for num, own in links.items()
        }
    around = passages.neighbours(tx, rows)
    traits, sizes, occurrences = [], [], []
    repeated: dict[int, Links] = {}
    for passage in found:
        memory = passage.memory
        if memory.num not in repeated:
            repeated[memory.num] = _on_every_passage(links[memory.num])
        is_first = passage.num == memory.first_passage
        own = _occurrences(passage, (links if is_first else repeated)[memory.num])
        traits.append(_traits(passage, around.get(passage.memory.num)))
        sizes.append(len(own))
        occurrences += own
    return Segment.build(
        np.array([each.num for each in found], np.int32),
        np.array(traits, TRAITS),
        np.array(sizes, np.intp),
        np.array(occurrences, np.int64),
    )


def _on_every_passage(links: Links) -> Links:
    """Its tags, which filter, and a few others. A long memory may state thousands of facts."""
    strongest = sorted(links.items(), key=lambda link: (-link[1], link[0]))
    return dict(strongest[: sum(kind >= Link.TAG for kind in links.values()) + _SUBJECTS_READ])


def _occurrences(passage: Passage, links: Links) -> list[int]:
    row = passage.memory
    found = terms.occurrences(passage.text)
    headings = [*filter(None, [row.title]), *row.subjects[:_SUBJECTS_READ]]
    for heading in headings:
        found += terms.occurrences(heading)
    if row.thread is not None:
        found.append(terms.thread_term(row.thread))
    elif headings or passage.num == row.first_passage:
        subject = set(terms.subject_terms(headings[-1] if headings else None, passage.text))
        found = [each | terms.IN_SUBJECT * (each & ~terms.MARKS in subject) for each in found]
    if row.author:
        names = telling_pieces(row.author)
        found += [terms.author_term(terms.word_terms(name)[-1]) for name in names]
    if not row.tags_are_automatic:
        for label in row.tag_list:
            found += terms.occurrences(label)
    # What a memory is about ties it to others as a name in its text would.
    return found + [
        terms.link_term(entity, is_automatic=kind == Link.AUTOMATIC_TAG)
        | terms.CAPITALISED * (kind < Link.TAG)
        for entity, kind in links.items()
    ]


def _traits(passage: Passage, around: tuple[int | None, int | None] | None) -> tuple[Any, ...]:
    num, row, text = passage
    previous = following = None
    if around:
        previous = around[0] if num == row.first_passage else num - 1
        following = around[1] if num == row.last_passage else num + 1
    periods = periods_in(text, row.happened_at)
    return (
        row.happened_at,
        *(periods[0][0] if periods else (0, 0)),
        0 if row.thread is None else terms.thread_term(row.thread),
        row.num,
        num if previous is None else previous,
        num if following is None else following,
        _length(text),
        _length(row.content),
        row.importance,
        manner_of(text, has_time=bool(periods)),
    )


def _length(text: str) -> int:
    """About how many words."""
    return 1 + int(len(text) / _CHARACTERS_PER_WORD)
