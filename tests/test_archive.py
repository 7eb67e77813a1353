"""Our own export loses nothing."""

import gzip
import json
import random

import pytest
from histories import History, answers, essence, facts_seen
from probes import counts, fact

import ripplegraph


@pytest.fixture
def other(home):
    with ripplegraph.open(home, "other", embedder="none") as graph:
        yield graph


@pytest.fixture
def path(tmp_path):
    return tmp_path / "all.jsonl"


@pytest.fixture(autouse=True)
def no_tagging_on_reads(monkeypatch):
    monkeypatch.setenv("RIPPLEGRAPH_AUTO_TAGS", "off")


def lines(path):
    return [json.loads(line) for line in path.read_bytes().splitlines()]


@pytest.mark.parametrize("seed", range(12))
def test_a_copy_exports_the_same_bytes_and_answers_alike_at_any_time(
    plain, other, path, tmp_path, seed
):
    history = History(plain, seed, tmp_path).write(70)
    plain.export_file(path)
    assert other.import_file([path]).problems == []
    other.export_file(again := tmp_path / "again.jsonl")

    assert again.read_bytes().splitlines() == path.read_bytes().splitlines()
    assert answers(other, history) == answers(plain, history)
    assert other.call("export_tag_graph") == plain.call("export_tag_graph")
    rng = random.Random(seed)
    for _ in range(8):
        filters = {
            "as_of": rng.choice([None, rng.randint(1999, 2016)]),
            "known_at": rng.choice([None, *history.moments]),
            "include_invalidated": rng.random() < 0.5,
        }
        assert facts_seen(other, **filters) == facts_seen(plain, **filters)


@pytest.mark.parametrize("seed", range(4))
def test_a_copy_goes_on_as_its_original_does(plain, other, path, tmp_path, seed):
    past = History(plain, seed, tmp_path, forgets=False).write(40)
    plain.export_file(path)
    other.import_file([path])
    for graph in (plain, other):
        future = History(graph, seed + 100, tmp_path, forgets=False)
        future.facts, future.merges = [*past.facts], [*past.merges]
        future.steps = [future.state, future.end, future.retract, future.unmerge, future.infer]
        future.write(20)
        for memory in past.memories[::2]:
            if memory in {each.id for each in graph.list_memories(limit=1000).items}:
                graph.delete_memory(memory)
    assert essence(other) == essence(plain)
    assert other.call("export_tag_graph") == plain.call("export_tag_graph")


@pytest.mark.parametrize("seed", range(6))
def test_a_space_in_use_gains_the_same_facts_and_a_second_import_changes_nothing(
    plain, other, path, tmp_path, seed
):
    History(plain, seed, tmp_path).write(60)
    plain.export_file(path)
    other.remember("Something of its own.", facts=[fact("Mine", "likes", "Tea")])
    other.import_file([path])

    assert essence(other) == essence(plain)
    assert other.system_status().memories == plain.system_status().memories + 1
    for graph in (plain, other):
        version = graph.system_status().version
        again = graph.import_file([path])
        assert (again.entities, again.facts, again.memories) == (0, 0, 0)
        assert graph.system_status().version == version


def test_what_was_ended_or_retracted_since_stays_so(plain, path):
    ended, retracted = plain.add_facts([fact("a", "uses", "b"), fact("a", "uses", "c")]).facts
    plain.export_file(path)
    plain.end_fact(ended.id, invalid_at="2020")
    plain.retract_fact(retracted.id)
    plain.import_file([path])
    assert plain.get_node_edges("a").facts == []


def test_a_choice_of_contexts_gives_away_nothing_of_the_others(plain, other, path):
    plain.remember("Open.", context="wiki", facts=[fact("Ada", "lives_in", "Oslo", valid_at=2020)])
    plain.remember(
        "A secret.",
        context="diary",
        tags=["private"],
        facts=[fact("Ada", "lives_in", "Hideout", valid_at=2022), fact("Ada", "fears", "Moths")],
    )
    exported = plain.export_file(path, contexts=["wiki"], include_invalidated=True)

    assert (exported.entities, exported.facts, exported.memories) == (2, 1, 1)
    assert not any(word in path.read_text().lower() for word in ("secret", "diary", "hide", "fear"))
    other.import_file([path])
    [home] = other.get_node_edges("Ada", include_invalidated=True).facts
    assert (home.target_name, home.invalid_at[:4], len(home.episodes)) == ("Oslo", "2022", 1)


def test_the_last_year_and_ancient_ones_survive(plain, other, path):
    given = [fact("a", "r", "b", valid_at=9999, invalid_at=9999), fact("a", "r", "c", valid_at=-44)]
    plain.add_facts(given)
    plain.export_file(path)
    other.import_file([path])
    both = (graph.get_node_edges("a", include_invalidated=True) for graph in (plain, other))
    assert next(both) == next(both)


def test_it_is_read_gzipped_and_as_windows_saves_it_under_any_name(plain, other, tmp_path):
    plain.remember("Two\r\nlines", facts=[fact("a", "uses", "b")])
    plain.export_file(zipped := tmp_path / "all.jsonl.gz")
    saved = b"\xef\xbb\xbf" + gzip.decompress(zipped.read_bytes()).replace(b"\n", b"\r\n\r\n")
    (tmp_path / "backup.txt").write_bytes(saved)
    assert other.import_file([tmp_path / "backup.txt"]).files[0].format == "ripplegraph"
    assert other.list_memories() == plain.list_memories()
    assert other.import_file([zipped]).already_known == 2


def changed(at, **fields):
    return lambda entries: entries[at].update(fields)


@pytest.mark.parametrize(
    ("damage", "complaint"),
    [
        (list.pop, "cut short"),
        (lambda entries: entries.pop(-2), "not what its last line says"),
        (lambda entries: entries.append(entries[1]), "goes on after its end"),
        (changed(0, version=2), "Upgrade Ripplegraph"),
        (changed(-2, about="fact:7"), "not about a claim"),
        (changed(-2, id="fact:0"), "out of order"),
        (changed(-2, source="nobody"), "'nobody' before listing it"),
        (changed(-2, created_at="soon"), "Line 7 .* `created_at`"),
        (changed(-3, method="transitive"), "lost what it was inferred from"),
        (changed(-3, colour="red"), "`colour`"),
        (changed(3, name="a\0b"), "Line 4"),
    ],
)
def test_a_damaged_export_is_refused_whole(plain, other, path, damage, complaint):
    plain.end_fact(plain.add_facts([fact("a", "uses", "b")]).facts[0].id)
    plain.export_file(path)
    damage(entries := lines(path))
    path.write_text("".join(json.dumps(each) + "\n" for each in entries))
    with pytest.raises(ripplegraph.InvalidInputError, match=f"{complaint}.*Nothing was imported"):
        other.import_file([path])
    assert counts(other) == (0, 0)


def test_a_huge_gap_in_the_ids_does_not_use_up_the_numbers(plain, other, path):
    plain.add_facts([fact("a", "uses", "b")])
    plain.export_file(path)
    path.write_text(path.read_text().replace("fact:0", "fact:1000000000"))
    other.import_file([path])
    assert [each.id for each in other.get_node_edges("a").facts] == ["fact:0"]


def test_a_failed_export_leaves_the_old_file(home, path):
    def interrupt(stage, done, total):
        raise KeyboardInterrupt

    path.write_text("mine")
    with ripplegraph.open(home, embedder="none", progress=interrupt) as graph:
        graph.add_facts([fact("a", "uses", "b")])
        with pytest.raises(KeyboardInterrupt):
            graph.export_file(path)
    assert path.read_text() == "mine"
    assert not list(path.parent.glob("*.part"))
