"""A result as an agent reads it: compact text and the same data, both within a budget."""

import json
import re
from collections.abc import Mapping
from typing import Any, NamedTuple

from ripplegraph.operations import Operation
from ripplegraph.views import lines_of
from ripplegraph.views.output import Piece
from ripplegraph.views.text import Json, printable

_DATA_PER_TEXT = 4
_SHORTEST_CUT = 200
_SHORT_LIST = 12
_LISTS_KEPT_WHOLE = {"find_path"}
_FLAG = re.compile(r"--([a-z-]+)|(?<=see )[a-z]+(?:-[a-z]+)+")


class Reply(NamedTuple):
    text: str
    data: Json
    is_error: bool = False


def reply_to(
    operation: Operation, arguments: Mapping[str, Any], result: Json, budget: int
) -> Reply:
    """Long texts are cut first, and then long lists."""
    characters, items = budget * 3 // 4, max(_longest_list(result), 1)
    while True:
        cuts = _Cuts(characters, 2**31 if operation.name in _LISTS_KEPT_WHOLE else items)
        data = cuts.made(result)
        if notes := cuts.notes(operation, arguments):
            data["notes"] = [*data.get("notes", ()), *notes]
        text = _text(operation.name, data)
        size = len(json.dumps(data, ensure_ascii=False, separators=(",", ":")))
        excess = max(len(text) / budget, size / (budget * _DATA_PER_TEXT))
        if excess <= 1:
            return Reply(text, data)
        if cuts.longest_text > _SHORTEST_CUT * 2 and characters > _SHORTEST_CUT:
            characters = max(_SHORTEST_CUT, min(characters, cuts.longest_text) // 2)
        elif items > 1:
            items = max(1, min(items - 1, int(items / excess)))
        else:
            return Reply(text[:budget].rpartition("\n")[0] + "\nThe rest was cut to fit.", data)


class _Cuts:
    def __init__(self, characters: int, items: int) -> None:
        self._characters, self._items = characters, items
        self._lists: dict[str, int] = {}
        self._has_cut_inner_list = False
        self.longest_text = 0

    def made(self, result: Json) -> Json:
        data: Json = {}
        for name, value in result.items():
            if isinstance(value, list) and name != "notes":
                if len(value) > self._items:
                    self._lists[name] = len(value)
                data[name] = [self._inner(each) for each in value[: self._items]]
            else:
                data[name] = value if name == "notes" else self._inner(value)
        if self._lists and "has_more" in data:
            data["has_more"] = True
        return data

    def notes(self, operation: Operation, arguments: Mapping[str, Any]) -> list[str]:
        notes = []
        if self._lists:
            cut = ", ".join(f"{self._items:,} of {n:,} {name}" for name, n in self._lists.items())
            if operation.effect != "read":
                way_on = "Only this reply is cut, not what was done."
            elif "offset" in operation.arguments.model_fields:
                way_on = f"Go on with offset={_number(arguments, 'offset') + self._items}."
            else:
                way_on = "Narrow the request to see the rest."
            notes.append(f"Cut to fit: {cut}. {way_on}")
        if self.longest_text > self._characters:
            start = (
                _number(arguments, "start") + self._characters
                if operation.name == "get_episode"
                else 0
            )
            notes.append(
                f"Long text is cut. For a memory, get_episode with start={start} reads on."
            )
        if self._has_cut_inner_list:
            notes.append("Some long lists or objects inside the items are cut too.")
        return notes

    def _inner(self, value: Any) -> Any:
        most = max(self._items, _SHORT_LIST)
        if isinstance(value, str):
            self.longest_text = max(self.longest_text, len(value))
            if len(value) > self._characters:
                return f"{value[: self._characters]}… [cut from {len(value):,} characters]"
        elif isinstance(value, list):
            self._has_cut_inner_list |= len(value) > most
            return [self._inner(each) for each in value[:most]]
        elif isinstance(value, dict):
            self._has_cut_inner_list |= len(value) > 4 * most
            return {key: self._inner(each) for key, each in list(value.items())[: 4 * most]}
        return value


def _longest_list(value: Any) -> int:
    """At the top or one level down, so that a reply which fits is not cut at all."""
    lists = [each for each in value.values() if isinstance(each, list)]
    inner = [each for own in lists for each in own[:100] if isinstance(each, dict)]
    lists += [each for own in inner for each in own.values() if isinstance(each, list)]
    return max(map(len, lists), default=0)


def _number(arguments: Mapping[str, Any], name: str) -> int:
    return int(float(arguments.get(name) or 0))


def _text(operation: str, data: Json) -> str:
    lines = ("".join(map(_words, line)).rstrip() for line in lines_of(operation, data))
    return printable("\n".join(line for line in lines if line)) or "Nothing."


def _words(piece: Piece) -> str:
    """A view points to a flag where an agent has an argument."""
    if isinstance(piece, str):
        return piece
    words, style = piece
    if style == "dim" and "; see " in words:
        return _FLAG.sub(lambda flag: (flag[1] or flag[0]).replace("-", "_"), words)
    return words
