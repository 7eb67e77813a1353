"""The progress bar that long work shows on a terminal."""

import threading
from typing import Any


class ProgressBar:
    """One bar on standard error, which goes when its stage is done."""

    def __init__(self) -> None:
        self._bar: Any = None
        self._lock = threading.RLock()

    def __call__(self, stage: str, done: int, total: int) -> None:
        with self._lock:
            if done >= total:
                self.clear()
                return
            if self._bar is None:
                self._bar = _started()
            self._bar.update(self._bar.task_ids[0], description=stage, completed=done, total=total)

    def clear(self) -> None:
        with self._lock:
            if self._bar is not None:
                self._bar.stop()
                self._bar = None


def _started() -> Any:
    from rich import progress
    from rich.console import Console

    bar = progress.Progress(
        progress.TextColumn("{task.description}", markup=False),
        progress.BarColumn(),
        progress.TaskProgressColumn(),
        progress.TimeRemainingColumn(),
        console=Console(stderr=True),
        transient=True,
        redirect_stdout=False,
    )
    bar.add_task("")
    bar.start()
    return bar
