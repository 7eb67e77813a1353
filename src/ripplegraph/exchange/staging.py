"""An import's records, gathered in compact form before the database is locked."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np

from ripplegraph.exchange import checking
from ripplegraph.exchange.numbering import Numbering
from ripplegraph.exchange.spool import Spool
from ripplegraph.exchange.values import StagedValues
from ripplegraph.formats.records import (
    BadRow,
    Cells,
    Claim,
    Literal,
    Literals,
    Node,
    Note,
    PlainTriples,
    Prefix,
    Qualifiers,
    Record,
    Remark,
    Tagged,
    Triples,
    by_name,
)
from ripplegraph.model.arrays import Array, compact, ranks
from ripplegraph.model.errors import InvalidInputError
from ripplegraph.model.literals import ALIAS, NAME, SUMMARY, TYPE, Value
from ripplegraph.model.shapes import Shape
from ripplegraph.model.statements import Details, Method, Statements
from ripplegraph.store.vectors import CALLERS_OWN

PROBLEMS_LISTED = 100
_CLAIMS_IN_A_BATCH = 10_000


class Problem(Shape):
    file: str | None
    line: int | None
    message: str


class Origin(NamedTuple):
    """The file that records come from."""

    file: str
    context: str
    """For records that name none or, if forced, for all."""
    is_forced: bool
    place: int
    """A hash of its path."""

    def context_for(self, named: str | None) -> str:
        return self.context if self.is_forced or not named else named


class StagedNote(NamedTuple):
    fields: dict[str, Any]
    about: list[int]
    file: str
    line: int | None
    origin: Origin


class Staging:
    """Entities, relations and contexts are numbered here in order of appearance."""

    def __init__(self) -> None:
        self.ids, self.relations, self.contexts = Numbering(), Numbering(), Numbering()
        self.values = StagedValues()
        self.details: dict[int, Details] = {}
        self.evidence: dict[int, tuple[Details, str]] = {}
        """By a digest that stands in until the memory with this id has a number."""
        self.notes: Spool[StagedNote] = Spool()
        self.vectors: Spool[tuple[int, str, Array]] = Spool()
        self.tagged: dict[int, Tagged] = {}
        self.note_contexts: set[str] = set()
        self.prefixes: set[Prefix] = set()
        self.problems: list[Problem] = []
        self.problem_count = 0
        self.remarks: list[str] = []
        self._named_contexts = Numbering(has_empty=True)
        self._batches: list[Statements] = []
        self._claims, self._digests = Triples(), list[int]()

    def add(self, record: Record, origin: Origin) -> None:
        match record:
            case Literal(entity, value, context):
                self._describe(entity, origin.context_for(context), [value])
            case Literals():
                contexts = self._contexts_of(record.contexts, origin)
                self.values.add_literals(self.ids.all(record.entities), contexts, record)
            case PlainTriples():
                self._add_triples(record, context=self._contexts_of(record.contexts, origin))
            case Triples() if record.sources:
                self._add_triples(record, **self._qualifiers(record, origin))
            case Claim() | Node() | Note():
                try:
                    self._add_checked(record, origin)
                except InvalidInputError as error:
                    self.add(BadRow(record.line, str(error), record.file), origin)
            case Tagged() if record.tag in self.ids:
                self.tagged[self.ids[record.tag]] = record
            case Prefix():
                self.prefixes.add(record)
            case Remark():
                self.remarks.append(f"{origin.file}: {record.text}")
            case BadRow(line, message, file):
                self.report([Problem(file=file or origin.file, line=line, message=message)])

    def report(self, problems: Iterable[Problem]) -> None:
        for problem in problems:
            self.problem_count += 1
            if len(self.problems) < PROBLEMS_LISTED:
                self.problems.append(problem)

    def flush_claims(self, origin: Origin) -> None:
        """Put the claims that are waiting in line with the other rows."""
        claims, digests = self._claims, self._digests
        self._claims, self._digests = Triples(), []
        if digests:
            columns = self._qualifiers(claims, origin) | {"digest": compact(np.array(digests))}
            self._add_triples(claims, **columns)

    def keep_details(self, details: Sequence[Details]) -> list[int]:
        """Returns their digests."""
        digests = [each.digest for each in details]
        self.details.update(pair for pair in zip(digests, details, strict=True) if pair[0])
        return digests

    def take_rows(self) -> Statements:
        batches, self._batches = self._batches, []
        return Statements.concatenate(batches)

    def close(self) -> None:
        self.notes.close()
        self.vectors.close()

    def _add_checked(self, record: Claim | Node | Note, origin: Origin) -> None:
        if isinstance(record, Claim):
            self._add_claim(checking.claim(record), origin)
        elif isinstance(record, Node):
            self._add_node(checking.node(record), origin)
        else:
            note = checking.note(record)
            fields = note.fields | {"context": origin.context_for(note.fields.get("context"))}
            about = [self.ids[each] for each in note.about]
            self.notes.add(StagedNote(fields, about, note.file or origin.file, note.line, origin))
            self.note_contexts.add(fields["context"])

    def _add_claim(self, claim: Claim, origin: Origin) -> None:
        details = Details.of(claim.text, claim.properties, None)
        digest = details.digest
        if claim.memory:
            digest = Details(repr((details, claim.memory))).digest
            self.evidence[digest] = details, claim.memory
        self._claims.add(claim.source, claim.relation, claim.target)
        self._claims.contexts.append(claim.context)
        self._claims.qualifiers.append(
            Qualifiers(claim.valid_at, claim.invalid_at, claim.confidence, details)
        )
        self._digests.append(digest)
        if len(self._digests) >= _CLAIMS_IN_A_BATCH:
            self.flush_claims(origin)

    def _add_node(self, node: Node, origin: Origin) -> None:
        fields = [(NAME, node.id and node.name), (TYPE, node.type), (SUMMARY, node.summary)]
        fields += [(ALIAS, alias) for alias in node.aliases]
        values = [Value(key, value) for key, value in fields if value]
        values += [Value(*each) for each in (node.properties or {}).items() if each[1] is not None]
        reference = node.id or by_name(node.name or "")
        self._describe(reference, origin.context_for(node.context), values)
        if node.embedding is not None:
            model = node.embedding_model or CALLERS_OWN
            self.vectors.add((self.ids[reference], model, node.embedding))

    def _describe(self, reference: str, context: str, values: list[Value]) -> None:
        self.values.add(self.ids[reference], self.contexts[context], values)

    def _contexts_of(self, named: Cells | None, origin: Origin) -> Array | int:
        if named is None or origin.is_forced or not named.lengths.any():
            return self.contexts[origin.context]
        numbers = self._named_contexts.all(named)
        _, firsts, places = np.unique(numbers, return_index=True, return_inverse=True)
        names = [origin.context_for(each) for each in named.decoded(np.sort(firsts))]
        contexts: Array = self.contexts.all(names)[ranks(firsts)[places]]
        return contexts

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

    def _qualifiers(self, triples: Triples, origin: Origin) -> dict[str, Any]:
        columns: dict[str, Any] = {}
        if triples.qualifiers:
            starts, ends, confidences, details = zip(*triples.qualifiers, strict=True)
            digests = self.keep_details(details)
            given = {"valid_at": starts, "invalid_at": ends, "confidence": confidences}
            for name, values in (*given.items(), ("digest", digests)):
                columns[name] = compact(np.array(values))
        if any(triples.contexts) and not origin.is_forced:
            named = [each or origin.context for each in triples.contexts]
            return columns | {"context": self.contexts.all(named)}
        return columns | {"context": self.contexts[origin.context]}
