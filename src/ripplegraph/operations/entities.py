"""Writing and reading entities."""

from collections import defaultdict
from functools import partial
from typing import Annotated

from pydantic import Field

from ripplegraph.model.arguments import (
    MAX_BATCH,
    Arguments,
    Listed,
    Name,
    vector_of,
)
from ripplegraph.model.entities import EntityRow
from ripplegraph.model.errors import InvalidInputError
from ripplegraph.model.names import AUTO_PREFIX, fold
from ripplegraph.model.shapes import Entity, Shape
from ripplegraph.operations.registry import operation
from ripplegraph.space.handle import Space
from ripplegraph.space.resolve import find_as_written, resolve
from ripplegraph.store import entities
from ripplegraph.store.transaction import Transaction
from ripplegraph.store.vectors import CALLERS_OWN
from ripplegraph.writing.entities import (
    CHECKED_FOR_LOOKALIKES,
    Finder,
    NewEntity,
    adoption_notes,
    lookalike_notes,
    upsert,
)
from ripplegraph.writing.provenance import confirm
from ripplegraph.writing.vectors import store_given


class AddEntities(Arguments):
    entities: Annotated[list[NewEntity], Listed] = Field(
        max_length=MAX_BATCH,
        description="Each has an `id`, a `name` or both, and optionally `type`, `aliases`, "
        "`summary`, `properties`, and an `embedding` of your own with its `embedding_model`.",
    )
    embedding_model: Name | None = Field(None, description="For the entities that name none.")


class AddedEntities(Shape):
    entities: list[Entity]
    created: list[str]
    notes: list[str]


@operation("change", "entities")
def add_entities(space: Space, arguments: AddEntities) -> AddedEntities:
    """Create entities, or update known ones.

    An entity is known by its id or, if it has none, by its name. Fields that you leave out stay,
    aliases are added, and properties are merged; a null property is removed.
    """
    given = arguments.entities
    with space.write() as session:
        tx, finder = session.tx, Finder(session.tx)
        places_by_id: dict[str, list[int]] = defaultdict(list)
        for place, entity in enumerate(given):
            if identifier := entity.get("id"):
                places_by_id[_current_id(tx, identifier)].append(place)
            elif not entity.get("name"):
                raise InvalidInputError(f"entities[{place}] needs an `id` or a `name`.")
        ids, first_new = list(places_by_id), tx.head.entities

        def revise(at: int, row: EntityRow) -> EntityRow:
            for place in places_by_id[ids[at]]:
                row = _updated(
                    row._replace(name=given[place].get("name") or row.name), given[place]
                )
            return row

        upserted = upsert(tx, ids, range(len(ids)), revise)
        nums = {
            place: num
            for identifier, num in zip(ids, upserted.nums.tolist(), strict=True)
            for place in places_by_id[identifier]
        }
        names = {at: each.get("name") or "" for at, each in enumerate(given) if at not in nums}
        with finder.expecting(names.values()):
            for place, name in names.items():
                nums[place] = finder.upsert(name, partial(_updated, given=given[place]))

        confirm(tx, [(nums[place], entity) for place, entity in enumerate(given)], first_new)
        usual_model = arguments.embedding_model or CALLERS_OWN
        with_vectors = [
            (nums[place], entity.get("embedding_model") or usual_model, vector)
            for place, entity in enumerate(given)
            if (vector := vector_of(entity.get("embedding"))) is not None
        ]
        store_given(tx, with_vectors)

        rows = entities.standing_for(tx, set(nums.values()))
        created = [row for num, row in sorted(rows.items()) if num >= first_new]
        return AddedEntities(
            entities=[rows[nums[place]].to_entity() for place in range(len(given))],
            created=[row.id for row in created],
            notes=adoption_notes(upserted.adopted)
            + lookalike_notes(tx, created)
            + _shared_aliases(tx, given[:CHECKED_FOR_LOOKALIKES]),
        )


def _shared_aliases(tx: Transaction, given: list[NewEntity]) -> list[str]:
    aliases = dict.fromkeys(alias for entity in given for alias in entity.get("aliases") or ())
    return [
        f"{alias!r} now names several entities, so use their ids: "
        f"{', '.join(sorted(row.id for row in rows)[:5])}."
        for alias in list(aliases)[:CHECKED_FOR_LOOKALIKES]
        if len(rows := entities.by_spelling(tx, [fold(alias)])) > 1
    ]


def _current_id(tx: Transaction, identifier: str) -> str:
    if not identifier.startswith(AUTO_PREFIX):
        return identifier
    if known := find_as_written(tx, identifier):
        return known.id
    raise InvalidInputError(
        f"Ids that start with {AUTO_PREFIX!r} are given out by Ripplegraph, and {identifier!r} was "
        "not. Choose another id, or give only a name."
    )


def _updated(row: EntityRow, given: NewEntity) -> EntityRow:
    summary = given.get("summary")
    row = row._replace(
        type=given.get("type") or row.type,
        summary=row.summary if summary is None else summary or None,
    )
    merged = row.property_map | (given.get("properties") or {})
    properties = {key: value for key, value in merged.items() if value is not None}
    return row.with_values(given.get("aliases") or [], properties)


class GetEntity(Arguments):
    id: Name = Field(description="The entity's id, name or alias.")


@operation("read", "id")
def get_entity_node(space: Space, arguments: GetEntity) -> Entity:
    """Get one entity by its id, name or alias."""
    with space.read() as session:
        return resolve(session.tx, arguments.id).to_entity()
