"""The same methods, against a server."""

import os
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
from pydantic_core import PydanticSerializationError, to_json

from ripplegraph.api.graph import AsyncGraph, Client
from ripplegraph.formats.target import writing
from ripplegraph.model import errors
from ripplegraph.model.errors import (
    ConnectionLostError,
    Error,
    InvalidInputError,
    StoreError,
    UncertainCommitError,
    UnreachableError,
)
from ripplegraph.model.shapes import Shape
from ripplegraph.operations import Operation

if TYPE_CHECKING:
    from httpx2 import Response

COUNTS_HEADER = "Ripplegraph-Result"
_CONNECT_SECONDS = 10
_GATEWAY_FAILURES = (502, 503, 504)
_ERRORS = {name: kind for name, kind in vars(errors).items() if isinstance(kind, type)}


class RemoteGraph(Client):
    """One space of a server. Threads may share it. Files are those of this machine."""

    def __init__(self, url: str, token: str | None, space: str | None) -> None:
        import httpx2

        token = (token or "").strip()
        if not (token.isascii() and token.isprintable()):
            raise InvalidInputError("The token has characters that no token has. Copy it again.")
        try:
            address = httpx2.URL(url if "://" in url else f"http://{url}")
        except httpx2.InvalidURL as error:
            raise InvalidInputError(f"The server's URL is not valid: {error}.") from None
        self._place = address.netloc.decode()
        self._space = {} if space is None else {"space": space}
        self._http = httpx2.Client(
            base_url=f"{str(address).rstrip('/').removesuffix('/api/v1')}/api/v1",
            headers={"Authorization": f"Bearer {token}"} if token else {},
            timeout=httpx2.Timeout(None, connect=_CONNECT_SECONDS),
            # A proxy from the environment would be sent the token and the memories unasked.
            trust_env=address.host not in ("localhost", "127.0.0.1", "::1"),
        )

    def close(self) -> None:
        self._http.close()

    def _run(self, operation: Operation, arguments: Mapping[str, Any]) -> Shape:
        if self._http.is_closed:
            raise InvalidInputError("This graph is closed. Connect again.")
        # Checked here too, since JSON would hide some mistakes: a NaN, a datetime in metadata.
        given = operation.validated(arguments).model_dump(exclude_unset=True, warnings=False)
        if operation.name == "import_file":
            answer = self._upload(given)
        elif operation.name == "export_file":
            answer = self._download(given)
        elif operation.is_local:
            raise InvalidInputError(operation.why_not_served)
        else:
            writes = operation.effect != "read" or operation.is_asked_to_write(arguments)
            with self._request(f"ops/{operation.name}", given, writes=writes) as response:
                answer = response.read()
        return operation.result.model_validate_json(answer)

    def _upload(self, arguments: dict[str, Any]) -> bytes:
        paths = arguments.pop("paths")
        with ExitStack() as stack:
            try:
                files = [part for path in paths for part in _parts(path, stack)]
            except OSError as error:
                raise InvalidInputError(
                    f"Cannot read {error.filename}: {error.strerror}."
                ) from None
            with self._request(
                "import", None, writes=True, files=files, data=arguments
            ) as response:
                return response.read()

    def _download(self, arguments: dict[str, Any]) -> bytes:
        from ripplegraph.formats.catalogue import format_to_write
        from ripplegraph.operations.exporting import Exported

        path = arguments.pop("path")
        arguments["format"] = arguments.get("format") or format_to_write(path)
        with (
            writing(path, lambda: Exported.model_validate_json(counts)) as file,
            self._request("export", arguments, writes=False) as response,
        ):
            file.writelines(response.iter_bytes())
            counts: bytes = response.headers[COUNTS_HEADER].encode()
        return counts

    @contextmanager
    def _request(
        self, route: str, arguments: object, *, writes: bool, **form: Any
    ) -> Iterator["Response"]:
        import httpx2

        body = form or {
            "content": _encoded(arguments),
            "headers": {"Content-Type": "application/json"},
        }
        try:
            with self._http.stream("POST", route, params=self._space, **body) as response:
                if not response.is_success:
                    raise self._failure(response, writes=writes)
                yield response
        except (httpx2.ConnectError, httpx2.ConnectTimeout, httpx2.UnsupportedProtocol) as error:
            raise UnreachableError(
                f"No answer from {self._place}: {error}. Check the URL, and that `ripplegraph "
                "serve` runs there. Nothing was stored."
            ) from error
        except httpx2.HTTPError as error:
            raise self._unanswered(str(error).rstrip("."), writes=writes) from error

    def _unanswered(self, cause: str, *, writes: bool) -> Error:
        said = f"No answer from {self._place}: {cause}. Check that `ripplegraph serve` runs there"
        if writes:
            return UncertainCommitError(
                f"{said}. The write is stored wholly or not at all: look, before you repeat it."
            )
        return ConnectionLostError(f"{said}, and try again.")

    def _failure(self, response: "Response", *, writes: bool) -> Error:
        try:
            response.read()
            said = response.json()
            failure: Error = _ERRORS[said["error"]](said["detail"])
        except (ValueError, KeyError, TypeError):
            if response.status_code in _GATEWAY_FAILURES:
                cause = f"a proxy answered with status {response.status_code}"
                return self._unanswered(cause, writes=writes)
            return StoreError(
                f"{self._place} answered with status {response.status_code}, and not as "
                "Ripplegraph does. Check the URL."
            )
        return failure


def connect(url: str, token: str | None = None, space: str | None = None) -> RemoteGraph:
    """Use a space of a server. The token is by default RIPPLEGRAPH_TOKEN."""
    return RemoteGraph(url, token or os.environ.get("RIPPLEGRAPH_TOKEN"), space)


def connect_async(url: str, token: str | None = None, space: str | None = None) -> AsyncGraph:
    """Like `connect`, for `async with`."""
    return AsyncGraph(connect(url, token, space))


def _parts(path: Path, stack: ExitStack) -> Iterator[tuple[str, tuple[str, Any]]]:
    """A folder is sent as its notes, each named by its path."""
    if not path.is_dir():
        yield "files", (path.name, stack.enter_context(path.open("rb")))
        return
    from ripplegraph.formats.memories.vault import Vault
    from ripplegraph.formats.options import ReadingOptions
    from ripplegraph.formats.source import Source

    vault = Vault(Source(path, ReadingOptions.model_construct()))
    for name, note in vault.notes.items():
        yield "notes", (vault.prefix + name, note.read_bytes())


def _encoded(arguments: object) -> bytes:
    def plain(value: object) -> object:
        if isinstance(value, np.ndarray | np.generic):
            return value.tolist()
        if isinstance(value, Mapping):
            return dict(value)
        raise TypeError(f"{type(value).__name__} is not a JSON value")

    try:
        return to_json(arguments, fallback=plain)
    except (PydanticSerializationError, TypeError, ValueError) as error:
        raise InvalidInputError(f"The arguments cannot be sent: {error}.") from None
