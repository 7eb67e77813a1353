"""Every operation can be reached in every way, and the skill names only what exists."""

import re
from pathlib import Path

import pytest
from servers import command, serving

import ripplegraph
from ripplegraph.agents import skill
from ripplegraph.agents.toolbox import Toolbox
from ripplegraph.cli.main import build_parser
from ripplegraph.operations import OPERATIONS

pytestmark = pytest.mark.anyio

STAND_INS = {"import_file": "/api/v1/import", "export_file": "/api/v1/export"}
UNSERVED = {"backup": {"path": "b"}, "restore": {"path": "b"}, "doctor": {}, "list_spaces": {}}
MISTAKE = {"no_such_argument": 1}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("served"), "--profile", "full") as server:
        yield server


def test_every_operation_is_a_method_here_and_of_a_server(server, plain):
    with ripplegraph.connect(server.url) as remote:
        for graph in (plain, remote):
            for name in OPERATIONS:
                with pytest.raises(ripplegraph.InvalidInputError, match=f"^{name}: "):
                    getattr(graph, name)(**MISTAKE)


async def test_every_operation_is_an_async_method_here_and_of_a_server(server, home):
    async with ripplegraph.open_async(home) as own, ripplegraph.connect_async(server.url) as remote:
        for graph in (own, remote):
            for name in OPERATIONS:
                with pytest.raises(ripplegraph.InvalidInputError, match=f"^{name}: "):
                    await getattr(graph, name)(**MISTAKE)


def test_every_operation_is_a_command(capsys):
    parser = build_parser(lambda _: True)
    for name, operation in OPERATIONS.items():
        with pytest.raises(SystemExit, match="0"):
            parser.parse_args([name.replace("_", "-"), "--help"])
        shown = capsys.readouterr().out.lower().replace("-", "_")
        named = set(operation.argument_names) - set(operation.positional)
        assert [each for each in named if f"__{each}" not in shown] == []


async def test_every_operation_that_is_not_local_is_a_tool(server):
    async with server.mcp() as client:
        listed = {each.name for each in (await client.list_tools()).tools}
        assert listed == OPERATIONS.keys() - STAND_INS.keys() - UNSERVED.keys()
        for name in listed:
            assert (await client.call_tool(name, MISTAKE)).content[0].text.startswith(f"{name}: ")


def test_every_operation_has_a_described_route(server):
    with server.http() as http:
        paths = http.get("/openapi.json").json()["paths"]
        for name in OPERATIONS.keys() - UNSERVED.keys():
            operation = OPERATIONS[name]
            path = STAND_INS.get(name, f"/api/v1/ops/{name}")
            assert paths[path]["post"]["description"] == operation.doc
            assert http.post(path, json=MISTAKE).status_code == 422


@pytest.mark.parametrize("name", UNSERVED)
async def test_what_spans_the_workspace_is_not_served_and_says_where_to_run_it(server, name):
    remedy = f"{name} .* not served. Use the command line"
    with ripplegraph.connect(server.url) as remote:
        with pytest.raises(ripplegraph.InvalidInputError, match=remedy):
            remote.call(name, UNSERVED[name])
        with server.http() as http:
            response = http.post(f"/api/v1/ops/{name}", json=UNSERVED[name])
    assert response.status_code == 404
    assert re.match(remedy, response.json()["detail"])
    async with server.mcp() as client:
        assert re.match(remedy, (await client.call_tool(name, UNSERVED[name])).content[0].text)


def test_every_operation_is_in_the_reference():
    page = (Path(__file__).parent.parent / "docs/operations.md").read_text("utf-8")
    assert OPERATIONS.keys() <= set(re.findall(r"^## (\w+)$", page, re.MULTILINE))


def arguments_of(tools):
    """With those of the objects in lists."""
    fields = [each for tool in tools for each in tool.input_schema["properties"].items()]
    inner = (name for _, each in fields for name in each.get("items", {}).get("properties", ()))
    return {*(name for name, _ in fields), *inner}


def test_every_name_in_the_skill_is_a_tool_or_an_argument_that_an_agent_is_shown(monkeypatch):
    monkeypatch.setenv("RIPPLEGRAPH_RESEARCH_PROVIDERS", "wikidata")
    tools = Toolbox().tools
    shown = {each.name for each in tools} | arguments_of(tools)
    assert set(re.findall(r"`([^`]+)`", skill.text())) - shown == {"merge_entities"}
    assert "merge_entities" in OPERATIONS


def test_an_argument_that_the_skill_gives_to_a_tool_is_that_tools():
    tools = {each.name: each for each in Toolbox("full").tools}
    pairs = re.findall(r"`(\w+)`,? (?:with|as)\s[^.`|]*`(\w+)`", " ".join(skill.text().split()))
    pairs = [(tool, argument) for tool, argument in pairs if tool in tools]
    assert len(pairs) >= 5
    assert [each for each in pairs if each[1] not in arguments_of([tools[each[0]]])] == []


def test_the_skill_is_printed_and_installed(home, tmp_path):
    printed = command(home, "skill").stdout
    assert printed.startswith("---\nname: ripplegraph\ndescription: ")
    assert command(home, "skill", "--install", tmp_path / "skills").returncode == 0
    installed = tmp_path / "skills/ripplegraph/SKILL.md"
    assert installed.read_text("utf-8") == printed
    assert "Choose another folder" in command(home, "skill", "--install", installed).stderr
