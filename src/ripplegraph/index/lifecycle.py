"""Keeps an index in step with its space: replays the tail, folds it in, and shares bases."""

import logging
import threading
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, Generic, Protocol, Self, TypeVar

from ripplegraph.index.files import BaseFiles
from ripplegraph.model.arrays import Array
from ripplegraph.store.transaction import Head, Transaction

FILES_FROM = 20_000
"""Rows. A smaller index lives in memory alone."""
MAX_TAIL = 16_000
"""Rows and versions. A longer tail is folded into a new base."""
_MIN_TAIL = 256

_log = logging.getLogger(__name__)


class Index(Protocol):
    """An immutable view of a space at one version."""

    @property
    def name(self) -> str: ...

    @property
    def layout(self) -> int:
        """Raise this when the arrays change, and old files are rebuilt."""

    @property
    def head(self) -> Head: ...

    @property
    def base_head(self) -> Head: ...

    @property
    def is_mapped(self) -> bool: ...

    @property
    def tail_size(self) -> int: ...

    def size_at(self, head: Head) -> int: ...

    def from_arrays(self, head: Head, arrays: Mapping[str, Array]) -> Self: ...

    def to_arrays(self) -> Mapping[str, Array]: ...

    def caught_up(self, tx: Transaction, head: Head) -> Self: ...

    def folded(self) -> Self: ...


IndexT = TypeVar("IndexT", bound=Index)
IsAncestor = Callable[[int, str], bool]
"""Whether the space, as it is now, descends from the version with this token."""


class Keeper(Generic[IndexT]):
    """One index of one space in one process. Safe to share between threads."""

    def __init__(self, empty: IndexT, folder: Path, is_ancestor: IsAncestor) -> None:
        self._is_ancestor = is_ancestor
        self.latest: IndexT | None = None
        self._empty = empty
        self._files = BaseFiles(folder, empty.name, empty.layout)
        self._can_write_files = True
        self._folding: threading.Thread | None = None

    def at(self, tx: Transaction, head: Head, earlier: IndexT | None) -> IndexT:
        """The index at a committed `head`. `earlier` is what `latest` was before `tx` began."""
        if earlier and earlier.head == head and not self._is_overgrown(earlier):
            return earlier
        if earlier and not tx.descends_from(earlier.head.version, earlier.head.token):
            earlier = None
        if earlier is None or self._is_overgrown(earlier, head):
            earlier = self._from_file(tx, earlier.base_head.version if earlier else 0) or earlier
        if earlier is None and self._needs_file(head):
            with self._one_builder(wait=True):
                earlier = self._from_file(tx, 0)
                earlier = earlier or self.prepared(self._empty.caught_up(tx, head))
        index = self.prepared((earlier or self._empty).caught_up(tx, head))
        self.keep(index)
        return index

    def prepared(self, index: IndexT) -> IndexT:
        """The index with its base in the right place. A writer calls this before it commits, so
        that no other process finds a large import without its base."""
        if index.is_mapped:
            return index
        if self._needs_file(index.head):
            index = index.folded()
            with self._surviving_disk_errors():
                path = self._files.write(index.head, index.to_arrays())
                return self._empty.from_arrays(*self._files.read(path))
        limit = min(max(_MIN_TAIL, self._empty.size_at(index.head) // 16), MAX_TAIL)
        return index.folded() if index.tail_size > limit else index

    def keep(self, index: IndexT) -> None:
        """Remember an index whose version is committed."""
        previous, self.latest = self.latest, index
        if index.is_mapped and not (previous and previous.base_head == index.base_head):
            self._files.sweep(index.base_head)
        is_idle = not (self._folding and self._folding.is_alive())
        if self._is_overgrown(index) and is_idle and self._can_write_files:
            folding = threading.Thread(target=self._fold, args=(index,), name="ripplegraph-fold")
            folding.start()
            self._folding = folding

    def close(self) -> None:
        if self._folding:
            self._folding.join()

    def _needs_file(self, head: Head) -> bool:
        return self._can_write_files and self._empty.size_at(head) >= FILES_FROM

    def _is_overgrown(self, index: IndexT, head: Head | None = None) -> bool:
        head = head or index.head
        versions = head.version - index.base_head.version
        behind = self._empty.size_at(head) - self._empty.size_at(index.head)
        is_large = index.is_mapped or behind > MAX_TAIL
        return is_large and max(index.tail_size + behind, versions) > MAX_TAIL

    def _from_file(self, tx: Transaction, after_version: int) -> IndexT | None:
        for version, token, path in self._files.newest_first():
            if version > after_version and tx.descends_from(version, token):
                with suppress(OSError, ValueError):
                    return self._empty.from_arrays(*self._files.read(path))
        return None

    def _fold(self, index: IndexT) -> None:
        with self._one_builder(wait=False) as is_our_turn, self._surviving_disk_errors():
            newest = max((version for version, *_ in self._files.newest_first()), default=0)
            is_due = is_our_turn and not index.base_head.version < newest <= index.head.version
            # Asked under the lock, so that nothing forgotten meanwhile is written out again.
            if is_due and self._is_ancestor(index.head.version, index.head.token):
                self._files.write(index.head, index.folded().to_arrays())
                self._files.sweep(index.head)

    @contextmanager
    def _one_builder(self, *, wait: bool) -> Iterator[bool]:
        from filelock import FileLock, Timeout

        lock = None
        with self._surviving_disk_errors(), suppress(Timeout):
            wanted = FileLock(self._files.builder_lock)
            wanted.acquire(blocking=wait)
            lock = wanted
        try:
            yield lock is not None
        finally:
            if lock:
                lock.release()

    @contextmanager
    def _surviving_disk_errors(self) -> Iterator[None]:
        try:
            yield
        except FileNotFoundError:
            _log.info("The index folder was deleted while in use; it will be made again.")
        except OSError as error:
            self._can_write_files = False
            _log.warning("The %s index stays in memory: %s", self._empty.name, error)


class Keepers:
    """The indexes of one space. Each is named by what it is while empty, and made on first use."""

    def __init__(self, folder: Path, is_ancestor: IsAncestor) -> None:
        self._folder, self._is_ancestor = folder, is_ancestor
        self._by_name: dict[str, Keeper[Any]] = {}

    def of(self, empty: IndexT) -> Keeper[IndexT]:
        known = self._by_name.get(empty.name)
        return known or self._by_name.setdefault(
            empty.name, Keeper(empty, self._folder, self._is_ancestor)
        )

    def latest(self) -> dict[str, Any]:
        return {name: keeper.latest for name, keeper in list(self._by_name.items())}

    def drop_before(self, head: Head) -> None:
        """Let go of the indexes of other epochs."""
        for keeper in list(self._by_name.values()):
            if (index := keeper.latest) and index.head.epoch != head.epoch:
                keeper.latest = None

    def close(self) -> None:
        for keeper in list(self._by_name.values()):
            keeper.close()
