"""YAGO11k's dated facts, against a direct filter of the file that shares no code with the store."""

import gzip
import random
from collections import defaultdict
from typing import NamedTuple

import pytest

import ripplegraph

pytestmark = pytest.mark.public_data


class Row(NamedTuple):
    line: int
    triple: tuple[str, str, str]
    start: tuple[int, ...]
    end: tuple[int, ...]

    @property
    def is_backwards(self):
        return bool(self.end) and self.end < self.start[: len(self.end)]

    @property
    def is_malformed(self):
        return any(month > 12 for month in self.start[1:2] + self.end[1:2])

    def holds(self, day):
        if self.start and day < first_day(self.start):
            return False
        if self.start and self.end and first_day(self.end) <= first_day(self.start):
            return day[: len(self.end)] <= self.end
        return not self.end or day < first_day(self.end)


def first_day(date):
    return (*date, 1, 1)[:3]


def numbers(date):
    parts = [int(part) for part in date.split("-") if part]
    return (-parts[0], *parts[1:]) if date.startswith("-") else tuple(parts)


def written(day):
    return "{:04}-{:02}-{:02}".format(*day)


@pytest.fixture(scope="module")
def rows(public_data):
    lines = gzip.decompress((public_data / "yago11k/facts.tsv.gz").read_bytes()).decode()
    cells = [line.split("\t") for line in lines.splitlines()[1:]]
    return [Row(n, tuple(c[:3]), numbers(c[3]), numbers(c[4])) for n, c in enumerate(cells, 2)]


@pytest.fixture(scope="module")
def yago(public_data, tmp_path_factory):
    with ripplegraph.open(tmp_path_factory.mktemp("yago11k"), "default") as graph:
        yield graph, graph.import_file([public_data / "yago11k/facts.tsv.gz"])


def test_rows_that_end_before_they_start_are_reported_by_line(yago, rows):
    _, imported = yago
    backwards = [each.line for each in imported.problems if "before it starts" in each.message]
    assert backwards == [row.line for row in rows if row.is_backwards] != []
    assert imported.problems_total == len(backwards) + sum(row.is_malformed for row in rows)


def test_answers_at_50_dates_equal_a_direct_filter_of_the_file(yago, rows):
    graph, rng = yago[0], random.Random(11)
    rows = [row for row in rows if not (row.is_backwards or row.is_malformed)]
    bounds = [first_day(date) for row in rows for date in (row.start, row.end) if date > (0,)]
    days = rng.sample(sorted(set(bounds)), 25)
    days += [(rng.randint(1800, 2020), rng.randint(1, 12), rng.randint(1, 28)) for _ in range(25)]
    for day in days:
        holding, touching = {row.triple for row in rows if row.holds(day)}, defaultdict(set)
        for triple in holding:
            touching[triple[0]].add(triple)
            touching[triple[2]].add(triple)
        so_far = graph.changes("-9999", as_of=written(day), limit=1)
        undated = {row.triple for row in rows if not row.start}
        assert len(undated) + so_far.started_total - so_far.ended_total == len(holding), day

        changing = [row for row in rows if day[:1] in (row.start[:1], row.end[:1])]
        for row in rng.sample(rows, 20) + rng.sample(changing, min(20, len(changing))):
            entity = rng.choice(row.triple[::2])
            facts = graph.get_node_edges(entity, as_of=written(day), limit=1000).facts
            assert sorted((f.source, plain(f.relation), f.target) for f in facts) == sorted(
                (source, plain(relation), target) for source, relation, target in touching[entity]
            ), (entity, day)


def plain(relation):
    return relation.replace("_", "").lower()
