import re

import pytest
from browsers import visiting
from playwright.sync_api import expect
from probes import fact
from servers import serving

import ripplegraph
from ripplegraph import demo


def test_the_ripple_view_marks_the_densest_and_lights_a_path_on_hover(visit, example):
    expected = example.pebble_search("Alan Turing", hops=3, top_n=12).dense_nodes
    page = visit.open("ripple")
    visit.pick("Drop a pebble on…", "alan tu", "Alan Turing")
    page.get_by_label("Hops").select_option("3")
    expect(page.locator(".ring")).to_have_count(3)
    findings = page.locator(".findings > li")
    expect(findings.locator("strong a")).to_have_text([each.label for each in expected])
    expect(findings.first.get_by_label("Research")).to_contain_text(
        expected[0].web_research.dynamic.query
    )
    findings.first.hover()
    expect(page.locator(".rings path.lit")).to_have_count(3)
    assert visit.pixels_like(visit.saved_image(), "dense") > 1000
    page.locator(".stop", has_text=expected[0].label).click()
    expect(visit.part("Drop a pebble on…")).to_have_value(expected[0].label)


def test_typing_replaces_a_name_that_arrived_after_the_focus(visit, example):
    held = []
    visit.page.route("**/pebble_search*", lambda route: held.append(route), times=1)
    with visit.page.expect_request("**/pebble_search*"):
        page = visit.open("ripple")
    (picker := visit.part("Drop a pebble on…")).focus()
    held[0].continue_()
    expect(picker).not_to_have_value("")
    page.keyboard.type("alan")
    expect(picker).to_have_value("alan")


def test_recall_says_why_each_memory_was_found_and_what_is_out_of_date(visit, example):
    page = visit.open("search")
    visit.part("Query").fill("Who owns Billing?")
    visit.button("Search").click()
    expect(visit.part("Facts")).to_contain_text("Billing owned by Lena")
    kickoff = page.locator(".memory", has_text="Kickoff")
    expect(kickoff).to_contain_text("shares words")
    expect(kickoff).to_contain_text("Out of date: Billing owned_by Omar")


def test_each_search_mode_lists_what_the_library_finds(browser, home):
    words, seeds = {"query": "breaking ciphers"}, {"seed_entity_ids": ["Alan Turing"]}
    searches = {
        "vector": ({"Query": "breaking ciphers"}, words),
        "hybrid": ({"Query": "breaking ciphers", "Depth": "1"}, words | {"max_depth": 1}),
        "graph": ({"Start from": "Alan Turing", "Type": "Place"}, seeds | {"entity_type": "Place"}),
        "pagerank": ({"Start from": "Alan Turing", "Results": "3"}, seeds | {"max_results": 3}),
        "multihop": ({"Start from": "Alan Turing", "As of": "1940"}, seeds | {"as_of": "1940"}),
        "traverse": (
            {"Start from": "Alan Turing", "Pattern": "worked_at, ^worked_at"},
            seeds | {"pattern": ["worked_at", "^worked_at"]},
        ),
        "filtered": ({"Properties": '{"name": "Unix"}'}, {"property_filters": {"name": "Unix"}}),
    }
    with ripplegraph.open(home) as graph:
        demo.load(graph)
        found = {mode: graph.graph_search(mode=mode, **own) for mode, (_, own) in searches.items()}
    with (
        serving(home, RIPPLEGRAPH_EMBEDDER="") as server,
        visiting(browser, server.url, "default") as visit,
    ):
        page = visit.open("search")
        for mode, (fields, _) in searches.items():
            visit.link(mode, visit.part("Ways to search")).click()
            expect(page.locator("[aria-current=true]")).to_have_text(mode)
            if mode != "filtered":
                page.get_by_text("Options", exact=True).click()
            for label, value in fields.items():
                visit.part(label).fill(value)
            visit.button("Search").click()
            names = [each.properties["name"] for each in found[mode].results]
            assert names
            expect(visit.part("Entities").locator("strong a")).to_have_text(names)


def test_a_memory_is_added_edited_browsed_and_forgotten_after_a_preview(visit, stored):
    stored.remember("Another one.", tags=["other"])
    page = visit.open("memories")
    visit.button("Add a memory").click()
    page.get_by_label("Text").fill("The boiler code is 4711.")
    page.get_by_role("dialog").get_by_label("Tags").fill("house, codes")
    visit.button("Save").click()
    visit.link("#house 1").click()
    expect(page.get_by_role("heading", name="1 memory tagged house")).to_be_visible()
    visit.button("Edit").click()
    page.get_by_label("Text").fill("The boiler code is 0815.")
    visit.button("Save").click()
    expect(page.locator(".memory")).to_contain_text("0815")
    [memory] = stored.list_memories(tags=["codes"]).items
    assert (memory.content, memory.tags) == ("The boiler code is 0815.", ["house", "codes"])

    visit.button("Forget").click()
    expect(visit.part("Memories that go")).to_contain_text("0815")
    visit.button("Keep it").click()
    assert stored.list_memories().total == 2
    visit.button("Forget").click()
    visit.button("Forget for good").click()
    expect(page.get_by_text("No memories here")).to_be_visible()
    assert stored.list_memories().total == 1


def test_duplicates_are_merged_and_unmerged_and_a_conflict_is_settled(visit, stored):
    stored.add_entities([{"id": id, "name": "Ada Lovelace", "type": "Person"} for id in "ab"])
    stored.add_facts([fact("Bo", "lives_in", each, valid_at="2020") for each in ("Rome", "Oslo")])
    visit.open("review")
    visit.button("Merge as Ada Lovelace").click()
    expect(visit.part("Possible duplicates")).to_contain_text("No two entities look like one.")
    assert stored.get_entity_node("a") == stored.get_entity_node("b")
    visit.button("Undo").click()
    expect(visit.button("Merge as Ada Lovelace")).to_be_visible()
    assert stored.get_entity_node("a") != stored.get_entity_node("b")

    rome = visit.part("Conflicts").locator(".spread", has_text="Rome")
    visit.button("It was never true", rome).click()
    expect(visit.part("Conflicts")).to_contain_text("Nothing is in conflict.")
    assert [each.target_name for each in stored.check_fact("Bo", "lives_in").facts] == ["Oslo"]


def test_status_shows_counts_quality_pending_work_and_history(visit, example):
    example.pebble_search("Unix", hops=2)
    visit.open("status")
    expect(visit.part("Counts")).to_contain_text(f"{example.system_status().facts} facts")
    expect(visit.part("Relationship quality")).to_contain_text("worked at")
    expect(visit.part("Pending work")).to_contain_text("Nothing is waiting.")
    visit.link("Unix, 2 hops").click()
    expect(visit.part("Drop a pebble on…")).to_have_value("Unix")


def test_only_a_pebble_that_someone_dropped_is_in_the_history(visit, example):
    page = visit.open("ripple")
    expect(page.locator(".findings")).to_be_visible()
    for act in (
        lambda: visit.pick("Drop a pebble on…", "alan tu", "Alan Turing"),
        lambda: visit.part("Time").fill("150"),
        lambda: visit.part("Time").fill("120"),
    ):
        with page.expect_response("**/pebble_search*"):
            act()
    assert [each.start_label for each in example.pebble_history().searches] == ["Alan Turing"]


def test_the_history_shows_findings_and_repeats_a_search_with_its_filters(visit, example):
    filters = {"relation_types": ["worked_at", "supervised"], "direction": "out", "as_of": "1960"}
    search = example.pebble_search(
        "Alonzo Church", hops=3, min_hops=2, top_n=3, min_confidence="high", **filters
    )
    page_found = {"url": "https://example.org/a", "title": "A life", "text": "He ran far."}
    example.record_discoveries(
        [page_found | {"entity": "Alan Turing", "confirmed": True}], search_id=search.search_id
    )
    page = visit.open("status")
    page.get_by_text("1 finding from the web").click()
    expect(visit.link("A life ↗")).to_have_attribute("href", page_found["url"])
    visit.link("Alonzo Church, 2 to 3 hops, as of 1960").click()
    expect(page.locator(".findings strong a")).to_have_text([n.label for n in search.dense_nodes])


@pytest.mark.parametrize(
    ("starts", "found"),
    [("Washington, D.C.", ["USA"]), ('Oslo, "Washington, D.C."', ["Norway", "USA"])],
)
def test_a_search_starts_from_a_name_with_a_comma(visit, stored, starts, found):
    stored.add_facts([fact("Washington, D.C.", "in", "USA"), fact("Oslo", "in", "Norway")])
    visit.open("search", mode="multihop", seed_entity_ids=starts)
    names = visit.part("Entities").locator("strong a")
    expect(names).to_have_count(len(found))
    assert sorted(names.all_inner_texts()) == found


def test_forgetting_all_of_the_last_page_shows_the_one_before(visit, stored):
    stored.add_memories([{"content": f"Note {n}."} for n in range(21)])
    page = visit.open("memories", offset=20)
    visit.button("Forget").click()
    visit.button("Forget for good").click()
    expect(page.locator(".memory")).to_have_count(20)


def drop(page, name, text):
    made = "([name, text]) => { const all = new DataTransfer(); "
    made += "all.items.add(new File([text], name)); return all }"
    files = page.evaluate_handle(made, [name, text])
    page.locator(".drop").dispatch_event("drop", {"dataTransfer": files})


def test_a_dropped_file_is_previewed_and_an_ambiguous_one_can_be_read_again(visit, stored):
    visit.refusals = {422}
    page = visit.open("status")
    drop(page, "moves.csv", "source,relation,target,valid_at\nAda,lives_in,Oslo,03/04/2024\n")
    expect(page.get_by_role("alert")).to_contain_text("03/04/2024")
    visit.part("Date order").select_option("day-first")
    visit.button("Read again").click()
    expect(visit.part("Import")).to_contain_text("This would add 2 entities, 1 fact")
    assert stored.system_status().facts == 0
    visit.button("Import").click()
    expect(visit.part("Contexts")).to_contain_text("moves")
    assert stored.check_fact("Ada", "lives_in").facts[0].valid_at.startswith("2024-04-03")


@pytest.mark.parametrize(
    ("view", "advice"),
    [("graph", "Import a file"), ("ripple", "Import a file"), ("nowhere", "Go to the graph")],
)
def test_an_empty_view_says_what_to_do(visit, view, advice):
    visit.open(view)
    expect(visit.link(advice)).to_be_visible()


def test_a_wrong_name_in_a_link_is_explained(visit, example):
    visit.refusals = {404}
    page = visit.open("ripple", start="Alan Turnig")
    expect(page.get_by_role("alert")).to_contain_text(re.compile("Alan Turnig.*Alan.Turing"))
