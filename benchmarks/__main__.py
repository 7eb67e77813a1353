import argparse
import os
import platform
from importlib import import_module
from pathlib import Path

from benchmarks.inputs import Inputs

SUITES = (
    *("importing", "pebble", "startup", "navigation", "walking", "vectors", "reranking"),
    *("recalling", "remembering", "extracting", "duplicates", "enriching", "serving"),
    *("rdf", "formats", "forgetting", "console", "suggesting", "sweeping", "soaking"),
    "postgres",
)
HEADINGS = ("What", "Ours", "Against", "Ratio", "Target")

parser = argparse.ArgumentParser("make bench ARGS=")
parser.add_argument("suites", nargs="*", help=f"Any of: {', '.join(SUITES)}. Default: all.")
parser.add_argument("--facts", type=float, default=1e7, help="The size of the synthetic graph.")
parser.add_argument("--scale", type=float, default=1, help="Multiplies the sizes of `sweeping`.")
parser.add_argument("--seed", type=int, default=0, help="Of the graph and of the random starts.")
parser.add_argument("--minutes", type=float, default=60, help="How long `soaking` lasts.")
parser.add_argument("--folder", type=Path, default=Path(".bench"), help="Keeps inputs and stores.")
parser.add_argument(
    "--data",
    type=Path,
    default=os.environ.get("RIPPLEGRAPH_TEST_DATA", "../shared/data"),
    help="The public data sets. What needs them is left out if they are absent.",
)
options = parser.parse_args()
inputs = Inputs(
    options.folder, options.data, int(options.facts), options.seed, options.scale, options.minutes
)

print(f"{os.cpu_count()} cores, {platform.machine()}, Python {platform.python_version()}")
for name in options.suites or SUITES:
    suite = import_module(f"benchmarks.{name}")
    headings = getattr(suite, "HEADINGS", HEADINGS)
    print(f"\n## {name}\n\n| {' | '.join(headings)} |\n|{'---|' * len(headings)}")
    for row in suite.run(inputs):
        print(f"| {' | '.join(row)} |", flush=True)
