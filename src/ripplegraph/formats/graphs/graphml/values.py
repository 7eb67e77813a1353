"""GraphML's typed values, and how we write those that it cannot hold."""

import json
import math
from collections.abc import Callable
from contextlib import suppress
from typing import Any

NAMESPACE = "urn:ripplegraph:graphml"
"""Of the attribute `json`, which lists the parts of its element that are written as JSON."""

_BOOLEANS = {"true": True, "1": True, "false": False, "0": False}


def _number(text: str) -> float | str | None:
    """igraph writes whole numbers as doubles, and NaN where there is no value."""
    if text.lstrip("+-").isdigit():
        return int(text)
    number = float(text)
    if math.isfinite(number):
        return number
    return None if math.isnan(number) else json.dumps(number)


def _boolean(text: str) -> bool:
    if text.lower() not in _BOOLEANS:
        raise ValueError(text)
    return _BOOLEANS[text.lower()]


def from_json(text: str) -> Any:
    try:
        return json.loads(text)
    except RecursionError:
        raise ValueError(text) from None


def json_or_text(text: str) -> Any:
    with suppress(ValueError):
        return from_json(text)
    return text


PARSERS: dict[str, Callable[[str], Any]] = {
    **dict.fromkeys(("int", "integer", "long", "short", "byte", "float", "double"), _number),
    "boolean": _boolean,
    "list": from_json,
}
"""By `attr.type`. Each raises ValueError. A value of any other type is text."""
