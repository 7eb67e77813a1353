"""What a format's reader yields."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ripplegraph.model.arrays import Array
from ripplegraph.model.literals import Value
from ripplegraph.model.statements import Details
from ripplegraph.model.time import OPEN, UNKNOWN

MARK = "\0"
"""No id can hold it, so it tells other references from ids."""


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
    """A column of texts that are still spans of a block of UTF-8. No name holds a NUL."""

    data: bytes
    starts: Array
    lengths: Array

    def decoded(self, positions: Array) -> list[str]:
        starts = self.starts[positions]
        spans = zip(starts.tolist(), (starts + self.lengths[positions]).tolist(), strict=True)
        return [self.data[start:end].decode() for start, end in spans]


class PlainTriples(NamedTuple):
    """Many statements with no dates or details. Only a context may be empty."""

    sources: Cells
    relations: Cells
    targets: Cells
    contexts: Cells | None = None


class Claim(NamedTuple):
    """One statement. Its ends are ids, or come from `by_name` or `in_group`."""

    source: str
    relation: str
    target: str
    valid_at: int = UNKNOWN
    invalid_at: int = OPEN
    confidence: float = 1.0
    text: str | None = None
    properties: dict[str, Any] | None = None
    context: str | None = None
    memory: str | None = None
    """The id of the `Note` that is its evidence."""
    line: int | None = None
    file: str | None = None
    """Within a folder."""


class Node(NamedTuple):
    """An entity, known by its id or, without one, by its name."""

    id: str | None
    name: str | None = None
    type: str | None = None
    aliases: Sequence[str] = ()
    summary: str | None = None
    properties: dict[str, Any] | None = None
    embedding: Any = None
    embedding_model: str | None = None
    context: str | None = None
    line: int | None = None
    file: str | None = None


class Note(NamedTuple):
    """A memory."""

    fields: dict[str, Any]
    """As for `add_memories`, but for `about`."""
    about: Sequence[str] = ()
    """Like the ends of a `Claim`."""
    line: int | None = None
    file: str | None = None


class Literal(NamedTuple):
    """A value that describes an entity."""

    entity: str
    value: Value
    context: str | None = None


class Tagged(NamedTuple):
    """The memories that a tag graph counted a tag on."""

    tag: str
    memory_ids: list[str]
    is_whole: bool


class Literals(NamedTuple):
    """Many RDF literals, as columns. A datatype, a language or a context may be empty."""

    texts: list[str]
    entities: Cells
    keys: Cells
    datatypes: Cells
    languages: Cells
    contexts: Cells


class Entry(NamedTuple):
    """A line of an archive."""

    fields: dict[str, Any]
    line: int


class Prefix(NamedTuple):
    prefix: str
    iri: str


class Remark(NamedTuple):
    """How the file was read, where its owner might have meant otherwise."""

    text: str


class ReadAs(NamedTuple):
    """Something found out about the file, for a dry run to show."""

    text: str


class BadRow(NamedTuple):
    line: int | None
    message: str
    file: str | None = None


Record = (
    Triples
    | PlainTriples
    | Claim
    | Node
    | Note
    | Literal
    | Tagged
    | Literals
    | Entry
    | Prefix
    | Remark
    | ReadAs
    | BadRow
)
"""`Claim`, `Node` and `Note` are checked when they are staged. A reader vouches for the others."""


def by_name(name: str) -> str:
    """Whichever entity has this name, as in `add_facts`. It is made if there is none."""
    return in_group("", name)


def in_group(group: str, identifier: str) -> str:
    """An id that is unique only in its group. It is kept as it is unless groups share ids."""
    return f"{MARK}{group}{MARK}{identifier}"


def parts_of(reference: str) -> tuple[str | None, str]:
    """The group, which is None for an id and empty for a name, and the id or name."""
    if not reference.startswith(MARK) or reference.count(MARK) < 2:
        return None, reference
    _, group, identifier = reference.split(MARK, 2)
    return group, identifier
