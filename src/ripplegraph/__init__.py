"""Ripplegraph: the knowledge-graph memory and search engine for AI agents."""

from importlib import import_module
from typing import TYPE_CHECKING

from ripplegraph.model.errors import (
    AccessDeniedError,
    AmbiguousError,
    Error,
    InvalidInputError,
    ModelUnavailableError,
    NotFoundError,
    StoreError,
    UncertainCommitError,
    UnreachableError,
)

if TYPE_CHECKING:
    from ripplegraph.api import (
        AsyncGraph,
        Entity,
        Fact,
        Graph,
        GraphSearchTool,
        Memory,
        RemoteGraph,
        connect,
        connect_async,
        open,
        open_async,
    )

__version__ = "0.1.0.dev0"

__all__ = [
    "AccessDeniedError",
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
    "RemoteGraph",
    "StoreError",
    "UncertainCommitError",
    "UnreachableError",
    "connect",
    "connect_async",
    "open",
    "open_async",
]

if not TYPE_CHECKING:

    def __getattr__(name):
        """Loaded on first use, so that the command can set up its process before NumPy loads."""
        if name in __all__:
            return getattr(import_module("ripplegraph.api"), name)
        raise AttributeError(f"module 'ripplegraph' has no attribute {name!r}")

    def __dir__():
        return [*__all__, "__version__"]
