"""Vectors, in sets: one for each model and corpus, so that models are never mixed."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

import numpy as np

from ripplegraph.model.arrays import Array
from ripplegraph.store.corpora import ENTITIES, Cursor
from ripplegraph.store.transaction import Transaction, WriteTransaction

CALLERS_OWN = "own"
"""The model of vectors that a caller gave without naming one."""

_FLOAT = np.dtype("<f4")
_CHUNK = 20_000
_GIVEN = "FROM vectors WHERE space = ? AND vector_set = ? AND item IN ?? AND is_given = 1"


class VectorSet(NamedTuple):
    num: int
    corpus: str
    model: str
    width: int
    probe: bytes | None = None
    rows_done: int = 0
    revisions_done: int = 0

    @property
    def cursor(self) -> Cursor:
        return Cursor(self.rows_done, self.revisions_done)


class Chunk(NamedTuple):
    items: Array
    numbers: Array
    """Their vectors, end to end."""
    gone: Array


def sets(tx: Transaction, corpus: str) -> list[VectorSet]:
    """The newest first."""
    sql = (
        f"SELECT {', '.join(VectorSet._fields)} FROM vector_sets "
        "WHERE space = ? AND corpus = ? ORDER BY num DESC"
    )
    return [VectorSet(*row) for row in tx.run(sql, corpus)]


def create_set(tx: WriteTransaction, corpus: str, model: str, width: int) -> VectorSet:
    num = tx.run("SELECT coalesce(max(num), -1) + 1 FROM vector_sets WHERE space = ?")[0][0]
    created = VectorSet(num, corpus, model, width)
    tx.load("vector_sets", {field: [value] for field, value in created._asdict().items()})
    return created


def advance(tx: WriteTransaction, vector_set: VectorSet, probe: Array, cursor: Cursor) -> None:
    tx.change(
        "UPDATE vector_sets SET probe = ?, rows_done = ?, revisions_done = ? "
        "WHERE num = ? AND space = ?",
        [(vector_set.probe or encoded(probe), *cursor, vector_set.num)],
    )


def put(
    tx: WriteTransaction,
    vector_set: VectorSet,
    vectors: dict[int, Array],
    *,
    is_given: bool,
    sketches: Mapping[int, bytes] | None = None,
) -> None:
    tx.change(
        "DELETE FROM vectors WHERE vector_set = ? AND item = ? AND space = ?",
        [(vector_set.num, item) for item in vectors],
    )
    first = tx.allot("vectors", len(vectors))
    columns: dict[str, list[object]] = {
        "num": [*range(first, first + len(vectors))],
        "item": [*vectors],
        "vector": [*map(encoded, vectors.values())],
    }
    if sketches:
        columns["sketch"] = [sketches[item] for item in vectors]
    tx.load("vectors", columns, {"vector_set": vector_set.num, "is_given": int(is_given)})


def remove(tx: WriteTransaction, corpus: str, items: list[int]) -> None:
    for vector_set in sets(tx, corpus):
        made = [item for item in items if item < vector_set.rows_done]
        put(tx, vector_set, dict.fromkeys(made, np.empty(0)), is_given=False)


def count_shown(tx: Transaction, of_entities: VectorSet) -> int:
    """How many entities have a vector in the set, leaving out those merged or erased."""
    sql = (
        "SELECT count(*) FROM vectors WHERE space = ? AND vector_set = ? AND item NOT IN "
        "(SELECT num FROM entities WHERE space = ? AND merged_into IS NOT NULL)"
    )
    count: int = tx.run(sql, of_entities.num, tx.head.space)[0][0]
    return count


def sketches_of(tx: Transaction, vector_set: int, items: list[int]) -> dict[int, bytes | None]:
    sql = "SELECT item, sketch FROM vectors WHERE space = ? AND vector_set = ? AND item IN ??"
    return dict(tx.sorted(sql, vector_set, items))


def stored(tx: Transaction, vector_set: VectorSet, items: list[int]) -> dict[int, Array]:
    sql = "SELECT item, vector FROM vectors WHERE space = ? AND vector_set = ? AND item IN ??"
    return {item: decoded(blob) for item, blob in tx.sorted(sql, vector_set.num, items) if blob}


def given_among(tx: Transaction, vector_set: VectorSet, items: list[int]) -> set[int]:
    return {item for (item,) in tx.run(f"SELECT item {_GIVEN}", vector_set.num, items)}


def given_to(tx: Transaction, entities: list[int]) -> dict[int, dict[str, list[float]]]:
    """The vectors that callers gave these, by model."""
    found: dict[int, dict[str, list[float]]] = {}
    for each in sorted(sets(tx, ENTITIES.name), key=lambda each: (each.model, each.num)):
        for item, blob in tx.sorted(f"SELECT item, vector {_GIVEN}", each.num, entities):
            found.setdefault(item, {})[each.model] = decoded(blob).tolist()
    return found


def read(tx: Transaction, vector_set: int, first: int, last: int) -> Iterator[Chunk]:
    """What the set has among the rows numbered from `first` up to `last`."""
    # The sum keeps the database from scanning the whole set by its other index.
    sql = (
        "SELECT item, vector FROM vectors "
        "WHERE space = ? AND num >= ? AND num < ? AND vector_set + 0 = ? ORDER BY num"
    )
    for at in range(first, last, _CHUNK):
        if rows := tx.run(sql, at, min(at + _CHUNK, last), vector_set):
            yield Chunk(
                np.array([item for item, blob in rows if blob], np.int32),
                decoded(b"".join([blob for _, blob in rows])),
                np.array([item for item, blob in rows if not blob], np.int32),
            )


def encoded(vector: Array) -> bytes:
    return vector.astype(_FLOAT, copy=False).tobytes()


def decoded(blob: bytes) -> Array:
    return np.frombuffer(blob, _FLOAT)
