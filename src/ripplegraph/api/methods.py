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


class _Method:
    """Becomes a real method when it is first looked at, which loads its operation."""

    def __init__(self, owner: type, name: str) -> None:
        self._owner, self._name = owner, name

    def __get__(self, instance: object, kind: type | None = None) -> Any:
        operation = OPERATIONS[self._name]

        def method(self: Any, *values: Any, **named: Any) -> Any:
            return self._run(operation, _named(operation, values, named))

        async def async_method(self: Any, *values: Any, **named: Any) -> Any:
            return await self._run(operation, _named(operation, values, named))

        made: Callable[..., Any] = method if self._owner is Methods else async_method
        made.__name__ = made.__qualname__ = operation.name
        made.__doc__ = operation.doc
        setattr(self._owner, self._name, made)
        return made.__get__(instance, kind)


for _name in OPERATIONS:
    for _owner in (Methods, AsyncMethods):
        setattr(_owner, _name, _Method(_owner, _name))
