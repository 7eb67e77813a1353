"""What every request passes first: where it is from, who sends it, and how large it is."""

from urllib.parse import urlsplit

from anyio import to_thread
from starlette.requests import Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from ripplegraph import config
from ripplegraph.server import console
from ripplegraph.server.failures import RefusedError
from ripplegraph.server.routes import PREFIX, UPLOAD
from ripplegraph.server.settings import MAX_BODY, MAX_UPLOAD, Settings, is_ip_address, is_loopback
from ripplegraph.server.spaces import Served, Spaces
from ripplegraph.store import tokens
from ripplegraph.store.tokens import Grant

_OPEN_PATHS = ("/", "/health", "/docs", "/openapi.json")
_OPEN_FOLDERS = ("/docs/assets/", f"{console.FOLDER}/")
_ANYONE = Grant("", None, can_write=True)


class Gate:
    """Leaves the caller's graph in `request.state.graph`."""

    def __init__(self, app: ASGIApp, settings: Settings, spaces: Spaces) -> None:
        self._app, self._settings, self._spaces = app, settings, spaces

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        request, path = Request(scope), scope["path"]
        limit = MAX_UPLOAD if path == PREFIX + UPLOAD.path else MAX_BODY
        self._check_source(request)
        if path not in _OPEN_PATHS and not path.startswith(_OPEN_FOLDERS):
            request.state.graph = self._admitted(request, await self._grant(request))
        _check_size(int(request.headers.get("content-length", 0)), limit)
        received = 0

        async def counting() -> Message:
            nonlocal received
            message = await receive()
            _check_size(received := received + len(message.get("body", b"")), limit)
            return message

        return await self._app(scope, counting, send)

    def _check_source(self, request: Request) -> None:
        """A web page can point a name of its own at this server, but not an address."""
        settings, written = self._settings, request.headers.get("host", "")
        host = _host_of(f"//{written}")
        is_own = is_loopback(host) or (not settings.is_loopback and is_ip_address(host))
        if not is_own and host not in (settings.host, *settings.allowed_hosts):
            raise RefusedError(
                403, "This server does not answer to that Host. See --allowed-hosts."
            )
        origin = request.headers.get("origin")
        own = (None, f"http://{written}", f"https://{written}", *settings.allowed_origins)
        if origin not in own:
            raise RefusedError(403, "Pages of that Origin may not call. See --allowed-origins.")

    def _admitted(self, request: Request, grant: Grant) -> Served:
        request.state.token, request.state.spaces = grant.name, grant.spaces
        usual = self._settings.space
        if grant.spaces and usual not in grant.spaces:
            usual = grant.spaces[0]
        space = request.state.space = config.space_name(request.query_params.get("space", usual))
        if grant.spaces is not None and space not in grant.spaces:
            raise RefusedError(403, f"This token is only for: {', '.join(grant.spaces)}.")
        if request.scope["path"] == "/metrics" and grant.spaces is not None:
            raise RefusedError(403, "The metrics are of all spaces, so they need a token for all.")
        can_write = grant.can_write and not self._settings.read_only
        return Served(self._spaces, space, can_write=can_write)

    async def _grant(self, request: Request) -> Grant:
        header = request.headers.get("authorization", "")
        if self._spaces.workspace.database.is_shared:
            # It may be slow to answer, or be gone, and must not hold up the other requests.
            return await to_thread.run_sync(self._looked_up, header)
        return self._looked_up(header)

    def _looked_up(self, authorization: str) -> Grant:
        database = self._spaces.workspace.database
        scheme, _, token = authorization.partition(" ")
        if scheme.lower() == "bearer" and (grant := tokens.grant_of(database, token.strip())):
            return grant
        if self._settings.is_loopback and not tokens.are_in_use(database):
            return _ANYONE
        raise RefusedError(
            401,
            "Send a valid token: `Authorization: Bearer …`. See `ripplegraph token create`.",
        )


def _host_of(url: str) -> str:
    try:
        parts = urlsplit(url)
    except ValueError:
        return ""
    return "" if parts.username is not None else parts.hostname or ""


def _check_size(size: int, limit: int) -> None:
    if size > limit:
        raise RefusedError(
            413, f"The body is over {limit // 2**20:,} MB. Send it in several parts."
        )
