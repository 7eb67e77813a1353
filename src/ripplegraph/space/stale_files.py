"""Index files that fit no version of their space, or that their builder never finished."""

import re
from pathlib import Path

from ripplegraph.index.files import bases, has_checksum, is_abandoned
from ripplegraph.store import spaces
from ripplegraph.store.database import Connection, Database, key_of_digest


def find(database: Database, folder: Path) -> list[Path]:
    """Those of an import that has yet to commit are among them."""
    if not (re.fullmatch("[0-9a-f]{24}", folder.name) and any(bases(folder))):
        return []
    with database.read(space=key_of_digest(folder.name)) as connection:
        return _stale(connection, folder)


def delete(database: Database, folder: Path, patience: float | None = None) -> int:
    """Under the space's lock, since an import writes its index before it commits."""
    if not find(database, folder):
        return 0
    with database.write(patience=patience, space=key_of_digest(folder.name)) as connection:
        for path in (paths := _stale(connection, folder)):
            path.unlink(missing_ok=True)
    return len(paths)


def _stale(connection: Connection, folder: Path) -> list[Path]:
    present = list(bases(folder))
    known = spaces.tokens_of(connection, folder.name, [version for version, *_ in present])
    return [
        path
        for version, token, path in present
        if known.get(version) != token or (not has_checksum(path) and is_abandoned(path))
    ]
