"""Dense entities in groups, by the neighbours that they share and by their stored embeddings."""

from collections import Counter

import numpy as np

from ripplegraph.graph.communities import greedy_modularity
from ripplegraph.index.adjacency.walk import FilteredWalk
from ripplegraph.model.arrays import Array, distinct
from ripplegraph.model.entities import EntityRow
from ripplegraph.model.names import local_name
from ripplegraph.model.shapes import Shape
from ripplegraph.store import entities, vectors
from ripplegraph.store.corpora import ENTITIES
from ripplegraph.store.transaction import Transaction

_SHARED_LISTED = 3
_SHARED_IN_LABEL = 2
_COLUMNS_AT_ONCE = 20_000
_LEAST_OVERLAP = 0.01
_WEIGHT_OF_MEANING = 0.25
"""Low, since a group that shares neighbours can say what it shares."""
_UNRELATED_COSINES = (0.4, 0.7)
"""Models differ in what they give unrelated texts. The lowest cosine seen is held to this range."""


class SharedNeighbor(Shape):
    uri: str
    label: str
    members: int
    """How many of the group are linked to it."""


class Cluster(Shape):
    label: str
    members: list[str]
    type: str | None
    shared_neighbors: list[SharedNeighbor]


def clusters_of(tx: Transaction, walk: FilteredWalk, start: int, top: list[int]) -> list[Cluster]:
    """Each entity is in one. Groups and their members keep the order of `top`."""
    if not top:
        return []
    rows, overlap = entities.by_num(tx, top), _Overlap(walk, start, top)
    likeness = overlap.cosines() + _WEIGHT_OF_MEANING * _likeness_in_meaning(tx, top)
    return [
        _described([rows[top[member]] for member in group], overlap.telling(tx, group))
        for group in greedy_modularity(likeness)
    ]


class _Overlap:
    """Who has which neighbours. A neighbour counts for less the more facts it has (Adamic-Adar)."""

    def __init__(self, walk: FilteredWalk, start: int, top: list[int]) -> None:
        around = []
        for entity in top:
            near = distinct(walk.facts(np.array([entity]), either_way=True).neighbour)
            around.append(near[(near != start) & (near != entity)])
        nums, columns, counts = np.unique(
            np.concatenate(around), return_inverse=True, return_counts=True
        )
        owners = np.arange(len(top)).repeat([len(near) for near in around])
        weights = 1 / np.log(2 + walk.bounds(nums))
        self._totals = np.bincount(owners, weights[columns], len(top))

        is_shared = counts > 1
        self._nums, self._weights = nums[is_shared], weights[is_shared]
        self._has = np.zeros((len(top), len(self._nums)), bool)
        kept = is_shared[columns]
        self._has[owners[kept], (is_shared.cumsum() - 1)[columns[kept]]] = True

    def cosines(self) -> Array:
        shared = np.zeros((len(self._has),) * 2)
        for first in range(0, len(self._nums), _COLUMNS_AT_ONCE):
            part = slice(first, first + _COLUMNS_AT_ONCE)
            shared += (self._has[:, part] * self._weights[part]) @ self._has[:, part].T
        lengths = np.sqrt(np.where(self._totals, self._totals, 1))
        cosines = shared / np.outer(lengths, lengths)
        return np.where(cosines < _LEAST_OVERLAP, 0, cosines)

    def telling(self, tx: Transaction, group: list[int]) -> list[SharedNeighbor]:
        """Those that most of the group have and few of the others; among equals, the best known."""
        inside = self._has[group].sum(axis=0)
        scores = inside**2 / self._has.sum(axis=0)
        among = (inside > 1).nonzero()[0]
        best = among[np.lexsort((self._weights[among], -scores[among]))[:_SHARED_LISTED]]
        nums = self._nums[best].tolist()
        labels = entities.labels(tx, nums)
        return [
            SharedNeighbor(uri=labels[num][0], label=labels[num][1], members=count)
            for num, count in zip(nums, inside[best].tolist(), strict=True)
        ]


def _likeness_in_meaning(tx: Transaction, top: list[int]) -> Array:
    """From the one model that has embedded most of them. No model is loaded."""
    stored = (vectors.stored(tx, each, top) for each in vectors.sets(tx, ENTITIES.name))
    found: dict[int, Array] = max(stored, key=len, default={})
    likeness = np.zeros((len(top), len(top)))
    if len(at := [place for place, num in enumerate(top) if num in found]) > 1:
        rows = np.array([found[top[place]] for place in at], float)
        rows /= np.linalg.norm(rows, axis=1, keepdims=True).clip(1e-12)
        cosines = rows @ rows.T
        unrelated = np.clip(cosines.min(), *_UNRELATED_COSINES)
        likeness[np.ix_(at, at)] = ((cosines - unrelated) / (1 - unrelated)).clip(0)
    return likeness


def _described(members: list[EntityRow], shared: list[SharedNeighbor]) -> Cluster:
    kind, count = Counter(row.type for row in members).most_common(1)[0]
    kind = kind if count == len(members) else None
    if len(members) == 1:
        label = members[0].label
    else:
        names = [
            each.label + (f" ({each.members} of {len(members)})" * (each.members < len(members)))
            for each in shared[:_SHARED_IN_LABEL]
        ]
        bond = f"linked to {' and '.join(names)}" if names else "alike in meaning"
        label = f"{local_name(kind)}, {bond}" if kind else bond[0].upper() + bond[1:]
    ids = [row.id for row in members]
    return Cluster(label=label, members=ids, type=kind, shared_neighbors=shared)
