"""The tools over MCP."""

import logging
import os
import signal
from collections.abc import Callable
from functools import partial
from typing import Any

import anyio
from mcp import types
from mcp.server.context import ServerRequestContext
from mcp.server.lowlevel import Server
from mcp.server.stdio import stdio_server

import ripplegraph
from ripplegraph.agents import skill
from ripplegraph.agents.profiles import Tool
from ripplegraph.agents.replies import Reply
from ripplegraph.agents.toolbox import Toolbox
from ripplegraph.api.graph import Client
from ripplegraph.api.lanes import Lanes

Context = ServerRequestContext[Any, Any]

_log = logging.getLogger(__name__)


def build_server(
    equipment: Callable[[Context], tuple[Toolbox, Client]], lanes: Lanes
) -> Server[Any]:
    """`equipment` gives a request its tools and its graph.

    The low-level server, because the high-level one drops misspelt arguments silently.
    """

    async def list_tools(context: Context, _: object) -> types.ListToolsResult:
        return types.ListToolsResult(tools=[*map(_tool, equipment(context)[0].tools)])

    async def call_tool(
        context: Context, call: types.CallToolRequestParams
    ) -> types.CallToolResult:
        toolbox, graph = equipment(context)
        job = partial(toolbox.call, graph, call.name, call.arguments)
        try:
            reply = await lanes.run(call.name, job)
        except Exception:  # The SDK would send its message, which may hold a path.
            _log.exception("A tool failed.")
            reply = Reply("The server failed. Its log says where.", {}, is_error=True)
        return _result(reply)

    return Server(
        "ripplegraph",
        version=ripplegraph.__version__,
        instructions=skill.summary(),
        on_list_tools=list_tools,
        on_call_tool=call_tool,
    )


def serve_stdio(graph: Client, toolbox: Toolbox) -> None:
    async def serve() -> None:
        server = build_server(lambda _: (toolbox, graph), Lanes())
        async with stdio_server() as (reader, writer):
            await server.run(reader, writer, server.create_initialization_options())

    # Python would wait for the thread that reads standard input. No write needs a clean exit.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    try:
        anyio.run(serve)
    finally:
        # The SDK gives the descriptor back, but what a model printed may still be in a buffer.
        os.dup2(2, 1)


def _tool(tool: Tool) -> types.Tool:
    # A client takes a tool for destructive unless it is told otherwise, or that it only reads.
    is_read = tool.effect == "read"
    return types.Tool(
        name=tool.name,
        description=tool.description,
        input_schema=tool.input_schema,
        annotations=types.ToolAnnotations(
            read_only_hint=is_read, destructive_hint=None if is_read else tool.effect == "change"
        ),
    )


def _result(reply: Reply) -> types.CallToolResult:
    content: list[types.ContentBlock] = [types.TextContent(type="text", text=reply.text)]
    if reply.is_error:
        return types.CallToolResult(content=content, is_error=True)
    return types.CallToolResult(content=content, structured_content=reply.data)
