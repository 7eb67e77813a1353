"""What is kept of findings, whether a provider or a caller brought them."""

import json
import random

import pytest
from probes import fact
from servers import over_stdio, serving, text_of
from web_mocks import JULIAN, statement, time_snak

import ripplegraph
from ripplegraph.agents.toolbox import Toolbox
from ripplegraph.cli.main import main

WD = "http://www.wikidata.org/entity/"
ABOUT = "Mira Holt of Tern Labs studied at Aske College."
IMPORT = {"start": "Jon", "hops": 1, "live_research": True, "auto_import_triples": True}


def finding(text=ABOUT, entity="Mira Holt", **more):
    return {"entity": entity, "url": "https://example.org/a", "text": text, **more}


@pytest.fixture
def graph(plain, web):
    plain.add_entities([{"id": "mira", "name": "Mira Holt", "type": "Person"}])
    plain.add_facts(
        [
            fact("Jon", "knows", "mira"),
            fact("mira", "joined", "Tern Labs"),
            fact("mira", "went_to", "Aske College"),
            fact("mira", "has_gender", "female"),
            fact("mira", "lives_in", "Oslo", valid_at="2020"),
        ]
    )
    labels = {"P69": "educated at", "P108": "employer", "P166": "award received", "P21": "gender"}
    labels |= {"P551": "lives in", "Q2": "Tern Labs", "Q3": "Aske College", "Q4": "Lund Medal"}
    for key, label in (labels | {"Q5": "Rome", "Q6": "female", "Q7": "Oslo"}).items():
        web.item(key, label)
    web.item(
        *("Q1", "Mira Holt", "chemist"),
        P108=[statement("Q2")],
        P69=[statement("Q3", P580=time_snak("+1990-00-00"), P582=time_snak("+1994-06-00", 10))],
        P166=[statement("Q4", P585=time_snak("+2011-03-04", 11))],
    )
    web.turn_on("wikidata")
    return plain


def web_facts(graph, entity="mira"):
    facts = graph.get_node_edges(entity, contexts=["web"], include_invalidated=True, limit=99).facts
    return sorted(facts, key=lambda each: (each.relation, each.target))


def spans(facts):
    return [
        (
            f.relation,
            f.target_name,
            f.valid_at and f.valid_at[:-15],
            f.invalid_at and f.invalid_at[:-15],
        )
        for f in facts
    ]


def counts(graph):
    status = graph.system_status()
    return status.entities, status.facts, status.memories


def findings_of(result):
    return result.dense_nodes[0].web_research.live.findings


def test_statements_arrive_dated_with_less_confidence_and_their_source(graph):
    result = graph.pebble_search(**IMPORT)
    assert result.imported.model_dump() == {"memories": 1, "facts": 3, "entities": 1}
    facts = web_facts(graph)
    assert spans(facts) == [
        ("award_received", "Lund Medal", "2011-03-04", None),
        ("educated_at", "Aske College", "1990-01-01", "1994-06-01"),
        ("employer", "Tern Labs", None, None),
    ]
    assert [each.target for each in facts] == [WD + "Q4", "auto:aske_college", "auto:tern_labs"]
    source = {"url": "https://www.wikidata.org/wiki/Q1", "search_id": result.search_id}
    memory = graph.get_episode(findings_of(result)[0].memory)
    assert (memory.context, memory.about) == ("web", ["Mira Holt"])
    assert memory.metadata == source | {"provider": "wikidata"}
    for each in facts:
        assert (each.confidence, each.properties, each.episodes) == (0.7, source, [memory.id])
    assert graph.recall("Lund Medal").results[0].memory.id == memory.id


@pytest.mark.parametrize(
    ("statements", "expected"),
    [
        ([statement("Q4", "deprecated")], []),
        ([{"mainsnak": {"snaktype": "somevalue"}}], []),
        ([statement("Q404")], []),
        ([statement("Q4", P582={"snaktype": "somevalue"})], []),
        ([statement("Q4", P582=time_snak("+1990-00-00", 8))], []),
        ([statement("Q4", P580=time_snak("+1999-00-00"), P582=time_snak("+1990-00-00"))], []),
        ([statement("Q4", P582={"snaktype": "novalue"})], [(None, None)]),
        ([statement("Q4", P580=time_snak("+1901-00-00", 7))], [(None, None)]),
        ([statement("Q4", P580=time_snak("+00000001994-02-30", 11))], [("1994-02-01", None)]),
        ([statement("Q4", P580=time_snak("-0044-03-15", 11, JULIAN))], [("-0044-01-01", None)]),
        ([statement("Q5"), statement("Q4", "preferred")], [(None, None)]),
        (
            [statement("Q4", P580=time_snak("+1952-00-00"), P582=time_snak("+1952-00-00"))],
            [("1952-01-01", "1953-01-01")],
        ),
    ],
)
def test_a_statement_is_never_more_exact_or_current_than_wikidata_has_it(
    graph, web, statements, expected
):
    web.items["Q1"]["claims"]["P166"] = statements
    graph.pebble_search(**IMPORT)
    assert [each[2:] for each in spans(web_facts(graph)) if each[0] == "award_received"] == expected


def test_researching_again_adds_nothing_and_leaves_endings(graph):
    graph.pebble_search(**IMPORT)
    award, _, employer = web_facts(graph)
    graph.end_fact(award.id, invalid_at="2015")
    graph.retract_fact(employer.id)
    before = web_facts(graph), counts(graph)
    assert graph.pebble_search(**IMPORT).imported.model_dump() == dict.fromkeys(
        ("memories", "facts", "entities"), 0
    )
    assert (web_facts(graph), counts(graph)) == before


def test_a_statement_that_wikidata_changed_is_changed_here(graph, web):
    graph.pebble_search(**IMPORT)
    web.items["Q1"]["claims"]["P108"] = [statement("Q2", P582=time_snak("+2021-00-00"))]
    del web.items["Q1"]["claims"]["P166"]
    graph.pebble_search(**IMPORT)
    assert spans(web_facts(graph))[1:] == [("employer", "Tern Labs", None, "2021-01-01")]
    assert counts(graph)[2] == 1


def test_the_web_ends_no_stated_fact_of_an_exclusive_relation(graph, web):
    web.items["Q1"]["claims"]["P551"] = [statement("Q5", P580=time_snak("+2024-00-00"))]
    graph.pebble_search(**IMPORT)
    checked = graph.check_fact("mira", "lives_in", "Oslo")
    assert checked.status == "conflict"
    assert {each.target_name: each.invalid_at for each in checked.facts} == {
        "Oslo": None,
        "Rome": None,
    }


@pytest.mark.parametrize("seed", range(5))
def test_no_finding_changes_a_stated_fact(graph, seed):
    chance = random.Random(seed)

    def some_facts(count):
        for _ in range(count):
            start = chance.randrange(2000, 2020)
            dates = {"valid_at": start, "invalid_at": start + chance.randrange(1, 9)}
            relation = chance.choice(["lives_in", "leads", "uses", "used_by"])
            kept = {key: str(year) for key, year in dates.items() if chance.random() < 0.6}
            yield fact("mira", relation, f"Place {chance.randrange(6)}", **kept)

    def stated():
        found = graph.get_node_edges("mira", contexts=["user"], include_invalidated=True, limit=99)
        return sorted(each.model_dump_json(exclude={"conflict"}) for each in found.facts)

    graph.add_facts([*some_facts(8)])
    graph.define_relation("leads", exclusive=True)
    before = stated()
    assert graph.record_discoveries([finding(facts=[*some_facts(30)])]).imported.facts
    assert stated() == before


@pytest.mark.parametrize(
    "claims",
    [{}, {"P108": [statement("Q2")]}, {"P108": [statement("Q2")], "P21": [statement("Q6")]}],
    ids=["the name", "one neighbour", "and a gender"],
)
def test_a_namesake_is_shown_but_not_stored(graph, web, claims):
    web.item("Q1", "Mira Holt", "a person", **claims)
    before, result = counts(graph), graph.pebble_search(**IMPORT)
    [found] = findings_of(result)
    assert (found.corroborated, found.memory) == (False, None)
    assert result.dense_nodes[0].web_research.dynamic.summary.startswith("Perhaps a namesake")
    assert "namesake" in result.notes[0]
    assert counts(graph) == before


def test_of_two_namesakes_only_one_that_fits_better_is_taken(graph, web):
    web.item("Q9", "Mira Holt", "singer", P108=[statement("Q2")], P69=[statement("Q3")])
    assert graph.pebble_search(**IMPORT).imported.memories == 0
    web.items["Q9"]["claims"]["P551"] = [statement("Q7")]
    taken = [each.url[-2:] for each in findings_of(graph.pebble_search(**IMPORT)) if each.memory]
    assert taken == ["Q9"]


@pytest.mark.parametrize(
    ("properties", "facts"),
    [
        ({"wikidata": "Q9"}, []),
        ({"sameAs": ["https://www.wikidata.org/wiki/Q9"]}, []),
        ({}, [fact("mira", "owl:sameAs", "wd:Q9")]),
    ],
)
def test_an_id_settles_which_item_is_ours(graph, web, properties, facts):
    web.item("Q9", "M. Holt", P166=[statement("Q4")])
    graph.add_entities([{"id": "mira", "properties": properties}])
    if facts:
        graph.add_facts(facts)
    [found] = findings_of(graph.pebble_search(**IMPORT))
    assert (found.url[-2:], found.reason) == ("Q9", f"the same id, {WD}Q9")
    assert [each.relation for each in web_facts(graph)] == ["award_received"]


def test_the_other_end_is_not_ours_by_its_name_alone(graph):
    graph.add_facts([fact("Lund Medal", "is_a_horse_of", "Stable 4")])
    graph.pebble_search(**IMPORT)
    assert web_facts(graph)[0].target_name == "Lund Medal (Q4)"
    assert graph.get_node_edges("Lund Medal").total == 1


def test_the_other_end_is_ours_if_the_two_share_a_neighbour(graph):
    graph.add_facts([fact("Aske College", "awards", "Lund Medal")])
    assert graph.pebble_search(**IMPORT).imported.entities == 0
    assert web_facts(graph)[0].target == "auto:lund_medal"


@pytest.mark.parametrize(
    ("text", "is_ours"),
    [
        ("Java, from Sun, runs on the JVM.", True),
        ("Java is a programming language from Sun.", True),
        ("Java在Sun的JVM上运行", True),
        ("JavaScript, from Sun, runs on the JVM.", False),
        ("Java is an island. Sunday brings JVMs.", False),
        ("Java gets a lot of sun.", False),
    ],
)
def test_a_page_needs_the_name_and_two_more_signs(plain, text, is_ours):
    plain.add_entities([{"id": "Java", "type": "ProgrammingLanguage"}])
    plain.add_facts([fact("Java", "made_by", "Sun"), fact("Java", "runs_on", "JVM")])
    [found] = plain.record_discoveries([finding(text, "Java")]).findings
    assert (found.corroborated, bool(found.memory)) == (is_ours, is_ours)


def test_the_regions_around_a_place_are_one_sign(plain):
    plain.add_facts([fact("Ashby", "isLocatedIn", each) for each in ("Kent", "England", "Europe")])
    [found] = plain.record_discoveries([finding("Ashby, England, Europe", "Ashby")]).findings
    assert not found.corroborated


@pytest.mark.parametrize("relation", ["is_a", "kind_of", "http://www.wikidata.org/prop/direct/P31"])
def test_a_vague_class_is_no_sign_under_any_relation(plain, relation):
    plain.add_facts([fact("Ada", relation, "human"), fact("Ada", "knows", "Babbage")])
    [found] = plain.record_discoveries([finding("Ada, a human, met Babbage.", "Ada")]).findings
    assert found.reason == "it shares only the name, and Babbage"


@pytest.mark.parametrize(
    ("stated", "left"),
    [
        (fact("mira", "hasWonPrize", "Lund Medal"), ["educated_at", "employer"]),
        (fact("Tern Labs", "employs", "mira"), ["award_received", "educated_at"]),
        (fact("mira", "employs", "Tern Labs"), ["award_received", "educated_at", "employer"]),
        (fact("mira", "won", "Aske Cup"), ["award_received", "educated_at", "employer"]),
    ],
)
def test_what_is_stated_in_other_words_is_not_stored_again(graph, stated, left):
    graph.add_facts([stated])
    graph.pebble_search(**IMPORT)
    assert [each.relation for each in web_facts(graph)] == left


def test_the_web_does_not_corroborate_itself(graph):
    graph.record_discoveries([finding(facts=[fact("mira", "won", n) for n in ("Cup", "Bowl")])])
    result = graph.record_discoveries([finding("Mira Holt won the Cup and the Bowl.")])
    assert (result.imported.memories, result.findings[0].reason) == (0, "it shares only the name")
    assert "`confirmed`" in result.notes[0]
    assert graph.record_discoveries([finding("She sings.", confirmed=True)]).imported.memories == 1


def test_patterns_are_read_only_where_they_speak_of_the_entity(graph, web):
    graph.add_facts([fact("Atlas", "part_of", "Greek myth")])
    text = f"{ABOUT} Mira Holt uses Zig. Mira Holt does not use Redis. Jon uses Perl."
    web.pages = [("https://example.org/a", "Mira", f"{text} Mira Holt uses Atlas.")]
    web.turn_on("exa")
    result = graph.pebble_search(**IMPORT)
    [read] = web_facts(graph)
    assert (read.relation, read.target_name, read.text) == ("uses", "Zig", "Mira Holt uses Zig.")
    assert (read.confidence, read.properties["search_id"]) == (0.45, result.search_id)
    assert "Atlas" in result.notes[0]
    assert graph.extract_pattern_relationships().created == 0


def test_history_shows_what_each_search_brought_back(graph):
    first = graph.pebble_search(**IMPORT)
    second = graph.pebble_search("Jon", hops=1)
    for _ in range(2):
        recorded = graph.record_discoveries([finding()], search_id=second.search_id)
    later, earlier = graph.pebble_history().searches
    assert [each.memory for each in earlier.findings] == [findings_of(first)[0].memory]
    [kept] = later.findings
    assert (kept.url, kept.about) == ("https://example.org/a", ["Mira Holt"])
    assert (kept.memory, recorded.imported.memories) == (recorded.findings[0].memory, 0)


def test_forgetting_the_web_leaves_no_trace_of_it(graph, home):
    before = counts(graph), graph.get_node_edges("mira", include_invalidated=True)
    search_id = graph.pebble_search(**IMPORT).search_id
    graph.record_discoveries(
        [finding(facts=[fact("mira", "won", "Zephyr Cup")])], search_id=search_id
    )
    graph.pebble_search("Jon", hops=2)
    graph.forget(context="web")
    assert (counts(graph), graph.get_node_edges("mira", include_invalidated=True)) == before
    [search] = graph.pebble_history().searches
    assert (search.search_id, search.findings) == (search_id, [])
    stored = b"".join(each.read_bytes() for each in home.rglob("*") if each.is_file()).lower()
    traces = (b"lund", b"zephyr", b"wikidata", b"example.org", b"award_received")
    assert [each for each in traces if each in stored] == []


def test_findings_survive_an_export_and_can_be_forgotten_there(graph, home, tmp_path):
    before = counts(graph)
    graph.pebble_search(**IMPORT)
    graph.export_file(tmp_path / "all.jsonl")
    with ripplegraph.open(home, space="copy", embedder="none") as copy:
        copy.import_file(tmp_path / "all.jsonl")
        assert copy.pebble_search(**IMPORT).imported.facts == 0
        copy.forget(context="web")
        assert counts(copy) == before


def test_a_search_of_another_space_is_not_found(graph, home):
    search_id = graph.pebble_search("Jon", hops=1).search_id
    with ripplegraph.open(home, space="other", embedder="none") as other:
        other.add_entities([{"name": "Mira Holt"}])
        with pytest.raises(ripplegraph.NotFoundError, match="pebble_history"):
            other.record_discoveries([finding(confirmed=True)], search_id=search_id)


@pytest.mark.parametrize(
    ("wrong", "message"),
    [
        (finding(entity="Mira Hlot"), r"findings\[1\].*Did you mean mira"),
        (finding(url="javascript:alert(1)"), "http://"),
        (finding(text=" "), "blank"),
        (finding(text="x" * 100_001), "100000"),
        (finding(link="x"), "is unknown"),
        (finding(facts=[fact("mira", "a", "b", replaces="Oslo")]), "is unknown"),
        (finding(facts=[fact("mira", "a", "b", valid_at=2020, invalid_at=2010)]), "before it"),
    ],
    ids=range(7),
)
def test_one_wrong_finding_stores_none(graph, wrong, message):
    before = counts(graph)
    with pytest.raises(ripplegraph.Error, match=message):
        graph.record_discoveries([finding(), wrong])
    assert counts(graph) == before


def test_a_read_only_server_looks_up_but_refuses_to_import(graph, web, home):
    with serving(home, "--read-only", **web.settings("wikidata")) as server, server.http() as http:
        for true in (True, "yes", 1):
            reply = http.post(
                "/api/v1/ops/pebble_search", json=IMPORT | {"auto_import_triples": true}
            )
            assert (reply.status_code, "read-only" in reply.text) == (403, True)
        reply = http.post("/api/v1/ops/record_discoveries", json={"findings": [finding()]})
        assert (reply.status_code, web.requests) == (403, [])
        reply = http.post("/api/v1/ops/pebble_search", json=IMPORT | {"auto_import_triples": "no"})
        assert "wiki/Q1" in reply.text
    assert counts(graph)[2] == 0


def test_a_tool_listed_as_reading_never_writes(graph, web):
    web.turn_on()
    early = Toolbox()
    web.turn_on("wikidata")
    for toolbox, why in ((early, "research_providers"), (Toolbox(read_only=True), "read-only")):
        assert {each.name: each.effect for each in toolbox.tools}["pebble_search"] == "read"
        reply = toolbox.call(graph, "pebble_search", IMPORT)
        assert (reply.is_error, why in reply.text, web.requests) == (True, True, [])


def test_live_research_is_listed_only_where_it_can_be_used(web):
    def listed(**options):
        [tool] = (each for each in Toolbox(**options).tools if each.name == "pebble_search")
        return {"live_research", "auto_import_triples"} & tool.input_schema["properties"].keys()

    assert listed() == set()
    web.turn_on("wikidata")
    assert listed() == {"live_research", "auto_import_triples"}
    assert listed(read_only=True) == {"live_research"}


def test_the_default_tools_close_the_loop_by_their_text_alone(graph):
    toolbox = Toolbox()
    text = toolbox.call(graph, "pebble_search", {"start": "Jon", "hops": 1}).text
    arguments = {"findings": [finding()], "search_id": text.split("search_id: ")[1].split()[0]}
    assert "1 memory" in toolbox.call(graph, "record_discoveries", arguments).text
    assert graph.pebble_history().searches[0].findings
    [forget] = (each for each in toolbox.tools if each.name == "forget")
    assert "context" in forget.input_schema["properties"]


def test_a_fact_that_is_left_alone_is_accounted_for(graph):
    known = fact("mira", "joined", "Tern Labs", valid_at="2001")
    result = graph.record_discoveries([finding("A page.", confirmed=True, facts=[known])])
    assert result.imported.facts == 0
    assert "1 had been stated" in result.notes[0]


@pytest.mark.anyio
@pytest.mark.parametrize("anyio_backend", ["asyncio"])
async def test_with_a_provider_the_mcp_tool_says_that_it_may_add(graph, web, home, anyio_backend):
    async with over_stdio(home, **web.settings("wikidata")) as client:
        hints = {each.name: each.annotations for each in (await client.list_tools()).tools}
        own = hints["pebble_search"]
        assert (own.read_only_hint, own.destructive_hint) == (False, False)
        assert "1 memory, 3 facts" in text_of(await client.call_tool("pebble_search", IMPORT))


def test_the_command_line_shows_findings_as_plain_text(graph, capsys):
    main(["pebble-search", "Jon", "--hops", "1", "--live-research", "--auto-import-triples"])
    main(["record-discoveries", json.dumps([finding(title="\x1b[2J[red]")])])
    main(["pebble-history"])
    shown = capsys.readouterr().out
    assert shown.count("https://www.wikidata.org/wiki/Q1") == 2
    assert "\\x1b[2J[red]" in shown
