"""How long work tells of its progress."""

from collections.abc import Callable

Progress = Callable[[str, int, int], None]
"""Told the name of a stage of long work, how much of it is done, and how much there is."""


def unwatched(stage: str, done: int, total: int) -> None:
    """Tells nobody."""
