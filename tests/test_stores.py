"""A store of every format opens, and one of a newer format is left alone."""

from contextlib import closing

import pytest
from probes import fact
from workspaces import STORES, contents, execute, old_answers, old_store, opened, python
from write_store_fixture import answers

import ripplegraph
from ripplegraph.store import tokens
from ripplegraph.store.database import migrations
from ripplegraph.store.sqlite.database import SqliteDatabase

VERSIONS = range(1, len(migrations("main")) + 1)


def test_every_format_has_a_fixture():
    wanted = {f"{version}.{ending}" for version in VERSIONS for ending in ("sql", "json")}
    found = {path.name for path in STORES.glob("[0-9]*")}
    assert found == wanted, "run scripts/write_store_fixture.py"
    assert len(migrations("journal")) == 1, "add a fixture of the journal's earlier format"


@pytest.mark.sqlite
@pytest.mark.parametrize("version", VERSIONS)
def test_a_store_opens_whole_with_the_answers_that_it_gave(home, version):
    old_store(home, version)
    assert answers(home) == old_answers(version)
    with opened(home) as graph:
        assert graph.doctor(dry_run=True).findings == []
    with closing(SqliteDatabase(home)) as database:
        works = {each.name: not each.revoked_at for each in tokens.every(database)}
    assert works == ({"former": False, "reader": True} if version >= 3 else {})


@pytest.mark.sqlite
@pytest.mark.parametrize("version", VERSIONS)
def test_a_store_takes_the_writes_of_later_formats(home, version):
    old_store(home, version)
    with opened(home) as graph:
        graph.add_facts([fact("SSD", "depends_on", "Power")])
        graph.merge_entities("Disk", ["SSD"])
        assert graph.discover_transitive_relationships(min_confidence="low").created
        assert graph.forget(memory="note").facts_total >= 2
        assert graph.doctor(dry_run=True).findings == []


@pytest.mark.parametrize("version", VERSIONS)
def test_a_backup_of_any_format_is_restored_and_stays_as_it_is(home, tmp_path, version):
    backup = old_store(tmp_path / "old", version)
    before = contents(backup.parent)
    with opened(home) as graph:
        assert graph.restore(backup).spaces == 2
    assert answers(home) == old_answers(version)
    assert contents(backup.parent) == before


@pytest.mark.sqlite
@pytest.mark.parametrize("version", VERSIONS)
def test_a_backup_replaces_a_store_of_any_format(home, tmp_path, version):
    with opened(tmp_path / "new") as graph:
        graph.add_facts([fact("a", "uses", "b")])
        graph.backup(tmp_path / "backup")
    old_store(home, version)
    with opened(home) as graph:
        assert graph.restore(tmp_path / "backup", replace=True).spaces == 1


@pytest.mark.sqlite
@pytest.mark.parametrize("has_crashed", [False, True], ids=["closed", "crashed"])
@pytest.mark.parametrize("newer", ["ripplegraph.db", "journal.db"])
def test_a_newer_store_is_refused_with_every_file_untouched(home, tmp_path, newer, has_crashed):
    with opened(home) as graph:
        graph.add_facts([fact("Ada", "knows", "Bo")])
        graph.pebble_search("Ada")
        graph.backup(tmp_path / "backup")
    if has_crashed:
        script = """
import sqlite3, sys
(connection := sqlite3.connect(sys.argv[1])).execute("PRAGMA user_version = 9999")
print(flush=True), input()
"""
        with python(script, home / newer) as process:
            process.stdout.readline()
        assert (home / f"{newer}-wal").stat().st_size
    else:
        execute(home / newer, "PRAGMA user_version = 9999")

    def stored():
        """A -shm file is SQLite's shared memory, which it fills anew after a crash."""
        files = contents(home).items()
        return {path: data for path, data in files if not path.name.endswith(("-shm", ".lock"))}

    before = stored()
    calls = {
        "system_status": {},
        "pebble_search": {"start": "Ada"},
        "pebble_history": {},
        "remember": {"content": "New."},
        "forget": {"entity": "Ada"},
        "drop_space": {"name": "default"},
        "list_spaces": {},
        "doctor": {},
        "backup": {"path": tmp_path / "backup"},
        "restore": {"path": tmp_path / "backup", "replace": True},
    }
    for name, arguments in calls.items():
        refused = pytest.raises(ripplegraph.StoreError, match=f"{newer} has format 9999.*Upgrade")
        with refused, opened(home) as graph:
            graph.call(name, arguments)
        assert stored() == before, name
