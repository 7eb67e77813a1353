"""Past pebble searches."""

import json
from typing import Any

from pydantic import Field

from ripplegraph.model.arguments import Arguments
from ripplegraph.model.shapes import Shape
from ripplegraph.operations.pebble import Discovery
from ripplegraph.operations.registry import operation
from ripplegraph.research.journal import kept_findings
from ripplegraph.research.shapes import KeptFinding
from ripplegraph.space.handle import Space
from ripplegraph.store import history


class PebbleHistory(Arguments):
    limit: int = Field(20, ge=1, le=200, description="How many searches to list.")
    offset: int = Field(0, ge=0, le=history.SEARCHES_KEPT, description="How many to skip.")


class PastSearch(Shape):
    search_id: str
    searched_at: str
    start_node: str
    start_label: str
    hops: int
    arguments: dict[str, Any]
    discoveries: list[Discovery]
    findings: list[KeptFinding]
    """What was stored from the web for it, and is still there."""


class PastSearches(Shape):
    searches: list[PastSearch]
    total: int


@operation("read")
def pebble_history(space: Space, arguments: PebbleHistory) -> PastSearches:
    """List past pebble searches and what they discovered, newest first."""
    with space.read() as session:
        records, total = history.page(
            space.workspace.database, session.tx.head.space, arguments.limit, arguments.offset
        )
        searches = [json.loads(record) for record in records]
        for search in searches:
            search["discoveries"] = [
                dict(zip(Discovery.model_fields, row, strict=True)) for row in search["discoveries"]
            ]
            search["findings"] = kept_findings(session.tx, search.get("findings", []))
    return PastSearches(searches=searches, total=total)
