"""A list that waits on disk, so that an import's texts and vectors need not fit in memory."""

import pickle
from collections.abc import Iterator
from tempfile import SpooledTemporaryFile
from typing import Generic, TypeVar

from ripplegraph.model.errors import StoreError

_Item = TypeVar("_Item")
_KEPT_IN_MEMORY = 1 << 24
_ITEMS_IN_A_BATCH = 5000
_BYTES_IN_A_BATCH = 1 << 23


class Spool(Generic[_Item]):
    def __init__(self) -> None:
        self._file = SpooledTemporaryFile(_KEPT_IN_MEMORY)  # noqa: SIM115 - until `close`
        self._count = 0

    def __len__(self) -> int:
        return self._count

    def add(self, item: _Item) -> None:
        try:
            pickle.dump(item, self._file)
        except OSError as error:
            raise StoreError(
                f"The folder for temporary files failed: {error.strerror}. Nothing was imported. "
                "Make room there, or set TMPDIR to another."
            ) from error
        self._count += 1

    def batches(self) -> Iterator[list[_Item]]:
        self._file.seek(0)
        batch, began = [], 0
        for left in reversed(range(self._count)):
            batch.append(pickle.load(self._file))
            is_large = self._file.tell() - began > _BYTES_IN_A_BATCH
            if is_large or not left or len(batch) == _ITEMS_IN_A_BATCH:
                yield batch
                batch, began = [], self._file.tell()

    def close(self) -> None:
        self._file.close()
