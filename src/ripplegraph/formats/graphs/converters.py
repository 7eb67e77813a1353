"""An attribute's value as each field takes it. A value that does not fit raises ValueError."""

import json
import math
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from ripplegraph.formats import spellings
from ripplegraph.model.errors import InvalidInputError
from ripplegraph.model.names import MAX_NAME_LENGTH


def _text(value: Any) -> str:
    if type(value) not in (str, int, float):
        raise ValueError(value)
    return str(value)


def _name(value: Any) -> str:
    if not 0 < len(name := _text(value).strip()) <= MAX_NAME_LENGTH:
        raise ValueError(value)
    return name


def _names(value: Any) -> list[str]:
    return [_name(each) for each in (value if isinstance(value, list) else [value])]


def _listed(value: Any) -> list[str]:
    """A list is JSON text once another tool has written our GraphML again."""
    if isinstance(value, str) and value.startswith('["'):
        with suppress(ValueError, RecursionError):
            value = json.loads(value)
    return _names(value)


def _confidence(value: Any) -> float:
    try:
        return spellings.confidence(_text(value).strip())
    except InvalidInputError:
        raise ValueError(value) from None


def _weight(value: Any) -> float:
    if type(value) in (int, float):
        return value  # type: ignore[no-any-return]
    if not math.isfinite(number := float(_text(value))):
        raise ValueError(value)
    return int(number) if number.is_integer() else number


CONVERTERS: dict[str, Callable[[Any], Any]] = {
    "name": _name,
    "relation": _name,
    "type": lambda value: _names(value) or [None],
    "summary": _text,
    "aliases": _listed,
    "confidence": _confidence,
    "weight": _weight,
    "text": _text,
    "context": _listed,
}
