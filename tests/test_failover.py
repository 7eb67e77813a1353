"""A lost connection, server or primary gives a retry or a clear error, and never a wrong answer."""

import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from hashlib import sha256
from itertools import count

import pytest
from clusters import PASSWORD, running
from probes import fact
from relays import relaying
from servers import bearer, serving, until

import ripplegraph
from ripplegraph import UncertainCommitError, UnreachableError

API = "/api/v1"
WRITERS = 8
_schemas = (f"s{number}" for number in count())


@pytest.fixture(scope="module")
def cluster():
    with running(fsync="off") as cluster:
        yield cluster


@pytest.fixture
def relay(cluster):
    with relaying(cluster.port) as relay:
        yield relay


@pytest.fixture
def server(home, cluster, relay):
    url = cluster.url(next(_schemas)).replace(f":{cluster.port}/", f":{relay.port}/")
    with serving(home, RIPPLEGRAPH_DATABASE_URL=url) as server:
        yield server


def contents(graph):
    found = []
    while page := graph.list_memories(limit=100, offset=len(found)).items:
        found += [each.content for each in page]
    return found


def test_a_lost_connection_is_replaced_or_says_truly_whether_the_write_was_stored(relay, server):
    with ripplegraph.connect(server.url) as graph, server.http() as http:
        first = graph.remember("first").memory

        relay.drop_all()
        graph.remember("after an idle connection was lost")

        relay.cut_at(first.id)
        assert graph.get_episode(first.id) == first

        relay.cut_at("mid-write")
        refused = http.post(f"{API}/memories", json={"content": "mid-write"})
        assert (refused.status_code, refused.json()["error"]) == (503, "ConnectionLostError")

        relay.cut_at("commit unsent", "COMMIT")
        with pytest.raises(UnreachableError, match="not stored"):
            graph.remember("commit unsent")

        relay.cut_at("commit unanswered", "COMMIT", is_delivered=True)
        graph.remember("commit unanswered", thread="not deduplicated")

        # No token has this digest, but it is looked for.
        relay.cut_at(sha256(b"rg_0").hexdigest())
        assert http.get(f"{API}/memories", headers=bearer("rg_0")).status_code == 200

        assert relay.cuts == 5
        stored = ["after an idle connection was lost", "commit unanswered", "first"]
        assert sorted(contents(graph)) == stored
        assert not graph.recall("unsent mid-write").results


def test_an_outage_is_told_without_the_address_and_ends_by_itself(relay, server):
    with server.http() as http, ripplegraph.connect(server.url) as graph:
        graph.remember("first")
        relay.cut_at("in doubt", "COMMIT", is_delivered=True, stays_down=True)
        with ThreadPoolExecutor(2) as pool:
            writing = pool.submit(http.post, f"{API}/memories", json={"content": "in doubt"})
            until(lambda: relay.cuts)
            reading = pool.submit(http.get, f"{API}/memories")
            for _ in range(20):
                assert http.get("/openapi.json").status_code == 200
            assert not reading.done()
        doubt = writing.result()
        assert (doubt.status_code, doubt.json()["error"]) == (500, "UncertainCommitError")

        for answer in (reading.result(), http.get("/health")):
            assert (answer.status_code, answer.json()["error"]) == (503, "UnreachableError")
            for secret in ("127.0.0.1", str(relay.port), PASSWORD):
                assert secret not in answer.text + doubt.text
        with pytest.raises(UnreachableError, match="Nothing was stored"):
            graph.remember("refused")

        relay.is_down = False
        assert http.get("/health").status_code == 200
        assert sorted(contents(graph)) == ["first", "in doubt"]


def test_a_client_that_loses_its_server_knows_whether_to_repeat(home):
    with (
        serving(home) as server,
        relaying(server.port) as relay,
        ripplegraph.connect(f"127.0.0.1:{relay.port}") as graph,
    ):
        relay.cut_at("in doubt", is_delivered=True)
        with pytest.raises(UncertainCommitError, match="before you repeat"):
            graph.remember("in doubt")
        relay.cut_at("tea")
        with pytest.raises(UnreachableError, match="try again"):
            graph.recall("tea")
        assert until(lambda: contents(graph)) == ["in doubt"]


class Writers:
    """They repeat a write only if told that it was not stored."""

    def __init__(self, servers):
        self.servers, self.stop = servers, threading.Event()
        self.acknowledged, self.in_doubt = [[] for _ in range(WRITERS)], []

    def write(self, own):
        with ExitStack() as stack:
            graphs = [stack.enter_context(ripplegraph.connect(each.url)) for each in self.servers]
            turns = count(own)
            for text in (f"note w{own}n{number}" for number in count()):
                while not self._is_settled(graphs[next(turns) % len(graphs)], own, text):
                    if self.stop.is_set():
                        return
                if self.stop.is_set():
                    return

    def _is_settled(self, graph, own, text):
        try:
            # In a thread, a text that is said twice is stored twice.
            graph.remember(text, thread=text, facts=[fact("Log", "has", text)])
            self.acknowledged[own].append(text)
        except UncertainCommitError:
            self.in_doubt.append(text)
        except UnreachableError:
            return False
        return True

    def wait_for_more(self, jobs):
        goals = [len(each) + 4 for each in self.acknowledged]
        until(
            lambda: (
                any(job.done() and job.result() for job in jobs)
                or all(
                    len(each) >= goal for each, goal in zip(self.acknowledged, goals, strict=True)
                )
            )
        )


def test_no_acknowledged_write_is_lost_or_doubled_when_a_server_and_the_primary_die(tmp_path):
    with ExitStack() as stack:
        primary = stack.enter_context(running(fsync="off"))
        standby = stack.enter_context(running(standby_of=primary))
        primary.sql("ALTER SYSTEM SET synchronous_standby_names = '*'")
        primary.sql("SELECT pg_reload_conf()")
        until(lambda: primary.sql("SELECT sync_state FROM pg_stat_replication") == [("sync",)])
        # The standby comes first, and must be passed over while it is one.
        url = primary.url().replace("@", f"@127.0.0.1:{standby.port},")

        def started(name):
            return stack.enter_context(serving(tmp_path / name, RIPPLEGRAPH_DATABASE_URL=url))

        doomed, survivor = started("doomed"), started("survivor")
        writers = Writers([doomed, survivor])
        with ThreadPoolExecutor(WRITERS) as pool:
            jobs = [pool.submit(writers.write, own) for own in range(WRITERS)]
            try:
                writers.wait_for_more(jobs)
                doomed.process.kill()
                writers.wait_for_more(jobs)
                primary.stop()
                standby.promote()
                writers.wait_for_more(jobs)
            finally:
                writers.stop.set()
        assert [job.result() for job in jobs] == [None] * WRITERS

        acknowledged, answers = {text for own in writers.acknowledged for text in own}, []
        for server in (survivor, started("doomed"), started("new")):
            with ripplegraph.connect(server.url) as graph:
                stored = Counter(contents(graph))
                assert set(stored.values()) == {1}
                assert acknowledged <= stored.keys() <= acknowledged | {*writers.in_doubt}
                assert graph.system_status().facts == len(stored)
                for text in stored:
                    assert graph.recall(text.split()[1]).results[0].memory.content == text
                ring = graph.pebble_search("Log", hops=1, top_n=50, enable_web_search=False)
                answers.append((stored, ring.dense_nodes, graph.recall("note").results))
        assert answers[0] == answers[1] == answers[2]
