"""Importing a file, indexes included, in a process of its own."""

import shutil
import subprocess
import sys

from benchmarks import ladybug_peer
from benchmarks.measure import within

_IMPORT = """
import sys, time, ripplegraph
began = time.perf_counter()
with ripplegraph.open(sys.argv[1]) as graph:
    facts = graph.import_file(sys.argv[2:]).facts
peak = next(line for line in open("/proc/self/status") if line.startswith("VmHWM"))
print(time.perf_counter() - began, facts, peak.split()[1])
"""


def run(inputs):
    for dataset, target in ((inputs.synthetic, 2.5), (inputs.yago, None)):
        if dataset is None:
            continue
        shutil.rmtree(dataset.home, ignore_errors=True)
        command = [sys.executable, "-c", _IMPORT, dataset.home, *dataset.paths]
        ours, facts, peak_kilobytes = map(float, subprocess.check_output(command).split())
        connection, theirs = ladybug_peer.load(dataset)
        assert connection.execute("MATCH ()-[f]->() RETURN count(f)").get_all() == [[facts]]
        yield within(f"Import, {dataset.name}", ours, "LadybugDB COPY", theirs, target)
        if target:
            gigabytes = peak_kilobytes * 1024 / 1e9
            verdict = f"4 GB: {'met' if gigabytes < 4 else 'MISSED'}"
            yield "Its peak memory", f"{gigabytes:.1f} GB", "", "", verdict
