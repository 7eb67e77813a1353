"""Ripplegraph: the knowledge-graph memory and search engine for AI agents."""

from ripplegraph.api.graph import AsyncGraph, Graph, open, open_async
from ripplegraph.api.tool import GraphSearchTool
from ripplegraph.model.errors import (
    AmbiguousError,
    Error,
    InvalidInputError,
    ModelUnavailableError,
    NotFoundError,
    StoreError,
)
from ripplegraph.model.shapes import Entity, Fact, Memory

__version__ = "0.1.0.dev0"

__all__ = [
    "AmbiguousError",
    "AsyncGraph",
    "Entity",
    "Error",
    "Fact",
    "Graph",
    "GraphSearchTool",
    "InvalidInputError",
    "Memory",
    "ModelUnavailableError",
    "NotFoundError",
    "StoreError",
    "open",
    "open_async",
]
