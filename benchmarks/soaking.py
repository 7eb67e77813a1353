"""Whether anything grows while several processes read, write, import and forget for long.

With RIPPLEGRAPH_DATABASE_URL, which should name an empty database, it runs on PostgreSQL.
"""

import json
import multiprocessing
import sys
import time
from collections import Counter
from contextlib import closing, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import ripplegraph
from benchmarks.servers import started
from benchmarks.soak_client import ENTITIES, SPACE, Material, hashed_words, soak
from ripplegraph import config
from ripplegraph.store.opening import open_database

HEADINGS = ("What", "Peak of the second quarter", "Of the last", "Ratio")
LIBRARY_CLIENTS = 3
FACTS, MEMORIES = 30_000, 21_000
_SAMPLES = 1200
_LIVE_TABLES = ("statements", "passages", "entities")
_LOG_TABLES = ("versions", "revisions", "passage_revisions", "vectors")


def run(inputs):
    inputs.folder.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=inputs.folder) as folder:
        home = Path(folder, "home")
        _fill(home, inputs.seed)
        variables = {
            "RIPPLEGRAPH_EMBEDDER": "none",
            "RIPPLEGRAPH_DATABASE_URL": config.database_url() or "",
        }
        with started(home, Path(folder, "log"), **variables) as (server, url):
            samples, outcomes = _soak(home, server, url, inputs)
        with ripplegraph.open(home, SPACE, embedder="none") as graph:
            findings = graph.doctor(dry_run=True).findings

    for name in samples[0][1]:
        second, last = (
            max(sample.get(name, 0) for at, sample in samples if int(at * 4) == quarter)
            for quarter in (1, 3)
        )
        ratio = f"{last / second:.2f}" if second else ""
        yield name, *(f"{round(each, 1):,}" for each in (second, last)), ratio
    calls, errors, lost, checked = zip(*outcomes, strict=True)
    calls, errors = sum(calls, Counter()), sum(errors, Counter())
    for each in (calls, *errors.most_common(10), *findings):
        print(each, file=sys.stderr)
    yield "Errors", "", f"{errors.total()} of {calls.total():,} calls", ""
    yield "Lost writes", "", f"{sum(lost)} of {sum(checked):,}", ""
    yield "Findings of `doctor`", "", str(len(findings)), ""


def _fill(home, seed):
    chance, path = Material(seed), home.with_name("lasting.jsonl")
    records = [{"id": f"thing {n}", "name": f"thing {n}"} for n in range(ENTITIES)]
    records += [chance.fact(f"thing {chance.randrange(ENTITIES)}") for _ in range(FACTS)]
    records += [chance.memory() for _ in range(MEMORIES)]
    path.write_text("".join(f"{json.dumps(each)}\n" for each in records))
    with ripplegraph.open(home, SPACE, embedder=hashed_words) as graph:
        graph.import_file([path])
        graph.recall(chance.words(3))
        graph.graph_search("vector", chance.words(3))


def _soak(home, server, url, inputs):
    """Samples, each with the share of the time that had passed, and each client's outcome."""
    spawning = multiprocessing.get_context("spawn")
    outcomes, began, seconds = spawning.Queue(), time.time(), inputs.minutes * 60
    urls = {f"library {n + 1}": None for n in range(LIBRARY_CLIENTS)} | {"server": url}
    clients = {
        name: spawning.Process(
            target=soak, args=(name, home, own, inputs.seed, began, seconds, outcomes), daemon=True
        )
        for name, own in urls.items()
    }
    for client in clients.values():
        client.start()
    watched = {name: client.pid for name, client in clients.items()} | {"server": server.pid}
    samples = []
    with (
        closing(open_database(home, config.database_url())) as database,
        (inputs.folder / "soaking.jsonl").open("w") as log,
    ):
        while (at := (time.time() - began) / seconds) < 1:
            sample = {**_rows(database), **_sizes(home, database)}
            for name, pid in watched.items():
                sample |= {f"{name}: {what}": value for what, value in _usage(pid)}
            samples.append((at, sample))
            print(json.dumps({"at": at, **sample}), file=log, flush=True)
            time.sleep(max(1, seconds / _SAMPLES))
    for name, client in clients.items():
        client.join()
        if client.exitcode:
            raise RuntimeError(f"The client of {name} ended with code {client.exitcode}.")
    return samples, [outcomes.get() for _ in clients]


def _rows(database):
    counts = {}
    for part, tables in (("main", _LIVE_TABLES + _LOG_TABLES), ("journal", ("searches",))):
        with database.read(part) as connection:
            for table in tables:
                counts[f"Rows of `{table}`"] = connection.run(f"SELECT count(*) FROM {table}")[0][0]
    return counts


def _sizes(home, database):
    bases = [*home.glob("index/*/*")]
    sizes = {"Index folder": sum(map(_size, bases))}
    if database.is_shared:
        with database.read() as connection:
            sql = "SELECT pg_database_size(current_database()), sum(size) FROM pg_ls_waldir()"
            sizes["Database"], sizes["Its WAL"] = map(int, connection.run(sql)[0])
    else:
        for name in ("ripplegraph.db", "ripplegraph.db-wal", "journal.db", "journal.db-wal"):
            sizes[f"`{name}`"] = _size(home / name)
    return {f"{name}, MB": size / 1e6 for name, size in sizes.items()} | {"Index files": len(bases)}


def _size(path):
    try:
        return path.stat().st_size
    except FileNotFoundError:
        return 0


def _usage(pid):
    process = Path("/proc", str(pid))
    # A process that has just ended has none of these.
    with suppress(OSError, KeyError):
        status = dict(line.split(":", 1) for line in (process / "status").read_text().splitlines())
        for what, key in (("resident", "VmRSS"), ("heap", "RssAnon")):
            yield f"{what}, MB", int(status[key].split()[0]) * 1024 / 1e6
        yield "open files", len([*(process / "fd").iterdir()])
        yield "threads", int(status["Threads"])
        yield "memory maps", (process / "maps").read_text().count("\n")
