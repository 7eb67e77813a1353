import argparse
import os
import platform
from pathlib import Path

from benchmarks import importing, navigation, pebble, startup
from benchmarks.inputs import Inputs

SUITES = {
    suite.__name__.rpartition(".")[2]: suite for suite in (importing, pebble, startup, navigation)
}

parser = argparse.ArgumentParser("make bench ARGS=")
parser.add_argument("suites", nargs="*", help=f"Any of: {', '.join(SUITES)}. Default: all.")
parser.add_argument("--facts", type=float, default=1e7, help="The size of the synthetic graph.")
parser.add_argument("--seed", type=int, default=0, help="Of the graph and of the random starts.")
parser.add_argument("--folder", type=Path, default=Path(".bench"), help="Keeps inputs and stores.")
parser.add_argument(
    "--data",
    type=Path,
    default=os.environ.get("RIPPLEGRAPH_TEST_DATA", "../shared/data"),
    help="The public data sets. What needs them is left out if they are absent.",
)
options = parser.parse_args()
inputs = Inputs(options.folder, options.data, int(options.facts), options.seed)

print(f"{os.cpu_count()} cores, {platform.machine()}, Python {platform.python_version()}")
for name in options.suites or SUITES:
    print(f"\n## {name}\n\n| What | Ours | Against | Ratio | Target |\n|---|---|---|---|---|")
    for row in SUITES[name].run(inputs):
        print(f"| {' | '.join(row)} |", flush=True)
