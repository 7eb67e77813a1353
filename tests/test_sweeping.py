"""The sweep of benchmarks misses no operation, and the short cuts that it led to are exact."""

import random
from itertools import product

import pytest
from probes import fact

import ripplegraph
from benchmarks.sweeping import recipes, shapes
from ripplegraph.operations import OPERATIONS


@pytest.mark.sqlite
def test_every_operation_has_a_recipe_that_runs(tmp_path, monkeypatch):
    monkeypatch.setenv("RIPPLEGRAPH_EMBEDDER", "none")
    [chain] = (each for each in shapes.SHAPES if each.name == "chain")
    landmarks, answered = shapes.build(chain, 20, 0, folder := tmp_path / "chain"), set()
    with ripplegraph.open(folder / "home") as graph:
        scene = recipes.Scene(landmarks, graph.call, folder)
        for case in recipes.cases():
            if graph.call(case.operation, case.recipe(scene)):
                answered.add(case.operation)
    assert answered == OPERATIONS.keys()


def test_pages_and_totals_by_tags_are_those_of_filtering_every_memory(plain):
    chance = random.Random(0)
    given = [
        {
            "id": f"m{n}",
            "content": f"note {n}",
            "tags": [
                tag
                for tag, odds in zip("abc", (9, 4, 1), strict=True)
                if chance.randrange(10) < odds
            ],
            "thread": chance.choice(["one", "two"]),
            "occurred_at": f"2024-01-{chance.randint(10, 19)}",
        }
        for n in range(80)
    ]
    plain.add_memories(given)
    plain.delete_memory(given.pop()["id"])
    given.sort(key=lambda each: each["occurred_at"])
    for tags, thread, after, offset, oldest_first in product(
        (["a"], ["c", "b"], ["b", "a", "c"], ["absent"]),
        (None, "one"),
        (None, "2024-01-15"),
        (0, 7, 200),
        (True, False),
    ):
        ids = [
            each["id"]
            for each in (given if oldest_first else given[::-1])
            if {*tags} & {*each["tags"]} and thread in (None, each["thread"])
            if each["occurred_at"] >= (after or "")
        ]
        page = plain.list_memories(
            tags=tags, thread=thread, after=after, offset=offset, limit=5, oldest_first=oldest_first
        )
        assert ([each.id for each in page.items], page.total) == (ids[offset:][:5], len(ids))


def test_a_mention_takes_its_place_among_the_memories_about_an_entity(plain):
    plain.add_entities([{"name": "Atlas"}])
    about, mention = {"content": "Done", "about": ["Atlas"]}, {"content": "Atlas is late"}
    kinds = [mention, about, about, mention, about, about, mention, about]
    plain.add_memories([each | {"id": f"m{n}"} for n, each in enumerate(kinds)])
    for count in range(1, 9):
        found = plain.get_episodes_for_entity("Atlas", last_n=count)
        assert [each.id for each in found.memories] == [f"m{7 - n}" for n in range(count)]
        assert found.has_more == (count < 8)


def test_a_ring_of_very_many_ties_still_has_its_paths(plain, tmp_path):
    (path := tmp_path / "star.tsv").write_text("".join(f"n{n}\tuses\thub\n" for n in range(15_000)))
    plain.import_file([path])
    nodes = plain.pebble_search("n5", top_n=50).dense_nodes
    assert [each.path for each in nodes] == [["n5", "hub", each.uri] for each in nodes]
    assert len(nodes) == 50


def test_a_conflict_is_seen_from_a_short_fact_within_a_long_one(plain):
    def status(value, start, end):
        return fact("T", "has_status", value, valid_at=start, invalid_at=end)

    stated = plain.add_facts(
        [
            status("long", "2001-01-01", "2005-01-01"),
            status("short", "2003-01-01", "2004-01-01"),
            status("later", "2005-01-01", "2006-01-01"),
        ]
    )
    assert [plain.get_entity_edge(each.id).conflict for each in stated.facts] == [True, True, False]


def test_building_a_large_index_tells_its_progress(home, tmp_path):
    (path := tmp_path / "many.tsv").write_text("".join(f"a{n}\tr\tb{n}\n" for n in range(11_000)))
    told = []
    with ripplegraph.open(home, embedder="none", progress=lambda *call: told.append(call)) as graph:
        graph.import_file([path])
        told.clear()
        graph.search_memory_nodes("a7")
    assert told == [("Indexing entities", 20_000, 22_000), ("Indexing entities", 22_000, 22_000)]
