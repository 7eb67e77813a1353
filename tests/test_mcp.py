import asyncio
import json
import os

import pytest
from mcp import Client, StdioServerParameters
from probes import COMMAND, counts, fact, outgoing

import ripplegraph
from ripplegraph.operations import OPERATIONS

pytestmark = pytest.mark.anyio


@pytest.fixture(scope="module")
def anyio_backend():
    return "asyncio"


@pytest.fixture(scope="module")
def served_home(tmp_path_factory):
    return tmp_path_factory.mktemp("served")


def connect(home, **options):
    server = StdioServerParameters(
        command=COMMAND[0],
        args=[*COMMAND[1:], "mcp", "--home", str(home), "--space", "agent"],
        env={"RIPPLEGRAPH_CONFIG": os.devnull},
    )
    return Client(server, **options)


@pytest.fixture(scope="module")
async def client(served_home):
    async with connect(served_home) as client:
        yield client


@pytest.fixture
def graph(served_home):
    """The served space, opened from this process."""
    with ripplegraph.open(served_home, "agent") as graph:
        yield graph


async def test_every_operation_that_is_not_local_is_a_described_tool(client):
    tools = {tool.name: tool for tool in (await client.list_tools()).tools}
    assert tools.keys() == {name for name, each in OPERATIONS.items() if not each.is_local}
    for name, tool in tools.items():
        assert tool.description
        assert tool.input_schema["additionalProperties"] is False
        assert tool.input_schema["properties"].keys() == set(OPERATIONS[name].argument_names)
        assert all(each["description"] for each in tool.input_schema["properties"].values())
    assert tools["pebble_search"].annotations.read_only_hint
    assert not tools["add_facts"].annotations.read_only_hint


async def test_a_tool_returns_what_python_does_as_structure_and_as_text(client, graph):
    await client.call_tool("add_entities", {"entities": [{"name": "Zoë", "type": "Person"}]})
    result = await client.call_tool("get_entity_node", {"id": "zoë"})
    expected = graph.call("get_entity_node", {"id": "zoë"})
    assert result.structured_content == json.loads(result.content[0].text) == expected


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
    assert cause in result.content[0].text


async def test_local_files_are_out_of_reach(client, graph, tmp_path):
    (tmp_path / "private.csv").write_text("a,b,c\n")
    before = counts(graph)
    result = await client.call_tool("import_file", {"paths": [str(tmp_path / "private.csv")]})
    assert result.is_error
    assert counts(graph) == before


async def test_a_client_with_the_older_handshake_can_write_on_a_cold_start(home):
    async with connect(home, mode="legacy") as client:
        result = await client.call_tool("add_facts", {"facts": [fact("Ada", "knows", "Bo")]})
    assert len(result.structured_content["created_entities"]) == 2
