"""Node-link JSON, as networkx and D3 read and write it."""

import json
import re
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import Any, BinaryIO

from pydantic_core import to_json

from ripplegraph.formats import json_stream
from ripplegraph.formats.graphs import attributes
from ripplegraph.formats.graphs.attributes import ESCAPE, Attributes
from ripplegraph.formats.graphs.reading import (
    GRAPH_ATTRIBUTES,
    NO_ID,
    UNDIRECTED,
    Edge,
    Element,
    Vertex,
    records,
)
from ripplegraph.formats.interface import Contents, Format
from ripplegraph.formats.json_stream import Item
from ripplegraph.formats.records import BadRow, Remark, by_name
from ripplegraph.formats.source import Source
from ripplegraph.model.errors import InvalidInputError
from ripplegraph.model.names import statement_of

_EDGES = ("edges", "links")
_IDS = ("id", "Id", "ID")
_ENDS = (("source", "target"), ("Source", "Target"), ("from", "to"), ("From", "To"))
_WORDS = re.compile(r"[^\W\d]+(?:[ -][^\W\d]+)*")
_BY_POSITION = Remark("Its edges give no ids, so their numbers were read as positions in `nodes`.")
_Ends = dict[str, Any]
"""An edge's source and its target under their names, or nothing."""


def write(file: BinaryIO, contents: Contents) -> None:
    nodes = ({"id": each.id} | attributes.of_entity(each) for each in contents.entities())
    edges = (
        {"source": each.source, "target": each.target, "key": each.id} | attributes.of_fact(each)
        for each in contents.facts()
    )
    file.write(b'{"directed": true, "multigraph": true, "graph": {}')
    json_stream.write_lists(file, map(to_json, nodes), map(to_json, edges))


def recognises(source: Source) -> bool:
    outline = json_stream.outline(source)
    lists = {key: own for key, own in outline.items() if isinstance(own, list)}
    edges = [each for key in _EDGES for each in lists.get(key, []) if isinstance(each, dict)]
    return "nodes" in lists or any(_ends(each) for each in edges)


def _members(source: Source) -> Iterator[Item]:
    has_lists = False
    for item in json_stream.members(source):
        has_lists |= item.in_array and item.key in ("nodes", *_EDGES)
        yield item
    if not has_lists and not recognises(source):
        raise InvalidInputError("It has no list of `nodes`, `edges` or `links`. Check its format.")


def elements(
    source: Source, members: Callable[[Source], Iterator[Item]] = _members
) -> Iterator[Element]:
    """An edge waits for a second pass if it takes the whole file to tell what its ends mean."""
    nodes, edges_done, is_waiting = _Nodes(), 0, False
    for item in members(source):
        if item.key == "nodes" and item.in_array:
            yield nodes.add(item)
        elif item.key in _EDGES and item.in_array:
            is_waiting |= not nodes.note_ends(ends := _ends(item.value))
            if not is_waiting:
                edges_done += 1
                yield nodes.edge(item, ends)
        else:
            yield from _about_the_graph(item)
    if is_waiting:
        if nodes.settle():
            yield _BY_POSITION
        edges = (each for each in members(source) if each.key in _EDGES)
        for item in islice((each for each in edges if each.in_array), edges_done, None):
            yield nodes.edge(item, _ends(item.value))


def _about_the_graph(item: Item) -> Iterator[Element]:
    if item.key in ("nodes", "adjacency", *_EDGES) and item.value is not None:
        raise _another_shape(f"`{item.key}`")
    if item.key == "directed" and item.value is False:
        yield UNDIRECTED
    elif item.key == "graph" and item.value:
        yield GRAPH_ATTRIBUTES
    elif item.key not in ("directed", "multigraph", "graph") and item.value:
        yield Remark(f"`{item.key[:60]}` was left out.")


def _another_shape(part: str) -> InvalidInputError:
    return InvalidInputError(
        f"Its {part} does not fit node-link JSON, which has a list of `nodes`, each with an `id`, "
        "and a list of `edges`. In networkx, write it with node_link_data."
    )


class _Nodes:
    """The nodes so far, and what the ends of an edge refer to."""

    def __init__(self) -> None:
        self._listed: list[str] = []
        self._references: dict[str, str] = {}
        self._numbers: set[int] = set()
        self._has_other_ends = self._is_by_position = False

    def add(self, item: Item) -> Vertex | BadRow:
        node = item.value if isinstance(item.value, dict) else {"id": item.value}
        if not _identity(node) and node.keys() & {"data", "attributes"}:
            raise _another_shape(f"node on line {item.line}")
        known_as = _identity(node) or str(len(self._listed))
        id_key = _id_key(node)
        is_named = node.get(id_key) is None and isinstance(node.get("name"), str)
        self._listed.append(reference := by_name(known_as) if is_named else known_as)
        self._references[known_as] = reference
        if item.value is None or node.get(id_key) == "":
            return BadRow(item.line, NO_ID)
        return Vertex(reference, _attributes(node, [id_key]), item.line)

    def note_ends(self, ends: _Ends) -> bool:
        """Whether they mean the same whatever follows."""
        is_clear = True
        for end in ends.values():
            if type(end) is int:
                self._numbers.add(end)
                is_clear &= 0 <= end < len(self._listed) and self._listed[end] == str(end)
            else:
                self._has_other_ends = True
                is_clear &= identifier(end) in self._references
        return is_clear

    def settle(self) -> bool:
        """Numbers are ids, unless some is no node's id and all are positions, as in early D3."""
        self._is_by_position = (
            not self._has_other_ends
            and not all(str(each) in self._references for each in self._numbers)
            and all(0 <= each < len(self._listed) for each in self._numbers)
        )
        return self._is_by_position

    def edge(self, item: Item, ends: _Ends) -> Edge | BadRow:
        if not ends:
            return BadRow(item.line, "The edge lacks a `source` or a `target`. Give both.")
        source, target = map(self._reference, ends.values())
        given = _attributes(item.value, ends) if isinstance(item.value, dict) else {}
        key = given.pop("key", None)
        if isinstance(key, str) and _WORDS.fullmatch(key):
            given["key"] = key
        elif key is not None and type(key) is not int and statement_of(str(key)) is None:
            given[f"{ESCAPE}key"] = key
        return Edge(source, target, given, item.line)

    def _reference(self, end: Any) -> str:
        if self._is_by_position:
            return self._listed[int(end)]
        known_as = identifier(end)
        return self._references.get(known_as, known_as)


def _ends(edge: Any) -> _Ends:
    if isinstance(edge, list) and len(edge) == 2:
        edge = {"source": edge[0], "target": edge[1]}
    for source, target in _ENDS if isinstance(edge, dict) else ():
        if edge.get(source) is not None and edge.get(target) is not None:
            return {source: edge[source], target: edge[target]}
    return {}


def _id_key(node: Attributes) -> str:
    return next((each for each in _IDS if each in node), "id")


def _identity(node: Attributes) -> str:
    known_as = node.get("name") if (own := node.get(_id_key(node))) is None else own
    return "" if known_as is None else identifier(known_as)


def identifier(value: Any) -> str:
    """D3's simulation replaces an edge's ends with the nodes. networkx writes tuples as lists."""
    if isinstance(value, str):
        return value
    if isinstance(value, dict):
        return _identity(value) or str(value.get("index", ""))
    is_whole = isinstance(value, float) and value.is_integer()
    return json.dumps(int(value) if is_whole else value, ensure_ascii=False)


def _attributes(element: Attributes, structure: Iterable[str]) -> Attributes:
    given = element.copy()
    for name in structure:
        given.pop(name, None)
    if isinstance(given.get("properties"), dict):
        for name, value in given.pop("properties").items():
            given[ESCAPE + name if name in element or name == "key" else name] = value
    return given


FORMAT = Format(
    lambda source: records(source, elements), recognises, write=write, written_as=(".json",)
)
