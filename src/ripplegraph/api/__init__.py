"""The Python interface."""

from ripplegraph.api.graph import AsyncGraph, Graph, open, open_async
from ripplegraph.api.tool import GraphSearchTool
from ripplegraph.model.shapes import Entity, Fact, Memory

__all__ = [
    "AsyncGraph",
    "Entity",
    "Fact",
    "Graph",
    "GraphSearchTool",
    "Memory",
    "open",
    "open_async",
]
