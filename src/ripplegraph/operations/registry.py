"""What an operation is, and the one place where arguments are validated."""

import inspect
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, Literal, TypeVar

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from ripplegraph.model.arguments import Arguments
from ripplegraph.model.errors import ConnectionLostError, InvalidInputError
from ripplegraph.model.shapes import Shape
from ripplegraph.space.handle import Space
from ripplegraph.space.lookalikes import closest

Effect = Literal["read", "add", "change"]
"""`change` can overwrite or end what is stored."""

_ERRORS_LISTED = 5
_OTHER_WORDS = {
    "text": ("content", "query"),
    "limit": ("top_k", "max_results", "max_nodes", "max_facts", "top_n", "last_n"),
    "from": ("source",),
    "to": ("target",),
}
"""What people type for an argument whose name is not like it."""


@dataclass(frozen=True)
class Operation:
    name: str
    doc: str
    arguments: type[Arguments]
    result: type[Shape]
    effect: Effect
    positional: tuple[str, ...]
    """The arguments that Python and the command line also take without their names."""
    is_local: bool
    """It takes a file path or spans all spaces, so no server offers it."""
    function: Callable[[Space, Any], Shape]
    writes_if: str | None = None
    """The argument with which a read also adds to the space."""

    @property
    def summary(self) -> str:
        return self.doc.partition("\n")[0]

    @property
    def why_not_served(self) -> str:
        return (
            f"{self.name} works on local files or on the whole workspace, so it is not served. "
            "Use the command line or ripplegraph.open() where the workspace is."
        )

    @property
    def argument_names(self) -> list[str]:
        """Its own arguments first, and then those that it shares with others."""
        owners = self.arguments.__mro__
        declared = [name for owner in owners for name in inspect.get_annotations(owner)]
        fields = self.arguments.model_fields
        return [name for name in dict.fromkeys([*self.positional, *declared]) if name in fields]

    def __call__(self, space: Space, given: Mapping[str, Any]) -> Shape:
        arguments = self.validated(given)
        try:
            return self.function(space, arguments)
        except ConnectionLostError:
            if self.effect != "read" or self.is_asked_to_write(given):
                raise
        return self.function(space, arguments)

    def is_asked_to_write(self, given: Mapping[str, Any]) -> bool:
        """Of a read. By the validated value, since "yes" and 1 are true too."""
        if not self.writes_if or not isinstance(given, Mapping) or self.writes_if not in given:
            return False
        return bool(getattr(self.validated(given), self.writes_if))

    def validated(self, given: Mapping[str, Any]) -> Arguments:
        if not isinstance(given, Mapping):
            raise InvalidInputError(f"{self.name} takes its arguments as one JSON object.")
        fields = self.arguments.model_fields
        given = {
            key: value for key, value in given.items() if value is not None or key not in fields
        }
        try:
            return self.arguments.model_validate(given)
        except ValidationError as error:
            problems = [self._explain(each) for each in error.errors()[:_ERRORS_LISTED]]
            raise InvalidInputError(f"{self.name}: {' '.join(problems)}") from None

    def _explain(self, error: ErrorDetails) -> str:
        steps = (f"[{step}]" if isinstance(step, int) else f".{step}" for step in error["loc"])
        where = "".join(steps).lstrip(".")
        if error["type"] == "missing":
            return f"`{where}` is required."
        if error["type"] == "extra_forbidden":
            known = self.argument_names
            if len(error["loc"]) > 1:
                nested = self.arguments.model_json_schema().get("$defs", {}).values()
                known = [name for schema in nested for name in schema.get("properties", ())]
            written = str(error["loc"][-1])
            close = [each for each in _OTHER_WORDS.get(written, ()) if each in known]
            close = close or closest(written, known)
            remedy = (
                f"Did you mean `{close[0]}`?" if close else f"Known: {', '.join(known) or 'none'}."
            )
            return f"`{where}` is unknown. {remedy}"
        if error["type"] == "value_error":
            return f"`{where}`: {error['ctx']['error']}" if where else str(error["ctx"]["error"])
        given = error["input"]
        shown = f" (got {str(given)[:60]!r})" if isinstance(given, str | int | float) else ""
        return f"`{where}`: {error['msg']}{shown}."


DECLARED: dict[str, Operation] = {}

_Function = TypeVar("_Function", bound=Callable[[Space, Any], Shape])


def operation(
    effect: Effect, *positional: str, is_local: bool = False, writes_if: str | None = None
) -> Callable[[_Function], _Function]:
    """Register a function `(space, arguments) -> result` under its own name and docstring."""

    def register(function: _Function) -> _Function:
        types, name = function.__annotations__, function.__name__
        doc = inspect.cleandoc(function.__doc__ or name)
        arguments, result = types["arguments"], types["return"]
        DECLARED[name] = Operation(
            name, doc, arguments, result, effect, positional, is_local, function, writes_if
        )
        return function

    return register
