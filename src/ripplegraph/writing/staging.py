"""An import's records, gathered in compact form before the database is locked."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

import numpy as np

from ripplegraph.formats.records import (
    BadRow,
    Literal,
    PlainTriples,
    Prefix,
    Record,
    Remark,
    Triples,
)
from ripplegraph.model.arrays import compact
from ripplegraph.model.shapes import Shape
from ripplegraph.model.statements import Details, Method, Statements
from ripplegraph.writing.numbering import Numbering

PROBLEMS_LISTED = 100


class Problem(Shape):
    file: str | None
    line: int | None
    message: str


class Staging:
    """Entities, relations and contexts are numbered here in order of appearance."""

    def __init__(self) -> None:
        self.ids, self.relations, self.contexts = Numbering(), Numbering(), Numbering()
        self.literals: dict[int, list[Literal]] = defaultdict(list)
        self.details: dict[int, Details] = {}
        self.prefixes: set[Prefix] = set()
        self.problems: list[Problem] = []
        self.problem_count = 0
        self.remarks: list[str] = []
        self._batches: list[Statements] = []

    def add(self, record: Record, file: str, context: str, *, is_forced: bool) -> None:
        """`context` is for records that name none or, if forced, for all."""
        match record:
            case PlainTriples():
                self._add_triples(record, context=self.contexts[context])
            case Triples() if record.sources:
                contexts = [] if is_forced else record.contexts
                self._add_triples(record, **self._qualifiers(record, contexts, context))
            case Literal():
                self.literals[self.ids[record.entity]].append(record)
            case Prefix():
                self.prefixes.add(record)
            case Remark():
                self.remarks.append(f"{file}: {record.text}")
            case BadRow():
                self.report([Problem(file=file, line=record.line, message=record.message)])

    def report(self, problems: Iterable[Problem]) -> None:
        for problem in problems:
            self.problem_count += 1
            if len(self.problems) < PROBLEMS_LISTED:
                self.problems.append(problem)

    def take_rows(self) -> Statements:
        batches, self._batches = self._batches, []
        return Statements.concatenate(batches)

    def _add_triples(self, triples: Triples | PlainTriples, **columns: Any) -> None:
        sources = self.ids.all(triples.sources)
        rows = Statements.of(
            len(sources),
            source=sources,
            relation=self.relations.all(triples.relations),
            target=self.ids.all(triples.targets),
            method=Method.IMPORT,
            **columns,
        )
        self._batches.append(rows)

    def _qualifiers(
        self, triples: Triples, contexts: list[str | None], context: str
    ) -> dict[str, Any]:
        columns: dict[str, Any] = {}
        if triples.qualifiers:
            starts, ends, confidences, details = zip(*triples.qualifiers, strict=True)
            digests = tuple(each.digest for each in details)
            self.details.update(pair for pair in zip(digests, details, strict=True) if pair[0])
            given = {"valid_at": starts, "invalid_at": ends, "confidence": confidences}
            for name, values in (*given.items(), ("digest", digests)):
                columns[name] = compact(np.array(values))
        if any(contexts):
            return columns | {"context": self.contexts.all([each or context for each in contexts])}
        return columns | {"context": self.contexts[context]}
