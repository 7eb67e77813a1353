"""Errors as HTTP answers."""

from collections.abc import Callable

from starlette.responses import JSONResponse

from ripplegraph.model import errors
from ripplegraph.model.shapes import Shape


class Failure(Shape):
    detail: str
    error: str
    """The name of the exception that Python would raise."""


class RefusedError(Exception):
    """A request that is turned away before any operation sees it."""

    def __init__(self, status: int, detail: str) -> None:
        super().__init__(detail)
        self.status = status


STATUSES: dict[type[errors.Error], int] = {
    errors.InvalidInputError: 422,
    errors.AccessDeniedError: 403,
    errors.NotFoundError: 404,
    errors.AmbiguousError: 409,
    errors.BusyError: 503,
    errors.ModelUnavailableError: 503,
    errors.UnreachableError: 503,
    errors.StoreError: 500,
}
"""503 says that nothing was stored. A proxy may repeat such a request, so no doubt has it."""
_KINDS: dict[int, type[errors.Error]] = {
    401: errors.AccessDeniedError,
    403: errors.AccessDeniedError,
    404: errors.NotFoundError,
    500: errors.StoreError,
}


def answer_to(error: Exception, hide: Callable[[str], str]) -> JSONResponse:
    if isinstance(error, errors.Error):
        status = next((STATUSES[kind] for kind in type(error).__mro__ if kind in STATUSES), 500)
        return failure(status, hide(str(error)), type(error))
    if isinstance(error, RefusedError):
        return failure(error.status, str(error))
    return failure(500, "The server failed. Its log says where.")


def name_of(error: Exception) -> str:
    """For the log, which calls a refusal what its answer does."""
    return (_kind_of(error.status) if isinstance(error, RefusedError) else type(error)).__name__


def failure(status: int, detail: str, kind: type[errors.Error] | None = None) -> JSONResponse:
    kind = kind or _kind_of(status)
    body = Failure(detail=detail.encode(errors="replace").decode(), error=kind.__name__)
    headers = {"WWW-Authenticate": "Bearer"} if status == 401 else None
    return JSONResponse(body.model_dump(), status, headers)


def _kind_of(status: int) -> type[errors.Error]:
    return _KINDS.get(status, errors.InvalidInputError)
