"""Real servers, each in a process of its own, and clients for them."""

import json
import os
import subprocess
import threading
import time
from contextlib import asynccontextmanager, contextmanager
from http.client import HTTPConnection

import databases
import httpx2
from mcp import Client, StdioServerParameters
from mcp.client.streamable_http import streamable_http_client
from probes import COMMAND

PATIENCE = 60
"""Seconds after which a test that would hang fails."""
SETTINGS = {"RIPPLEGRAPH_CONFIG": os.devnull, "RIPPLEGRAPH_EMBEDDER": "none", "HF_HUB_OFFLINE": "1"}


def environment(home=None, **settings):
    """A fixture of a module is made before the user's settings are taken away."""
    own = {name: each for name, each in os.environ.items() if not name.startswith("RIPPLEGRAPH_")}
    url = home and databases.url_for(home)
    return own | SETTINGS | ({"RIPPLEGRAPH_DATABASE_URL": url} if url else {}) | settings


def command(home, *words):
    return subprocess.run(
        [*COMMAND, *words, "--home", home],
        capture_output=True,
        encoding="utf-8",
        env=environment(home),
        timeout=PATIENCE,
    )


def until(condition):
    """For what another process does, and tells nobody of."""
    deadline = time.monotonic() + PATIENCE
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.01)
    return found


def bearer(token):
    return {"Authorization": f"Bearer {token}"} if token else {}


class Server:
    def __init__(self, home, process):
        self.home, self.process = home, process
        first = process.stderr.readline()
        assert "Listening on http://127.0.0.1:" in first, first
        self.url = json.loads(first)["message"].split()[-1]
        self.port = int(self.url.rpartition(":")[2])
        self.log = []
        self._reader = threading.Thread(target=lambda: self.log.extend(process.stderr))
        self._reader.start()

    def http(self, space=None, token=None):
        return httpx2.Client(
            base_url=self.url,
            params={"space": space} if space else {},
            headers=bearer(token),
            timeout=PATIENCE,
            trust_env=False,
        )

    def connection(self):
        """For a request that is sent in steps."""
        return HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE)

    @asynccontextmanager
    async def mcp(self, space=None, token=None, **options):
        url = f"{self.url}/mcp" + (f"?space={space}" if space else "")
        async with (
            httpx2.AsyncClient(headers=bearer(token), timeout=PATIENCE, trust_env=False) as http,
            Client(streamable_http_client(url, http_client=http), **options) as client,
        ):
            yield client

    def wait(self):
        """Returns the exit status. The log is then complete."""
        status = self.process.wait(PATIENCE)
        self._reader.join()
        return status


@contextmanager
def serving(home, *flags, **settings):
    words = [*COMMAND, "serve", "--port", "0", "--home", home, *flags]
    with subprocess.Popen(
        words, stderr=subprocess.PIPE, encoding="utf-8", env=environment(home, **settings)
    ) as process:
        server = None
        try:
            yield (server := Server(home, process))
        finally:
            process.kill()
            if server:
                server.wait()


@asynccontextmanager
async def over_stdio(home, *flags, mode="auto", **settings):
    words = [*COMMAND[1:], "mcp", "--home", str(home), *flags]
    server = StdioServerParameters(
        command=COMMAND[0], args=words, env=environment(home, **settings)
    )
    async with Client(server, mode=mode) as client:
        yield client


@asynccontextmanager
async def over_http(home, *flags, mode="auto", **settings):
    with serving(home, *flags, **settings) as server:
        async with server.mcp(mode=mode) as client:
            yield client


def text_of(result):
    [block] = result.content
    return block.text
