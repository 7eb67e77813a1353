"""From a space to its entries. Equal spaces give equal entries, whatever their inner numbers."""

import json
from collections import defaultdict
from collections.abc import Iterator
from itertools import chain
from typing import TYPE_CHECKING, Any

import numpy as np

from ripplegraph.model.arrays import Array, united
from ripplegraph.model.entities import ERASED, EntityRow, erased_entity
from ripplegraph.model.entries import KINDS
from ripplegraph.model.names import fact_id
from ripplegraph.model.statements import Details, Kind, Method, Statements
from ripplegraph.model.time import format_bound, format_time
from ripplegraph.store import (
    descriptions,
    entities,
    memories,
    merges,
    statements,
    tags,
    terms,
    vectors,
)
from ripplegraph.store.memories import Link, MemoryRow
from ripplegraph.writing.tags import are_tallies

if TYPE_CHECKING:
    from ripplegraph.exchange.contents import Selected

Fields = dict[str, Any]

_METHODS = [method.name.lower() for method in Method]
_ROW = (
    *("num", "kind", "source", "relation", "target", "context", "method", "confidence"),
    *("valid_at", "invalid_at", "about", "created_at"),
)


class Dump:
    def __init__(self, selected: "Selected") -> None:
        self._selected, self._tx = selected, selected.tx
        self._vocabulary = selected.view.belief.vocabulary
        self._contexts = terms.context_names(self._tx, range(self._tx.head.contexts))
        self._rows = self._chosen_rows()
        self._entity_nums = self._chosen_entities()
        self._stand_ins: dict[int, str] = {}

    def entries(self) -> Iterator[Fields]:
        selected = self._selected
        parts = (self._terms, self._entities, self._merges, self._memories, self._statements)
        for entry in chain.from_iterable(part() for part in parts):
            yield {name: value for name, value in entry.items() if value is not None}
        selected.counts["entities"] = len(selected.entity_nums)
        selected.counts["memories"] = len(selected.memory_nums)
        selected.counts["facts"] = (
            len(np.unique(self._rows.fact))
            if selected.is_filtered
            else selected.view.session.adjacency.fact_count
        )

    def _chosen_rows(self) -> Statements:
        """Under a filter, each claim stands alone with the end that it has come to."""
        selected = self._selected
        if not selected.is_filtered:
            return selected.view.belief.layers.all_rows()
        rows = selected.claims
        is_computed = are_tallies(selected.view.session, rows) | (rows.method == Method.TRANSITIVE)
        return rows.replace(invalid_at=rows.until).where(
            ~is_computed & (rows.until > rows.valid_at)
        )

    def _chosen_entities(self) -> Array:
        selected, rows = self._selected, self._rows
        wholes = (
            united(selected.entity_nums, selected.linked_entities)
            if selected.view.filters.is_narrowed
            else selected.entity_nums
        )
        redirects = selected.view.session.adjacency.redirects
        hidden = entities.hidden(self._tx)
        in_history = hidden[np.isin(hidden, rows.source) | np.isin(hidden, rows.target)]
        return united(wholes, redirects.merged[np.isin(redirects.kept, wholes)], in_history)

    def _terms(self) -> Iterator[Fields]:
        if not self._selected.is_filtered:
            yield from ({"type": "context", "name": n} for _, n in sorted(self._contexts.items()))
            yield from ({"type": "relation", "name": n} for n in self._vocabulary.names if n)
        for prefix, iri in terms.prefixes(self._tx):
            yield {"type": "prefix", "prefix": prefix, "iri": iri}
        for each in self._vocabulary.definitions:
            fields = {name: value or None for name, value in each._asdict().items()}
            yield {"type": "definition", **fields, "created_at": format_time(each.created_at)}

    def _entities(self) -> Iterator[Fields]:
        tx, wanted = self._tx, self._selected.view.selection.contexts
        unused = set(tags.unused(tx).tolist())
        for batch in self._selected.batches("entities", self._entity_nums):
            rows, said = entities.by_num(tx, batch), descriptions.of(tx, batch)
            given = vectors.given_to(tx, batch)
            for num in batch:
                told = {
                    self._contexts[context]: [_literal(*each) for each in values]
                    for context, values in said[num].items()
                    if wanted is None or context in wanted
                }
                yield self._entity(rows[num].alone, is_unused=num in unused) | {
                    "descriptions": dict(sorted(told.items())) or None,
                    "embeddings": given.get(num),
                }

    def _entity(self, row: EntityRow, *, is_unused: bool) -> Fields:
        if row.merged_into == ERASED:
            # Its id holds its number, so give it the one that it will have after an import.
            place = int(self._entity_nums.searchsorted(row.num))
            self._stand_ins[row.num] = erased_entity(place).id
            return {"type": "entity", "id": self._stand_ins[row.num], "state": "erased"}
        return {
            "type": "entity",
            "id": row.id,
            "name": row.name,
            "entity_type": row.type,
            "summary": row.summary,
            "aliases": row.alias_list or None,
            "properties": row.property_map or None,
            "former_id": row.former_id,
            "state": "unused" if is_unused else None,
        }

    def _merges(self) -> Iterator[Fields]:
        groups = defaultdict(list)
        in_force = merges.in_force(self._tx)
        is_chosen = np.isin([each.merged for each in in_force], self._entity_nums)
        for each in (each for each, wanted in zip(in_force, is_chosen, strict=True) if wanted):
            groups[each.num, each.keep].append(each.merged)
        for (number, keep), merged in groups.items():
            ids = self._ids([keep, *merged])
            others = [ids[num] for num in merged]
            yield {"type": "merge", "number": number, "keep": ids[keep], "merged": others}

    def _memories(self) -> Iterator[Fields]:
        for rows in self._selected.memory_rows():
            links = memories.links(self._tx, [row.num for row in rows])
            ids = self._ids([entity for own in links.values() for entity in own])
            for row in rows:
                own = {ids[e]: Link(kind) for e, kind in links[row.num].items() if kind < Link.TAG}
                named = {each: kind.name.lower() for each, kind in sorted(own.items())}
                yield _memory(row) | {"links": named or None}

    def _statements(self) -> Iterator[Fields]:
        tx, names = self._tx, self._vocabulary.names
        chosen = set(self._selected.memory_nums.tolist())
        for batch in self._selected.batches("statements", np.arange(len(self._rows))):
            rows = self._rows.take(np.array(batch))
            rows = statements.as_written(tx, rows) if tx.head.merges else rows
            ids = self._ids(united(rows.source, rows.target).tolist())
            details = statements.details(tx, rows.num[rows.digest != 0].tolist())
            evidence = memories.ids(tx, chosen.intersection(d.memory for d in details.values()))
            for row in rows.tuples(*_ROW):
                num, kind, source, relation, target, context, method, sure, *times, about, at = row
                entry: Fields = {"type": KINDS[kind], "id": fact_id(num)}
                if kind != Kind.FORGOTTEN:
                    text, properties, memory = details.get(num) or Details()
                    entry |= {
                        "source": ids[source],
                        "relation": names[relation],
                        "target": ids[target],
                        "context": self._contexts[context],
                        "method": _METHODS[method],
                        "confidence": None if sure == 1 else sure,
                        "valid_at": format_bound(times[0]),
                        "invalid_at": format_bound(times[1]),
                        "text": text,
                        "properties": properties and json.loads(properties),
                        "memory": None if memory is None else evidence.get(memory),
                    }
                subject = fact_id(about) if about >= 0 else None
                yield entry | {"about": subject, "created_at": format_time(at)}

    def _ids(self, nums: list[int]) -> dict[int, str]:
        found = entities.ids(self._tx, nums)
        return found | {num: self._stand_ins[num] for num in found.keys() & self._stand_ins.keys()}


def _literal(key: str, given: object, datatype: str | None, language: str | None) -> Fields:
    marks = {"datatype": datatype, "language": language}
    return {"key": key, "given": given} | {name: each for name, each in marks.items() if each}


def _memory(row: MemoryRow) -> Fields:
    return {
        "type": "memory",
        "id": row.id,
        "content": row.content,
        "title": row.title,
        "author": row.author,
        "thread": row.thread,
        "occurred_at": None if row.occurred_at is None else format_time(row.occurred_at),
        "about": row.subjects or None,
        "tags": row.tags and row.tag_list,
        "tags_are_automatic": bool(row.tags_are_automatic) or None,
        "importance": row.importance,
        "metadata": row.metadata and json.loads(row.metadata),
        "context": row.context,
        "created_at": format_time(row.created_at),
        "import_digest": row.import_digest and row.import_digest.to_bytes(8, signed=True).hex(),
    }
