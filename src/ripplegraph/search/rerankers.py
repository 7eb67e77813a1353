"""The five rerankers. Each signal runs from 0 to 1, and is blended with the mode's own score.

A reranker that replaced a good order would mostly make it worse. So where the mode has already
ranked by the query, signals only nudge; where it has not, those about the query lead.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from ripplegraph.graph.pagerank import pagerank
from ripplegraph.model.arrays import Array, Scored
from ripplegraph.search.modes import Search
from ripplegraph.search.request import GraphSearch, Strategy
from ripplegraph.store.corpora import ENTITIES

_POOL = 100
_CROSS_ENCODER_POOL = 30


def _text(search: Search, items: Array) -> Array:
    return search.query.keywords(search.session, ENTITIES).lookup(items)


def _semantic(search: Search, items: Array) -> Array:
    return search.query.cosines(search.session, ENTITIES, items).clip(0)


def _centrality(search: Search, items: Array) -> Array:
    return _scaled(np.log1p(search.walk.density(items, weighted=True)))


def _pagerank(search: Search, items: Array) -> Array:
    ranks = pagerank(search.walk, search.seeds, lambda found: found.among(items), len(items) // 2)
    return _scaled(ranks.lookup(items))


def _cross_encoder(search: Search, items: Array) -> Array:
    texts = ENTITIES.texts(search.session.tx, items.tolist())
    logits = search.query.cross_encoded([texts[item] for item in items.tolist()])
    # The logits run from about -12 to 12, and a plain sigmoid would flatten both ends.
    signal: Array = 1 / (1 + np.exp(-logits / 6))
    return signal


def _scaled(values: Array) -> Array:
    scaled: Array = values / (np.abs(values).max() or 1)
    return scaled


class Signal(NamedTuple):
    measure: Callable[[Search, Array], Array]
    after_meaning: float
    """Its weight in the modes vector and hybrid. The mode's own score has the weight 1."""
    after_structure: float


_TEXT = Signal(_text, 0.3, 4.0)
_SEMANTIC = Signal(_semantic, 1.0, 4.0)
_STRUCTURE = (Signal(_centrality, 0.04, 0.5), Signal(_pagerank, 0.3, 0.5))

RERANKERS: dict[Strategy, tuple[Signal, ...]] = {
    "text": (_TEXT,),
    "semantic": (_SEMANTIC,),
    "structural": _STRUCTURE,
    "hybrid": (_TEXT, _SEMANTIC._replace(after_meaning=0.1), *_STRUCTURE),
    "cross_encoder": (Signal(_cross_encoder, 1.0, 4.0),),
}


def pool_size(request: GraphSearch) -> int:
    if not request.enable_reranking:
        return request.max_results
    if request.rerank_strategy == "cross_encoder":
        return max(_CROSS_ENCODER_POOL, 2 * request.max_results)
    return max(_POOL, 5 * request.max_results)


def rerank(search: Search, pool: Scored) -> Scored:
    if not len(pool.items):
        return pool
    by_meaning = search.request.mode in ("vector", "hybrid")
    total, weights = pool.scores if by_meaning else _scaled(pool.scores), 1.0
    for signal in RERANKERS[search.request.rerank_strategy]:
        if signal.measure is not _pagerank or len(search.seeds):
            weight = signal.after_meaning if by_meaning else signal.after_structure
            total, weights = total + weight * signal.measure(search, pool.items), weights + weight
    return Scored(pool.items, total / weights)
