"""Flags. Those made from an operation's arguments leave their values for it to validate."""

import json
import shlex
import sys
from argparse import SUPPRESS, ArgumentParser, BooleanOptionalAction
from types import UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from ripplegraph import config
from ripplegraph.model.errors import InvalidInputError
from ripplegraph.model.paths import expanded
from ripplegraph.operations import Operation

_OPTIONAL = {"nargs": "?"}
_SHORT_COMMANDS = {"import_file": "import", "export_file": "export", "system_status": "status"}


def command_names(operation: str) -> list[str]:
    """The usual name first."""
    dashed = operation.replace("_", "-")
    return [_SHORT_COMMANDS[operation], dashed] if operation in _SHORT_COMMANDS else [dashed]


def common_flags() -> ArgumentParser:
    """A parent for the parser of each command, so that they may come before or after its name."""
    parent = ArgumentParser(add_help=False, argument_default=SUPPRESS)
    group = parent.add_argument_group("for every command")
    group.add_argument("--home", metavar="FOLDER", help=config.SETTINGS["home"])
    group.add_argument("--space", metavar="NAME", help="The space to work in. Default: default.")
    group.add_argument("--json", action="store_true", help="Print the result as JSON.")
    return parent


def add_flags(parser: ArgumentParser, operation: Operation) -> None:
    for name in operation.argument_names:
        field = operation.arguments.model_fields[name]
        kind = _plain(field.annotation)
        item = _plain(get_args(kind)[0]) if get_origin(kind) is list else None
        text = (field.description or "").replace("%", "%%")
        if not field.is_required() and field.default not in (None, False, []):
            text += f" Default: {field.default}."
        options: dict[str, Any] = {"help": text, "default": SUPPRESS}
        if get_origin(item or kind) is Literal:
            options["metavar"] = "|".join(get_args(item or kind))
        if kind is bool:
            options["action"] = BooleanOptionalAction
        elif get_origin(kind) is dict or hasattr(item, "__total__"):
            options |= {"type": json_value, "help": f"{text} As JSON, @FILE or - for stdin."}
        elif name == "content":
            options |= {"type": _text_or_stdin, "help": f"{text} - reads it from stdin."}
        elif item and name in operation.positional:
            options["nargs"] = "+"
        elif item:
            options |= {"action": "extend", "type": _items, "help": f"{text} Comma-separated."}

        if name in operation.positional:
            parser.add_argument(name, **(options if field.is_required() else options | _OPTIONAL))
        else:
            parser.add_argument(_flag(name), dest=name, **options)


def json_value(text: str) -> Any:
    try:
        if text == "-":
            return json.loads(sys.stdin.buffer.read())
        return json.loads(expanded(text[1:]).read_bytes() if text[:1] == "@" else text)
    except (OSError, ValueError, RecursionError) as error:
        raise InvalidInputError(
            f"Cannot read JSON from {text[:60]!r}: {error}. Give JSON in single quotes, @FILE or -."
        ) from None


def command_line(operation: Operation, arguments: dict[str, Any], space: str) -> str:
    """How a person would type this call."""
    words = ["ripplegraph", command_names(operation.name)[0]]
    for name, value in arguments.items():
        if isinstance(value, bool):
            words.append(_flag(name if value else f"no_{name}"))
        else:
            words += [] if name in operation.positional else [_flag(name)]
            words.append(",".join(value) if isinstance(value, list) else str(value))
    return shlex.join([*words, "--space", space])


def _flag(name: str) -> str:
    return "--" + name.replace("_", "-")


def _text_or_stdin(text: str) -> str:
    return sys.stdin.read() if text == "-" else text


def _items(text: str) -> list[Any]:
    """A JSON list is the way to give an item with a comma in it."""
    return list(json_value(text)) if text.startswith("[") else text.split(",")


def _plain(annotation: Any) -> Any:
    """The type without its constraints and without None."""
    if get_origin(annotation) in (Annotated, Union, UnionType):
        return _plain(get_args(annotation)[0])
    return annotation


def names(text: str) -> list[str]:
    return [each.strip() for each in text.split(",") if each.strip()]
