"""Models that run in this process: found by name, loaded at first use, and shared."""

import os
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache, partial
from pathlib import Path
from typing import Any, TypeVar

import numpy as np

from ripplegraph.model.errors import ModelUnavailableError
from ripplegraph.model.progress import Progress
from ripplegraph.models import hub
from ripplegraph.models.encoders import PairEncoder, SentenceEncoder
from ripplegraph.models.folder import Folder, UnsuitableError
from ripplegraph.models.protocols import Floats, QueryVectors
from ripplegraph.models.runtime import map_texts
from ripplegraph.models.vectors import VectorCheck, no_vectors

_MOST_LOADED = 4
_Encoder = TypeVar("_Encoder")


class LocalEmbedder:
    def __init__(self, spec: str, progress: Progress | None) -> None:
        self.name = _name_of(spec)
        self._progress = progress
        self._check = VectorCheck(self.name)

    def embed(self, texts: Sequence[str], *, is_query: bool = False) -> Floats:
        if not texts:
            return no_vectors()
        with _explaining(self.name):
            encoder = _shared(SentenceEncoder, self.name, self._progress)
            vectors = map_texts(partial(encoder.vector, is_query=is_query), texts)
        return self._check.unit_rows(vectors, len(texts))

    def embed_and_sketch(self, texts: Sequence[str]) -> tuple[Floats, list[bytes]]:
        with _explaining(self.name):
            encoder = _shared(SentenceEncoder, self.name, self._progress)
            vectors, sketches = zip(*map_texts(encoder.vector_and_sketch, texts), strict=True)
        return self._check.unit_rows(vectors, len(texts)), list(sketches)

    def embed_words(self, query: str, words: Sequence[str]) -> QueryVectors:
        with _explaining(self.name):
            found = _shared(SentenceEncoder, self.name, self._progress).query_vectors(query, words)
        return found._replace(whole=self._check.unit_rows([found.whole], 1)[0])


class LocalCrossEncoder:
    def __init__(self, spec: str, progress: Progress | None) -> None:
        self.name = _name_of(spec)
        self._progress = progress

    def score(self, query: str, texts: Sequence[str]) -> Floats:
        if not texts:
            return np.empty(0, np.float32)
        with _explaining(self.name):
            encoder = _shared(PairEncoder, self.name, self._progress)
            return np.array(map_texts(partial(encoder.logit, query), texts), np.float32)


class _Slot:
    def __init__(self) -> None:
        self.loading = threading.Lock()
        self.encoder: Any = None


_finding = threading.Lock()


@lru_cache(_MOST_LOADED)
def _slot(kind: object, name: str) -> _Slot:
    return _Slot()


def _shared(kind: Callable[[Folder], _Encoder], name: str, progress: Progress | None) -> _Encoder:
    with _finding:
        slot = _slot(kind, name)
    with slot.loading:
        if slot.encoder is None:
            slot.encoder = kind(Folder(name, _path_of(name, progress)))
        encoder: _Encoder = slot.encoder
        return encoder


def _name_of(spec: str) -> str:
    """A folder's absolute path, or a hub name as it is."""
    path = os.path.expanduser(spec)  # noqa: PTH111 - Path's raises on an unknown user.
    is_folder = spec.startswith((".", "~")) or os.path.isdir(path)  # noqa: PTH112
    return os.path.realpath(path) if is_folder else spec


def _path_of(name: str, progress: Progress | None) -> Path:
    path = Path(name)
    if not path.is_absolute():
        return hub.fetch(name, progress)
    if not path.is_dir():
        raise ModelUnavailableError(
            f"The model folder {name!r} does not exist. Give the folder that holds the model's "
            "config.json, or a hub name such as 'owner/model'."
        )
    return path


@contextmanager
def _explaining(name: str) -> Iterator[None]:
    try:
        yield
    except ModelUnavailableError:
        raise
    except UnsuitableError as error:
        raise ModelUnavailableError(error.explained(name)) from error
    except Exception as error:  # onnxruntime's errors have no narrower base.
        raise ModelUnavailableError(
            f"The model {name!r} failed ({type(error).__name__}: {error}). If its files are "
            "damaged, delete them and fetch them again; otherwise choose another model."
        ) from error
