import asyncio
import json
import re
import shlex
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from mcp import Client, StdioServerParameters
from probes import counts, fact, outgoing
from servers import command, environment, over_http, over_stdio, text_of

import ripplegraph
from ripplegraph.agents import skill
from ripplegraph.agents.profiles import PROFILES
from ripplegraph.cli.main import main
from ripplegraph.operations import OPERATIONS

pytestmark = pytest.mark.anyio


@pytest.fixture(scope="module", params=[over_stdio, over_http])
def connect(request):
    return request.param


@pytest.fixture(scope="module")
def served_home(tmp_path_factory, connect):
    return tmp_path_factory.mktemp("served")


@pytest.fixture(scope="module")
async def client(connect, served_home):
    async with connect(served_home, "--space", "agent") as client:
        yield client


@pytest.fixture
def graph(served_home):
    """The served space, opened from this process."""
    with ripplegraph.open(served_home, "agent", embedder="none") as graph:
        yield graph


async def tools_of(client):
    return {tool.name: tool for tool in (await client.list_tools()).tools}


def as_json(tools):
    listed = [
        each.model_dump(mode="json", by_alias=True, exclude_none=True) for each in tools.values()
    ]
    return json.dumps(listed, ensure_ascii=False)


def assert_plain(tools):
    assert [word for word in ("$ref", "$defs", "anyOf", "oneOf") if word in as_json(tools)] == []
    schemas = [each.input_schema for each in tools.values()]
    for schema in schemas:
        assert "type" in schema
        assert set(schema.get("required", ())) <= schema.get("properties", {}).keys()
        schemas += schema.get("properties", {}).values()
        schemas += [schema["items"]] if schema["type"] == "array" else []


async def test_the_default_profile_is_plain_and_fits_in_20000_characters(client):
    tools = await tools_of(client)
    assert tuple(tools) == PROFILES["default"]
    assert {"remember", "recall", "pebble_search", "trace"} <= tools.keys()
    assert len(as_json(tools)) <= 20_000
    assert_plain(tools)


async def test_the_default_profile_still_fits_with_live_research_listed(connect, home, web):
    async with connect(home, **web.settings("wikidata")) as client:
        tools = await tools_of(client)
    assert "live_research" in tools["pebble_search"].input_schema["properties"]
    assert len(as_json(tools)) <= 20_000


async def test_the_lite_profile_fits_in_7000_characters_and_names_what_it_lacks(connect, home):
    async with connect(home, "--profile", "agent-lite") as client:
        tools = await tools_of(client)
        refusal = await client.call_tool("trace", {"start": "Ada"})
    assert len(tools) == 6
    assert len(as_json(tools)) <= 7000
    assert_plain(tools)
    assert refusal.is_error
    assert "the profile default has it" in text_of(refusal)


async def test_the_full_profile_describes_every_operation_that_is_not_local(connect, home):
    async with connect(home, "--profile", "full") as client:
        tools = await tools_of(client)
    assert tools.keys() == {name for name, each in OPERATIONS.items() if not each.is_local}
    assert_plain(tools)
    for name, tool in tools.items():
        assert tool.description
        assert tool.input_schema["additionalProperties"] is False
        assert tool.input_schema["properties"].keys() == set(OPERATIONS[name].argument_names)
        assert all(each["description"] for each in tool.input_schema["properties"].values())


async def test_a_read_only_server_neither_lists_nor_runs_a_write(connect, home, plain):
    plain.remember("Ada prefers tea")
    async with connect(home, "--profile", "full", "--read-only") as client:
        tools = await tools_of(client)
        refusal = await client.call_tool("remember", {"content": "Bo prefers coffee"})
        assert "prefers tea" in text_of(await client.call_tool("recall", {"query": "tea"}))
    assert all(each.annotations.read_only_hint for each in tools.values())
    assert refusal.is_error
    assert "read-only" in text_of(refusal)
    assert plain.system_status().memories == 1


async def test_annotations_tell_reading_from_adding_from_destroying(client):
    hints = {name: each.annotations for name, each in (await tools_of(client)).items()}
    assert hints["pebble_search"].read_only_hint
    assert (hints["add_facts"].read_only_hint, hints["add_facts"].destructive_hint) == (False,) * 2
    for name in ("delete_memory", "retract_fact", "end_fact", "update_memory"):
        assert (hints[name].read_only_hint, hints[name].destructive_hint) == (False, True)


async def test_the_instructions_open_the_skill_and_are_short_enough_for_a_client(client):
    assert client.instructions in skill.text()
    assert "`recall`" in client.instructions
    assert len(client.instructions.encode()) <= 2048


async def test_a_tool_returns_what_python_does_beside_its_text(client, graph):
    await client.call_tool("add_entities", {"entities": [{"name": "Zoë", "type": "Person"}]})
    result = await client.call_tool("get_entity_node", {"id": "zoë"})
    assert result.structured_content == graph.call("get_entity_node", {"id": "zoë"})
    assert "Zoë" in text_of(result)


async def test_a_chain_of_three_blockers_is_told_in_under_600_characters(client, graph):
    links = [("GP-861", "GP-860"), ("GP-862", "GP-861"), ("GP-863", "GP-862")]
    graph.add_facts([fact(one, "blocks", other, valid_at="2024-03-01") for one, other in links])
    asked = {"start": "GP-860", "edge_types": ["blocks"], "direction": "in"}
    text = text_of(await client.call_tool("trace", asked))
    assert len(text) < 600
    for line, (blocker, _) in zip(text.splitlines()[1:], links, strict=True):
        assert f"←blocks─ {blocker}  from 2024-03-01" in line


async def test_a_running_server_sees_what_another_process_writes(client, graph):
    for target in ("Oslo", "Rome"):
        graph.add_facts([fact("Cy", "lives_in", target)])
        result = await client.call_tool("pebble_search", {"start": "Cy", "hops": 1})
        assert [node["label"] for node in result.structured_content["dense_nodes"]] == [target]


async def test_twenty_parallel_calls_are_all_kept(client, graph):
    writes = [{"facts": [fact("Hub", "has", f"spoke {n}")]} for n in range(20)]
    await asyncio.gather(*(client.call_tool("add_facts", write) for write in writes))
    assert len(outgoing(graph, "Hub")) == 20


async def test_a_list_sent_as_json_text_is_accepted(client, graph):
    await client.call_tool("add_facts", {"facts": json.dumps([fact("Di", "knows", "Ed")])})
    assert outgoing(graph, "Di") == {("knows", "auto:ed")}


async def test_an_argument_that_a_brief_schema_leaves_out_is_accepted(client, graph):
    assert "metadata" not in (await tools_of(client))["remember"].input_schema["properties"]
    await client.call_tool("remember", {"id": "m", "content": "Hello", "metadata": {"a": 1}})
    assert graph.get_episode("m").metadata == {"a": 1}


@pytest.mark.parametrize(
    ("tool", "arguments", "cause"),
    [
        ("pebble_search", {"start": "Ada", "hop": 2}, "`hop` is unknown. Did you mean `hops`?"),
        ("pebble_search", None, "`start` is required"),
        ("get_entity_node", {"id": "nobody"}, "No entity is called 'nobody'"),
        ("pebble_serch", {}, "Did you mean pebble_search?"),
    ],
)
async def test_a_mistake_is_a_tool_error_that_names_it(client, tool, arguments, cause):
    result = await client.call_tool(tool, arguments)
    assert result.is_error
    assert cause in text_of(result)


async def test_local_files_are_out_of_reach(client, graph, tmp_path):
    (tmp_path / "private.csv").write_text("a,b,c\n")
    before = counts(graph)
    assert (await client.call_tool("import_file", {"paths": [f"{tmp_path}/private.csv"]})).is_error
    assert (await client.call_tool("export_file", {"path": f"{tmp_path}/out.json"})).is_error
    assert counts(graph) == before
    assert not (tmp_path / "out.json").exists()


async def test_an_older_client_can_write_and_recall_offline_with_no_model(connect, home, tmp_path):
    cold = {"RIPPLEGRAPH_EMBEDDER": "", "HF_HOME": f"{tmp_path}/hub", "HF_HUB_CACHE": str(tmp_path)}
    async with connect(home, mode="legacy", **cold) as client:
        assert await tools_of(client)
        assert not (await client.call_tool("remember", {"content": "Ada prefers tea"})).is_error
        found = await client.call_tool("recall", {"query": "tea"})
    assert [each["channels"] for each in found.structured_content["results"]] == [["keyword"]]
    assert found.structured_content["notes"]


NOISY_SERVER = """
import ctypes, os
import ripplegraph
from embedders import Hashing
from ripplegraph.agents.toolbox import Toolbox
from ripplegraph.mcp.server import serve_stdio

def noisy(texts):
    os.write(1, b"from the descriptor\\n")
    print("from Python")
    ctypes.CDLL(None).puts(b"from C")
    return Hashing()(texts)

with ripplegraph.open(embedder=noisy, embed_in_background=True) as graph:
    serve_stdio(graph, Toolbox())
"""


def test_what_an_embedder_prints_does_not_reach_the_protocol(monkeypatch):
    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)
    hello = {"capabilities": {}, "clientInfo": {"name": "test", "version": "1"}}
    requests = [
        ("initialize", hello | {"protocolVersion": "2025-06-18"}),
        ("tools/call", {"name": "remember", "arguments": {"content": "Ada prefers tea"}}),
        ("tools/call", {"name": "recall", "arguments": {"query": "tea"}}),
    ]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    words = [sys.executable, "-c", NOISY_SERVER]
    with subprocess.Popen(words, cwd=Path(__file__).parent, encoding="utf-8", **pipes) as server:
        for number, (method, params) in enumerate(requests):
            request = {"jsonrpc": "2.0", "id": number, "method": method, "params": params}
            print(json.dumps(request), file=server.stdin, flush=True)
            answer = json.loads(server.stdout.readline())
            assert answer["id"] == number
        rest, noise = server.communicate()
    assert "vector" in answer["result"]["structuredContent"]["results"][0]["channels"]
    assert (rest, server.returncode) == ("", 0)
    assert set(noise.splitlines()) == {"from the descriptor", "from Python", "from C"}


def started_by(client, snippet):
    if client == "claude-code":
        words = shlex.split(snippet)
        assert words[:3] == ["claude", "mcp", "add"]
        program, *arguments = words[words.index("--") + 1 :]
        return {"command": program, "args": arguments}
    if client == "codex":
        return tomllib.loads(snippet)["mcp_servers"]["ripplegraph"]
    return json.loads(snippet)["mcpServers"]["ripplegraph"]


@pytest.mark.sqlite
async def test_each_clients_snippet_starts_a_server_with_the_same_flags(tmp_path):
    home, flags = tmp_path / 'Zoë\'s "home"', ("--space=-my work", "--profile", "agent-lite")
    first, *others = [
        started_by(client, command(home, "mcp", "--print-config", client, *flags).stdout)
        for client in ("claude-code", "claude-desktop", "cursor", "codex")
    ]
    assert others == [first] * 3
    async with Client(StdioServerParameters(**first, env=environment())) as client:
        assert tuple(await tools_of(client)) == PROFILES["agent-lite"]
        await client.call_tool("remember", {"id": "m", "content": "Hello"})
    with ripplegraph.open(home, "-my work") as graph:
        assert graph.get_episode("m").content == "Hello"


@pytest.mark.parametrize("client", ["claude-code", "claude-desktop", "cursor", "codex"])
def test_a_snippet_asks_for_the_database_url_and_does_not_show_it(client, monkeypatch, capsys):
    monkeypatch.setenv("RIPPLEGRAPH_DATABASE_URL", "postgresql://app:secret@127.0.0.1/memory")
    assert main(["mcp", "--print-config", client]) == 0
    printed = capsys.readouterr()
    assert re.search(r"RIPPLEGRAPH_DATABASE_URL\W+YOUR_URL", printed.out)
    assert "in place of YOUR_URL" in printed.err
    assert "secret" not in printed.out + printed.err
