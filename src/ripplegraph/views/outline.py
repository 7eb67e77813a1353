"""The view of an operation that has none of its own."""

import json
from collections.abc import Iterator
from typing import Any

from ripplegraph.model.shapes import Fact
from ripplegraph.views.facts import fact_line
from ripplegraph.views.output import Line
from ripplegraph.views.text import Json

_FACT_FIELDS = Fact.model_fields.keys()


def outline(result: Json, indent: str = "") -> Iterator[Line]:
    """Any result, field by field, with what is empty left out."""
    shown = {key: value for key, value in result.items() if value not in (None, [], {})}
    if not indent:
        shown.pop("notes", None)
    width = max(map(len, shown), default=0)
    for key, value in shown.items():
        label = (f"{indent}{key:<{width}}  ", "dim")
        if isinstance(value, list) and all(isinstance(each, dict) for each in value):
            yield [label]
            yield from (["  " + indent, *_item(each)] for each in value)
        elif isinstance(value, dict) and not _is_fact(value):
            yield [label]
            yield from outline(value, indent + "  ")
        elif not (key.endswith("_total") and value == len(result.get(key[:-6], ()))):
            yield [label, *_item(value)]


def _item(value: Any) -> Line:
    if isinstance(value, dict):
        if _is_fact(value):
            return fact_line(value)
        if value.keys() >= {"id", "name", "type"}:
            return [(value["name"], "bold"), (f"  {value['id']}  {value['type'] or ''}", "dim")]
        return [json.dumps(value, ensure_ascii=False)]
    if isinstance(value, list):
        return [", ".join(map(str, value))]
    return [f"{value:,}" if type(value) is int else str(value)]


def _is_fact(value: Json) -> bool:
    return value.keys() >= _FACT_FIELDS
