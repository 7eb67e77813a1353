"""The routes, and the Python client of them."""

import json
import re
import socket
import subprocess
import sys
import uuid
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, date, datetime

import networkx as nx
import numpy as np
import pytest
from probes import counts, fact
from servers import environment, serving

import ripplegraph

API = "/api/v1"
MEMORIES = [
    {"id": "m1", "content": "Pytest runs Python tests", "tags": ["Python", "Testing"]},
    {"id": "m2", "content": "CI runs the tests", "tags": ["Testing", "CI/CD"]},
    {"id": "m3", "content": "Ada prefers tea", "tags": ["Tea"]},
]


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("served")) as server:
        yield server


@pytest.fixture
def space():
    return str(uuid.uuid4())


@pytest.fixture
def http(server, space):
    with server.http(space) as http:
        yield http


@pytest.fixture
def remote(server, space):
    with ripplegraph.connect(server.url, space=space) as graph:
        yield graph


@pytest.fixture
def get(http, space):
    """From a space that holds the memories."""
    http.post(f"{API}/memories/batch", json=MEMORIES).raise_for_status()

    def get(path, status=200, **query):
        response = http.get(API + path, params={"space": space, **query})
        assert response.status_code == status, response.text
        return response.json()

    return get


def ids(items):
    return [each["id"] for each in items]


def test_a_memory_is_made_read_patched_and_deleted(http):
    made = http.post(f"{API}/memories", json={"id": "a/b c", "content": "Tea", "title": "Drink"})
    assert made.status_code == 201
    assert made.json().keys() >= {
        *("id", "content", "title", "author", "thread", "occurred_at", "tags"),
        *("importance", "metadata", "context", "created_at"),
    }
    path = f"{API}/memories/a%2Fb%20c"
    assert http.get(path).json() == made.json()
    patched = http.patch(path, json={"content": "Coffee", "title": None})
    assert patched.json() == made.json() | {"content": "Coffee", "title": None}
    deleted = http.delete(path)
    assert (deleted.status_code, deleted.content) == (204, b"")
    for gone in (http.get(path), http.delete(path), http.patch(path, json={"content": "x"})):
        assert gone.status_code == 404
        assert "a/b c" in gone.json()["detail"]


@pytest.mark.parametrize("body", [MEMORIES, {"memories": MEMORIES}], ids=["list", "object"])
def test_a_batch_answers_with_its_memories_in_order(http, body):
    response = http.post(f"{API}/memories/batch", json=body)
    assert (response.status_code, ids(response.json())) == (201, ["m1", "m2", "m3"])


def test_memories_are_listed_in_pages_and_by_tag(get):
    page = get("/memories", offset=1, limit=1)
    assert (ids(page["items"]), page["total"], page["offset"], page["limit"]) == (["m2"], 3, 1, 1)
    assert ids(get("/memories", tags="testing")["items"]) == ["m2", "m1"]
    assert "'tag' is unknown" in get("/memories", 422, tag="testing")["detail"]


def test_search_is_recall(get, http):
    found = http.post(f"{API}/search", json={"query": "tea"}).json()
    assert [each["memory"]["id"] for each in found["results"]] == ["m3"]
    assert found.keys() >= {"results", "related", "facts"}


def test_a_list_of_tags_has_its_total_in_a_header_even_if_it_is_empty(get, http):
    for query, total in (({"limit": 1}, "4"), ({"q": "absent"}, "0")):
        found = http.get(f"{API}/graph/tags", params=http.params.merge(query))
        assert found.headers["X-Total-Count"] == total


def test_tags_are_listed_searched_and_got(get):
    testing = {"id": "testing", "label": "Testing", "description": None, "weight": 2}
    testing["memory_ids"] = ["m2", "m1"]
    assert sorted(ids(get("/graph/tags"))) == ["ci/cd", "python", "tea", "testing"]
    assert get("/graph/tags", q="TEST") == [testing] == [get("/graph/tags/Testing")]
    assert get("/graph/tags/ci%2Fcd")["label"] == "CI/CD"
    assert "nothing" in get("/graph/tags/nothing", 404)["detail"]


def test_neighbours_include_the_start_and_go_to_a_depth(get):
    near = get("/graph/neighbors/python")
    assert ids(near["nodes"]) == ["python", "testing"]
    [edge] = near["edges"]
    assert {edge.pop("source"), edge.pop("target")} == {"python", "testing"}
    assert edge == {"relation": "related", "weight": 1}
    assert ids(get("/graph/neighbors/python", depth=2)["nodes"]) == ["python", "testing", "ci/cd"]
    for depth in (0, 6, "deep"):
        assert "`depth`" in get("/graph/neighbors/python", 422, depth=depth)["detail"]
    get("/graph/neighbors/nothing", 404)


def test_a_path_of_tags_is_empty_if_they_are_not_connected(get):
    found = get("/graph/path", to="ci/cd", **{"from": "python"})
    assert found["paths"] == [["python", "testing", "ci/cd"]] == [ids(found["nodes"])]
    assert len(found["edges"]) == 2
    assert get("/graph/path", to="tea", **{"from": "python"})["paths"] == []
    assert "`from` is required" in get("/graph/path", 422, to="tea")["detail"]


def test_the_tag_graph_is_exported_with_its_version(get):
    whole = get("/graph/export")
    assert (len(whole["nodes"]), len(whole["edges"]), whole["version"]) == (4, 2, 1)


@pytest.mark.parametrize(
    ("method", "path", "body", "status", "cause"),
    [
        ("POST", "/ops/recal", b"{}", 404, "Did you mean recall?"),
        ("POST", "/ops/import_file", b"{}", 404, "/import"),
        ("POST", "/ops/export_file", b"{}", 404, "/export"),
        ("POST", "/export", b'{"path": "x.json"}', 422, "`path` is unknown"),
        ("POST", "/import", b"{}", 422, "multipart"),
        ("POST", "/ops/recall", b'{"qery": "x"}', 422, "Did you mean `query`?"),
        ("POST", "/ops/recall", b"{", 422, "not JSON"),
        ("POST", "/ops/recall", b"\xff\xfe", 422, "not JSON"),
        ("POST", "/ops/recall", b"[]", 422, "one JSON object"),
        ("GET", "/ops/recall", b"", 405, "/docs"),
        ("GET", "/nothing", b"", 404, "/docs"),
    ],
)
def test_a_mistake_has_its_status_and_its_cause(http, method, path, body, status, cause):
    response = http.request(method, API + path, content=body)
    assert response.status_code == status
    assert cause in response.json()["detail"]


def test_the_docs_load_nothing_from_another_host(http):
    page = http.get("/docs").text
    assert not re.search(r"https?://|[\"']//", page)
    assets = re.findall(r'(?:src|href)="([^"]+)"', page)
    assert len(assets) >= 2
    assert {http.get(each).status_code for each in [*assets, "/openapi.json"]} == {200}


def test_health_and_metrics_tell_how_the_server_does(http):
    health = {"status": "ok", "version": ripplegraph.__version__, "needs_token": False}
    assert http.get("/health").json() == health
    http.get(f"{API}/memories/private-id")
    metrics = http.get("/metrics").text
    assert 'requests_total{method="GET",route="/api/v1/memories/{id}",status="404"}' in metrics
    assert "private-id" not in metrics


def test_generated_requests_meet_no_failure_and_no_answer_unlike_its_schema(home, tmp_path):
    # With no model, 503 is a right answer. The document has no 500, so that does not conform.
    checks = "status_code_conformance,content_type_conformance,response_schema_conformance"
    with serving(home) as server:
        words = [sys.executable, "-m", "schemathesis.cli", "run", f"{server.url}/openapi.json"]
        words += ["--checks", checks, "--phases", "fuzzing", "--seed", "1", "--max-examples", "3"]
        words += ["--suppress-health-check", "all"]
        done = subprocess.run(
            words, capture_output=True, encoding="utf-8", cwd=tmp_path, env=environment()
        )
    assert done.returncode == 0, done.stdout
    assert not any('"status": 500' in line for line in server.log)
    assert sum('"status": 200' in line for line in server.log) > 20


def timeless(result):
    dumped = json.dumps(result.model_dump(mode="json"))
    return type(result), re.sub(r'"(created_at|expired_at|seconds)": [^,}]+', "", dumped)


def test_a_remote_graph_gives_the_results_of_a_local_one(remote, plain):
    vectors = np.array([[1, 0.1, 0], [0, 1, 0.3]], np.float32)
    people = [{"name": n, "embedding": v} for n, v in zip(("Ada", "Zoë"), vectors, strict=True)]
    start = datetime(2020, 5, 1, 12, 30, 15, 250, UTC)

    def story(graph):
        yield graph.add_entities(people)
        yield graph.add_facts([fact("Ada", "lives_in", "Oslo", valid_at=start)])
        yield graph.add_facts([fact("Ada", "lives_in", "Rome", valid_at=datetime(2024, 1, 1))])
        yield graph.remember("Ada likes tea", id="m", occurred_at=start, tags=("a", "b"))
        yield graph.get_node_edges("Ada", as_of=date(2021, 1, 1), limit=np.int64(5))
        yield graph.graph_search("vector", query_embedding=vectors[1])
        yield graph.trace("Ada", edge_types="lives_in")
        yield graph.get_tag_neighbors("a")
        yield graph.get_episode("m")

    assert [*map(timeless, story(remote))] == [*map(timeless, story(plain))]


@pytest.mark.parametrize(
    ("name", "arguments"),
    [
        ("get_entity_node", {"id": "nobody"}),
        ("get_entity_node", {"id": "Twin"}),
        ("pebble_search", {"start": "a", "hop": 1}),
        ("remember", {"content": "x", "occurred_at": "some day"}),
        ("remember", {"content": "x", "importance": float("nan")}),
        ("remember", {"content": "x", "metadata": {"at": datetime(2020, 1, 1)}}),
        ("add_entities", {"entities": [{"name": "a", "embedding": np.array([np.nan, 1])}]}),
        ("get_entity_node", ["a"]),
        ("recal", {}),
    ],
)
def test_a_remote_graph_raises_what_a_local_one_does(remote, plain, name, arguments):
    raised = []
    for graph in (remote, plain):
        graph.add_entities([{"id": each, "name": "Twin"} for each in "ab"])
        with pytest.raises(ripplegraph.Error) as caught:
            graph.call(name, arguments)
        raised.append((caught.type, str(caught.value)))
    assert raised[0] == raised[1]


def test_an_upload_is_imported_as_the_files_would_be(remote, plain, tmp_path):
    paths = [tmp_path / "Zoë's people.csv", tmp_path / "more.tsv"]
    paths[0].write_text("subject,predicate,object\nAda,knows,Bo\nbroken\n")
    paths[1].write_text("Bo\tknows\tCy\n")
    imported = remote.import_file(paths, id_prefix="x:")
    assert (imported.facts, imported.problems_total) == (2, 1)
    assert timeless(imported) == timeless(plain.import_file(paths, id_prefix="x:"))
    with pytest.raises(ripplegraph.InvalidInputError, match=r"absent\.csv"):
        remote.import_file(tmp_path / "absent.csv")


def test_a_folder_of_notes_is_uploaded_with_its_paths(remote, plain, tmp_path):
    (deep := tmp_path / "vault/people").mkdir(parents=True)
    (deep / "Zoë.md").write_text("Works on [[Plan]]. #team", "utf-8")
    (deep.parent / "Plan.md").write_text("Ship it.")
    imported = remote.import_file(deep.parent)
    assert timeless(imported) == timeless(plain.import_file(deep.parent))
    assert remote.get_episode("vault/people/Zoë.md").tags == ["team"]


def test_a_notes_name_cannot_lead_out_of_its_folder(http):
    names = ("../../a.md", "/b.md", "C:\\c.md")
    sent = http.post(f"{API}/import", files=[("notes", (name, b"Text")) for name in names])
    assert sent.json()["memories"] == 3
    ids = [each["id"] for each in http.get(f"{API}/memories").json()["items"]]
    assert sorted(ids) == ["c.md", "upload/b.md", "upload/upload/a.md"]


def test_a_space_is_downloaded_whole_and_gzipped_here(remote, plain, tmp_path):
    remote.remember("Ada likes tea.", facts=[fact("Ada", "likes", "Tea")])
    remote.export_file(path := tmp_path / "all.jsonl.gz")
    plain.import_file(path)
    assert plain.list_memories() == remote.list_memories()


@pytest.mark.parametrize("where", ["plain", "remote"])
def test_networkx_reads_an_export(request, where, tmp_path):
    graph, path = request.getfixturevalue(where), tmp_path / "out.json"
    graph.add_entities([{"name": "Alone", "type": "Hermit"}])
    graph.add_facts([fact("Zoë", "likes", "Oslo"), fact("Zoë", "uses", "Oslo")])
    graph.add_facts([fact("Zoë", "knows", "Oslo", valid_at="2001", invalid_at="2002")])
    exported = graph.export_file(path)
    read = nx.node_link_graph(json.loads(path.read_bytes()), edges="edges")
    assert (exported.entities, exported.facts) == (len(read), read.size()) == (3, 2)
    named = nx.relabel_nodes(read, dict(read.nodes(data="name")))
    assert {each["relation"] for each in named["Zoë"]["Oslo"].values()} == {"likes", "uses"}
    assert graph.export_file(path, include_invalidated=True).facts == 3
    before = path.read_bytes()
    with pytest.raises(ripplegraph.InvalidInputError):
        graph.export_file(path, as_of="some day")
    with pytest.raises(ripplegraph.InvalidInputError, match="Cannot write"):
        graph.export_file(tmp_path / "absent/out.json")
    assert path.read_bytes() == before


def test_threads_may_share_a_remote_graph(remote):
    with ThreadPoolExecutor(16) as pool:
        list(pool.map(lambda n: remote.add_facts([fact("Hub", "has", f"s{n}")]), range(32)))
    assert counts(remote) == (33, 32)


def test_a_server_that_is_not_there_is_a_store_error():
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        with (
            ripplegraph.connect(f"127.0.0.1:{deaf.getsockname()[1]}") as graph,
            pytest.raises(ripplegraph.StoreError, match="ripplegraph serve"),
        ):
            graph.system_status()


def test_an_export_is_not_written_under_a_misleading_ending(plain, tmp_path):
    with pytest.raises(ripplegraph.InvalidInputError, match="names no format"):
        plain.export_file(tmp_path / "graph.xlsx")
    assert not (tmp_path / "graph.xlsx").exists()
