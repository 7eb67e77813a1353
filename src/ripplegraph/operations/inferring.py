"""The three discoveries: facts read from memories, guessed from likeness, or implied by chains."""

from typing import Annotated

from pydantic import Field, with_config
from typing_extensions import TypedDict

from ripplegraph.index.vectors import VectorIndex
from ripplegraph.infer import discovery
from ripplegraph.model.arguments import (
    STRICT,
    Arguments,
    Confidence,
    Fraction,
    Listed,
    Name,
    Names,
    confidence_floor,
)
from ripplegraph.model.errors import InvalidInputError
from ripplegraph.model.names import fold
from ripplegraph.model.shapes import Entity, Fact, Shape
from ripplegraph.model.time import format_time
from ripplegraph.operations.registry import operation
from ripplegraph.space.facts import read_facts
from ripplegraph.space.handle import Space
from ripplegraph.space.resolve import resolve
from ripplegraph.space.session import WriteSession
from ripplegraph.space.view import View
from ripplegraph.store import vectors
from ripplegraph.store.corpora import ENTITIES
from ripplegraph.store.vectors import VectorSet
from ripplegraph.writing.claims import relation_for
from ripplegraph.writing.entities import Finder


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
    threshold: Fraction = Field(0.75, description="The least cosine between two entities.")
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
    similarity_threshold: Fraction = Field(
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
