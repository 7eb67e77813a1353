"""Each way to reach a workspace, as a function `call(operation, arguments)`."""

import json
import os
import shlex
import subprocess
import sys
from contextlib import closing, contextmanager
from http.client import HTTPConnection

from anyio.from_thread import start_blocking_portal
from mcp import Client, StdioServerParameters, stdio_client

import ripplegraph
from benchmarks.servers import started
from ripplegraph.cli.flags import command_line
from ripplegraph.operations import OPERATIONS

_COMMAND = (sys.executable, "-m", "ripplegraph")


@contextmanager
def python(home):
    with ripplegraph.open(home) as graph:
        yield graph.call


@contextmanager
def cli(home):
    """The command that a person would type, with its output as text."""

    def as_typed(value):
        is_names = isinstance(value, list) and isinstance(value[0], str)
        return json.dumps(value) if isinstance(value, list) and not is_names else value

    def call(name, arguments):
        typed = {key: as_typed(value) for key, value in arguments.items()}
        _, *words = shlex.split(command_line(OPERATIONS[name], typed, "default"))
        subprocess.run([*_COMMAND, *words, "--home", home], check=True, stdout=subprocess.DEVNULL)

    yield call


@contextmanager
def mcp(home):
    program, *words = (*_COMMAND, "mcp", "--profile", "full", "--home", str(home))
    server = StdioServerParameters(command=program, args=words, env=dict(os.environ))
    with (
        start_blocking_portal() as portal,
        portal.wrap_async_context_manager(Client(stdio_client(server))) as client,
    ):

        def call(name, arguments):
            result = portal.call(client.call_tool, name, arguments)
            assert not result.is_error, result.content
            return result.structured_content

        yield call


@contextmanager
def http(home):
    settings = {key: value for key, value in os.environ.items() if key.startswith("RIPPLEGRAPH_")}
    with (
        started(home, home.with_name("log"), **settings) as (_, url),
        closing(HTTPConnection(url.removeprefix("http://").rstrip("/"))) as connection,
    ):

        def call(name, arguments):
            headers = {"Content-Type": "application/json"}
            connection.request("POST", f"/api/v1/ops/{name}", json.dumps(arguments), headers)
            response = connection.getresponse()
            answer = json.load(response)
            assert response.status == 200, answer
            return answer

        yield call
