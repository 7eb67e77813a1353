"""From a setting to a model."""

from collections.abc import Callable
from typing import Any

from ripplegraph.model.errors import InvalidInputError
from ripplegraph.model.progress import Progress
from ripplegraph.models.protocols import CrossEncoder, Embedder

DEFAULT_EMBEDDER = "Xenova/all-MiniLM-L6-v2"
DEFAULT_CROSS_ENCODER = "cross-encoder/ms-marco-MiniLM-L6-v2"


def embedder_for(
    spec: str | Callable[[list[str]], Any] | None,
    *,
    url: str | None = None,
    api_key: str | None = None,
    progress: Progress | None = None,
) -> Embedder:
    """The embedder for a folder, a hub name, a model's name at `url`, or a function.

    `progress(stage, bytes_done, bytes_total)` takes the place of the hub's own download bar.
    """
    if url:
        from ripplegraph.models.endpoint import EndpointEmbedder

        if not isinstance(spec, str) or not spec:
            raise InvalidInputError(
                "An embedding endpoint needs the name of a model that it serves, such as "
                "'text-embedding-3-small'. Give one, or leave out the URL."
            )
        return EndpointEmbedder(spec, url, api_key)
    if callable(spec):
        from ripplegraph.models.function import FunctionEmbedder

        return FunctionEmbedder(spec)

    from ripplegraph.models.local import LocalEmbedder

    return LocalEmbedder(spec or DEFAULT_EMBEDDER, progress)


def cross_encoder_for(spec: str | None, *, progress: Progress | None = None) -> CrossEncoder:
    """The cross-encoder for a folder or a hub name."""
    from ripplegraph.models.local import LocalCrossEncoder

    return LocalCrossEncoder(spec or DEFAULT_CROSS_ENCODER, progress)
