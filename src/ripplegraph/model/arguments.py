"""The types of operations' arguments, with their limits. Every interface validates by these."""

import json
from contextlib import suppress
from os import PathLike
from pathlib import Path
from typing import Annotated, Any, Literal

import numpy as np
from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    PlainValidator,
    WithJsonSchema,
    WrapValidator,
)
from pydantic_core.core_schema import ValidatorFunctionWrapHandler

from ripplegraph.model.arrays import Array
from ripplegraph.model.errors import InvalidInputError
from ripplegraph.model.names import MAX_NAME_LENGTH
from ripplegraph.model.paths import expanded
from ripplegraph.model.time import TimeLike, parse_period

MAX_BATCH = 100_000
MAX_TEXT_LENGTH = 10_000_000
MAX_QUERY_LENGTH = 10_000
MAX_VECTOR_WIDTH = 16_384
MAX_NESTING = 32
MAX_TAGS = 100

STRICT = ConfigDict(
    arbitrary_types_allowed=True,
    extra="forbid",
    defer_build=True,
    coerce_numbers_to_str=True,
    allow_inf_nan=False,
)
CONFIDENCE_WORDS = {"low": 0.3, "medium": 0.75, "high": 0.95}
THRESHOLD_WORDS = {"low": 0.0, "medium": 0.5, "high": 0.85}


def confidence_floor(given: float | str | None) -> float:
    return THRESHOLD_WORDS[given] if isinstance(given, str) else given or 0.0


def _storable(text: str) -> str:
    if "\0" in text:
        raise ValueError("Text cannot hold a NUL character; remove it.")
    return text


def _not_blank(text: str) -> str:
    if not text.strip():
        raise ValueError("It is blank; give some text.")
    return _storable(text)


def _trimmed(text: str) -> str:
    return _not_blank(text.strip())


def _time(value: Any, _: ValidatorFunctionWrapHandler) -> Any:
    try:
        parse_period(value)
    except InvalidInputError as error:
        raise ValueError(str(error)) from None
    return value


def _path(path: Path) -> Path:
    try:
        return expanded(path)
    except InvalidInputError as error:
        raise ValueError(str(error)) from None


def _confidence(value: Any, validate: ValidatorFunctionWrapHandler) -> Any:
    try:
        return validate(value.lower() if isinstance(value, str) else value)
    except ValueError:
        raise ValueError(f"{value!r} is not a number from 0 to 1, low, medium or high.") from None


def _json_object(properties: dict[str, Any]) -> dict[str, Any]:
    level: list[Any] = [properties]
    for _ in range(MAX_NESTING):
        level = [
            child
            for parent in {id(each): each for each in level}.values()
            for child in (parent.values() if isinstance(parent, dict) else parent)
            if isinstance(child, dict | list | tuple)
        ]
        if not level:
            break
    else:
        raise ValueError(f"It is nested more than {MAX_NESTING} deep; flatten it.")
    try:
        encoded = json.dumps(properties, allow_nan=False, ensure_ascii=False).encode()
    except (TypeError, ValueError) as error:
        raise ValueError(f"Only JSON values can be stored: {error}.") from None
    if len(encoded) > MAX_TEXT_LENGTH:
        raise ValueError(f"It is over {MAX_TEXT_LENGTH:,} bytes as JSON; store less.")
    stored: dict[str, Any] = json.loads(encoded)
    return stored


def _listed(value: Any) -> Any:
    """People give one item for a list of one, and some MCP clients send a list as JSON text."""
    if isinstance(value, str) and value.lstrip().startswith("["):
        with suppress(ValueError, RecursionError):
            return json.loads(value)
    return [value] if isinstance(value, str | dict | PathLike) else value


def vector_of(given: Any) -> Array | None:
    return None if given is None else np.asarray(given, np.float32)


def _vector(value: Any) -> Array:
    try:
        with np.errstate(over="ignore"):
            vector = np.asarray(_listed(value), np.float32)
    except (TypeError, ValueError):
        raise ValueError("A vector is a list of numbers.") from None
    if vector.ndim != 1 or not 0 < len(vector) <= MAX_VECTOR_WIDTH:
        raise ValueError(f"A vector is one flat list of 1 to {MAX_VECTOR_WIDTH:,} numbers.")
    if not np.isfinite(vector).all() or not vector.any():
        raise ValueError("A vector's numbers must be finite, and not all zero.")
    return vector


Listed = BeforeValidator(_listed)
Name = Annotated[str, Field(max_length=MAX_NAME_LENGTH), AfterValidator(_trimmed)]
Text = Annotated[str, Field(max_length=MAX_TEXT_LENGTH), AfterValidator(_storable)]
Content = Annotated[str, Field(max_length=MAX_TEXT_LENGTH), AfterValidator(_not_blank)]
QueryText = Annotated[str, Field(max_length=MAX_QUERY_LENGTH), AfterValidator(_trimmed)]
Vector = Annotated[
    list[float] | np.ndarray,
    PlainValidator(_vector),
    WithJsonSchema({"type": "array", "items": {"type": "number"}}),
]
Time = Annotated[TimeLike, WrapValidator(_time), WithJsonSchema({"type": "string"})]
LocalPath = Annotated[Path, AfterValidator(_path)]
Fraction = Annotated[float, Field(ge=0, le=1)]
Confidence = Annotated[
    Fraction | Literal["low", "medium", "high"],
    WrapValidator(_confidence),
    WithJsonSchema({"type": ["number", "string"]}),
]
Properties = Annotated[dict[str, Any], AfterValidator(_json_object)]
Direction = Literal["out", "in", "both"]
OPPOSITE: dict[Direction, Direction] = {"out": "in", "in": "out", "both": "both"}
MethodName = Literal["manual", "import", "pattern", "semantic", "transitive"]
Names = Annotated[list[Name], Field(max_length=1000), Listed]


class Arguments(BaseModel):
    model_config = STRICT


class Paging(Arguments):
    limit: int = Field(20, ge=1, le=1000, description="How many to return.")
    offset: int = Field(0, ge=0, le=2**31, description="How many to skip.")

    @property
    def page(self) -> slice:
        return slice(self.offset, self.offset + self.limit)


class FactFilters(Arguments):
    """What every read that touches facts takes."""

    as_of: Time | None = Field(None, description="Show what held at this time instead of now.")
    known_at: Time | None = Field(
        None, description="Show what was believed at this time. `as_of` defaults to it."
    )
    include_invalidated: bool = Field(
        False, description="Also show facts that have ended and, without `as_of`, are yet to start."
    )
    contexts: Names | None = Field(None, description="Only statements from these contexts.")
    methods: Annotated[list[MethodName], Listed] | None = Field(
        None, description="Only statements made in these ways."
    )
    min_confidence: Confidence | None = Field(
        None, description="Only statements this sure: 0 to 1, medium (0.5) or high (0.85)."
    )

    @property
    def is_narrowed(self) -> bool:
        """Whether it chooses statements by something other than time."""
        return bool(self.contexts or self.methods or self.min_confidence)
