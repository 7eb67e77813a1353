"""The `web_research` of a dense entity, and what is kept of it."""

from typing import Literal, Self

from ripplegraph.model.shapes import Shape
from ripplegraph.research.findings import Finding

Modality = Literal["WebSearch", "GitHub Code Search", "Context7", "Exa"]

WEB: Modality = "WebSearch"
CODE: Modality = "GitHub Code Search"
TECHNICAL: Modality = "Context7"
OTHER: Modality = "Exa"

_EXCERPT = 300


class Lookup(Shape):
    query: str
    summary: str


class ExaLookup(Lookup):
    url: str


class DynamicLookup(Lookup):
    """In the modality that suits the entity."""

    snippets: list[str]


class Found(Shape):
    provider: str
    url: str
    title: str
    excerpt: str
    corroborated: bool
    """Whether more than the name shows that it is about the entity."""
    reason: str
    memory: str | None = None
    """Its id, if it was stored."""

    @classmethod
    def of(cls, finding: Finding, corroborated: bool, reason: str) -> Self:
        text = " ".join(finding.text.split())
        return cls(
            provider=finding.provider,
            url=finding.url,
            title=finding.title,
            excerpt=text[:_EXCERPT] + "…" * (len(text) > _EXCERPT),
            corroborated=corroborated,
            reason=reason,
        )


class Failure(Shape):
    provider: str
    message: str


class LiveResearch(Shape):
    findings: list[Found]
    failures: list[Failure]


class StoredFindings(Shape):
    """How many are new."""

    memories: int
    facts: int
    entities: int


class KeptFinding(Shape):
    memory: str
    about: list[str]
    title: str | None
    url: str


class WebResearch(Shape):
    exa: ExaLookup
    websearch: Lookup
    dynamic: DynamicLookup
    modality_used: Modality
    reason: str
    entity_type: str | None
    live: LiveResearch | None = None
