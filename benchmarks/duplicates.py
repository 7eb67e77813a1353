"""How well and how quickly `find_duplicates` finds known duplicates, with its default settings.

Its constants were set on the even-numbered DBLP records. A pair belongs to the half of its DBLP
record, or without one to that of its lower ACM record.
"""

import multiprocessing
import random
import resource
import shutil
import time
from concurrent.futures import ProcessPoolExecutor
from itertools import accumulate
from statistics import median

import ripplegraph
from benchmarks.measure import duration, timed

HEADINGS = ("Data", "Measure", "Result")
SIZES = (100_000, 1_000_000)
LAYOUTS = {
    "properties": lambda a, v, y: {"properties": {"authors": a, "venue": v, "year": int(y)}},
    "year as text": lambda a, v, y: {"properties": {"authors": a, "venue": v, "year": y}},
    "authors as a list": lambda a, v, y: {
        "properties": {"authors": a.split(", "), "venue": v, "year": int(y)}
    },
    "fields in the summary": lambda a, v, y: {"summary": f"{a}. {v}, {y}."},
    "titles only": lambda *_: {},
}


def run(inputs):
    if (inputs.data / "duplicates").exists():
        yield from accuracy(inputs)
    yield from growth(inputs)


def accuracy(inputs):
    folder = inputs.data / "duplicates/dblp_acm"
    for layout in LAYOUTS:
        shutil.rmtree(inputs.folder / "dblp_acm", ignore_errors=True)
        with ripplegraph.open(inputs.folder / "dblp_acm", embedder="none") as graph:
            gold = load(graph, folder, layout)
            seconds, found = timed(proposed, graph)
        across = {pair for pair in found if pair[0][0] != pair[1][0]}
        for measure, pairs in (("every pair", found), ("across sources", across)):
            even, odd = (f1(_half(pairs, half), _half(gold, half)) for half in (0, 1))
            right = len(pairs & gold)
            yield (
                f"DBLP-ACM, {layout}",
                f"F1, {measure}",
                f"{f1(pairs, gold):.3f} (even {even:.3f}, odd {odd:.3f}; precision "
                f"{right / len(pairs):.3f}, recall {right / len(gold):.3f}; {duration(seconds)})",
            )


def load(graph, folder, layout):
    """Returns the true pairs."""
    for source in ("dblp", "acm"):
        graph.add_entities(
            [
                {"id": f"{source}:{num}", "name": title, "type": "Paper", **LAYOUTS[layout](*rest)}
                for num, title, *rest in _records(folder / f"{source}.csv")
            ]
        )
    return {(f"acm:{acm}", f"dblp:{dblp}") for dblp, acm in _records(folder / "gt.csv")}


def proposed(graph):
    pairs = graph.find_duplicates(limit=100_000).pairs
    return {tuple(sorted((pair.keep, pair.merge))) for pair in pairs}


def f1(found, gold):
    return 2 * len(found & gold) / (len(found) + len(gold))


def _records(path):
    """In the 14 records without authors, a stray quote stands where that field should end."""
    lines = path.read_text("utf-8").splitlines()[1:]
    return [
        (line.replace('%"', "%%") if line.endswith('"%%') else line).split("%")[:5]
        for line in lines
    ]


def _half(pairs, half):
    return {p for p in pairs if int(p[p[1][0] == "d"].partition(":")[2]) % 2 == half}


def growth(inputs):
    times = []
    for size in SIZES:
        home = inputs.folder / f"duplicates-{size}-{inputs.seed}"
        # Each in a fresh process, so that the peak memory is the search's own.
        _apart(_build, home, size, inputs.seed)
        seconds, cpu, peak, found, first, usual = _apart(_search, home)
        planted = {(f"copy:{num}", f"e:{num}") for num in range(0, size - size // 100, 99)}
        times.append((seconds, cpu))
        data = f"{size:,} synthetic names"
        yield data, "Time", f"{duration(seconds)} ({duration(cpu)} of processor time)"
        yield data, "Peak memory", f"{peak / 1024:.0f} MB"
        share = len(found & planted) / len(planted)
        yield data, "Planted pairs found", f"{share:.3f}, with {len(found - planted):,} others"
        yield data, "One entity", f"{duration(usual)} (the first call {duration(first)})"
    clock, processor = (large / small for small, large in zip(*times, strict=True))
    yield "Ten times the entities", "Time", f"{clock:.1f}x ({processor:.1f}x the processor time)"


def _apart(job, *values):
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(job, *values).result()


def _search(home):
    with ripplegraph.open(home, embedder="none") as graph:
        began = time.process_time()
        seconds, found = timed(proposed, graph)
        cpu = time.process_time() - began
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
        first, *rest = (timed(graph.find_duplicates, f"e:{99 * n}")[0] for n in range(21))
    return seconds, cpu, peak, found, first, median(rest)


def _build(home, size, seed):
    if (home / "built").exists():
        return
    shutil.rmtree(home, ignore_errors=True)
    rng = random.Random(seed)
    names = _names(rng, size - size // 100)
    entities = [{"id": f"e:{num}", "name": name} for num, name in enumerate(names)]
    entities += [
        {"id": f"copy:{num}", "name": _variant(rng, names[num])} for num in range(0, len(names), 99)
    ]
    with ripplegraph.open(home, embedder="none") as graph:
        for at in range(0, size, 50_000):
            graph.add_entities(entities[at : at + 50_000])
    (home / "built").touch()


def _names(rng, count):
    """People, companies, services, tickets and titles, from words of Zipf-like frequency."""
    syllables = [a + b + c for a in "bcdfghjklmnprstvwz" for b in "aeiou" for c in ("", *"lnrs")]
    words = ["".join(rng.choices(syllables, k=rng.randint(2, 4))) for _ in range(count // 4)]
    weights = list(accumulate(1 / (rank + 20) for rank in range(len(words))))
    names = {}
    while len(names) < count:
        some = rng.choices(words, cum_weights=weights, k=rng.randint(4, 9))
        forms = (
            f"{some[0]} {some[1]}".title(),
            f"{some[0]} {some[1]} Corp".title(),
            f"{some[0]}-{some[1]}-service",
            f"{some[0][:3].upper()}-{len(names)} {some[1]} {some[2]}",
            " ".join(some).capitalize(),
        )
        names[rng.choice(forms)] = None
    return list(names)


def _variant(rng, name):
    words = name.split()
    if rng.random() < 0.4:
        at = name.rindex(longest := max(name.replace("-", " ").split(), key=len)) + len(longest) - 2
        return name[:at] + name[at + 1 :] if longest.isalpha() else name.upper()
    if name.endswith(" Corp"):
        return name.removesuffix(" Corp") + rng.choice((" Corporation", ", Inc."))
    if name.endswith("-service"):
        return name.title().replace("-", "")
    if "-" in name:
        return words[0]
    return f"{words[1]}, {words[0]}" if len(words) == 2 else name.title() + "."
