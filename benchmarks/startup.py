"""One search from the command line, from the start of the process to its end."""

import subprocess
import sys
from pathlib import Path

from benchmarks.measure import race, within

RIPPLEGRAPH = Path(sys.executable).with_name("ripplegraph")


def run(inputs):
    large, demo_home = inputs.synthetic, inputs.folder / "demo"
    home = large.imported()
    _run(RIPPLEGRAPH, "demo", "--home", demo_home)
    search = (RIPPLEGRAPH, "pebble-search", "--hops", "3", "--home")
    on_large, on_demo, imports = race(
        large.starts(30),
        lambda start: _run(*search, home, large.ids[start]),
        lambda _: _run(*search, demo_home, "--space", "demo", "Alan Turing"),
        lambda _: _run(sys.executable, "-c", "import numpy, pydantic"),
    )
    what = f"One-shot ring 3, {large.name}"
    yield within(what, on_large, "the demo", on_demo, 1.3)
    yield within(what, on_large, "`import numpy, pydantic`", imports, 3)


def _run(*command):
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
