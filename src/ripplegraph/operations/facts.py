"""Stating facts."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Annotated

import numpy as np
from pydantic import Field

from ripplegraph.model.arguments import MAX_BATCH, Arguments, Confidence, Listed, Name, Properties
from ripplegraph.model.arrays import Array, distinct, locate, united
from ripplegraph.model.errors import InvalidInputError
from ripplegraph.model.names import relation_name
from ripplegraph.model.shapes import Entity, Fact, Shape
from ripplegraph.model.statements import Statements
from ripplegraph.operations.registry import operation
from ripplegraph.space.facts import read_facts
from ripplegraph.space.handle import Space
from ripplegraph.space.resolve import find
from ripplegraph.space.session import WriteSession
from ripplegraph.space.view import View
from ripplegraph.writing.claims import Evidence, NewFact, state
from ripplegraph.writing.effects import EFFECTS_LISTED, effects
from ripplegraph.writing.entities import Finder, lookalike_notes
from ripplegraph.writing.surprises import surprises

_OTHER_VALUES_LISTED = 10

NewFacts = Annotated[list[NewFact], Field(max_length=MAX_BATCH), Listed]
NEW_FACTS_HELP = (
    "Each has `source`, `relation` and `target`, and optionally `text`, `context`, `confidence`, "
    "`properties`, `valid_at`, `invalid_at` and `replaces` (old targets, or ids of old facts)."
)


class AddFacts(Arguments):
    facts: NewFacts = Field(description=NEW_FACTS_HELP)


class AddedFacts(Shape):
    facts: list[Fact]
    ended: list[Fact]
    ended_total: int
    other_values: list[Fact]
    other_values_total: int
    created_entities: list[Entity]
    notes: list[str]


@operation("add", "facts")
def add_facts(space: Space, arguments: AddFacts) -> AddedFacts:
    """State facts. Entities that do not exist yet are created.

    An older fact ends only if `replaces` names it, or if the relation is exclusive (has_status,
    has_priority, reports_to, lives_in). The result lists what `ended`, and the `other_values` of
    the same source and relation that still hold. All of the facts are stored, or none.
    """
    with space.write() as session:
        return state_and_report(session, arguments.facts, Finder(session.tx), Evidence())


def state_and_report(
    session: WriteSession, given: Sequence[NewFact], finder: Finder, evidence: Evidence
) -> AddedFacts:
    before = session.adjacency.belief
    stated = state(session, given, finder, evidence)
    view = View(session)
    kin = view.belief.rows(view.belief.kin(stated.appended))
    ended = effects(before, view.belief, kin.num).ended
    facts = read_facts(view, stated.claims)
    others = _other_values(view, view.belief.rows(distinct(stated.claims)))
    return AddedFacts(
        facts=facts,
        ended=read_facts(view, ended[: max(EFFECTS_LISTED, len(given))]),
        ended_total=len(ended),
        other_values=read_facts(view, others[::-1][:_OTHER_VALUES_LISTED]),
        other_values_total=len(others),
        created_entities=[row.to_entity() for row in finder.created],
        notes=surprises(view, stated.claims, facts, stated.appended, kin)
        + lookalike_notes(session.tx, finder.created),
    )


def _other_values(view: View, stated: Statements) -> Array:
    """The facts that hold now with the source and the relation of one just stated."""
    sources = defaultdict(set)
    for relation, source in stated.tuples("relation", "source"):
        sources[view.belief.vocabulary.names[relation]].add(source)
    found = []
    for relation, entities in sources.items():
        found.append(view.walk([relation], "out").steps(np.array(list(entities))).fact)
    facts = united(*found)
    return facts[~locate(distinct(stated.fact), facts)[1]]


class CreateRelation(Arguments):
    from_entity: Name = Field(description="The source: its id or name.")
    to_entity: Name = Field(description="The target.")
    relation_type: Name = Field(description="The relation.")
    confidence: Confidence = Field(
        "medium", description="0 to 1, low (0.3), medium (0.75) or high (0.95)."
    )
    properties: Properties | None = Field(None, description="Any JSON object.")


class CreatedRelation(AddedFacts):
    fact: Fact


@operation("add", "from_entity", "to_entity", "relation_type")
def create_relation(space: Space, arguments: CreateRelation) -> CreatedRelation:
    """State one fact, with a confidence. add_facts states many, with dates."""
    fact: NewFact = {
        "source": arguments.from_entity,
        "relation": arguments.relation_type,
        "target": arguments.to_entity,
        "confidence": arguments.confidence,
        "properties": arguments.properties,
    }
    with space.write() as session:
        _refuse_swapped(session, arguments)
        added = state_and_report(session, [fact], Finder(session.tx), Evidence())
    return CreatedRelation(fact=added.facts[0], **dict(added))


def _refuse_swapped(session: WriteSession, arguments: CreateRelation) -> None:
    """Other operations take the relation in the middle."""
    vocabulary = session.adjacency.vocabulary
    names = (relation_name(each) for each in (arguments.to_entity, arguments.relation_type))
    target, relation = (name in vocabulary.numbers or vocabulary.is_defined(name) for name in names)
    if target and not relation and not find(session.tx, arguments.to_entity):
        raise InvalidInputError(
            f"{arguments.to_entity!r} is a relation, but it is given as `to_entity`. The order is "
            "from, to, relation. For an entity of that name, add it first."
        )
