"""Programs that some tests need beside Python."""

import os
import shutil

import pytest


def needed(*names):
    """The path of the first that is installed."""
    return next(filter(None, map(shutil.which, names)), None) or missing(names[0])


def missing(name):
    (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{name} is not installed")
