"""Input schemas that every model's tool calling accepts: no $ref, anyOf or oneOf."""

from typing import Any

from ripplegraph.model.arguments import FactFilters
from ripplegraph.operations import Operation

Schema = dict[str, Any]

_KEPT = ("type", "enum", "description", "default", "minimum", "maximum", "required")
_KEPT_IN_BRIEF = ("type", "enum", "description", "default", "required")
_RARELY_NEEDED = {
    *FactFilters.model_fields.keys() - {"as_of", "include_invalidated"},
    *("metadata", "context", "embedding", "embedding_model", "query_embedding", "asked_at"),
    *("fusion", "expand", "rerank", "use_cache", "expand_results", "include_seeds", "hub_degree"),
    *("vector_threshold", "vector_weight", "graph_weight", "rerank_strategy", "enable_reranking"),
    *("created_after", "created_before", "include_path", "include_neighbors", "density_metric"),
    "in_history",
    *("enable_web_search", "web_search_limit", "live_research", "auto_import_triples", "cluster"),
}
_NEEDED_ALL_THE_SAME = {"forget": ("context",)}
_SELF_EVIDENT = {
    *("as_of", "include_invalidated", "limit", "offset", "title", "author", "query", "top_k"),
    *("top_n", "last_n", "max_results", "max_nodes", "max_facts", "entity_type", "importance"),
    *("node_id", "source_id", "target_id", "seed_entity_ids", "episode_ids", "max_neighbors"),
    *("edge_type", "edge_types", "relation_types", "content", "mode", "entities", "findings"),
    *("about", "occurred_at", "source", "search_id", "dry_run"),
}
"""By their names, or from the instructions."""


def input_schema(operation: Operation, *, is_brief: bool) -> Schema:
    """A brief one leaves out bounds and rare arguments, which are accepted all the same."""
    whole = operation.arguments.model_json_schema()
    definitions = whole.get("$defs", {})
    schema = _plain(whole, definitions, is_brief)
    schema.pop("description", None)
    fields = schema.setdefault("properties", {})
    for name in _NEEDED_ALL_THE_SAME.get(operation.name, ()):
        fields[name] = _plain(whole["properties"][name], definitions, is_brief)
    schema["properties"] = {
        name: fields[name] for name in operation.argument_names if name in fields
    }
    return schema if is_brief else schema | {"additionalProperties": False}


def _plain(schema: Schema, definitions: dict[str, Schema], is_brief: bool) -> Schema:
    if options := schema.get("anyOf"):
        given = [each for each in options if each.get("type") != "null"]
        schema = given[0] | {key: value for key, value in schema.items() if key != "anyOf"}
    if reference := schema.get("$ref"):
        schema = definitions[reference.rpartition("/")[2]] | schema
    if "const" in schema:
        schema = schema | {"enum": [schema["const"]]}
    kept = _KEPT_IN_BRIEF if is_brief else _KEPT
    plain = {key: schema[key] for key in kept if schema.get(key) is not None}
    if is_brief and not plain.get("default"):
        plain.pop("default", None)
    if "items" in schema:
        plain["items"] = _plain(schema["items"], definitions, is_brief)
    for name, field in schema.get("properties", {}).items():
        if not (is_brief and name in _RARELY_NEEDED):
            own = plain.setdefault("properties", {})[name] = _plain(field, definitions, is_brief)
            if is_brief and name in _SELF_EVIDENT:
                own.pop("description", None)
    return plain
