"""Importing RDF, stored and committed, against pyoxigraph only parsing the same file."""

import gzip
import random
import shutil
import subprocess
import sys
from itertools import accumulate
from urllib.parse import quote

import pyoxigraph
from pyoxigraph import NamedNode, Quad, RdfFormat

from benchmarks.measure import duration
from ripplegraph.model.names import WELL_KNOWN_PREFIXES

HEADINGS = ("File", "Triples", "Import", "Parsing", "Share of its rate", "By CPU time", "Memory")
TRIPLES = 1_000_000

_MEASURE = """
import sys, time, pyoxigraph, ripplegraph

def timed(job):
    began = time.perf_counter(), time.process_time()
    job()
    print(time.perf_counter() - began[0], time.process_time() - began[1])

def parse():
    for _ in pyoxigraph.parse(path=path):
        pass

home, path, small = sys.argv[1:]
with ripplegraph.open(home, "warm") as graph:
    graph.import_file([small])
with ripplegraph.open(home) as graph:
    timed(parse)
    timed(lambda: graph.import_file([path]).problems and sys.exit("The import had problems."))
    timed(parse)
print(next(line for line in open("/proc/self/status") if line.startswith("VmHWM")).split()[1])
"""


def run(inputs):
    folder = inputs.folder / f"rdf-{inputs.seed}"
    folder.mkdir(parents=True, exist_ok=True)
    (small := folder / "small.nt").write_text('<x:a> <x:p> <x:b> .\n<x:a> <x:p> "c" .\n')
    makers = {"catalogue": lambda: catalogue(inputs.seed)}
    if inputs.yago:
        makers["yago"] = lambda: yago(inputs.yago.paths[0])
    if (schema := inputs.data / "rdf/schemaorg.ttl.gz").exists():
        turtle = gzip.decompress(schema.read_bytes())
        makers["schema.org"] = lambda: pyoxigraph.parse(turtle, RdfFormat.TURTLE)
    for name, make in makers.items():
        for ending in ("ttl", "nt", "nq"):
            if not (path := folder / f"{name}.{ending}").exists():
                _write(make(), path)
            shutil.rmtree(folder / "home", ignore_errors=True)
            command = [sys.executable, "-c", _MEASURE, folder / "home", path, small]
            *times, kilobytes = map(float, subprocess.check_output(command).split())
            before, before_cpu, ours, our_cpu, after, after_cpu = times
            theirs, their_cpu = (before + after) / 2, (before_cpu + after_cpu) / 2
            yield (
                path.name,
                f"{sum(1 for _ in pyoxigraph.parse(path=path)):,}",
                duration(ours),
                duration(theirs),
                f"{theirs / ours:.2f} (0.33: {'met' if ours <= 3 * theirs else 'MISSED'})",
                f"{their_cpu / our_cpu:.2f}",
                f"{kilobytes / 1024:.0f} MB",
            )


def _write(quads, path):
    """N-Quads get four graphs, and all that is said of one subject is in one of them."""
    if path.suffix == ".nq":
        graphs = [NamedNode(f"https://example.org/graph/{number}") for number in range(4)]
        quads = (Quad(*each.triple, graphs[len(each.subject.value) % 4]) for each in quads)
    unfinished = path.with_name(f"unfinished{path.suffix}")
    prefixes = WELL_KNOWN_PREFIXES | {"item": "https://example.org/item/"}
    pyoxigraph.serialize(quads, unfinished, prefixes=prefixes)
    unfinished.rename(path)


def _term(prefix, local):
    return NamedNode(WELL_KNOWN_PREFIXES[prefix] + local)


def yago(path):
    with gzip.open(path, "rt", encoding="utf-8") as file:
        for line in file:
            names = line.rstrip("\n").split("\t")
            yield Quad(*(_term("yago", quote(name, safe="(),'")) for name in names))


def catalogue(seed):
    """Things with a class, labels, other literals and links to popular things. 40% are literals."""
    chance, count = random.Random(seed), TRIPLES // 10
    syllables = [first + second for first in "bdfgklmnprstvz" for second in "aeioué"]
    words = ["".join(chance.choices(syllables, k=chance.randint(1, 4))) for _ in range(20_000)]
    things = [
        NamedNode(f"https://example.org/item/Q{n}") for n in chance.sample(range(10**7), count)
    ]
    odds = list(accumulate((rank + 10) ** -0.85 for rank in range(count)))

    def text(fewest, most):
        return " ".join(chance.choices(words, k=chance.randint(fewest, most)))

    def literal(value, **options):
        return pyoxigraph.Literal(value, **options)

    for thing in chance.sample(things, count):
        day = f"{chance.randint(1800, 2020)}-{chance.randint(1, 12):02}-{chance.randint(1, 28):02}"
        optional = [
            (0.5, "rdfs", "label", literal(text(1, 3).title(), language="de")),
            (0.3, "skos", "altLabel", literal(text(1, 2))),
            (0.5, "rdfs", "comment", literal(f'{text(5, 25)} "{text(1, 1)}".', language="en")),
            (0.6, "dbo", "date", literal(day, datatype=_term("xsd", "date"))),
            (0.7, "dbo", "size", literal(chance.randrange(10**6))),
            (0.4, "dbo", "rating", literal(round(chance.random() * 5, 2))),
        ]
        yield Quad(thing, _term("rdf", "type"), _term("dbo", f"Class{chance.randrange(200)}"))
        yield Quad(thing, _term("rdfs", "label"), literal(text(2, 3).title(), language="en"))
        for share, prefix, local, value in optional:
            if chance.random() < share:
                yield Quad(thing, _term(prefix, local), value)
        for other in chance.choices(things, cum_weights=odds, k=chance.randint(0, 10)):
            yield Quad(thing, _term("dbo", f"link{chance.randrange(37)}"), other)
