"""Who may call a server, how much they may send, and what they and its log are told."""

import json
import signal
import tempfile
from contextlib import ExitStack, closing

import pytest
from probes import fact
from servers import bearer, command, serving, text_of, until
from workspaces import all_rows, query, write_locked

import ripplegraph
from ripplegraph.model.arguments import MAX_BATCH
from ripplegraph.operations import OPERATIONS
from ripplegraph.server.settings import MAX_BODY, MAX_UPLOAD

API = "/api/v1"
STATUS = f"{API}/ops/system_status"
LIST_TOOLS = {"jsonrpc": "2.0", "id": 1, "method": "tools/list"}
AS_JSON = {"Content-Type": "application/json", "Accept": "application/json, text/event-stream"}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    allowed = ("--allowed-hosts", "Graph.example", "--allowed-origins", "https://app.example/")
    with serving(tmp_path_factory.mktemp("open"), *allowed) as server:
        yield server


@pytest.fixture
def http(server):
    with server.http() as http:
        yield http


def new_token(home, *words):
    done = command(home, "token", "create", *words)
    assert done.returncode == 0, done.stderr
    return done.stdout.strip()


@pytest.fixture(scope="module")
def guarded(tmp_path_factory):
    home = tmp_path_factory.mktemp("guarded")
    with serving(home) as server:
        server.writer = new_token(home, "writer", "--write", "--spaces", "a,b")
        server.reader = new_token(home, "reader", "--space", "a")
        server.admin = new_token(home, "admin", "--write", "--all-spaces")
        yield server


@pytest.mark.parametrize("path", [STATUS, "/mcp"])
@pytest.mark.parametrize(
    ("header", "value", "status"),
    [
        ("Host", "other.example", 403),
        ("Host", "localhost.other.example", 403),
        ("Host", "other.example@localhost", 403),
        ("Host", "[", 403),
        ("Host", "localhost:{port}", 200),
        ("Host", "[::1]:{port}", 200),
        ("Host", "graph.example", 200),
        ("Origin", "https://other.example", 403),
        ("Origin", "null", 403),
        ("Origin", "http://127.0.0.1:1", 403),
        ("Origin", "http://127.0.0.1:{port}", 200),
        ("Origin", "https://app.example", 200),
    ],
)
def test_only_its_own_and_the_allowed_names_pass(server, http, path, header, value, status):
    headers = AS_JSON | {header: value.format(port=server.port)}
    response = http.post(path, json=LIST_TOOLS if path == "/mcp" else {}, headers=headers)
    assert response.status_code == status


def test_a_browser_is_told_that_only_an_allowed_page_may_call(http):
    for origin, told in (("https://app.example",) * 2, ("https://other.example", None)):
        asking = {"Origin": origin, "Access-Control-Request-Method": "POST"}
        assert (
            http.options(STATUS, headers=asking).headers.get("access-control-allow-origin") == told
        )


def test_it_refuses_to_listen_beyond_loopback_without_a_live_token(home):
    def refusal():
        # No port has this number, so nothing listens even if the guard lets it by.
        done = command(home, "serve", "--host", "0.0.0.0", "--port", "70000")
        assert done.returncode == 1
        return done.stderr

    assert "First make a token" in refusal()
    new_token(home, "only")
    assert "Choose another --port" in refusal()
    command(home, "token", "revoke", "only")
    assert "First make a token" in refusal()


def test_a_token_is_neither_stored_nor_listed(guarded):
    stored = str(all_rows(guarded.home)).encode()
    listed = command(guarded.home, "token", "list", "--json").stdout
    assert b"writer" in stored
    assert guarded.writer[3:].encode() not in stored + listed.encode()
    assert {each["name"]: (each["access"], each["spaces"]) for each in json.loads(listed)} == {
        "admin": ("write", None),
        "reader": ("read", ["a"]),
        "writer": ("write", ["a", "b"]),
    }


@pytest.mark.parametrize("token", [None, "rg_wrong"])
def test_without_a_valid_token_only_health_and_the_docs_answer(guarded, token):
    with guarded.http(token=token) as http:
        for path in (STATUS, "/mcp", "/metrics", f"{API}/export", f"{API}/import"):
            response = http.post(path)
            assert (response.status_code, response.headers["www-authenticate"]) == (401, "Bearer")
        assert {http.get(each).status_code for each in ("/health", "/docs")} == {200}
    with (
        ripplegraph.connect(guarded.url, token) as graph,
        pytest.raises(ripplegraph.AccessDeniedError),
    ):
        graph.system_status()


def test_a_token_reaches_only_its_spaces(guarded):
    with guarded.http(token=guarded.writer) as http:
        assert http.post(STATUS).json()["space"] == "a"
        assert http.post(f"{STATUS}?space=b").json()["space"] == "b"
        for path in (STATUS, "/mcp", f"{API}/export"):
            for asked in ("space=c", "space=A", "space=a&space=c"):
                assert http.post(f"{path}?{asked}").status_code == 403
        assert http.get("/metrics").status_code == 403
        assert http.get("/metrics", headers=bearer(guarded.admin)).status_code == 200


def test_a_token_that_reads_is_refused_every_write(guarded):
    writes = [name for name, each in OPERATIONS.items() if each.effect != "read"]
    routes = [("POST", f"/ops/{name}") for name in writes if not OPERATIONS[name].is_local]
    routes += [("POST", each) for each in ("/memories", "/memories/batch", "/import")]
    routes += [("PATCH", "/memories/m"), ("DELETE", "/memories/m")]
    with guarded.http(token=guarded.reader) as http:
        assert {http.request(method, API + path).status_code for method, path in routes} == {403}
        assert http.post(f"{API}/search", json={"query": "tea"}).status_code == 200


@pytest.mark.anyio
async def test_over_mcp_a_token_has_the_same_rights(guarded):
    async with guarded.mcp("a", guarded.writer) as client:
        assert not (await client.call_tool("remember", {"content": "Ada prefers tea"})).is_error
    async with guarded.mcp(token=guarded.reader) as client:
        assert all(each.annotations.read_only_hint for each in (await client.list_tools()).tools)
        assert (await client.call_tool("remember", {"content": "Bo too"})).is_error
        assert "prefers tea" in text_of(await client.call_tool("recall", {"query": "tea"}))
    async with guarded.mcp("b", guarded.writer) as client:
        assert "prefers tea" not in text_of(await client.call_tool("recall", {"query": "tea"}))


def test_revoking_acts_at_once_and_the_last_one_does_not_open_the_server(home):
    with serving(home) as server, server.http() as http:
        assert http.post(STATUS).status_code == 200
        own = bearer(new_token(home, "only"))
        assert http.post(STATUS).status_code == 401
        assert http.post(STATUS, headers=own).status_code == 200
        command(home, "token", "revoke", "only")
        for path in (STATUS, "/mcp"):
            assert http.post(path, headers=own).status_code == http.post(path).status_code == 401


def test_nothing_crosses_spaces(server, tmp_path):
    words = {"a": "apple", "A": "banana", "../x": "cherry", "a&space=b": "damson"}
    with ExitStack() as stack:
        graphs = {
            word: stack.enter_context(ripplegraph.connect(server.url, space=space))
            for space, word in words.items()
        }
        for n in range(3):
            for word, graph in graphs.items():
                stated = [fact("Ada", "likes", f"{word} {n}")]
                graph.remember(f"Ada likes {word}", id=f"m{n}", tags=[word], facts=stated)
        for word, graph in graphs.items():
            graph.export_file(tmp_path / "out.json")
            for seen in (
                (tmp_path / "out.json").read_text(),
                *(graph.recall("Ada likes"), graph.search_memory_facts("likes")),
                *(graph.pebble_search("Ada", hops=1), graph.pebble_history()),
                *(graph.get_episode("m0"), graph.list_tags(), graph.get_node_edges("Ada")),
                graph.graph_search("graph", seed_entity_ids=["Ada"]),
            ):
                assert [each for each in graphs if each in str(seen)] == [word]
    assert not (server.home.parent / "x").exists()


@pytest.mark.parametrize(
    ("path", "limit"), [(STATUS, MAX_BODY), ("/mcp", MAX_BODY), (f"{API}/import", MAX_UPLOAD)]
)
def test_a_body_declared_too_large_is_refused_before_it_is_sent(server, path, limit):
    with closing(server.connection()) as connection:
        connection.request("POST", path, headers=AS_JSON | {"Content-Length": str(limit + 1)})
        response = connection.getresponse()
        assert response.status == 413
        assert "several parts" in json.load(response)["detail"]


@pytest.mark.parametrize("path", [STATUS, "/mcp"])
def test_a_chunked_body_is_refused_when_it_grows_too_large(http, path):
    chunks = (b" " * 2**20 for _ in range(MAX_BODY // 2**20 + 1))
    assert http.post(path, content=chunks, headers=AS_JSON).status_code == 413


@pytest.mark.parametrize("depth", [40, 100_000])
def test_deep_nesting_is_refused(http, depth):
    body = '{"content": "x", "metadata": ' + '{"a": ' * depth + "1" + "}" * (depth + 1)
    assert http.post(f"{API}/memories", content=body).status_code == 422
    call = '{"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": {"name": "remember", '
    response = http.post("/mcp", content=f'{call}"arguments": {body}}}}}', headers=AS_JSON)
    assert response.status_code == 400 or response.json()["result"]["isError"]


def test_too_long_a_batch_is_refused_whole(http):
    response = http.post(f"{API}/memories/batch", json=[{"content": "x"}] * (MAX_BATCH + 1))
    assert response.status_code == 422
    assert str(MAX_BATCH) in response.text
    assert http.post(STATUS).json()["memories"] == 0


def test_no_answer_shows_a_folder_of_the_server_or_a_stack_trace(home, tmp_path):
    (model := tmp_path / "model").mkdir()
    for name in ("model.onnx", "tokenizer.json", "config.json"):
        (model / name).write_text("broken")
    models = {"RIPPLEGRAPH_EMBEDDER": str(model), "RIPPLEGRAPH_CROSS_ENCODER": f"{tmp_path}/none"}
    calls = [
        ("remember", {"content": "Ada prefers tea", "about": ["Ada"]}),
        ("system_status", {}),
        ("recall", {"query": "tea"}),
        ("recall", {"query": "tea", "rerank": True}),
        ("graph_search", {"mode": "vector", "query": "tea"}),
        ("discover_relationships", {}),
        ("enrich", {}),
        ("relationship_stats", {}),
    ]
    files = {"a.xyz": b"?", "a.csv.gz": b"?", "a.ttl": b"<", "b.csv": b"\xff\x00\xfe", "c.csv": b""}
    files |= {"../../d.csv": b"a,b,c\nbroken\n", "..": b"?"}
    with serving(home, "--profile", "full", **models) as server, server.http() as http:
        answers = [http.post(f"{API}/import", files={"files": each}) for each in files.items()]
        for name, arguments in calls:
            call = {"method": "tools/call", "params": {"name": name, "arguments": arguments}}
            answers.append(http.post(f"{API}/ops/{name}", json=arguments))
            answers.append(http.post("/mcp", json=LIST_TOOLS | call, headers=AS_JSON))
        query(home, "DROP TABLE memories")
        answers.append(http.get(f"{API}/memories"))
    assert {each.status_code for each in answers[:-1]} == {200, 422, 503}
    assert answers[-1].status_code == 500
    for sign in (f"{tempfile.gettempdir()}/", str(tmp_path), "Traceback", ".py"):
        assert [each.text for each in answers if sign in each.text] == []


def test_the_log_is_json_and_holds_nothing_that_was_stored_or_asked(home):
    token = new_token(home, "laptop", "--write")
    call = {"method": "tools/call", "params": {"name": "secret", "arguments": {"secret": 1}}}
    with serving(home) as server, server.http(token=token) as http:
        http.post(f"{API}/memories", json={"id": "secret", "content": "secret", "tags": ["secret"]})
        http.post(f"{API}/search", json={"query": "secret"})
        http.post(f"{API}/search", json={"secret": "secret"})
        http.post(f"{API}/import", files={"files": ("secret.csv", b"secret")})
        form = {"Content-Type": "multipart/form-data; boundary=x"}
        assert http.post(f"{API}/import", content=b"secret", headers=form).status_code == 400
        for path in ("/memories/secret", "/graph/tags?q=secret", "/secret"):
            http.get(API + path)
        for body in (LIST_TOOLS | call, LIST_TOOLS | {"method": "secret"}, {"secret": 1}):
            http.post("/mcp", json=body, headers=AS_JSON)
        server.process.terminate()
        server.wait()
    requests = [entry for entry in map(json.loads, server.log) if "route" in entry]
    assert len(requests) == 11
    assert requests[0].items() >= {"route": f"{API}/memories", "token": "laptop"}.items()
    assert [line for line in server.log if "secret" in line or token in line] == []


def test_the_log_names_a_refusal_as_its_answer_does(home):
    token = new_token(home, "laptop")
    with serving(home) as server:
        for space, given in ((None, None), ("another", token)):
            with server.http(space, given) as http:
                assert http.post(STATUS).json()["error"] == "AccessDeniedError"
        until(lambda: len(server.log) == 2)
    logged = {(each["status"], each["error"]) for each in map(json.loads, server.log)}
    assert logged == {(401, "AccessDeniedError"), (403, "AccessDeniedError")}


def test_revoking_a_token_says_so(run):
    run("token create laptop --write")
    assert run("token revoke laptop") == "The token laptop is revoked.\n"
    assert [json.loads(run("token revoke laptop --json"))] == json.loads(run("token list --json"))
    assert run("token list").startswith("laptop\trevoked\tdefault\t")


def begun(server, path, body):
    """A request that the server has taken up, and whose body it waits for."""
    connection = server.connection()
    headers = {"Content-Length": str(len(body)), "Expect": "100-continue"}
    connection.request("POST", path, headers=headers)
    assert connection.sock.recv(1000).startswith(b"HTTP/1.1 100 ")
    return closing(connection)


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGINT])
def test_a_request_under_way_is_answered_before_a_clean_exit(home, plain, stop):
    body = b'{"id": "m", "content": "Last words"}'
    with serving(home) as server, closing(server.connection()) as idle:
        idle.request("GET", "/health")
        idle.getresponse().read()
        with begun(server, f"{API}/memories", body) as busy:
            server.process.send_signal(stop)
            assert idle.sock.recv(1) == b""  # The shutdown has begun.
            busy.send(body)
            assert busy.getresponse().status == 201
        assert server.wait() == 0
    assert {json.loads(line)["level"] for line in server.log} == {"info"}
    assert plain.get_episode("m").content == "Last words"


def test_writes_that_wait_for_another_process_do_not_stall_reads(home, plain):
    plain.remember("Ada prefers tea", facts=[fact("Ada", "likes", "tea")])
    bodies = [json.dumps({"content": f"Note {n}"}).encode() for n in range(50)]
    with serving(home) as server, server.http() as http, ExitStack() as stack:
        other = stack.enter_context(ExitStack())
        other.enter_context(write_locked(home))
        waiting = [stack.enter_context(begun(server, f"{API}/memories", each)) for each in bodies]
        for connection, body in zip(waiting, bodies, strict=True):
            connection.send(body)
        assert http.get("/health").status_code == 200
        assert http.post(f"{API}/search", json={"query": "tea"}).json()["results"]
        assert http.post(f"{API}/ops/pebble_search", json={"start": "Ada"}).status_code == 200
        assert http.post(STATUS).json()["memories"] == 1
        other.close()
        assert {each.getresponse().status for each in waiting} == {201}
    assert plain.system_status().memories == 51
