"""What a format's reader yields."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ripplegraph.model.arrays import Array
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


class Cells(NamedTuple):
    """A column of texts that are still spans of a block of UTF-8. None is empty or holds a NUL."""

    data: bytes
    starts: Array
    lengths: Array

    def decoded(self, positions: Array) -> list[str]:
        starts = self.starts[positions]
        spans = zip(starts.tolist(), (starts + self.lengths[positions]).tolist(), strict=True)
        return [self.data[start:end].decode() for start, end in spans]


class PlainTriples(NamedTuple):
    """Many statements with nothing but a source, a relation and a target."""

    sources: Cells
    relations: Cells
    targets: Cells


class Literal(NamedTuple):
    """A value that describes an entity."""

    entity: str
    key: str
    value: Any
    language: str | None = None


class Prefix(NamedTuple):
    prefix: str
    iri: str


class Remark(NamedTuple):
    """How the file was read, where its owner might have meant otherwise."""

    text: str


class BadRow(NamedTuple):
    line: int | None
    message: str


Record = Triples | PlainTriples | Literal | Prefix | Remark | BadRow
