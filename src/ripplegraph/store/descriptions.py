"""What files said of entities, by context, to be forgotten or exported as it was."""

from collections import defaultdict
from collections.abc import Iterable, Mapping

import numpy as np
from pydantic_core import from_json, to_json

from ripplegraph.model.arrays import Array, batches
from ripplegraph.model.literals import Value
from ripplegraph.store.transaction import Transaction, WriteTransaction

Descriptions = dict[int, list[Value]]
"""Of one entity, by context."""

_CHUNK = 50_000


def of(tx: Transaction, entities: Iterable[int]) -> defaultdict[int, Descriptions]:
    sql = "SELECT entity, context, literals FROM descriptions WHERE space = ? AND entity IN ??"
    found: defaultdict[int, Descriptions] = defaultdict(dict)
    for entity, context, literals in sorted(tx.run(sql, list(entities))):
        found[entity][context] = [Value(*each) for each in from_json(literals)]
    return found


def described_in(tx: Transaction, contexts: list[int]) -> list[int]:
    sql = "SELECT DISTINCT entity FROM descriptions WHERE space = ? AND context IN ??"
    return sorted(entity for (entity,) in tx.run(sql, contexts))


def contexts(tx: Transaction) -> Array:
    found = tx.sorted("SELECT DISTINCT context FROM descriptions WHERE space = ?")
    return np.array([context for (context,) in found], np.int32)


def insert(tx: WriteTransaction, given: Mapping[int, Descriptions]) -> None:
    """For entities that have none."""
    keys = sorted((entity, context) for entity, own in given.items() for context in own)
    for chunk in batches(keys, _CHUNK):
        columns: dict[str, list[object]] = {
            "entity": [entity for entity, _ in chunk],
            "context": [context for _, context in chunk],
            "literals": [_encoded(given[entity][context]) for entity, context in chunk],
        }
        tx.load("descriptions", columns)


def _encoded(values: list[Value]) -> str:
    # Slices are plain tuples, which encode five times as fast as named ones.
    return to_json([each[: 4 if each[3] else 3 if each[2] else 2] for each in values]).decode()


def replace(tx: WriteTransaction, given: Mapping[int, Descriptions]) -> None:
    tx.change("DELETE FROM descriptions WHERE entity = ? AND space = ?", [(num,) for num in given])
    insert(tx, given)
