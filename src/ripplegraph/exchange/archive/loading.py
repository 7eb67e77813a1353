"""From entries to a space. An empty one becomes a copy, and any other gains what it lacks."""

import json
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from itertools import groupby, islice
from typing import Any

from pydantic import ValidationError

from ripplegraph.exchange.archive.history import History
from ripplegraph.exchange.archive.subjects import Subjects
from ripplegraph.exchange.spool import Spool
from ripplegraph.exchange.staging import Problem, Staging
from ripplegraph.formats.records import Entry
from ripplegraph.model.entries import (
    KINDS,
    DefinitionEntry,
    MemoryEntry,
    PrefixEntry,
    Term,
    entry_adapter,
)
from ripplegraph.model.errors import InvalidInputError
from ripplegraph.model.vocabulary import Definition
from ripplegraph.space.session import WriteSession
from ripplegraph.store import memories, tags, terms
from ripplegraph.store.memories import Link, MemoryRow
from ripplegraph.writing.memory_changes import Change, apply

_BATCH = 2000


class Load:
    def __init__(
        self, session: WriteSession, staging: Staging, context: str | None, id_prefix: str
    ) -> None:
        self._session, self._tx, self._staging = session, session.tx, staging
        self._context, self._id_prefix, head = context, id_prefix, session.tx.head
        self.is_copy = not (head.entities or head.statements or head.memories or head.definitions)
        self._subjects = Subjects(session, context, id_prefix, is_copy=self.is_copy)
        self._memory_nums: dict[str, int] = {}
        self._history = History(session, self._subjects, self._memory_nums, context)
        self._definitions: list[Definition] = []
        # They wait for the statements, some of which stand for their tags.
        self._memories: Spool[Change] = Spool()
        self._known = 0

    def run(self, entries: Iterable[Entry]) -> int:
        """Returns how many statements and memories were already known."""
        steps: dict[str, Callable[[list[Any]], None]] = {
            "context": self._add_terms,
            "relation": self._add_terms,
            "prefix": self._add_prefixes,
            "definition": self._note_definitions,
            "entity": self._subjects.add,
            "merge": self._subjects.merge,
            "memory": self._note_memories,
            "statement": self._history.add,
        }
        with closing(self._memories):
            for kind, run in groupby(_checked(entries), _kind):
                while batch := list(islice(run, _BATCH)):
                    steps[kind](batch)
            self._define()
            if self.is_copy:
                self._history.copy()
            else:
                self._known += self._history.join()
            for changes in self._memories.batches():
                apply(self._session, changes)
        tags.release_parted(self._tx)
        return self._known

    def _add_terms(self, batch: list[Term]) -> None:
        names = [each["name"] for each in batch]
        if batch[0]["type"] == "relation":
            terms.number_relations(self._tx, self._session.adjacency.vocabulary, names)
        else:
            terms.number_contexts(self._tx, [self._context or each for each in names])

    def _add_prefixes(self, batch: list[PrefixEntry]) -> None:
        terms.add_prefixes(self._tx, dict.fromkeys((each["prefix"], each["iri"]) for each in batch))

    def _note_definitions(self, batch: list[DefinitionEntry]) -> None:
        for each in batch:
            fields: dict[str, Any] = {name: value for name, value in each.items() if name != "type"}
            self._definitions.append(Definition(**fields))

    def _define(self) -> None:
        """What the space has defined itself stands."""
        tx, before = self._tx, self._session.adjacency.vocabulary
        if self.is_copy:
            for each in self._definitions:
                terms.add_definition(tx, each, min(each.created_at, tx.now))
            return
        own = {name for each in before.definitions for name in (each.name, each.inverse) if name}
        for name, each in {each.name: each for each in self._definitions}.items():
            if own.isdisjoint((name, each.inverse)):
                terms.add_definition(tx, each, tx.now)
            elif each[:-1] != before.definition(name)[:-1]:
                self._staging.remarks.append(f"{name} is defined otherwise here, and stays so.")
        adjacency = self._session.adjacency
        redefined = adjacency.layers.of_relations(adjacency.vocabulary.changed_since(before))
        self._session.resettled.append(redefined)

    def _note_memories(self, batch: list[MemoryEntry]) -> None:
        stored = memories.by_id(self._tx, [self._id_prefix + each["id"] for each in batch])
        for each in batch:
            known = stored.get(identifier := self._id_prefix + each["id"])
            if each["id"] in self._memory_nums:
                raise InvalidInputError(f"It has the memory {each['id']!r} twice. Remove one.")
            if known is None:
                row = self._memory(each)._replace(num=self._tx.allot("memories", 1), id=identifier)
                links = each.get("links", {}).items()
                own = {self._subjects[entity]: int(Link[kind.upper()]) for entity, kind in links}
                self._memories.add(Change(None, row, own))
                self._memory_nums[each["id"]] = row.num
            elif known.created_at == each["created_at"] or known.content == each["content"]:
                self._memory_nums[each["id"]] = known.num
                self._known += 1
            else:
                message = (
                    f"Another memory has the id {identifier!r}, so this one was left out. Import "
                    "the file with an `id_prefix`."
                )
                self._staging.report([Problem(file=None, line=None, message=message)])

    def _memory(self, entry: MemoryEntry) -> MemoryRow:
        fields: dict[str, Any] = {k: v for k, v in entry.items() if k in MemoryRow._fields}
        for name in fields.keys() & {"about", "tags", "metadata"}:
            fields[name] = json.dumps(fields[name], ensure_ascii=False)
        if digest := entry.get("import_digest"):
            fields["import_digest"] = int.from_bytes(bytes.fromhex(digest), signed=True)
        fields["tags_are_automatic"] = int(entry.get("tags_are_automatic", False))
        fields["context"] = self._context or entry["context"]
        return MemoryRow(-1, happened_at=entry.get("occurred_at", entry["created_at"]), **fields)


def _checked(entries: Iterable[Entry]) -> Iterator[Any]:
    validate = entry_adapter().validate_python
    for fields, line in entries:
        try:
            yield validate(fields)
        except ValidationError as error:
            first = error.errors()[0]
            where = ".".join(map(str, first["loc"][1:])) or "type"
            raise InvalidInputError(
                f"Line {line} is not as exported. `{where}`: {first['msg'][:200]}. Mend it, or "
                "export it again."
            ) from None


def _kind(entry: dict[str, str]) -> str:
    return "statement" if entry["type"] in KINDS else entry["type"]
