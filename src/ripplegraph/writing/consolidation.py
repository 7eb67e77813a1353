"""Giving untagged memories a few tags: those in use first, and then their own key phrases."""

import json
from contextlib import suppress

import numpy as np

from ripplegraph import config
from ripplegraph.index import bm25
from ripplegraph.index.passages.snapshot import NO_PASSAGES
from ripplegraph.model import terms
from ripplegraph.model.errors import BusyError
from ripplegraph.model.names import TAG_PREFIX
from ripplegraph.space.handle import Space
from ripplegraph.space.mentions import phrases, titled
from ripplegraph.space.session import WriteSession
from ripplegraph.store import memories, tags
from ripplegraph.store.memories import MemoryRow
from ripplegraph.writing.key_phrases import key_phrases
from ripplegraph.writing.memory_changes import Change, apply

_BATCH = 500
_TAGGED_UNASKED = 1000
_PATIENCE_SECONDS = 1.0
_TAGS = 3
_CHARACTERS_READ = 3000
_WEIGHT_OF_LONER = 0.4
"""A tag that no other memory could have links nothing."""
_WEIGHT_OF_KNOWN = 1.2
_SHARE_OF_BEST = 0.55

_Key = frozenset[int]
"""The terms of a label, so that "Deploys" meets "deploy"."""


def tag_unasked(space: Space) -> bool:
    """Untagged memories get their tags when someone first looks at the graph, if that is on."""
    if is_automatic := config.setting("auto_tags") != "off":
        with suppress(BusyError):
            tag_untagged(space, _TAGGED_UNASKED, _PATIENCE_SECONDS)
    return is_automatic


def tag_untagged(space: Space, limit: int, patience: float | None = None) -> list[MemoryRow]:
    """Deal with up to `limit` memories, the newest first, and return them as they then are."""
    with space.read() as session:
        total = min(limit, memories.count_untagged(session.tx))
        if total:
            session.index(NO_PASSAGES)  # Built here, it holds up no other writer.
    done: list[MemoryRow] = []
    while len(done) < total:
        with space.write(patience=patience) as writing:
            nums = memories.untagged(writing.tx, min(_BATCH, total - len(done)))
            rows, tagger = memories.by_num(writing.tx, nums), _Tagger(writing)
            changes = [Change(rows[num], tagger.tagged(rows[num]), {}) for num in nums[::-1]]
            done += [each.new._replace(content="") for each in apply(writing, changes)]
        if total > _BATCH:
            space.progress("Tagging memories", len(done) if nums else total, total)
        if not nums:
            break
    return done


class _Tagger:
    def __init__(self, session: WriteSession) -> None:
        self._index = session.index(NO_PASSAGES)
        in_use = tags.in_use(session.tx)
        by_hand = self._index.holders(
            np.array([terms.link_term(n) for n, _, _ in in_use], np.int64)
        )
        self._given: dict[_Key, str] = {}
        self._automatic: dict[_Key, str] = {}
        for (_, identifier, count), given in zip(in_use, by_hand, strict=True):
            label = identifier.removeprefix(TAG_PREFIX)
            (self._given if given or not count else self._automatic)[_key(label)] = label

    def tagged(self, row: MemoryRow) -> MemoryRow:
        text = titled(row.title, row.content[:_CHARACTERS_READ])
        chosen: dict[_Key, str] = {}
        for key, label in [*self._given_in(text), *self._key_phrases(text)]:
            if len(chosen) < _TAGS and not any(key & other for other in chosen):
                chosen[key] = self._given.get(key) or self._automatic.setdefault(key, label)
        labels = json.dumps(list(chosen.values()), ensure_ascii=False)
        return row._replace(tags=labels, tags_are_automatic=1)

    def _given_in(self, text: str) -> list[tuple[_Key, str]]:
        keys = [_key(each) for each in phrases(text) if each.count(" ") < 3] if self._given else []
        return [(key, self._given[key]) for key in keys if key and key in self._given]

    def _key_phrases(self, text: str) -> list[tuple[_Key, str]]:
        """The best first."""
        found = [(key, phrase) for phrase in key_phrases(text) if (key := _key(phrase.label))]
        if not found:
            return []
        every = np.array([term for key, _ in found for term in key], np.int64)
        starts = np.cumsum([0, *(len(key) for key, _ in found[:-1])])
        holders = np.minimum.reduceat(self._index.holders(every), starts)
        # A phrase of two memories is hardly better than one of ten, which links more.
        rarities = bm25.rarity(holders + 5, len(self._index) + 10)
        scored = []
        for (key, phrase), count, rarity in zip(found, holders.tolist(), rarities, strict=True):
            if count > 1 or phrase.stands_out or " " not in phrase.label:
                weight = _WEIGHT_OF_KNOWN if key in self._automatic else 1
                weight *= _WEIGHT_OF_LONER if count < 2 else 1
                scored.append((-phrase.promise * rarity * weight, phrase.label, key))
        scored.sort(key=lambda each: each[:2])
        return [
            (key, label) for less, label, key in scored if less <= _SHARE_OF_BEST * scored[0][0]
        ]


def _key(label: str) -> _Key:
    return frozenset(terms.phrase_terms(label))
