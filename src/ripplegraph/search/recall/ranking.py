"""Putting what the channels found in order: by signals and chains, or by plain rank fusion."""

import json
from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ripplegraph.model.arrays import Array, Scored, run_starts
from ripplegraph.search.recall.chains import CHAIN_SIGNALS, Chain
from ripplegraph.search.recall.channels import Channels
from ripplegraph.search.recall.pool import Pool
from ripplegraph.search.recall.scope import Scope
from ripplegraph.search.recall.signals import SIGNALS
from ripplegraph.store import passages

WEIGHTS_FILE = Path(__file__).with_name("weights.json")
SIGNAL_NAMES = (*SIGNALS, "cross_encoder", *CHAIN_SIGNALS)

_CHAIN_LENGTH = 4
_RERANKED = 30
_DOUBT_IN_CHAIN = 0.6
_RRF_K = 60
_IRRELEVANT_LOGIT = -11.0
_MIDDLE, _SPREAD = 6.0, 4.0
"""Of the curve that takes a sum of signals to a score from 0 to 1."""


class Ranked(NamedTuple):
    """One passage of each memory, the best first."""

    items: Array
    scores: Array


class Step(NamedTuple):
    signals: Array
    """A row for each signal."""
    scores: Array
    is_open: Array
    """Whether a passage's memory is yet to be picked."""
    pick: int


@cache
def default_weights() -> Mapping[str, float]:
    """A signal that has not been fitted yet has no weight."""
    fitted = json.loads(WEIGHTS_FILE.read_bytes())
    return {name: fitted.get(name, 0.0) for name in SIGNAL_NAMES}


def by_signals(pool: Pool, weights: Mapping[str, float], *, rerank: bool) -> Ranked:
    *steps, last = picking(pool, weights, rerank=rerank)
    rest = _best_of_each(last.scores, pool.traits["memory"], last.is_open)
    order = np.array([*(step.pick for step in steps), *rest], np.intp)
    sums = np.array([*(step.scores[step.pick] for step in steps), *last.scores[rest]])
    scores = 1 / (1 + np.exp((_MIDDLE - np.minimum.accumulate(sums)) / _SPREAD))
    return Ranked(pool.items[order], scores)


def picking(pool: Pool, weights: Mapping[str, float], *, rerank: bool) -> Iterator[Step]:
    """The first few are picked one at a time, each in the light of those before."""
    signals = np.zeros((len(SIGNAL_NAMES), len(pool)))
    for row, function in zip(signals, SIGNALS.values(), strict=False):
        if (values := function(pool)) is not None:
            row[:] = values
    factors = np.array([weights[name] for name in SIGNAL_NAMES])
    memories, is_open = pool.traits["memory"], np.ones(len(pool), bool)
    if rerank:
        best = _best_of_each(factors @ signals, memories, is_open)[:_RERANKED]
        signals[len(SIGNALS), best] = (
            _logits(pool.scope, pool.items[best]) - _IRRELEVANT_LOGIT
        ).clip(0)
    alone, chain = signals, Chain(pool)
    for picked in range(_CHAIN_LENGTH + 1 if pool.is_note.any() else 1):
        scores = factors @ signals
        # The last of equals is the latest.
        pick = len(pool) - 1 - int(np.where(is_open, scores, -np.inf)[::-1].argmax())
        yield Step(signals, scores, is_open, pick)
        is_open = is_open & (memories != memories[pick])
        if not is_open.any() or picked == _CHAIN_LENGTH:
            return
        if pool.is_note[pick]:
            chain.add(pick)
            # The next link of a chain seldom answers the query by itself.
            reranked = alone[len(SIGNALS)] * (1 - _DOUBT_IN_CHAIN * chain.takes_part)
            signals = np.vstack((alone[: len(SIGNALS)], reranked, chain.signals))


def by_rank_fusion(scope: Scope, channels: Channels, *, rerank: bool) -> Ranked:
    """Reciprocal-rank fusion (Cormack et al., 2009). A cross-encoder then orders the best."""
    items, memories, shares = [], [], []
    for found in (channels.keyword, channels.vector, channels.graph):
        own = scope.index.traits(found.items)["memory"]
        order = _best_of_each(found.scores, own, np.ones(len(own), bool))
        items.append(found.items[order])
        memories.append(own[order])
        shares.append(1 / (_RRF_K + 1 + np.arange(len(order))))
    every, owners, parts = map(np.concatenate, (items, memories, shares))
    best = _best_of_each(parts, owners, np.ones(len(owners), bool))
    scores = Scored.summed(owners, parts).lookup(owners[best])
    order = (-scores).argsort(kind="stable")
    ranked, scores = every[best][order], scores[order]
    if rerank and len(ranked):
        logits = _logits(scope, ranked[:_RERANKED])
        order = (-logits).argsort(kind="stable")
        ranked[:_RERANKED] = ranked[order]
        scores[:_RERANKED] = scores[0] + (1 - scores[0]) / (
            1 + np.exp(-logits[order].astype(float))
        )
    return Ranked(ranked, scores)


def _best_of_each(scores: Array, memories: Array, is_open: Array) -> Array:
    """The position of each open memory's best passage, the best first, and of equals the latest."""
    order = np.lexsort((-scores, -memories))
    best = order[run_starts(memories[order]) & is_open[order]]
    in_order: Array = best[(-scores[best]).argsort(kind="stable")]
    return in_order


def _logits(scope: Scope, items: Array) -> Array:
    texts = passages.texts(scope.view.tx, nums := items.tolist())
    return scope.query.cross_encoded([texts[num] for num in nums])
