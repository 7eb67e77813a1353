"""A profile's tools: their descriptions, and calling one so that any failure is a reply."""

import json
from collections.abc import Mapping
from typing import Any, Literal

from ripplegraph.agents import skill
from ripplegraph.agents.profiles import BUDGET, PROFILES, Profile, offered
from ripplegraph.agents.replies import Reply, reply_to
from ripplegraph.api.graph import Client
from ripplegraph.model.errors import Error, InvalidInputError
from ripplegraph.operations import Operation, operation_named

_LEAST_BUDGET = 1000
_CHARACTERS_PER_TOKEN = 6
"""Of a recall's reply, with the headings of its memories."""


class Toolbox:
    """`budget` is the most characters of text in a reply."""

    def __init__(
        self, profile: Profile = "default", *, read_only: bool = False, budget: int = BUDGET
    ) -> None:
        if budget < _LEAST_BUDGET:
            raise InvalidInputError(f"A reply needs a budget of {_LEAST_BUDGET:,} or more.")
        self.tools = offered(profile, read_only=read_only)
        self._profile, self._budget, self._read_only = profile, budget, read_only

    @property
    def instructions(self) -> str:
        return skill.summary()

    def schemas(self, style: Literal["openai", "anthropic"] = "openai") -> list[dict[str, Any]]:
        """As the `tools` of a chat API."""
        if style not in ("openai", "anthropic"):
            raise InvalidInputError(f"{style!r} is not a style of tools. Use openai or anthropic.")
        key = "parameters" if style == "openai" else "input_schema"
        own = [{"name": n, "description": text, key: schema} for n, text, schema, _ in self.tools]
        return (
            [{"type": "function", "function": each} for each in own] if style == "openai" else own
        )

    def call(self, graph: Client, name: str, arguments: Mapping[str, Any] | str | None) -> Reply:
        """The arguments may be JSON text, as chat APIs give them."""
        try:
            operation, given = self._named(name), _parsed(arguments)
            if operation.is_asked_to_write(given):
                self._require_adding(operation)
            if name == "recall" and given.get("max_tokens") is None:
                given["max_tokens"] = self._budget // _CHARACTERS_PER_TOKEN
            return reply_to(operation, given, graph.call(name, given), self._budget)
        except Error as error:
            return Reply(str(error)[: self._budget], {}, is_error=True)

    def _require_adding(self, operation: Operation) -> None:
        """A tool that was listed as one that only reads must never write."""
        if any(tool.name == operation.name and tool.effect == "read" for tool in self.tools):
            why = (
                "this connection is read-only"
                if self._read_only
                else "the setting research_providers was empty when these tools were listed"
            )
            raise InvalidInputError(
                f"`{operation.writes_if}` writes, and {why}. Leave it out, or tell the user."
            )

    def _named(self, name: str) -> Operation:
        operation = operation_named(name)
        if any(tool.name == name for tool in self.tools):
            return operation
        if operation.is_local:
            raise InvalidInputError(operation.why_not_served)
        if name in PROFILES[self._profile]:
            raise InvalidInputError(
                f"{name} writes, and this connection is read-only. Tell the user."
            )
        wider = next(each for each, names in PROFILES.items() if name in names)
        raise InvalidInputError(
            f"{name} is not in the profile {self._profile}. Use the tools that are listed, or tell "
            f"the user that the profile {wider} has it."
        )


def _parsed(arguments: Mapping[str, Any] | str | None) -> dict[str, Any]:
    try:
        given = json.loads(arguments) if isinstance(arguments, str) and arguments else arguments
    except (ValueError, RecursionError) as error:
        raise InvalidInputError(f"The arguments are not JSON ({error}). Send them again.") from None
    if given and not isinstance(given, Mapping):
        raise InvalidInputError("Give the arguments as one JSON object.")
    return dict(given or {})
