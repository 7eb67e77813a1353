"""Memories that the query does not match, but that are tied to those it does."""

from typing import NamedTuple

import numpy as np

from ripplegraph.model.arrays import Array, Scored, locate, pack, run_starts
from ripplegraph.model.names import CO_OCCURS
from ripplegraph.search.recall.scope import Scope, link_terms
from ripplegraph.search.recall.topics import Topic, name_terms, one_step_from
from ripplegraph.space.facts import read_facts
from ripplegraph.space.mentions import mentioned, titled
from ripplegraph.store import entities, memories, tags
from ripplegraph.store.memories import Link
from ripplegraph.store.passages import Passage

_SEEDS = 3
_FADING = 0.7
_STRENGTH_OF_GUESS = 0.6
"""Of a mention or an automatic tag, beside a link that was given."""
_MOST_TOPICS = 24
_LATEST_OF_TOPIC = 50
_WEAKEST = 0.06
_SHARE_OF_BEST = 0.2


class Relation(NamedTuple):
    passage: int
    score: float
    topic: Topic


def related_to(
    scope: Scope, results: list[Passage], asked: list[Topic], shown: list[int], count: int
) -> tuple[list[Relation], int]:
    """The best, and how many were reached. The memories in `shown` are left out."""
    if not scope.view.tx.head.entities:
        return [], 0
    topics = _topics(scope, results[:_SEEDS], asked)
    spread = scope.index.holders(link_terms([each.entity.num for each in topics]))
    telling = scope.specificity(spread[::2] + spread[1::2]).tolist()
    origins = [
        t._replace(strength=t.strength * s**0.5)
        for t, s in zip(topics, telling, strict=True)
        if s >= _WEAKEST
    ]
    known = {each.entity.num for each in topics}
    topics += [each for each in one_step_from(scope, origins) if each.entity.num not in known]
    names, owners = name_terms(scope, topics)
    terms = np.concatenate((link_terms([each.entity.num for each in topics]), names))
    owners = np.concatenate((np.arange(len(topics)).repeat(2), owners))
    sureness = np.full(len(terms), _STRENGTH_OF_GUESS)
    sureness[: 2 * len(topics) : 2] = 1
    # What is on everything says nothing, however its memories came by it.
    holders = scope.index.holders(terms)
    spread = np.maximum(holders, np.bincount(owners, holders * (sureness < 1), len(topics))[owners])
    strengths = np.array([each.strength for each in topics])[owners]
    strengths *= sureness * scope.specificity(spread)

    terms, owners, strengths = (each[strengths >= _WEAKEST] for each in (terms, owners, strengths))
    which, items, _ = scope.index.postings(
        terms, _LATEST_OF_TOPIC if scope.allowed is None else None
    )
    which, items = which[permitted := scope.permits(items)], items[permitted]
    order = np.lexsort((-strengths[which], pack(items, owners[which])))
    order = order[run_starts(pack(items, owners[which])[order])]
    which, items = which[order], items[order]
    found = Scored.summed(items, strengths[which])
    owned = scope.index.traits(found.items)["memory"]
    is_new = ~locate(np.sort(shown), owned)[1]
    found, owned = found.where(is_new), owned[is_new]
    if not len(owned):
        return [], 0

    scores = found.scores * (1 + scope.closeness_of(found.items).clip(0))
    order = np.lexsort((-scores, -owned))
    order = order[run_starts(owned[order]) & (scores[order] >= _SHARE_OF_BEST * scores.max())]
    best = order[(-scores[order]).argsort(kind="stable")[:count]]

    def strongest_topic(item: Array) -> Topic:
        own = which[items == item]
        topic: Topic = topics[owners[own[strengths[own].argmax()]]]
        return topic

    return [
        Relation(int(item), float(score / (1 + score)), strongest_topic(item))
        for item, score in zip(found.items[best], scores[best], strict=True)
    ], len(order)


def reasons(scope: Scope, relations: list[Relation]) -> list[str]:
    statements = sorted({each.topic.statement for each in relations} - {-1})
    facts = dict(zip(statements, read_facts(scope.view, statements), strict=True))
    found = []
    for _, _, topic in relations:
        entity, source = topic.entity, (topic.origin or topic).memory
        own = f"Is tagged {entity.label}" if entity.is_tag else f"Concerns {entity.label}"
        if topic.origin is None:
            found.append(f"{own}, like {source}." if source else f"{own}, which the query names.")
        elif (fact := facts[topic.statement]).relation == CO_OCCURS:
            found.append(f"{own}, which goes with {topic.origin.entity.label}.")
        else:
            found.append(f"{own}: {fact.source_name} {fact.relation} {fact.target_name}.")
    return found


def _topics(scope: Scope, seeds: list[Passage], asked: list[Topic]) -> list[Topic]:
    tx, found = scope.view.tx, list(asked)
    links = memories.links(tx, [each.memory.num for each in seeds])
    rows = entities.standing_for(tx, {entity for own in links.values() for entity in own})
    has_names = not tags.are_all_entities(tx)
    for rank, (_, memory, text) in enumerate(seeds):
        for entity, kind in sorted(links[memory.num].items()):
            sureness = _STRENGTH_OF_GUESS if kind == Link.AUTOMATIC_TAG else 1
            found.append(Topic(rows[entity], sureness * _FADING**rank, memory=memory.id))
        for row in mentioned(tx, titled(memory.title, text)) if has_names else ():
            found.append(Topic(row, _STRENGTH_OF_GUESS * _FADING**rank, memory=memory.id))
    strongest: dict[int, Topic] = {}
    for topic in sorted(found, key=lambda each: -each.strength):
        strongest.setdefault(topic.entity.num, topic)
    return list(strongest.values())[:_MOST_TOPICS]
