"""One method for each operation. Editors and type checkers read the generated `methods.pyi`."""

from collections.abc import Callable, Mapping
from typing import Any

from ripplegraph.model.errors import InvalidInputError
from ripplegraph.operations import OPERATIONS, Operation


class Methods:
    pass


class AsyncMethods:
    pass


def _named(
    operation: Operation, values: tuple[Any, ...], named: Mapping[str, Any]
) -> dict[str, Any]:
    unnamed = dict(zip(operation.positional, values, strict=False))
    if len(unnamed) < len(values) or unnamed.keys() & named.keys():
        allowed = ", ".join(operation.positional) or "nothing"
        raise InvalidInputError(
            f"{operation.name} takes {allowed} by position, once. Name the rest."
        )
    return {**unnamed, **named}


def _methods(operation: Operation) -> dict[type, Callable[..., Any]]:
    def method(self: Any, *values: Any, **named: Any) -> Any:
        return self._run(operation, _named(operation, values, named))

    async def async_method(self: Any, *values: Any, **named: Any) -> Any:
        return await self._run(operation, _named(operation, values, named))

    return {Methods: method, AsyncMethods: async_method}


for _operation in OPERATIONS.values():
    for _owner, _method in _methods(_operation).items():
        _method.__name__ = _method.__qualname__ = _operation.name
        _method.__doc__ = _operation.doc
        setattr(_owner, _operation.name, _method)
