import re
import subprocess

from browsers import PHONE, visiting
from playwright.sync_api import expect
from probes import COMMAND, fact
from servers import command, environment, serving

import ripplegraph

VIEWS = ("graph", "ripple", "search", "memories", "review", "status")


def test_markup_in_anything_stored_shows_as_text_in_every_view(visit, stored):
    evil = "<img src=x onerror=alert(1)>"
    entity = {"id": evil, "name": evil, "type": evil, "summary": evil, "properties": {evil: evil}}
    stored.add_entities([entity, entity | {"id": "twin"}])
    said = [fact(evil, evil, "Bo", text=evil, context=evil)]
    stored.remember(evil, title=evil, author=evil, thread=evil, tags=[evil], facts=said)
    states = {
        "graph": {"node": evil, "part": "Memories"},
        "ripple": {"start": "Bo", "hops": 1},
        "search": {"query": evil},
    }
    for view in VIEWS:
        page = visit.open(view, **states.get(view, {}))
        expect(page).to_have_title(re.compile(view))
        expect(page.locator("main")).to_contain_text(evil)
        expect(page.locator("main img")).to_have_count(0)


def test_the_policy_allows_only_the_servers_own_files(server):
    with server.http() as http:
        for path in ("/", "/console/layout.js"):
            policy = http.get(path).headers["Content-Security-Policy"]
            assert "default-src 'none'; script-src 'self';" in policy
            assert "unsafe" not in policy


def test_a_link_opens_the_same_view_in_another_browser(browser, server, visit, example):
    page = visit.open("graph")
    visit.pick("Find an entity", "billing", "Billing")
    visit.part("As of").fill("2025-03")
    visit.part("As of").press("Enter")
    expect(visit.part("Entity")).to_contain_text("owned by Omar")
    with visiting(browser, server.url, None) as other:
        other.page.goto(page.url)
        expect(other.part("Entity")).to_contain_text("owned by Omar")


def test_the_switcher_shows_another_space_and_nothing_of_the_first(server, visit, stored):
    stored.remember("Of the first.")
    with ripplegraph.open(server.home, "second", embedder="none") as second:
        second.remember("Of the second.")
    page = visit.open("memories")
    expect(page.locator(".memory")).to_contain_text("Of the first.")
    visit.part("Space").select_option("second")
    expect(page.locator(".memory")).to_contain_text("Of the second.")
    expect(page.locator("main")).not_to_contain_text("first")


def test_a_token_signs_in_and_one_that_only_reads_is_offered_no_writing(browser, plain, home):
    plain.remember("A secret.")
    token = command(home, "token", "create", "reader").stdout.strip()
    with serving(home) as server, visiting(browser, server.url, "default") as visit:
        visit.refusals = {401}
        page = visit.open("memories")
        for typed, answer in (("wrong", "That token is wrong"), (token, "A secret.")):
            visit.part("Token").fill(typed)
            visit.button("Sign in").click()
            expect(page.locator("main")).to_contain_text(answer)
        expect(page.get_by_role("button", name=re.compile("Add|Edit|Forget"))).to_have_count(0)
        visit.button("Sign out").click()
        expect(visit.part("Token")).to_be_visible()
        assert not any(token in each for each in (page.url, *visit.requests))


def test_the_theme_follows_the_system_until_it_is_chosen(browser, server, space):
    with visiting(browser, server.url, space, color_scheme="dark") as visit:
        page = visit.open("search")
        expect(page.locator("html")).to_have_css("color-scheme", "dark")
        visit.button("Switch between light and dark").click()
        page.reload()
        expect(page.locator("html")).to_have_css("color-scheme", "light")


def test_a_slow_answer_shows_as_loading_and_a_failure_can_be_retried(visit, stored):
    stored.remember("At last.")
    visit.refusals, held = {503}, []
    visit.page.route("**/list_memories*", lambda route: held.append(route), times=1)
    with visit.page.expect_request("**/list_memories*"):
        page = visit.open("memories")
    expect(page.get_by_text("Loading…")).to_be_visible()
    held[0].fulfill(status=503, json={"detail": "The store is busy."})
    expect(page.get_by_role("alert")).to_contain_text("The store is busy.")
    visit.button("Try again").click()
    expect(page.locator(".memory")).to_contain_text("At last.")


def test_no_view_is_wider_than_a_phone(browser, server, space, example):
    with visiting(browser, server.url, space, viewport=PHONE) as visit:
        for view in VIEWS:
            page = visit.open(view, query="billing")
            expect(page).to_have_title(re.compile(view))
            expect(page.locator(".loading")).to_have_count(0)
            assert page.locator("main").evaluate("e => e.scrollWidth") == PHONE["width"], view
        visit.open("search")
        expect(visit.link("filtered")).to_be_in_viewport()


def test_the_demo_serves_its_console(browser, home):
    words = [*COMMAND, "demo", "--serve", "--port", "0", "--home", home]
    quiet = {"env": environment(BROWSER="true"), "stderr": subprocess.DEVNULL}
    with subprocess.Popen(words, stdout=subprocess.PIPE, text=True, **quiet) as process:
        try:
            [url] = re.findall(r"http://[\d.:]+", process.stdout.readline())
            with visiting(browser, url, None) as visit:
                visit.page.goto(url)
                expect(visit.names.get_by_text("Alan Turing")).to_be_visible()
        finally:
            process.kill()
