"""Replies keep to their budget, on a 5,000-edge hub and a memory of 1 MB."""

import json
import re
from itertools import pairwise

import pytest
from probes import fact
from servers import over_http, over_stdio, text_of

import ripplegraph
from ripplegraph.agents.profiles import BUDGET, offered
from ripplegraph.agents.toolbox import Toolbox

pytestmark = pytest.mark.anyio

BOOK = "".join(f"Line {n} of the book is about the Hub. " for n in range(26_000))[:1_000_000]
SPOKES = [f"Spoke {n}" for n in range(5000)]
CHAIN = [f"Link {n}" for n in range(90)]
TAGS = [f"step{n}" for n in range(300)]
VECTOR = [0.123046875, 0.5, 0.25]
READS = {
    "get_episode": {"id": "book"},
    "list_memories": {},
    "recall": {"query": "the Hub"},
    "get_episodes_for_entity": {"node_id": "Hub"},
    "get_nodes_and_edges_by_episode": {"episode_ids": ["book", "list"]},
    "list_tags": {},
    "get_tag": {"tag": "common"},
    "get_tag_neighbors": {"tag": "common"},
    "find_tag_path": {"source": TAGS[0], "target": TAGS[-1]},
    "export_tag_graph": {},
    "get_entity_node": {"id": "Hub"},
    "find_duplicates": {},
    "relationship_stats": {},
    "search_memory_nodes": {"query": "spoke"},
    "search_memory_facts": {"query": "spoke", "center_node_id": "Hub"},
    "graph_search": {"mode": "graph", "seed_entity_ids": ["Hub"]},
    "pebble_search": {"start": "Spoke 1", "min_hops": 1},
    "pebble_history": {},
    "trace": {"start": "Hub"},
    "find_path": {"source_id": "Spoke 1", "target_id": CHAIN[-1]},
    "check_fact": {"source": "Hub", "relation": "uses"},
    "changes": {"since": "2020"},
    "get_node_edges": {"node_id": "Hub"},
    "get_edges_between_nodes": {"source_id": "Hub", "target_id": "Spoke 0"},
    "get_entity_edge": {},
    "system_status": {},
    "list_merges": {},
    "list_conflicts": {},
    "get_subgraph": {"around": ["Hub"]},
    "complete_name": {"start": "Spoke"},
}
PAGED = {
    "list_memories": "items",
    "get_episodes_for_entity": "memories",
    "get_nodes_and_edges_by_episode": "facts",
    "list_tags": "tags",
    "find_duplicates": "pairs",
    "search_memory_nodes": "nodes",
    "search_memory_facts": "facts",
    "check_fact": "history",
    "changes": "started",
    "get_node_edges": "facts",
    "get_edges_between_nodes": "facts",
}
SIZES = {
    *("limit", "top_k", "top_n", "last_n", "max_nodes", "max_facts", "max_results"),
    *("max_depth", "depth", "max_memory_ids", "max_neighbors", "max_tokens", "neighbors"),
}
FULL = Toolbox("full")


@pytest.fixture(scope="module")
def hub_home(tmp_path_factory):
    return tmp_path_factory.mktemp("hub")


@pytest.fixture(scope="module")
def hub(hub_home):
    with ripplegraph.open(hub_home, "default", embedder="none") as graph:
        graph.add_entities([{"name": name, "embedding": VECTOR} for name in ("Hub", *SPOKES[:9])])
        facts = [fact("Hub", "uses", each, valid_at="2024-03-01") for each in SPOKES]
        facts += [fact("Hub", f"relation_{n}", "Spoke 0") for n in range(300)]
        facts += [fact(one, "blocks", other) for one, other in pairwise(["Hub", *CHAIN])]
        graph.add_entities([{"id": f"twin:{n}", "name": f"Twin {n // 2}"} for n in range(200)])
        notes = [{"content": f"Hub note {each}", "tags": ["common", f"x{each}"]} for each in TAGS]
        notes += [{"content": f"From {a} to {b}", "tags": [a, b]} for a, b in pairwise(TAGS)]
        graph.add_memories(notes)
        written = graph.remember("What the Hub uses", id="list", facts=facts)
        graph.remember(BOOK, id="book", about=["Hub"])
        READS["get_entity_edge"]["id"] = written.facts[0].id
        yield graph


@pytest.fixture(scope="module", params=[over_stdio, over_http])
async def client(request, hub, hub_home):
    async with request.param(hub_home, "--profile", "full") as client:
        yield client


def largest(name):
    [fields] = [each.input_schema["properties"] for each in FULL.tools if each.name == name]
    return READS[name] | {key: fields[key]["maximum"] for key in SIZES & fields.keys()}


def assert_within(budget, text, data):
    encoded = json.dumps(data, ensure_ascii=False, separators=(",", ":"))
    assert len(text) <= budget
    assert len(encoded) <= 4 * budget
    assert "0.12304" not in text + encoded


def identity(item):
    return item.get("id") or (item["keep"], item["merge"])


def stable(data):
    return {
        key: each
        for key, each in data.items()
        if key not in ("search_id", "execution_time_ms", "until", "cached", "workspace", "database")
    }


def test_every_tool_that_reads_is_tried():
    assert READS.keys() == {tool.name for tool in offered("full", read_only=True)}


@pytest.mark.parametrize("name", READS)
async def test_a_read_with_the_usual_arguments_is_short(client, name):
    result = await client.call_tool(name, READS[name])
    assert not result.is_error, text_of(result)
    assert_within(BUDGET, text_of(result), result.structured_content)
    if result.structured_content.get("has_more"):
        assert re.search(r"There are (more|earlier)|offset|limit", text_of(result))
    if name not in ("get_episode", "recall", "find_duplicates"):  # The book, and the twins.
        assert len(text_of(result)) < 4000


@pytest.mark.parametrize("name", ["get_node_edges", "check_fact", "changes", "trace"])
async def test_a_reply_about_the_hub_gives_the_total_and_the_way_on(client, name):
    text = text_of(await client.call_tool(name, READS[name]))
    assert re.search(r"\b5,?\d\d\d\b", text)
    assert re.search(r"offset|limit", text)
    assert "--" not in text


@pytest.mark.parametrize("name", READS)
async def test_a_read_with_the_largest_limits_is_whole_or_says_that_it_was_cut(client, hub, name):
    result = await client.call_tool(name, largest(name))
    assert not result.is_error, text_of(result)
    assert_within(BUDGET, text_of(result), result.structured_content)
    if stable(result.structured_content) != stable(hub.call(name, largest(name))):
        assert re.search(r"Cut to fit|(is|are) cut", text_of(result))


@pytest.mark.parametrize("name", READS)
def test_the_least_budget_is_kept_too(hub, name):
    reply = Toolbox("full", budget=1000).call(hub, name, largest(name))
    assert not reply.is_error
    assert_within(1000, reply.text, reply.data)


@pytest.mark.parametrize(("name", "field"), PAGED.items())
def test_the_one_offset_that_a_cut_reply_names_goes_on_with_no_gap_or_overlap(hub, name, field):
    toolbox, seen, offset = Toolbox("full", budget=1000), [], 0
    for _ in range(2):
        reply = toolbox.call(hub, name, largest(name) | {"offset": offset})
        seen += reply.data[field]
        [offset] = set(re.findall(r"offset\W{1,2}(\d+)", reply.text))
    [size] = largest(name).keys() & {"limit", "last_n", "max_nodes", "max_facts"}
    expected = hub.call(name, READS[name] | {size: len(seen)})[field]
    assert sorted(map(identity, seen)) == sorted(map(identity, expected))


def test_a_long_memory_is_read_to_its_end_by_following_the_replies(hub):
    parts, starts = [], [0]
    while starts:
        reply = FULL.call(hub, "get_episode", {"id": "book", "start": starts[0]})
        parts.append(reply.data["content"].partition("… [cut from")[0])
        assert parts[-1].strip() in reply.text
        starts = re.findall(r"start=(\d+)", reply.text)
    assert "".join(parts) == BOOK


def test_a_cut_path_does_not_claim_to_be_shorter_than_it_is(hub):
    toolbox = Toolbox("full", budget=1000)
    for name, steps in (("find_path", "91"), ("find_tag_path", "299")):
        text = toolbox.call(hub, name, largest(name)).text
        assert set(re.findall(r"\b(\d+) steps?\b", text)) <= {steps}
        assert "cut" in text.lower()


def test_a_reply_that_fits_is_not_cut(plain):
    memory = {"id": "m", "content": "Hi", "metadata": {f"k{n}": [*range(15)] for n in range(60)}}
    plain.remember(**memory, tags=TAGS[:20])
    for name, arguments in (("get_episode", {"id": "m"}), ("list_memories", {})):
        assert FULL.call(plain, name, arguments).data == plain.call(name, arguments)


@pytest.mark.parametrize(
    ("name", "arguments", "said"),
    [
        (
            "add_facts",
            {"facts": [fact("Hub", "uses", each) for each in SPOKES]},
            ["Stated  20 of 5,000", "5,001 new entities"],
        ),
        (
            "add_memories",
            {"memories": [{"content": each} for each in SPOKES]},
            ["Added 5,000 memories\n"],
        ),
        ("add_entities", {"entities": [{"name": each} for each in SPOKES]}, ["of 5,000 entities"]),
        ("remember", {"content": BOOK, "id": "book"}, ["Remembered  book"]),
    ],
    ids=["facts", "memories", "entities", "book"],
)
def test_a_big_write_is_answered_briefly_with_its_true_counts(plain, name, arguments, said):
    reply = FULL.call(plain, name, arguments)
    assert_within(BUDGET, reply.text, reply.data)
    assert [each for each in said if each not in reply.text] == []
