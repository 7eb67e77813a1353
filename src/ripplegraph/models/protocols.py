"""What the layers above may ask of a model."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol, TypeGuard

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]


class Embedder(Protocol):
    name: str
    """Known without loading. Vectors made under different names must not be compared."""

    def embed(self, texts: Sequence[str], *, is_query: bool = False) -> Floats:
        """One unit row for each text, or shape (0, 0) for no texts. Thread-safe."""


class QueryVectors(NamedTuple):
    whole: Floats
    pieces: Floats
    """The vector of each word piece, in its context."""
    shares: Floats
    """For each word asked about, how much of it each piece is. Zeros if the model lacks it."""


class WordReader(Embedder, Protocol):
    """An embedder that also tells what it made of each word. Only a local model can."""

    def embed_and_sketch(self, texts: Sequence[str]) -> tuple[Floats, list[bytes]]: ...

    def embed_words(self, query: str, words: Sequence[str]) -> QueryVectors: ...


def reads_words(embedder: Embedder) -> TypeGuard[WordReader]:
    return hasattr(embedder, "embed_words")


class CrossEncoder(Protocol):
    name: str

    def score(self, query: str, texts: Sequence[str]) -> Floats:
        """A logit for each text: the higher, the more relevant. Thread-safe."""
