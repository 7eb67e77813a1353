"""Paths as people write them."""

from os import PathLike
from pathlib import Path

from ripplegraph.model.errors import InvalidInputError


def expanded(written: str | PathLike[str]) -> Path:
    """With a leading `~` or `~user` spelt out."""
    path = Path(written)
    if "\0" in str(path):
        raise InvalidInputError("A path cannot hold a NUL character; remove it.")
    try:
        return path.expanduser()
    except RuntimeError:
        raise InvalidInputError(
            f"No user is called {path.parts[0][1:]!r}. Give the whole path, without ~."
        ) from None
