"""Cutting a ranking. Ties go to the id that sorts first, whatever order entities arrived in."""

import numpy as np

from ripplegraph.model.arrays import Scored
from ripplegraph.store import entities
from ripplegraph.store.transaction import Transaction


def cut(tx: Transaction, scored: Scored, count: int) -> Scored:
    """The `count` best entities."""
    best = scored.best(count)
    if len(best.items) <= count:
        return best
    is_kept = best.scores > best.scores.min()
    winners = entities.first_by_id(tx, best.items[~is_kept], count - int(is_kept.sum()))
    is_kept[best.items.searchsorted(np.array(winners, best.items.dtype))] = True
    return best.where(is_kept)
