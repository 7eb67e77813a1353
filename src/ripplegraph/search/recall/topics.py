"""The tags and entities that a text is about, and those one step from them in the graph."""

from typing import NamedTuple

import numpy as np

from ripplegraph.model import terms
from ripplegraph.model.arrays import Array, Scored, locate, run_starts
from ripplegraph.model.entities import EntityRow
from ripplegraph.model.names import CO_OCCURS, TAG_PREFIX, fold
from ripplegraph.search.recall.scope import Scope
from ripplegraph.space.mentions import mentioned
from ripplegraph.store import entities, tags

_MOST_TOPICS = 16
_SHORTEST_PART = 4
_LONGEST_ENDING = 5
_PARTS_TRIED = 12
_STRENGTH_OF_PART = 0.7
_STRENGTH_OF_STEP = 0.6
_STEPS_READ = 200
_WEAKEST_STEP = 0.15
_NAMES_READ = 4


class Topic(NamedTuple):
    entity: EntityRow
    strength: float
    origin: "Topic | None" = None
    """The topic that it is one step from."""
    statement: int = -1
    memory: str | None = None
    """The id of the result that it was taken from."""


def topics_of_query(scope: Scope) -> list[Topic]:
    """Those named in it, and those whose name differs from one of its words by a short ending."""
    tx = scope.view.tx
    if not tx.head.entities:
        return []
    found = {row.num: Topic(row, 1.0) for row in mentioned(tx, scope.question.text, or_tags=True)}
    words = [
        fold(each)
        for each in scope.question.words
        if len(each) >= _SHORTEST_PART and each.isalpha()
    ]
    shorter, near = [], []
    for word in words[:_PARTS_TRIED]:
        stops = range(max(_SHORTEST_PART, len(word) - _LONGEST_ENDING), len(word))
        shorter += [TAG_PREFIX + word[:stop] for stop in stops]
        for start in (word, TAG_PREFIX + word):
            longer = entities.spelt_from(tx, start, 3)
            near += [
                num for spelling, num in longer if len(spelling) <= len(start) + _LONGEST_ENDING
            ]
    near += [num for _, num in entities.spelt(tx, shorter)]
    for num, row in sorted(entities.by_num(tx, near).items() if near else ()):
        found.setdefault(num, Topic(row, _STRENGTH_OF_PART))
    return list(found.values())[:_MOST_TOPICS]


def one_step_from(scope: Scope, topics: list[Topic]) -> list[Topic]:
    """The strongest neighbours. Between tags, strength is the cosine of their sets of memories."""
    if not topics or not scope.view.tx.head.statements:
        return []
    tx, walk = scope.view.tx, scope.view.walk()
    starts = np.array([each.entity.num for each in topics])
    steps = walk.steps(starts, (0, _STEPS_READ))
    origins, ends = steps.origins, steps.neighbour
    ties = steps.confidence / walk.bounds(starts)[origins] ** 0.25
    together = scope.view.belief.vocabulary.numbers.get(CO_OCCURS, -1)
    if len(at := (steps.column("role") >> 1 == together).nonzero()[0]):
        one, other = starts[origins[at]], ends[at]
        counts = tags.shared(
            tx, np.concatenate((one, one, other)), np.concatenate((other, one, other))
        )
        both, ones, others = counts.reshape(3, -1)
        ties[at] = np.where(both > 0, both / np.sqrt((ones * others).clip(1)), ties[at])
    strengths = _STRENGTH_OF_STEP * ties * np.array([each.strength for each in topics])[origins]
    order = np.lexsort((-strengths, ends))
    best = order[run_starts(ends[order])]
    best = best[(ties[best] >= _WEAKEST_STEP) & ~locate(np.sort(starts), ends[best])[1]]
    best = best[(-strengths[best]).argsort(kind="stable")[:_MOST_TOPICS]]
    rows = entities.by_num(tx, ends[best].tolist())
    columns = (each[best].tolist() for each in (ends, strengths, origins, steps.statement))
    return [
        Topic(rows[end], strength, topics[origin], statement)
        for end, strength, origin, statement in zip(*columns, strict=True)
    ]


def name_terms(scope: Scope, topics: list[Topic]) -> tuple[Array, Array]:
    """The rarest term of each name of each entity, and the position of its topic."""
    names = [
        (at, own)
        for at, (entity, *_) in enumerate(topics)
        if not entity.is_tag
        for name in [entity.label, *entity.alias_list][:_NAMES_READ]
        if (own := terms.phrase_terms(name))
    ]
    every = np.array([term for _, own in names for term in own], np.int64)
    which = np.arange(len(names)).repeat([len(own) for _, own in names])
    order = np.lexsort((scope.index.holders(every), which))
    return every[order[run_starts(which[order])]], np.array([at for at, _ in names], np.intp)


def link_strengths(scope: Scope, topics: list[Topic], weight_of_name: float) -> Scored:
    """By term: how strongly a passage that has it is tied to these topics."""
    names, owners = name_terms(scope, topics)
    links = np.array([terms.link_term(each.entity.num) for each in topics], np.int64)
    strengths = np.array([each.strength for each in topics])
    every = np.concatenate((links, names))
    weights = np.concatenate((strengths, weight_of_name * strengths[owners]))
    weights *= np.sqrt(scope.specificity(scope.index.holders(every)))
    return Scored.highest(every, weights)
