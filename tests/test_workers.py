"""`serve --workers`: several processes that behave as one server."""

import json
import os
import re
import signal
import socket
import time
from contextlib import ExitStack, closing, contextmanager

import anyio
import pytest
from servers import command, serving, text_of, until

API = "/api/v1"


@contextmanager
def one_client_for_each_worker(server, count, token=None):
    """A connection stays with the worker that took it, which the log names."""
    clients, probes = {}, []

    def have_all():
        probes.append(name := f"probe-{time.monotonic_ns()}")
        http = stack.enter_context(server.http(token=token))
        http.get(f"{API}/memories", params={"space": name}).raise_for_status()
        [line] = until(lambda: [each for each in server.log if name in each])
        clients[json.loads(line)["worker"]] = http
        return len(clients) == count

    with ExitStack() as stack:
        until(have_all)
        yield clients


def test_workers_share_writes_tokens_and_metrics_and_finish_their_requests(home):
    token = command(home, "token", "create", "all", "--write", "--all-spaces").stdout.strip()
    with (
        serving(home, "--workers", "2") as server,
        one_client_for_each_worker(server, 2, token) as clients,
    ):
        first, second = clients.values()
        for turn, (writer, reader) in enumerate([(first, second), (second, first)] * 3):
            writer.post(f"{API}/memories", json={"id": f"m{turn}", "content": "Ada prefers tea"})
            found = reader.post(f"{API}/search", json={"query": "tea"}).json()["results"]
            assert len(found) == turn + 1

        async def recalled():
            async with server.mcp(token=token) as client:
                return text_of(await client.call_tool("recall", {"query": "tea"}))

        assert "Ada prefers tea" in anyio.run(recalled)
        for http in (first, second):
            assert 'route="/api/v1/memories",status="201"} 6.0' in http.get("/metrics").text

        with closing(server.connection()) as slow:
            body = b'{"content": "sent slowly"}'
            slow.putrequest("POST", f"{API}/memories")
            slow.putheader("Authorization", f"Bearer {token}")
            slow.putheader("Content-Length", len(body))
            slow.putheader("Expect", "100-continue")
            slow.endheaders()
            assert slow.sock.recv(100).startswith(b"HTTP/1.1 100")

            command(home, "token", "revoke", "all")
            assert [http.get(f"{API}/memories").status_code for http in (first, second)] == [
                401
            ] * 2

            server.process.terminate()
            until(lambda: is_refused(server))
            slow.send(body)
            assert slow.getresponse().status == 201
        assert server.wait() == 0
    assert {json.loads(line)["level"] for line in server.log} == {"info"}


def is_refused(server):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", server.port)) != 0


def test_a_dead_worker_is_replaced_and_none_outlives_the_server(home):
    with serving(home, "--workers", "2") as server:
        with one_client_for_each_worker(server, 2) as clients:
            victim, survivor = clients
            os.kill(victim, signal.SIGKILL)
            until(lambda: any(f"{victim} ended" in line for line in server.log))
            metrics = clients[survivor].get("/metrics").text
        assert re.search(r"^ripplegraph_requests_active 1.0$", metrics, re.MULTILINE)
        with one_client_for_each_worker(server, 2) as clients:
            assert survivor in clients
            assert victim not in clients
        server.process.kill()
        server.wait()
        assert is_refused(server)


@pytest.mark.parametrize(
    ("flags", "said"),
    [
        (["--workers", "0"], "--workers takes 1 or more"),
        (["--workers", "2", "--budget", "1"], "budget"),
    ],
)
def test_what_would_stop_every_worker_is_said_once(home, flags, said):
    done = command(home, "serve", "--port", "0", *flags)
    assert done.returncode != 0
    [line] = done.stderr.splitlines()
    assert said in line
