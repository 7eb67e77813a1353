"""Which attributes of a node or an edge are which fields. All the others are properties."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any

from ripplegraph.formats.spellings import RELATION, key_of
from ripplegraph.model.shapes import Entity, Fact

Attributes = dict[str, Any]
ESCAPE = "properties."
"""Put before the name of a property that would be taken for something else."""


class Fields:
    def __init__(
        self, spellings: Mapping[str, Iterable[str]], always_written: str, structure: set[str]
    ) -> None:
        """Of a field's spellings, the first that an element has is taken."""
        self._spellings = {field: tuple(own) for field, own in spellings.items()}
        self._structure = {*structure, always_written, "properties", ""}
        # What ranks below an attribute that is always written cannot be mistaken for it.
        self._taken = {
            each
            for field, own in self._spellings.items()
            for each in (own[: own.index(field)] if field == always_written else own)
        }
        self.candidates = lru_cache(maxsize=1024)(self._candidates)
        self.escaped = lru_cache(maxsize=4096)(self._escaped)

    def with_properties(self, fields: Attributes, properties: Attributes) -> Attributes:
        written = {name: value for name, value in fields.items() if value is not None}
        for name, value in properties.items():
            written[self.escaped(name)] = value
        return written

    def _candidates(self, names: tuple[str, ...]) -> list[tuple[str, str]]:
        """Fields with the attributes that may hold them, the likeliest first."""
        headings = {name: key_of(name) for name in names if not name.startswith(ESCAPE)}
        ranked = sorted(
            (own.index(spelt), name != field, name, field)
            for field, own in self._spellings.items()
            for name, spelt in headings.items()
            if spelt in own
        )
        return [(field, name) for *_, name, field in ranked]

    def _escaped(self, name: str) -> str:
        is_taken = name in self._structure or key_of(name) in self._taken
        return ESCAPE + name if is_taken or name.startswith(ESCAPE) else name


NODE = Fields(
    {
        "name": ("name", "entityname", "displayname", "label", "nodelabel", "title"),
        "type": ("labelv", "labels", "type", "entitytype", "nodetype"),
        "summary": ("summary", "description"),
        "aliases": ("aliases", "alias"),
    },
    always_written="name",
    structure={"id"},
)
EDGE = Fields(
    {
        "relation": ("labele", *RELATION, "type", "label", "edgelabel", "interaction", "key"),
        "valid_at": ("validat", "validfrom", "startdate", "start", "since"),
        "invalid_at": ("invalidat", "validto", "validuntil", "enddate", "end", "until"),
        "confidence": ("confidence",),
        "weight": ("weight", "edgeweight"),
        "text": ("text", "fact", "description"),
        "context": ("context", "contexts"),
    },
    always_written="relation",
    structure={"id", "key", "source", "target"},
)


def of_entity(entity: Entity) -> Attributes:
    fields = {
        "name": entity.name,
        "type": entity.type,
        "summary": entity.summary,
        "aliases": entity.aliases or None,
    }
    return NODE.with_properties(fields, entity.properties)


def of_fact(fact: Fact) -> Attributes:
    properties, weight = fact.properties, None if fact.weight == 1 else fact.weight
    if isinstance(stated := properties.get("weight"), int | float) and type(stated) is not bool:
        properties = {name: value for name, value in properties.items() if name != "weight"}
        weight = stated if float(stated) == fact.weight else fact.weight
    has_one_context = len(fact.contexts) == 1
    fields = {
        "relation": fact.relation,
        "text": fact.text,
        "valid_at": fact.valid_at,
        "invalid_at": fact.invalid_at,
        "confidence": fact.confidence,
        "weight": weight,
        "context": fact.contexts[0] if has_one_context else None,
        "contexts": None if has_one_context else fact.contexts,
    }
    return EDGE.with_properties(fields, properties)


def properties_among(attributes: Attributes) -> Attributes:
    return {name.removeprefix(ESCAPE): value for name, value in attributes.items()}
