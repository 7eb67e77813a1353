"""The example that `ripplegraph demo` loads and searches. Its facts are model-written."""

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
        {"start": "Alan Turing", "hops": 2, "top_n": 5},
    ),
    Scene(
        "And one ring further out, in the world of 1950?",
        "pebble_search",
        {"start": "Alan Turing", "hops": 3, "top_n": 3, "as_of": "1950"},
    ),
    Scene(
        "Who are Alonzo Church's academic heirs?",
        "pebble_search",
        {
            "start": "Alonzo Church",
            "min_hops": 1,
            "hops": 2,
            "top_n": 3,
            "relation_types": ["supervised"],
            "direction": "out",
            "include_neighbors": False,
        },
    ),
)


def load(graph: Graph) -> None:
    """Loading again changes nothing."""
    graph.add_entities(json.loads((_FOLDER / "computing-entities.json").read_bytes()))
    graph.import_file([_FOLDER / "computing.tsv"])
