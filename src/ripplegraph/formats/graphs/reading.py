"""From the nodes and edges of any graph format to records."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cached_property
from typing import Any, NamedTuple

from ripplegraph.formats import dates, spellings
from ripplegraph.formats.graphs.attributes import EDGE, NODE, Attributes, Fields, properties_among
from ripplegraph.formats.graphs.bare_edges import BareEdges
from ripplegraph.formats.graphs.converters import CONVERTERS
from ripplegraph.formats.options import DateOrder
from ripplegraph.formats.records import (
    BadRow,
    Claim,
    Node,
    ReadAs,
    Record,
    Remark,
    parts_of,
)
from ripplegraph.formats.source import Source
from ripplegraph.model.errors import InvalidInputError
from ripplegraph.model.time import OPEN, UNKNOWN, parse_end, parse_time

UNDIRECTED = Remark(
    "Each undirected edge became one fact, from its source to its target. To have a relation hold "
    "both ways, define it as symmetric."
)
GRAPH_ATTRIBUTES = Remark("The attributes of the graph as a whole were left out.")

NO_ID = "The node has no id. Give it one."
_MOST_REMARKS = 100
_BATCH = 10_000
_DATES = ("valid_at", "invalid_at")
_PERHAPS_DATES = {"start", "end", "since", "until"}
_UNLIKE_A_YEAR = re.compile(r"(?!(?:1\d|20)\d\d(?:\.0)?$)-?\d+(?:\.\d+)?")


class Vertex(NamedTuple):
    reference: str
    """Like the ends of a `Claim`."""
    attributes: Attributes
    line: int


class Edge(NamedTuple):
    source: str
    target: str
    attributes: Attributes
    line: int


Element = Vertex | Edge | BadRow | Remark | ReadAs
Elements = Callable[[Source], Iterator[Element]]


def records(source: Source, elements: Elements) -> Iterator[Record]:
    return _Reader(source, elements).records()


class _Reader:
    def __init__(self, source: Source, elements: Elements) -> None:
        self._source, self._elements = source, elements
        self._remarks: dict[tuple[type, str], Remark | ReadAs] = {}
        self._taken: set[tuple[str, str, str]] = set()

    def records(self) -> Iterator[Record]:
        declared, missing, bare = set[str](), set[str](), BareEdges()
        for element in self._elements(self._source):
            if isinstance(element, Edge):
                if element.source not in declared or element.target not in declared:
                    missing |= {element.source, element.target}
                spelt = repr(element.attributes)
                if not bare.takes(element.source, element.target, spelt):
                    yield from bare.learning(spelt, self._claims(element))
                elif len(bare.triples.sources) == _BATCH:
                    yield bare.flush()
            elif isinstance(element, Vertex):
                if element.reference in declared:
                    self._tell(Remark("Nodes with the same id, or name and no id, became one."))
                declared.add(element.reference)
                yield self._node(element)
            elif isinstance(element, BadRow):
                yield element
            else:
                self._tell(element)
        if bare.triples.sources:
            yield bare.flush()
        yield from self._remarks.values()
        for kind, field, name in sorted(self._taken)[:_MOST_REMARKS]:
            yield ReadAs(f"{kind} {field}: {name}")
        if declared and (missing := missing - declared - {""}):
            example = parts_of(min(missing))[1][:60]
            yield Remark(
                f"Edges name nodes that it does not list ({len(missing):,}, such as {example!r}). "
                "Those that were unknown were created."
            )

    def _tell(self, remark: Remark | ReadAs) -> None:
        if len(self._remarks) < _MOST_REMARKS:
            self._remarks[type(remark), remark.text] = remark

    def _split(self, kind: str, table: Fields, given: Attributes) -> tuple[Attributes, Attributes]:
        """The fields and the properties. A value that cannot be its field is a property."""
        fields, rest = {}, dict(given)
        for field, name in table.candidates(tuple(given)):
            if field in fields:
                continue
            if (value := given[name]) is None or (isinstance(value, str) and not value.strip()):
                del rest[name]
            else:
                try:
                    fields[field] = self._value(field, name, value)
                except ValueError:
                    remark = f"Values of `{name[:60]}` that are no {field} became properties."
                    self._tell(Remark(remark))
                else:
                    del rest[name]
                    self._taken.add((kind, field, name))
        return fields, properties_among(rest)

    def _value(self, field: str, name: str, value: Any) -> Any:
        if field in _DATES:
            return self._date(name, value)
        if field == "type" and spellings.key_of(name) == "labels" and isinstance(value, str):
            value = [each for each in value.split(":") if each] if value[0] == ":" else value
        return CONVERTERS[field](value)

    def _node(self, vertex: Vertex) -> Node:
        fields, properties = self._split("node", NODE, vertex.attributes)
        types = fields.pop("type", [None])
        if len(types) > 1:
            properties.setdefault("labels", types)
        group, identifier = parts_of(vertex.reference)
        fields["type"] = types[0]
        if "entity_type" in vertex.attributes and _is_quoted(identifier) and _is_quoted(types[0]):
            # Early versions of LightRAG and GraphRAG leave the model's quotes on every text.
            texts = {"name": identifier} | fields
            fields = {key: each[1:-1] if _is_quoted(each) else each for key, each in texts.items()}
        own_id = identifier if group is None else None
        return Node(own_id, **fields, properties=properties or None, line=vertex.line)

    def _claims(self, edge: Edge) -> list[Claim] | list[BadRow]:
        attributes = edge.attributes
        for name in () if "relation" in attributes else ("type", "Type"):
            # Gephi's way of saying whether an edge is directed.
            is_direction = attributes.get(name) in ("Directed", "Undirected")
            if is_direction and attributes.pop(name) == "Undirected":
                self._tell(UNDIRECTED)
        try:
            fields, properties = self._split("edge", EDGE, attributes)
            start = parse_time(fields["valid_at"]) if "valid_at" in fields else UNKNOWN
            end = parse_end(fields["invalid_at"], start) if "invalid_at" in fields else OPEN
        except dates.AmbiguousDateError as error:
            raise InvalidInputError(f"Line {edge.line}: {error}") from None
        except InvalidInputError as error:
            return [BadRow(edge.line, str(error))]
        if "weight" in fields:
            properties["weight"] = fields["weight"]
        relation = fields.get("relation", self._source.options.relation)
        said = (edge.source, relation, edge.target, start, end)
        details = (fields.get("confidence", 1.0), fields.get("text"), properties or None)
        return [
            Claim(*said, *details, context, line=edge.line)
            for context in fields.get("context") or [None]
        ]

    def _date(self, name: str, value: Any) -> str:
        """`start` and its like also name offsets, times of day and much else."""
        is_doubtful = name.lower() in _PERHAPS_DATES
        if is_doubtful and _UNLIKE_A_YEAR.fullmatch(str(value)):
            raise ValueError(value)
        try:
            date = self._year_first(str(value))
        except InvalidInputError as error:
            if is_doubtful and not isinstance(error, dates.AmbiguousDateError):
                raise ValueError(value) from None
            raise
        if is_doubtful:
            self._tell(Remark(f"`{name}` was read as a date that bounds when a fact holds."))
        return date

    def _year_first(self, text: str) -> str:
        order = self._source.options.date_order
        if not order and (mark := dates.mark_between(text)) and len(self._orders_shown[mark]) == 1:
            [order] = self._orders_shown[mark]
            self._tell(ReadAs(f"Dates with {mark!r} are {order}."))
        return dates.year_first(text, order)

    @cached_property
    def _orders_shown(self) -> dict[str | None, set[DateOrder]]:
        """By the mark between day and month, from another pass over the file."""
        shown = defaultdict(set)
        for text in self._dates_written():
            if order := dates.order_shown_by(text):
                shown[dates.mark_between(text)].add(order)
        return shown

    def _dates_written(self) -> Iterator[str]:
        # If the file is broken, the first pass will say so.
        with suppress(InvalidInputError):
            for edge in self._elements(Source(self._source.path, self._source.options)):
                given = edge.attributes if isinstance(edge, Edge) else {}
                candidates = EDGE.candidates(tuple(given))
                yield from (str(given[name]) for field, name in candidates if field in _DATES)


def _is_quoted(value: Any) -> bool:
    return isinstance(value, str) and len(value) > 2 and value[0] == value[-1] == '"'
