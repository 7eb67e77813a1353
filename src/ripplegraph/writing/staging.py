"""An import's records, gathered in compact form before the database is locked."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import count

import numpy as np

from ripplegraph.formats.records import BadRow, Literal, Prefix, Record, Triples
from ripplegraph.model.arrays import Array, compact, constant
from ripplegraph.model.shapes import Shape
from ripplegraph.model.statements import Details, Method, Statements

PROBLEMS_LISTED = 100


class Problem(Shape):
    file: str | None
    line: int | None
    message: str


class _Numbering(defaultdict[str, int]):
    """Gives each text the next number when it is first seen."""

    def __init__(self) -> None:
        super().__init__(count().__next__)

    def all(self, texts: list[str]) -> Array:
        return np.fromiter(map(self.__getitem__, texts), np.int32, len(texts))


class Staging:
    """Entities, relations and contexts are numbered here in order of appearance."""

    def __init__(self) -> None:
        self.ids, self.relations, self.contexts = _Numbering(), _Numbering(), _Numbering()
        self.literals: dict[int, list[Literal]] = defaultdict(list)
        self.details: dict[int, Details] = {}
        self.prefixes: set[Prefix] = set()
        self.problems: list[Problem] = []
        self.problem_count = 0
        self._batches: list[Statements] = []

    def add(self, record: Record, file: str, context: str, *, is_forced: bool) -> None:
        """`context` is for records that name none or, if forced, for all."""
        match record:
            case Triples() if record.sources:
                self._add_triples(record, context, is_forced)
            case Literal():
                self.literals[self.ids[record.entity]].append(record)
            case Prefix():
                self.prefixes.add(record)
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

    def _add_triples(self, triples: Triples, context: str, is_forced: bool) -> None:
        size = len(triples.sources)
        if is_forced or not any(triples.contexts):
            contexts = constant(self.contexts[context], size, np.int32)
        else:
            contexts = self.contexts.all([each or context for each in triples.contexts])
        qualified = {}
        if triples.qualifiers:
            starts, ends, confidences, details = zip(*triples.qualifiers, strict=True)
            digests = [each.digest for each in details]
            self.details.update(pair for pair in zip(digests, details, strict=True) if pair[0])
            columns = {"valid_at": starts, "invalid_at": ends, "confidence": confidences}
            qualified = {name: compact(np.array(each)) for name, each in columns.items()}
            qualified["digest"] = compact(np.array(digests))
        rows = Statements.of(
            size,
            source=self.ids.all(triples.sources),
            relation=self.relations.all(triples.relations),
            target=self.ids.all(triples.targets),
            context=contexts,
            method=Method.IMPORT,
            **qualified,
        )
        self._batches.append(rows)
