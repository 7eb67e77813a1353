"""Entities that may be one thing."""

from collections.abc import Iterator

from ripplegraph.views.output import Line
from ripplegraph.views.text import Json


def find_duplicates(result: Json) -> Iterator[Line]:
    if not result["total"]:
        yield ["No likely duplicates."]
    for pair in result["pairs"]:
        yield [(f"{pair['score']:.2f}  ", "cyan"), "keep   ", *_entity(pair, "keep")]
        yield ["      merge  ", *_entity(pair, "merge")]
        yield [("      " + " ".join(pair["reasons"]), "dim")]


def _entity(pair: Json, role: str) -> Line:
    return [(pair[f"{role}_name"], "bold"), (f"  {pair[role]}", "dim")]
