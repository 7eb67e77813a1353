"""Making a graph richer: facts read from memories, implied by chains, or guessed from likeness."""

from typing import Annotated, Literal

from pydantic import Field, with_config
from typing_extensions import TypedDict

from ripplegraph.index.vectors import VectorIndex
from ripplegraph.infer import discovery
from ripplegraph.model.arguments import (
    STRICT,
    Arguments,
    Confidence,
    Listed,
    Name,
    Names,
    Properties,
    confidence_floor,
)
from ripplegraph.model.errors import InvalidInputError, ModelUnavailableError
from ripplegraph.model.names import fold, relation_name
from ripplegraph.model.shapes import Entity, Fact, Shape
from ripplegraph.model.statements import Method
from ripplegraph.model.time import format_time
from ripplegraph.operations.facts import AddedFacts, state_and_report
from ripplegraph.operations.registry import operation
from ripplegraph.space.facts import read_facts
from ripplegraph.space.handle import Space
from ripplegraph.space.resolve import find, resolve
from ripplegraph.space.session import WriteSession
from ripplegraph.space.view import View
from ripplegraph.store import vectors
from ripplegraph.store.corpora import ENTITIES
from ripplegraph.store.vectors import VectorSet
from ripplegraph.writing.claims import Evidence, NewFact, relation_for
from ripplegraph.writing.entities import Finder

Share = Annotated[float, Field(ge=0, le=1)]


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


class Discover(Arguments):
    dry_run: bool = Field(False, description="Only report what would be created.")
    limit: int = Field(100, ge=0, le=1_000_000, description="How many new facts to list.")


class Discovered(Shape):
    created: int
    skipped: int
    facts: list[Fact]
    dry_run: bool
    notes: list[str]


class ExtractPatterns(Discover):
    entity_name: Name | None = Field(
        None, description="Only read the memories that are about this entity or mention it."
    )
    min_confidence: Confidence = Field(
        "medium", description="0.75 leaves out facts on plain phrases, and 0.85 on unknown names."
    )


class OfferedEnd(Shape):
    fact: Fact
    sentence: str
    memory: str
    invalid_at: str


class Extracted(Discovered):
    created_entities: list[Entity]
    created_entities_total: int
    endings: list[OfferedEnd]


@operation("add", "entity_name")
def extract_pattern_relationships(space: Space, arguments: ExtractPatterns) -> Extracted:
    """Read facts such as "A uses B" from memories and observations. The sentence is the evidence.

    "No longer uses" ends nothing: it is listed in `endings`, for end_fact.
    """
    from ripplegraph.infer import extraction

    with space.read() as reading:
        entity = resolve(reading.tx, arguments.entity_name) if arguments.entity_name else None
        found = extraction.readings(reading, entity, space.progress)
    floor = confidence_floor(arguments.min_confidence)
    found = [each for each in found if each.found.confidence >= floor]
    with space.write(dry_run=arguments.dry_run) as session:
        finder = Finder(session.tx)
        stored = extraction.store(session, found, finder)
        endings = extraction.endings(session, found, arguments.limit)
        ended = read_facts(View(session), [each.claim for each in endings])
        return Extracted(
            **dict(_report(session, stored, arguments)),
            created_entities=[row.to_entity() for row in finder.created[: arguments.limit]],
            created_entities_total=len(finder.created),
            endings=[
                OfferedEnd(
                    fact=fact,
                    sentence=said.found.sentence,
                    memory=said.memory.id,
                    invalid_at=format_time(said.memory.happened_at),
                )
                for fact, (_, said) in zip(ended, endings, strict=True)
            ],
        )


@with_config(STRICT)
class TypePair(TypedDict):
    source_type: Name
    relation: Name
    target_type: Name


class DiscoverAlike(Discover):
    threshold: Share = Field(0.75, description="The least cosine between two entities.")
    neighbours: int = Field(5, ge=1, le=50, description="How many nearest of each to consider.")
    type_pairs: Annotated[list[TypePair], Field(max_length=1000), Listed] | None = Field(
        None,
        description="Additions to the table for pairs below 0.75: each a `source_type`, a "
        "`relation` and a `target_type`.",
    )
    embedding_model: Name | None = Field(
        None, description="Whose vectors to compare. By default your own, if you gave any."
    )


@operation("add")
def discover_relationships(space: Space, arguments: DiscoverAlike) -> Discovered:
    """Link entities that are alike in meaning, and not linked yet.

    Walks skip these facts unless `methods` or a relation filter asks for them.
    """
    from ripplegraph.infer import semantic

    vector_set = _entity_vectors(space, arguments.embedding_model)
    if vector_set is None:
        return Discovered(created=0, skipped=0, facts=[], dry_run=arguments.dry_run, notes=[])
    with space.read() as reading:
        index = reading.index(VectorIndex(vector_set))
        space.progress("Comparing entities", 0, len(index))
        pairs = semantic.alike(reading, index, arguments.threshold, arguments.neighbours)
        space.progress("Comparing entities", len(index), len(index))
    with space.write(dry_run=arguments.dry_run) as session:
        added = {
            (fold(each["source_type"]), fold(each["target_type"])): relation_for(
                session, each["relation"]
            )
            for each in arguments.type_pairs or ()
        }
        stale = semantic.withdraw_stale(session, index)
        result = _report(
            session, semantic.store(session, pairs, {**semantic.TYPE_PAIRS, **added}), arguments
        )
    if stale:
        result.notes.append(
            f"{stale:,} older facts were withdrawn: their entities grew apart or were merged."
        )
    return result


class DiscoverChains(Discover):
    max_depth: int = Field(3, ge=2, le=10, description="The most facts in a chain.")
    min_confidence: Confidence = Field(
        "medium", description="The least product of a chain's confidences."
    )
    similarity_threshold: Share = Field(
        0.75, description="The least similarity of a semantic fact in a chain."
    )
    relations: Names | None = Field(None, description="Only imply facts of these relations.")
    max_facts: int = Field(
        100_000, ge=1, le=10_000_000, description="A larger result is refused, with its size."
    )


@operation("add")
def discover_transitive_relationships(space: Space, arguments: DiscoverChains) -> Discovered:
    """Store what chains imply: if A depends on B and B on C, then A depends on C.

    Each fact cites its `premises` in its properties, and holds only while they do. To follow
    chains without storing anything, use trace.
    """
    from ripplegraph.infer import transitive

    with space.write(dry_run=arguments.dry_run) as session:
        limits = transitive.Limits(
            arguments.max_depth,
            confidence_floor(arguments.min_confidence),
            arguments.similarity_threshold,
            arguments.max_facts,
            [relation_for(session, each) for each in arguments.relations or ()],
        )
        space.progress("Following chains", 0, 1)
        found = transitive.discover(session, limits, arguments.limit if arguments.dry_run else None)
        space.progress("Following chains", 1, 1)
        return _report(session, found, arguments)


class Enrich(Discover):
    extract_patterns: bool | None = Field(None, description="Read facts from memories.")
    discover: bool | None = Field(None, description="Link entities that are alike.")
    transitive: bool | None = Field(None, description="Store what chains imply.")
    threshold: Share = Field(0.75, description="As in discover_relationships.")
    max_depth: int = Field(3, ge=2, le=10, description="As in discover_transitive_relationships.")


class Enriched(Discovered):
    created_by_method: dict[str, int]
    endings: list[OfferedEnd]


@operation("add")
def enrich(space: Space, arguments: Enrich) -> Enriched:
    """Run the discoveries that you name, or else all three. Running it again adds nothing.

    In a dry run, each sees the graph without what the others would add.
    """
    chosen = (arguments.extract_patterns, arguments.discover, arguments.transitive)
    reads, compares, chains = (each or (each is None and not any(chosen)) for each in chosen)
    shared = arguments.model_dump(include=set(Discover.model_fields))
    parts: dict[str, Discovered] = {}
    notes, endings = [], []
    if reads:
        parts["pattern"] = read = extract_pattern_relationships(space, ExtractPatterns(**shared))
        endings = read.endings
    try:
        if compares:
            alike = DiscoverAlike(threshold=arguments.threshold, **shared)
            parts["semantic"] = discover_relationships(space, alike)
    except ModelUnavailableError as error:
        notes.append(f"No entities were compared. {error}")
    try:
        if chains:
            depth = DiscoverChains(max_depth=arguments.max_depth, **shared)
            parts["transitive"] = discover_transitive_relationships(space, depth)
    except InvalidInputError as error:
        notes.append(f"discover_transitive_relationships stored nothing. {error}")
    return Enriched(
        created=sum(each.created for each in parts.values()),
        skipped=sum(each.skipped for each in parts.values()),
        facts=[fact for each in parts.values() for fact in each.facts][: arguments.limit],
        dry_run=arguments.dry_run,
        notes=[note for each in parts.values() for note in each.notes] + notes,
        created_by_method={method: each.created for method, each in parts.items()},
        endings=endings,
    )


class Withdraw(Arguments):
    methods: Annotated[list[Literal["pattern", "semantic", "transitive"]], Listed] = Field(
        min_length=1, description="The methods by which they were inferred."
    )
    dry_run: bool = Field(False, description="Only count them.")


class Withdrawn(Shape):
    withdrawn: int
    dry_run: bool


@operation("change", "methods")
def withdraw_inferred(space: Space, arguments: Withdraw) -> Withdrawn:
    """Retract all facts that were inferred in these ways. They can be discovered again.

    One that you retract by retract_fact stays retracted.
    """
    with space.write(dry_run=arguments.dry_run) as session:
        count = discovery.withdraw(session, [Method[each.upper()] for each in arguments.methods])
    return Withdrawn(withdrawn=count, dry_run=arguments.dry_run)


def _report(session: WriteSession, found: discovery.Discovery, arguments: Discover) -> Discovered:
    return Discovered(
        created=found.created,
        skipped=found.skipped,
        facts=read_facts(View(session), found.claims[: arguments.limit]),
        dry_run=arguments.dry_run,
        notes=list(found.notes),
    )


def _entity_vectors(space: Space, model: str | None) -> VectorSet | None:
    """A caller's own, or else the embedder's, brought up to date. None without entities."""
    with space.read() as session:
        count, sets = session.tx.head.entities, vectors.sets(session.tx, ENTITIES.name)
    given = [each for each in sets if each.probe is None and each.model != space.embedder_name]
    if model not in (None, space.embedder_name) or (given and model is None):
        named = [each for each in (sets if model else given) if model in (None, each.model)]
        if len({each.model for each in named}) != 1:
            known = ", ".join(sorted({each.model for each in sets})) or "no model"
            raise InvalidInputError(
                f"Entities have vectors from {known}. Name one in `embedding_model`."
            )
        return named[0]
    if not count:
        return None
    space.embedding.catch_up([ENTITIES], wait=True)
    with space.read() as session:
        return space.embedding.backlog(session.tx, ENTITIES).vector_set
