"""Keeping text from being taken for a formula, in a way that can be undone exactly."""

import re

# Apostrophes in front count too, or text that starts with '= would come back without its own.
_NEEDS_GUARD = re.compile(r"'*[\s=+\-@\uff1d\uff0b\uff0d\uff20]")


def guarded(text: str) -> str:
    return f"'{text}" if _NEEDS_GUARD.match(text) else text


def unguarded(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _NEEDS_GUARD.match(cell) else cell
