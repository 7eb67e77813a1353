"""Graph search as a tool object for agent frameworks."""

from collections.abc import Mapping
from typing import Any

from ripplegraph.api.graph import Client
from ripplegraph.model.errors import Error
from ripplegraph.operations import OPERATIONS


class GraphSearchTool:
    """`graph_search` with dictionaries in and out. A failure is a result, not an exception."""

    name = "graph_search"

    def __init__(self, graph: Client) -> None:
        self._graph = graph

    @property
    def description(self) -> str:
        return OPERATIONS[self.name].doc

    @property
    def input_schema(self) -> dict[str, Any]:
        return OPERATIONS[self.name].arguments.model_json_schema()

    def execute(self, arguments: Mapping[str, Any]) -> dict[str, Any]:
        try:
            return self._graph.call(self.name, arguments)
        except Error as error:
            modes = self.input_schema["properties"]["mode"]["enum"]
            mode = arguments.get("mode") if isinstance(arguments, Mapping) else None
            if mode is not None and mode not in modes:
                return {"success": False, "error": f"Unknown search mode: {mode}", "modes": modes}
            return {"success": False, "error": str(error)}
