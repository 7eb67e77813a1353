import random

import pytest
from embedders import Hashing
from probes import fact

import ripplegraph


@pytest.fixture(params=["words", "words and vectors"])
def either(home, request):
    with ripplegraph.open(
        home, embedder="none" if request.param == "words" else Hashing()
    ) as graph:
        yield graph


def names(graph, query, **more):
    return [node.name for node in graph.search_memory_nodes(query, **more).nodes]


def targets(graph, query, **more):
    found = graph.search_memory_facts(query, **more).facts
    return [each.target.removeprefix("auto:") for each in found]


def test_entities_and_facts_are_found_by_meaning_alone(graph):
    graph.add_entities(
        [{"name": "Cy", "summary": "A physician"}, {"name": "Bo", "summary": "Bakes bread"}]
    )
    graph.add_facts(
        [
            fact("Ada", "owns", "Rex", text="Ada adopted a puppy"),
            fact("Ada", "employed_by", "Acme"),
            fact("Bo", "likes", "Tea"),
        ]
    )
    assert names(graph, "medical doctor")[0] == "Cy"
    assert targets(graph, "pet dog")[0] == "rex"
    assert targets(graph, "where does Ada work")[0] == "acme"


@pytest.mark.parametrize("query", ["lovelace", "COUNTESS", "people", "computed", "london", "poems"])
def test_an_entity_is_found_by_each_of_its_texts(plain, query):
    ada = {"name": "Ada Lovelace", "aliases": ["The Countess"], "type": "People"}
    more = {"summary": "Computing", "properties": {"city": "London", "likes": ["poem", 3]}}
    plain.add_entities([ada | more, {"name": "Bo"}])
    assert names(plain, query) == ["Ada Lovelace"]


IDENTIFIERS = ["C:\\src\\a.py", "o'brien", "C++", "C#", "GP-86"]
LOOKALIKES = ["C:\\src\\b.py", "brien", "C", "GP 86", *(f"GP-86{n}" for n in range(10))]


@pytest.mark.parametrize("query", IDENTIFIERS)
def test_the_exact_identifier_comes_first(plain, query):
    texts = [f"about {each} today" for each in LOOKALIKES + IDENTIFIERS]
    plain.add_entities([{"id": f"n{at}", "summary": text} for at, text in enumerate(texts)])
    plain.add_facts([fact("x", "has", f"t{at}", text=text) for at, text in enumerate(texts)])
    assert plain.search_memory_nodes(query).nodes[0].summary == f"about {query} today"
    assert plain.search_memory_facts(query).facts[0].text == f"about {query} today"


@pytest.mark.parametrize(
    ("text", "query"),
    [
        *[("明天在北京部署API网关", query) for query in ("北京", "部署", "API", "京")],
        ("明日東京でサーバーを再起動します", "サーバー"),
        ("明日東京でサーバーを再起動します", "東京"),
        ("𠮷𠀋𡈽", "𠀋"),
        ("내일 서울에서 회의가 있습니다", "서울"),
        ("कल दिल्ली में बैठक है", "दिल्ली"),
        ("พรุ่งนี้ไปกรุงเทพ", "กรุงเทพ"),
        ("Встреча в Москве", "москве"),
        ("Die Überweisung kam", "Uberweisung"),
        ("Die Straße", "STRASSE"),
        ("Łódź", "lodz"),
        ("Søren", "soren"),
        ("an open door", '"open'),
        ("a door", "a AND"),
        ("near the door", "NEAR("),
        ("call parseHeader", "header"),
        ("/".join(["folder"] * 30 + ["invoice"]), "invoice"),
    ],
)
def test_words_match_in_any_script_and_are_never_syntax(plain, text, query):
    plain.add_entities([{"name": "hit", "summary": text}, {"name": "miss", "summary": "दल else"}])
    plain.add_facts([fact("x", "has", "y", text=text), fact("x", "has", "z", text="else")])
    assert names(plain, query) == ["hit"]
    assert targets(plain, query) == ["y"]


@pytest.mark.parametrize("search", ["search_memory_nodes", "search_memory_facts"])
def test_a_search_without_results_says_why(either, search):
    assert "empty" in either.call(search, {"query": "tea"})["notes"][0]
    either.add_facts([fact("Ada", "likes", "Tea")])
    for query in ("xyzzy", "?!"):
        assert "Nothing matches" in either.call(search, {"query": query})["notes"][0]
    lost = {"query": "tea", "center_node_id": "Ada", "contexts": "gossip"}
    assert "gossip" in either.call(search, lost)["notes"][0]
    with pytest.raises(ripplegraph.Error, match="blank"):
        either.call(search, {"query": " "})
    with pytest.raises(ripplegraph.Error, match="No entity is called"):
        either.call(search, {"query": "tea", "center_node_id": "nobody"})


def test_a_bare_triple_is_found_by_its_entities_and_its_relation(either):
    either.add_facts([fact("Billing Service", "depends_on", "Postgres")])
    assert targets(either, "what does billing depend on") == ["postgres"]
    either.add_facts(
        [fact("Billing Service", "owned_by", "Bo"), fact("Shop", "depends_on", "Redis")]
    )
    assert targets(either, "what does billing depend on")[0] == "postgres"
    assert set(targets(either, "depends")) == {"postgres", "redis"}


def test_filters_apply_before_the_cut(either):
    crowd = [{"id": f"server {n}"} for n in range(450)]
    either.add_entities([*crowd, {"id": "zed", "type": "Rare", "summary": "an old grey server"}])
    either.add_facts([fact(each["id"], "in", "rack") for each in crowd])
    [last] = either.add_facts([fact("zed", "uses", "tape", context="attic")]).facts
    assert names(either, "server", entity="rare") == ["zed"]
    for filters in (
        {"edge_type": "uses"},
        {"edge_type": "used_by"},
        {"edge_type": "related_to"},
        {"contexts": "attic"},
        {"created_after": last.created_at},
    ):
        assert targets(either, "server", **filters) == ["tape"], filters


def test_facts_follow_both_clocks(either):
    [oslo] = either.add_facts([fact("Ada", "lives_in", "Oslo", valid_at=2020, text="home")]).facts
    [rome] = either.add_facts([fact("Ada", "lives_in", "Rome", valid_at=2024, text="home")]).facts
    [bern] = either.add_facts([fact("Ada", "likes", "Bern", text="home")]).facts
    either.retract_fact(bern.id)
    everything = {"include_invalidated": True}
    for query in ("Ada", "home", "lives"):
        for filters, expected in [
            ({}, ["rome"]),
            ({"as_of": 2022}, ["oslo"]),
            ({"as_of": 2010}, []),
            ({"known_at": oslo.created_at}, ["oslo"]),
            ({"known_at": 2001}, []),
            (everything, ["oslo", "rome"]),
            (everything | {"created_before": rome.created_at}, ["oslo"]),
            (everything | {"created_after": rome.created_at}, ["rome"]),
        ]:
            assert sorted(targets(either, query, **filters)) == expected, (query, filters)


def test_a_period_of_recording_that_holds_no_time_is_refused(plain):
    with pytest.raises(ripplegraph.InvalidInputError, match="`created_before` is not included"):
        plain.search_memory_facts("home", created_after="2024-03-01", created_before="2024-03-01")


def test_a_fact_stated_many_times_comes_once_and_crowds_out_no_other(plain):
    plain.add_facts([fact("server", "in", "rack", text=f"server {n}") for n in range(250)])
    plain.add_facts([fact(f"old server {n}", "in", f"shelf {n}") for n in range(40)])
    found = targets(plain, "server", max_facts=100)
    assert len(found) == len(set(found)) == 41


@pytest.mark.parametrize("team", ["red", "blue"])
def test_a_centre_favours_what_is_near_it(either, team):
    either.add_entities([{"id": f"server {n}"} for n in range(300)])
    either.add_facts([fact(each, "runs", f"{each}-ish server") for each in ("red", "blue")])
    assert targets(either, "server", center_node_id=team)[0].startswith(team)
    assert names(either, "ish", center_node_id=team)[0] == f"{team}-ish server"


def test_pages_neither_overlap_nor_skip(either):
    rng, numbers = random.Random(0), list(range(450))
    rng.shuffle(numbers)
    padding = ["", "old", "old grey", "big big big"]
    either.add_facts([fact(f"server {n} {rng.choice(padding)}", "in", f"r{n}") for n in numbers])
    for search, key in (("search_memory_nodes", "nodes"), ("search_memory_facts", "facts")):
        seen, page = [], {"has_more": True}
        while page["has_more"]:
            page = either.call(search, {"query": "server", "offset": len(seen), f"max_{key}": 70})
            seen += [each["id"] for each in page[key]]
        assert len(seen) == len(set(seen)) >= 450


def test_a_renamed_entity_and_its_facts_go_by_the_new_name(either):
    either.add_entities([{"id": "e1", "name": "Falcon"}])
    either.add_facts([fact("e1", "uses", "Redis")])
    assert (names(either, "falcon"), targets(either, "falcon")) == (["Falcon"], ["redis"])
    either.add_entities([{"id": "e1", "name": "Osprey"}])
    assert (names(either, "osprey"), targets(either, "osprey")) == (["Osprey"], ["redis"])
    assert names(either, "falcon") == targets(either, "falcon") == []


def test_a_lone_identifier_that_an_entity_has_needs_no_model(graph):
    graph.add_entities([{"name": "Search rebuild", "summary": "Filed as kb86."}, {"name": "kb87"}])
    assert names(graph, "kb86") == ["Search rebuild"]
    assert graph.system_status().pending_embeddings["entities"] == 2
