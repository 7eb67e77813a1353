"""What a file format is: a reader of records, a writer of contents, or both."""

from collections.abc import Callable, Iterator
from typing import Any, BinaryIO, NamedTuple, Protocol

from ripplegraph.formats.records import Literal, Prefix, Record, Triples
from ripplegraph.formats.source import Source
from ripplegraph.model.shapes import Entity, Fact


class Contents(Protocol):
    """What an export holds. Each method streams, in a fixed order, and may be called again."""

    def entities(self) -> Iterator[Entity]: ...

    def facts(self) -> Iterator[Fact]: ...

    def triples(self) -> Iterator[Triples]:
        """The facts without their details, once for each context. Far quicker than `facts`."""

    def literals(self) -> Iterator[Literal]:
        """All that describes each entity, and what came as RDF exactly as it came."""

    def prefixes(self) -> list[Prefix]: ...

    def tags(self) -> Iterator[tuple[Entity, list[str]]]:
        """Each tag in use, with the ids of its memories."""

    def tag_facts(self) -> Iterator[Fact]:
        """That two of those tags occur together."""

    def entries(self) -> Iterator[dict[str, Any]]:
        """Everything, history too, as the lines of an archive."""


class Format(NamedTuple):
    read: Callable[[Source], Iterator[Record]]
    recognises: Callable[[Source], bool] = lambda source: False
    """Whether a file's start leaves no doubt, whatever the file is called. It never raises."""
    endings: tuple[str, ...] = ()
    """Of the files that it reads if no format recognises them."""
    write: Callable[[BinaryIO, Contents], None] | None = None
    written_as: tuple[str, ...] = ()
    """How the names of its exports end, the usual way first."""
    media_type: str = "application/json"
