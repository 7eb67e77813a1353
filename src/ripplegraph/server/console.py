"""The web console's files, and the one route that it needs beside the operations."""

from pathlib import Path

from starlette.requests import Request
from starlette.responses import Response
from starlette.staticfiles import StaticFiles
from starlette.types import Scope

from ripplegraph.model.shapes import Shape
from ripplegraph.server.spaces import Served

FOLDER = "/console"

_SPACES_LISTED = 1000
_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; "
    "img-src 'self' blob:; connect-src 'self'; worker-src 'self'; base-uri 'none'; "
    "form-action 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-cache",
}


class ConsoleFiles(StaticFiles):
    def __init__(self) -> None:
        super().__init__(directory=Path(__file__).with_name("static"))

    async def get_response(self, path: str, scope: Scope) -> Response:
        response = await super().get_response(path, scope)
        response.headers.update(_HEADERS)
        if path.endswith(".js"):
            # Windows may have it registered as plain text, which no browser runs.
            response.headers["Content-Type"] = "text/javascript; charset=utf-8"
        return response

    async def page(self, request: Request) -> Response:
        return await self.get_response("index.html", request.scope)


class Access(Shape):
    """What the caller may use."""

    space: str
    spaces: list[str]
    has_more: bool
    can_write: bool


def access(request: Request) -> Response:
    graph: Served = request.state.graph
    names = request.state.spaces or graph.space_names(_SPACES_LISTED + 1)
    answer = Access(
        space=request.state.space,
        spaces=names[:_SPACES_LISTED],
        has_more=len(names) > _SPACES_LISTED,
        can_write=graph.can_write,
    )
    return Response(answer.model_dump_json(), media_type="application/json")
