import os
import shutil
import stat
import sys
from concurrent.futures import ThreadPoolExecutor, wait

import pytest
from histories import History, answers
from probes import counts, fact, outgoing
from workspaces import (
    LARGE,
    chain,
    contents,
    database_of,
    elsewhere,
    execute,
    flip,
    holding,
    index_files,
    old_store,
    opened,
    python,
    write_locked,
)

import ripplegraph
from ripplegraph import InvalidInputError
from ripplegraph.cli.main import main
from ripplegraph.store import terms, tokens
from ripplegraph.store.transaction import WriteTransaction

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX files")


@pytest.fixture
def backup(tmp_path):
    """Of another workspace."""
    with opened(tmp_path / "origin") as graph:
        graph.remember("Ada met Bo in the harbour.", facts=[fact("Ada", "knows", "Bo")])
        graph.backup(path := tmp_path / "a?b#%41.db")
    return path


def test_a_restored_workspace_gives_the_same_answers_in_every_space(home, tmp_path):
    expected = {}
    for seed, space in enumerate(["default", "../x"]):
        with opened(home, space) as graph:
            history = History(graph, seed, tmp_path).write(40)
            expected[space] = history, answers(graph, history)
            done = graph.backup(tmp_path / "backup")
    assert (done.spaces, done.bytes) == (2, (tmp_path / "backup").stat().st_size)
    with opened(tmp_path / "new") as graph:
        assert graph.restore(tmp_path / "backup").spaces == 2
        assert graph.doctor(dry_run=True).findings == []
    for space, (history, answered) in expected.items():
        with opened(tmp_path / "new", space) as graph:
            assert answers(graph, history) == answered


def test_a_backup_among_writers_has_every_earlier_write_and_no_half_of_one(plain, home, tmp_path):
    script = """
import itertools, sys, ripplegraph
graph = ripplegraph.open(sys.argv[1], embedder="none")
for n in itertools.count():
    graph.add_facts([{"source": f"p{n}", "relation": "in", "target": "hub", "text": "x" * 5000}])
    print(n, flush=True)
"""
    with python(script, home) as writer, ThreadPoolExecutor(1) as pool:
        writes = [pool.submit(plain.add_facts, [fact(f"t{n}", "in", "hub")]) for n in range(60)]
        for turn in range(3):
            writes[10 * turn].result()
            last = [writer.stdout.readline().strip() for _ in range(5)][-1]
            plain.backup(tmp_path / "backup")
            with opened(tmp_path / f"copy{turn}") as copy:
                copy.restore(tmp_path / "backup")
                assert outgoing(copy, f"p{last}") == outgoing(copy, f"t{10 * turn}") != set()
                assert counts(copy)[0] == counts(copy)[1] + 1
                assert copy.doctor(dry_run=True).findings == []


def test_a_backup_needs_no_write_lock(plain, home, tmp_path):
    plain.add_facts([fact("Ada", "knows", "Bo")])
    with write_locked(home) as writer:
        writer.run("DELETE FROM spaces")
        assert plain.backup(tmp_path / "backup").spaces == 1


@pytest.mark.sqlite
def test_a_backup_has_no_deleted_text(home, tmp_path):
    with opened(home) as graph:
        graph.add_facts([fact("Ada", "knows", "Bo")])
    script = "PRAGMA secure_delete = OFF; CREATE TABLE t AS SELECT '{}'; DROP TABLE t"
    execute(home / "ripplegraph.db", script.format("xyzzy " * 9000))
    assert holding(home, b"xyzz")
    with opened(home) as graph:
        graph.backup(tmp_path / "backup")
    assert b"xyzz" not in (tmp_path / "backup").read_bytes()


@posix_only
def test_only_its_owner_can_read_a_backup(plain, tmp_path):
    plain.remember("A note.")
    (target := tmp_path / "backup").touch(0o644)
    plain.backup(target)
    assert stat.S_IMODE(target.stat().st_mode) == 0o600
    assert {path.name for path in tmp_path.iterdir()} == {"backup", "home"}


@pytest.mark.sqlite
@posix_only
@pytest.mark.parametrize("operation", ["backup", "restore"])
def test_a_path_that_cannot_be_a_backup_is_refused(plain, home, tmp_path, operation):
    plain.add_facts([fact("Ada", "knows", "Bo")])
    (tmp_path / "soft").symlink_to(home / "ripplegraph.db")
    (tmp_path / "hard").hardlink_to(home / "ripplegraph.db")
    (tmp_path / "loop").symlink_to(tmp_path / "loop")
    os.mkfifo(tmp_path / "pipe")
    causes = {
        "in the workspace": "soft hard home home/ripplegraph.db-wal home/index/x home/../home/b",
        "Cannot (read|write)|not a Ripplegraph backup": f". pipe loop absent/b {'x' * 300}",
        "`path`": "a\0b",
    }
    for cause, names in causes.items():
        for name in names.split():
            with pytest.raises(InvalidInputError, match=cause):
                plain.call(operation, {"path": tmp_path / name})
    assert counts(plain) == (2, 1)


@pytest.mark.sqlite
def test_a_damaged_database_does_not_replace_a_good_backup(home, backup):
    before = backup.read_bytes()
    with opened(home) as graph:
        graph.add_entities([{"id": "findme"}])
    database = home / "ripplegraph.db"
    database.write_bytes(database.read_bytes().replace(b"findme", b"lostme", 1))
    with opened(home) as graph, pytest.raises(ripplegraph.StoreError, match="damaged"):
        graph.backup(backup)
    assert backup.read_bytes() == before


def without_checksum(path):
    path.write_bytes(path.read_bytes()[: path.stat().st_size // 8192 * 8192])
    return path


def foreign(path):
    path.unlink()
    execute(path, "CREATE TABLE notes (text); PRAGMA user_version = 2")


BAD_BACKUPS = {
    "a changed letter": (
        lambda path: path.write_bytes(path.read_bytes().replace(b"harbour", b"harbout")),
        "damaged",
    ),
    "a changed header": (lambda path: flip(path, 3), "damaged"),
    "cut short": (lambda path: os.truncate(path, path.stat().st_size - 10), "damaged"),
    "cut at a page": (lambda path: os.truncate(path, 8192 * 9), "damaged"),
    "a bad page": (lambda path: flip(without_checksum(path), 8192 * 5, 20), "damaged"),
    "empty": (lambda path: path.write_bytes(b""), "not a Ripplegraph backup"),
    "an export": (lambda path: path.write_text("{}\n"), "not a Ripplegraph backup.*import"),
    "another program's": (foreign, "not a Ripplegraph backup"),
    "newer": (
        lambda path: execute(without_checksum(path), "PRAGMA user_version = 99"),
        "format 99.*Upgrade",
    ),
}


@pytest.mark.parametrize("kind", BAD_BACKUPS)
def test_a_bad_backup_is_refused_and_nothing_is_touched(home, backup, tmp_path, kind):
    spoil, cause = BAD_BACKUPS[kind]
    with opened(home) as graph:
        graph.add_facts([fact("Cy", "knows", "Di")])
        graph.pebble_search("Cy")
    spoil(backup)
    before = contents(tmp_path)
    with opened(home) as graph, pytest.raises(ripplegraph.Error, match=cause):
        graph.restore(backup, replace=True)
    assert contents(tmp_path) == before


def test_data_in_any_space_is_replaced_only_when_asked(plain, home, backup):
    with opened(home, "other") as other:
        other.add_facts([fact("Cy", "knows", "Di")])
        other.pebble_search("Cy")
        with pytest.raises(InvalidInputError, match=r"holds data.*lost: 'other'.*--replace"):
            plain.restore(backup)
        assert (counts(other), other.pebble_history().total) == ((2, 1), 1)
        plain.restore(backup, replace=True)
        assert (counts(other), counts(plain)) == ((0, 0), (2, 1))
        assert plain.pebble_history().total == 0


@pytest.mark.sqlite
def test_a_copy_of_a_running_workspace_is_restored_with_its_log(plain, home, tmp_path):
    with elsewhere(tmp_path / "running") as call:
        call("add_facts", facts=[fact("Ada", "knows", "Bo")])
        shutil.copytree(tmp_path / "running", tmp_path / "copy")
    plain.restore(tmp_path / "copy/ripplegraph.db")
    assert counts(plain) == (2, 1)


def test_other_processes_see_the_restored_data_and_nothing_of_the_old_is_left(home, tmp_path):
    search = {"mode": "graph", "seed_entity_ids": ["n0"], "max_depth": 1}

    def near():
        return {each["entity_id"] for each in call("graph_search", **search)["results"]}

    with elsewhere(home) as call:
        call("import_file", paths=[str(chain(tmp_path, "n"))])
        before = near()
        with opened(home) as graph:
            graph.backup(tmp_path / "backup")
            call("add_facts", facts=[fact("n0", "hides", "Xyzzy")])
            call("pebble_search", start="Xyzzy")
            assert near() > before
            assert index_files(home)
            graph.restore(tmp_path / "backup", replace=True)
            assert index_files(home) == []
            # The same version number as the other process has seen, with another fact.
            graph.add_facts([fact("n0", "shows", "Plugh")])
        assert near() == before | {"auto:plugh"}
        assert call("system_status")["facts"] == LARGE + 1
        assert call("pebble_history")["total"] == 0
        assert holding(home, b"xyzz") == []


DAMAGE = {
    "header": lambda path: flip(path, 0, 100),
    "schema": lambda path: flip(path, 100, 4000),
    "version": lambda path: execute(path, "PRAGMA user_version = 0"),
    "cut": lambda path: os.truncate(path, 20_000),
    "pages": lambda path: flip(path, 8192, 8192 * 30),
    "both files": lambda path: [each.write_text("?" * 999) for each in path.parent.glob("*.db")],
}


@pytest.mark.sqlite
@pytest.mark.parametrize("kind", DAMAGE)
def test_a_database_too_damaged_to_open_is_restored(home, backup, kind):
    with opened(home) as graph:
        graph.add_facts([fact("Xyzzy", "knows", "Di")])
        graph.pebble_search("Di")
    DAMAGE[kind](home / "ripplegraph.db")
    with opened(home) as graph:
        with pytest.raises(ripplegraph.StoreError, match=r"damaged.*doctor"):
            graph.system_status()
        assert [each.outcome for each in graph.doctor().findings] == ["needs_restore"]
        with pytest.raises(InvalidInputError, match=r"cannot be read.*--replace"):
            graph.restore(backup)
        graph.restore(backup, replace=True)
        assert outgoing(graph, "Ada") == {("knows", "auto:bo")}
        assert graph.doctor().findings == []
    assert holding(home, b"xyzz") == []


@pytest.mark.sqlite
@posix_only
def test_a_process_that_had_the_damaged_file_open_goes_on_with_the_restored_one(home, backup):
    with opened(home) as graph:
        graph.add_facts([fact("Cy", "knows", "Di")])
    with elsewhere(home) as call:
        assert call("system_status")["memories"] == 0
        flip(home / "ripplegraph.db", 0, 100)
        with opened(home) as graph:
            graph.restore(backup, replace=True)
            graph.add_facts([fact("Ada", "knows", "Ed")])
            assert call("system_status")["memories"] == 1
            call("add_facts", facts=[fact("Ada", "knows", "Flo")])
            assert len(outgoing(graph, "Ada")) == 3
            assert graph.doctor().findings == []


def test_a_restore_brings_no_revoked_token_back_and_takes_no_new_one_away(plain, home, tmp_path):
    def working(home):
        with database_of(home) as database:
            return {name for name, token in made.items() if tokens.grant_of(database, token)}

    with database_of(home) as database:
        names = ("kept", "revoked", "renewed")
        made = {name: tokens.create(database, tokens.Grant(name, None, True)) for name in names}
        plain.backup(backup := tmp_path / "backup")
        tokens.revoke(database, "revoked")
        tokens.revoke(database, "renewed")
        made["successor"] = tokens.create(database, tokens.Grant("renewed", None, True))
    assert plain.restore(backup).notes == []
    assert working(home) == {"kept", "successor"}

    with opened(new := tmp_path / "new") as graph:
        assert "kept, renewed, revoked" in graph.restore(backup).notes[0]
    assert working(new) == set(names)


@pytest.mark.sqlite
def test_a_restore_over_unreadable_tokens_revokes_all(home, tmp_path):
    with opened(home) as graph, database_of(home) as database:
        token = tokens.create(database, tokens.Grant("laptop", None, True))
        graph.backup(tmp_path / "backup")
    flip(home / "ripplegraph.db", 0, 100)
    with opened(home) as graph, database_of(home) as database:
        assert "all are revoked" in graph.restore(tmp_path / "backup", replace=True).notes[0]
        assert tokens.grant_of(database, token) is None
        assert tokens.are_in_use(database), "or a server would be open to all"


@pytest.mark.sqlite
@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE tokens SET name = 'other' WHERE name = 'reader'",
        "UPDATE tokens SET name = x'00' WHERE name = 'reader'",
        "ALTER TABLE tokens DROP COLUMN revoked_at",
    ],
)
def test_damaged_tokens_do_not_stop_a_restore(home, tmp_path, damage):
    execute(old_store(home, 4), damage)
    with opened(home) as graph:
        graph.restore(old_store(tmp_path / "old", 4), replace=True)
        assert graph.doctor().findings == []


def test_spaces_are_listed_by_name_with_what_they_hold(plain, home):
    assert plain.list_spaces().total == 0
    for name in "cab":
        with opened(home, name) as graph:
            graph.add_facts([fact("Ada", "knows", each) for each in ("Bo", "Bob", "Cy")])
            graph.remember("A note.")
    with opened(home, "b") as graph:
        graph.merge_entities("Bo", ["Bob"])
        graph.forget(entity="Cy")
    with opened(home, "c") as graph:
        graph.drop_space("c")
    listed = plain.list_spaces()
    rows = [(each.name, each.entities, each.statements, each.memories) for each in listed.spaces]
    assert rows == [("a", 4, 3, 1), ("b", 2, 2, 1)]
    assert listed.spaces[0].written_at < listed.spaces[1].written_at
    page = plain.list_spaces(limit=1, offset=1)
    assert (page.spaces, page.total) == (listed.spaces[1:], 2)


def test_the_commands_say_what_they_did(backup, tmp_path, capsys):
    assert main(["restore", str(backup)]) == 0
    assert main(["restore", str(backup)]) == 1
    assert main(["restore", str(backup), "--replace"]) == 0
    assert main(["backup", str(tmp_path / "again")]) == 0
    assert main(["list-spaces"]) == 0
    shown = " ".join(capsys.readouterr().out.split())
    assert "Restored 1 space" in shown
    assert "Backed up 1 space" in shown
    assert "entities statements memories last written default 2 1 1 20" in shown


def test_a_restore_waits_for_a_write_under_way_and_then_sees_its_data(plain, home, backup):
    assert counts(plain) == (0, 0)
    with ThreadPoolExecutor(1) as pool:
        with write_locked(home) as connection:
            restoring = pool.submit(plain.restore, backup)
            assert not wait([restoring], timeout=0.5).done
            tx = WriteTransaction(connection, "late")
            terms.number_contexts(tx, ["mail"])
            tx.seal()
        with pytest.raises(InvalidInputError, match="holds data"):
            restoring.result()


def test_an_empty_workspace_is_not_backed_up(plain, backup, tmp_path):
    before = backup.read_bytes()
    for path in (backup, tmp_path / "new"):
        with pytest.raises(InvalidInputError, match=r"is empty.*(`home`|DATABASE_URL)"):
            plain.backup(path)
    assert (backup.read_bytes(), (tmp_path / "new").exists()) == (before, False)


def test_a_backup_replaces_nothing_but_a_backup(plain, backup, tmp_path):
    plain.remember("A note.")
    plain.export_file(tmp_path / "all.jsonl")
    (tmp_path / "thesis").write_text("x")
    for name in ("all.jsonl", "thesis", old_store(tmp_path / "old", 1)):
        before = (tmp_path / name).read_bytes()
        with pytest.raises(InvalidInputError, match="is not a backup"):
            plain.backup(tmp_path / name)
        assert (tmp_path / name).read_bytes() == before
    plain.backup(backup)
    assert b"A note." in backup.read_bytes()


def test_a_restore_names_what_it_costs_and_a_dry_run_costs_nothing(plain, home, backup, capsys):
    with opened(home, "other") as other:
        other.remember("A note.")
    plain.add_facts([fact("Cy", "knows", "Di")])
    plain.pebble_search("Cy")
    for replace in (False, True):
        looked = plain.restore(backup, dry_run=True, replace=replace)
        assert (looked.lost_spaces, looked.replaced_spaces) == (["other"], ["default"])
        assert (looked.spaces, "--replace" in "".join(looked.notes)) == (1, not replace)
    assert main(["restore", str(backup), "--dry-run"]) == 0
    assert "so lost: other" in capsys.readouterr().out
    assert (plain.list_spaces().total, plain.pebble_history().total) == (2, 1)
    assert outgoing(plain, "Cy") == {("knows", "auto:di")}
    assert plain.restore(backup, replace=True) == looked.model_copy(update={"dry_run": False})


@pytest.mark.sqlite
def test_a_dry_run_leaves_even_a_damaged_database_alone(home, backup):
    flip(database := old_store(home, 4), 0, 100)
    before = database.read_bytes()
    with opened(home) as graph:
        assert "cannot be read" in graph.restore(backup, replace=True, dry_run=True).notes[-1]
    assert database.read_bytes() == before
