"""A result as an agent reads it: compact text and the same data, both within a budget."""

import json
import re
from collections.abc import Collection, Iterable, Mapping
from itertools import islice
from typing import Any, NamedTuple

from ripplegraph.operations import Operation
from ripplegraph.views import lines_of
from ripplegraph.views.output import Piece
from ripplegraph.views.text import Json, printable

_DATA_PER_TEXT = 4
_SHORTEST_CUT = 200
_SHORT_LIST = 12
_ALL = 2**31
_PATHS = {"find_path", "find_tag_path"}
_PAGED_FROM_THE_END = {"check_fact": ("facts", "history")}
_WAYS_ON = {
    "search_memory_nodes": "offset and max_nodes",
    "search_memory_facts": "offset and max_facts",
    "get_nodes_and_edges_by_episode": "offset and limit",
    "graph_search": "max_results",
    "pebble_search": "top_n",
    "complete_name": "limit",
}
"""Where the view does not say that there is more."""
_LAST_WORDS = "\nThe rest was cut to fit."
_NEXT_PAGE = re.compile(r"\boffset \d+ gives the next")
_FLAG = re.compile(r"--([a-z-]+)|(?<=see )[a-z]+(?:-[a-z]+)+")


class Reply(NamedTuple):
    text: str
    data: Json
    is_error: bool = False


def reply_to(
    operation: Operation, arguments: Mapping[str, Any], result: Json, budget: int
) -> Reply:
    """Long texts are cut first, and then long lists."""
    characters, items = budget * 3 // 4, max(_longest(result), 1)
    is_path = operation.name in _PATHS
    while True:
        cuts = _Cuts(characters, items, _PAGED_FROM_THE_END.get(operation.name, ()))
        data = cuts.made(result)
        if notes := cuts.notes(operation, arguments):
            data["notes"] = [*data.get("notes", ()), *notes]
        # A part of a path is no path, so the text of one is made below from the whole.
        text = "" if is_path else _text(operation.name, data)
        size = len(json.dumps(data, ensure_ascii=False, separators=(",", ":")))
        excess = max(len(text) / budget, size / (budget * _DATA_PER_TEXT))
        if excess <= 1:
            break
        if cuts.longest_text > _SHORTEST_CUT * 2 and characters > _SHORTEST_CUT:
            characters = max(_SHORTEST_CUT, min(characters, cuts.longest_text) // 2)
        elif items > 1:
            items = max(1, min(items - 1, int(items / excess)))
        else:
            break
    if is_path or (cuts.has_cut_lists and operation.effect != "read"):
        # Their views count what they are given, and would miscount a part.
        whole = _text(operation.name, _Cuts(characters, _ALL).made(result))
        if is_path:
            text = whole + "\nThe data beside this text is cut to fit." * bool(notes)
        elif len(whole) <= budget:
            text = whole
    if len(text) > budget:
        start = text[: budget - len(_LAST_WORDS)]
        text = (start.rpartition("\n")[0] or start) + _LAST_WORDS
    return Reply(text, data)


class _Cuts:
    def __init__(self, characters: int, items: int, from_the_end: tuple[str, ...] = ()) -> None:
        self._from_the_end = from_the_end
        self._characters, self._items = characters, items
        self._inner_items = max(items, _SHORT_LIST)
        self._lists: dict[str, int] = {}
        self._has_cut_inner_list = False
        self.longest_text = 0

    @property
    def has_cut_lists(self) -> bool:
        return bool(self._lists)

    def made(self, result: Json) -> Json:
        data: Json = {}
        for name, value in result.items():
            if isinstance(value, list) and name != "notes":
                if len(value) > self._items:
                    self._lists[name] = len(value)
                kept = value[-self._items :] if name in self._from_the_end else value[: self._items]
                data[name] = [self._inner(each) for each in kept]
            else:
                data[name] = value if name == "notes" else self._inner(value)
        if self._lists and "has_more" in data:
            data["has_more"] = True
        if self._lists and "notes" in data:
            data["notes"] = [each for each in data["notes"] if not _NEXT_PAGE.search(each)]
        if "nodes" in self._lists and "edges" in data:
            ids = {each["id"] for each in data["nodes"]}
            data["edges"] = [
                each for each in data["edges"] if {each["source"], each["target"]} <= ids
            ]
        return data

    def notes(self, operation: Operation, arguments: Mapping[str, Any]) -> list[str]:
        notes = []
        if self._lists:
            cut = ", ".join(f"{self._items:,} of {n:,} {name}" for name, n in self._lists.items())
            if operation.effect != "read":
                way_on = "Only this reply is cut, not what was done."
            elif "offset" in operation.arguments.model_fields:
                way_on = f"Go on with offset={_number(arguments, 'offset') + self._items}."
                way_on += " It pages the history." * (operation.name == "check_fact")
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
        if isinstance(value, str):
            if len(value) > self.longest_text:
                self.longest_text = len(value)
            if len(value) > self._characters:
                return f"{value[: self._characters]}… [cut from {len(value):,} characters]"
        elif isinstance(value, list):
            return [*map(self._inner, self._start_of(value, self._inner_items))]
        elif isinstance(value, dict):
            entries = self._start_of(value.items(), 4 * self._inner_items)
            return {key: each and self._inner(each) for key, each in entries}
        return value

    def _start_of(self, items: Collection[Any], most: int) -> Iterable[Any]:
        if len(items) <= most:
            return items
        self._has_cut_inner_list = True
        return islice(items, most)


def _longest(value: list[Any] | Json) -> int:
    """Of its lists and objects at any depth, so that a reply which fits is not cut at all."""
    parts = value.values() if isinstance(value, dict) else value
    return max([len(value), *[_longest(e) for e in parts if e and isinstance(e, (list, dict))]])


def _number(arguments: Mapping[str, Any], name: str) -> int:
    return int(float(arguments.get(name) or 0))


def _text(operation: str, data: Json) -> str:
    lines = ("".join(map(_words, line)).rstrip() for line in lines_of(operation, data))
    text = printable("\n".join(line for line in lines if line)) or "Nothing."
    if operation == "pebble_search":  # For record_discoveries.
        text += f"\nsearch_id: {data['search_id']}"
    if operation in _WAYS_ON and _has_more(data):
        return f"{text}\nThere are more; see {_WAYS_ON[operation]}"
    return text


def _has_more(data: Json) -> bool:
    lists = ((name, each) for name, each in data.items() if isinstance(each, list))
    return data.get("has_more") or any(data.get(f"{n}_total", 0) > len(each) for n, each in lists)


def _words(piece: Piece) -> str:
    """A view points to a flag where an agent has an argument."""
    if isinstance(piece, str):
        return piece
    words, style = piece
    if style == "dim" and "; see " in words:
        return _FLAG.sub(lambda flag: (flag[1] or flag[0]).replace("-", "_"), words)
    return words
