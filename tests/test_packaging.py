"""These build the package, so they need a package index for its build backend."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PIP = [sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check"]


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, encoding="utf-8", **options)
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.fixture
def sources(tmp_path):
    """A copy of the working tree, so that what is not committed yet is tested too."""
    copy = tmp_path / "sources"
    shutil.copytree(ROOT / "src", copy / "src")
    for name in ("pyproject.toml", "README.md", "LICENSE", ".gitignore"):
        shutil.copy(ROOT / name, copy)
    return copy


def wheel(sources):
    run(*PIP, "wheel", "--no-deps", "--wheel-dir", sources / "dist", sources)
    [built] = (sources / "dist").glob("*.whl")
    return built


def git_url(sources):
    author = ["-c", "user.name=Test", "-c", "user.email=test@example.org"]
    for words in (["init"], ["add", "."], [*author, "commit", "--no-gpg-sign", "-m", "Test"]):
        run("git", *words, cwd=sources)
    return f"git+{sources.as_uri()}"


@pytest.mark.parametrize("package", [wheel, git_url])
def test_the_demo_runs_when_installed_outside_the_checkout(sources, tmp_path, package):
    target = tmp_path / "installed"
    run(*PIP, "install", "--no-deps", "--target", target, package(sources))
    outside = {"cwd": tmp_path, "env": os.environ | {"PYTHONPATH": str(target), "PYTHONUTF8": "1"}}

    imported = run(sys.executable, "-c", "import ripplegraph as r; print(r.__file__)", **outside)
    assert Path(imported.strip()).is_relative_to(target)
    assert "Alan Turing" in run(target / "bin/ripplegraph", "demo", **outside)
    for name in ("index.html", "app.js", "vendor.js", "LICENSES.txt"):
        assert (target / "ripplegraph/server/static" / name).is_file()
    assert (target / "ripplegraph/py.typed").is_file()
    assert (target / "ripplegraph/api/methods.pyi").is_file()
    assert (target / "ripplegraph/agents/SKILL.md").is_file()
    assert (target / "ripplegraph/search/recall/weights.json").is_file()
    assert (target / "ripplegraph/agents/tools.json").is_file()
