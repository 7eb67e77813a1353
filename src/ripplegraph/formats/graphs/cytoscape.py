"""Cytoscape's JSON: node-link JSON whose nodes and edges are wrapped in `data`."""

from collections.abc import Iterator
from typing import Any

from ripplegraph.formats import json_stream
from ripplegraph.formats.graphs import node_link
from ripplegraph.formats.graphs.attributes import ESCAPE, Attributes
from ripplegraph.formats.graphs.node_link import identifier
from ripplegraph.formats.graphs.reading import records
from ripplegraph.formats.interface import Format
from ripplegraph.formats.json_stream import Item
from ripplegraph.formats.source import Source
from ripplegraph.formats.spellings import key_of
from ripplegraph.model.errors import InvalidInputError

_INSIDE = ("elements",)
_LISTS = ("elements.nodes", "elements.edges", "elements", "nodes", "edges", "")
_ENDS = ("source", "target")
_BOOKKEEPING = ("SUID", "selected")
_REPEATED = {"sharedname": "name", "sharedinteraction": "interaction"}


def recognises(source: Source) -> bool:
    outline = json_stream.outline(source, _INSIDE)
    return "elements.nodes" in outline or any(
        _is_element(each, key)
        for key in _LISTS
        if isinstance(outline.get(key), list)
        for each in outline[key]
    )


def _is_element(value: Any, key: str) -> bool:
    """Other tools have a `data` too, but give the id or the ends beside it."""
    if not isinstance(value, dict) or not isinstance(data := value.get("data"), dict):
        return False
    is_told = key or value.keys() & {"group", "position"} or data.keys() >= {*_ENDS}
    return bool(is_told and data.keys() & {"id", *_ENDS}) and not value.keys() & {"id", *_ENDS}


def _members(source: Source) -> Iterator[Item]:
    """As node-link JSON has them. Styles, positions and the viewport stay behind."""
    is_from_networkx, has_lists = "multigraph" in json_stream.outline(source, _INSIDE), False
    for item in json_stream.members(source, _INSIDE):
        if item.key in _LISTS and item.in_array:
            has_lists = True
            yield _unwrapped(item, is_from_networkx)
        elif item.key in ("data", "directed"):
            yield item._replace(key="graph" if item.key == "data" else item.key)
    if not has_lists and not recognises(source):
        raise InvalidInputError("It has no `elements`, each with its `data`. Check its format.")


def _unwrapped(item: Item, is_from_networkx: bool) -> Item:
    element = item.value if isinstance(item.value, dict) else {}
    data = _tidied(element["data"]) if isinstance(element.get("data"), dict) else None
    group = item.key.removeprefix("elements").lstrip(".") or element.get("group")
    if group == "edges" or (group != "nodes" and data and data.keys() >= {*_ENDS}):
        ends = {end: identifier(data[end]) for end in _ENDS if data and data.get(end) is not None}
        return item._replace(key="edges", value=data and data | ends)
    if data and is_from_networkx and "value" in data:
        # Its edges refer to `value`, and `id` may be an attribute.
        own, data["id"] = data.get("id"), identifier(data.pop("value"))
        if own is not None and own != data["id"]:
            data[f"{ESCAPE}id"] = own
    return item._replace(key="nodes", value=data or None)


def _tidied(data: Attributes) -> Attributes:
    """Without what the desktop application adds to every element."""
    if "SUID" not in data:
        return dict(data)
    return {
        name: value
        for name, value in data.items()
        if name not in _BOOKKEEPING
        if not ((first := _REPEATED.get(key_of(name))) and value == data.get(first))
    }


FORMAT = Format(
    lambda source: records(source, lambda source: node_link.elements(source, _members)),
    recognises,
    endings=(".cyjs",),
)
