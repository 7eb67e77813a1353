"""Holds the records of every format to the limits that operations set on their arguments."""

from functools import cache
from typing import Any

from pydantic import TypeAdapter, ValidationError

from ripplegraph.formats.records import Claim, Node, Note, parts_of
from ripplegraph.model.arguments import STRICT, Properties, Text
from ripplegraph.model.errors import InvalidInputError
from ripplegraph.model.names import MAX_NAME_LENGTH
from ripplegraph.writing.entities import NewEntity
from ripplegraph.writing.memories import NewMemory

_Details = tuple[Text | None, Properties | None]


def claim(given: Claim) -> Claim:
    for field in ("source", "relation", "target", "context", "memory"):
        if (value := getattr(given, field)) is not None or field in Claim._fields[:3]:
            _check_reference(field, value)
    if not 0 <= given.confidence <= 1:
        raise InvalidInputError(f"{given.confidence} is not a confidence. Give 0 to 1.")
    if given.invalid_at <= given.valid_at:
        raise InvalidInputError("It would end before it starts. Correct one of the two dates.")
    if given.text is None and not given.properties:
        return given
    text, properties = _valid(_Details, (given.text, given.properties), ("text", "properties"))
    return given._replace(text=text, properties=properties)


def node(given: Node) -> Node:
    _check_reference("id or name", given.id or given.name)
    if given.context is not None:
        _check_reference("context", given.context)
    fields = {name: getattr(given, name) for name in NewEntity.__annotations__ if name != "id"}
    present = {name: value for name, value in fields.items() if not _is_blank(value)}
    return Node(
        given.id, context=given.context, line=given.line, **_valid(NewEntity, present)
    )._replace(file=given.file)


def note(given: Note) -> Note:
    for reference in given.about:
        _check_reference("entity that it is about", reference)
    present = {k: v for k, v in given.fields.items() if k == "content" or not _is_blank(v)}
    return given._replace(fields=_valid(NewMemory, present))


def _is_blank(value: object) -> bool:
    return value is None or (isinstance(value, str) and not value.strip())


def _check_reference(field: str, reference: object) -> None:
    text = parts_of(reference)[1] if isinstance(reference, str) else ""
    if not text.strip():
        raise InvalidInputError(f"The {field} is missing, or is not text. Fill it in.")
    if len(text) > MAX_NAME_LENGTH:
        raise InvalidInputError(f"The {field} is over {MAX_NAME_LENGTH} characters. Shorten it.")
    if not text.isprintable() and any(c == "\0" or "\ud800" <= c <= "\udfff" for c in text):
        raise InvalidInputError(
            f"The {field} is not UTF-8 text. Save the file as UTF-8, or name its encoding."
        )


def _valid(kind: Any, given: object, names: tuple[str, ...] = ()) -> Any:
    try:
        return _adapter(kind).validate_python(given)
    except ValidationError as error:
        first = error.errors()[0]
        where = first["loc"][0] if first["loc"] else "record"
        reason = first["ctx"]["error"] if first["type"] == "value_error" else f"{first['msg']}."
        raise InvalidInputError(
            f"`{names[where] if isinstance(where, int) else where}`: {reason}"
        ) from None


@cache
def _adapter(kind: Any) -> TypeAdapter[Any]:
    return TypeAdapter(kind, config=STRICT if kind is _Details else None)
