"""Writing a file so that it is replaced only when it is complete."""

import gzip
import io
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import BinaryIO, Protocol, cast

from ripplegraph.model.errors import InvalidInputError


class Outcome(Protocol):
    entities: int
    facts: int
    memories: int
    notes: list[str]


@contextmanager
def replacing(path: Path, permissions: int = 0o666) -> Iterator[BinaryIO]:
    path = Path(os.path.realpath(path.expanduser()))
    unfinished = path.parent / f".{path.name[:100]}.{os.urandom(4).hex()}.part"
    try:
        if os.path.lexists(path) and not path.is_file():
            raise OSError(0, "it is not an ordinary file")
        try:
            with open(unfinished, "xb", opener=partial(os.open, mode=permissions)) as file:
                yield file
                file.flush()
                os.fsync(file.fileno())
            unfinished.replace(path)
        finally:
            unfinished.unlink(missing_ok=True)
    except OSError as error:
        raise InvalidInputError(
            f"Cannot write {path}: {error.strerror}. It was not changed. Choose another path."
        ) from None


@contextmanager
def writing(path: Path, outcome: Callable[[], Outcome]) -> Iterator[BinaryIO]:
    """The same for an export: gzipped if the name says so, and never nothing for something."""
    with replacing(path) as file:
        if path.suffix.lower() == ".gz":
            zipped = gzip.GzipFile("", "wb", compresslevel=3, fileobj=file, mtime=0)
            with io.BufferedWriter(cast(io.RawIOBase, zipped), 1 << 18) as buffered:
                yield buffered
        else:
            yield file
        written, old = outcome(), path.expanduser()
        is_empty = not (written.entities or written.facts or written.memories)
        if is_empty and old.exists() and old.stat().st_size > file.tell():
            raise InvalidInputError(
                f"The export would hold nothing, so {path} was not replaced. "
                + "".join(f"{note} " for note in written.notes)
                + "Check the filters and the format, or remove the file first."
            )
