"""Bases on disk: named arrays in one memory-mapped file, published atomically."""

import json
import mmap
import os
import time
import zlib
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path

import numpy as np

from ripplegraph.model.arrays import Array, constant, is_constant
from ripplegraph.store.transaction import Head

_ALIGNMENT = 64
_ABANDONED_AFTER_SECONDS = 3600


class BaseFiles:
    """The files of one index of one space. A name tells its base's version, and its checksum."""

    def __init__(self, folder: Path, name: str, layout: int) -> None:
        self._folder = folder
        self._name = name
        self._ending = f".v{layout}"

    @property
    def builder_lock(self) -> Path:
        self._folder.mkdir(parents=True, exist_ok=True)
        return self._folder / f"{self._name}.lock"

    def newest_first(self) -> list[tuple[int, str, Path]]:
        """The version, the token and the path of each base."""
        return sorted(
            (each for each in self._all() if each[2].suffix == self._ending), reverse=True
        )

    def write(self, head: Head, arrays: Mapping[str, Array]) -> Path:
        self._folder.mkdir(parents=True, exist_ok=True)
        stem = f"{self._name}-{head.version}-{head.token}-{os.urandom(4).hex()}"
        unfinished = self._folder / f"{stem}.part"
        contents: dict[str, tuple[str, int, int | None, object]] = {}
        try:
            with unfinished.open("wb") as file:
                for name, array in arrays.items():
                    if is_constant(array):
                        contents[name] = (array.dtype.str, len(array), None, array[0].item())
                    else:
                        contents[name] = (array.dtype.str, len(array), file.tell(), None)
                        file.write(np.ascontiguousarray(array).data)
                        file.write(bytes(-file.tell() % _ALIGNMENT))
                # The table of contents comes last, so a file cut short does not parse.
                file.write(b"\n" + json.dumps({"head": head, "arrays": contents}).encode())
                file.flush()
                os.fsync(file.fileno())
            return unfinished.rename(self._folder / f"{stem}-{_checksum(unfinished)}{self._ending}")
        finally:
            unfinished.unlink(missing_ok=True)

    @staticmethod
    def read(path: Path) -> tuple[Head, dict[str, Array]]:
        """Raises OSError or ValueError if the file is gone or damaged."""
        with path.open("rb") as file:
            mapped = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
        contents = json.loads(mapped[mapped.rfind(b"\n") :])
        return Head(*contents["head"]), {
            name: constant(value, count, dtype)
            if offset is None
            else np.frombuffer(mapped, dtype, count, offset)
            for name, (dtype, count, offset, value) in contents["arrays"].items()
        }

    def sweep(self, in_use: Head) -> None:
        """Delete older bases, and what a killed builder or another database left behind."""
        for version, token, path in self._all():
            # Windows refuses to delete a mapped file; a later sweep gets it.
            with suppress(OSError):
                is_in_use = token == in_use.token and path.suffix == self._ending
                if not is_in_use and (version < in_use.version or is_abandoned(path)):
                    path.unlink()

    def _all(self) -> Iterator[tuple[int, str, Path]]:
        return bases(self._folder, self._name)


def wait_for_builders(folder: Path) -> None:
    from filelock import FileLock

    for lock in folder.glob("*.lock"):
        with FileLock(lock):
            pass


def bases(folder: Path, name: str = "*") -> Iterator[tuple[int, str, Path]]:
    """The version, the token and the path of each, finished or not."""
    for path in folder.glob(f"{name}-*-*-*"):
        _, version, token, *_ = path.stem.split("-")
        if version.isdecimal():
            yield int(version), token, path


def has_checksum(path: Path) -> bool:
    """A base gets one when it is finished."""
    return path.stem.count("-") == 4


def is_abandoned(path: Path) -> bool:
    """Whether it has lain for so long that no writer can still be at it."""
    try:
        return time.time() - path.stat().st_mtime > _ABANDONED_AFTER_SECONDS
    except FileNotFoundError:
        return False


def is_intact(path: Path) -> bool:
    """It reads the whole file, so opening a base does not ask."""
    return path.stem.endswith(f"-{_checksum(path)}")


def _checksum(path: Path) -> str:
    checksum = 0
    with path.open("rb") as file:
        while chunk := file.read(1 << 20):
            checksum = zlib.crc32(chunk, checksum)
    return f"{checksum:08x}"
