import argparse
import compileall
import multiprocessing
import os
import platform
import sys
from importlib import import_module
from pathlib import Path

import ripplegraph
from benchmarks.inputs import Inputs
from benchmarks.measure import timed

SUITES = (
    *("recalling", "reranking", "extracting", "remembering", "importing", "pebble", "suggesting"),
    *("startup", "navigation", "walking", "vectors", "duplicates", "enriching", "serving"),
    *("formats", "rdf", "forgetting", "console", "postgres", "sweeping", "soaking"),
)
HEADINGS = ("What", "Ours", "Against", "Ratio", "Target")


def report(name, inputs):
    suite = import_module(f"benchmarks.{name}")
    headings = getattr(suite, "HEADINGS", HEADINGS)
    print(f"\n## {name}\n\n| {' | '.join(headings)} |\n|{'---|' * len(headings)}")
    for row in suite.run(inputs):
        print(f"| {' | '.join(row)} |", flush=True)


def has_run(name, inputs):
    """In a process of its own, so that neither its memory nor its failure reaches the next."""
    process = multiprocessing.get_context("fork").Process(target=report, args=(name, inputs))
    process.start()
    seconds, _ = timed(process.join)
    print(f"\n{'FAILED after' if process.exitcode else 'Took'} {seconds:.0f} s.", flush=True)
    return not process.exitcode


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
if unknown := set(options.suites) - set(SUITES):
    parser.error(f"{', '.join(sorted(unknown))} is not among {', '.join(SUITES)}")
inputs = Inputs(
    options.folder, options.data, int(options.facts), options.seed, options.scale, options.minutes
)

# As installing does, so that no timed command compiles its source.
compileall.compile_dir(Path(ripplegraph.__file__).parent, quiet=1)
print(f"{os.cpu_count()} cores, {platform.machine()}, Python {platform.python_version()}")
if failed := [name for name in options.suites or SUITES if not has_run(name, inputs)]:
    sys.exit(f"Failed: {', '.join(failed)}")
