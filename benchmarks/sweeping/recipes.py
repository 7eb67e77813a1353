"""The arguments that each operation is timed with. A recipe may first store what it will need."""

from collections.abc import Callable
from itertools import count
from typing import NamedTuple

from benchmarks.sweeping.shapes import VECTORS
from ripplegraph.operations import OPERATIONS

_LONG_AGO = "1990-01-01"
_serials = count()


class Case(NamedTuple):
    operation: str
    variant: str
    recipe: Callable
    """From a `Scene` to arguments."""
    is_bounded: bool
    """Neither its answer nor its job is the whole space."""

    @property
    def name(self):
        return f"{self.operation} {self.variant}".strip()


class Scene:
    """The landmarks of a store, and new things in it for a write to act on."""

    def __init__(self, landmarks, call, folder):
        self.__dict__.update(landmarks._asdict())
        self.call, self.folder = call, folder

    def new_name(self):
        return f"novelty {next(_serials)}"

    def new_fact(self):
        return {"source": self.near, "relation": self.relation, "target": self.new_name()}

    def fact_at_hub(self):
        return {"source": self.new_name(), "relation": self.relation, "target": self.hub}

    def new_memory(self):
        tags = [self.tag, self.far_tag]
        return {"content": f"A note on {self.new_name()}", "about": [self.hub], "tags": tags}

    def stored(self, fact):
        return self.call("add_facts", {"facts": [fact]})["facts"][0]

    def stored_memory(self):
        name = self.new_name()
        self.call("remember", self.new_memory() | {"id": name, "facts": [self.fact_at_hub()]})
        return name

    def merge(self):
        return {"keep": self.hub, "merge": [self.stored(self.new_fact())["target"]]}

    def known_fact(self):
        ends = {"source_id": self.near, "target_id": self.hub, "include_invalidated": True}
        return self.call("get_edges_between_nodes", ends)["facts"][0]

    def small_file(self):
        path = self.folder / "small.tsv"
        path.write_text("".join("\t".join(self.fact_at_hub().values()) + "\n" for _ in range(10)))
        return str(path)

    def backup(self):
        if not (path := self.folder / "backup").exists():
            self.call("backup", {"path": str(path)})
        return str(path)


def _search(mode, **more):
    return {"mode": mode, "use_cache": False, **more}


_BY_VECTOR = {"query_embedding": [1.0] * 8, "embedding_model": VECTORS}

_BOUNDED_READS = {
    "get_episode": lambda at: {"id": at.memory},
    "list_memories": lambda at: {},
    "list_memories at an offset": lambda at: {"offset": 1000},
    "list_memories by tag": lambda at: {"tags": [at.tag]},
    "list_memories by two tags": lambda at: {"tags": [at.tag, at.far_tag]},
    "list_memories by thread": lambda at: {"thread": "all"},
    "recall": lambda at: {"query": at.words},
    "recall by tag": lambda at: {"query": at.words, "tags": [at.tag]},
    "recall of the hub": lambda at: {"query": f"{at.hub} {at.tag}"},
    "get_episodes_for_entity": lambda at: {"node_id": at.hub},
    "get_nodes_and_edges_by_episode": lambda at: {"episode_ids": [at.memory]},
    "list_tags": lambda at: {},
    "list_tags by words": lambda at: {"query": at.far_tag},
    "get_tag": lambda at: {"tag": at.tag},
    "get_tag_neighbors": lambda at: {"tag": at.tag},
    "find_tag_path": lambda at: {"source": at.tag, "target": at.far_tag},
    "get_entity_node": lambda at: {"id": at.hub},
    "find_duplicates of one": lambda at: {"entity": at.near},
    "list_merges": lambda at: {},
    "list_conflicts": lambda at: {},
    "search_memory_nodes": lambda at: {"query": at.words},
    "search_memory_nodes near one": lambda at: {"query": at.words, "center_node_id": at.near},
    "search_memory_facts": lambda at: {"query": at.words},
    "search_memory_facts of the hub": lambda at: {"query": at.hub},
    "graph_search vector": lambda at: _search("vector", **_BY_VECTOR),
    "graph_search hybrid": lambda at: _search("hybrid", seed_entity_ids=[at.near], **_BY_VECTOR),
    "graph_search graph": lambda at: _search("graph", seed_entity_ids=[at.near]),
    "graph_search pagerank": lambda at: _search("pagerank", seed_entity_ids=[at.near]),
    "graph_search multihop": lambda at: _search("multihop", seed_entity_ids=[at.near]),
    "graph_search filtered": lambda at: _search("filtered", entity_type="side"),
    "graph_search traverse": lambda at: _search(
        "traverse", seed_entity_ids=[at.near], relation_types=[at.relation]
    ),
    "pebble_search": lambda at: {"start": at.near},
    "pebble_search in the past": lambda at: {
        "start": at.near,
        "hops": 3,
        "known_at": at.known_fact()["created_at"],
    },
    "pebble_history": lambda at: {},
    "trace": lambda at: {"start": at.far},
    "trace inward": lambda at: {"start": at.hub, "direction": "in"},
    "find_path": lambda at: {"source_id": at.near, "target_id": at.far},
    "find_path far": lambda at: {"source_id": at.near, "target_id": at.far, "max_depth": 100},
    "check_fact": lambda at: {"source": at.near, "relation": at.relation},
    "check_fact of a target": lambda at: {
        "source": at.near,
        "relation": at.relation,
        "target": at.hub,
    },
    "changes": lambda at: {"since": "2020-01-02", "until": "2020-01-03"},
    "changes on record": lambda at: {"since": _LONG_AGO, "clock": "record"},
    "changes of the hub": lambda at: {"since": _LONG_AGO, "entity": at.hub},
    "get_node_edges": lambda at: {"node_id": at.near},
    "get_node_edges of the hub": lambda at: {"node_id": at.hub},
    "get_edges_between_nodes": lambda at: {"source_id": at.near, "target_id": at.hub},
    "get_entity_edge": lambda at: {"id": at.known_fact()["id"]},
    "get_subgraph": lambda at: {},
    "get_subgraph around the hub": lambda at: {"around": [at.hub]},
    "complete_name": lambda at: {"start": at.near[:2]},
    "complete_name misspelt": lambda at: {"start": f"q{at.near}"},
    "system_status": lambda at: {},
    "list_spaces": lambda at: {},
}
_BOUNDED_WRITES = {
    "remember": lambda at: at.new_memory() | {"facts": [at.fact_at_hub()]},
    "add_memories": lambda at: {"memories": [at.new_memory() for _ in range(10)]},
    "update_memory": lambda at: {"id": at.stored_memory(), "content": "Amended", "tags": [at.tag]},
    "delete_memory": lambda at: {"id": at.stored_memory()},
    "add_facts": lambda at: {"facts": [at.new_fact()]},
    "add_facts at the hub": lambda at: {"facts": [at.fact_at_hub()]},
    "add_entities": lambda at: {"entities": [{"id": at.hub, "summary": at.new_name()}]},
    "end_fact": lambda at: {"id": at.stored(at.new_fact())["id"]},
    "retract_fact": lambda at: {"id": at.stored(at.new_fact())["id"]},
    "define_relation": lambda at: {"name": at.new_name(), "exclusive": True},
    "import_file": lambda at: {"paths": [at.small_file()]},
    "create_relation": lambda at: {
        "from_entity": at.stored(at.new_fact())["target"],
        "to_entity": at.hub,
        "relation_type": "uses",
    },
    "record_discoveries": lambda at: {
        "findings": [{"entity": at.hub, "url": "https://example.org/", "text": at.new_name()}]
    },
    "merge_entities": lambda at: at.merge(),
    "unmerge_entities": lambda at: {"merge_id": at.call("merge_entities", at.merge())["merge_id"]},
}
_OF_THE_WHOLE = {
    "relationship_stats": lambda at: {},
    "trace all the way": lambda at: {"start": at.far, "max_depth": 100_000},
    "add_facts in bulk": lambda at: {"facts": [at.fact_at_hub() for _ in range(1000)]},
    "export_tag_graph": lambda at: {},
    "find_duplicates": lambda at: {},
    "export_file": lambda at: {"path": str(at.folder / "export.jsonl")},
    "consolidate": lambda at: {"limit": 1000},
    "extract_pattern_relationships": lambda at: {"dry_run": True},
    "discover_relationships": lambda at: {"embedding_model": VECTORS, "dry_run": True},
    "discover_transitive_relationships": lambda at: {"dry_run": True},
    "enrich": lambda at: {"transitive": True},
    "withdraw_inferred": lambda at: {"methods": ["transitive"]},
    "doctor": lambda at: {},
    "backup": lambda at: {"path": str(at.folder / "backup")},
    "forget": lambda at: {"memory": at.stored_memory()},
    "restore": lambda at: {"path": at.backup(), "replace": True},
    "drop_space": lambda at: {"name": "default"},
}


def cases():
    """In an order in which none spoils the store for the next."""
    groups = ((_BOUNDED_READS, True), (_BOUNDED_WRITES, True), (_OF_THE_WHOLE, False))
    found = [
        Case(*name.partition(" ")[::2], recipe, is_bounded)
        for recipes, is_bounded in groups
        for name, recipe in recipes.items()
    ]
    if missing := sorted(OPERATIONS.keys() - {case.operation for case in found}):
        raise LookupError(f"{', '.join(missing)} cannot be timed. Add a recipe to {__file__}.")
    return found
