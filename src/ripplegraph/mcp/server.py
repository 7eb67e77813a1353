"""The operations as MCP tools."""

import asyncio
import json
import signal
from typing import Any

from mcp import types
from mcp.server.lowlevel import Server
from mcp.server.stdio import stdio_server

import ripplegraph
from ripplegraph.api.graph import AsyncGraph, Graph
from ripplegraph.model.errors import Error, InvalidInputError
from ripplegraph.operations import OPERATIONS, Operation, operation_named


def build_server(graph: Graph) -> Server[Any]:
    """The low-level server, because the high-level one drops misspelt arguments silently."""
    threaded = AsyncGraph(graph)

    async def list_tools(_: object, __: object) -> types.ListToolsResult:
        offered = [operation for operation in OPERATIONS.values() if not operation.is_local]
        return types.ListToolsResult(tools=[_tool(operation) for operation in offered])

    async def call_tool(_: object, request: types.CallToolRequestParams) -> types.CallToolResult:
        try:
            if operation_named(request.name).is_local:
                raise InvalidInputError(
                    f"{request.name} works on local files and is not served. Use the command line."
                )
            result = await threaded.call(request.name, request.arguments)
        except Error as error:
            return types.CallToolResult(content=[_text(str(error))], is_error=True)
        text = json.dumps(result, ensure_ascii=False, separators=(",", ":"))
        return types.CallToolResult(content=[_text(text)], structured_content=result)

    return Server(
        "ripplegraph",
        version=ripplegraph.__version__,
        on_list_tools=list_tools,
        on_call_tool=call_tool,
    )


def serve_stdio(graph: Graph) -> None:
    async def serve() -> None:
        server = build_server(graph)
        async with stdio_server() as (reader, writer):
            await server.run(reader, writer, server.create_initialization_options())

    # Python would wait for the thread that reads standard input. No write needs a clean exit.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    asyncio.run(serve())


def _tool(operation: Operation) -> types.Tool:
    return types.Tool(
        name=operation.name,
        description=operation.doc,
        input_schema=operation.arguments.model_json_schema(),
        annotations=types.ToolAnnotations(
            read_only_hint=operation.effect == "read",
            destructive_hint=operation.effect == "change",
            open_world_hint=False,
        ),
    )


def _text(text: str) -> types.TextContent:
    return types.TextContent(type="text", text=text)
