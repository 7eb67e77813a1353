"""The nodes and edges of a GraphML file, as they come."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ripplegraph.formats.graphs.attributes import Attributes
from ripplegraph.formats.graphs.graphml import xml_stream
from ripplegraph.formats.graphs.graphml.values import NAMESPACE, PARSERS, json_or_text
from ripplegraph.formats.graphs.reading import (
    GRAPH_ATTRIBUTES,
    NO_ID,
    UNDIRECTED,
    Edge,
    Element,
    Vertex,
)
from ripplegraph.formats.records import BadRow, Remark
from ripplegraph.formats.source import MAX_LINE_LENGTH, Source
from ripplegraph.model.errors import InvalidInputError

MAX_DEPTH = 200
MAX_DEFAULTS = 10_000
"""Characters in all, since every node or edge gets a copy."""

_AS_JSON, _OWN_TYPE = f"{NAMESPACE} json", f"{NAMESPACE} type"
_YED_LABELS = ("NodeLabel", "EdgeLabel", "Label", "Label.Text")
_NESTED = Remark("Nested graphs were flattened. A node within another has the property `parent`.")
_HYPEREDGE = "A hyperedge is not a fact. Make it a node, with an edge to each of its ends."


class _Key(NamedTuple):
    name: str
    parse: Callable[[str], Any] | None = None


@dataclass(slots=True)
class _Open:
    """An element whose end has not come."""

    tag: str
    given: dict[str, str]
    line: int
    data: Attributes = field(default_factory=dict)
    implied: Attributes = field(default_factory=dict)
    """What counts unless `data` has it too."""


def elements(source: Source) -> Iterator[Element]:
    document = _Document()
    for _ in xml_stream.feed(document.parser, source):
        if sum(map(len, document.text)) > MAX_LINE_LENGTH:
            raise xml_stream.too_long(document.parser)
        yield from document.found
        document.found.clear()


class _Document:
    def __init__(self) -> None:
        self.parser = xml_stream.new_parser()
        self.parser.StartElementHandler, self.parser.EndElementHandler = self._start, self._end
        self.found: list[Element] = []
        self.text: list[str] = []
        self._open: list[_Open] = []
        self._keys: dict[tuple[str, str], _Key] = {}
        self._undeclared: set[str] = set()
        self._defaults: dict[str, Attributes] = {"node": {}, "edge": {}}
        self._size_of_defaults = 0
        self._value: tuple[str, dict[str, str]] | None = None
        """The open element that holds a value. What is within it is not GraphML."""
        self._within: list[tuple[str, int]] = []
        """The open elements in that one, each with where its text starts."""
        self._has_markup = False

    def _start(self, name: str, given: dict[str, str]) -> None:
        tag = name.rpartition(" ")[2]
        if _AS_JSON in given:
            for part in given.keys() & given[_AS_JSON].split():
                given[part] = str(json_or_text(given[part]))
        if self._value:
            self._has_markup = True
            self._within.append((tag, len(self.text)))
            if tag == "Label" and "Text" in given:
                self._add_label(given["Text"])
        elif not self._open and tag != "graphml":
            raise InvalidInputError(f"It starts with <{tag[:40]}>, so it is not GraphML.")
        elif tag in ("data", "default", "desc"):
            self._value, self._has_markup = (tag, given), False
            if len(self._open) > 1:  # yEd keeps whole images at the top.
                self.parser.CharacterDataHandler = self.text.append
            return
        else:
            self._open.append(_Open(tag, given, self.parser.CurrentLineNumber))
            if given.get("edgedefault") == "undirected" or given.get("directed") == "false":
                self.found.append(UNDIRECTED)
        if len(self._open) + len(self._within) > MAX_DEPTH:
            raise InvalidInputError(
                f"It is nested more than {MAX_DEPTH} deep on line "
                f"{self.parser.CurrentLineNumber}. Flatten it."
            )

    def _end(self, _: str) -> None:
        if self._within:
            tag, start = self._within.pop()
            if tag in _YED_LABELS and not any(each in _YED_LABELS[:2] for each, _ in self._within):
                self._add_label("".join(self.text[start:]))
        elif self._value:
            self.parser.CharacterDataHandler = None
            self._end_value(*self._value, "".join(self.text))
            self._value = None
            self.text.clear()
        elif (element := self._open.pop()).tag == "edge":
            self._end_edge(element)
        elif element.tag == "node":
            self._end_node(element)
        elif element.tag == "key":
            self._declare(element)
        elif element.tag == "hyperedge":
            self.found.append(BadRow(element.line, _HYPEREDGE))
        elif element.tag == "locator":
            message = "A locator points to another file, which is not read. Import that too."
            self.found.append(BadRow(element.line, message))

    def _add_label(self, text: str) -> None:
        if text.strip():
            self._open[-1].implied.setdefault("label", text.strip())

    def _end_value(self, tag: str, given: dict[str, str], text: str) -> None:
        owner = self._open[-1]
        if tag == "data" and owner.tag in self._defaults:
            key = self._keys.get((owner.tag, given.get("key", ""))) or self._stray_key(given)
            if _AS_JSON in given:
                owner.data[key.name] = json_or_text(text)
            elif text.strip() and key.name and not (self._has_markup and "label" in owner.implied):
                owner.data[key.name] = self._parsed(key, text)
        elif text.strip() and owner.tag == "graph":
            self.found.append(GRAPH_ATTRIBUTES)
        elif text.strip():
            owner.implied["description" if tag == "desc" else tag] = text.strip()

    def _stray_key(self, given: dict[str, str]) -> _Key:
        """Neo4j uses keys that it does not declare."""
        identifier = given.get("key", "")
        self._undeclared.add(identifier)
        return self._keys.get(("other", identifier)) or _Key(identifier)

    def _parsed(self, key: _Key, text: str) -> Any:
        try:
            return key.parse(text.strip()) if key.parse else text
        except ValueError:
            remark = f"Values of `{key.name[:60]}` that do not fit its type were read as text."
            self.found.append(Remark(remark))
            return text

    def _declare(self, element: _Open) -> None:
        given, identifier = element.given, element.given.get("id", "")
        if identifier in self._undeclared:
            raise InvalidInputError(
                f"The key on line {element.line} is declared after its use. Move it to the top."
            )
        kind = "list" if "attr.list" in given else given.get(_OWN_TYPE, given.get("attr.type", ""))
        name = given.get("attr.name", "" if "yfiles.type" in given else identifier)
        key = self._keys["other", identifier] = _Key(name, PARSERS.get(kind.lower()))
        self._size_of_defaults += len(default := element.implied.get("default", ""))
        if self._size_of_defaults > MAX_DEFAULTS:
            raise InvalidInputError(
                f"Its keys' defaults are over {MAX_DEFAULTS:,} characters long. Shorten them."
            )
        for domain, defaults in self._defaults.items():
            if given.get("for", "all") in (domain, "all"):
                self._keys[domain, identifier] = key
                if default and name:
                    defaults[name] = self._parsed(key, default)

    def _attributes(self, element: _Open) -> Attributes:
        return self._defaults[element.tag] | element.implied | element.data

    def _end_node(self, node: _Open) -> None:
        if "labels" in node.given:
            node.implied["labels"] = node.given["labels"]
        if len(self._open) > 2 and (parent := self._open[-2]).tag == "node":
            node.implied["parent"] = parent.given.get("id")
            self.found.append(_NESTED)
        if identifier := node.given.get("id"):
            self.found.append(Vertex(identifier, self._attributes(node), node.line))
        else:
            self.found.append(BadRow(node.line, NO_ID))

    def _end_edge(self, edge: _Open) -> None:
        # This is where Neo4j and older TinkerPop put the relation. A `type` is then a property.
        if label := edge.given.get("label"):
            edge.implied["labelE"] = label
            if edge.data.get("label") == label:
                del edge.data["label"]
        source, target = edge.given.get("source", ""), edge.given.get("target", "")
        self.found.append(Edge(source, target, self._attributes(edge), edge.line))
