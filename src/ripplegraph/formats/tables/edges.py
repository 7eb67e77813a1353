"""From the rows of an edge list to statements."""

import re
from collections.abc import Iterator
from typing import Any

from ripplegraph.formats import spellings
from ripplegraph.formats.records import Claim, Literal, Node, Qualifiers, Record, Triples
from ripplegraph.formats.tables.conventions import Conventions
from ripplegraph.formats.tables.headings import LABELS, TRIPLE
from ripplegraph.formats.tables.layout import Layout
from ripplegraph.formats.tables.nodes import reference
from ripplegraph.formats.tables.properties import listed
from ripplegraph.model.errors import InvalidInputError
from ripplegraph.model.literals import Value
from ripplegraph.model.names import MAX_NAME_LENGTH, name_from_id
from ripplegraph.model.statements import Details
from ripplegraph.model.time import OPEN, UNKNOWN, parse_end, parse_period, parse_time

_BATCH = 10_000
_RDF_LITERAL = re.compile(r'"(.*)"(?:@([A-Za-z-]+)|\^\^(\S+))', re.DOTALL)
_NO_DATE = {"", "-", "na", "n/a", "nan", "nat", "none", "null", "\\n", "unknown"}
_NO_END = _NO_DATE | {"now", "present", "current", "ongoing", "infinity"}
_BOUND = r"\s*(-?Infinity|\d{3,4}(?=\.0\b)|\d{4}(?:-\d\d[\dTZ:.+-]*)?)(?:\.0)?\s*"
_INTERVAL = re.compile(rf"\s*([\[(]){_BOUND},{_BOUND}([\])])\s*")


class Edges:
    def __init__(self, layout: Layout, conventions: Conventions, relation: str) -> None:
        self._relation = relation
        self._layout, self._conventions, self._is_own = layout, conventions, layout.is_own
        self._triples, self._named = Triples(), set[tuple[str, str]]()
        at = layout.fields.get("relation")
        self._may_lack_relation = at is None or layout.headings[at].key in ("kind", "label", LABELS)
        self._is_bare = layout.fields.keys() <= {*TRIPLE} and not layout.properties()

    def records(
        self, row: dict[str, str], properties: dict[str, Any], line: int
    ) -> Iterator[Record]:
        """Most rows wait for a batch, whose last is `take`."""
        if self._may_lack_relation and not row.get("relation"):
            row["relation"] = self._relation
        literal = None if self._is_own else _RDF_LITERAL.fullmatch(row["target"])
        for field in TRIPLE[: 2 if literal else 3]:
            _check(field, row[field])
        source = reference(self._layout, "source", row["source"])
        if literal:
            value = Value(row["relation"].strip("<>"), literal[1], literal[3], literal[2])
            yield Literal(source, value, _check("context", row.get("context") or None))
            return
        triple = source, row["relation"], reference(self._layout, "target", row["target"])
        if self._is_bare:
            self._triples.add(*triple)
        else:
            yield from self._qualified(triple, row, properties, line)
        if len(self._triples.sources) >= _BATCH:
            yield self.take()

    def take(self) -> Triples:
        triples, self._triples = self._triples, Triples()
        return triples

    def _qualified(
        self,
        triple: tuple[str, str, str],
        row: dict[str, str],
        properties: dict[str, Any],
        line: int,
    ) -> Iterator[Record]:
        if row.get("weight") and ((weight := self._weight(row["weight"])) != 1 or not self._is_own):
            properties["weight"] = weight
        confidence = spellings.confidence(row["confidence"]) if row.get("confidence") else 1.0
        spans, text, context = self._spans(row), row.get("text") or None, row.get("context", "")
        several = listed(context) if self._is_own else None
        contexts = [_check("context", each or None) for each in several or [context]]
        for context_name in contexts:
            for span in spans:
                # A cell of JSON can hold anything, so it goes the way that is checked.
                if row.get("properties") or several:
                    yield Claim(
                        *triple, *span, confidence, text, properties, context_name, line=line
                    )
                    continue
                details = Details.of(text, properties, None)
                self._triples.add(*triple)
                self._triples.qualifiers.append(Qualifiers(*span, confidence, details))
                self._triples.contexts.append(context_name)
        for end, identifier in (("source", triple[0]), ("target", triple[2])):
            if (name := row.get(f"{end}_name")) and (identifier, name) not in self._named:
                self._named.add((identifier, name))
                if name != name_from_id(identifier):
                    yield Node(identifier, name, context=contexts[0], line=line)

    def _spans(self, row: dict[str, str]) -> list[tuple[int, int]]:
        since, until = row.get("valid_at", ""), row.get("invalid_at", "")
        date = self._conventions.date
        if row.get("timeset") and not since and not until:
            return _intervals(row["timeset"])
        start = UNKNOWN if since.lower() in _NO_DATE else parse_time(date(since))
        return [(start, OPEN if until.lower() in _NO_END else parse_end(date(until), start))]

    def _weight(self, cell: str) -> float:
        if (number := self._conventions.number(cell)) is None:
            raise InvalidInputError(
                f"{cell[:60]!r} is not a weight. Give a number, or rename the column."
            )
        return int(number) if number == int(number) and abs(number) < 2**53 else number


def _check(field: str, cell: str | None) -> str | None:
    if cell is not None and not cell.strip():
        raise InvalidInputError(f"The {field} is empty. Fill it in or remove the row.")
    if cell and len(cell) > MAX_NAME_LENGTH:
        raise InvalidInputError(f"The {field} is over {MAX_NAME_LENGTH} characters. Shorten it.")
    return cell


def _intervals(cell: str) -> list[tuple[int, int]]:
    """Gephi's `<[2007, 2009); [2012, Infinity]>`. Time steps that are no dates date nothing."""
    spans = []
    for part in cell.strip("<>").split(";"):
        if not (match := _INTERVAL.fullmatch(part)):
            return [(UNKNOWN, OPEN)]
        opening, since, until, closing = match.groups()
        start = UNKNOWN if "Infinity" in since else parse_period(since)[opening == "("]
        end = OPEN if "Infinity" in until else parse_period(until)[closing == "]"]
        if end <= start:
            raise InvalidInputError(f"{part.strip()} ends before it starts. Correct its dates.")
        spans.append((start, end))
    return spans
