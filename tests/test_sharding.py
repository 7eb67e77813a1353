"""A coordinator with two shards, and the rules that make sharding possible."""

import itertools
import json
import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path
from urllib.parse import quote

import psycopg
import pytest
import tour
from clusters import PASSWORD, running
from databases import QUICK
from embedders import Hashing
from probes import counts, fact
from servers import until

import ripplegraph
from ripplegraph.cli.main import main
from ripplegraph.model import errors
from ripplegraph.operations import OPERATIONS
from ripplegraph.store import tokens
from ripplegraph.store.database import migrations, space_key
from ripplegraph.store.postgres import sharding
from ripplegraph.store.postgres.database import PostgresDatabase
from ripplegraph.store.postgres.shards import tables
from ripplegraph.store.sqlite.schema import layout

pytestmark = pytest.mark.sqlite

LEFT, RIGHT = "left", "right"
"""Spaces of shard 0 and of shard 1."""
_numbers = itertools.count()


@pytest.fixture(scope="module")
def clusters():
    with running(**QUICK) as coordinator, running(**QUICK) as one, running(**QUICK) as other:
        yield coordinator, one, other


class Store:
    def __init__(self, clusters, folder, monkeypatch, capsys):
        self.coordinator, *self.nodes = clusters
        self.schema = f"s{next(_numbers)}"
        self.url, self.home = self.coordinator.url(self.schema), folder / self.schema
        self._monkeypatch, self._capsys = monkeypatch, capsys

    def open(self, space=None, embedder="none"):
        self._monkeypatch.setenv("RIPPLEGRAPH_DATABASE_URL", self.url)
        return ripplegraph.open(self.home, space, embedder=embedder)

    def shard(self, *flags, nodes=None):
        """What the command prints."""
        self._monkeypatch.setenv("RIPPLEGRAPH_DATABASE_URL", self.url)
        status = main(["db", "shard", *(nodes or [each.url() for each in self.nodes]), *flags])
        printed = "".join(self._capsys.readouterr())
        assert PASSWORD not in printed
        assert status == printed.startswith("Error: ")
        return printed

    def schema_on(self, number):
        sql = f"SELECT nspname FROM pg_namespace WHERE nspname ~ '^{self.schema}_.*_{number}$'"
        return next((name for (name,) in self.nodes[number].sql(sql)), None)

    def spaces_on(self, number):
        sql = f"SELECT name FROM {self.schema_on(number)}.spaces ORDER BY name"
        return [name for (name,) in self.nodes[number].sql(sql)]

    def fill(self):
        for space in (LEFT, RIGHT):
            with self.open(space) as graph:
                graph.remember(f"In the {space}.", id="note", facts=[fact("Ada", "in", space)])
                graph.pebble_search("Ada", hops=1)

    def contents(self):
        found = []
        for space in (LEFT, RIGHT):
            with self.open(space) as graph:
                graph.export_file(path := self.home.with_suffix(".jsonl"))
                found += [path.read_bytes(), graph.pebble_history().total]
        return found


@pytest.fixture
def new_store(clusters, tmp_path, monkeypatch, capsys):
    return partial(Store, clusters, tmp_path, monkeypatch, capsys)


@pytest.fixture
def store(new_store):
    return new_store()


@pytest.fixture
def sharded(store):
    store.shard()
    store.fill()
    return store


@contextmanager
def stopped(cluster):
    cluster.stop()
    try:
        yield
    finally:
        cluster.start()


@contextmanager
def log_of(cluster):
    """Gives a function that returns what was logged since."""
    with (cluster.folder / "log").open() as log:
        log.read()
        yield log.read


def with_settings(url, **settings):
    return f"{url}&options=" + quote(" ".join(f"-c {key}={to}" for key, to in settings.items()))


def calling(graph):
    return lambda name, /, **arguments: graph.call(name, arguments)


def test_every_key_of_a_space_starts_with_the_space(store):
    store.fill()
    indexes = dict(
        store.coordinator.sql(
            f"SELECT indexname, indexdef FROM pg_indexes WHERE schemaname = '{store.schema}'"
        )
    )
    assert {f"{table}_pkey" for table in tables()} <= indexes.keys()
    others = {name for name, sql in indexes.items() if not re.search(r"btree \(space\b", sql)}
    # A name decides its space, so that key too holds if it holds on each node.
    assert others == {"formats_pkey", "tokens_pkey", "tokens_digest_key", "spaces_name_key"}


def test_no_served_operation_touches_a_row_of_another_space(store, tmp_path, monkeypatch):
    """The database itself tells of each row that is read or written, through a row policy."""
    # COPY refuses a table that has one.
    monkeypatch.setattr("ripplegraph.store.postgres.connection._COPIED_FROM", 10**6)
    sql, schema = store.coordinator.sql, store.schema
    with store.open("bystander", Hashing(16)) as graph:
        tour.fill(calling(graph), tmp_path)
    sql(f"""
        CREATE ROLE watched; GRANT ALL ON SCHEMA {schema} TO watched;
        GRANT ALL ON ALL TABLES IN SCHEMA {schema} TO watched;
        CREATE FUNCTION {schema}.seen(space bigint, name text) RETURNS bool AS $$ BEGIN
            IF space <> {space_key(LEFT)} THEN RAISE LOG 'a stray row of %', name;
            END IF; RETURN true;
        END $$ LANGUAGE plpgsql""")
    for table in tables():
        assert sql(f"SELECT 1 FROM {schema}.{table} LIMIT 1"), f"the tour leaves {table} empty"
        sql(
            f"ALTER TABLE {schema}.{table} ENABLE ROW LEVEL SECURITY;"
            f"CREATE POLICY watch ON {schema}.{table} USING ({schema}.seen(space, '{table}'))"
        )
    store.url = with_settings(store.url, role="watched")
    with log_of(store.coordinator) as logged, store.open(LEFT, Hashing(16)) as graph:
        called = {name for name, _ in tour.run(graph, tmp_path)}
        assert "stray row" not in logged()
        graph.list_spaces()
        assert "a stray row of spaces" in logged()
    assert {name for name, each in OPERATIONS.items() if not each.is_local} <= called


def test_results_are_the_same_on_sqlite_postgres_and_shards(new_store, tmp_path, monkeypatch):
    """And one space needs just its own node."""
    monkeypatch.setattr("ripplegraph.model.time.now", lambda: 1_750_000_000_000_000)

    def results(graph):
        with graph:
            text = json.dumps(tour.run(graph, tmp_path))
        varying = r'"(search_id|workspace|database|\w+_ms|\w*seconds)": ("[^"]*"|[\d.e-]+)'
        return json.loads(re.sub(varying, r'"\1": null', text))

    expected = results(ripplegraph.open(tmp_path / "sqlite", LEFT, embedder=Hashing(16)))
    assert results(new_store().open(LEFT, Hashing(16))) == expected
    (store := new_store()).shard()
    with stopped(store.nodes[1]):
        assert results(store.open(LEFT, Hashing(16))) == expected


def test_a_small_call_fetches_few_rows_and_from_one_shard(sharded):
    size = 250
    with sharded.open(LEFT, Hashing(16)) as graph:
        graph.add_facts([fact(f"n{n}", "next", f"n{n + 1}") for n in range(size)])
        graph.add_memories([{"content": f"Note {n}.", "thread": "talk"} for n in range(size)])
    explaining = {"log_min_duration": 0, "log_analyze": "on", "log_verbose": "on"}
    sharded.url = with_settings(
        sharded.url,
        session_preload_libraries="auto_explain",
        **{f"auto_explain.{name}": value for name, value in explaining.items()},
    )
    with sharded.open(LEFT, Hashing(16)) as graph:

        def use(word):
            graph.remember(word, thread="talk", tags=["rare"], about=["n7"])
            graph.add_facts([fact("n7", "likes", word)])
            graph.recall(word, tags=["rare"], rerank=False)
            graph.search_memory_nodes(word)
            graph.list_memories(limit=5), graph.list_memories(tags=["rare"])
            graph.complete_name("n7"), graph.pebble_search("n7"), graph.get_entity_node("n7")

        use("first")
        with log_of(sharded.coordinator) as logged:
            use("second")
            plans = logged()
    # The search for look-alike names asks for more spellings than there are.
    scan = r"Foreign Scan(?! on \S+spellings).*actual time=\S+ rows=(\d+)"
    fetched = [*map(int, re.findall(scan, plans))]
    assert len(fetched) > 50 and max(fetched) < size / 2
    assert set(re.findall(r"_shard_(\d)\.", plans)) == {"0"}
    assert not re.search(r"Sort  \(|Foreign Scan.*\n.*Output.*\n\s*Filter", plans)
    assert re.search(r"Remote SQL: .*\(spelling = ANY \(", plans)
    assert re.search(r"Remote SQL: SELECT count\(\*\)", plans)


def test_sharding_moves_the_spaces_of_a_store_that_is_in_use(store):
    store.fill()
    before = store.contents()
    with store.open(LEFT) as graph, closing(PostgresDatabase(store.url)) as database:
        assert counts(graph) == (2, 1)
        secret = tokens.create(database, tokens.Grant("laptop", None, can_write=True))
        assert re.findall(r"Shard (\d): 1 space on", store.shard()) == ["0", "1"]
        assert store.contents() == before
        assert [store.spaces_on(0), store.spaces_on(1)] == [[LEFT], [RIGHT]]
        assert counts(graph) == (2, 1)
        graph.add_facts([fact(f"n{n}", "next", "Ada") for n in range(100)])
        assert counts(graph) == (102, 101)
        assert graph.doctor(dry_run=True).findings == []
        with stopped(store.nodes[0]):
            assert tokens.grant_of(database, secret).name == "laptop"
    holding = store.coordinator.sql(
        f"SELECT relname FROM pg_class WHERE relnamespace::regnamespace::text ~ '^{store.schema}"
        "(_|$)' AND relkind = 'r' AND pg_relation_size(oid) > 0 ORDER BY relname"
    )
    assert holding == [("formats",), ("tokens",)]


def test_what_spans_the_spaces_spans_the_shards(sharded, tmp_path):
    before = sharded.contents()[::2]
    with sharded.open(RIGHT) as graph:
        listed = [(each.name, each.statements) for each in graph.list_spaces().spaces]
        assert listed == [(LEFT, 1), (RIGHT, 1)]
        assert graph.backup(tmp_path / "backup").spaces == 2
        graph.drop_space(RIGHT)
        held = (f"SELECT space FROM {sharded.schema_on(1)}.{table}" for table in tables())
        assert sharded.nodes[1].sql(" UNION ".join(held)) == []
        graph.restore(tmp_path / "backup", replace=True)
        assert sharded.contents()[::2] == before
        assert graph.doctor().is_healthy
        sharded.nodes[1].sql(f"ALTER TABLE {sharded.schema_on(1)}.memories DROP title")
        [finding] = graph.doctor().findings
        assert 'on a shard, column "title" does not exist' in finding.problem


def test_a_dead_shard_stops_its_own_spaces_alone(sharded, tmp_path):
    with sharded.open(LEFT) as left, sharded.open(RIGHT) as right:
        assert counts(right) == (2, 1)
        with stopped(sharded.nodes[1]):
            left.add_facts([fact("Ada", "knows", "Bo")])
            for call in (
                right.system_status,
                partial(right.remember, "Lost."),
                left.list_spaces,
                left.doctor,
                partial(left.backup, tmp_path / "backup"),
            ):
                with pytest.raises(errors.UnreachableError, match=r"A shard of .*_shard_1"):
                    call()
        assert not (tmp_path / "backup").exists()
        assert (counts(left), counts(right), right.list_memories().total) == ((3, 2), (2, 1), 1)


@pytest.mark.parametrize("is_new", [False, True], ids=["old space", "new space"])
def test_a_write_that_a_shard_is_still_committing_is_not_called_lost(sharded, is_new):
    node, schema = sharded.nodes[0], sharded.schema_on(0)
    waiting = "SELECT pid FROM pg_locks WHERE NOT granted"
    with (
        sharded.open(LEFT) as graph,
        ThreadPoolExecutor() as threads,
        psycopg.connect(node.url()) as holder,
    ):
        if is_new:
            graph.drop_space(LEFT)
        node.sql(f"""
            CREATE FUNCTION {schema}.stall() RETURNS trigger LANGUAGE plpgsql
            AS 'BEGIN PERFORM pg_advisory_xact_lock(1); RETURN NULL; END';
            CREATE CONSTRAINT TRIGGER stall AFTER INSERT ON {schema}.memories INITIALLY DEFERRED
            FOR EACH ROW EXECUTE FUNCTION {schema}.stall()""")
        holder.execute("SELECT pg_advisory_xact_lock(1)")
        write = threads.submit(graph.remember, "Slow.", id="slow")
        until(lambda: node.sql(waiting))
        sharded.coordinator.sql(
            "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE query = 'COMMIT' "
            "AND state = 'active'"
        )
        until(lambda: write.done() or len(node.sql(waiting)) == 2)
        holder.commit()
        assert isinstance(write.exception(), errors.UncertainCommitError)
        assert graph.get_episode("slow")


def test_a_restore_does_not_take_a_dead_shard_for_damage(sharded, tmp_path):
    with sharded.open(LEFT) as graph:
        graph.backup(backup := tmp_path / "backup")
        with stopped(sharded.nodes[1]):
            for flags in ({}, {"dry_run": True}, {"replace": True}):
                with pytest.raises(errors.UnreachableError, match="A shard of"):
                    graph.restore(backup, **flags)


@pytest.mark.parametrize(
    "mishap", ["PERFORM pg_terminate_backend(pg_backend_pid())", "RAISE disk_full"]
)
def test_a_restore_that_fails_at_the_commit_says_that_shards_may_differ(sharded, tmp_path, mishap):
    node, schema = sharded.nodes[0], sharded.schema_on(0)
    before = sharded.contents()[::2]
    with sharded.open(LEFT) as graph:
        graph.backup(backup := tmp_path / "backup")
        graph.remember("Later.")
        node.sql(f"""
            CREATE FUNCTION {schema}.fail() RETURNS trigger LANGUAGE plpgsql
            AS 'BEGIN {mishap}; RETURN NULL; END';
            CREATE CONSTRAINT TRIGGER fail AFTER INSERT ON {schema}.memories INITIALLY DEFERRED
            FOR EACH ROW EXECUTE FUNCTION {schema}.fail()""")
        with pytest.raises(errors.UncertainCommitError, match="restored and others not"):
            graph.restore(backup, replace=True)
        node.sql(f"DROP FUNCTION {schema}.fail CASCADE")
        graph.restore(backup, replace=True)
    assert sharded.contents()[::2] == before


def test_a_migration_runs_once_on_every_node_even_if_it_is_interrupted(sharded, tmp_path):
    (script := tmp_path / "later.sql").write_text(
        "ALTER TABLE memories ADD COLUMN mood {text} NOT NULL DEFAULT 'calm';\n"
        "ALTER TABLE tokens ADD COLUMN note {text};\n"
        "UPDATE memories SET importance = importance / 2;\n"
        "CREATE UNIQUE INDEX memories_by_mood ON memories (space, mood, num);\n"
        "CREATE TABLE moods (space {space} NOT NULL, num INTEGER, PRIMARY KEY (space, num));\n"
        "INSERT INTO moods SELECT space, num FROM memories;\n"
    )
    sharded.nodes[1].sql(f"CREATE TABLE {sharded.schema_on(1)}.moods ()")
    migrations("main").append(script)
    layout.cache_clear()
    try:
        with pytest.raises(errors.StoreError, match="moods"), sharded.open(LEFT) as graph:
            graph.system_status()
        sharded.nodes[1].sql(f"DROP TABLE {sharded.schema_on(1)}.moods")
        with sharded.open(RIGHT) as graph:
            graph.remember("Afterwards.", importance=1)
            assert graph.doctor(dry_run=True).findings == []
    finally:
        migrations("main").pop()
        layout.cache_clear()
    sql, schema = sharded.coordinator.sql, sharded.schema
    found = sql(f"SELECT mood, importance FROM {schema}.memories ORDER BY importance")
    assert found == [("calm", 0.25), ("calm", 0.25), ("calm", 1)]
    assert sql(f"SELECT count(*) FROM {schema}.moods") == [(2,)]
    assert sql(f"SELECT note FROM {schema}.tokens") == []


def test_running_it_again_takes_new_addresses_but_no_other_nodes(sharded):
    before, urls = sharded.contents(), [each.url() for each in sharded.nodes]
    assert "it lacks shard 0" in sharded.shard(nodes=urls[::-1])
    assert re.search("has 2 shards.*db copy", sharded.shard(nodes=urls * 2))
    assert "still sharded" in sharded.shard(nodes=[f"{each}?connect_timeout=7" for each in urls])
    sql = f"SELECT srvoptions FROM pg_foreign_server WHERE srvname = '{sharded.schema}_shard_1'"
    assert "connect_timeout=7" in sharded.coordinator.sql(sql)[0][0]
    assert sharded.contents() == before


def test_one_of_a_nodes_shards_can_be_moved_to_another(store):
    old, new = store.nodes
    store.shard(nodes=[old.url(), old.url()])
    store.fill()
    before = store.contents()
    [(schema,)] = old.sql(
        f"SELECT nspname FROM pg_namespace WHERE nspname ~ '^{store.schema}_.*_1$'"
    )
    old.run("pg_dump", old.url(), "--schema", schema, "--file", dump := new.folder / "dump")
    new.run("psql", new.url(), "--file", dump)
    store.shard()
    old.sql(f"DROP SCHEMA {schema} CASCADE")
    assert (store.spaces_on(1), store.contents()) == ([RIGHT], before)


def test_a_dry_run_changes_nothing_and_prints_what_does_the_work(store):
    store.fill()
    before, script = store.contents(), store.shard("--dry-run")
    assert store.schema_on(0) is None
    store.coordinator.sql(script.replace("********", PASSWORD))
    assert (store.spaces_on(1), store.contents()) == ([RIGHT], before)


def test_a_failed_attempt_loses_nothing_and_can_be_repeated(store, monkeypatch):
    store.fill()
    before, (one, other) = store.contents(), (each.url() for each in store.nodes)
    store.nodes[1].sql("CREATE DATABASE latin ENCODING 'LATIN1' TEMPLATE template0")
    for url, complaint in {
        other.replace(PASSWORD, f"{PASSWORD}'$$"): "node .*password authentication failed",
        other.replace(PASSWORD, f"a@{PASSWORD}"): "URL cannot be read",
        other.replace("postgresql", "mysql"): "must begin with postgresql://",
        f"{other}?schema=mine": "Leave `schema` out",
        store.nodes[1].url(database="latin"): "node .*ENCODING 'UTF8'",
    }.items():
        assert re.search(complaint, store.shard(nodes=[one, url]))

    with monkeypatch.context() as patched, psycopg.connect(store.coordinator.url()) as reader:
        patched.setattr(sharding, "LOCK_PATIENCE_SECONDS", 0.05)
        reader.execute(f"TABLE {store.schema}.spaces")
        assert "A long read or write is under way" in store.shard()

    node, schema = store.nodes[1], store.schema_on(1)
    node.sql(f"""
        CREATE FUNCTION {schema}.spoil() RETURNS trigger LANGUAGE plpgsql
        AS 'BEGIN NEW.content = lower(NEW.content); RETURN NEW; END';
        CREATE TRIGGER spoil BEFORE INSERT ON {schema}.memories
        FOR EACH ROW EXECUTE FUNCTION {schema}.spoil()""")
    assert "the rows of memories on the nodes differ" in store.shard()
    assert store.spaces_on(0) == store.spaces_on(1) == []

    # As if the node had committed, and the coordinator had not.
    with psycopg.connect(node.url()) as connection:
        [row] = store.coordinator.sql(f"SELECT spaces::text FROM {store.schema}.spaces LIMIT 1")
        connection.execute(f"INSERT INTO {schema}.spaces SELECT (%s::{schema}.spaces).*", row)
    node.sql(re.search("DROP SCHEMA .* CASCADE", store.shard())[0])
    assert store.contents() == before
    assert "now sharded" in store.shard()
    assert store.contents() == before


def test_a_user_who_is_no_superuser_is_told_which_rights_it_takes(store):
    sql = store.coordinator.sql
    sql(f"CREATE USER plain PASSWORD '{PASSWORD}'; GRANT CREATE ON DATABASE postgres TO plain")
    store.url = store.url.replace("owner", "plain")
    assert "Have a superuser create the extensions" in store.shard()
    sql(
        "CREATE EXTENSION IF NOT EXISTS postgres_fdw; CREATE EXTENSION IF NOT EXISTS dblink;"
        "GRANT USAGE ON FOREIGN DATA WRAPPER postgres_fdw TO plain"
    )
    store.shard()
    store.fill()
    assert store.spaces_on(0) == [LEFT]


def test_the_statements_for_citus_name_every_table():
    page = (Path(__file__).parent.parent / "docs/sharding.md").read_text("utf-8")
    assert set(re.findall(r"'(\w+)'", page.partition("```sql")[2])) == {"space", *tables()}


def test_sqlite_cannot_be_sharded(store):
    store.url = ""
    assert re.search("Set RIPPLEGRAPH_DATABASE_URL.*db copy", store.shard())
