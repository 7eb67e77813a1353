"""A result as an agent reads it: compact text and the same data, both within a budget."""

import re
from collections.abc import Collection, Iterable, Mapping
from itertools import islice
from math import ceil
from typing import Any, NamedTuple

from pydantic_core import to_json

from ripplegraph.operations import Operation
from ripplegraph.views import lines_of
from ripplegraph.views.output import Piece
from ripplegraph.views.text import Json, printable

_DATA_PER_TEXT = 4
_SHORTEST_CUT = 200
_SHORT_LIST = 12
_KEYS_PER_ITEM = 4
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
    extent, is_path = _extent(result), operation.name in _PATHS
    characters, items = budget * 3 // 4, max(extent.items, extent.inner_items, 1)
    while True:
        cuts = _Cuts(extent, characters, items, _PAGED_FROM_THE_END.get(operation.name, ()))
        data = cuts.made(result)
        if notes := cuts.notes(operation, arguments):
            data["notes"] = [*data.get("notes", ()), *notes]
        excess = len(to_json(data).decode()) / (budget * _DATA_PER_TEXT)
        can_cut_text = extent.characters > _SHORTEST_CUT * 2 and characters > _SHORTEST_CUT
        # Text is slow to make, so it waits until the data fits or can be cut no further.
        if excess <= 1 or not (can_cut_text or items > 1):
            # A part of a path is no path, so the text of one is made below from the whole.
            text = "" if is_path else _text(operation.name, data)
            excess = len(text) / budget
        if excess <= 1:
            break
        if can_cut_text:
            characters = max(_SHORTEST_CUT, min(characters, extent.characters) // 2)
        elif items > 1:
            items = max(1, min(items - 1, int(items / excess)))
        else:
            break
    if is_path or (cuts.has_cut_lists and operation.effect != "read"):
        # Their views count what they are given, and would miscount a part.
        whole = _text(operation.name, _Cuts(extent, characters, _ALL).made(result))
        if is_path:
            text = whole + "\nThe data beside this text is cut to fit." * bool(notes)
        elif len(whole) <= budget:
            text = whole
    if len(text) > budget:
        start = text[: budget - len(_LAST_WORDS)]
        text = (start.rpartition("\n")[0] or start) + _LAST_WORDS
    return Reply(text, data)


class _Extent(NamedTuple):
    """The longest of a result's texts, of its own lists, and of the lists and objects in them."""

    characters: int
    items: int
    inner_items: int


def _extent(result: Json) -> _Extent:
    values = [value for name, value in result.items() if name != "notes"]
    own = [value if isinstance(value, list) else [value] for value in values]
    characters = inner_items = 0
    waiting: list[Iterable[Any]] = [*own]
    while waiting:
        for part in filter(None, waiting.pop()):
            if (kind := type(part)) is str:
                if len(part) > characters:
                    characters = len(part)
            elif kind is list:
                inner_items = max(inner_items, len(part))
                waiting.append(part)
            elif kind is dict:
                inner_items = max(inner_items, ceil(len(part) / _KEYS_PER_ITEM))
                waiting.append(part.values())
    return _Extent(characters, max(map(len, own), default=0), inner_items)


class _Cuts:
    def __init__(
        self, extent: _Extent, characters: int, items: int, from_the_end: tuple[str, ...] = ()
    ) -> None:
        self._from_the_end = from_the_end
        self._characters, self._items = characters, items
        self._inner_items = max(items, _SHORT_LIST)
        self._items_fit = (
            extent.characters <= characters and extent.inner_items <= self._inner_items
        )
        self._lists: dict[str, int] = {}
        self._has_cut_text = self._has_cut_inner_list = False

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
                data[name] = kept if self._items_fit else [*map(self._inner, kept)]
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
        if self._has_cut_text:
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
            if len(value) > self._characters:
                self._has_cut_text = True
                return f"{value[: self._characters]}… [cut from {len(value):,} characters]"
        elif isinstance(value, list):
            return [*map(self._inner, self._start_of(value, self._inner_items))]
        elif isinstance(value, dict):
            entries = self._start_of(value.items(), _KEYS_PER_ITEM * self._inner_items)
            return {key: each and self._inner(each) for key, each in entries}
        return value

    def _start_of(self, items: Collection[Any], most: int) -> Iterable[Any]:
        if len(items) <= most:
            return items
        self._has_cut_inner_list = True
        return islice(items, most)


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
