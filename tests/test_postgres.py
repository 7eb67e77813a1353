"""What only a shared database has: other hosts, a URL, and copying to and from it."""

import itertools
import json
import re
import subprocess
from concurrent.futures import ThreadPoolExecutor

import psycopg
import pytest
from clusters import PASSWORD, running
from databases import QUICK
from probes import COMMAND, counts, fact
from servers import PATIENCE, command, environment, serving, until
from workspaces import chain, index_files

import ripplegraph
from ripplegraph.cli.main import main
from ripplegraph.store.database import migrations

pytestmark = pytest.mark.sqlite

_schemas = itertools.count()


@pytest.fixture(scope="module")
def cluster():
    with running(**QUICK) as cluster:
        yield cluster


@pytest.fixture
def url(cluster):
    return cluster.url(f"s{next(_schemas)}")


@pytest.fixture
def host(tmp_path, monkeypatch):
    """Opens a space as a host with a folder of its own does."""

    def opened(name, url=None, space=None):
        with monkeypatch.context() as patched:
            patched.setenv("RIPPLEGRAPH_DATABASE_URL", url or "")
            return ripplegraph.open(tmp_path / name, space, embedder="none")

    return opened


@pytest.fixture
def copy(capsys):
    def run(*words):
        status = main(["db", "copy", *map(str, words), "--json"])
        printed = capsys.readouterr()
        if status:
            return printed.err
        return {each["space"]: each["outcome"] for each in json.loads(printed.out)["spaces"]}

    return run


def fill(graph):
    graph.add_entities([{"id": "ada", "name": "Åda\t\\N", "embedding": [0.25, -1, 3]}])
    graph.add_facts([fact("ada", "lives_in", "Oslo", valid_at="-0044", confidence=1 / 3)])
    graph.remember("Ada moved to Rome.", tags=["moves"], facts=[fact("ada", "lives_in", "Rome")])
    graph.pebble_search("ada", hops=1)


def exported(graph, folder):
    graph.export_file(path := folder / "export.jsonl")
    return path.read_bytes()


def test_a_write_on_one_host_is_seen_by_the_next_read_on_another(host, url):
    with host("one", url) as one, host("other", url) as other:
        for step in range(20):
            writer, reader = (one, other) if step % 2 else (other, one)
            writer.add_facts([fact("task", "has_status", f"step {step}")])
            [current] = reader.check_fact("task", "has_status").facts
            assert current.target_name == f"step {step}"
            assert reader.pebble_search("task", hops=1).dense_nodes[0].label == f"step {step}"


def test_a_new_host_builds_its_indexes_from_the_database(host, url, tmp_path):
    with host("one", url) as one:
        one.import_file([chain(tmp_path, "n")])
        expected = one.pebble_search("n5", hops=3).dense_nodes
    with host("new", url) as new:
        assert new.pebble_search("n5", hops=3).dense_nodes == expected != []
    assert index_files(tmp_path / "new")
    assert not list(tmp_path.glob("*/*.db"))


@pytest.mark.parametrize("is_imported", [False, True])
def test_a_new_store_does_not_scan_its_names_while_one_call_fills_it(
    host, url, cluster, tmp_path, is_imported
):
    names = 10_000
    facts = [fact(f"a {n}", "knows", f"b {n}") for n in range(names // 2)]
    (path := tmp_path / "facts.jsonl").write_text("\n".join(map(json.dumps, facts)))
    with host("one", url) as graph:
        graph.import_file([path]) if is_imported else graph.add_facts(facts)
    sql = (
        "SELECT n_tup_ins, seq_tup_read + idx_tup_read FROM pg_stat_user_tables "
        "JOIN pg_stat_user_indexes USING (relid, schemaname, relname) "
        f"WHERE schemaname = '{url.rpartition('=')[2]}' AND relname = 'spellings'"
    )
    until(lambda: cluster.sql(sql)[0][0] >= names)
    assert cluster.sql(sql)[0][1] < 10 * names


def test_hosts_that_start_at_once_migrate_once(host, url, cluster):
    graphs = [host(f"host{each}", url) for each in range(8)]

    def write(number):
        with graphs[number] as graph:
            graph.add_facts([fact("hub", "knows", f"spoke {number}")])

    with ThreadPoolExecutor(8) as threads:
        list(threads.map(write, range(8)))
    with host("last", url) as graph:
        assert counts(graph) == (9, 8)
    formats = cluster.sql(f"SELECT * FROM {url.rpartition('=')[2]}.formats")
    assert dict(formats) == {part: len(migrations(part)) for part in ("main", "journal")}


def test_a_store_of_a_newer_format_is_refused_even_by_a_running_host(host, url, cluster):
    with host("one", url) as graph:
        fill(graph)
        cluster.sql(f"UPDATE {url.rpartition('=')[2]}.formats SET version = version + 1")
        with pytest.raises(ripplegraph.Error, match="Upgrade Ripplegraph"):
            graph.remember("Too late.")
    with host("other", url) as graph, pytest.raises(ripplegraph.Error, match="Upgrade Ripplegraph"):
        graph.system_status()


@pytest.mark.parametrize(
    "erase",
    [lambda graph: graph.forget(entity="n5"), lambda graph: graph.drop_space("default")],
    ids=["forget", "drop_space"],
)
def test_forgetting_reaches_the_files_of_idle_and_of_stopped_hosts(host, url, tmp_path, erase):
    with host("one", url) as one, host("one", url, "kept") as kept:
        one.import_file([chain(tmp_path, "n")])
        kept.import_file([chain(tmp_path, "n")])
        with host("stopped", url, "kept") as stopped:
            stopped.pebble_search("n5", hops=1)
        of_kept = index_files(tmp_path / "stopped")
        with host("stopped", url) as stopped:
            stopped.pebble_search("n5", hops=1)
        with serving(tmp_path / "idle", RIPPLEGRAPH_DATABASE_URL=url) as idle, idle.http() as http:
            http.post("/api/v1/ops/pebble_search", json={"start": "n5", "hops": 1})
            assert index_files(idle.home)
            erase(one)
            until(lambda: not index_files(idle.home))
    assert set(index_files(tmp_path / "stopped")) > set(of_kept)
    host("stopped", url, "another").close()
    assert index_files(tmp_path / "stopped") == of_kept


def test_doctor_spares_the_index_of_an_import_that_has_yet_to_commit(host, url, cluster, tmp_path):
    # Longer than the background sweep waits.
    waiting = "SELECT pid FROM pg_locks WHERE waitstart < now() - '0.5 s'::interval"
    waiting += " AND locktype = 'advisory'"
    with host("one", url) as importer, host("one", url) as other, ThreadPoolExecutor() as threads:
        importer.add_facts([fact("Ada", "knows", "Bo")])
        with psycopg.connect(cluster.url()) as obstacle:
            obstacle.execute(f"LOCK {url.rpartition('=')[2]}.versions IN SHARE MODE")
            importing = threads.submit(importer.import_file, [chain(tmp_path, "n")])
            [base] = until(lambda: [*tmp_path.glob("one/index/*/*.v*")])
            examining = threads.submit(other.doctor)
            until(lambda: examining.done() or cluster.sql(waiting))
        assert importing.result().facts and examining.result().leftover_files == 0
    assert base.exists()


def test_a_copy_to_postgres_and_back_has_everything(host, url, copy, tmp_path):
    for space in ("default", "other"):
        with host("first", space=space) as graph:
            fill(graph)
            graph.import_file([chain(tmp_path, "n")])
    token = command(tmp_path / "first", "token", "create", "laptop").stdout.strip()
    both = {"default": "copied", "other": "copied"}
    assert copy(tmp_path / "first", url) == copy(url, tmp_path / "back") == both

    def contents(*place):
        with host(*place, space="other") as graph:
            assert graph.doctor(dry_run=True).is_healthy
            near = graph.graph_search("multihop", seed_entity_ids=["n5"]).results
            return exported(graph, tmp_path), graph.pebble_history().searches, near

    # The same folder, so with the index files that SQLite left.
    assert contents("first") == contents("first", url) == contents("back")
    with serving(tmp_path / "new", RIPPLEGRAPH_DATABASE_URL=url) as server:
        for given, status in ((token, 200), (None, 401)):
            with server.http(token=given) as http:
                assert http.post("/api/v1/ops/system_status", json={}).status_code == status


def test_a_copy_leaves_the_index_files_of_the_usual_workspace(host, url, copy, tmp_path):
    with host("home", space="large") as large, host("home") as small:
        large.import_file([chain(tmp_path, "n")])
        fill(small)
    files = index_files(home := tmp_path / "home")
    assert copy(home, url, "--spaces", "default") == {"default": "copied"}
    assert index_files(home) == files != []


def test_copying_again_catches_up_and_erases_nothing_unasked(host, url, copy, tmp_path):
    source = tmp_path / "source"
    with host("source") as original, host("host", url) as copied:
        fill(original)
        assert copy(source, url) == {"default": "copied"}
        assert copy(source, url) == {"default": "unchanged"}
        assert counts(copied) == counts(original)
        original.add_facts([fact("ada", "knows", "Bo")])
        assert copy(source, url) == {"default": "updated"}
        assert counts(copied) == counts(original)
        copied.remember("Only the copy knows of zanzibar.")
        assert "has other data in 'default'" in copy(source, url)
        assert copied.recall("zanzibar").results
        assert copy(source, url, "--replace") == {"default": "replaced"}
        assert exported(copied, tmp_path) == exported(original, tmp_path)
        assert not copied.recall("zanzibar").results


def test_a_replaced_space_leaves_no_trace_in_sqlite(host, copy, tmp_path):
    with host("source") as source, host("target") as target:
        fill(source)
        target.remember("Zanzibar " * 2000)
        assert copy(tmp_path / "source", tmp_path / "target", "--replace")["default"] == "replaced"
        assert counts(target) == counts(source)
        assert not any(b"Zanzibar" in each.read_bytes() for each in tmp_path.glob("target/*.db*"))


def test_chosen_spaces_are_copied_without_the_tokens(host, copy, tmp_path):
    source, target = tmp_path / "source", tmp_path / "target"
    for space in "ab":
        with host("source", space=space) as graph:
            fill(graph)
    command(source, "token", "create", "admin", "--all-spaces")
    assert "has no space 'c'. It has 'a', 'b'" in copy(source, target, "--spaces", "a,c")
    assert copy(source, target, "--spaces", "b") == {"b": "copied"}
    assert copy(source, target) == {"a": "copied", "b": "unchanged"}
    assert command(target, "token", "list").stdout == ""


def test_a_mistyped_source_is_refused_and_nothing_is_made(copy, tmp_path):
    assert "is not a workspace folder" in copy(tmp_path / "typo", tmp_path / "target")
    assert list(tmp_path.iterdir()) == []


def test_a_copy_that_differs_is_not_kept(host, url, copy, cluster, tmp_path):
    schema = url.rpartition("=")[2]
    with host("source") as source, host("host", url) as target:
        fill(source)
        target.system_status()
        cluster.sql(
            f"CREATE FUNCTION {schema}.spoil() RETURNS trigger LANGUAGE plpgsql AS "
            "'BEGIN NEW.content := upper(NEW.content); RETURN NEW; END';"
            f"CREATE TRIGGER spoil BEFORE INSERT ON {schema}.memories "
            f"FOR EACH ROW EXECUTE FUNCTION {schema}.spoil()"
        )
        assert "differs from the original" in copy(tmp_path / "source", url)
        assert counts(target) == (0, 0)


def test_upkeep_names_the_database_and_not_the_folder_of_indexes(host, url, tmp_path):
    place, backup = url.replace(f":{PASSWORD}", ""), tmp_path / "backup"
    named = f"{re.escape(place)}.* RIPPLEGRAPH_DATABASE_URL"
    with host("host", url) as graph:
        assert re.search(named, graph.doctor().notes[0])
        with pytest.raises(ripplegraph.InvalidInputError, match=named):
            graph.backup(backup)
        fill(graph)
        graph.backup(backup)
        with pytest.raises(ripplegraph.InvalidInputError, match=named):
            graph.restore(backup)
        assert graph.restore(backup, replace=True).workspace == place


@pytest.mark.parametrize(
    ("right", "wrong", "remedy"),
    [
        (PASSWORD, "wrong", "Check the user and the password"),
        ("/postgres?", "/absent?", "CREATE DATABASE"),
        ("postgresql:", '"postgresql:', "leave the quotes out"),
        ("postgresql:", "postgresql+asyncpg:", r"Leave out SQLAlchemy's \+asyncpg"),
    ],
)
def test_a_usual_mistake_in_the_url_is_given_its_remedy(host, url, right, wrong, remedy):
    with (
        pytest.raises(ripplegraph.Error, match=remedy),
        host("host", url.replace(right, wrong)) as graph,
    ):
        graph.list_spaces()


def test_a_user_is_told_which_rights_a_store_takes(host, url, cluster):
    schema = url.rpartition("=")[2]
    url = url.replace("owner", "plain")
    for change in (
        f"CREATE USER plain PASSWORD '{PASSWORD}'",
        f"CREATE SCHEMA {schema}; GRANT CREATE ON DATABASE postgres TO plain",
    ):
        cluster.sql(change)
        with pytest.raises(ripplegraph.StoreError, match="who owns"), host("host", url) as graph:
            graph.list_spaces()
    cluster.sql(
        f"ALTER SCHEMA {schema} OWNER TO plain; REVOKE CREATE ON DATABASE postgres FROM plain"
    )
    with host("host", url) as graph:
        assert graph.remember("Mine.").memory.content == "Mine."


def test_a_server_that_cannot_use_its_database_does_not_start(url, tmp_path):
    done = subprocess.run(
        [*COMMAND, "serve", "--port", "0", "--home", tmp_path],
        env=environment(RIPPLEGRAPH_DATABASE_URL=url.replace(PASSWORD, "wrong")),
        capture_output=True,
        text=True,
        timeout=PATIENCE,
    )
    assert done.returncode == 1
    assert "password authentication failed" in done.stderr


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (str, "system-status"),
        (str, "config list"),
        (str, "system-status --home {url}"),
        (str, "config set home {url}"),
        (str, "db copy {url} folder"),
        (str, "db copy a b {url}"),
        (str, "db {url}"),
        (lambda url: url.replace(PASSWORD, PASSWORD * 2), "system-status"),
        (lambda url: url.replace("/postgres?", "/absent?"), "system-status"),
        (lambda url: url.replace(PASSWORD, f"a@{PASSWORD}"), "system-status"),
        (lambda url: url.replace(PASSWORD, f"{PASSWORD}/a"), "system-status"),
        (lambda url: url.replace(PASSWORD, f"{PASSWORD}%zz"), "system-status"),
        (lambda url: url.replace(f":{PASSWORD}", "") + f"&password={PASSWORD}", "system-status"),
        (lambda url: url.replace("postgresql:", "postgresql+psycopg:"), "db copy {url} folder"),
        (lambda url: f"host=127.0.0.1 password={PASSWORD}", "db copy {url} folder"),
    ],
)
def test_a_password_is_never_printed(url, tmp_path, spoil, words):
    url = spoil(url)
    done = subprocess.run(
        [*COMMAND, *(each.format(url=url) for each in words.split())],
        env=environment(
            RIPPLEGRAPH_DATABASE_URL=url,
            RIPPLEGRAPH_HOME=str(tmp_path / "home"),
            RIPPLEGRAPH_CONFIG=str(tmp_path / "config.toml"),
        ),
        cwd=tmp_path,
        capture_output=True,
        text=True,
        timeout=PATIENCE,
    )
    said = done.stdout + done.stderr
    assert said and PASSWORD not in said and "Traceback" not in said
    assert not any(PASSWORD in str(each) for each in tmp_path.rglob("*"))
