"""The YAML at the top of a note."""

import json
import re
from functools import cache
from typing import Any

from ripplegraph.model.errors import InvalidInputError

MAX_LENGTH = 100_000
MAX_DEPTH = 20
MAX_ALIASES = 8
"""Each can double what the text expands to."""

_BLOCK = re.compile(r"\s{0,9}---[ \t]*\n(.*?)^(?:---|\.\.\.)[ \t]*$\n?", re.DOTALL | re.MULTILINE)
_KEY = re.compile(r"^[^\s#-][^\n:]{0,200}:(\s|$)", re.MULTILINE)
# Only what reads back as it was written is typed, so `no`, 010, 1.10 and 12:30 stay text.
_TYPED = {
    "null": "~|null|",
    "bool": "true|false",
    "int": "0|-?[1-9][0-9]{0,17}",
    "float": r"-?(0|[1-9][0-9]{0,6})\.[0-9]{0,7}[1-9]",
    "merge": "<<",
}


def split(text: str) -> tuple[str, str]:
    """The front matter and the rest. Prose between two rules is no front matter."""
    match = _BLOCK.match(text)
    if match and (_KEY.search(match[1]) or not match[1].strip()):
        return match[1], text[match.end() :]
    return "", text


def parse(text: str) -> dict[str, Any]:
    import yaml

    if len(text) > MAX_LENGTH:
        raise InvalidInputError(f"it is over {MAX_LENGTH:,} characters long")
    try:
        _check_size(text)
        loaded = yaml.load(text, _loader()) or {}
        values = json.loads(json.dumps(loaded, default=str, allow_nan=False))
    except yaml.MarkedYAMLError as error:
        line = f" on line {error.problem_mark.line + 2}" if error.problem_mark else ""
        raise InvalidInputError(f"{error.problem}{line}") from None
    except InvalidInputError:
        raise
    except (yaml.YAMLError, ValueError, TypeError, LookupError, AttributeError):
        raise InvalidInputError("it has a value that JSON cannot hold") from None
    if not isinstance(values, dict):
        raise InvalidInputError("it is not lines of `name: value`")
    return values


def _check_size(text: str) -> None:
    import yaml

    depth = aliases = 0
    for event in yaml.parse(text, _loader()):
        depth += isinstance(event, yaml.CollectionStartEvent)
        depth -= isinstance(event, yaml.CollectionEndEvent)
        aliases += isinstance(event, yaml.AliasEvent)
        if depth > MAX_DEPTH:
            raise InvalidInputError(f"it is nested more than {MAX_DEPTH} deep")
        if aliases > MAX_ALIASES:
            raise InvalidInputError(f"it has more than {MAX_ALIASES} YAML aliases")


@cache
def _loader() -> Any:
    import yaml

    safe = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
    loader: Any = type("Loader", (safe,), {"yaml_implicit_resolvers": {}})
    for name, pattern in _TYPED.items():
        loader.add_implicit_resolver(f"tag:yaml.org,2002:{name}", re.compile(f"({pattern})$"), None)
    return loader
