"""From a request to an operation's arguments, and from its result to a response."""

import json
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from pydantic_core import from_json, to_json
from starlette.datastructures import QueryParams
from starlette.requests import Request
from starlette.responses import Response, StreamingResponse

from ripplegraph.api.lanes import Lanes
from ripplegraph.api.remote import COUNTS_HEADER
from ripplegraph.formats.catalogue import FORMATS
from ripplegraph.model.errors import InvalidInputError, StoreError, UnreachableError
from ripplegraph.operations.memories import CLEARABLE
from ripplegraph.server.routes import DOWNLOAD, PREFIX, UPLOAD, Route
from ripplegraph.server.settings import MAX_FILES
from ripplegraph.server.spaces import Served
from ripplegraph.server.uploads import imported

_JSON = "application/json"
_CHUNK = 2**20


async def respond(route: Route, lanes: Lanes, request: Request) -> Response:
    graph: Served = request.state.graph
    request.state.route = PREFIX + route.path
    if route.operation.effect != "read":
        graph.require_writing(route.operation.name)
    given = {**route.defaults, **_from_query(route, request.query_params)}
    if route is UPLOAD:
        async with request.form(max_files=MAX_FILES) as form:
            stored = await lanes.run(route.operation.name, lambda: imported(graph, form))
        return Response(to_json(stored), media_type=_JSON)
    body = await request.body() if route.has_body else b""

    def job() -> Response:
        arguments = given | _from_body(route, body)
        if route is DOWNLOAD:
            return _exported(graph, arguments)
        if route.id_is:
            arguments[route.id_is] = request.path_params["id"]
        try:
            result = graph._run(route.operation, arguments)
        except InvalidInputError as error:
            raise InvalidInputError(_in_its_words(route, str(error))) from None
        if route.status == 204:
            return Response(status_code=204)
        total = getattr(result, "total", None)
        headers = None if total is None else {"X-Total-Count": str(total)}
        try:
            answer = route.answer(graph, result)
        except UnreachableError:
            raise StoreError(
                "It was stored, so do not repeat it. The database was lost before it was read back."
            ) from None
        return Response(to_json(answer), route.status, headers, _JSON)

    return await lanes.run(route.operation.name, job)


def _in_its_words(route: Route, message: str) -> str:
    for parameter, argument in route.query.items():
        message = message.replace(f"`{argument}`", f"`{parameter}`")
    return message


def _from_query(route: Route, query: QueryParams) -> dict[str, Any]:
    given: dict[str, Any] = {}
    for name in query.keys() - {"space"}:
        if name not in route.query:
            known = ", ".join([*route.query, "space"])
            raise InvalidInputError(
                f"The query parameter {name[:60]!r} is unknown. Known: {known}."
            )
        if name == "tags":
            labels = (each for value in query.getlist(name) for each in value.split(","))
            given[name] = [each for each in labels if each.strip()]
        elif query[name]:
            given[route.query[name]] = query[name]
    return given


def _from_body(route: Route, body: bytes) -> dict[str, Any]:
    try:
        given = from_json(body.removeprefix(b"\xef\xbb\xbf") or b"{}", allow_inf_nan=False)
    except ValueError as error:
        raise InvalidInputError(f"The body is not JSON that can be read: {error}.") from None
    if route.list_is and isinstance(given, list):
        return {route.list_is: given}
    if not isinstance(given, dict):
        raise InvalidInputError("Send the arguments as one JSON object.")
    if route.method == "PATCH":
        emptied = [name for name, value in given.items() if value is None and name in CLEARABLE]
        return {"clear": emptied} | given
    return given


def _exported(graph: Served, arguments: dict[str, Any]) -> Response:
    """By way of a file, so that a slow reader holds no transaction open."""
    if "path" in arguments:
        raise InvalidInputError("`path` is unknown here: the export is the body of the response.")
    folder = TemporaryDirectory(prefix="ripplegraph-")
    path, name = Path(folder.name, "export"), arguments.get("format") or "ripplegraph"
    try:
        result = graph._run(DOWNLOAD.operation, arguments | {"path": path, "format": name})
    except BaseException:
        folder.cleanup()
        raise

    def chunks() -> Iterator[bytes]:
        with folder, path.open("rb") as file:
            yield from iter(lambda: file.read(_CHUNK), b"")

    ending = FORMATS[name].written_as[0]
    headers = {
        COUNTS_HEADER: json.dumps(result.model_dump()),
        "Content-Length": str(path.stat().st_size),
        "Content-Disposition": f'attachment; filename="{"export" * (ending[0] == ".")}{ending}"',
    }
    return StreamingResponse(chunks(), headers=headers, media_type=FORMATS[name].media_type)
