"""Storing an import's memories."""

import hashlib
import json
from collections import Counter
from collections.abc import Mapping
from typing import Any

from ripplegraph.exchange.staging import Problem, StagedNote, Staging
from ripplegraph.model.arrays import Array
from ripplegraph.model.progress import Progress
from ripplegraph.model.time import parse_time
from ripplegraph.space.session import WriteSession
from ripplegraph.store import entities, memories
from ripplegraph.store.memories import Link, MemoryRow
from ripplegraph.writing.claims import DEFAULT_CONTEXT
from ripplegraph.writing.memories import revised
from ripplegraph.writing.memory_changes import Change, apply

_CLEARED = dict.fromkeys(("title", "author", "thread", "occurred_at", "metadata", "about"))
_IDENTITY = ("content", "title", "author", "thread", "occurred_at", "metadata", "context")
_PLACE = 2**24 - 1
"""The bits of an import digest that tell where the file lay. The others tell the record."""


class NoteKeeper:
    """A record that is as it was at the last import changes nothing, so a caller's edits stand."""

    def __init__(
        self, session: WriteSession, staging: Staging, nums: Array, id_prefix: str
    ) -> None:
        self.known = 0
        self.updated: list[int] = []
        self.refused: set[str] = set()
        self._session, self._staging, self._nums, self._prefix = session, staging, nums, id_prefix
        self._repeats: Counter[int] = Counter()
        self._first_new = session.tx.head.memories

    def store_all(self, named: Mapping[str, set[int]], progress: Progress) -> None:
        """`named` has the entities of each memory's facts, by the memory's id in its file."""
        done = 0
        for batch in self._staging.notes.batches():
            self._store(batch, named)
            progress("Storing memories", done := done + len(batch), len(self._staging.notes))

    def _store(self, batch: list[StagedNote], named: Mapping[str, set[int]]) -> None:
        tx = self._session.tx
        subjects = [[num for num in self._nums[each.about].tolist() if num >= 0] for each in batch]
        rows = entities.standing_for(tx, {num for own in subjects for num in own})
        said = [
            self._with_id(each, [rows[num].id for num in own])
            for each, own in zip(batch, subjects, strict=True)
        ]
        stored = memories.by_id(tx, [fields["id"] for fields in said])
        changes: dict[str, Change] = {}
        for note, fields, own in zip(batch, said, subjects, strict=True):
            old = stored.get(identifier := fields["id"])
            known = changes[identifier].new if identifier in changes else old
            if known and not self._may_update(known, fields, note):
                continue
            fields["about"] = list(dict.fromkeys(rows[num].label for num in own))
            links = dict.fromkeys(named.get(note.fields.get("id", ""), ()), int(Link.NAMED))
            links |= dict.fromkeys(own, Link.ABOUT)
            changes[identifier] = Change(old, self._row(known, fields), links)
        apply(self._session, list(changes.values()))

    def _with_id(self, note: StagedNote, about: list[str]) -> dict[str, Any]:
        fields = note.fields
        digest = _digest([fields, about]) & ~_PLACE | note.origin.place & _PLACE
        if "id" in fields:
            return fields | {"id": self._prefix + fields["id"], "import_digest": digest}
        identity = [fields.get(name) for name in _IDENTITY]
        if "occurred_at" in fields:
            identity[_IDENTITY.index("occurred_at")] = parse_time(fields["occurred_at"])
        key = _digest([identity, about])
        if "thread" in fields:
            # In a thread, "yes" is said many times.
            self._repeats[key] += 1
            key = _digest([key, self._repeats[key]])
        return fields | {"id": f"memory:{key % 2**64:016x}", "import_digest": digest}

    def _may_update(self, known: MemoryRow, fields: dict[str, Any], note: StagedNote) -> bool:
        differences = (known.import_digest or ~fields["import_digest"]) ^ fields["import_digest"]
        is_twin = known.num >= self._first_new
        # Two folders called notes are two sources, unless the caller says that they are one.
        is_elsewhere = differences & _PLACE and not note.origin.is_forced
        if not (is_twin or is_elsewhere or known.context != fields["context"]):
            self.known += not differences & ~_PLACE
            return bool(differences & ~_PLACE)
        if not differences & ~_PLACE or known.content == fields["content"]:
            self.known += 1
            return False
        remedy = "Give it another id."
        if not is_twin:
            self.refused.add(note.fields.get("id", ""))
            remedy = (
                f"If this is a newer copy of that source, give `context` {known.context!r} to "
                "update it. To keep both, give an `id_prefix`."
            )
        message = (
            f"A memory from elsewhere has the id {known.id!r}, so this one was left out. {remedy}"
        )
        self._staging.report([Problem(file=note.file, line=note.line, message=message)])
        return False

    def _row(self, known: MemoryRow | None, fields: dict[str, Any]) -> MemoryRow:
        tx = self._session.tx
        if known is None:
            blank = MemoryRow(tx.allot("memories", 1), "", "", DEFAULT_CONTEXT, tx.now, tx.now)
            return revised(blank, fields)
        self.updated.append(known.num)
        if "tags" not in fields and not known.tags_are_automatic:
            known = known._replace(tags=None)
        return revised(known, _CLEARED | fields)


def _digest(value: object) -> int:
    encoded = json.dumps(value, sort_keys=True, default=str).encode()
    return int.from_bytes(hashlib.blake2b(encoded, digest_size=8).digest(), signed=True)
