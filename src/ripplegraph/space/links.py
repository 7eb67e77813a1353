"""Steps as callers see them: the entity reached, and the fact that leads there."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any, Literal, NamedTuple

import numpy as np

from ripplegraph.graph.ripple import Route
from ripplegraph.graph.timeline import true_ends
from ripplegraph.index.adjacency.walk import FilteredWalk
from ripplegraph.model.arrays import Array
from ripplegraph.model.shapes import Shape
from ripplegraph.space.view import View
from ripplegraph.store import entities

_MOST_CONNECTED = 2**24 - 1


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
    steps = walk.facts(centres, either_way=True)
    positions = np.arange(len(steps))
    obscurity = _MOST_CONNECTED - np.minimum(walk.bounds(steps.neighbour), _MOST_CONNECTED)
    keys = steps.origin(positions) << 56 | obscurity << 32 | positions
    keys.sort()
    borders = keys.searchsorted(np.arange(len(centres) + 1) << 56).tolist()
    found = []
    for first, last in pairwise(borders):
        best = keys[first : min(last, first + limit)] & 0xFFFFFFFF
        neighbours, statements = steps.neighbour[best], steps.statement[best]
        found.append(Neighbourhood(neighbours.tolist(), statements.tolist(), last - first))
    return found


class LinkReader:
    """Reads the names and the facts of many steps at once."""

    def __init__(self, view: View, also: list[int], parts: Sequence[Route | Neighbourhood]) -> None:
        self.labels = entities.labels(view.tx, set(also).union(*(part.entities for part in parts)))
        vocabulary = view.belief.vocabulary
        nums = sorted(set().union(*(part.statements for part in parts)))
        rows = view.belief.layers.rows(np.array(nums, np.intp))
        predicates = [
            vocabulary.true_name(vocabulary.names[each]) for each in rows.relation.tolist()
        ]
        targets = true_ends(rows, vocabulary.rules)[1].tolist()
        facts = zip(predicates, targets, rows.confidence.tolist(), strict=True)
        self._facts = dict(zip(nums, facts, strict=True))

    def to(self, reached: list[int], statements: list[int]) -> list[dict[str, Any]]:
        """The fields of a `Link` for each step."""
        links = []
        for entity, statement in zip(reached, statements, strict=True):
            (uri, label), (predicate, target, confidence) = (
                self.labels[entity],
                self._facts[statement],
            )
            direction = "outgoing" if target == entity else "incoming"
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
