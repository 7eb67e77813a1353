"""What Neo4j's apoc.export.json writes, in any `jsonFormat`, for a graph or for a query."""

from collections.abc import Iterator
from typing import Any

from ripplegraph.formats import json_stream
from ripplegraph.formats.graphs.attributes import ESCAPE, Attributes
from ripplegraph.formats.graphs.node_link import identifier
from ripplegraph.formats.graphs.reading import NO_ID, Edge, Element, Vertex, records
from ripplegraph.formats.interface import Format
from ripplegraph.formats.json_stream import Item
from ripplegraph.formats.records import BadRow, Remark
from ripplegraph.formats.source import Source

_GROUPS = ("nodes", "rels")
_KEYS = {"type", "id", "labels", "label", "properties", "start", "end"}
_OTHER_VALUES = Remark("Values beside its nodes, relationships and properties were left out.")


def vertex(reference: str, labels: object, properties: Attributes, line: int) -> Vertex:
    return Vertex(reference, _beside({"labels": labels} if labels else {}, properties), line)


def edge(ends: tuple[str, str], relation: object, properties: Attributes, line: int) -> Edge:
    return Edge(*ends, _beside({"relation": relation}, properties), line)


def _beside(own: Attributes, properties: Attributes) -> Attributes:
    return own | {ESCAPE * (name in own) + name: value for name, value in properties.items()}


def recognises(source: Source) -> bool:
    outline = json_stream.outline(source, _GROUPS)
    rows = (each for each in outline.get("", [outline]) if isinstance(each, dict))
    # A memory may have a node in its metadata.
    parts = (part for row in rows if not row.keys() & {"content", "text"} for part in _parts(row))
    return any(
        each.keys() <= _KEYS and ("labels" in each or isinstance(each.get("start"), dict))
        for each in filter(_is_element, parts)
    )


def elements(source: Source) -> Iterator[Element]:
    """A query repeats its nodes, and may show one only at the end of a relationship."""
    listed, at_ends = set[str](), dict[str, Vertex]()
    for item in _items(source):
        if isinstance(item, BadRow):
            yield item
            continue
        parts = list(_parts(item.value))
        found = list(filter(_is_element, parts))
        if parts and not found and item.in_array:
            yield BadRow(item.line, "It has no node or relationship. Export those whole.")
        elif len(found) < len(parts) or any(each.keys() - _KEYS for each in found):
            yield _OTHER_VALUES
        for each in found:
            if not isinstance(each.get("properties") or {}, dict):
                yield BadRow(item.line, "Its `properties` are not an object. Correct them.")
            elif each["type"] == "relationship":
                yield _relationship(each, item.line)
                for end in (each.get("start"), each.get("end")):
                    is_new = isinstance(end, dict) and identifier(end) not in listed
                    if is_new and (node := _node(end, item.line)).reference:
                        at_ends.setdefault(node.reference, node)
            elif not (node := _node(each, item.line)).reference:
                yield BadRow(item.line, NO_ID)
            elif node.reference not in listed:
                listed.add(node.reference)
                yield node
    yield from (node for reference, node in at_ends.items() if reference not in listed)


def _items(source: Source) -> Iterator[Item | BadRow]:
    if any(key.partition(".")[0] in _GROUPS for key in json_stream.outline(source, _GROUPS)):
        return json_stream.members(source, _GROUPS)
    return json_stream.records(source)


def _parts(value: Any) -> Iterator[Any]:
    """The nodes, the relationships and the other values within it."""
    if _is_element(value) or not isinstance(value, dict | list):
        yield from () if value is None else (value,)
    elif isinstance(value, dict) and value.keys() == {"length", *_GROUPS}:  # A path.
        yield from _parts([value[group] for group in _GROUPS])
    else:
        for each in value.values() if isinstance(value, dict) else value:
            yield from _parts(each)


def _is_element(value: Any) -> bool:
    return isinstance(value, dict) and value.get("type") in ("node", "relationship")


def _node(node: Attributes, line: int) -> Vertex:
    properties = node["properties"] if isinstance(node.get("properties"), dict) else {}
    reference = "" if node.get("id") is None else identifier(node["id"])
    return vertex(reference, node.get("labels"), properties, line)


def _relationship(given: Attributes, line: int) -> Edge | BadRow:
    ends = (given.get(each) for each in ("start", "end"))
    start, end = (each.get("id") if isinstance(each, dict) else each for each in ends)
    if start is None or end is None:
        return BadRow(line, "The relationship lacks a `start` or an `end`. Give both, with ids.")
    properties = given.get("properties") or {}
    return edge((identifier(start), identifier(end)), given.get("label"), properties, line)


FORMAT = Format(lambda source: records(source, elements), recognises)
