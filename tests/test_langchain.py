import asyncio
import json
import subprocess
import sys

import pytest
from langchain_core.utils.function_calling import convert_to_openai_tool
from langchain_tests.integration_tests import RetrieversIntegrationTests, ToolsIntegrationTests
from langchain_tests.unit_tests import ToolsUnitTests
from probes import COMMAND, fact

import ripplegraph
from ripplegraph.agents.profiles import PROFILES
from ripplegraph.agents.toolbox import Toolbox
from ripplegraph.langchain import RipplegraphRetriever, ripplegraph_tools

MEMORIES = [
    {"id": "green", "content": "Ada drinks green tea", "tags": ["ada"], "metadata": {"cups": 2}},
    {"id": "black", "content": "Bo drinks black tea", "tags": ["bo"], "thread": "kitchen"},
    {"id": "mint", "content": "Cy grows mint for tea", "occurred_at": "2020-05-01"},
    {"id": "pot", "content": "The tea pot is cracked"},
    {"id": "shop", "content": "The tea shop shuts at six"},
]
CALLS = {
    "remember": {"content": "Ada joins Bo", "facts": [fact("Ada", "reports_to", "Bo")]},
    "recall": {"query": "tea"},
    "system_status": {},
}


@pytest.fixture
def stocked(plain):
    plain.add_memories(MEMORIES)
    return plain


@pytest.fixture
def remote(stocked, home):
    command = [*COMMAND, "serve", "--port", "0", "--home", home]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        try:
            url = json.loads(server.stderr.readline())["message"].split()[-1]
            with ripplegraph.connect(url) as graph:
                yield graph
        finally:
            server.terminate()


def tool_named(graph, name):
    return next(each for each in ripplegraph_tools(graph) if each.name == name)


def tool_call(name, arguments):
    return {"type": "tool_call", "id": "1", "name": name, "args": arguments}


def ids(documents):
    return [each.id for each in documents]


@pytest.mark.anyio
class TestTheRetrieverIsStandard(RetrieversIntegrationTests):
    retriever_constructor = RipplegraphRetriever
    retriever_query_example = "tea"

    @pytest.fixture(autouse=True)
    def _graph(self, stocked):
        self.graph = stocked

    @property
    def retriever_constructor_params(self):
        return {"graph": self.graph}


class EachTool:
    @pytest.fixture(autouse=True, params=CALLS)
    def _tool(self, request, stocked):
        self.made = tool_named(stocked, request.param)

    @property
    def tool_constructor(self):
        return self.made

    @property
    def tool_invoke_params_example(self):
        return CALLS[self.made.name]


class TestToolsAreStandardInForm(EachTool, ToolsUnitTests):
    pass


@pytest.mark.anyio
class TestToolsAreStandardInUse(EachTool, ToolsIntegrationTests):
    pass


def test_a_document_has_the_id_and_the_fields_of_its_memory(stocked):
    [found] = RipplegraphRetriever(graph=stocked, k=1).invoke("green tea")
    assert (found.id, found.page_content) == ("green", "Ada drinks green tea")
    expected = {"id": "green", "tags": ["ada"], "metadata": {"cups": 2}, "matches_well": True}
    assert expected.items() <= found.metadata.items()
    assert found.metadata["channels"][0] == "keyword"


def test_a_long_memory_gives_the_passage_that_matched(plain):
    content = "Nothing happened that day. " * 400 + "The kettle exploded."
    plain.remember(content)
    [found] = RipplegraphRetriever(graph=plain).invoke("kettle")
    assert "kettle" in found.page_content and len(found.page_content) < len(content) / 2


@pytest.mark.parametrize(
    ("filters", "expected"),
    [({"tags": ["ada"]}, "green"), ({"thread": "kitchen"}, "black"), ({"before": "2021"}, "mint")],
)
def test_filters_hold_for_a_retriever_or_for_one_call(stocked, filters, expected):
    filtered = RipplegraphRetriever(graph=stocked, search_kwargs=filters)
    retriever = RipplegraphRetriever(graph=stocked)
    assert ids(filtered.invoke("tea")) == [expected]
    assert ids(retriever.invoke("tea", **filters)) == [expected]
    assert ids(asyncio.run(retriever.ainvoke("tea", **filters))) == [expected]
    assert len(retriever.invoke("tea", verbose=False)) == 4


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"search_kwargs": {"thred": "a"}}, "Did you mean `thread`"),
        ({"k": 0}, "top_k"),
        ({"thread": "a"}, "thread"),
    ],
)
def test_a_wrong_option_is_refused_when_the_retriever_is_made(plain, options, message):
    with pytest.raises((ValueError, ripplegraph.InvalidInputError), match=message):
        RipplegraphRetriever(graph=plain, **options)


@pytest.mark.parametrize("read_only", [False, True])
@pytest.mark.parametrize("profile", PROFILES)
def test_a_model_is_shown_the_schemas_of_the_toolbox(plain, profile, read_only):
    tools = ripplegraph_tools(plain, profile=profile, read_only=read_only)
    expected = Toolbox(profile, read_only=read_only).schemas("openai")
    assert [*map(convert_to_openai_tool, tools)] == expected
    assert ({each.metadata["effect"] for each in tools} == {"read"}) == read_only


def test_a_message_has_the_text_and_its_artifact_has_the_data(stocked):
    message = tool_named(stocked, "recall").invoke(tool_call("recall", {"query": "green"}))
    assert message.status == "success" and "Ada drinks green tea" in message.content
    assert message.artifact["results"][0]["memory"]["id"] == "green"


@pytest.mark.parametrize("wrong", ["querry", "self", "func", "config", "run_manager"])
def test_a_wrong_argument_is_an_error_message_that_names_it(stocked, wrong):
    tool, call = tool_named(stocked, "recall"), tool_call("recall", {"query": "tea", wrong: "x"})
    for message in (tool.invoke(call), asyncio.run(tool.ainvoke(call))):
        assert message.status == "error" and f"`{wrong}` is unknown" in message.content


def test_the_retriever_and_the_tools_work_against_a_server(remote):
    call = tool_call("remember", {"content": "Dana likes oolong", "id": "oolong"})
    assert tool_named(remote, "remember").invoke(call).status == "success"
    assert ids(RipplegraphRetriever(graph=remote, k=1).invoke("oolong")) == ["oolong"]
    missing = tool_named(remote, "get_episode").invoke(tool_call("get_episode", {"id": "none"}))
    assert missing.status == "error"


def test_without_the_extra_only_this_package_fails_and_it_gives_the_remedy():
    code = (
        "import sys; sys.modules['langchain_core'] = None\n"
        "import ripplegraph.cli.main, ripplegraph.agents.toolbox; print('fine')\n"
        "import ripplegraph.langchain"
    )
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert done.stdout == "fine\n"
    assert 'pip install ".[langchain]"' in done.stderr.splitlines()[-1]
