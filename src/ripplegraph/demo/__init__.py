"""What `ripplegraph demo` loads and asks: some history of computing, and a fictional team.

Both are model-written.
"""

import json
from pathlib import Path
from typing import Any, NamedTuple

from ripplegraph.api.graph import Graph

SPACE = "demo"
_FOLDER = Path(__file__).parent


class Scene(NamedTuple):
    question: str
    operation: str
    arguments: dict[str, Any]


SCENES = (
    Scene(
        "Which hubs lie two hops from Alan Turing?",
        "pebble_search",
        {"start": "Alan Turing", "hops": 2, "top_n": 3},
    ),
    Scene(
        "And one ring further out, in the world of 1950?",
        "pebble_search",
        {"start": "Alan Turing", "hops": 3, "top_n": 2, "as_of": "1950"},
    ),
    Scene(
        "Now a fictional team and its shop. What blocks the launch?",
        "trace",
        {"start": "Shop launch", "edge_types": ["blocks"], "direction": "in"},
    ),
    Scene(
        "Who owned Billing in March 2025?",
        "check_fact",
        {"source": "Billing", "relation": "owned_by", "as_of": "2025-03"},
    ),
    Scene(
        "Does Checkout still use Redis?",
        "check_fact",
        {"source": "Checkout", "relation": "uses", "target": "Redis"},
    ),
    Scene(
        "What changed in the week of 7 April?",
        "changes",
        {"since": "2025-04-07", "until": "2025-04-14"},
    ),
)


def load(graph: Graph) -> None:
    """Loading again changes nothing."""
    graph.add_entities(json.loads((_FOLDER / "computing-entities.json").read_bytes()))
    graph.import_file([_FOLDER / "computing.tsv"])
    team = json.loads((_FOLDER / "example-team.json").read_bytes())
    graph.add_entities(team["entities"])
    for relation in team["relations"]:
        graph.define_relation(**relation)
    for memory in team["memories"]:
        graph.remember(**memory, context="example-team")
