"""All that a space shows, in a form that two spaces can be compared in."""

import json

_OF_THE_STORE = {"id", "method", "created_at", "expired_at"}


def entities_of(graph):
    found = graph.graph_search(
        mode="filtered", property_filters={"name": {"$ne": ""}}, max_results=100
    )
    entities = (graph.get_entity_node(each.entity_id).model_dump() for each in found.results)
    return {each["id"]: each | {"aliases": sorted(each["aliases"])} for each in entities}


def facts_of(graph):
    facts = {
        fact.id: fact.model_dump(exclude=_OF_THE_STORE)
        for entity in entities_of(graph)
        for fact in graph.get_node_edges(entity, limit=1000, include_invalidated=True).facts
    }
    return sorted(facts.values(), key=lambda each: json.dumps(each, sort_keys=True))
