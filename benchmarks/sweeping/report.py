"""The whole sweep. Every timing goes to a CSV file, and only what stands out is reported."""

import csv
import os
import shutil
import sys
from contextlib import contextmanager
from pathlib import Path
from unittest.mock import patch

from benchmarks.measure import duration
from benchmarks.sweeping import interfaces, shapes
from benchmarks.sweeping.recipes import Scene, cases
from benchmarks.sweeping.timing import PATIENCE_SECONDS, timing
from ripplegraph.operations import OPERATIONS

HEADINGS = ("Where", "Slowest reads", "Slowest writes", "Slowest on the whole", "What grows")
_SETTINGS = {
    "RIPPLEGRAPH_CONFIG": os.devnull,
    "RIPPLEGRAPH_EMBEDDER": "none",
    # Or a read of tags would be timed doing the work of `consolidate`.
    "RIPPLEGRAPH_AUTO_TAGS": "off",
}
_LISTED = 2
_MOST_GROWTH = 2.5
_MOST_GROWTH_OF_THE_WHOLE = 25
_MOST_OVERHEAD = 2
_LEAST_SIZE = 20
_FACTS_BEHIND_INTERFACES = (2000, 200_000)
_EMPTY = "list_merges"
"""With no merges to list, this is an interface's empty round trip."""


def run(inputs):
    (folder := inputs.folder / "sweeping").mkdir(parents=True, exist_ok=True)
    with (folder / "timings.csv").open("w", 1) as file, patch.dict(os.environ, _SETTINGS):
        sweep = Sweep(folder, inputs.seed, csv.writer(file, lineterminator="\n"))
        yield from sweep.rows(inputs.scale)
        sys.path.append(str(Path(__file__).parents[2] / "tests"))
        from clusters import running

        with running(shared_buffers="1GB", max_wal_size="4GB") as cluster:
            yield from sweep.rows(inputs.scale, cluster)


class Sweep:
    def __init__(self, folder, seed, table):
        self._folder, self._seed, self._table = folder, seed, table
        self._scratch = folder / "scratch"
        columns = ("shape", "size", "database", "interface", "case", "first", "best", "best_cpu")
        table.writerow(columns)

    def rows(self, scale, cluster=None):
        for shape in shapes.available():
            yield self.growth(shape, scale, cluster)
        for size in _FACTS_BEHIND_INTERFACES:
            yield from self.overheads(max(int(size * scale), 10 * _LEAST_SIZE), cluster)

    def growth(self, shape, scale, cluster):
        size = max(int(shape.size * scale / 10), _LEAST_SIZE)
        small, large = (self.timings(shape, each, cluster=cluster) for each in (size, 10 * size))
        bounded = [each for each in large if each.case.is_bounded]
        reads = [each for each in bounded if OPERATIONS[each.case.operation].effect == "read"]
        growing = [
            f"`{now.case.name}` {now.best / then.best:.0f}x to {duration(now.best)}"
            for then, now in zip(small, large, strict=True)
            if now.best / then.best
            > (_MOST_GROWTH if now.case.is_bounded else _MOST_GROWTH_OF_THE_WHOLE)
        ]
        return (
            _where(shape.name, 10 * size, cluster),
            _slowest(reads),
            _slowest(each for each in bounded if each not in reads),
            _slowest(each for each in large if not each.case.is_bounded),
            ", ".join(growing),
        )

    def overheads(self, size, cluster):
        shape = shapes.SHAPES[0]
        own = {each.case: each.best for each in self.timings(shape, size, cluster=cluster)}
        for interface in (interfaces.cli, interfaces.mcp, interfaces.http):
            timings = self.timings(shape, size, interface, cluster)
            empty = next(each.best for each in timings if each.case.name == _EMPTY)
            # What runs only once varies by more than any interface adds.
            repeated = [each for each in timings if each.case.is_bounded]
            ratios = [((each.best - own[each.case]) / empty, each.case.name) for each in repeated]
            over = sum(ratio > _MOST_OVERHEAD for ratio, _ in ratios)
            worst = ", ".join(f"`{name}` {ratio:.1f}x" for ratio, name in sorted(ratios)[:-6:-1])
            where = f"{_where(interface.__name__.upper(), size, cluster)}, empty {duration(empty)}"
            yield where, "", "", "", f"{over} of {len(ratios)} add over {_MOST_OVERHEAD}x: {worst}"

    def timings(self, shape, size, interface=interfaces.python, cluster=None):
        is_served = interface in (interfaces.mcp, interfaces.http)
        wanted = [e for e in cases() if not (is_served and OPERATIONS[e.operation].is_local)]
        home, found = self._scratch / "home", []
        with (
            self._store(shape, size, cluster) as landmarks,
            interface(home) as call,
            interfaces.python(home) as direct,
        ):
            # A command prints text, so what a recipe needs is stored beside it.
            scene = Scene(landmarks, direct if interface is interfaces.cli else call, self._scratch)
            where = (shape.name, size, "PostgreSQL" if cluster else "SQLite", interface.__name__)
            for case in wanted:
                found.append(timing(case, scene, call))
                self._table.writerow((*where, case.name, *(f"{s:.6f}" for s in found[-1][1:])))
        return found

    @contextmanager
    def _store(self, shape, size, cluster):
        """One that may be spoilt."""
        shutil.rmtree(self._scratch, ignore_errors=True)
        name = f"{shape.name}-{size}-{self._seed}"
        url = cluster.url("swept") if cluster else ""
        with patch.dict(os.environ, RIPPLEGRAPH_DATABASE_URL=url):
            folder = self._scratch if cluster else self._folder / name
            landmarks = shapes.build(shape, size, self._seed, folder)
            if not cluster:
                shutil.copytree(folder, self._scratch)
            yield landmarks
        if cluster:
            cluster.sql("DROP SCHEMA swept CASCADE")
        shutil.rmtree(self._scratch)


def _where(name, size, cluster):
    return f"{name}, {size:,}{', PostgreSQL' if cluster else ''}"


def _slowest(timings):
    return ", ".join(
        f"`{each.case.name}` "
        + (f"over {PATIENCE_SECONDS} s" if each.was_stopped else duration(each.best))
        for each in sorted(timings, key=lambda each: -each.best)[:_LISTED]
    )
