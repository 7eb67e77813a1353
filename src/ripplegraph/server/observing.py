"""A log line and metrics for each request. Neither holds anything that a caller stored or asked."""

import json
import logging
import time
import traceback
from collections.abc import Callable
from pathlib import Path

from starlette.requests import ClientDisconnect
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from ripplegraph.model.errors import Error
from ripplegraph.model.time import format_time
from ripplegraph.server.failures import RefusedError, answer_to, name_of
from ripplegraph.server.metrics import Metrics

_log = logging.getLogger("ripplegraph.server")
_METHODS = ("GET", "POST", "PATCH", "DELETE", "HEAD", "OPTIONS", "PUT")
_FIXED_PATHS = ("/mcp", "/health", "/metrics")


def log_as_json(**on_each_line: object) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_JsonLines(on_each_line))
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    # The SDK's warnings quote the messages that they are about.
    logging.getLogger("mcp").setLevel(logging.CRITICAL)
    _log.setLevel(logging.INFO)


class _JsonLines(logging.Formatter):
    def __init__(self, on_each_line: dict[str, object]) -> None:
        super().__init__()
        self._on_each_line = on_each_line

    def format(self, record: logging.LogRecord) -> str:
        entry = {"time": format_time(int(record.created * 1e6)), "level": record.levelname.lower()}
        entry |= getattr(record, "fields", None) or {"message": record.getMessage()}
        if record.exc_info and (error := record.exc_info[1]):
            # Where it failed, but not its message, which may quote a memory.
            frames = traceback.extract_tb(error.__traceback__)
            where = " < ".join(f"{Path(each.filename).name}:{each.lineno}" for each in frames[::-1])
            entry |= {"exception": type(error).__name__, "at": where}
        return json.dumps(entry | self._on_each_line)


class Observer:
    """Also the last resort: any exception becomes an answer without its details."""

    def __init__(self, app: ASGIApp, metrics: Metrics, hide: Callable[[str], str]) -> None:
        self._app, self._metrics, self._hide = app, metrics, hide

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        began, status, state = time.perf_counter(), 0, scope.setdefault("state", {})

        async def noting(message: Message) -> None:
            nonlocal status
            status = message.get("status", status)
            await send(message)

        with self._metrics.active.track_inprogress():
            try:
                await self._app(scope, receive, noting)
            except ClientDisconnect:
                status = 499
            except Exception as error:
                if not isinstance(error, Error | RefusedError):
                    _log.exception("A request failed.")
                state["error"] = name_of(error)
                if not status:
                    await answer_to(error, self._hide)(scope, receive, noting)
        seconds = time.perf_counter() - began
        route = state.get("route") or (scope["path"] if scope["path"] in _FIXED_PATHS else "other")
        method = scope["method"] if scope["method"] in _METHODS else "other"
        self._metrics.count(method, route, status, seconds)
        fields = {
            "method": method,
            "route": route,
            "status": status,
            "ms": round(1000 * seconds, 1),
        }
        fields |= {key: state[key] for key in ("space", "token", "error") if state.get(key)}
        return _log.info("request", extra={"fields": fields})
