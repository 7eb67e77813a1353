"""networkx graphs in and out. They travel as a node-link file, so a server can take them too."""

import json
import math
from collections.abc import Iterator, Mapping, Set
from contextlib import suppress
from datetime import date, time
from enum import Enum
from pathlib import Path
from tempfile import TemporaryDirectory
from types import ModuleType
from typing import TYPE_CHECKING, Any, cast

import numpy as np

from ripplegraph.api.methods import Methods
from ripplegraph.formats.graphs.attributes import ESCAPE
from ripplegraph.formats.graphs.node_link import identifier
from ripplegraph.formats.json_stream import write_lists
from ripplegraph.model.arguments import MAX_NESTING, FactFilters
from ripplegraph.model.errors import InvalidInputError, NotFoundError

if TYPE_CHECKING:
    from networkx import Graph, MultiDiGraph

    from ripplegraph.operations.importing import Imported

_FILE = "networkx.json"


def to_networkx(client: Methods, filters: dict[str, Any]) -> "MultiDiGraph[str]":
    networkx = _networkx()
    if unknown := filters.keys() - FactFilters.model_fields.keys():
        raise InvalidInputError(
            f"`{min(unknown)}` is unknown. The filters are {', '.join(FactFilters.model_fields)}."
        )
    document: dict[str, Any] = {"nodes": [], "edges": []}
    # As in any other read, a space in which nothing is stored is empty.
    with TemporaryDirectory() as folder, suppress(NotFoundError):
        client.export_file(path := Path(folder, _FILE), format="node-link", **filters)
        document = json.loads(path.read_bytes())
    graph = networkx.MultiDiGraph()
    graph.add_nodes_from((each.pop("id"), each) for each in document["nodes"])
    graph.add_edges_from(
        (each.pop("source"), each.pop("target"), each.pop("key"), each)
        for each in document["edges"]
    )
    return cast("MultiDiGraph[str]", graph)


def from_networkx(client: Methods, graph: "Graph[Any]", options: dict[str, Any]) -> "Imported":
    if not isinstance(graph, _networkx().Graph):
        raise InvalidInputError(f"A {type(graph).__name__} is not a networkx graph. Give one.")
    ids = _ids(graph)
    nodes = (_item({"id": ids[node]}, data) for node, data in graph.nodes(data=True))
    with TemporaryDirectory() as folder:
        with (path := Path(folder, _FILE)).open("wb") as file:
            file.write(b'{"directed": %s' % json.dumps(graph.is_directed()).encode())
            write_lists(file, nodes, _edges(graph, ids))
        options["format"] = "node-link"
        return client.import_file([path], **options)


def _networkx() -> ModuleType:
    try:
        import networkx
    except ImportError:
        raise InvalidInputError(
            'networkx is not installed. In Ripplegraph\'s folder, run: pip install ".[networkx]"'
        ) from None
    return networkx


def _ids(graph: "Graph[Any]") -> dict[Any, str]:
    owners: dict[str, Any] = {}
    for node in graph:
        if (owner := owners.setdefault(own := identifier(_plain(node)), node)) is not node:
            raise InvalidInputError(
                f"The nodes {owner!r} and {node!r} would both have the id {own!r}. Relabel one."
            )
    return {node: own for own, node in owners.items()}


def _edges(graph: Any, ids: dict[Any, str]) -> Iterator[bytes]:
    edges = graph.edges(data=True, keys=True) if graph.is_multigraph() else graph.edges(data=True)
    for source, target, *key, data in edges:
        structure = {"source": ids[source], "target": ids[target]}
        yield _item(structure | {"key": _plain(key[0]) if key else None}, data)


def _item(structure: dict[str, Any], data: Mapping[Any, Any]) -> bytes:
    for name, value in _plain(data).items():
        structure[ESCAPE + name if name in structure else name] = value
    return json.dumps(structure).encode()


def _plain(value: Any, depth: int = 0) -> Any:
    """As a JSON value. What has no likeness in JSON becomes its text."""
    if value is None or type(value) in (str, int, bool):
        return value
    if depth > MAX_NESTING:
        raise InvalidInputError(f"A value is nested more than {MAX_NESTING} deep. Flatten it.")
    if isinstance(value, Mapping):
        return {str(_plain(key)): _plain(each, depth + 1) for key, each in value.items()}
    if isinstance(value, Enum):
        return _plain(value.value, depth + 1)
    if isinstance(value, np.datetime64 | np.timedelta64):
        return None if np.isnat(value) else str(value)
    if isinstance(value, float | np.floating):
        # By its digits, so that a float32's 0.1 stays 0.1.
        return None if math.isnan(value) else float(str(value))
    if isinstance(value, np.ndarray):
        return _plain(list(value) if value.ndim else value[()], depth)
    if isinstance(value, np.integer | np.bool_):
        return value.item()
    if isinstance(value, list | tuple | Set):
        items = [_plain(each, depth + 1) for each in value]
        return sorted(items, key=repr) if isinstance(value, Set) else items
    if isinstance(value, date | time):
        return value.isoformat() if value == value else None  # pandas' NaT is a datetime.
    if f"{id(value):x}>" in (text := str(value)).lower():
        raise InvalidInputError(
            f"A {type(value).__name__} has no text but its address, which would differ at every "
            "import. Give it a __str__, or replace it."
        )
    return text
