"""The entity at the other end of a fact from the web. Here too a name alone is not enough."""

from collections import defaultdict

import numpy as np

from ripplegraph.model.entities import EntityRow
from ripplegraph.model.errors import Error
from ripplegraph.model.literals import NAME, SUMMARY, Value
from ripplegraph.model.names import (
    AUTO_PREFIX,
    MAX_NAME_LENGTH,
    TAG_PREFIX,
    fold,
    local_name,
)
from ripplegraph.research.findings import CONTEXT, Item, wikidata_item
from ripplegraph.research.namesakes import Subject, names_of, own_identifiers
from ripplegraph.space.session import WriteSession
from ripplegraph.store import descriptions, entities, terms
from ripplegraph.writing.entities import Finder

_MOST_NAMESAKES = 20


class Targets:
    def __init__(self, session: WriteSession, finder: Finder, subject: Subject) -> None:
        self._session, self._tx = session, session.tx
        self._finder, self._subject = finder, subject
        self._neighbours = defaultdict(list)
        for row in subject.neighbours.values():
            for name in names_of(row):
                self._neighbours[name].append(row)

    def of_item(self, item: Item) -> int:
        """Ours if that is corroborated, and else an entity with the item's own IRI."""
        own = entities.by_id(self._tx, item.iri)
        namesakes = self._namesakes(item.name)
        same = [row for row in namesakes if item.iri in own_identifiers(row)]
        unidentified = [r for r in namesakes if not any(map(wikidata_item, own_identifiers(r)))]
        if row := _only(same) or self._near(unidentified) or own:
            return entities.standing_for(self._tx, [row.num])[row.num].num
        # Under the bare name, it would make every later use of that name ambiguous.
        name = f"{item.name} ({local_name(item.iri)})" if namesakes else item.name
        row = EntityRow(self._tx.allot("entities", 1), item.iri, name, summary=item.summary or None)
        entities.insert(self._tx, row.num, [row.id], {row.num: row})
        said = [Value(key, text) for key, text in ((NAME, name), (SUMMARY, row.summary)) if text]
        [context] = terms.number_contexts(self._tx, [CONTEXT])
        descriptions.insert(self._tx, {row.num: {context: said}})
        self._finder.created.append(row)
        return row.num

    def of_name(self, name: str) -> int | None:
        """None where the name is that of an entity which nothing shows to be the one meant."""
        if len(name) > MAX_NAME_LENGTH or name.startswith((TAG_PREFIX, AUTO_PREFIX)):
            return None
        if namesakes := self._namesakes(name):
            row = self._near(namesakes) or _only([*filter(self._is_from_the_web, namesakes)])
            return row.num if row else None
        try:
            return None if self._finder.existing(name) else self._finder(name).num
        except Error:
            return None

    def _namesakes(self, name: str) -> list[EntityRow]:
        rows = [
            *self._neighbours.get(fold(name), ()),
            *entities.by_spelling(self._tx, [fold(name)]),
        ]
        return list({row.num: row for row in rows}.values())[:_MOST_NAMESAKES]

    def _near(self, rows: list[EntityRow]) -> EntityRow | None:
        """The one that is the subject's neighbour already, or else shares one with it."""
        subject = self._subject
        others = [row for row in rows if row.num != subject.row.num]
        return _only(
            [row for row in others if row.num in subject.neighbours]
            or [row for row in others if Subject(self._session, row).telling & subject.telling]
        )

    def _is_from_the_web(self, row: EntityRow) -> bool:
        """Whether it has facts, and the web gave them all."""
        edges = self._session.adjacency.belief.edges(np.array([row.num]))
        has_facts = row in self._finder.created or len(edges) > 0
        return has_facts and not Subject(self._session, row).neighbours


def _only(rows: list[EntityRow]) -> EntityRow | None:
    return rows[0] if len(rows) == 1 else None
