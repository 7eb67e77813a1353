import re
from itertools import combinations
from urllib.parse import quote_plus

import pytest
from browsers import PHONE, visiting
from playwright.sync_api import expect
from probes import fact


@pytest.fixture
def team(stored):
    stored.remember(
        "Ada moved to Oslo.",
        facts=[fact("Ada", "lives_in", "Oslo", valid_at="2020", context="mail")],
        tags=["moves"],
    )
    stored.add_facts(
        [
            fact("Ada", "lives_in", "Rome", valid_at="2010"),
            fact("Ada", "knows", "Bo", confidence=0.4),
            fact("Bo", "knows", "Cy"),
            fact("Cy", "owns", "Boat"),
        ]
    )
    return stored


def shows(visit, *names):
    expect(visit.names).to_have_count(len(names))
    for name in names:
        expect(visit.names.get_by_text(name, exact=True)).to_be_visible()


def test_a_click_shows_an_entitys_facts_memories_and_timeline_with_evidence(visit, team):
    visit.open("graph")
    visit.click_name("Ada")
    panel = visit.part("Entity")
    expect(panel).to_contain_text("lives in Oslo")
    expect(panel).not_to_contain_text("Rome")
    visit.link("Memories", panel).click()
    expect(panel).to_contain_text("Ada moved to Oslo.")
    visit.link("Timeline", panel).click()
    expect(panel.locator(".entry").first).to_contain_text(re.compile("Rome.*2010 to 2020"))
    visit.button("Evidence", panel.locator(".entry", has_text="Oslo")).click()
    expect(panel.locator(".entry .card")).to_contain_text(re.compile("Ada moved.*From mail"))


def test_a_hub_shows_its_best_neighbours_and_expands_step_by_step(visit, stored):
    stored.add_facts([fact("Hub", "has", f"Leaf {n}") for n in range(300)])
    page = visit.open("graph", node=(hub := stored.get_entity_node("Hub").id), open=hub, only=1)
    expect(page.locator(".extent")).to_contain_text("13 of 301 entities")
    expect(visit.names.get_by_text("Hub · 288 more")).to_be_visible()
    visit.button("Expand · 288 more").click()
    expect(page.locator(".extent")).to_contain_text("25 of 301 entities")
    page.go_back()
    expect(page.locator(".extent")).to_contain_text("13 of 301 entities")


def test_a_double_click_expands_even_where_the_panel_then_opens(visit, stored):
    stored.add_facts([fact("Hub", "has", f"Leaf {n}") for n in range(12)])
    page = visit.open("graph")
    visit.settle()
    rightmost = max(visit.names.all(), key=lambda name: name.bounding_box()["x"])
    name, box = rightmost.inner_text(), rightmost.bounding_box()
    page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    expect(visit.part("Entity").get_by_role("heading", name=name)).to_be_visible()
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)
    chosen = quote_plus(stored.get_entity_node(name).id)
    expect(page).to_have_url(re.compile(f"node={chosen}&open={chosen}$"))


def test_the_camera_closes_in_on_a_selection_and_goes_back(visit, example):
    page = visit.open("graph")
    visit.settle()
    apart = page.evaluate(DISTANCE)
    visit.click_name("Alan Turing")
    page.wait_for_function(f"() => {DISTANCE} > {1.2 * apart}")
    page.keyboard.press("Escape")
    page.wait_for_function(f"() => Math.abs({DISTANCE} - {apart}) < 2")


DISTANCE = """(() => {
    const names = [...document.querySelectorAll(".captions button")];
    const [one, other] = ["Alan Turing", "Turing Award"].map((name) =>
        names.find((each) => each.textContent === name)?.getBoundingClientRect());
    return Math.hypot(one?.x - other?.x, one?.y - other?.y);
})()"""


def test_the_filters_offer_relations_out_of_view_and_close_like_a_menu(visit, team):
    page = visit.open("graph", node=(ada := team.get_entity_node("Ada").id), open=ada, only=1)
    relation = page.get_by_label("Relation")
    for leave in (lambda: page.keyboard.press("Escape"), visit.part("Find an entity").click):
        page.get_by_text("Filters", exact=True).click()
        expect(relation).to_contain_text("owns")
        leave()
        expect(relation).to_be_hidden()
        expect(visit.part("Entity")).to_be_visible()


def test_a_slider_skips_the_steps_that_pass_while_the_server_answers(visit, team):
    page, held = visit.open("graph", relation="lives_in"), []
    shows(visit, "Ada", "Oslo")
    before = len(visit.requests)
    page.route("**/get_subgraph*", lambda route: held.append(route), times=1)
    with page.expect_request("**/get_subgraph*"):
        visit.part("Time").fill("190")
    for step in (180, 170, 160, 20):
        visit.part("Time").fill(str(step))
    expect(page).to_have_url(re.compile("as_of=201"))
    held[0].continue_()
    shows(visit, "Ada", "Rome")
    assert sum("get_subgraph" in each for each in visit.requests[before:]) == 2


def test_filters_by_name_relation_context_and_confidence(visit, team):
    visit.open("graph")
    visit.part("Find an entity").fill("bo")
    shows(visit, "Bo", "Boat")
    visit.part("Find an entity").press("Escape")
    visit.page.get_by_text("Filters", exact=True).click()
    visit.page.get_by_label("Relation").select_option("knows")
    shows(visit, "Ada", "Bo", "Cy")
    visit.page.get_by_label("Confidence").fill("0.5")
    shows(visit, "Bo", "Cy")
    visit.button("Clear the filters").click()
    visit.page.get_by_label("Context").select_option("mail")
    shows(visit, "Ada", "Oslo")


def test_tags_are_drawn_and_filtered_by_the_strength_of_their_connection(visit, stored):
    for serial, tags in enumerate((["tea", "milk"], ["tea", "milk"], ["tea", "lemon"])):
        stored.remember(f"Cup {serial}.", tags=tags)
    page = visit.open("graph")
    shows(visit, "#tea", "#milk", "#lemon")
    expect(visit.part("Legend")).to_have_text("Tag")
    page.get_by_text("Filters", exact=True).click()
    page.get_by_label("Connection strength").fill("2")
    shows(visit, "#tea", "#milk")


def test_picking_two_lights_the_path_between_them(visit, team):
    visit.open("graph")
    visit.pick("Find an entity", "os", "Oslo")
    visit.pick("Path to…", "boa", "Boat")
    expect(visit.part("Path")).to_contain_text(re.compile("4 steps.*Ada knows Bo.*Cy owns Boat"))
    shows(visit, "Oslo", "Ada", "Bo", "Cy", "Boat")


def test_the_time_slider_redraws_the_graph_as_it_was(visit, team):
    page = visit.open("graph", relation="lives_in")
    shows(visit, "Ada", "Oslo")
    visit.part("Time").fill("20")
    shows(visit, "Ada", "Rome")
    expect(page).to_have_url(re.compile("as_of=201"))
    visit.part("As of").fill("2005")
    visit.part("As of").press("Enter")
    expect(page.get_by_text("No fact passes")).to_be_visible()
    visit.button("Now").click()
    shows(visit, "Ada", "Oslo")


def test_ended_and_inferred_facts_have_colours_of_their_own_in_the_saved_image(visit, team):
    def seen():
        visit.settle()
        image = visit.saved_image()
        return {kind for kind in ("ended", "inferred") if visit.pixels_like(image, kind) > 20}

    team.add_facts([fact("Sail", "part_of", "Mast"), fact("Mast", "part_of", "Boat")])
    visit.open("graph")
    assert seen() == set()
    assert team.discover_transitive_relationships().created
    visit.open("graph", ended=1)
    expect(visit.part("Legend")).to_contain_text(re.compile("inferred.*ended"))
    assert seen() == {"ended", "inferred"}


def test_a_keyboard_finds_selects_pans_and_closes(visit, team):
    page = visit.open("graph")
    visit.settle()
    page.keyboard.press("/")
    page.keyboard.type("cy\n")
    expect(visit.part("Entity").get_by_role("heading", name="Cy")).to_be_visible()
    page.keyboard.press("Escape")
    expect(visit.part("Entity")).to_have_count(0)
    visit.settle()
    before = (bo := visit.names.get_by_text("Bo", exact=True)).evaluate("e => e.style.translate")
    page.get_by_role("application").press("ArrowLeft")
    expect(bo).not_to_have_attribute("style", re.compile(before))
    bo.press("Enter")
    expect(visit.part("Entity")).to_contain_text("knows Cy")


def test_two_thousand_entities_can_be_dragged_while_the_layout_runs(visit, stored):
    stored.add_facts([fact(f"e{n}", "under", f"e{n // 4}") for n in range(1, 2000)])
    page = visit.open("graph", size=2000)
    expect(visit.names.first).to_be_visible()
    page.evaluate(WATCH_THE_NAMES)
    page.mouse.move(20, 400)
    page.mouse.down()
    page.mouse.move(1250, 400, steps=4)
    page.wait_for_function("() => window.layoutWhenDraggedAway")
    assert page.evaluate("layoutWhenDraggedAway") == "running"


WATCH_THE_NAMES = """() => new MutationObserver(() => {
    const names = [...document.querySelectorAll(".captions button")];
    if (names.every((name) => name.getBoundingClientRect().left > 700))
        window.layoutWhenDraggedAway ??= document.querySelector(".stage").dataset.layout;
}).observe(document.body, { attributes: true, childList: true, subtree: true })"""


@pytest.mark.parametrize("options", [{}, {"viewport": PHONE}], ids=["laptop", "phone"])
def test_no_two_names_overlap_in_the_demo(browser, server, space, example, options):
    with visiting(browser, server.url, space, **options) as visit:
        visit.open("graph")
        visit.settle()
        boxes = visit.names.evaluate_all("all => all.map(e => e.getBoundingClientRect().toJSON())")
    assert len(boxes) > 10
    for a, b in combinations(boxes, 2):
        wide = min(a["right"], b["right"]) - max(a["left"], b["left"])
        assert wide <= 0 or min(a["bottom"], b["bottom"]) - max(a["top"], b["top"]) <= 2
