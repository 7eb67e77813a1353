"""Pebble search."""

import logging
import os
import time
from itertools import islice
from typing import Any, Literal, Self, cast

import numpy as np
from pydantic import Field, model_validator
from pydantic_core import to_json

from ripplegraph.graph.pebble import Densest, densest
from ripplegraph.graph.ripple import Route
from ripplegraph.index.adjacency.walk import FilteredWalk
from ripplegraph.model.arguments import Direction, FactFilters, Name, Names
from ripplegraph.model.arrays import Scored
from ripplegraph.model.errors import StoreError
from ripplegraph.model.shapes import Shape
from ripplegraph.model.time import format_time
from ripplegraph.operations.registry import operation
from ripplegraph.research.clusters import Cluster, clusters_of
from ripplegraph.research.shapes import StoredFindings, WebResearch
from ripplegraph.research.suggestions import add_suggestions
from ripplegraph.space.handle import Space
from ripplegraph.space.links import Link, LinkReader, Neighbourhood, best_connected
from ripplegraph.space.ranking import cut
from ripplegraph.space.resolve import resolve
from ripplegraph.space.view import View
from ripplegraph.store import history

_NARROWING = (
    "contexts",
    "relation_types",
    "direction",
    "methods",
    "min_confidence",
    "as_of",
    "known_at",
)

_log = logging.getLogger(__name__)


class PebbleSearch(FactFilters):
    start: Name = Field(description="The entity to drop the pebble on: its id, name or alias.")
    hops: int = Field(2, ge=1, le=10, description="Which ring: the shortest distance from `start`.")
    min_hops: int | None = Field(
        None, ge=1, le=10, description="Search all rings from this one out to `hops`."
    )
    top_n: int = Field(10, ge=1, le=50, description="How many entities to return.")
    density_metric: Literal["degree", "weighted"] = Field(
        "degree", description="Count an entity's facts, or add up their confidences."
    )
    relation_types: Names | None = Field(
        None, description="Walk and count only these relations and those under them."
    )
    direction: Direction = Field("both", description="Walk along facts, against them, or both.")
    include_path: bool = Field(True, description="Give a shortest path to each entity.")
    include_neighbors: bool = Field(
        True, description="Give each entity's best-connected neighbours."
    )
    cluster: bool = Field(False, description="Group the entities by what they share.")
    max_neighbors: int = Field(10, ge=1, le=200, description="How many neighbours of each.")
    enable_web_search: bool = Field(
        True, description="Suggest web searches for the top entities. This sends nothing."
    )
    web_search_limit: int = Field(
        3, ge=0, le=50, description="How many of the top entities get `web_research`."
    )
    live_research: bool = Field(
        False, description="Run those searches: this sends names to the configured providers."
    )
    auto_import_triples: bool = Field(
        False, description="Store what `live_research` finds, in the context `web`. This writes."
    )
    in_history: bool = Field(True, description="List this search in `pebble_history`.")

    @model_validator(mode="after")
    def _rings_in_order(self) -> Self:
        if (self.min_hops or 0) > self.hops:
            raise ValueError(
                f"`min_hops` ({self.min_hops}) is above `hops` ({self.hops}); lower it."
            )
        return self


class Discovery(Shape):
    uri: str
    label: str
    density: int | float
    hop_distance: int
    rank: int


class DenseNode(Discovery):
    path: list[str]
    path_steps: list[Link]
    neighbors: list[Link]
    neighbors_total: int | None
    web_research: WebResearch | None = None


class PebbleResult(Shape):
    search_id: str
    start_node: str
    start_label: str
    hops: int
    min_hops: int
    dense_nodes: list[DenseNode]
    clusters: list[Cluster]
    imported: StoredFindings | None = None
    has_more: bool
    died_at_hop: int | None
    nodes_explored: int
    execution_time_ms: float
    notes: list[str]


@operation("read", "start", writes_if="auto_import_triples")
def pebble_search(space: Space, arguments: PebbleSearch) -> PebbleResult:
    """Find the most densely connected entities exactly `hops` away from a start.

    Use it to discover the hubs around a subject that are not its direct neighbours. Density is
    the number of facts that touch an entity, in either direction, under the same filters as the
    walk. The top is exact, and ties go to the id that sorts first.
    """
    began, min_hops = time.perf_counter(), arguments.min_hops or arguments.hops
    with space.read() as session:
        start, view = resolve(session.tx, arguments.start), View(session, arguments)
        walk = view.walk(arguments.relation_types, arguments.direction)
        found = densest(
            walk,
            start.num,
            min_hops=min_hops,
            hops=arguments.hops,
            top_n=arguments.top_n,
            weighted=arguments.density_metric == "weighted",
        )
        nodes = _dense_nodes(view, walk, found, arguments)
        if arguments.enable_web_search:
            first = dict(islice(nodes.items(), arguments.web_search_limit))
            is_plain = not arguments.relation_types and arguments.direction == "both"
            add_suggestions(
                view, walk if is_plain else view.walk(), space.cache, start.label, first
            )
        clusters = clusters_of(view.tx, walk, start.num, [*nodes]) if arguments.cluster else []
    died_at = None if len(found.ripple.rings[-1]) else found.ripple.depth
    if died_at and not nodes:
        view.notes.append(_why_empty(start.label, died_at, arguments))
    result = PebbleResult(
        search_id=os.urandom(8).hex(),
        start_node=start.id,
        start_label=start.label,
        hops=arguments.hops,
        min_hops=min_hops,
        dense_nodes=cast("list[DenseNode]", [*nodes.values()]),
        clusters=clusters,
        has_more=found.has_more,
        died_at_hop=died_at,
        nodes_explored=found.explored,
        execution_time_ms=round((time.perf_counter() - began) * 1000, 3),
        notes=view.notes,
    )
    # Before the lookups, or a `forget` during them would miss this record.
    if arguments.in_history:
        _record(space, view, arguments, result)
    if arguments.live_research or arguments.auto_import_triples:
        _research(space, arguments, result)
    return result


def _research(space: Space, arguments: PebbleSearch, result: PebbleResult) -> None:
    if not arguments.live_research:
        result.notes.append("Nothing was imported: `auto_import_triples` needs `live_research`.")
    elif not (arguments.enable_web_search and arguments.web_search_limit):
        result.notes.append(
            "Nothing was looked up: `live_research` needs `enable_web_search` and a "
            "`web_search_limit` above 0."
        )
    else:
        from ripplegraph.research.live import research

        wanted = {node.uri: node.web_research for node in result.dense_nodes if node.web_research}
        notes, result.imported = research(
            space, wanted, result.search_id, to_import=arguments.auto_import_triples
        )
        result.notes += notes


def _dense_nodes(
    view: View, walk: FilteredWalk, found: Densest, arguments: PebbleSearch
) -> dict[int, dict[str, Any]]:
    """By number, best first. As plain fields, which are much the quickest to validate."""
    top, densities = cut(view.tx, Scored.of(found.entities, found.densities), arguments.top_n)
    marks = found.ripple.marks[top].astype(int)
    depths = np.where(marks > 0, marks - 1, arguments.hops)
    routes = [Route([], [])] * len(top)
    if arguments.include_path:
        routes = found.ripple.routes(top.tolist(), depths.tolist())
    around = [Neighbourhood([], [], None)] * len(top)
    if arguments.include_neighbors:
        around = best_connected(walk, top, arguments.max_neighbors)
    links = LinkReader(view, top.tolist(), [*routes, *around])

    nodes = {
        entity: {
            "uri": links.labels[entity][0],
            "label": links.labels[entity][1],
            "density": density if arguments.density_metric == "weighted" else int(density),
            "hop_distance": depth,
            "path": [links.labels[stop][0] for stop in route.entities],
            "path_steps": links.to(route.entities[1:], route.statements),
            "neighbors": links.to(near.entities, near.statements),
            "neighbors_total": near.total,
        }
        for entity, density, depth, route, near in zip(
            top.tolist(), densities.tolist(), depths.tolist(), routes, around, strict=True
        )
    }
    ranked = sorted(nodes, key=lambda entity: (-nodes[entity]["density"], nodes[entity]["uri"]))
    return {entity: nodes[entity] | {"rank": rank} for rank, entity in enumerate(ranked, 1)}


def _why_empty(start: str, died_at: int, arguments: PebbleSearch) -> str:
    narrowing = [name for name in _NARROWING if getattr(arguments, name) not in (None, "both", [])]
    remedies = [f"hops={died_at - 1}"] if died_at > 1 else []
    if narrowing:
        remedies.append(f"leaving out {' or '.join(narrowing)}")
    if not arguments.include_invalidated:
        remedies.append("include_invalidated to follow facts that have ended")
    if died_at == 1:
        remedies.append("another start")
    cause = (
        f"nothing is further than {died_at - 1} from" if died_at > 1 else "no fact leads on from"
    )
    return f"The ripple died at hop {died_at}: {cause} {start}. Try {', or '.join(remedies)}."


def _record(space: Space, view: View, arguments: PebbleSearch, result: PebbleResult) -> None:
    search = {
        "search_id": result.search_id,
        "searched_at": format_time(view.tx.now),
        "start_node": result.start_node,
        "start_label": result.start_label,
        "hops": result.hops,
        "arguments": {
            name: getattr(arguments, name) for name in sorted(arguments.model_fields_set)
        },
        "discoveries": [
            [node.uri, node.label, node.density, node.hop_distance, node.rank]
            for node in result.dense_nodes
        ],
    }
    try:
        encoded = to_json(search).decode()
        history.record(space.workspace.database, view.tx.head.space, encoded)
    except StoreError as error:
        _log.warning("The search was not added to the history: %s", error)
