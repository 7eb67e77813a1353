import json
import os
import random
import re
import shutil

import pytest
from embedders import Hashing
from histories import History
from probes import fact, outgoing
from workspaces import (
    all_rows,
    chain,
    contents,
    elsewhere,
    flip,
    index_files,
    old_answers,
    old_data,
    old_store,
    opened,
    query,
)
from write_store_fixture import answers

import ripplegraph
from ripplegraph.cli.main import main

VERSION = 4
DEFAULT = "space = (SELECT space FROM spaces WHERE name = 'default')"
A_PAIR = "memories > 0 AND statement IS NOT NULL"

REPAIRABLE = {
    "DELETE FROM spellings WHERE spelling = 'app'": "spellings",
    "UPDATE spellings SET entity = 3 WHERE spelling = 'app'": "spellings",
    f"INSERT INTO spellings SELECT space, 'ada', 5 FROM spaces WHERE {DEFAULT}": "spellings",
    "DELETE FROM passages": "passages",
    "UPDATE passages SET stop = 9999": "passages",
    "UPDATE passages SET memory = 77": "passages",
    f"INSERT INTO passages SELECT space, 1, 1, 0, 5 FROM spaces WHERE {DEFAULT}": "passages",
    "UPDATE tag_pairs SET memories = memories + 2": "tag counts",
    f"UPDATE tag_pairs SET statement = 0 WHERE {A_PAIR}": "tag counts",
    "DELETE FROM tag_pairs": "tag counts",
    f"DELETE FROM versions WHERE {DEFAULT}": "versions",
}
BEYOND_REPAIR = {
    f"UPDATE spaces SET statements = 3 WHERE {DEFAULT}": "statements has .* beyond the counter",
    f"UPDATE spaces SET entities = 99 WHERE {DEFAULT}": "entities has .* counter says 99",
    "DELETE FROM spaces WHERE name = 'other'": "of a space that is not listed",
    "DELETE FROM entities WHERE name = 'Leeds'": "entities has .* counter",
    "DELETE FROM memories WHERE id = 'note'": "whose memory is missing",
    "DELETE FROM relations WHERE name = 'owns'": "relations has .* counter",
    "DELETE FROM contexts WHERE name = 'kiln'": "`context` is not among the contexts",
    "UPDATE statements SET target = 500 WHERE num = 1": "`target` is not among the entities",
    "DELETE FROM statements WHERE num = 2": "`about` is not among the statements",
    "DELETE FROM statements WHERE num = 1": "claims, and its counter says",
    "UPDATE statements SET kind = 9 WHERE num = 1": "impossible kind",
    "UPDATE statements SET text = 'Else.' WHERE memory = 0": "text or properties have changed",
    "UPDATE premises SET premise = premise + 500": "`premise` is not among",
    "UPDATE memory_links SET entity = entity + 500": "`entity` is not among",
    "DELETE FROM memory_links WHERE kind = 2": "tags that they are not linked to",
    "DELETE FROM merges": "merges in force",
    "UPDATE merges SET keep = merged": "merges in force",
    "UPDATE entities SET merged_into = NULL WHERE merged_into >= 0": "merges in force",
    "UPDATE entities SET aliases = '[\"Ad' WHERE name = 'Ada'": "JSON cannot be read",
    "UPDATE entities SET aliases = '[1]' WHERE name = 'Ada'": "A row cannot be read",
    "UPDATE vectors SET vector = substr(vector, 1, 2)": "do not fit their model",
}


def outcomes(diagnosis):
    return {each.outcome for each in diagnosis.findings}


def problems(diagnosis):
    return " ".join(each.problem for each in diagnosis.findings)


@pytest.mark.parametrize("seed", [0, 1, 5])
def test_nothing_is_wrong_after_any_mix_of_writes(home, tmp_path, seed):
    with ripplegraph.open(home, embedder=Hashing(8)) as graph:
        history = History(graph, seed, tmp_path)
        for _ in range(8):
            history.write(12)
            graph.recall("Ada uses", rerank=False)
            graph.search_memory_facts("said")
            assert graph.doctor(dry_run=True).findings == []
        graph.export_file(tmp_path / "all.jsonl")
    with opened(home, "copy") as graph:
        graph.import_file([tmp_path / "all.jsonl"])
        diagnosis = graph.doctor()
    assert (diagnosis.is_healthy, diagnosis.findings, diagnosis.spaces) == (True, [], 2)


@pytest.mark.parametrize("damage", REPAIRABLE)
def test_what_is_derived_is_rebuilt(home, damage):
    old_data(home, VERSION)
    query(home, damage)
    before = all_rows(home)
    with opened(home, "other") as graph:
        looked = graph.doctor(dry_run=True)
        assert (looked.is_healthy, outcomes(looked)) == (False, {"repairable"})
        assert REPAIRABLE[damage] in problems(looked)
        assert all_rows(home) == before
        mended = graph.doctor()
        assert (mended.is_healthy, outcomes(mended)) == (True, {"repaired"})
        assert {each.space for each in mended.findings} == {"default"}
        assert graph.doctor().findings == []
    assert answers(home) == old_answers(VERSION)


@pytest.mark.parametrize("damage", BEYOND_REPAIR)
def test_what_cannot_be_derived_is_named_and_left_as_it_is(home, damage):
    old_data(home, VERSION)
    query(home, damage)
    before = all_rows(home)
    with opened(home) as graph:
        diagnosis = graph.doctor()
    assert (diagnosis.is_healthy, outcomes(diagnosis)) == (False, {"needs_restore"})
    assert re.search(BEYOND_REPAIR[damage], problems(diagnosis))
    assert "restore" in diagnosis.notes[0]
    assert all_rows(home) == before


@pytest.mark.parametrize("part", ["index entities_by_id", "table merges"])
def test_a_missing_part_of_the_schema_is_named(home, part):
    old_data(home, VERSION)
    query(home, f"DROP {part}")
    with opened(home) as graph:
        diagnosis = graph.doctor()
    assert outcomes(diagnosis) == {"needs_restore"}
    assert f"the {part} is missing" in problems(diagnosis)


@pytest.mark.sqlite
def test_a_byte_flipped_anywhere_gives_a_diagnosis_and_no_traceback(home):
    database, rng, seen = old_store(home, VERSION), random.Random(0), set()
    whole = database.read_bytes()
    for at in rng.sample([at for at, byte in enumerate(whole) if byte and at >= 100], 100):
        database.write_bytes(whole)
        flip(database, at)
        with opened(home) as graph:
            seen |= outcomes(graph.doctor())
    assert "needs_restore" in seen


@pytest.mark.sqlite
def test_a_damaged_search_history_starts_afresh(home):
    old_store(home, VERSION)
    with opened(home) as graph:
        graph.pebble_search("Ada")
    flip(home / "journal.db", 4096, 50)
    with opened(home) as graph:
        assert "search history" in problems(graph.doctor())
        graph.pebble_search("Ada")
        assert (graph.pebble_history().total, graph.doctor().findings) == (1, [])


@pytest.fixture
def large(home, tmp_path):
    with opened(home) as graph:
        graph.import_file([chain(tmp_path, "n")])
        graph.search_memory_nodes("n7")
    assert len(index_files(home)) == 2
    return home


@pytest.mark.parametrize(("which", "share"), [(0, 0), (0, 0.5), (0, 0.9999), (1, 0.5)])
def test_an_index_file_with_flipped_bytes_is_rebuilt(large, which, share):
    path = index_files(large)[which]
    flip(path, int(path.stat().st_size * share))
    before = contents(large)
    with opened(large) as graph:
        assert f"{path} does not match" in problems(graph.doctor(dry_run=True))
    assert contents(large).items() >= before.items()
    with opened(large) as graph:
        assert outcomes(graph.doctor()) == {"repaired"}
        assert not path.exists()
        assert index_files(large)
        assert graph.doctor().findings == []
        assert graph.search_memory_nodes("n7").nodes[0].id == "n7"


def test_a_process_that_had_mapped_a_damaged_index_lets_go_of_it(large):
    with elsewhere(large) as call:
        right = call("get_node_edges", node_id="n7")
        path = index_files(large)[0]
        with path.open("r+b") as file:
            file.write(bytes(path.stat().st_size * 9 // 10))
        assert call("get_node_edges", node_id="n7") != right
        with opened(large) as graph:
            assert graph.doctor().is_healthy
        assert call("get_node_edges", node_id="n7") == right


def test_an_index_shows_statements_that_changed_under_it_and_is_kept(large):
    files = index_files(large)
    query(large, "UPDATE statements SET target = 1 WHERE num = 9000")
    with opened(large) as graph:
        diagnosis = graph.doctor()
    assert outcomes(diagnosis) == {"needs_restore"}
    assert "changed or gone" in problems(diagnosis)
    assert index_files(large) == files


def test_large_indexes_are_sound_after_merging_and_forgetting(large, tmp_path):
    with opened(large) as graph:
        graph.merge_entities("n1", ["n5"])
        graph.add_facts([fact("n1", "skips_to", "n9")])
        assert graph.doctor(dry_run=True).findings == []
        graph.forget(entity="n100")
        assert ("skips_to", "n9") in outgoing(graph, "n1")
        assert index_files(large)
        graph.merge_entities("n20", ["n30"])
        assert graph.doctor(dry_run=True).findings == []


@pytest.mark.sqlite
def test_index_files_that_nothing_uses_are_deleted_and_are_no_problem(large):
    files = index_files(large)
    (of_no_space := large / "index" / ("0" * 24)).mkdir()
    shutil.copy(files[0], of_no_space)
    files[0].with_name("adjacency-2-ab-cd.part").touch()
    stem = files[0].stem.rsplit("-", 2)[0]
    abandoned, being_written = (files[0].with_name(f"{stem}-{each}.part") for each in "ab")
    being_written.touch()
    with opened(large) as graph:
        graph.get_node_edges("n7")
        abandoned.touch()
        os.utime(abandoned, (0, 0))
        for dry_run in (True, False):
            diagnosis = graph.doctor(dry_run=dry_run)
            assert (diagnosis.is_healthy, diagnosis.leftover_files) == (True, 3)
    assert {*index_files(large)} == {*files, being_written}


def test_the_command_fails_while_problems_remain(home, capsys):
    old_data(home, VERSION)
    query(home, "DELETE FROM tag_pairs")
    assert main(["doctor", "--dry-run"]) == 1
    assert "[repairable] In the space default: Of the tag counts, 3" in capsys.readouterr().out
    assert main(["doctor"]) == main(["doctor", "--dry-run"]) == 0
    assert "nothing is wrong" in capsys.readouterr().out
    query(home, "DELETE FROM merges")
    assert main(["doctor", "--json"]) == 1
    assert json.loads(capsys.readouterr().out)["is_healthy"] is False
    assert main(["call", "doctor"]) == 1


def test_an_empty_workspace_is_called_empty_and_not_healthy(plain, capsys):
    diagnosis = plain.doctor()
    assert (diagnosis.is_empty, diagnosis.is_healthy, diagnosis.findings) == (True, False, [])
    assert main(["doctor"]) == 1
    assert "it is empty" in capsys.readouterr().out
