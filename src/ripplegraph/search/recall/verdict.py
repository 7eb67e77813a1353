"""Whether anything matches well, or the results are merely the least bad."""

import numpy as np

from ripplegraph.model import terms
from ripplegraph.model.arrays import Array, locate
from ripplegraph.search.recall.scope import Scope
from ripplegraph.search.recall.topics import Topic

_LOOKED_AT = 5
_WEIGHT_OF_WORDS = 0.5
_ENOUGH = 0.5
_ENOUGH_OF_WORDS = 0.6
_ENOUGH_WITHOUT_VECTORS = 0.4


def matches_well(scope: Scope, ranked: Array, topics: list[Topic]) -> bool:
    """Scores only compare results with each other, so this goes by two absolute measures."""
    if not len(ranked) or scope.unknown_identifiers:
        return False
    items = np.sort(ranked[:_LOOKED_AT])
    if (closeness := scope.closeness_of(items).max()) >= _ENOUGH:
        return True
    identifiers = scope.question.terms[scope.question.wholes[scope.question.is_identifier]]
    if len(identifiers) and locate(scope.index.with_all(identifiers), items)[1].any():
        return True
    covered = _covered(scope, items, topics).max()
    enough_alone = _ENOUGH_OF_WORDS if scope.vectors else _ENOUGH_WITHOUT_VECTORS
    return bool(covered >= enough_alone or closeness + _WEIGHT_OF_WORDS * covered >= _ENOUGH)


def _covered(scope: Scope, items: Array, topics: list[Topic]) -> Array:
    """The share of the query's words that each has: in its text, author, links or time."""
    question, entries = scope.question, scope.index.entries(items)
    has = np.sign(entries.counts(question.terms, len(items)))
    for entity, *_ in topics:
        names = [entity.label, *entity.alias_list]
        own = np.array([term for name in names for term in terms.phrase_terms(name)], np.int64)
        places, is_asked = locate(question.terms, own)
        linked = entries.owners[entries.terms == terms.link_term(entity.num)]
        has[linked[:, None], places[is_asked]] = 1
    matched = np.maximum(has @ question.shares, has[:, question.authors])
    if scope.periods:
        fits = scope.fit_in_time(scope.index.traits(items))
        matched = np.maximum(matched, fits[:, None] * question.is_date)
    weights = np.sqrt(scope.rarities[question.wholes])
    shares: Array = matched @ weights / max(weights.sum(), 1e-9)
    return shares
