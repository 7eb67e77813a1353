"""The `web_research` of a dense entity."""

from typing import Literal

from ripplegraph.model.shapes import Shape

Modality = Literal["WebSearch", "GitHub Code Search", "Context7", "Exa"]

WEB: Modality = "WebSearch"
CODE: Modality = "GitHub Code Search"
TECHNICAL: Modality = "Context7"
OTHER: Modality = "Exa"


class Lookup(Shape):
    query: str
    summary: str


class ExaLookup(Lookup):
    url: str


class DynamicLookup(Lookup):
    """In the modality that suits the entity."""

    snippets: list[str]


class WebResearch(Shape):
    exa: ExaLookup
    websearch: Lookup
    dynamic: DynamicLookup
    modality_used: Modality
    reason: str
    entity_type: str | None
