"""Keeping text from being taken for a formula, in a way that can be undone exactly."""

import re

_SIGNS = r"=+\-@\uff1d\uff0b\uff0d\uff20"
# A spreadsheet that expects semicolons also begins a cell after one, or after a line end.
# Apostrophes in front count too, or text that starts with '= would come back without its own.
_RISK = rf"""(?:\A{{0}}(?='*[\s{_SIGNS}])|(?<=[;\r\n]){{0}}(?=['"]*[{_SIGNS}]))"""
_NEEDS_GUARD, _GUARD = re.compile(_RISK.format("")), re.compile(_RISK.format("'"))


def guarded(text: str) -> str:
    return _NEEDS_GUARD.sub("'", text)


def unguarded(cell: str) -> str:
    return _GUARD.sub("", cell) if "'" in cell else cell
