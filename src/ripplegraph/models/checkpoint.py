"""Reads safetensors: a header's length, that JSON header, then raw little-endian tensors."""

import json
from pathlib import Path
from typing import Any

import numpy as np

from ripplegraph.model.arrays import Array
from ripplegraph.models.folder import UnsuitableError
from ripplegraph.models.protocols import Floats

_STORED_AS = {"F32": "<f4", "F16": "<f2", "BF16": "<u2"}


class Checkpoint:
    """The file is mapped, so the rows of a large vocabulary cost no memory until they are read."""

    def __init__(self, path: Path, *, without_prefix: str) -> None:
        data = np.asarray(np.memmap(path, np.uint8, "r"))
        start = 8 + int.from_bytes(data[:8].tobytes(), "little")
        if start > len(data):
            raise UnsuitableError(f"its {path.name} is damaged")
        self._data = data[start:]
        self._entries = {
            name.removeprefix(without_prefix): entry
            for name, entry in json.loads(data[8:start].tobytes()).items()
        }

    def read(self, name: str, rows: Any = ...) -> Floats:
        entry = self._entries.get(name)
        if entry is None or entry["dtype"] not in _STORED_AS:
            raise UnsuitableError(f"its checkpoint has no tensor of floats called {name}")
        first, end = entry["data_offsets"]
        stored = self._data[first:end].view(_STORED_AS[entry["dtype"]])
        values: Array = stored.reshape(entry["shape"])[rows]
        if entry["dtype"] == "BF16":
            return (values.astype(np.uint32) << 16).view(np.float32)
        return values.astype(np.float32, copy=False)
