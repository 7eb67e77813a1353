"""What a format's reader yields."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ripplegraph.model.statements import Details


class Qualifiers(NamedTuple):
    valid_at: int
    invalid_at: int
    confidence: float
    details: Details


@dataclass
class Triples:
    """Many statements, as columns. The optional ones are empty or as long as the others."""

    sources: list[str] = field(default_factory=list)
    relations: list[str] = field(default_factory=list)
    targets: list[str] = field(default_factory=list)
    contexts: list[str | None] = field(default_factory=list)
    qualifiers: list[Qualifiers] = field(default_factory=list)

    def add(self, source: str, relation: str, target: str) -> None:
        self.sources.append(source)
        self.relations.append(relation)
        self.targets.append(target)


class Literal(NamedTuple):
    """A value that describes an entity."""

    entity: str
    key: str
    value: Any
    language: str | None = None


class Prefix(NamedTuple):
    prefix: str
    iri: str


class BadRow(NamedTuple):
    line: int | None
    message: str


Record = Triples | Literal | Prefix | BadRow
