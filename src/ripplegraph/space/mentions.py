"""Which entities a text names, and which memories name an entity.

Both are worked out when asked, so an entity that comes after a memory is still found in it.
"""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator
from itertools import accumulate, groupby, islice
from operator import itemgetter
from typing import NamedTuple

import numpy as np

from ripplegraph.index.passages.snapshot import NO_PASSAGES
from ripplegraph.model.arrays import united
from ripplegraph.model.entities import EntityRow
from ripplegraph.model.names import TAG_PREFIX, fold, local_name, name_from_id
from ripplegraph.model.terms import phrase_terms
from ripplegraph.model.time import NEVER
from ripplegraph.model.words import UNSPACED, is_telling
from ripplegraph.space.session import Session
from ripplegraph.store import entities, memories, passages
from ripplegraph.store.transaction import Transaction

_TOKEN = re.compile(rf"[{UNSPACED}]|[^\s{UNSPACED}()\[\]{{}}<>\"“”«»`*,;!?|，。、：；！？（）]+")
_EDGES = ".:'’‘-–—"
_LONGEST_NAME = 6
"""In words, or in characters of a script without spaces."""
_CASE_MATTERS_UP_TO = 2
_ARTICLE = "the "
_READ_AT_ONCE = 50
_CHARACTERS_AT_ONCE = 10_000


class Span(NamedTuple):
    first: int
    last: int
    written: str


Mention = tuple[Span, EntityRow]


def mentioned(tx: Transaction, text: str, *, or_tags: bool = False) -> list[EntityRow]:
    """In order of appearance."""
    return list({row.num: row for _, row in mentions(tx, text, or_tags=or_tags)}.values())


def mentions(tx: Transaction, text: str, *, or_tags: bool = False) -> list[Mention]:
    """Within a longer name, a shorter one does not count."""
    return _looked_up(tx, [text], or_tags)[0]


def mentions_in_each(tx: Transaction, texts: Collection[str]) -> Iterator[list[Mention]]:
    """With one query for many texts."""
    turns = (total // _CHARACTERS_AT_ONCE for total in accumulate(map(len, texts)))
    for _, group in groupby(zip(turns, texts, strict=True), itemgetter(0)):
        yield from _looked_up(tx, [text for _, text in group], False)


def _looked_up(tx: Transaction, texts: list[str], or_tags: bool) -> list[list[Mention]]:
    if not tx.head.entities:
        return [[] for _ in texts]
    spans = [phrases(text) for text in texts]
    asked = [{*own, *(TAG_PREFIX + each for each in own if or_tags)} for own in spans]
    hits = entities.spelt(tx, list(set().union(*asked)))
    rows = entities.by_num(tx, {num for _, num in hits}) if hits else {}
    owners = defaultdict(list)
    for spelling, num in hits:
        owners[spelling].append(rows[num])
    return [
        _widest(own, {each: owners[each] for each in sorted(owners.keys() & wanted)})
        for own, wanted in zip(spans, asked, strict=True)
    ]


def _widest(spans: dict[str, list[Span]], owners: dict[str, list[EntityRow]]) -> list[Mention]:
    found = [
        (span, row)
        for spelling, rows in owners.items()
        for row in rows
        for span in spans.get(spelling) or spans[spelling.removeprefix(TAG_PREFIX)]
        if row.is_tag or _is_meant(span.written, row)
    ]
    found.sort(key=lambda each: (each[0].first, -each[0].last, each[1].id))
    named = []
    widest = (-1, -1)
    for span, row in found:
        if row.is_tag or span.last > widest[1] or span[:2] == widest:
            named.append((span, row))
            widest = widest if row.is_tag else (span.first, span.last)
    return named


def mentioning(
    session: Session, entity: EntityRow, after: tuple[int, int]
) -> Iterator[tuple[int, int]]:
    """When each memory that names it happened, and its number: from the latest back to `after`."""
    if entity.is_tag or not session.tx.head.passages:
        return
    index = session.index(NO_PASSAGES)
    by_id = [] if entity.id.isdigit() else [local_name(entity.id), name_from_id(entity.id)]
    names = filter(None, map(phrase_terms, {entity.label, *entity.alias_list, *by_id}))
    items = united(*(index.with_all(np.array(terms)) for terms in names))
    traits = index.traits(items)
    times, nums = traits["happened_at"], traits["memory"]
    later = (times > after[0]) | ((times == after[0]) & (nums > after[1]))
    items = items[later][np.lexsort((nums[later], times[later]))[::-1]]
    latest = None
    for at in range(0, len(items), _READ_AT_ONCE):
        batch = items[at : at + _READ_AT_ONCE].tolist()
        for _, memory, text in map(passages.read(session.tx, batch).__getitem__, batch):
            if memory.num != latest and entity in mentioned(session.tx, titled(memory.title, text)):
                latest = memory.num
                yield memory.happened_at, memory.num


def linked_or_mentioning(
    session: Session, entity: EntityRow, limit: int = 2**31
) -> list[tuple[int, int]]:
    """Like `mentioning`, with the memories linked to it. The first `limit` are sure to be there."""
    linked = {each for num in entity.members for each in memories.linked_to(session.tx, num, limit)}
    last = sorted(linked)[-limit] if len(linked) >= limit else (NEVER, -1)
    return sorted({*linked, *islice(mentioning(session, entity, last), limit)}, reverse=True)


def titled(title: str | None, text: str) -> str:
    return f"{title} |\n{text}" if title else text


def phrases(text: str) -> dict[str, list[Span]]:
    """The runs of words that could be a name, by their folded spelling."""
    tokens = [(*each.span(), is_telling(each[0].strip(_EDGES))) for each in _TOKEN.finditer(text)]
    found = defaultdict(list)
    for at, (first, _, opens) in enumerate(tokens):
        if not opens and text[first].islower() and not text.startswith(_ARTICLE, first):
            continue
        for _, last, closes in tokens[at : at + _LONGEST_NAME]:
            if closes:
                written = text[first:last]
                bare = written.strip(_EDGES).removesuffix("'s").removesuffix("’s")
                for each in {written, bare} - {""}:
                    found[fold(each)].append(Span(first, last, each))
    return found


def _is_meant(written: str, row: EntityRow) -> bool:
    """The word "go" is not Go, "the office" not The Office, and a number is not an id."""
    if written.isdigit():
        return False
    is_short = len(written) <= _CASE_MATTERS_UP_TO and written.isascii()
    is_plain = written.startswith(_ARTICLE) and written.islower()
    return not (is_short or is_plain) or written in (row.label, *row.alias_list)
