"""The seven modes. Each returns at least its `count` best, with all filters already applied."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ripplegraph.graph.closeness import DECAY, closeness
from ripplegraph.graph.pagerank import DEEPEST_RANKED, pagerank
from ripplegraph.graph.patterns import PatternWalk
from ripplegraph.graph.ripple import Ripple, Route
from ripplegraph.graph.walk import Walk
from ripplegraph.index.adjacency.walk import FilteredWalk
from ripplegraph.model.arguments import OPPOSITE, Direction
from ripplegraph.model.arrays import NOTHING, Array, Scored, locate, united
from ripplegraph.search.query import Query
from ripplegraph.search.request import GraphSearch, Mode
from ripplegraph.space.session import Session
from ripplegraph.space.view import View
from ripplegraph.store import entities
from ripplegraph.store.corpora import ENTITIES

_HITS_WALKED_FROM = 5
_CLOSEST_COMPARED = 500


@dataclass
class Search:
    session: Session
    request: GraphSearch
    query: Query
    seeds: Array
    allowed: Array | None
    count: int
    has_walked: bool = False

    @cached_property
    def view(self) -> View:
        self.has_walked = True
        return View(self.session, self.request)

    @cached_property
    def walk(self) -> FilteredWalk:
        usual: Direction = "out" if self.request.mode == "traverse" else "both"
        return self.view.walk(self.request.relation_types, self.request.direction or usual)

    def eligible(self, found: Scored) -> Scored:
        return self.without_seeds(found.among(self.allowed))

    def without_seeds(self, found: Scored) -> Scored:
        if self.request.include_seeds or not len(self.seeds):
            return found
        at, is_there = locate(found.items, self.seeds)
        return Scored(np.delete(found.items, at[is_there]), np.delete(found.scores, at[is_there]))


class Found(NamedTuple):
    scored: Scored
    routes: Callable[[list[int]], list[Route | None]] | None = None


def _vector(search: Search) -> Found:
    return Found(_hits(search, search.count, search.allowed))


def _graph(search: Search) -> Found:
    def is_enough(found: Scored, best_further_out: float) -> bool:
        return int((search.eligible(found).scores > best_further_out).sum()) >= search.count

    seeds = Scored(search.seeds, np.ones(len(search.seeds)))
    found = closeness(search.walk, seeds, search.request.max_depth, is_enough)
    return Found(search.eligible(found), _routes(search, search.seeds, found.items))


def _hybrid(search: Search) -> Found:
    request, query, session = search.request, search.query, search.session
    hits = _hits(search, max(3 * search.count, 30), search.allowed)
    seeds = Scored(search.seeds, np.ones(len(search.seeds)))
    if not len(search.seeds):
        # What surrounds a weak hit should not outrank what surrounds a strong one.
        best = hits.where(hits.scores > 0).top(_HITS_WALKED_FROM)
        seeds = Scored(best.items, (best.scores / best.scores.max(initial=0)) ** 4)
    near = closeness(search.walk, seeds, request.max_depth) if len(seeds.items) else NOTHING

    eligible = search.eligible(near)
    items = [hits.items, _hits(search, search.count, eligible.items).items]
    if request.expand_results:
        items.append(eligible.top(_CLOSEST_COMPARED).items)
    candidates = united(*items)
    meaning = (
        query.cosines(session, ENTITIES, candidates)
        if query.has_meaning
        else hits.lookup(candidates)
    )
    total = request.vector_weight * meaning + request.graph_weight * near.lookup(candidates)
    scored = Scored(candidates, total / (request.vector_weight + request.graph_weight))
    return Found(scored, _routes(search, seeds.items, near.items))


def _pagerank(search: Search) -> Found:
    wanted = search.count if search.allowed is None else min(search.count, len(search.allowed))
    ranks = pagerank(search.walk, search.seeds, search.eligible, wanted)
    return Found(ranks, _routes(search, search.seeds, ranks.items))


def _multihop(search: Search) -> Found:
    return _ring_by_ring(search, lambda depth: DECAY**depth)


def _filtered(search: Search) -> Found:
    items = entities.shown(search.session.tx) if search.allowed is None else search.allowed
    return Found(search.without_seeds(Scored(items, np.ones(len(items)))))


def _traverse(search: Search) -> Found:
    if not (pattern := search.request.pattern):
        return _ring_by_ring(search, lambda depth: 1 / (1 + depth))
    direction = search.request.direction or "out"
    walks: list[Walk] = [
        search.view.walk(
            [step.removeprefix("^")], OPPOSITE[direction] if step[0] == "^" else direction
        )
        for step in pattern
    ]
    walked = PatternWalk(walks, search.seeds)
    ends = walked.stages[-1]
    if not len(ends):
        step = next(at for at, stage in enumerate(walked.stages) if not len(stage))
        search.view.notes.append(
            f"No fact matches step {step} of the pattern, {pattern[step - 1]}. A ^ before a "
            "relation walks it backwards."
        )
    scored = Scored(ends, np.full(len(ends), 1 / (1 + len(pattern))))
    return Found(search.eligible(scored), lambda entities: [*walked.routes(entities)])


def _hits(search: Search, count: int, among: Array | None) -> Scored:
    """By meaning or, where that is not to be had, by words."""
    query = search.query
    if not query.has_meaning:
        return search.eligible(query.relevant(search.session, ENTITIES, count, among))
    hits = query.nearest(search.session, ENTITIES, count + len(search.seeds), among)
    return search.eligible(hits.where(hits.scores >= search.request.vector_threshold))


def _ring_by_ring(search: Search, score_at: Callable[[int], float]) -> Found:
    """A ring further out scores less than all before it, so it is only spread if needed."""
    ripple, parts = Ripple(search.walk, search.seeds, search.request.max_depth), []
    while True:
        ring = ripple.rings[-1]
        parts.append(search.eligible(Scored(ring, np.full(len(ring), score_at(ripple.depth)))))
        is_enough = sum(len(part.items) for part in parts) >= search.count
        if is_enough or ripple.depth == search.request.max_depth or not len(ripple.spread()):
            break
    items, scores = (np.concatenate(column) for column in zip(*parts, strict=True))
    return Found(Scored.summed(items, scores), lambda entities: [*ripple.routes_to(entities)])


def _routes(
    search: Search, seeds: Array, reached: Array
) -> Callable[[list[int]], list[Route | None]]:
    def routes(entities: list[int]) -> list[Route | None]:
        is_reached = locate(reached, np.array(entities, np.intp))[1].tolist()
        wanted = [entity for entity, found in zip(entities, is_reached, strict=True) if found]
        found = iter(Ripple(search.walk, seeds, DEEPEST_RANKED).routes_to(wanted) if wanted else ())
        return [next(found) if each else None for each in is_reached]

    return routes


MODES: dict[Mode, Callable[[Search], Found]] = {
    "vector": _vector,
    "graph": _graph,
    "hybrid": _hybrid,
    "pagerank": _pagerank,
    "multihop": _multihop,
    "filtered": _filtered,
    "traverse": _traverse,
}
