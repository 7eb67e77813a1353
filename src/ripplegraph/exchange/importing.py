"""Storing a staged import, in one transaction."""

from collections import defaultdict
from typing import NamedTuple

import numpy as np

from ripplegraph.exchange.namesakes import namesake_notes
from ripplegraph.exchange.notes import NoteKeeper
from ripplegraph.exchange.overlaps import overlap_notes
from ripplegraph.exchange.revisions import retract_closed, retract_dropped
from ripplegraph.exchange.staging import Staging
from ripplegraph.exchange.subjects import store_subjects
from ripplegraph.exchange.tag_counts import without_counted
from ripplegraph.formats.records import parts_of
from ripplegraph.model.arrays import Array, compact, distinct, locate
from ripplegraph.model.entities import EntityRow
from ripplegraph.model.literals import CLASS, spellings_of
from ripplegraph.model.names import local_name, relation_name
from ripplegraph.model.progress import Progress
from ripplegraph.model.statements import Statements
from ripplegraph.space.session import WriteSession
from ripplegraph.store import memories, terms
from ripplegraph.store.transaction import Transaction
from ripplegraph.writing.repeats import number_claims
from ripplegraph.writing.vectors import store_given

_TYPE_RELATIONS = {"type", *spellings_of("rdf:type")}


class Stored(NamedTuple):
    adopted: list[EntityRow]
    updated_memories: int
    already_known: int


def store(session: WriteSession, staging: Staging, id_prefix: str, progress: Progress) -> Stored:
    tx, rows = session.tx, staging.take_rows()
    names = [relation_name(each) for each in staging.relations.texts()]
    _describe_classes(staging, rows, names)
    contexts = terms.number_contexts(tx, staging.contexts.texts())
    progress("Storing entities", 0, len(staging.ids))
    nums, adopted = store_subjects(tx, staging, contexts, id_prefix)
    progress("Storing entities", len(nums), len(nums))
    terms.add_prefixes(tx, sorted(staging.prefixes))
    for batch in staging.vectors.batches():
        store_given(tx, [(nums.item(at), model, row) for at, model, row in batch if nums[at] >= 0])

    relations = terms.number_relations(tx, session.adjacency.vocabulary, names)
    rows = rows.replace(
        source=_renumbered(rows.source, nums),
        relation=_renumbered(rows.relation, np.array(relations, np.int32)),
        target=_renumbered(rows.target, nums),
        context=_renumbered(rows.context, np.array(contexts, np.int32)),
    )
    if nums.min(initial=0) < 0:
        rows = rows.where((rows.source >= 0) & (rows.target >= 0))
    notes = NoteKeeper(session, staging, nums, id_prefix)
    notes.store_all(_named_by_memory(staging, rows), progress)
    rows = _with_evidence(tx, staging, rows, id_prefix, notes.refused)
    rows = without_counted(session, staging, rows, nums, id_prefix)

    given = rows
    is_new, claims = number_claims(session, given, denied_too=True)
    rows = given.where(is_new)
    session.append(rows, staging.details, lambda done: progress("Storing facts", done, len(rows)))
    retract_dropped(session, notes.updated, claims, contexts)
    retract_closed(session, rows, claims)
    staging.remarks[:0] = (*namesake_notes(tx), *overlap_notes(session, given, claims, staging))
    return Stored(adopted, len(notes.updated), len(given) - len(rows) + notes.known)


def _renumbered(column: Array, numbers: Array) -> Array:
    return compact(numbers[column]) if len(numbers) == 1 else numbers[column]


def _describe_classes(staging: Staging, rows: Statements, relation_names: list[str]) -> None:
    """`rdf:type` is a fact, and also gives its subject a type."""
    is_type = np.array([name in _TYPE_RELATIONS for name in relation_names], bool)
    if not is_type.any():
        return
    typed, ids = rows.where(is_type[rows.relation]), staging.ids.texts()
    targets = distinct(typed.target)
    classes = np.array([local_name(parts_of(ids[each])[1]) for each in targets.tolist()], object)
    is_named = np.array([not ids[each].startswith("_:") for each in targets.tolist()], bool)
    typed = typed.where(is_named[targets.searchsorted(typed.target)])
    names = classes[targets.searchsorted(typed.target)].tolist()
    staging.values.add_under(CLASS, typed.source, typed.context, names)


def _named_by_memory(staging: Staging, rows: Statements) -> dict[str, set[int]]:
    named: dict[str, set[int]] = defaultdict(set)
    if staging.evidence:
        for digest, *ends in rows.tuples("digest", "source", "target"):
            if digest in staging.evidence:
                named[staging.evidence[digest][1]].update(ends)
    return named


def _with_evidence(
    tx: Transaction, staging: Staging, rows: Statements, id_prefix: str, refused: set[str]
) -> Statements:
    """A fact whose memory is nowhere is kept without it."""
    if not staging.evidence:
        return rows
    ids = {identifier for _, identifier in staging.evidence.values()} - refused
    nums = memories.nums_by_id(tx, [id_prefix + each for each in ids])
    stand_ins = np.array(sorted(staging.evidence), np.int64)
    details = [
        each._replace(memory=nums.get(id_prefix + identifier))
        for each, identifier in map(staging.evidence.__getitem__, stand_ins.tolist())
    ]
    digests = staging.keep_details(details)
    at, has_memory = locate(stand_ins, rows.digest)
    return rows.replace(digest=np.where(has_memory, np.array(digests, np.int64)[at], rows.digest))
