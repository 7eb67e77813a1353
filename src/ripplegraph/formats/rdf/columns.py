"""From parsed quads to columns of records, without a Python object for each term.

pyoxigraph writes the quads as canonical N-Quads: one to a line, one space after each term, and
every control character escaped. NumPy finds the terms in those bytes.
"""

import re
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

import numpy as np
from pydantic_core import from_json

from ripplegraph.formats.rdf.iris import original
from ripplegraph.formats.records import BadRow, Cells, Literals, PlainTriples, Record
from ripplegraph.formats.source import Source
from ripplegraph.model.arrays import Array, ranges
from ripplegraph.model.literals import OWN_IRIS
from ripplegraph.model.names import MAX_NAME_LENGTH

if TYPE_CHECKING:
    from pyoxigraph import Quad

_SUBJECT, _PREDICATE, _OBJECT, _GRAPH, _DATATYPE, _LANGUAGE = range(6)
_QUOTE, _OPEN, _CLOSE, _AT, _CARET, _NEWLINE = b'"<>@^\n'
_TERM_IN_A_TRIPLE = re.compile(r'"(?:[^"\\]|\\.)*"|<[^<>" ]*>|(_:\S+)')


def canonical(quads: Iterable["Quad"]) -> bytes:
    from pyoxigraph import RdfFormat, serialize

    return serialize(quads, format=RdfFormat.N_QUADS) or b""


class Converter:
    def __init__(self, source: Source) -> None:
        self._source = source
        self._blank_nodes: dict[str, str] = {}

    def records(self, lines: bytes) -> Iterator[Record]:
        if not lines:
            return
        data = np.frombuffer(lines, np.uint8)
        starts, ends, is_literal = _spans(data)
        texts = _texts(data, starts[is_literal, _OBJECT], ends[is_literal, _OBJECT])
        ends[is_literal, _OBJECT] = starts[is_literal, _OBJECT]
        terms = self._as_ids(lines, starts, ends, is_literal)

        is_kept = np.ones(len(starts), bool)
        for row in np.unique((terms.lengths > MAX_NAME_LENGTH).nonzero()[0]).tolist():
            own = Cells(terms.data, terms.starts[row], terms.lengths[row]).decoded(np.arange(6))
            if len(longest := max(own, key=len)) > MAX_NAME_LENGTH:
                is_kept[row] = False
                yield BadRow(
                    None, f"{longest[:80]}… is over {MAX_NAME_LENGTH} characters. Shorten it."
                )

        def columns(rows: Array, *places: int) -> list[Cells]:
            starts, lengths = terms.starts[rows], terms.lengths[rows]
            return [Cells(terms.data, starts[:, at], lengths[:, at]) for at in places]

        if (rows := is_kept & ~is_literal).any():
            yield PlainTriples(*columns(rows, _SUBJECT, _PREDICATE, _OBJECT, _GRAPH))
        if (rows := is_kept & is_literal).any():
            if not is_kept.all():
                texts = [texts[at] for at in is_kept[is_literal].nonzero()[0]]
            yield Literals(
                texts, *columns(rows, _SUBJECT, _PREDICATE, _DATATYPE, _LANGUAGE, _GRAPH)
            )

    def _as_ids(self, lines: bytes, starts: Array, ends: Array, is_literal: Array) -> Cells:
        """IRIs lose their brackets. Terms that get another id are written anew after the lines."""
        data, is_present = np.frombuffer(lines, np.uint8), ends > starts
        first, second = data[starts], data[starts + 1]
        is_iri = is_present & (first == _OPEN) & (second != _OPEN)
        starts, lengths = starts + is_iri, ends - starts - 2 * is_iri
        is_renamed = is_present & ~is_iri
        is_renamed[:, _LANGUAGE] = False
        if (second == ord(OWN_IRIS[0])).any() and OWN_IRIS.encode() in lines:
            is_renamed |= is_iri & (second == ord(OWN_IRIS[0]))
        if is_renamed.any():
            written = Cells(lines, starts.ravel(), lengths.ravel())
            rows, places = is_renamed.nonzero()
            is_key = (is_literal[rows] & (places == _PREDICATE)).tolist()
            terms = list(zip(written.decoded(is_renamed.ravel()), is_key, strict=True))
            id_of = {term: self._id(*term).encode() for term in dict.fromkeys(terms)}
            ids = list(map(id_of.__getitem__, terms))
            lengths[is_renamed] = sizes = np.fromiter(map(len, ids), int, len(ids))
            starts[is_renamed] = len(lines) + sizes.cumsum() - sizes
            lines += b"".join(ids)
        return Cells(lines, starts, lengths)

    def _id(self, term: str, is_key: bool) -> str:
        if term.startswith("_:"):
            return self._blank_id(term)
        if term.startswith("<<"):
            # A triple term is an entity, named by its own text.
            return _TERM_IN_A_TRIPLE.sub(lambda m: self._blank_id(m[1]) if m[1] else m[0], term)
        return original(term, may_be_blank=is_key)

    def _blank_id(self, label: str) -> str:
        """The same on each reading of a file, and never that of another file's blank node."""
        if label not in self._blank_nodes:
            self._blank_nodes[label] = f"_:{self._source.fingerprint}-{len(self._blank_nodes)}"
        return self._blank_nodes[label]


def _spans(data: Array) -> tuple[Array, Array, Array]:
    """Where the six parts of each line start and end, and which lines hold a literal."""
    gaps = (data <= ord(" ")).nonzero()[0]
    last = (data[gaps] == _NEWLINE).nonzero()[0]
    first = np.append(0, last[:-1] + 1)
    subject_end, predicate_end = gaps[first], gaps[first + 1]
    last_term, terms_end = gaps[last - 2] + 1, gaps[last - 1]
    is_literal = data[predicate_end + 1] == _QUOTE

    text_end = predicate_end + 1
    if is_literal.any():
        quotes = (data == _QUOTE).nonzero()[0]
        text_end[is_literal] = quotes[quotes.searchsorted(terms_end[is_literal]) - 1] + 1
    ends_triple_term = data[terms_end - 2] == _CLOSE
    has_graph = (last_term > text_end) & ~ends_triple_term
    object_end = np.where(has_graph, last_term - 1, terms_end)
    after_text = np.where(is_literal, data[text_end], 0)

    starts, ends = np.zeros((2, len(last), 6), np.intp)
    starts[1:, _SUBJECT], ends[:, _SUBJECT] = gaps[last[:-1]] + 1, subject_end
    starts[:, _PREDICATE], ends[:, _PREDICATE] = subject_end + 1, predicate_end
    starts[:, _OBJECT] = predicate_end + 1
    ends[:, _OBJECT] = np.where(is_literal, text_end, object_end)
    for place, is_present, start, end in (
        (_GRAPH, has_graph, last_term, terms_end),
        (_DATATYPE, after_text == _CARET, text_end + 2, object_end),
        (_LANGUAGE, after_text == _AT, text_end + 1, object_end),
    ):
        starts[:, place], ends[:, place] = start * is_present, end * is_present
    return starts, ends, is_literal


def _texts(data: Array, starts: Array, ends: Array) -> list[str]:
    """Canonical N-Quads quotes a text as JSON does, so one call reads them all."""
    lengths = ends - starts + 1
    listed = data[ranges(starts, lengths)]
    listed[lengths.cumsum() - 1] = ord(",")
    texts: list[str] = from_json(b"[%b]" % listed[:-1].tobytes())
    return texts
