"""Graph search as a tool object for agent frameworks."""

from collections.abc import Mapping
from typing import Any, get_args

from ripplegraph.api.graph import Client
from ripplegraph.model.errors import Error
from ripplegraph.operations import OPERATIONS
from ripplegraph.search.request import Mode


class GraphSearchTool:
    """`graph_search` with dictionaries in and out. A failure is a result, not an exception."""

    name = "graph_search"
    description = OPERATIONS[name].doc

    def __init__(self, graph: Client) -> None:
        self._graph = graph

    @property
    def input_schema(self) -> dict[str, Any]:
        return OPERATIONS[self.name].arguments.model_json_schema()

    def execute(self, arguments: Mapping[str, Any]) -> dict[str, Any]:
        try:
            return self._graph.call(self.name, arguments)
        except Error as error:
            mode = arguments.get("mode") if isinstance(arguments, Mapping) else None
            if mode is not None and mode not in get_args(Mode):
                modes = list(get_args(Mode))
                return {"success": False, "error": f"Unknown search mode: {mode}", "modes": modes}
            return {"success": False, "error": str(error)}
