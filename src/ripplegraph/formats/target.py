"""Writing a file so that it is replaced only when it is complete."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from ripplegraph.model.errors import InvalidInputError


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    path = path.expanduser().resolve()
    unfinished = path.parent / f".{path.name[:100]}.{os.urandom(4).hex()}.part"
    try:
        try:
            with unfinished.open("xb") as file:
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
