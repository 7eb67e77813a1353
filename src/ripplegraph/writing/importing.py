"""Storing a staged import, in one transaction."""

from typing import NamedTuple

import numpy as np

from ripplegraph.model.arrays import Array, compact, distinct
from ripplegraph.model.names import fold, local_name, relation_name
from ripplegraph.model.statements import Statements
from ripplegraph.space.session import Progress, WriteSession
from ripplegraph.store import terms
from ripplegraph.store.entities import EntityRow
from ripplegraph.writing.descriptions import described, name_in, spellings_of
from ripplegraph.writing.entities import Upserted, upsert
from ripplegraph.writing.repeats import number_claims
from ripplegraph.writing.staging import Problem, Staging

_TYPE_RELATIONS = {"type", *spellings_of("rdf:type")}
_VAGUE_TYPES = spellings_of("owl:Thing", "owl:NamedIndividual", "rdfs:Resource", "schema:Thing")


class Stored(NamedTuple):
    entities: Upserted
    facts: int
    already_known: int


def store(session: WriteSession, staging: Staging, id_prefix: str, progress: Progress) -> Stored:
    tx, rows = session.tx, staging.take_rows()
    ids, names = staging.ids.texts(), [relation_name(each) for each in staging.relations.texts()]
    types = _types(rows, names, ids)

    def revise(at: int, row: EntityRow) -> EntityRow:
        literals = staging.literals.get(at, [])
        arrives_as = name_in(literals) if row.name else None
        if arrives_as and fold(arrives_as) not in row.spellings:
            message = (
                f"{row.id} is known as {row.name!r} but arrives as {arrives_as!r}, which became an "
                "alias. If the file numbers other things, its ids need an `id_prefix`."
            )
            staging.report([Problem(file=None, line=None, message=message)])
        row = described(row, literals, types.get(at))
        if id_prefix and not row.name:
            return row._replace(name=EntityRow(-1, ids[at]).label)
        return row

    progress("Storing entities", 0, len(ids))
    if id_prefix:
        entities = upsert(tx, [id_prefix + each for each in ids], range(len(ids)), revise)
    else:
        entities = upsert(tx, ids, staging.literals.keys() | types.keys(), revise)
    progress("Storing entities", len(ids), len(ids))
    terms.add_prefixes(tx, sorted(staging.prefixes))
    relations = terms.number_relations(tx, session.adjacency.vocabulary, names)
    rows = rows.replace(
        source=_renumbered(rows.source, entities.nums),
        relation=_renumbered(rows.relation, np.array(relations, np.int32)),
        target=_renumbered(rows.target, entities.nums),
        context=_renumbered(
            rows.context, np.array(terms.number_contexts(tx, staging.contexts.texts()), np.int32)
        ),
    )

    given = len(rows)
    rows = rows.where(number_claims(session, rows, retracted_too=True)[0])
    total = len(rows)
    session.append(rows, staging.details, lambda done: progress("Storing facts", done, total))
    shared = session.adjacency.layers.newest(total).shared
    facts = int(np.count_nonzero(shared < 0)) + len(distinct(shared[shared >= 0]))
    return Stored(entities, facts, given - total)


def _renumbered(column: Array, numbers: Array) -> Array:
    return compact(numbers[column]) if len(numbers) == 1 else numbers[column]


def _types(rows: Statements, relation_names: list[str], ids: list[str]) -> dict[int, str]:
    """The type that `rdf:type` gives each entity: of several, the first by name that says most."""
    is_type = np.array([name in _TYPE_RELATIONS for name in relation_names], bool)
    typed = is_type[rows.relation].nonzero()[0]
    targets = rows.target[typed]
    classes = sorted(
        (ids[each] in _VAGUE_TYPES, local_name(ids[each]), each)
        for each in distinct(targets).tolist()
        if not ids[each].startswith("_:")
    )
    place = {each: at for at, (*_, each) in enumerate(classes)}
    best: dict[int, int] = {}
    for source, target in zip(rows.source[typed].tolist(), targets.tolist(), strict=True):
        if target in place:
            best[source] = min(place[target], best.get(source, len(classes)))
    return {source: classes[at][1] for source, at in best.items()}
