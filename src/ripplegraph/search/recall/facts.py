"""The facts that go with a recall: those that match its query, if they match it well."""

import numpy as np

from ripplegraph.model.arrays import NOTHING, Array, Scored
from ripplegraph.model.names import CO_OCCURS
from ripplegraph.model.time import NEVER, OPEN
from ripplegraph.search.facts import FactFinder
from ripplegraph.search.query import Query
from ripplegraph.space.view import View
from ripplegraph.store import terms
from ripplegraph.store.transaction import Transaction

_CANDIDATES = 40
_WEAKEST = 0.42
_SHARE_OF_BEST = 0.55


def has_facts(tx: Transaction) -> bool:
    """Beyond that some tags occur together, which answers no question."""
    return tx.head.relations > 1 or bool(
        tx.head.relations and not terms.has_relation(tx, CO_OCCURS)
    )


def bearing_on(view: View, query: Query) -> Array:
    """The best first."""
    found: Scored = NOTHING
    if has_facts(view.tx):
        finder = FactFinder(view, query, None, (NEVER, OPEN), without=CO_OCCURS)
        found = finder.find(_CANDIDATES, NOTHING)
    found = found.where(found.scores >= max(_WEAKEST, _SHARE_OF_BEST * found.scores.max(initial=0)))
    ranked: Array = found.items[np.argsort(-found.scores, kind="stable")]
    return ranked
