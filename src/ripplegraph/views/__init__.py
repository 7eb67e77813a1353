"""Results as lines of text. A view is a function named after its operation, loaded when needed."""

from importlib import import_module

from ripplegraph.views.output import Line, print_lines
from ripplegraph.views.text import Json

_OPERATIONS_BY_MODULE = {
    "pebble": ("pebble_search", "pebble_history"),
    "findings": ("record_discoveries",),
    "search": ("graph_search", "search_memory_nodes", "search_memory_facts"),
    "importing": ("import_file", "export_file"),
    "facts": ("get_node_edges", "get_edges_between_nodes", "get_entity_edge"),
    "navigation": ("trace", "find_path"),
    "timeline": ("check_fact", "changes"),
    "recall": ("recall",),
    "forgetting": ("forget", "drop_space"),
    "duplicates": ("find_duplicates",),
    "merging": ("merge_entities", "unmerge_entities"),
    "upkeep": ("list_spaces", "backup", "restore", "doctor"),
    "statistics": ("relationship_stats",),
    "enriching": (
        *("extract_pattern_relationships", "discover_relationships"),
        *("discover_transitive_relationships", "enrich", "withdraw_inferred"),
    ),
    "memories": ("get_episode", "get_episodes_for_entity", "list_memories", "update_memory"),
    "tags": (
        *("list_tags", "get_tag", "get_tag_neighbors", "find_tag_path", "export_tag_graph"),
        "consolidate",
    ),
    "writes": (
        *("remember", "add_memories", "delete_memory"),
        *("add_facts", "create_relation", "end_fact", "retract_fact", "define_relation"),
    ),
}


def show(operation: str, result: Json) -> None:
    print_lines(lines_of(operation, result))


def lines_of(operation: str, result: Json) -> list[Line]:
    module, function = next(
        ((name, operation) for name, each in _OPERATIONS_BY_MODULE.items() if operation in each),
        ("outline", "outline"),
    )
    view = getattr(import_module(f"{__name__}.{module}"), function)
    notes: list[Line] = [[(note, "yellow")] for note in result.get("notes", ())]
    return [*view(result), *notes]


def show_question(question: str, command: str) -> None:
    print_lines([[], [(question, "bold magenta")], [(f"$ {command}", "dim")], []])
