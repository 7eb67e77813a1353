"""The Python interface."""

from ripplegraph.api.graph import AsyncGraph, Graph, open, open_async
from ripplegraph.api.remote import RemoteGraph, connect, connect_async
from ripplegraph.api.tool import GraphSearchTool
from ripplegraph.model.shapes import Entity, Fact, Memory

__all__ = [
    "AsyncGraph",
    "Entity",
    "Fact",
    "Graph",
    "GraphSearchTool",
    "Memory",
    "RemoteGraph",
    "connect",
    "connect_async",
    "open",
    "open_async",
]
