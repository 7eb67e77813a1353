"""Each provider against a loopback server. No test here reaches the real services."""

import asyncio
import json
import logging
import threading
from email.utils import formatdate
from time import monotonic, time

import pytest
from web_mocks import KEYS, NAMES, statement

import ripplegraph
from ripplegraph.cli.main import main

ENGINES = [name for name in NAMES if name != "wikidata"]
PAGE = ("https://example.org/quill", "Quill", "Quill is an editor in Zig, made at Inkworks.")
each_provider = pytest.mark.parametrize("provider", NAMES)


@pytest.fixture
def graph(plain, web):
    plain.add_entities([{"id": "Quill", "type": "Library"}])
    triples = [("Notes", "uses", "Quill"), ("Quill", "written_in", "Zig")]
    triples += [("Quill", "developed_by", "Inkworks")]
    plain.add_facts([dict(zip(("source", "relation", "target"), t, strict=True)) for t in triples])
    web.pages = [PAGE]
    web.item("Q1", "Quill", "editor in Zig", P178=[statement("Q2")])
    web.item("Q2", "Inkworks")
    web.item("P178", "developer")
    return plain


def search(graph, **arguments):
    return graph.pebble_search("Notes", hops=1, live_research=True, **arguments)


def live(graph):
    [node] = search(graph).dense_nodes
    assert (node.uri, node.density) == ("Quill", 3)
    return node.web_research.live


def failure(graph):
    result = search(graph)
    [node] = result.dense_nodes
    [failed] = node.web_research.live.failures
    assert (node.uri, node.density, result.notes) == ("Quill", 3, [failed.message])
    assert failed.message.startswith(failed.provider)
    return failed.message


@each_provider
def test_a_finding_comes_with_its_address(graph, web, provider):
    web.turn_on(provider)
    [found] = (result := live(graph)).findings
    url = "https://www.wikidata.org/wiki/Q1" if provider == "wikidata" else PAGE[0]
    assert (found.provider, found.url, found.title) == (provider, url, "Quill")
    assert "Inkworks" in found.excerpt
    assert (found.corroborated, found.memory, result.failures) == (True, None, [])
    assert {each.provider for each in web.requests} == {provider}
    assert graph.system_status().memories == 0


@each_provider
def test_finding_nothing_is_no_failure(graph, web, provider):
    web.turn_on(provider)
    web.pages, web.items = [], {}
    assert live(graph).model_dump() == {"findings": [], "failures": []}
    assert len(web.requests) == 1


@pytest.mark.parametrize("provider", ["github", "brave", "searxng"])
def test_pages_are_followed_until_there_are_five_findings(graph, web, provider):
    web.turn_on(provider)
    web.pages = [(f"https://example.org/{max(n, 3)}", "Quill", "text") for n in range(40)]
    urls = [each.url for each in live(graph).findings]
    assert urls == [f"https://example.org/{n}" for n in range(3, 8)]
    assert len(web.requests) == 2


def test_exa_has_no_pages_and_is_asked_for_five(graph, web):
    web.turn_on("exa")
    web.pages = [(f"https://example.org/{n}", "Quill", "text") for n in range(40)]
    assert (len(live(graph).findings), len(web.requests)) == (5, 1)


def test_wikidata_is_paged_through_namesakes_and_labels(graph, web):
    web.turn_on("wikidata")
    ours = web.items.pop("Q1")
    for n in range(10, 16):
        web.item(f"Q{n}", "Quill", "a feather")
    web.item("Q16", "Quillon")
    web.items["Q1"] = ours
    for n in range(100, 170):
        web.item(f"Q{n}", f"Plugin {n}")
        ours["claims"]["P178"].append(statement(f"Q{n}"))
    result = search(graph, auto_import_triples=True)
    findings = result.dense_nodes[0].web_research.live.findings
    assert [each.corroborated for each in findings] == [True] + [False] * 6
    assert result.imported.facts == 70  # Inkworks is known already.


def test_a_page_that_fails_leaves_the_earlier_ones(graph, web):
    web.turn_on("searxng")
    web.scripted["searxng"] = [None, (400, {})]
    result = live(graph)
    assert (len(result.findings), len(result.failures)) == (1, 1)


@each_provider
def test_a_refusal_is_reported_and_not_repeated(graph, web, provider):
    web.turn_on(provider)
    web.scripted[provider] = [(401, {"message": "Bad credentials"})]
    remedy = f"RIPPLEGRAPH_{provider.upper()}_KEY" if provider in KEYS else f"{provider}_url"
    message = failure(graph)
    assert "401" in message
    assert remedy in message
    assert len(web.requests) == 1


def test_each_provider_waits_for_retry_after(graph, web):
    web.turn_on(*NAMES)
    web.scripted = {name: [(429, {}, {"Retry-After": "0.15"})] for name in NAMES}
    assert sorted(each.provider for each in live(graph).findings) == sorted(NAMES)
    for name in NAMES:
        first, second, *_ = (each.at for each in web.requests if each.provider == name)
        assert second - first >= 0.15, name


@pytest.mark.parametrize(
    ("provider", "status", "headers"),
    [
        *((name, 429, {"Retry-After": "3600"}) for name in NAMES),
        ("exa", 503, {"Retry-After": formatdate(time() + 86_400, usegmt=True)}),
        ("github", 403, {"x-ratelimit-remaining": "0", "x-ratelimit-reset": "4102444800"}),
        ("github", 429, {}),
    ],
    ids=[*NAMES, "a date", "a reset", "no header"],
)
def test_a_long_wait_is_reported_and_holds_for_later_searches(
    graph, web, provider, status, headers
):
    web.turn_on(provider)
    web.scripted[provider] = [(status, {}, headers)]
    assert all("Try again in" in failure(graph) for _ in range(2))
    assert len(web.requests) == 1


def test_each_provider_tries_a_server_error_three_times(graph, web):
    web.turn_on(*NAMES)
    web.scripted = {name: [(500, b"oops")] * 4 for name in NAMES}
    assert [each.message for each in live(graph).failures] == [
        f"{name} answered 500 (oops). Try again later." for name in sorted(NAMES)
    ]
    assert sorted(each.provider for each in web.requests) == sorted(NAMES * 3)
    assert sorted(each.provider for each in live(graph).findings) == sorted(NAMES)


@pytest.mark.parametrize("manner", ["silence", "drip"])
def test_slow_providers_share_one_timeout(graph, web, monkeypatch, manner):
    web.turn_on(*NAMES)
    monkeypatch.setenv("RIPPLEGRAPH_RESEARCH_TIMEOUT", "0.3")
    web.scripted = {name: [manner] for name in NAMES}
    began, failures = monotonic(), live(graph).failures
    assert monotonic() - began < 3
    assert [each.message for each in failures] == [
        f"{name} did not answer within research_timeout (0.3 s)." for name in sorted(NAMES)
    ]


@each_provider
def test_a_malformed_reply_is_reported(graph, web, provider):
    web.turn_on(provider)
    wrong = dict.fromkeys(("results", "items", "web", "search"), (7,)) | {"type": "search"}
    for body in (b"<html>", b'{"results": [', b"\xff\xfe\xfd", b"[" * 100_000, [], {}, wrong):
        web.scripted[provider] = [(200, body)]
        assert "cannot be read" in failure(graph)


def test_a_huge_reply_is_not_read(graph, web):
    web.turn_on("exa")
    web.scripted["exa"] = [(200, b" " * 17 * 2**20)]
    assert "over 16 MB" in failure(graph)


def test_trouble_in_a_reply_of_status_200_is_a_failure(graph, web):
    web.turn_on("wikidata")
    web.scripted["wikidata"] = [(200, {"error": {"code": "ratelimited", "info": "Slow down."}})]
    assert "Slow down." in failure(graph)
    web.turn_on("searxng")
    web.scripted["searxng"] = [(200, {"results": [], "unresponsive_engines": [["a", "CAPTCHA"]]})]
    assert "a: CAPTCHA" in failure(graph)


def test_a_redirect_is_not_followed(graph, web):
    web.turn_on("exa")
    web.scripted["exa"] = [(307, b"", {"Location": f"{web.url}/brave/elsewhere"})]
    assert "307" in failure(graph)
    assert len(web.requests) == 1


def test_one_failure_leaves_the_other_providers_and_fills_the_summaries(graph, web):
    web.turn_on(*NAMES)
    web.scripted["wikidata"] = [(404, {})]
    research = search(graph).dense_nodes[0].web_research
    assert sorted(each.provider for each in research.live.findings) == sorted(ENGINES)
    assert (research.exa.url, research.exa.summary) == (PAGE[0], PAGE[2])
    assert research.websearch.summary == research.dynamic.summary == PAGE[2]
    assert research.dynamic.snippets == [PAGE[2]] * 3


def test_lookups_run_at_once_and_github_is_asked_only_about_code(graph, web):
    graph.add_entities([{"id": "Ines", "type": "Person"}])
    graph.add_facts([{"source": "Ines", "relation": "maintains", "target": "Notes"}])
    web.turn_on("exa", "github")
    together = threading.Barrier(3, timeout=10)
    web.on_request = lambda request: together.wait()
    assert search(graph).notes == []
    assert sorted(each.provider for each in web.requests) == ["exa", "exa", "github"]


def test_nothing_is_sent_unless_both_asked_for_and_configured(graph, web):
    assert "research_providers" in search(graph, auto_import_triples=True).notes[0]
    web.turn_on(*NAMES)
    assert graph.pebble_search("Notes", hops=1).dense_nodes[0].web_research.live is None
    assert "needs `live" in graph.pebble_search("Notes", hops=1, auto_import_triples=True).notes[0]
    assert "needs `enable" in search(graph, enable_web_search=False).notes[0]
    assert web.requests == []


@pytest.mark.parametrize(
    ("variable", "value", "message"),
    [
        ("EXA_KEY", "", "needs a key"),
        ("EXA_KEY", "clé", "Copy it again"),
        ("EXA_URL", "not an address", "exa_url"),
        ("RESEARCH_TIMEOUT", "soon", "number of seconds"),
        ("RESEARCH_PROVIDERS", "eksa", "some of wikidata"),
    ],
)
def test_a_wrong_setting_is_named(graph, web, monkeypatch, variable, value, message):
    web.turn_on("exa")
    monkeypatch.setenv(f"RIPPLEGRAPH_{variable}", value)
    assert message in failure(graph)
    assert web.requests == []


def test_a_change_of_certificates_is_followed(graph, web, monkeypatch, tmp_path):
    web.turn_on("exa")
    assert live(graph).findings
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "absent.pem"))
    assert "certificate settings" in failure(graph)


def test_no_secret_is_shown_logged_or_stored(graph, web, home, monkeypatch, caplog, capsys):
    web.turn_on(*NAMES)
    monkeypatch.setenv(
        "RIPPLEGRAPH_SEARXNG_URL", f"{web.url}/searxng".replace("//", "//me:pw-secret@")
    )
    echo = {"url": PAGE[0], "title": KEYS["exa"], "text": f"{PAGE[2]} {KEYS['exa']}"}
    web.scripted["exa"] = [(200, {"results": [echo]})]
    web.scripted["github"] = [(401, {"message": f"Bad token {KEYS['github']}"})]
    web.scripted["searxng"] = [(403, b"me:pw-secret may not")]
    with caplog.at_level(logging.DEBUG):
        result = search(graph, auto_import_triples=True)
    main(["config", "list"])
    shown = result.model_dump_json() + graph.pebble_history().model_dump_json()
    assert (result.imported.memories, len(result.notes)) == (3, 3)
    assert "-secret" not in shown + caplog.text + capsys.readouterr().out
    assert not any(b"-secret" in each.read_bytes() for each in home.rglob("*") if each.is_file())
    sent = {each.provider: json.dumps(each.headers) for each in web.requests}
    assert all((key in sent[to]) == (to == name) for name, key in KEYS.items() for to in NAMES)
    assert "Basic bWU6cHctc2VjcmV0" in sent["searxng"]


def test_odd_names_and_odd_text_stay_text(graph, web):
    web.turn_on(*ENGINES)
    name = '!!g "Quill" user:x & ' + "word " * 300
    graph.add_entities([{"id": "Quill", "name": name}])
    web.pages = [("javascript:alert(1)", "a", "b"), (PAGE[0], "\ud83d\0", "x" * 50_000)]
    result = live(graph)
    assert result.failures == []
    assert [(each.url, each.title) for each in result.findings] == [(PAGE[0], "?")] * 4
    asked = {each.provider: each.query.get("q") for each in web.requests}
    assert asked["github"].count('"') == 2
    assert not any(word.startswith("!") for word in asked["searxng"].split())


def test_lookups_work_inside_a_running_loop(graph, web):
    async def inside():
        return live(graph)

    web.turn_on("exa")
    assert len(asyncio.run(inside()).findings) == 1


def test_others_can_write_and_forget_during_a_lookup(graph, web, home):
    def forget(request):
        with ripplegraph.open(home, embedder="none") as other:
            other.forget(entity="Quill")

    web.turn_on("exa")
    web.on_request = forget
    result = search(graph, auto_import_triples=True)
    assert (result.notes, result.imported.memories) == ([], 0)
    assert graph.pebble_history().total == graph.system_status().memories == 0
