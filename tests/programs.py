"""Programs that some tests need beside Python."""

import os
import shutil

import pytest


def needed(*names):
    """The path of the first that is installed. Without any, CI fails and others skip."""
    found = next(filter(None, map(shutil.which, names)), None)
    if not found:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{names[0]} is not installed")
    return found
