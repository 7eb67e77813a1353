"""Walking an ordered pattern of relations. Only the entities at each step are kept, never paths."""

import numpy as np

from ripplegraph.graph.ripple import Route
from ripplegraph.graph.walk import Walk
from ripplegraph.model.arrays import Array, distinct, locate


class PatternWalk:
    def __init__(self, walks: list[Walk], starts: Array) -> None:
        self._walks = walks
        self.stages = [distinct(starts)]
        for walk in walks:
            self.stages.append(distinct(walk.steps(self.stages[-1]).neighbour))

    def routes(self, ends: list[int]) -> list[Route]:
        """One way to each of these entities of the last stage, over the oldest steps."""
        routes = [Route([end], []) for end in ends]
        for walk, stage in zip(self._walks[::-1], self.stages[-2::-1], strict=True):
            steps = walk.reversed().steps(
                np.array([route.entities[0] for route in routes], np.intp)
            )
            hits = locate(stage, steps.neighbour)[1].nonzero()[0]
            hits = hits[np.unique(steps.origin(hits), return_index=True)[1]]
            found = zip(
                steps.neighbour[hits].tolist(), steps.statements_at(hits).tolist(), strict=True
            )
            for route, (entity, statement) in zip(routes, found, strict=True):
                route.entities.insert(0, entity)
                route.statements.insert(0, statement)
        return routes
