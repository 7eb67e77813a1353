"""Vectors that callers bring."""

from collections import defaultdict

from ripplegraph.model.arrays import Array
from ripplegraph.model.errors import InvalidInputError
from ripplegraph.store import vectors
from ripplegraph.store.corpora import ENTITIES
from ripplegraph.store.transaction import WriteTransaction


def store_given(tx: WriteTransaction, given: list[tuple[int, str, Array]]) -> None:
    """Each is an entity, the name of a model, and a vector."""
    by_model: dict[str, dict[int, Array]] = defaultdict(dict)
    for entity, model, vector in given:
        by_model[model][entity] = vector
    for model, own in by_model.items():
        known = next(
            (each for each in vectors.sets(tx, ENTITIES.name) if each.model == model), None
        )
        width = known.width if known else len(next(iter(own.values())))
        if odd := {len(vector) for vector in own.values()} - {width}:
            raise InvalidInputError(
                f"An `embedding` has {min(odd)} dimensions, but those of the model {model!r} have "
                f"{width}. If it comes from another model, name that in `embedding_model`."
            )
        found = known or vectors.create_set(tx, ENTITIES.name, model, width)
        vectors.put(tx, found, own, is_given=True)
