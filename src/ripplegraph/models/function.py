"""A user's own function as an embedder."""

import threading
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from ripplegraph.model.errors import ModelUnavailableError
from ripplegraph.models.protocols import Floats
from ripplegraph.models.vectors import VectorCheck, no_vectors


class FunctionEmbedder:
    def __init__(self, function: Callable[[list[str]], Any]) -> None:
        self.name = _name_of(function)
        self._function = function
        self._check = VectorCheck(self.name)
        # The function need not be thread-safe.
        self._turn = threading.Lock()

    def embed(self, texts: Sequence[str], *, is_query: bool = False) -> Floats:
        if not texts:
            return no_vectors()
        with self._turn:
            try:
                answer = self._function(list(texts))
            except Exception as error:
                raise ModelUnavailableError(
                    f"The embedder {self.name!r} raised {type(error).__name__}: {error}. It must "
                    "take a list of texts and return one vector for each."
                ) from error
            return self._check.unit_rows(answer, len(texts))


def _name_of(function: Any) -> str:
    name = getattr(function, "name", None)
    if isinstance(name, str) and name:
        return name
    if isinstance(function, partial):
        return _name_of(function.func)
    named = function if hasattr(function, "__qualname__") else type(function)
    return f"{getattr(named, '__module__', None)}.{named.__qualname__}"
