"""A kill or a full disk leaves a store that opens unaided, with all that was acknowledged."""

import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from probes import counts, fact, outgoing
from workspaces import LARGE, chain, holding, old_answers, old_store, opened
from write_store_fixture import answers

pytestmark = [
    pytest.mark.sqlite,
    pytest.mark.skipif(sys.platform == "win32", reason="needs fork and limits on file size"),
    pytest.mark.parametrize("mishap", ["killed at a step", "killed at a size", "full"]),
]


@pytest.fixture(scope="module")
def attempt():
    command = [sys.executable, Path(__file__).with_name("mishaps.py")]
    # Its warnings go nowhere, since the limit on file size would hold for pytest's capture too.
    streams = {"stdin": -1, "stdout": -1, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(command, text=True, **streams) as process:

        def attempt(*job):
            print(json.dumps(job, default=str), file=process.stdin, flush=True)
            return json.loads(process.stdout.readline())

        yield attempt


@pytest.fixture
def aftermaths(attempt, mishap, tmp_path):
    """Copies of a workspace, each after the mishap struck a call at another point."""

    def aftermaths(original, name, arguments, *, last_steps=4, most_bytes):
        def run(when):
            home = shutil.copytree(original, tmp_path / f"at {when}")
            return home, attempt(home, name, arguments, mishap, when)

        if mishap == "killed at a step":
            steps = run(0)[1]["steps"]
            points = {steps * n // 4 for n in range(1, 4)} | {*range(steps - last_steps, steps)}
        else:
            points = {1000, *(most_bytes * n // 4 for n in range(1, 5))}
        ends = set()
        for when in sorted(points):
            home, outcome = run(when + 1)
            ends.add(outcome["end"])
            if "error" in outcome:
                assert re.search("disk has room|Make room|free space", outcome["error"]), outcome
            yield home, outcome
            with opened(home) as graph:
                assert graph.doctor(dry_run=True).findings == []
                graph.add_facts([fact("life", "goes", "on")])
        assert ends - {"done"} == {"refused" if mishap == "full" else "killed"}

    return aftermaths


def size(home):
    return (home / "ripplegraph.db").stat().st_size


def test_an_import_is_whole_or_absent(home, tmp_path, aftermaths):
    with opened(home) as graph:
        graph.add_facts([fact("Ada", "knows", "Bo")])
    arguments = {"paths": [chain(tmp_path, "n")]}
    for after, outcome in aftermaths(home, "import_file", arguments, most_bytes=3_000_000):
        possible = {"done": [LARGE], "refused": [0], "killed": [0, LARGE]}[outcome["end"]]
        with opened(after) as graph:
            assert counts(graph)[1] - 1 in possible
            assert outgoing(graph, "Ada") == {("knows", "auto:bo")}


def test_a_migration_is_done_again(home, aftermaths):
    old_store(home, 1)
    for after, _ in aftermaths(home, "system_status", {}, most_bytes=90_000):
        assert answers(after) == old_answers(1)


@pytest.fixture
def secretive(home, tmp_path, monkeypatch):
    """With the secret in the database, the search history and the index files."""
    monkeypatch.setattr("ripplegraph.index.lifecycle.FILES_FROM", 100)
    with opened(home) as graph:
        graph.import_file([chain(tmp_path, "n", 500)])
        graph.remember("Xyzzy opens it.", about="Xyzzy", facts=[fact("Xyzzy", "opens", "n0")])
        graph.search_memory_nodes("xyzzy")
        graph.pebble_search("Xyzzy")
    assert len(holding(home, b"xyzz")) >= 3
    return home


def test_forgetting_does_nothing_or_leaves_no_trace(secretive, aftermaths):
    with opened(secretive) as graph:
        whole, results = counts(graph), set()
    arguments, most = {"entity": "Xyzzy"}, size(secretive) * 3 // 2
    for after, outcome in aftermaths(
        secretive, "forget", arguments, last_steps=16, most_bytes=most
    ):
        with opened(after) as graph:
            state = (*counts(graph), graph.list_memories().total)
        results.add(is_forgotten := state != (*whole, 1))
        if is_forgotten:
            assert state == (whole[0] - 1, whole[1] - 1, 0)
            assert holding(after, b"xyzz") == []
        if outcome["end"] != "killed":
            assert is_forgotten == (outcome["end"] == "done" or "It is gone" in outcome["error"])
    assert results == {False, True}


def test_a_restore_is_whole_or_absent(secretive, tmp_path, aftermaths):
    with opened(tmp_path / "origin") as graph:
        graph.import_file([chain(tmp_path, "m", 900)])
        most = graph.backup(tmp_path / "backup").bytes * 3 // 2
    arguments = {"path": tmp_path / "backup", "replace": True}
    for after, outcome in aftermaths(
        secretive, "restore", arguments, last_steps=9, most_bytes=most
    ):
        possible = {"done": [900], "refused": [501], "killed": [501, 900]}[outcome["end"]]
        with opened(after) as graph:
            assert counts(graph)[1] in possible


def test_a_backup_is_replaced_only_by_a_whole_one(secretive, tmp_path, aftermaths):
    with opened(tmp_path / "origin") as graph:
        graph.remember("An earlier note.")
        graph.backup(backup := tmp_path / "backup")
    earlier, most = backup.read_bytes(), size(secretive) * 3 // 2
    for _, outcome in aftermaths(secretive, "backup", {"path": backup}, most_bytes=most):
        if backup.read_bytes() != earlier or outcome["end"] == "done":
            with opened(tmp_path / "origin") as graph:
                graph.restore(backup, replace=True)
                assert counts(graph)[1] == 501
            backup.write_bytes(earlier)
