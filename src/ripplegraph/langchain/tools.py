"""A profile's tools as LangChain tools."""

from typing import Any

from langchain_core.runnables import RunnableConfig, run_in_executor
from langchain_core.tools import BaseTool, ToolException
from pydantic import BaseModel

from ripplegraph.agents.profiles import BUDGET, Profile
from ripplegraph.agents.toolbox import Toolbox
from ripplegraph.api.graph import Client
from ripplegraph.operations import operation_named


class RipplegraphTool(BaseTool):
    graph: Client
    toolbox: Toolbox

    def get_input_schema(self, config: RunnableConfig | None = None) -> type[BaseModel]:
        """All that it accepts. A model is shown the plainer `args_schema`."""
        return operation_named(self.name).arguments

    def _run(self, /, **arguments: Any) -> tuple[str, dict[str, Any]]:
        reply = self.toolbox.call(self.graph, self.name, arguments)
        if reply.is_error:
            raise ToolException(reply.text)
        return reply.text, reply.data

    async def _arun(self, /, **arguments: Any) -> tuple[str, dict[str, Any]]:
        # The inherited one would mistake an argument named `func` or `self` for its own.
        return await run_in_executor(None, lambda: self._run(**arguments))


def ripplegraph_tools(
    graph: Client, *, profile: Profile = "default", read_only: bool = False, budget: int = BUDGET
) -> list[BaseTool]:
    """The tools of the MCP server. A reply's data is the artifact of its message.

    A call that fails gives a message with the status "error", which tells the model what to do.
    """
    toolbox = Toolbox(profile, read_only=read_only, budget=budget)
    return [
        RipplegraphTool(
            name=tool.name,
            description=tool.description,
            args_schema=tool.input_schema,
            response_format="content_and_artifact",
            handle_tool_error=True,
            metadata={"effect": tool.effect},
            graph=graph,
            toolbox=toolbox,
        )
        for tool in toolbox.tools
    ]
