"""Findings from the web, and what was kept of them."""

from collections.abc import Iterator

from ripplegraph.views.output import Line, triple
from ripplegraph.views.text import Json, counted

_SHOWN = 3


def record_discoveries(result: Json) -> Iterator[Line]:
    yield imported(result["imported"])
    for each in result["findings"]:
        yield _found(each)
    for fact in result["facts"]:
        yield ["  ", *triple(fact), (f"  {fact['id']}", "dim")]


def imported(counts: Json) -> Line:
    memories = counted(counts["memories"], "memory")
    entities = counted(counts["entities"], "entity")
    return [f"New from the web: {memories}, {counted(counts['facts'], 'fact')}, {entities}"]


def best_found(findings: list[Json]) -> Iterator[Line]:
    """A page that several providers found is shown once."""
    pages: dict[str, Json] = {}
    for each in findings:
        pages.setdefault(each["url"], each)
    for each in [*pages.values()][:_SHOWN]:
        yield _found(each)
        if each["corroborated"]:
            yield [(f"  {each['excerpt']}", "dim")]
    if not pages:
        yield [("no findings", "dim")]
    elif len(pages) > _SHOWN:
        yield [(f"and {counted(len(pages) - _SHOWN, 'more page')} in the JSON result", "dim")]


def _found(finding: Json) -> Line:
    mark = ("✓ ", "green") if finding["corroborated"] else ("? ", "yellow")
    title = "" if finding["title"] == finding["url"] else f"{finding['title']}  "
    return [mark, title, (f"{finding['url']}: {finding['reason']}", "dim")]
