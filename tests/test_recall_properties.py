"""Random edits, checked against a dict and against indexes that are built afresh."""

import json
import random
import shutil
import subprocess
import sys
from collections import Counter
from itertools import combinations
from pathlib import Path

import networkx as nx
import pytest
from embedders import Hashing

import ripplegraph

WORDS = [f"{a}{b}{c}k" for a in "bdgz" for b in "aou" for c in "lmnr"]
TAGS = ["red", "Red", "green", "blue", "CI/CD", "grey", "pink"]
THREADS = ["one", "two"]
YEARS = [f"{year}-01-01T00:00:00+00:00" for year in range(2018, 2024)]


@pytest.fixture(autouse=True)
def no_automatic_tags(no_user_settings, monkeypatch):
    monkeypatch.setenv("RIPPLEGRAPH_AUTO_TAGS", "off")


def random_fields(rng):
    length = 400 if rng.random() < 0.05 else rng.randint(1, 8)
    return {
        "content": " ".join(rng.choices(rng.sample(WORDS, 6), k=length)),
        "title": rng.choice([None, None, rng.choice(WORDS)]),
        "tags": rng.sample(TAGS, rng.randint(0, 3)),
        "thread": rng.choice([None, *THREADS]),
        "occurred_at": rng.choice(YEARS),
        "importance": rng.choice([0.1, 0.5, 0.9]),
    }


def random_filters(rng):
    filters = {"tags": rng.sample(TAGS, 2), "thread": rng.choice(THREADS)}
    filters |= {"after": rng.choice(YEARS[:3]), "before": rng.choice(YEARS[3:])}
    return {name: value for name, value in filters.items() if rng.random() < 0.3}


def edit(rng, graph, model):
    """One random write, to both. The dict keeps the order of arrival."""
    kind = rng.choice(["add", "add", "update", "update", "delete"]) if model else "add"
    if kind == "add":
        batch = [{"id": f"m{rng.randrange(40)}", **random_fields(rng)} for _ in range(3)]
        graph.add_memories(batch)
        for each in batch:
            given = {name: value for name, value in each.items() if value is not None}
            model[each["id"]] = model.get(each["id"], each) | given
    elif kind == "update":
        key = rng.choice(list(model))
        fields = dict(rng.sample(list(random_fields(rng).items()), 2))
        graph.update_memory(key, **fields, clear=[name for name in fields if fields[name] is None])
        model[key] |= fields
    else:
        graph.delete_memory(key := rng.choice(list(model)))
        del model[key]


def tag_set(labels):
    return {label.lower() for label in labels}


def passing(model, tags=None, thread=None, after="0", before="9"):
    """Oldest first."""
    return [
        each["id"]
        for each in sorted(model.values(), key=lambda each: each["occurred_at"])
        if (tags is None or tag_set(tags) & tag_set(each["tags"]))
        and thread in (None, each["thread"])
        and after <= each["occurred_at"] < before
    ]


def check_lists(rng, graph, model):
    filters = random_filters(rng)
    found = graph.list_memories(limit=1000, oldest_first=True, **filters)
    assert [each.id for each in found.items] == passing(model, **filters)
    assert found.total == len(found.items)
    for each in found.items:
        expected = model[each.id] | {"tags": tag_set(model[each.id]["tags"])}
        assert each.model_dump(include=set(expected)) | {"tags": tag_set(each.tags)} == expected


def check_tags(rng, graph, model):
    sets = [sorted(tag_set(each["tags"])) for each in model.values()]
    pairs = Counter(pair for each in sets for pair in combinations(each, 2))
    found = graph.export_tag_graph()
    assert {tag.id: tag.weight for tag in found.nodes} == Counter(t for each in sets for t in each)
    assert all(tag.memory_ids == passing(model, tags=[tag.id])[::-1] for tag in found.nodes)
    assert {tuple(sorted((e.source, e.target))): e.weight for e in found.edges} == pairs
    assert len(found.edges) == graph.system_status().facts == len(pairs)
    if found.nodes:
        reference = nx.Graph(list(pairs))
        reference.add_nodes_from(tag.id for tag in found.nodes)
        start, end = (rng.choice(found.nodes).id for _ in range(2))
        distances = nx.single_source_shortest_path_length(reference, start)
        near = {tag.id for tag in graph.get_tag_neighbors(start, depth=2).nodes}
        assert near == {tag for tag, distance in distances.items() if distance <= 2}
        lengths = [len(path) - 1 for path in graph.find_tag_path(start, end).paths]
        assert lengths == ([distances[end]] if end in distances else [])


def check_recall(rng, graph, model):
    word, filters = rng.choice(WORDS), random_filters(rng)
    allowed = set(passing(model, **filters))
    holders = {k for k in allowed if word in [model[k]["title"], *model[k]["content"].split()]}
    for fusion in ("signals", "rrf"):
        found = graph.recall(word, top_k=200, fusion=fusion, **filters)
        shown = [each.memory.id for each in found.results + found.related]
        assert len(shown) == len(set(shown))
        assert holders <= {each.memory.id for each in found.results} <= set(shown) <= allowed
        assert {each.memory.id for each in found.results if "keyword" in each.channels} <= holders


@pytest.mark.parametrize("seed", range(5))
def test_any_sequence_of_edits_agrees_with_a_dict(home, seed):
    rng, model = random.Random(seed), {}
    with (
        ripplegraph.open(home, embedder="none") as one,
        ripplegraph.open(home, embedder="none") as other,
    ):
        for _ in range(60):
            edit(rng, rng.choice([one, other]), model)
            for check in (check_lists, check_tags, check_recall):
                check(rng, rng.choice([one, other]), model)


def random_requests(rng):
    def query():
        extra = rng.choice(["", "", rng.choice(TAGS), "in 2020", "last year"])
        return " ".join([*rng.sample(WORDS, rng.randint(1, 3)), extra])

    return [
        {"query": query(), "asked_at": "2023-06-01", "fusion": fusion, **random_filters(rng)}
        for fusion in ["signals"] * 18 + ["rrf"] * 6
    ]


def answers(graph, requests):
    return [graph.call("recall", each) for each in requests]


def answers_of_new_process(home, has_vectors, requests):
    script = (
        "import json, sys, ripplegraph; from embedders import Hashing\n"
        f"embedder = Hashing(16) if {has_vectors} else 'none'\n"
        "with ripplegraph.open(sys.argv[1], embedder=embedder) as graph:\n"
        "    print(json.dumps([graph.call('recall', each) for each in json.load(sys.stdin)]))"
    )
    command = [sys.executable, "-c", script, home]
    given = json.dumps(requests).encode()
    return json.loads(subprocess.check_output(command, input=given, cwd=Path(__file__).parent))


def in_brief(found):
    return [
        [
            (each["memory"]["id"], each["score"], each.get("channels") or each["reason"])
            for each in answer["results"] + answer["related"]
        ]
        for answer in found
    ]


@pytest.mark.parametrize("has_vectors", [False, True], ids=["no vectors", "vectors"])
@pytest.mark.parametrize(("seed", "size"), [(0, 0), (1, 300), (2, 4200)])
def test_a_recall_is_the_same_however_its_index_came_to_be(home, seed, size, has_vectors):
    rng, embedder = random.Random(seed), Hashing(16) if has_vectors else "none"
    model = {f"m{n}": {"id": f"m{n}", **random_fields(rng)} for n in range(size)}
    requests = random_requests(rng)
    with ripplegraph.open(home, embedder=embedder) as graph:
        graph.add_memories(list(model.values()))
        for _ in range(40):
            graph.recall(rng.choice(WORDS))
            edit(rng, graph, model)
        live = answers(graph, requests)
    assert any(each["results"] for each in live)
    assert any((home / "index").rglob("passages*")) == (size > 4000)

    fresh = answers_of_new_process(home, has_vectors, requests)
    assert in_brief(fresh) == in_brief(live)
    assert fresh == live
    shutil.rmtree(home / "index", ignore_errors=True)
    with ripplegraph.open(home, embedder=embedder) as graph:
        rebuilt = answers(graph, requests)
    assert in_brief(rebuilt) == in_brief(live)
    assert rebuilt == live
