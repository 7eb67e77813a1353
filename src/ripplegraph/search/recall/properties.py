"""The properties that a query asks for by name, of the entities that it names."""

import json
from collections.abc import Iterator
from itertools import islice

from ripplegraph.model.names import local_name
from ripplegraph.model.words import query_words
from ripplegraph.search.recall.question import Question
from ripplegraph.search.recall.topics import Topic

_LISTED = 5
_LONGEST = 200


def asked_properties(question: Question, topics: list[Topic]) -> list[str]:
    return list(islice(_described(question, topics), _LISTED))


def _described(question: Question, topics: list[Topic]) -> Iterator[str]:
    for entity in (each.entity for each in topics if each.strength == 1 and each.entity.properties):
        asked = set(query_words(question.text)) - set(query_words(entity.label))
        for key, value in entity.property_map.items():
            if not asked.isdisjoint(query_words(local_name(key)) if key else ()):
                shown = json.dumps(value, ensure_ascii=False)
                cut = "… (get_entity_node has the rest)" * (len(shown) > _LONGEST)
                yield f"{entity.label} has the property {key[:_LONGEST]}: {shown[:_LONGEST]}{cut}."
