"""What a provider is asked, and what it must do."""

from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from typing import Any, NamedTuple, Protocol, TypeVar

from pydantic import BaseModel

from ripplegraph.research.findings import Finding

Reply = TypeVar("Reply", bound=BaseModel)


class ProviderError(Exception):
    """Its message goes on from the provider's name. It is reported, and never reaches a caller."""


class Question(NamedTuple):
    """All of an entity that may leave the machine."""

    name: str
    exa_query: str
    web_query: str
    is_code: bool
    wikidata_item: str | None


class Ask(Protocol):
    def __call__(
        self,
        shape: type[Reply],
        path: str,
        query: Mapping[str, str | int] | None = None,
        *,
        body: Mapping[str, Any] | None = None,
    ) -> Awaitable[Reply]:
        """One request to the provider: a POST if it has a body."""


class Provider(NamedTuple):
    name: str
    search: Callable[[Ask, Question], AsyncIterator[Finding]]
    """Yields the best first. What it yields before it fails is kept."""
    key_header: tuple[str, str] | None = None
    """The header's name, and what stands before the key in it."""
    needs_key: bool = False
    headers: Mapping[str, str] = {}
    at_once: int = 4
    is_for_code: bool = False
    if_forbidden: str = "Check the key."
    pause: float = 1.0
    """Seconds to wait after a 429 that does not say how long."""
