"""Queries that are ready to be run. Nothing here sends anything."""

from collections.abc import Sequence
from typing import Any
from urllib.parse import quote_plus

from ripplegraph.research.modality import Classifier, Verdict
from ripplegraph.research.shapes import CODE, OTHER, TECHNICAL, WEB
from ripplegraph.space.view import View
from ripplegraph.store import entities

_EXA_PAGE = "https://exa.ai/search?q="
_LONGEST_NAME = 100


def add_suggestions(view: View, start: str, nodes: dict[int, dict[str, Any]]) -> None:
    """Give each of these dense entities, by number, the fields of a `WebResearch`."""
    classifier = Classifier(view)
    for num, row in entities.by_num(view.tx, nodes).items():
        trail = [start, *(step["label"] for step in nodes[num]["path_steps"][:-1])]
        nodes[num]["web_research"] = _suggestion(row.label, classifier.verdict(row), trail)


def _suggestion(label: str, verdict: Verdict, trail: Sequence[str]) -> dict[str, Any]:
    name, start, nearest = _term(label), _term(trail[0]), _term(trail[-1])
    kind = verdict.type if verdict.type and verdict.type not in name.lower() else ""
    subject, keywords = (f"{name} ({kind})", f'"{name}" {kind}') if kind else (name, f'"{name}"')
    through = f" through {nearest}" if len(trail) > 1 else ""
    exa = f"{subject} and the connection to {start}{through}"
    web = f"{keywords} {nearest}"
    best = {
        WEB: f'{keywords} "{start}"',
        CODE: keywords,
        TECHNICAL: f"{subject}: explanation and examples",
        OTHER: f"{subject} in relation to {nearest}",
    }[verdict.modality]
    return {
        "exa": {
            "query": exa,
            "summary": f"Suggested: ask Exa about {name}.",
            "url": _EXA_PAGE + quote_plus(exa),
        },
        "websearch": {"query": web, "summary": f"Suggested: search the web for {name}."},
        "dynamic": {
            "query": best,
            "summary": f"Suggested: look up {name} with {verdict.modality}.",
            "snippets": [],
        },
        "modality_used": verdict.modality,
        "reason": verdict.reason,
        "entity_type": verdict.type,
    }


def _term(name: str) -> str:
    """On one line, and unable to close the quotes around it."""
    return " ".join(name[:_LONGEST_NAME].replace('"', " ").replace("_", " ").split())
