"""Progress bars on standard error, when that is a terminal."""

import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

from ripplegraph.space.session import Progress


@contextmanager
def progress_bars() -> Iterator[Progress | None]:
    bars: Any = None
    tasks: dict[str, int] = {}

    def report(stage: str, done: int, total: int) -> None:
        nonlocal bars
        if bars is None:
            bars = stack.enter_context(_bars())
        if stage not in tasks:
            tasks[stage] = bars.add_task(stage)
        bars.update(tasks[stage], completed=done, total=total)

    with ExitStack() as stack:
        yield report if sys.stderr.isatty() else None


def _bars() -> Any:
    from rich import progress
    from rich.console import Console

    return progress.Progress(
        progress.TextColumn("{task.description}", markup=False),
        progress.BarColumn(),
        progress.TaskProgressColumn(),
        progress.TimeElapsedColumn(),
        console=Console(stderr=True),
        transient=True,
    )
