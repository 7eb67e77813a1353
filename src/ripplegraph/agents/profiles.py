"""Which operations an agent is offered. Each tool costs it context on every turn."""

import json
from pathlib import Path
from typing import Any, Literal, NamedTuple

from ripplegraph import config
from ripplegraph.model.errors import InvalidInputError
from ripplegraph.operations import OPERATIONS
from ripplegraph.operations.registry import Effect

Profile = Literal["agent-lite", "default", "full"]

BUDGET = 8000
"""Characters of text in a reply, unless set otherwise. Its data may take four times as many."""

_LITE = (
    *("remember", "recall", "search_memory_nodes", "search_memory_facts"),
    *("end_fact", "get_episode"),
)
_DEFAULT = (
    *_LITE,
    *("add_facts", "add_entities", "retract_fact", "update_memory", "delete_memory", "forget"),
    *("graph_search", "pebble_search", "trace", "find_path", "check_fact", "changes"),
    *("get_node_edges", "get_edges_between_nodes", "get_entity_node", "get_entity_edge"),
    *("get_episodes_for_entity", "get_nodes_and_edges_by_episode", "system_status"),
    "record_discoveries",
)
PROFILES: dict[Profile, tuple[str, ...]] = {
    "agent-lite": _LITE,
    "default": _DEFAULT,
    "full": tuple(OPERATIONS),
}


CATALOGUE = Path(__file__).with_name("tools.json")
"""Generated, since loading every operation to describe it would slow a server's start."""


class Tool(NamedTuple):
    name: str
    description: str
    input_schema: dict[str, Any]
    effect: Effect


def offered(profile: Profile, *, read_only: bool = False) -> list[Tool]:
    if profile not in PROFILES:
        raise InvalidInputError(f"{profile!r} is not a profile. Use {', '.join(PROFILES)}.")
    described, schema = json.loads(CATALOGUE.read_bytes()), "full" if profile == "full" else "brief"
    can_research = bool(config.research_providers())
    can_import = can_research and not read_only

    def arguments(tool: dict[str, Any]) -> dict[str, Any]:
        """Those of live research are worth their room once a provider is set."""
        whole, own = tool["full"]["properties"], tool[schema]
        usable = {"live_research": can_research, "auto_import_triples": can_import}
        more = {name: whole[name] for name in usable if usable[name] and name in whole}
        return {**own, "properties": own["properties"] | more}

    def effect(tool: dict[str, Any]) -> Effect:
        """A read that can be asked to store findings is declared as adding, where it may."""
        declared: Effect = tool["effect"]
        return "add" if can_import and "writes_if" in tool else declared

    return [
        Tool(name, each["description"], arguments(each), effect(each))
        for name in PROFILES[profile]
        if (each := described.get(name)) and (each["effect"] == "read" or not read_only)
    ]
