"""How rich a graph is."""

from collections import Counter

import numpy as np

from ripplegraph.graph.components import components
from ripplegraph.graph.timeline import over_facts
from ripplegraph.model.arguments import THRESHOLD_WORDS, FactFilters
from ripplegraph.model.arrays import run_starts
from ripplegraph.model.shapes import Shape
from ripplegraph.model.statements import Method, Statements
from ripplegraph.operations.registry import operation
from ripplegraph.space.handle import Space
from ripplegraph.space.view import View
from ripplegraph.store import entities, vectors
from ripplegraph.store.corpora import ENTITIES

_RELATIONS_LISTED = 100


class RelationshipStats(FactFilters):
    pass


class Statistics(Shape):
    entities: int
    facts: int
    by_relation: dict[str, int]
    relation_types: int
    by_confidence: dict[str, int]
    by_method: dict[str, int]
    facts_per_entity: float
    most_facts_of_one_entity: int
    isolated_entities: int
    components: int
    largest_component: int
    embedding_coverage: float
    notes: list[str]


@operation("read")
def relationship_stats(space: Space, arguments: RelationshipStats) -> Statistics:
    """Count the facts that hold by relation, confidence and method, and how connected they are.

    Inferred facts count too, unless `methods` says otherwise. An isolated entity is a component.
    """
    with space.read() as session:
        tx, view = session.tx, View(session, arguments)
        shown, facts = entities.shown(tx), _one_row_for_each_fact(view)
        vocabulary, by_relation = view.belief.vocabulary, Counter[str]()
        for name, count in zip(
            vocabulary.names, np.bincount(facts.relation).tolist(), strict=False
        ):
            by_relation[vocabulary.true_name(name)] += count
        floors = list(THRESHOLD_WORDS.values())
        bands = np.bincount(np.searchsorted(floors, facts.confidence, "right") - 1, minlength=3)
        methods = np.bincount(facts.method, minlength=len(Method))
        ends = np.concatenate((facts.source, facts.target[facts.source != facts.target]))
        degrees = np.bincount(ends, minlength=tx.head.entities)[shown]
        sizes = np.bincount(components(tx.head.entities, facts.source, facts.target)[shown])
        embedded = max(
            (vectors.count_shown(tx, each) for each in vectors.sets(tx, ENTITIES.name)), default=0
        )
        return Statistics(
            entities=len(shown),
            facts=len(facts),
            by_relation=dict((+by_relation).most_common(_RELATIONS_LISTED)),
            relation_types=len(+by_relation),
            by_confidence=dict(zip(THRESHOLD_WORDS, bands.tolist(), strict=True)),
            by_method={each.name.lower(): int(methods[each]) for each in Method},
            facts_per_entity=round(len(facts) / max(len(shown), 1), 4),
            most_facts_of_one_entity=int(degrees.max(initial=0)),
            isolated_entities=int(np.count_nonzero(degrees == 0)),
            components=int(np.count_nonzero(sizes)),
            largest_component=int(sizes.max(initial=0)),
            embedding_coverage=round(embedded / max(len(shown), 1), 4),
            notes=view.notes,
        )


def _one_row_for_each_fact(view: View) -> Statements:
    """With the fact's highest confidence and its most direct method."""
    rows = view.all_seen()
    if not (rows.shared >= 0).any():
        return rows
    rows = rows.replace(
        confidence=over_facts(rows, np.maximum, rows.confidence),
        method=over_facts(rows, np.minimum, rows.method),
    )
    order = rows.fact.argsort()
    return rows.take(order[run_starts(rows.fact[order])])
