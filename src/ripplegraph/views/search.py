"""What searches by meaning and by structure found."""

from collections.abc import Iterator

from ripplegraph.views.facts import evidence, fact_line
from ripplegraph.views.output import Line, steps
from ripplegraph.views.text import Json

_SUMMARY_SHOWN = 110


def graph_search(result: Json) -> Iterator[Line]:
    for rank, found in enumerate(result["results"], 1):
        name, score = found["properties"]["name"], (f"{found['score']:<7.3g}", "cyan")
        yield [
            (f"{rank:>3}  ", "dim"),
            score,
            *_entity(name, found["entity_type"], found["entity_id"]),
        ]
        yield from _summary(found["summary"], " " * 12)
        if found["path_steps"]:
            yield [" " * 12, found["path_start"], *steps(found["path_steps"])]


def search_memory_nodes(result: Json) -> Iterator[Line]:
    for node in result["nodes"]:
        yield _entity(node["name"], node["type"], node["id"])
        yield from _summary(node["summary"], "  ")


def search_memory_facts(result: Json) -> Iterator[Line]:
    for fact in result["facts"]:
        yield fact_line(fact)
        yield from evidence(fact, "  ")


def _entity(name: str, entity_type: str | None, identifier: str) -> Line:
    return [
        (name, "bold"),
        ("".join(f"  {each}" for each in (entity_type, identifier) if each), "dim"),
    ]


def _summary(summary: str | None, indent: str) -> Iterator[Line]:
    if summary:
        text = " ".join(summary.split())
        yield [indent, text if len(text) <= _SUMMARY_SHOWN else text[: _SUMMARY_SHOWN - 1] + "…"]
