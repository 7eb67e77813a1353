"""The PostgreSQL store against SQLite and against recursive SQL, on a cluster of its own."""

import json
import os
import shutil
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from functools import partial
from http.client import HTTPConnection
from pathlib import Path
from statistics import mean, median
from unittest.mock import patch

import psycopg

import ripplegraph
from benchmarks import recursive_sql
from benchmarks.many_memories import BATCH, ManyMemories
from benchmarks.measure import duration, faster, race, timed, within
from benchmarks.pebble import BARE, search
from benchmarks.servers import started

SPACES = 10_000
CLIENTS = 4
IMPORTS = 3
CASES = 200


def run(inputs):
    sys.path.append(str(Path(__file__).parents[1] / "tests"))
    from clusters import running

    shutil.rmtree(folder := inputs.folder / "postgres", ignore_errors=True)
    folder.mkdir(parents=True)
    with running(shared_buffers="1GB", max_wal_size="4GB") as cluster:
        if inputs.yago:
            yield from facts(cluster, inputs.yago, folder)
        yield from memories(cluster, folder, inputs.seed)
        yield from many_spaces(cluster, folder)
    shutil.rmtree(folder)


def on(url):
    """None is SQLite."""
    return patch.dict(os.environ, RIPPLEGRAPH_DATABASE_URL=url or "")


def opened(home, url):
    with on(url):
        return ripplegraph.open(home)


def facts(cluster, yago, folder):
    def import_into(home, url):
        with opened(home, url) as graph:
            graph.import_file(yago.paths)

    seconds = []
    for turn in range(IMPORTS):
        schema = f"yago{turn}"
        stores = (folder / schema, cluster.url(schema)), (folder / f"{schema}-sqlite", None)
        seconds.append([timed(import_into, *store)[0] for store in stores])
    ours, theirs = map(median, zip(*seconds, strict=True))
    yield within("Import, YAGO", ours, "SQLite", theirs, 2)
    yield from sizes("fact", len(yago.table[2]), cluster, schema, stores)
    with opened(*stores[0]) as graph, opened(*stores[1]) as embedded:
        yield from against_sql(cluster, yago, graph)
        ids = yago.ids
        reads = {
            "`get_entity_node`": lambda own, at: own.get_entity_node(ids[at]),
            "`get_node_edges`": lambda own, at: own.get_node_edges(ids[at]),
            "`find_path`": lambda own, at: own.find_path(ids[at], ids[at // 2]),
            "Ring 3, top 20": lambda own, at: search(yago, own, at, hops=3, **BARE),
            "Ring 3, all defaults": lambda own, at: search(yago, own, at, hops=3),
        }
        for what, read in reads.items():
            yield warm(what, read, yago.starts(CASES, what), cluster, graph, embedded)


def against_sql(cluster, yago, graph):
    with psycopg.connect(cluster.url(), autocommit=True) as connection:
        recursive_sql.load(connection, yago)

        def in_sql(query, start):
            return recursive_sql.top_of_ring(connection, query, yago.ids[start])

        jobs = [partial(search, yago, graph, hops=3, **BARE)]
        jobs += [partial(in_sql, query) for query in recursive_sql.QUERIES]
        starts = yago.starts(100)
        for average, target in ((median, 50), (mean, None)):
            ours, *theirs = race(starts, *jobs, agree=_are_equal, average=average)
            what = f"Ring 3, top 20, YAGO: {average.__name__}"
            yield faster(what, ours, "recursive SQL", min(theirs), target)


def _are_equal(first, *others):
    return all(each == first for each in others)


def warm(what, read, cases, cluster, graph, embedded):
    with psycopg.connect(cluster.url(), autocommit=True) as connection:
        ours, theirs, round_trip = race(
            cases,
            partial(read, graph),
            partial(read, embedded),
            lambda _: connection.execute("SELECT 1", prepare=True).fetchall(),
        )
    allowed = 2 * theirs + 3 * round_trip
    verdict = f"{duration(allowed)}: {'met' if ours <= allowed else 'MISSED'}"
    return *within(what, ours, "SQLite", theirs, None)[:-1], verdict


def sizes(item, count, cluster, schema, stores):
    [(in_database,)] = cluster.sql(
        "SELECT sum(pg_total_relation_size(oid))::bigint FROM pg_class "
        f"WHERE relkind = 'r' AND relnamespace = '{schema}'::regnamespace"
    )
    (home, _), (embedded, _) = stores
    in_sqlite = _bytes_in(embedded) - _bytes_in(embedded / "index")
    against = f"SQLite {in_sqlite / count:,.0f}", f"{in_database / in_sqlite:.1f}x"
    yield f"Bytes per {item}, database", f"{in_database / count:,.0f}", *against, ""
    yield f"Bytes per {item}, index files", f"{_bytes_in(home / 'index') / count:,.0f}", "", "", ""


def _bytes_in(folder):
    return sum(path.stat().st_size for path in folder.rglob("*") if path.is_file())


def memories(cluster, folder, seed):
    stores = []
    for name, url in (("memories", cluster.url("memories")), ("memories-sqlite", None)):
        with on(url):
            stores.append(((many := ManyMemories(folder / name, seed)).home(BATCH), url))
    yield from sizes("memory", BATCH, cluster, "memories", stores)
    questions = many.questions(CASES + 1)
    reads = {
        "`get_episode`": lambda own, at: own.get_episode(f"m{at}"),
        "`list_memories`": lambda own, at: own.list_memories(offset=at),
        f"`recall` among {BATCH:,}": lambda own, at: own.recall(questions[at]),
    }
    with opened(*stores[0]) as graph, opened(*stores[1]) as embedded:
        for what, read in reads.items():
            yield warm(what, read, range(CASES + 1), cluster, graph, embedded)


def many_spaces(cluster, folder):
    """The last spaces take turns with the first ones of a second server, whose store is empty."""
    with ExitStack() as stack:

        def server(name):
            variables = {"RIPPLEGRAPH_DATABASE_URL": cluster.url(name)}
            process, url = stack.enter_context(
                started(folder / name, folder / f"{name}.log", **variables)
            )
            return process, lambda: closing(HTTPConnection(url.removeprefix("http://")))

        def fill(first):
            with client() as http:
                for number in range(first, SPACES - CASES, CLIENTS):
                    _use_new_space(http, number, with_model=number % 50 == 0)

        process, client = server("fleet")
        with ThreadPoolExecutor(CLIENTS) as pool:
            list(pool.map(fill, range(CLIENTS)))
        full, empty = (stack.enter_context(each()) for each in (client, server("empty")[1]))
        jobs = (partial(_use_new_space, http) for http in (full, empty))
        last, first = race(range(SPACES - CASES, SPACES), *jobs)
        status = Path(f"/proc/{process.pid}/status").read_text()
        gigabytes = int(status.partition("VmHWM:")[2].split()[0]) * 1024 / 1e9
        verdict = f"2 GB: {'met' if gigabytes < 2 else 'MISSED'}"
        yield f"{SPACES:,} spaces: the server's peak memory", f"{gigabytes:.2f} GB", "", "", verdict
        yield within("Making and using the last spaces", last, "the first", first, 1.2)
        newer, oldest = race(
            range(CASES + 1),
            lambda at: _call(full, SPACES - 3 * CASES + at, "recall", query="tea"),
            lambda at: _call(full, at, "recall", query="tea"),
        )
        yield within("Returning to late spaces", newer, "to the first", oldest, 1.2)


def _use_new_space(http, number, *, with_model=True):
    customer = f"Customer {number}"
    likes = [{"source": customer, "relation": "likes", "target": each} for each in ("tea", "jazz")]
    _call(http, number, "remember", content=f"{customer} likes tea and jazz.", facts=likes)
    assert len(_call(http, number, "get_node_edges", node_id=customer)["facts"]) == len(likes)
    if with_model:
        [found] = _call(http, number, "recall", query="what do they drink?")["results"]
        assert found["memory"]["content"].startswith(f"{customer} ")


def _call(http, space, operation, **arguments):
    http.request("POST", f"/api/v1/ops/{operation}?space=s{space}", json.dumps(arguments).encode())
    response = http.getresponse()
    answer = json.load(response)
    assert response.status == 200, answer
    return answer
