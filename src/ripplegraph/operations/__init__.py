"""Every operation, declared once. Python, the command line, MCP and HTTP are all made from these.

To add one, write a function with `@operation`, list it here, and run `make generate`.
"""

from collections.abc import Iterator, Mapping
from importlib import import_module

from ripplegraph.model.errors import InvalidInputError
from ripplegraph.operations.registry import DECLARED, Operation
from ripplegraph.space.lookalikes import closest

# In the order in which help and the reference list them.
_NAMES_BY_MODULE = {
    "memories": "remember add_memories get_episode list_memories update_memory delete_memory",
    "recall": "recall",
    "episodes": "get_episodes_for_entity get_nodes_and_edges_by_episode",
    "tags": "list_tags get_tag get_tag_neighbors find_tag_path export_tag_graph consolidate",
    "facts": "add_facts create_relation",
    "entities": "add_entities get_entity_node",
    "endings": "end_fact retract_fact",
    "relations": "define_relation",
    "importing": "import_file",
    "exporting": "export_file",
    "forgetting": "forget drop_space",
    "inferring": (
        "extract_pattern_relationships discover_relationships discover_transitive_relationships"
    ),
    "enriching": "enrich withdraw_inferred",
    "duplicates": "find_duplicates",
    "merging": "merge_entities unmerge_entities list_merges",
    "conflicts": "list_conflicts",
    "statistics": "relationship_stats",
    "text_search": "search_memory_nodes search_memory_facts",
    "graph_search": "graph_search",
    "pebble": "pebble_search",
    "pebble_history": "pebble_history",
    "findings": "record_discoveries",
    "trace": "trace",
    "paths": "find_path",
    "check": "check_fact",
    "changes": "changes",
    "edges": "get_node_edges get_edges_between_nodes get_entity_edge",
    "subgraph": "get_subgraph complete_name",
    "status": "system_status",
    "upkeep": "list_spaces backup restore doctor",
}
_MODULES = {name: module for module, names in _NAMES_BY_MODULE.items() for name in names.split()}


class _Operations(Mapping[str, Operation]):
    """A module is loaded when one of its operations is first wanted, for a quick start."""

    def __getitem__(self, name: str) -> Operation:
        if name not in DECLARED:
            import_module(f"{__name__}.{_MODULES[name]}")
        return DECLARED[name]

    def __contains__(self, name: object) -> bool:
        return name in _MODULES

    def __iter__(self) -> Iterator[str]:
        return iter(_MODULES)

    def __len__(self) -> int:
        return len(_MODULES)


OPERATIONS = _Operations()


def operation_named(name: str) -> Operation:
    if name in OPERATIONS:
        return OPERATIONS[name]
    close = closest(str(name), list(OPERATIONS))
    remedy = f"Did you mean {close[0]}?" if close else f"There are: {', '.join(OPERATIONS)}."
    raise InvalidInputError(f"No operation is called {name!r}. {remedy}")


__all__ = ["OPERATIONS", "Operation", "operation_named"]
