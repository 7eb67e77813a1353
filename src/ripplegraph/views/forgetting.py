"""What was forgotten, or would be."""

from collections.abc import Iterator

from ripplegraph.views.facts import section
from ripplegraph.views.memories import excerpts
from ripplegraph.views.output import Line
from ripplegraph.views.text import Json, and_more, counted
from ripplegraph.views.writes import dry_run


def forget(result: Json) -> Iterator[Line]:
    is_preview = result["dry_run"]
    totals = {name: result[f"{name}_total"] for name in ("memories", "facts", "entities")}
    yield [(f"{'Would forget' if is_preview else 'Forgot'} {_counts(totals)}", "bold")]
    yield from excerpts("Memories", result, "memories")
    yield from section("Facts", result, "facts")
    yield from _entities("Entities", result, "entities")
    yield from _entities("Kept, without what it said of them", result, "changed")
    yield from section("Kept, on other evidence", result, "kept")
    yield from section("Would reopen" if is_preview else "Reopened", result, "reopened")
    yield from excerpts(
        "Kept, since they only mention it or were written by it", result, "mentioned_in"
    )
    yield from dry_run(result)


def drop_space(result: Json) -> Iterator[Line]:
    verb = "Would drop" if result["dry_run"] else "Dropped"
    yield [(f"{verb} the space {result['space']}", "bold"), f"  {_counts(result)}"]
    yield from dry_run(result)


def _counts(totals: Json) -> str:
    memories = counted(totals["memories"], "memory")
    entities = counted(totals["entities"], "entity")
    return f"{memories}, {counted(totals['facts'], 'fact')} and {entities}"


def _entities(title: str, result: Json, key: str) -> Iterator[Line]:
    if names := [entity["name"] for entity in result[key]]:
        more = result[f"{key}_total"] - len(names)
        yield [(title, "bold"), "  ", " · ".join(names), and_more(more)]
