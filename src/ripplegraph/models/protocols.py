"""What the layers above may ask of a model."""

from collections.abc import Callable, Sequence
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]
Progress = Callable[[str, int, int], None]


class Embedder(Protocol):
    name: str
    """Known without loading. Vectors made under different names must not be compared."""

    def embed(self, texts: Sequence[str], *, is_query: bool = False) -> Floats:
        """One unit row for each text, or shape (0, 0) for no texts. Thread-safe."""


class CrossEncoder(Protocol):
    name: str

    def score(self, query: str, texts: Sequence[str]) -> Floats:
        """A logit for each text: the higher, the more relevant. Thread-safe."""
