"""What a caller and a file both say of an entity must stay when that file is forgotten."""

from itertools import chain

from ripplegraph.model.entities import EntityRow
from ripplegraph.model.literals import Value
from ripplegraph.store import descriptions, terms
from ripplegraph.store.descriptions import Descriptions
from ripplegraph.store.transaction import WriteTransaction
from ripplegraph.writing.claims import DEFAULT_CONTEXT
from ripplegraph.writing.descriptions import atoms, once_each, values_of
from ripplegraph.writing.entities import NewEntity


def confirm(tx: WriteTransaction, given: list[tuple[int, NewEntity]], first_new: int) -> None:
    """Record under the caller's context too what these repeat of a file's descriptions."""
    said = descriptions.of(tx, [num for num, _ in given if num < first_new])
    changed = {}
    for num, entity in given:
        if num in said:
            name = entity.get("name") if entity.get("id") else None
            row = EntityRow(num, "", name, entity.get("type"), entity.get("summary"))
            row = row.holding(entity.get("aliases") or [], entity.get("properties") or {})
            repeated = atoms(chain(*said[num].values()))
            values = [each for each in values_of(row) if atoms([each]) & repeated]
            if (now := as_callers_too(tx, said[num], values)) != said[num]:
                said[num] = changed[num] = now
    descriptions.replace(tx, changed)


def callers_own(row: EntityRow, had: Descriptions, arriving: Descriptions) -> list[Value]:
    """The values that a caller gave, and that an arriving file is the first to repeat."""
    repeated = atoms(chain(*arriving.values())) - atoms(chain(*had.values()))
    own = values_of(row.alone._replace(name=None) if row.is_named_by_id else row.alone)
    return [each for each in own if atoms([each]) & repeated]


def as_callers_too(tx: WriteTransaction, said: Descriptions, values: list[Value]) -> Descriptions:
    if not values:
        return said
    [context] = terms.number_contexts(tx, [DEFAULT_CONTEXT])
    return said | {context: once_each(said.get(context, []) + values)}
