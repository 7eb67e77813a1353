"""Putting the server together, and running it."""

import logging
import signal
import socket
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from functools import cache, partial

import uvicorn
from anyio import to_thread
from fastapi import FastAPI
from fastapi_offline import FastAPIOffline
from mcp.server.streamable_http_manager import StreamableHTTPASGIApp, StreamableHTTPSessionManager
from mcp.server.transport_security import TransportSecuritySettings
from prometheus_client import CONTENT_TYPE_LATEST, CollectorRegistry, generate_latest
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
from ripplegraph.server.observing import JsonLines, Observer
from ripplegraph.server.routes import DOWNLOAD, PREFIX, ROUTES, UPLOAD
from ripplegraph.server.settings import MAX_BODY, SHUTDOWN_SECONDS, Settings
from ripplegraph.server.spaces import Spaces
from ripplegraph.store import tokens


def serve(settings: Settings, on_listening: Callable[[str], None] = lambda url: None) -> None:
    """Until SIGINT or SIGTERM, and then until the requests under way are answered."""
    app = build_app(settings)
    family = socket.AF_INET6 if ":" in settings.host else socket.AF_INET
    try:
        listener = socket.create_server((settings.host, settings.port), family=family)
    except (OSError, OverflowError) as error:
        raise InvalidInputError(
            f"Cannot listen on {settings.host}:{settings.port} ({error}). Choose another --port."
        ) from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    handler = logging.StreamHandler()
    handler.setFormatter(JsonLines())
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    # The SDK's warnings quote the messages that they are about.
    logging.getLogger("mcp").setLevel(logging.CRITICAL)
    log = logging.getLogger("ripplegraph.server")
    log.setLevel(logging.INFO)
    host = f"[{settings.host}]" if family == socket.AF_INET6 else settings.host
    config = uvicorn.Config(
        app,
        log_config=None,
        access_log=False,
        server_header=False,
        proxy_headers=False,
        timeout_keep_alive=65,
        timeout_graceful_shutdown=SHUTDOWN_SECONDS,
    )
    server = uvicorn.Server(config)
    # Once it has stopped, uvicorn raises the signal again, which by default would kill us.
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, lambda *_: setattr(server, "should_exit", True))
    url = f"http://{host}:{listener.getsockname()[1]}"
    log.info("Listening on %s", url)
    on_listening(url)
    server.run([listener])


def build_app(settings: Settings) -> FastAPI:
    spaces, lanes, registry = Spaces(settings.home), Lanes(), CollectorRegistry()
    database = spaces.workspace.database
    if not settings.is_loopback and all(each.revoked_at for each in tokens.every(database)):
        raise InvalidInputError(
            f"On {settings.host} anyone could read and change your data. First make a token: "
            "ripplegraph token create NAME --write"
        )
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
        return Response(generate_latest(registry), media_type=CONTENT_TYPE_LATEST)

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
    app.add_middleware(Observer, registry=registry, hide=spaces.without_paths)
    if origins := settings.allowed_origins:
        app.add_middleware(
            CORSMiddleware, allow_origins=origins, allow_methods=["*"], allow_headers=["*"]
        )
    return app


def _mcp_sessions(settings: Settings, lanes: Lanes) -> StreamableHTTPSessionManager:
    """Stateless, so that each request is judged by its own token."""
    toolboxes = {
        can_write: Toolbox(settings.profile, read_only=not can_write, budget=settings.budget)
        for can_write in (False, True)
    }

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
