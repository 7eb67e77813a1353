"""A backup is an SQLite file, followed by a checksum that SQLite itself ignores.

SQLite's own check covers the structure of a file, and would pass a changed byte in a text.
"""

import hashlib
import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import BinaryIO

from ripplegraph.model.errors import DamagedError, InvalidInputError, StoreError
from ripplegraph.store.database import refuse_if_newer
from ripplegraph.store.sqlite import schema

_SQLITE = b"SQLite format 3\0"
_SEAL = b"\nRipplegraph backup, SHA-256: "
_SEAL_SIZE = len(_SEAL) + 64
_CHUNK = 1 << 20


def write(raw: sqlite3.Connection, path: Path) -> None:
    """Into an empty file. Only live rows are copied, so no deleted text goes along."""
    raw.execute("VACUUM INTO ?", (str(path),))
    _finish(path)


@contextmanager
def filling(path: Path) -> Iterator[sqlite3.Connection]:
    """An empty file as a backup with no rows yet, for those of another database."""
    try:
        with closing(sqlite3.connect(path, isolation_level=None)) as raw:
            for sql in ("PRAGMA page_size = 8192", "PRAGMA journal_mode = OFF", "BEGIN"):
                raw.execute(sql)
            schema.migrate(raw, "main")
            yield raw
            raw.commit()
    except sqlite3.DatabaseError as error:
        raise StoreError(f"No backup was made: {error}. Check that the disk has room.") from error
    _finish(path)


def _finish(path: Path) -> None:
    with closing(reading(path, "immutable=1")) as copy:
        if faults := schema.faults(copy, "main"):
            raise DamagedError(
                f"The database is damaged ({faults[0]}), so no backup was made. Keep the backups "
                "that you have, and run `ripplegraph doctor`."
            )
    with path.open("r+b") as file:
        file.write(_seal(file, path.stat().st_size))


@contextmanager
def checked_copy(path: Path) -> Iterator[sqlite3.Connection]:
    """The backup in the present format, in a nameless file that not even a kill leaves behind."""
    try:
        has_checksum = _check_bytes(path)
        # A plain copy of a workspace has its latest writes in the log beside it.
        has_log = not has_checksum and has_unmerged_log(path)
    except OSError as error:
        raise InvalidInputError(f"Cannot read {path}: {error.strerror}.") from None
    with closing(sqlite3.connect("", isolation_level=None)) as copy:
        try:
            with closing(reading(path, "mode=ro" if has_log else "immutable=1")) as original:
                refuse_if_newer(path, "main", version := schema.version_of(original))
                if version < 1 or schema.missing(original, "main"):
                    raise _not_ours(path)
                original.backup(copy)
            if faults := schema.faults(copy, "main"):
                raise _damaged(path, faults[0])
            copy.execute("PRAGMA secure_delete = ON")
            schema.migrate(copy, "main")
        except sqlite3.DatabaseError as error:
            if schema.is_damage(error):
                raise _damaged(path, str(error)) from None
            raise StoreError(
                f"{path} could not be copied to the folder for temporary files: {error}. Nothing "
                "was changed. Make room on that disk, or set TMPDIR to another."
            ) from error
        yield copy


def is_sealed(path: Path) -> bool:
    with path.open("rb") as file:
        return _end_of(file)[1].startswith(_SEAL)


def has_unmerged_log(path: Path) -> bool:
    try:
        return Path(f"{path}-wal").stat().st_size > 0
    except FileNotFoundError:
        return False


def reading(path: Path, option: str) -> sqlite3.Connection:
    return sqlite3.connect(f"{path.absolute().as_uri()}?{option}", uri=True)


def _check_bytes(path: Path) -> bool:
    """Returns whether it has a checksum."""
    if path.exists() and not path.is_file():
        raise _not_ours(path)
    with path.open("rb") as file:
        start = file.read(len(_SQLITE))
        size, seal = _end_of(file)
        if seal.startswith(_SEAL):
            if seal != _seal(file, size):
                raise _damaged(path, "its bytes do not match its checksum")
            return True
    if start != _SQLITE:
        raise _not_ours(path)
    if (size + len(seal)) % 512:
        raise _damaged(path, "its end is missing or changed")
    return False


def _end_of(file: BinaryIO) -> tuple[int, bytes]:
    """Where a seal would start, and what is there."""
    return file.seek(max(file.seek(0, os.SEEK_END) - _SEAL_SIZE, 0)), file.read()


def _seal(file: BinaryIO, size: int) -> bytes:
    """Of the first `size` bytes."""
    file.seek(0)
    digest = hashlib.sha256()
    for at in range(0, size, _CHUNK):
        digest.update(file.read(min(_CHUNK, size - at)))
    return _SEAL + digest.hexdigest().encode()


def _not_ours(path: Path) -> InvalidInputError:
    return InvalidInputError(
        f"{path} is not a Ripplegraph backup. Nothing was changed. Give a file that `backup` "
        "wrote; an exported file is read by `import`."
    )


def _damaged(path: Path, fault: str) -> InvalidInputError:
    return InvalidInputError(
        f"{path} is damaged: {fault}. Nothing was changed. Restore another backup."
    )
