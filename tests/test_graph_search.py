import asyncio
import json
import shlex
import subprocess
from datetime import UTC, datetime, timedelta

import pytest
from probes import COMMAND, fact
from servers import over_stdio

import ripplegraph
from ripplegraph.cli.main import main

ENTITIES = [
    ("ada", "Person", "A mathematician who writes compilers", {"age": 36}),
    ("bo", "Person", "A chef who bakes bread", {"age": 51}),
    ("cy", "Person", "A physician who treats sick children", {"age": 28}),
    ("acme", "Company", "A maker of rockets", {}),
    ("oslo", "City", "The capital of Norway", {}),
    ("hermit", "Person", "An astronomer who watches the stars", {"age": 80}),
]
FACTS = [
    fact("ada", "knows", "bo", confidence=0.8),
    fact("ada", "works_for", "acme"),
    fact("cy", "works_for", "acme"),
    fact("acme", "located_in", "oslo"),
]
ADA = {"seed_entity_ids": ["ada"]}
WALKS = ["graph", "hybrid", "pagerank", "multihop", "traverse"]
MODES = [*WALKS, "vector", "filtered"]


def fill(graph):
    graph.add_entities(
        [dict(zip(("id", "type", "summary", "properties"), e, strict=True)) for e in ENTITIES]
    )
    graph.add_facts(FACTS)
    return graph


@pytest.fixture(scope="module")
def town(tmp_path_factory):
    """With the default model. Tests only read it."""
    with ripplegraph.open(tmp_path_factory.mktemp("town"), "town") as graph:
        yield fill(graph)


@pytest.fixture
def graph(hashed):
    return hashed


def ids(answer):
    return [result.entity_id for result in answer.results]


def scores(answer):
    return {result.entity_id: result.score for result in answer.results}


@pytest.mark.parametrize(
    ("mode", "arguments", "expected"),
    [
        ("multihop", ADA, {"acme": 0.5, "bo": 0.5, "cy": 0.25, "oslo": 0.25}),
        (
            "multihop",
            {**ADA, "max_depth": 1, "include_seeds": True},
            {"ada": 1, "acme": 0.5, "bo": 0.5},
        ),
        ("multihop", {"seed_entity_ids": "oslo", "direction": "out"}, {}),
        ("graph", ADA, {"acme": 0.5, "bo": 0.4, "cy": 0.25, "oslo": 0.25}),
        ("graph", {"seed_entity_ids": ["ada", "cy"], "max_depth": 1}, {"acme": 0.75, "bo": 0.4}),
        ("traverse", ADA, {"acme": 1 / 2, "bo": 1 / 2, "oslo": 1 / 3}),
        ("traverse", {**ADA, "relation_types": ["WORKS_FOR"]}, {"acme": 1 / 2}),
        ("traverse", {**ADA, "pattern": ["works_for", "located_in"]}, {"oslo": 1 / 3}),
        ("traverse", {**ADA, "pattern": ["works_for", "^works_for"]}, {"cy": 1 / 3}),
        (
            "pagerank",
            {**ADA, "relation_types": "knows", "include_seeds": True},
            {"ada": 1 / 1.85, "bo": 0.85 / 1.85},
        ),
        (
            "filtered",
            {"entity_type": "person", "property_filters": {"age": {"$gt": 36}}},
            {"bo": 1, "hermit": 1},
        ),
        ("filtered", {"property_filters": {"name": "oslo"}}, {"oslo": 1}),
    ],
)
def test_a_mode_gives_its_documented_scores_best_first(town, mode, arguments, expected):
    answer = town.graph_search(mode, **arguments)
    assert ids(answer) == list(expected)
    assert scores(answer) == pytest.approx(expected)
    assert (answer.mode, answer.num_results, answer.has_more) == (mode, len(expected), False)
    assert bool(answer.notes) == (not expected)


def test_vector_finds_by_meaning_and_walks_nowhere(town):
    best, second, *_ = town.graph_search("vector", "a doctor for kids").results
    assert (best.entity_id, best.entity_type, best.depth, best.path) == ("cy", "Person", None, None)
    assert best.properties == {"name": "cy", "age": 28}
    between = (best.score + second.score) / 2
    assert ids(town.graph_search("vector", "a doctor for kids", vector_threshold=between)) == ["cy"]


def test_hybrid_is_the_weighted_mean_of_vector_and_graph(town):
    meaning = scores(town.graph_search("vector", "cooking", vector_threshold=-1))
    near = scores(town.graph_search("graph", **ADA))
    found = scores(
        town.graph_search("hybrid", "cooking", vector_weight=0.3, graph_weight=0.1, **ADA)
    )
    assert found.keys() >= near.keys()
    assert found == pytest.approx(
        {each: 0.75 * meaning[each] + 0.25 * near.get(each, 0) for each in found}, abs=1e-5
    )


def test_hybrid_without_seeds_walks_from_the_best_hit_unless_told_not_to_expand(town):
    asked = {"query": "Norway's capital", "vector_threshold": 0.5}
    assert ids(town.graph_search("hybrid", expand_results=False, **asked)) == ["oslo"]
    assert town.graph_search("hybrid", **asked).results[1].path == ["oslo", "acme"]


@pytest.mark.parametrize("mode", WALKS)
def test_what_a_walk_found_has_its_depth_and_path(town, mode):
    found = {each.entity_id: each for each in town.graph_search(mode, "Norway", **ADA).results}
    assert (found["oslo"].depth, found["oslo"].path) == (2, ["ada", "acme", "oslo"])
    assert [step.predicate for step in found["oslo"].path_steps] == ["works_for", "located_in"]


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize(
    "wanted",
    [
        {"entity_type": "RARE"},
        {"property_filters": {"size": {"$gte": 2}}},
        {"property_filters": {"name": "zed"}},
    ],
)
def test_entity_filters_apply_before_the_cut(graph, mode, wanted):
    crowd = [{"id": f"apple {n}", "type": "Common", "properties": {"size": 1}} for n in range(150)]
    rare = {"id": "zed", "type": "Rare", "summary": "no apple at all", "properties": {"size": 2}}
    graph.add_entities([*crowd, rare, {"id": "ada"}])
    graph.add_facts([fact("ada", "has", e["id"]) for e in crowd] + [fact("apple 7", "has", "zed")])
    answer = graph.graph_search(mode, "apple", max_results=1, **ADA, **wanted)
    assert (ids(answer), answer.has_more) == (["zed"], False)
    assert graph.graph_search(mode, "apple", max_results=1, **ADA).has_more


@pytest.mark.parametrize("mode", WALKS)
def test_fact_filters_apply_at_every_hop(graph, mode):
    graph.add_entities([{"id": each} for each in ["ada", "hub", "old", "vague", "odd", "late"]])
    first = graph.add_facts(
        [
            fact("ada", "has", "hub", context="a"),
            fact("hub", "has", "old", context="a", valid_at=2000, invalid_at=2010),
            fact("hub", "has", "vague", context="a", confidence=0.3),
            fact("hub", "likes", "odd", context="b"),
        ]
    )
    graph.add_facts([fact("hub", "has", "late", context="a", valid_at=2020)])
    for filters, expected in [
        ({}, "hub vague odd late"),
        ({"as_of": 2005}, "hub old vague odd"),
        ({"known_at": first.facts[0].created_at}, "hub vague odd"),
        ({"include_invalidated": True}, "hub old vague odd late"),
        ({"contexts": ["a"]}, "hub vague late"),
        ({"relation_types": ["has"]}, "hub vague late"),
        ({"min_confidence": "medium"}, "hub odd late"),
        ({"methods": ["import"]}, ""),
        ({"direction": "in"}, ""),
    ]:
        found = graph.graph_search(mode, "anything", **ADA, **filters).results
        assert {each.entity_id for each in found if each.path} == set(expected.split()), filters


@pytest.mark.parametrize("strategy", ["text", "semantic", "hybrid", "cross_encoder"])
def test_a_reranker_draws_on_more_than_max_results_and_keeps_the_original_score(town, strategy):
    asked = {"query": "capital of Norway", "max_results": 1, "rerank_strategy": strategy, **ADA}
    [plain] = town.graph_search("multihop", **asked).results
    [best] = town.graph_search("multihop", enable_reranking=True, **asked).results
    assert (plain.entity_id, plain.original_score) == ("acme", None)
    assert (best.entity_id, best.original_score, best.depth) == ("oslo", 0.25, 2)


@pytest.mark.parametrize("strategy", ["structural", "hybrid"])
@pytest.mark.parametrize("mode", ["multihop", "filtered"])
def test_reranking_by_structure_needs_no_query(town, mode, strategy):
    answer = town.graph_search(
        mode, seed_entity_ids="acme", enable_reranking=True, rerank_strategy=strategy
    )
    assert scores(answer)["ada"] > scores(answer)["cy"]
    assert answer.results[0].original_score == answer.results[1].original_score


@pytest.mark.parametrize("strategy", ["text", "semantic", "structural", "hybrid", "cross_encoder"])
@pytest.mark.parametrize("mode", MODES)
def test_every_reranker_follows_every_mode_and_adds_nothing(town, mode, strategy):
    for filters in ({}, {"entity_type": "Nothing"}):
        asked = {"query": "bread", "rerank_strategy": strategy, **ADA, **filters}
        reranked = town.graph_search(mode, enable_reranking=True, **asked).results
        before = {each.entity_id: each.original_score for each in reranked}
        assert before == pytest.approx(scores(town.graph_search(mode, **asked)))


@pytest.mark.parametrize(
    ("arguments", "remedy"),
    [
        *[({"mode": mode}, "needs a `query`") for mode in ("vector", "hybrid")],
        *[({"mode": mode}, "needs `seed_entity_ids`") for mode in WALKS if mode != "hybrid"],
        ({}, "`mode` is required"),
        ({"mode": "fuzzy"}, "Unknown search mode: fuzzy. Use one of vector, graph"),
        ({"mode": "vector", "query": " "}, "give some text"),
        ({"mode": "graph", "seed_entity_ids": ["hermitt"]}, "Did you mean.*hermit"),
        ({"mode": "filtered", "max_results": 101}, "max_results.*100"),
        ({"mode": "graph", **ADA, "max_depth": 0}, "max_depth.*1"),
        ({"mode": "hybrid", "query": "x", "vector_weight": 0, "graph_weight": 0}, "Raise one"),
        ({"mode": "vector", "query_embedding": [1, 2]}, "2 dimensions.*384.*give `query`"),
        ({"mode": "vector", "query_embedding": [0, 0]}, "not all zero"),
        ({"mode": "vector", "query_embedding": [1], "embedding_model": "x"}, "add_entities"),
        ({"mode": "vector", "query": "x", "embedding_model": "x"}, "`query_embedding`"),
        ({"mode": "graph", **ADA, "pattern": ["knows"]}, "for the mode traverse"),
        ({"mode": "traverse", **ADA, "pattern": ["^"]}, "name of a relation"),
        ({"mode": "graph", **ADA, "enable_reranking": True}, "use `rerank_strategy` structural"),
        ({"mode": "filtered", "rerank_strategy": "best"}, "cross_encoder"),
        ({"mode": "filtered", "property_filters": {"age": {"$near": 1}}}, r"Use \$eq"),
        ({"mode": "filtered", "property_filters": {"age": {"$in": 1}}}, "takes a list"),
        ({"mode": "filtered", "property_filters": {"age": {"$gt": True}}}, "a number or text"),
        ({"mode": "filtered", "property_filters": {"age": {"$lt": "x" * 201}}}, "200 characters"),
    ],
)
def test_an_error_names_its_remedy(town, arguments, remedy):
    with pytest.raises(ripplegraph.Error, match=remedy):
        town.call("graph_search", arguments)


def test_a_pattern_that_dies_says_at_which_step(town):
    answer = town.graph_search("traverse", pattern=["works_for", "works_for"], **ADA)
    assert "step 2" in answer.notes[0]


@pytest.mark.parametrize("mode", ["vector", "hybrid", "filtered"])
def test_an_empty_space_says_so(graph, mode):
    assert "empty" in graph.graph_search(mode, "anything").notes[0]


def test_the_tool_returns_what_call_does_and_failures_as_results(town):
    tool, asked = ripplegraph.GraphSearchTool(town), {"mode": "graph", "use_cache": False, **ADA}
    assert tool.execute(asked) == town.call("graph_search", asked)
    assert tool.input_schema["required"] == ["mode"]
    assert tool.execute({"mode": "x"})["error"] == "Unknown search mode: x"
    for wrong in ({"mode": "x"}, {}, {"mode": ["x"]}, {"mode": "graph"}, {**asked, "depth": 1}):
        assert tool.execute(wrong)["success"] is False


@pytest.mark.parametrize("mode", MODES)
def test_a_repeated_search_is_a_hit_that_no_caller_can_spoil(graph, mode):
    asked = {"mode": mode, "query": "who", "entity_type": "Person", **ADA}
    fresh = fill(graph).call("graph_search", asked | {"use_cache": False})
    for is_hit in (False, True, True):
        answer = graph.graph_search(**asked)
        assert answer.model_dump(mode="json") == fresh | {"cached": is_hit}
        answer.results[0].properties["age"] = -1
        answer.results.clear()
    assert not graph.graph_search(**asked, use_cache=False).cached


def test_the_cache_tells_filters_vectors_and_spaces_apart(graph, home):
    graph.add_entities(
        [
            {"id": "one", "properties": {"x": 1}, "embedding": [1, 0]},
            {"id": "yes", "properties": {"x": True}, "embedding": [0, 1]},
        ]
    )
    for expected, value, vector in (("one", 1, [1, 0]), ("yes", True, [0, 1])):
        assert ids(graph.graph_search("filtered", property_filters={"x": value})) == [expected]
        assert ids(graph.graph_search("vector", query_embedding=vector))[0] == expected
    with ripplegraph.open(home, "other") as other:
        other.add_entities([{"id": "own", "properties": {"x": 1}}])
        assert ids(other.graph_search("filtered", property_filters={"x": 1})) == ["own"]


def test_another_process_s_write_makes_the_cache_miss(graph):
    assert "hermit" not in ids(fill(graph).graph_search("multihop", **ADA))
    write = json.dumps({"facts": [fact("ada", "knows", "hermit")]})
    subprocess.run([*COMMAND, "call", "add_facts", write], check=True, capture_output=True)
    assert "hermit" in ids(graph.graph_search("multihop", **ADA))


@pytest.mark.parametrize("edge", ["valid_at", "invalid_at"])
def test_the_cache_misses_once_a_fact_starts_or_ends(graph, edge):
    fill(graph)
    moment = datetime.now(UTC) + timedelta(seconds=0.3)
    graph.add_facts([fact("ada", "knows", "hermit", **{edge: moment})])
    while datetime.now(UTC) <= moment:
        graph.graph_search("multihop", **ADA)
    assert ("hermit" in ids(graph.graph_search("multihop", **ADA))) == (edge == "valid_at")


def test_the_command_line_shows_results_and_takes_filters_as_json(graph, capsys):
    fill(graph)
    line = "graph-search traverse --seed-entity-ids ada --pattern works_for,^works_for"
    assert main(shlex.split(line)) == 0
    assert "cy" in capsys.readouterr().out
    line = """graph-search filtered --property-filters '{"age": {"$lt": 30}}' --json"""
    assert main(shlex.split(line)) == 0
    assert [each["entity_id"] for each in json.loads(capsys.readouterr().out)["results"]] == ["cy"]


def test_mcp_returns_what_python_does(graph, home):
    asked = {"mode": "pagerank", "property_filters": {"age": {"$lt": 30}}, **ADA}
    expected = fill(graph).call("graph_search", asked)

    async def ask():
        async with over_stdio(home) as client:
            return await client.call_tool("graph_search", asked)

    assert asyncio.run(ask()).structured_content == expected
