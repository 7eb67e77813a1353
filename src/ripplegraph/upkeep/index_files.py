"""Index files against the store: which of the two is damaged."""

from pathlib import Path

import numpy as np

from ripplegraph.index.adjacency.snapshot import Adjacency
from ripplegraph.index.files import BaseFiles, bases, has_checksum, is_intact
from ripplegraph.model.statements import STORED_COLUMNS
from ripplegraph.store import statements
from ripplegraph.store.transaction import Transaction

_CHUNK = 100_000
_ADJACENCY = f"{Adjacency.name}-*.v{Adjacency.layout}"


def faults(tx: Transaction, folder: Path) -> tuple[list[str], list[str]]:
    """What is wrong with the files, and what the sound ones show to be wrong with the store."""
    of_files, of_store = [], []
    if not tx.descends_from(tx.head.version, tx.head.token):
        of_files.append("The list of versions lacks the latest, so no index can be kept.")
    for path in _in_use(tx, folder):
        try:
            if not is_intact(path):
                of_files.append(f"The index file {path} does not match its checksum.")
            elif path.match(_ADJACENCY) and not _agrees(tx, path):
                of_store.append(
                    f"Statements have changed or gone since the index file {path} was built. If "
                    "you edited the database on purpose, delete that file."
                )
        except FileNotFoundError:
            continue  # Another process has put a newer one in its place.
        except OSError as error:
            of_files.append(f"The index file {path} cannot be read: {error.strerror}.")
    return of_files, of_store


def _in_use(tx: Transaction, folder: Path) -> list[Path]:
    return [
        path
        for version, token, path in sorted(bases(folder))
        if has_checksum(path) and tx.descends_from(version, token)
    ]


def _agrees(tx: Transaction, path: Path) -> bool:
    index = Adjacency.from_arrays(*BaseFiles.read(path))
    indexed = index.layers.base.rows
    for first in range(0, index.head.statements, _CHUNK):
        last = min(first + _CHUNK, index.head.statements)
        stored = index.redirects.applied(statements.read(tx, first, last))
        within = slice(*indexed.num.searchsorted(np.array([first, last], np.int32)))
        for name in STORED_COLUMNS:
            if not np.array_equal(stored.columns[name], indexed.columns[name][within]):
                return False
    return True
