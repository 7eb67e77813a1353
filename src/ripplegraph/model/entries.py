"""The lines of an export that loses nothing. A field that is left out has its default."""

from functools import cache, lru_cache
from typing import Annotated, Any, Literal, NotRequired

from pydantic import BeforeValidator, ConfigDict, Field, TypeAdapter, with_config
from typing_extensions import TypedDict

from ripplegraph.model.arguments import Fraction, MethodName, Vector
from ripplegraph.model.errors import InvalidInputError
from ripplegraph.model.names import statement_of
from ripplegraph.model.time import parse_time

_entry = with_config(ConfigDict(extra="forbid", arbitrary_types_allowed=True, allow_inf_nan=False))


@lru_cache(maxsize=4096)
def _moment(written: str) -> int:
    try:
        return parse_time(written)
    except InvalidInputError as error:
        raise ValueError(str(error)) from None


Text = Annotated[str, Field(pattern=r"^[^\x00]*$")]
Word = Annotated[Text, Field(min_length=1)]
Moment = Annotated[int, BeforeValidator(lambda each: _moment(str(each)))]
"""Written as a time with its offset."""
StatementId = Annotated[int, Field(lt=2**30), BeforeValidator(lambda each: statement_of(str(each)))]
"""Written as `fact:12`."""


@_entry
class Term(TypedDict):
    type: Literal["context", "relation"]
    name: Word


@_entry
class PrefixEntry(TypedDict):
    type: Literal["prefix"]
    prefix: Text
    iri: Text


@_entry
class DefinitionEntry(TypedDict):
    type: Literal["definition"]
    name: Word
    parent: NotRequired[Word]
    inverse: NotRequired[Word]
    exclusive: NotRequired[bool]
    transitive: NotRequired[bool]
    symmetric: NotRequired[bool]
    created_at: Moment


@_entry
class LiteralEntry(TypedDict):
    key: str
    given: Any
    datatype: NotRequired[str]
    language: NotRequired[str]


@_entry
class EntityEntry(TypedDict):
    """With its own fields only, whatever is merged into it."""

    type: Literal["entity"]
    id: Word
    name: NotRequired[Word]
    entity_type: NotRequired[Word]
    summary: NotRequired[Text]
    aliases: NotRequired[list[Word]]
    properties: NotRequired[dict[str, Any]]
    former_id: NotRequired[Word]
    descriptions: NotRequired[dict[Word, list[LiteralEntry]]]
    """What files said of it, by context."""
    embeddings: NotRequired[dict[Word, Vector]]
    """Those that callers gave, by model."""
    state: NotRequired[Literal["unused", "erased"]]
    """Of a tag that has lost its memories."""


@_entry
class MergeEntry(TypedDict):
    type: Literal["merge"]
    number: Annotated[int, Field(ge=0, lt=2**29)]
    keep: Word
    merged: list[Word]


@_entry
class MemoryEntry(TypedDict):
    type: Literal["memory"]
    id: Word
    content: Word
    title: NotRequired[Word]
    author: NotRequired[Word]
    thread: NotRequired[Word]
    occurred_at: NotRequired[Moment]
    about: NotRequired[list[Word]]
    tags: NotRequired[list[Word]]
    tags_are_automatic: NotRequired[bool]
    importance: Fraction
    metadata: NotRequired[dict[str, Any]]
    context: Word
    created_at: Moment
    links: NotRequired[dict[Word, Literal["named", "about"]]]
    import_digest: NotRequired[Annotated[str, Field(pattern="^[0-9a-f]{16}$")]]


@_entry
class StatementEntry(TypedDict):
    """As it was written, whatever is merged."""

    type: Literal["claim", "ending", "replacement", "retraction"]
    id: StatementId
    source: Word
    relation: Word
    target: Word
    context: Word
    method: MethodName
    confidence: NotRequired[Fraction]
    valid_at: NotRequired[Moment]
    invalid_at: NotRequired[Moment]
    about: NotRequired[StatementId]
    text: NotRequired[Text]
    properties: NotRequired[dict[str, Any]]
    memory: NotRequired[Word]
    created_at: Moment


@_entry
class ForwardEntry(TypedDict):
    """The id of a forgotten claim, whose fact lives on in another."""

    type: Literal["forward"]
    id: StatementId
    about: StatementId
    created_at: Moment


KINDS = ("claim", "ending", "replacement", "retraction", "forward")
"""In the order of `statements.Kind`."""

AnyEntry = (
    Term
    | PrefixEntry
    | DefinitionEntry
    | EntityEntry
    | MergeEntry
    | MemoryEntry
    | StatementEntry
    | ForwardEntry
)


@cache
def entry_adapter() -> TypeAdapter[AnyEntry]:
    return TypeAdapter(Annotated[AnyEntry, Field(discriminator="type")])
