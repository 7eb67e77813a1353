"""The check on everything that an embedder returns."""

from typing import Any

import numpy as np

from ripplegraph.model.errors import ModelUnavailableError
from ripplegraph.models.protocols import Floats


class VectorCheck:
    """Turns one model's answers into unit rows of one width."""

    def __init__(self, name: str) -> None:
        self._name = name
        self._width: int | None = None

    def unit_rows(self, answer: Any, count: int) -> Floats:
        """A row of zeros has no direction and stays as it is, similar to nothing."""
        try:
            rows = np.array(answer, np.float64)
        except (TypeError, ValueError, RuntimeError, OverflowError):
            raise self._refusal("something other than rows of numbers") from None
        if rows.ndim != 2 or len(rows) != count or not rows.size:
            raise self._refusal(f"shape {rows.shape} for {count} text(s)")
        if not np.isfinite(rows).all():
            raise self._refusal("NaN or infinity")
        self._width = self._width or rows.shape[1]
        if rows.shape[1] != self._width:
            raise self._refusal(f"vectors of width {rows.shape[1]} after some of {self._width}")
        lengths = np.linalg.norm(rows, axis=1, keepdims=True)
        np.divide(rows, lengths, out=rows, where=lengths > 0)
        return rows.astype(np.float32)

    def _refusal(self, what: str) -> ModelUnavailableError:
        return ModelUnavailableError(
            f"The embedder {self._name!r} returned {what}. It must return one vector of finite "
            "numbers for each text, all of the same width."
        )


def no_vectors() -> Floats:
    return np.empty((0, 0), np.float32)
