"""The routes under /api/v1, as a table. Each is an operation, and where its arguments come from."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from ripplegraph.api.graph import Client
from ripplegraph.model.shapes import Memory
from ripplegraph.operations import OPERATIONS, Operation
from ripplegraph.operations.exporting import Export
from ripplegraph.operations.tags import Tag

PREFIX = "/api/v1"


@dataclass(frozen=True)
class Route:
    method: str
    path: str
    operation: Operation
    status: int = 200
    id_is: str | None = None
    """The argument that `{id}` in the path stands for."""
    query: Mapping[str, str] = field(default_factory=dict)
    """The argument of each query parameter."""
    defaults: Mapping[str, Any] = field(default_factory=dict)
    list_is: str | None = None
    """The argument that a body which is a list stands for."""
    answer: Callable[[Client, Any], Any] = lambda graph, result: result
    answer_type: Any = None
    """If not the operation's result."""

    @property
    def has_body(self) -> bool:
        return self.method in ("POST", "PATCH")

    @property
    def body_type(self) -> type:
        return Export if self is DOWNLOAD else self.operation.arguments


def _same(*names: str) -> dict[str, str]:
    return {name: name for name in names}


def _tags(path: str, name: str, query: Mapping[str, str], **more: Any) -> Route:
    query = {**query, **_same("max_memory_ids")}
    more.setdefault("defaults", {"max_memory_ids": 1000})
    return Route("GET", f"/graph/{path}", OPERATIONS[name], query=query, **more)


UPLOAD = Route("POST", "/import", OPERATIONS["import_file"])
DOWNLOAD = Route("POST", "/export", OPERATIONS["export_file"])

ROUTES = (
    *(
        Route("POST", f"/ops/{name}", each)
        for name, each in OPERATIONS.items()
        if not each.is_local
    ),
    Route("POST", "/search", OPERATIONS["recall"]),
    Route(
        "POST",
        "/memories",
        OPERATIONS["remember"],
        201,
        answer=lambda _, result: result.memory,
        answer_type=Memory,
    ),
    Route(
        "POST",
        "/memories/batch",
        OPERATIONS["add_memories"],
        201,
        list_is="memories",
        answer=lambda graph, result: [graph.get_episode(each) for each in result.ids],
        answer_type=list[Memory],
    ),
    Route(
        "GET",
        "/memories",
        OPERATIONS["list_memories"],
        query=_same(*OPERATIONS["list_memories"].argument_names),
    ),
    Route("GET", "/memories/{id}", OPERATIONS["get_episode"], id_is="id"),
    Route("PATCH", "/memories/{id}", OPERATIONS["update_memory"], id_is="id"),
    Route("DELETE", "/memories/{id}", OPERATIONS["delete_memory"], 204, id_is="id"),
    _tags(
        "tags",
        "list_tags",
        {"q": "query", **_same("limit", "offset")},
        defaults={"limit": 1000, "max_memory_ids": 1000},
        answer=lambda _, result: result.tags,
        answer_type=list[Tag],
    ),
    _tags("tags/{id}", "get_tag", {}, id_is="tag"),
    _tags("neighbors/{id}", "get_tag_neighbors", _same("depth", "limit"), id_is="tag"),
    _tags("path", "find_tag_path", {"from": "source", "to": "target"}),
    _tags("export", "export_tag_graph", _same("limit"), defaults={}),
)
