"""A space, opened from Python."""

import os
import sys
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any, Self, TypeVar

from ripplegraph import config
from ripplegraph.api.methods import AsyncMethods, Methods
from ripplegraph.api.progress import ProgressBar
from ripplegraph.model.errors import InvalidInputError
from ripplegraph.model.progress import Progress
from ripplegraph.model.shapes import Shape
from ripplegraph.operations import Operation, operation_named
from ripplegraph.space.handle import EmbedderChoice, Space
from ripplegraph.space.workspace import Workspace

if TYPE_CHECKING:
    import networkx

    from ripplegraph.operations.importing import Imported

Home = str | os.PathLike[str] | None
_Result = TypeVar("_Result")


class Client(Methods):
    """The operations of one space, wherever they run."""

    def call(self, name: str, arguments: Mapping[str, Any] | None = None) -> dict[str, Any]:
        """Run an operation by name, with JSON in and out."""
        result = self._run(operation_named(name), {} if arguments is None else arguments)
        return result.model_dump(mode="json")

    def to_networkx(self, **filters: Any) -> "networkx.MultiDiGraph[str]":
        """The entities, and the facts that pass the usual filters, such as `as_of`."""
        from ripplegraph.api.networkx import to_networkx

        return to_networkx(self, filters)

    def from_networkx(self, graph: "networkx.Graph[Any]", **options: Any) -> "Imported":
        """Import any networkx graph, with the options of `import_file`: `context`, `id_prefix`."""
        from ripplegraph.api.networkx import from_networkx

        return from_networkx(self, graph, options)

    def close(self) -> None:
        """Let go of whatever it holds."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _run(self, operation: Operation, arguments: Mapping[str, Any]) -> Shape:
        raise NotImplementedError


class Graph(Client):
    """One space of a workspace. Threads may share it, and other processes may use the workspace."""

    def __init__(self, space: Space, bar: ProgressBar | None = None) -> None:
        self._space = space
        self._bar = bar
        self._is_closed = False

    def close(self) -> None:
        self._is_closed = True
        self._space.close()

    def _run(self, operation: Operation, arguments: Mapping[str, Any]) -> Shape:
        if self._is_closed:
            raise InvalidInputError("This graph is closed. Open it again with ripplegraph.open().")
        try:
            return operation(self._space, arguments)
        finally:
            if self._bar:
                self._bar.clear()


class AsyncGraph(AsyncMethods):
    """The same operations for async programs. Each runs in a worker thread."""

    def __init__(self, graph: Client) -> None:
        self._graph = graph

    async def call(self, name: str, arguments: Mapping[str, Any] | None = None) -> dict[str, Any]:
        """Run an operation by name, with JSON in and out."""
        return await _in_thread(self._graph.call, name, arguments)

    async def to_networkx(self, **filters: Any) -> "networkx.MultiDiGraph[str]":
        """The entities, and the facts that pass the usual filters, such as `as_of`."""
        return await _in_thread(lambda: self._graph.to_networkx(**filters))

    async def from_networkx(self, graph: "networkx.Graph[Any]", **options: Any) -> "Imported":
        """Import any networkx graph, with the options of `import_file`: `context`, `id_prefix`."""
        return await _in_thread(lambda: self._graph.from_networkx(graph, **options))

    async def close(self) -> None:
        await _in_thread(self._graph.close)

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    async def _run(self, operation: Operation, arguments: Mapping[str, Any]) -> Shape:
        return await _in_thread(self._graph._run, operation, arguments)


def open(
    home: Home = None,
    space: str | None = None,
    *,
    embedder: EmbedderChoice = None,
    embed_in_background: bool = False,
    progress: Progress | None = None,
) -> Graph:
    """Open a space, by default `default` in the configured workspace. Both are made as needed.

    `embedder` is a hub model, a folder, "none", or a function from a list of texts to vectors.
    With `embed_in_background`, a search does not wait for a large backlog to be embedded.
    `progress(stage, done, total)` is told of long work, in place of a bar on a terminal.
    """
    name = config.space_name(space)
    is_watched = progress is None and not embed_in_background and sys.stderr and sys.stderr.isatty()
    bar = ProgressBar() if is_watched else None
    handle = Space(
        Workspace(config.workspace(home)),
        name,
        progress=progress or bar,
        embedder=embedder,
        embeds_in_background=embed_in_background,
    )
    return Graph(handle, bar)


def open_async(
    home: Home = None,
    space: str | None = None,
    *,
    embedder: EmbedderChoice = None,
    embed_in_background: bool = False,
    progress: Progress | None = None,
) -> AsyncGraph:
    """Like `open`, for `async with`."""
    return AsyncGraph(
        open(
            home,
            space,
            embedder=embedder,
            embed_in_background=embed_in_background,
            progress=progress,
        )
    )


async def _in_thread(function: Callable[..., _Result], *values: Any) -> _Result:
    import asyncio

    return await asyncio.to_thread(function, *values)
