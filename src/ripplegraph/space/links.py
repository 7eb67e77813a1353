"""Steps as callers see them: the entity reached, and the fact that leads there."""

from collections.abc import Sequence
from typing import Any, Literal, NamedTuple

import numpy as np

from ripplegraph.graph.ripple import Route
from ripplegraph.index.adjacency.walk import FilteredWalk
from ripplegraph.model.arrays import LOW_HALF, Array, ranges
from ripplegraph.model.shapes import Shape
from ripplegraph.space.view import View
from ripplegraph.store import entities

_MOST_CONNECTED = 2**24 - 1
_RANKED_TOGETHER_UP_TO = 4000


class Link(Shape):
    uri: str
    label: str
    predicate: str
    direction: Literal["incoming", "outgoing"]
    confidence: float


class Neighbourhood(NamedTuple):
    entities: list[int]
    statements: list[int]
    total: int | None


def best_connected(walk: FilteredWalk, centres: Array, limit: int) -> list[Neighbourhood]:
    """For each of up to 127 entities, the facts that link it to those with the most statements."""
    is_hub = walk.bounds(centres) > _RANKED_TOGETHER_UP_TO
    others = iter(_best_of_each(walk, centres[~is_hub], limit))
    return [
        _best_of_each(walk, centres[at : at + 1], limit)[0] if hub else next(others)
        for at, hub in enumerate(is_hub.tolist())
    ]


def _best_of_each(walk: FilteredWalk, centres: Array, limit: int) -> list[Neighbourhood]:
    steps = walk.facts(centres, either_way=True)
    bounds = np.minimum(walk.bounds(steps.neighbour), _MOST_CONNECTED)
    is_one_hub = len(centres) == 1 and len(steps) > limit
    least = np.partition(bounds, -limit)[-limit] if is_one_hub else 0
    contenders = (bounds >= least).nonzero()[0]
    obscurity = (_MOST_CONNECTED - bounds[contenders]).astype(np.int64)
    keys = steps.origin(contenders) << 56 | obscurity << 32 | contenders
    keys.sort()
    borders = keys.searchsorted(np.arange(len(centres) + 1) << 56)
    totals = np.diff(borders)
    counts = np.minimum(totals, limit)
    best = keys[ranges(borders[:-1], counts)] & LOW_HALF
    neighbours, statements = steps.neighbour[best].tolist(), steps.statements_at(best).tolist()
    return [
        Neighbourhood(neighbours[end - count : end], statements[end - count : end], total)
        for end, count, total in zip(
            counts.cumsum().tolist(),
            counts.tolist(),
            [len(steps)] if is_one_hub else totals.tolist(),
            strict=True,
        )
    ]


class LinkReader:
    """Reads the names and the facts of many steps at once."""

    def __init__(self, view: View, also: list[int], parts: Sequence[Route | Neighbourhood]) -> None:
        self.labels = entities.labels(view.tx, set(also).union(*(part.entities for part in parts)))
        nums = sorted(set().union(*(part.statements for part in parts)))
        at = np.array(nums, np.intp)
        columns = [
            view.belief.layers.column(name, at).tolist()
            for name in ("relation", "target", "confidence")
        ]
        self._vocabulary = view.belief.vocabulary
        self._facts = dict(zip(nums, zip(*columns, strict=True), strict=True))

    def to(self, reached: list[int], statements: list[int]) -> list[dict[str, Any]]:
        """The fields of a `Link` for each step."""
        links = []
        for entity, statement in zip(reached, statements, strict=True):
            uri, label = self.labels[entity]
            relation, target, confidence = self._facts[statement]
            written = self._vocabulary.names[relation]
            predicate = self._vocabulary.true_name(written)
            direction = "outgoing" if (target == entity) == (predicate == written) else "incoming"
            links.append(
                {
                    "uri": uri,
                    "label": label,
                    "predicate": predicate,
                    "direction": direction,
                    "confidence": confidence,
                }
            )
        return links
