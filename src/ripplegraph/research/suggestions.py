"""Queries that are ready to be run. Nothing here sends anything."""

import re
from collections.abc import Sequence
from functools import lru_cache
from operator import attrgetter
from typing import Any
from urllib.parse import quote

from pydantic_core import from_json, to_json

from ripplegraph.index.adjacency.walk import FilteredWalk
from ripplegraph.model.arguments import FactFilters
from ripplegraph.research.modality import Classifier, Verdict
from ripplegraph.research.nouns import type_in_words
from ripplegraph.research.shapes import CODE, OTHER, TECHNICAL, WEB
from ripplegraph.space.cache import ResultCache
from ripplegraph.space.view import View
from ripplegraph.store import entities

_EXA_PAGE = "https://exa.ai/search?q="
_UNSAFE_IN_URL = re.compile(r"[^\w ().-]+", re.ASCII)
_LONGEST_NAME = 100
_YAGO_CLASSES = ("wordnet ", "wikicat ", "wikicategory ")
_FILTERS = attrgetter(*FactFilters.model_fields)


def add_suggestions(
    view: View,
    plain_walk: FilteredWalk,
    cache: ResultCache,
    start: str,
    nodes: dict[int, dict[str, Any]],
) -> None:
    """Give each of these dense entities, by number, the fields of a `WebResearch`."""
    for num, verdict in _verdicts(view, plain_walk, cache, [*nodes]).items():
        node = nodes[num]
        trail = [start, *(step["label"] for step in node["path_steps"][:-1])]
        node["web_research"] = _suggestion(node["label"], verdict, trail)


def _verdicts(
    view: View, plain_walk: FilteredWalk, cache: ResultCache, nums: list[int]
) -> dict[int, Verdict]:
    """Cached, since the same few hubs top the rings of most starts."""
    tx, filters = view.tx, to_json(_FILTERS(view.filters))
    keys = {num: b"modality %d %b" % (num, filters) for num in nums}
    found = {num: Verdict(*from_json(kept)) for num in nums if (kept := cache.get(tx, keys[num]))}
    if missing := [num for num in nums if num not in found]:
        classifier = Classifier(view, plain_walk)
        expires_at = view.session.adjacency.layers.next_change(tx.now)
        for num, row in entities.by_num(tx, missing).items():
            found[num] = classifier.verdict(row)
            cache.put(tx, keys[num], to_json(found[num]), expires_at)
    return found


def _suggestion(label: str, verdict: Verdict, trail: Sequence[str]) -> dict[str, Any]:
    name, start, nearest = _term(label), _term(trail[0]), _term(trail[-1])
    kind = _term(verdict.type) if verdict.type and verdict.type not in name.lower() else ""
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
            "url": _EXA_PAGE + _in_url(exa),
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


def _in_url(query: str) -> str:
    """`quote_plus` goes byte by byte, which was a third of the time of a suggestion."""
    return _UNSAFE_IN_URL.sub(lambda unsafe: quote(unsafe[0]), query).replace(" ", "+")


@lru_cache(maxsize=1024)
def _term(name: str) -> str:
    """As a page would have it, on one line, and unable to close the quotes around it."""
    if name.startswith(_YAGO_CLASSES):
        name = type_in_words(name)
    return " ".join(name[:_LONGEST_NAME].replace('"', " ").replace("_", " ").split())
