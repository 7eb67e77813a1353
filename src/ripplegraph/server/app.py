"""Putting the server together."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import cache, partial

from anyio import to_thread
from fastapi import FastAPI
from fastapi_offline import FastAPIOffline
from mcp.server.streamable_http_manager import StreamableHTTPASGIApp, StreamableHTTPSessionManager
from mcp.server.transport_security import TransportSecuritySettings
from prometheus_client import CONTENT_TYPE_LATEST
from starlette.exceptions import HTTPException
from starlette.middleware.cors import CORSMiddleware
from starlette.requests import Request
from starlette.responses import JSONResponse, Response

import ripplegraph
from ripplegraph.agents.toolbox import Toolbox
from ripplegraph.api.graph import Client
from ripplegraph.api.lanes import Lanes
from ripplegraph.mcp.server import Context, build_server
from ripplegraph.model.errors import InvalidInputError
from ripplegraph.operations import operation_named
from ripplegraph.server import console, openapi
from ripplegraph.server.endpoints import respond
from ripplegraph.server.failures import failure
from ripplegraph.server.gate import Gate
from ripplegraph.server.metrics import Metrics
from ripplegraph.server.observing import Observer
from ripplegraph.server.routes import DOWNLOAD, PREFIX, ROUTES, UPLOAD
from ripplegraph.server.settings import MAX_BODY, Settings
from ripplegraph.server.spaces import Spaces
from ripplegraph.store import tokens


def build_app(settings: Settings) -> FastAPI:
    spaces, lanes = Spaces(settings.home), Lanes()
    database, counted = spaces.workspace.database, Metrics(of_several_workers=settings.workers > 1)
    sessions = _mcp_sessions(settings, lanes)

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        async with sessions.run():
            yield
        await to_thread.run_sync(spaces.close)

    def health(_: Request) -> Response:
        needs_token = tokens.are_in_use(database)
        about = {"status": "ok", "version": ripplegraph.__version__, "needs_token": needs_token}
        return JSONResponse(about)

    def metrics(_: Request) -> Response:
        return Response(counted.text(), media_type=CONTENT_TYPE_LATEST)

    app = FastAPIOffline(
        title="Ripplegraph",
        redoc_url=None,
        static_url="/docs/assets",
        swagger_ui_parameters={"validatorUrl": None},
        lifespan=lifespan,
        redirect_slashes=False,
        exception_handlers={HTTPException: _unrouted},
    )
    app.openapi = cache(openapi.document)  # type: ignore[method-assign]
    for route in (*ROUTES, UPLOAD, DOWNLOAD):
        path = PREFIX + route.path.replace("{id}", "{id:path}")
        app.add_route(path, partial(respond, route, lanes), [route.method])
    app.add_route(PREFIX + "/ops/{name}", _unknown_operation, ["POST"])
    app.add_route("/mcp", StreamableHTTPASGIApp(sessions))  # type: ignore[arg-type]
    app.add_route("/health", health)
    app.add_route("/metrics", metrics)
    app.add_route(PREFIX + "/spaces", console.access)
    app.mount(console.FOLDER, files := console.ConsoleFiles())
    app.add_route("/", files.page)
    # The last added is the first that a request meets.
    app.add_middleware(Gate, settings=settings, spaces=spaces)
    app.add_middleware(Observer, metrics=counted, hide=spaces.without_paths)
    if origins := settings.allowed_origins:
        app.add_middleware(
            CORSMiddleware, allow_origins=origins, allow_methods=["*"], allow_headers=["*"]
        )
    return app


def _mcp_sessions(settings: Settings, lanes: Lanes) -> StreamableHTTPSessionManager:
    """Stateless, so that each request is judged by its own token."""
    toolboxes = {each: settings.toolbox(can_write=each) for each in (False, True)}

    def equipment(context: Context) -> tuple[Toolbox, Client]:
        assert context.request is not None
        graph = context.request.state.graph
        return toolboxes[graph.can_write], graph

    return StreamableHTTPSessionManager(
        build_server(equipment, lanes),
        json_response=True,
        stateless=True,
        # The gate checks Host and Origin, for every route alike.
        security_settings=TransportSecuritySettings(enable_dns_rebinding_protection=False),
        max_request_body_size=MAX_BODY,
    )


def _unknown_operation(request: Request) -> Response:
    try:
        operation = operation_named(request.path_params["name"][:100])
    except InvalidInputError as error:
        return failure(404, str(error), InvalidInputError)
    for route in (UPLOAD, DOWNLOAD):
        if route.operation is operation:
            detail = (
                f"{operation.name} takes a path, so it is not served. Use {PREFIX}{route.path}."
            )
            return failure(404, detail, InvalidInputError)
    return failure(404, operation.why_not_served, InvalidInputError)


def _unrouted(_: Request, error: HTTPException) -> Response:
    response = failure(error.status_code, f"{error.detail.rstrip('.')}. See /docs for the routes.")
    response.headers.update(error.headers or {})
    return response
