"""Writing a file so that it is replaced only when it is complete."""

import gzip
import io
import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import BinaryIO, cast

from ripplegraph.model.errors import InvalidInputError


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
def writing(path: Path) -> Iterator[BinaryIO]:
    """The same, gzipped if the name says so."""
    with replacing(path) as file:
        if path.suffix.lower() != ".gz":
            yield file
            return
        zipped = gzip.GzipFile("", "wb", compresslevel=3, fileobj=file, mtime=0)
        with io.BufferedWriter(cast(io.RawIOBase, zipped), 1 << 18) as buffered:
            yield buffered


def write_lists(file: BinaryIO, nodes: Iterable[bytes], edges: Iterable[bytes]) -> None:
    """The rest of a JSON document, with one node or edge on each line."""
    for name, items in ((b"nodes", nodes), (b"edges", edges)):
        file.write(b',\n"%s": [' % name)
        for at, item in enumerate(items):
            file.write((b",\n" if at else b"\n") + item)
        file.write(b"\n]")
    file.write(b"}\n")
