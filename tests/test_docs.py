import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from ripplegraph import config

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def examples(page, language):
    return re.findall(
        rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.DOTALL | re.MULTILINE
    )


@pytest.mark.parametrize(
    "code",
    [
        pytest.param(code, id=f"{page.stem}-{number}")
        for page in PAGES
        for number, code in enumerate(examples(page, "python"), 1)
    ],
)
def test_python_examples_run(code):
    exec(code, {})


@pytest.mark.sqlite
@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_command_examples_run(page, tmp_path):
    lines = "".join(examples(page, "sh")).splitlines()
    script = "\n".join(line for line in lines if line.startswith("ripplegraph"))
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    subprocess.run(["sh", "-ec", script], check=True, cwd=tmp_path, env=os.environ | {"PATH": path})


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_links_between_pages_resolve(page):
    for target in re.findall(r"\]\((?!http|#)([^)#]+)", page.read_text("utf-8")):
        assert (page.parent / target).exists(), target


def test_every_setting_is_documented():
    manual = "".join(page.read_text("utf-8") for page in PAGES)
    assert [key for key in config.SETTINGS if f"`RIPPLEGRAPH_{key.upper()}`" not in manual] == []
