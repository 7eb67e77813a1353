"""The servers, through the official MCP client: their start, one call, and many clients."""

import json
import os
import random
import shutil
import statistics
import subprocess
import sys
import time
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

import anyio
from anyio.from_thread import start_blocking_portal
from mcp import Client, StdioServerParameters, stdio_client

import ripplegraph
from benchmarks import many_clients
from benchmarks.inputs import in_page_cache
from benchmarks.measure import faster, race, within

ITEMS = 100_000
STARTS = 15
CALLS = 30
REFERENCE = "@modelcontextprotocol/server-memory"
COMMAND = (sys.executable, "-m", "ripplegraph")

# The low-level server, which does less than the SDK's usual one.
BARE_SERVER = """
import anyio
from mcp import types
from mcp.server.lowlevel import Server
from mcp.server.stdio import stdio_server

async def list_tools(*_):
    return types.ListToolsResult(tools=[types.Tool(name="ping", input_schema={"type": "object"})])

async def serve():
    server = Server("bare", on_list_tools=list_tools)
    async with stdio_server() as streams:
        await server.run(*streams, server.create_initialization_options())

anyio.run(serve)
"""

_KINDS = ("service", "project", "customer", "device", "report", "team", "invoice", "meeting")
_STATES = ("blocked", "approved", "delayed", "renamed", "reviewed", "paused", "moved", "funded")
_PEOPLE = ("Ada", "Bo", "Cy", "Dana", "Eli", "Fay", "Gus", "Hal", "Ivy", "Jo", "Kim", "Lee")


def run(inputs):
    yield from start(inputs)
    yield from calls(inputs)
    yield from many_clients.run(inputs)


def start(inputs):
    large = inputs.synthetic
    with ripplegraph.open(large.home) as graph:
        if not graph.system_status().facts:
            graph.import_file(large.paths)
    with TemporaryDirectory() as empty:
        offline = {"HF_HOME": empty, "HF_HUB_OFFLINE": "1"}
        commands = (*COMMAND, "mcp", "--home", large.home), (sys.executable, "-c", BARE_SERVER)
        turns = [
            [anyio.run(_until_listed, _client(each, offline)) for each in commands]
            for _ in range(STARTS + 1)
        ]
    ours, bare = map(statistics.median, zip(*turns[1:], strict=True))
    yield within(f"Start to tools/list, {large.name}", ours, "a bare server", bare, 1.3)


def calls(inputs):
    folder = inputs.folder / "serving"
    if not (script := _reference_server(folder / "reference")):
        return
    items = made_up_items(inputs.seed)
    kept = embedded_home(folder / f"items-{ITEMS}-{inputs.seed}", items)
    cases = random.Random(inputs.seed).sample(items, CALLS + 1)
    with ExitStack() as stack:
        scratch = Path(stack.enter_context(TemporaryDirectory(dir=folder)))
        home = in_page_cache(shutil.copytree(kept, scratch / "home"))
        file = _reference_file(scratch / "memory.jsonl", items)
        portal = stack.enter_context(start_blocking_portal())

        def connected(command, env):
            client = stack.enter_context(portal.wrap_async_context_manager(_client(command, env)))
            return lambda name, **arguments: portal.call(_answer, client, name, arguments)

        served = (*COMMAND, "mcp", "--home", home)
        plain, with_model = (
            connected(served, {"RIPPLEGRAPH_EMBEDDER": "none"}),
            connected(served, {}),
        )
        theirs = connected(("node", script), {"MEMORY_FILE_PATH": str(file)})

        def news(item):
            return f"The {item['name']} was closed on Friday"

        write, peer = race(
            cases,
            lambda item: plain("remember", content=news(item), about=[item["name"]]),
            lambda item: theirs(
                "add_observations",
                observations=[{"entityName": item["name"], "contents": [news(item)]}],
            ),
        )
        size = f"{ITEMS // 1000}k items"
        yield faster(f"`remember`, {size}", write, "`add_observations`", peer, 20)

        def first_node(call):
            return lambda item: call("search_memory_nodes", query=item["keyword"])["nodes"][0]["id"]

        *lookups, peer = race(
            cases,
            first_node(plain),
            first_node(with_model),
            lambda item: plain("recall", query=item["keyword"])["results"][0]["memory"]["id"],
            lambda item: theirs("search_nodes", query=item["keyword"])["entities"][0]["name"],
            agree=lambda *names: len(set(names)) == 1,
        )
        labels = (
            "`search_memory_nodes`, no model",
            "`search_memory_nodes`, default model",
            "`recall`, no model",
        )
        for label, ours in zip(labels, lookups, strict=True):
            yield faster(f"{label}, {size}", ours, "`search_nodes`", peer, 20)


def made_up_items(seed):
    """Each observation has a keyword of its own, which keeps the reference's answers short."""
    choose, items = random.Random(seed).choice, []
    for number in range(ITEMS):
        kind, keyword = choose(_KINDS), f"gp{ITEMS + number}"
        text = f"{choose(_STATES)} by {choose(_PEOPLE)} under {keyword}"
        items.append({"name": f"{kind} {number}", "type": kind, "text": text, "keyword": keyword})
    return items


def embedded_home(home, items):
    """An observation is its entity's summary, for the entity search, and a memory, for recall."""
    with ripplegraph.open(home) as graph:
        for first in range(graph.system_status().memories, len(items), 10_000):
            batch = [(e["name"], e["type"], e["text"]) for e in items[first : first + 10_000]]
            graph.add_entities([{"id": n, "type": kind, "summary": s} for n, kind, s in batch])
            graph.add_memories([{"id": n, "content": s, "about": [n]} for n, _, s in batch])
        graph.search_memory_nodes("a first question")
        assert not graph.system_status().pending_embeddings["entities"]
    return home


def _reference_server(folder):
    script = folder / "node_modules" / REFERENCE / "dist/index.js"
    if not script.exists() and shutil.which("npm"):
        command = ["npm", "install", "--prefix", folder, REFERENCE]
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return script if script.exists() and shutil.which("node") else None


def _reference_file(path, items):
    rows = (
        {"type": "entity", "name": e["name"], "entityType": e["type"], "observations": [e["text"]]}
        for e in items
    )
    path.write_text("\n".join(json.dumps(each, separators=(",", ":")) for each in rows), "utf-8")
    return path


def _client(command, env):
    """The SDK passes on few variables, and those that say where the models are must go too."""
    program, *words = map(str, command)
    hub = {name: value for name, value in os.environ.items() if name.startswith("HF_")}
    env = hub | {"RIPPLEGRAPH_CONFIG": os.devnull} | env
    return Client(stdio_client(StdioServerParameters(command=program, args=words, env=env)))


async def _until_listed(client):
    began = time.perf_counter()
    async with client:
        assert (await client.list_tools()).tools
        return time.perf_counter() - began


async def _answer(client, name, arguments):
    result = await client.call_tool(name, arguments)
    assert not result.is_error, result.content
    return result.structured_content
