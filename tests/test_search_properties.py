"""Searches against plain references, on seeded random data."""

import operator
import random
from itertools import pairwise, product
from math import log, prod

import networkx as nx
import numpy as np
import pytest
from probes import fact

import ripplegraph

RELATIONS = ["knows", "likes", "owns"]
NAMES = list(product("bcdfghjklm", repeat=3))


pytestmark = pytest.mark.usefixtures("no_embedder")


def search(graph, mode, **arguments):
    return graph.graph_search(mode, **{"max_results": 100, "use_cache": False, **arguments}).results


def scores(results):
    return {each.entity_id: each.score for each in results}


def random_graph(graph, rng):
    """Its entities, and the confidence of each triple that holds now."""
    nodes, holding = [f"e{n}" for n in range(rng.randint(3, 30))], {}
    graph.add_entities([{"id": each} for each in nodes])
    for _ in range(3):
        batch = []
        for _ in range(rng.randint(1, len(nodes))):
            triple = rng.choice(nodes), rng.choice(RELATIONS), rng.choice(nodes)
            if holding and rng.random() < 0.2:
                triple = rng.choice(list(holding))
            if rng.random() < 0.2:
                batch.append(fact(*triple, valid_at=1990, invalid_at=1995))
            else:
                sure = rng.choice([1, 1, 0.9, 0.4])
                batch.append(
                    fact(*triple, valid_at=2000, confidence=sure, context=rng.choice("ab"))
                )
                holding[triple] = max(sure, holding.get(triple, 0))
        graph.add_facts(batch)
    return nodes, holding


def links(nodes, holding, direction, relations=None):
    """A loop is one link, whichever way it is walked."""
    reference = nx.MultiDiGraph()
    reference.add_nodes_from(nodes)
    for (source, relation, target), sure in holding.items():
        ways = {"out": [(source, target)], "in": [(target, source)]}
        if relation in (relations or RELATIONS):
            reference.add_edges_from(ways.get(direction) or {*ways["out"], *ways["in"]}, sure=sure)
    return reference


def random_walks(graph, seed):
    rng = random.Random(seed)
    nodes, holding = random_graph(graph, rng)
    for direction in ("out", "in", "both"):
        for relations in (None, rng.sample(RELATIONS, 2)):
            asked = {
                "seed_entity_ids": rng.sample(nodes, rng.randint(1, 3)),
                "direction": direction,
                "relation_types": relations,
                "max_depth": rng.randint(1, 5),
            }
            yield asked, links(nodes, holding, direction, relations)


def assert_shortest_paths(results, reference, seeds):
    depths = nx.multi_source_dijkstra_path_length(reference, seeds)
    for each in results:
        assert each.path[0] in seeds
        assert each.path[-1] == each.entity_id
        assert each.depth == len(each.path) - 1 == depths[each.entity_id]
        assert nx.is_path(reference, each.path)


@pytest.mark.parametrize("seed", range(12))
def test_pagerank_equals_networkx(graph, seed):
    for asked, reference in random_walks(graph, seed):
        restarts = dict.fromkeys(asked["seed_entity_ids"], 1)
        # nx.pagerank itself needs SciPy. It is the fixed point of this matrix.
        onward = np.linalg.matrix_power(nx.google_matrix(reference, personalization=restarts), 256)
        expected = dict(zip(reference, onward[0], strict=True))
        found = search(graph, "pagerank", include_seeds=True, **asked)
        assert dict.fromkeys(expected, 0) | scores(found) == pytest.approx(expected, abs=1e-6)
        assert_shortest_paths(found, reference, asked["seed_entity_ids"])


def power_iteration(reference, seeds):
    numbers = {each: at for at, each in enumerate(reference)}
    tails, heads = np.array([(numbers[a], numbers[b]) for a, b in reference.edges()]).T
    ranks = restart = np.isin(list(numbers), seeds) / len(seeds)
    for _ in range(100):
        ranks = np.bincount(heads, 0.85 * ranks[tails] / np.bincount(tails)[tails], len(numbers))
        ranks += (1 - ranks.sum()) * restart
    return dict(zip(numbers, ranks, strict=True))


def test_pagerank_on_a_large_graph_is_close_at_the_top(graph, tmp_path):
    pairs = (8000 * np.random.default_rng(0).random((60_000, 2)) ** 2).astype(int).tolist()
    holding = {(f"e{a}", "knows", f"e{b}"): 1 for a, b in pairs}
    rows = ["source,relation,target", *map(",".join, holding)]
    (tmp_path / "large.csv").write_text("\n".join(rows))
    graph.import_file([tmp_path / "large.csv"])
    for direction, seeds in (("both", ["e0"]), ("out", ["e500", "e3000"])):
        exact = power_iteration(links([], holding, direction), seeds)
        found = search(
            graph, "pagerank", seed_entity_ids=seeds, direction=direction, max_results=10
        )
        best = sorted((rank for each, rank in exact.items() if each not in seeds), reverse=True)
        assert [exact[each.entity_id] for each in found] == pytest.approx(best[:10], rel=0.05)


def closeness(reference, seed, max_depth):
    depths = nx.single_source_shortest_path_length(reference, seed, max_depth)
    return {
        end: max(
            prod(max(e["sure"] for e in reference[a][b].values()) / 2 for a, b in pairwise(path))
            for path in nx.all_shortest_paths(reference, seed, end)
        )
        for end in depths
    }


@pytest.mark.parametrize("seed", range(12))
def test_walks_equal_brute_force(graph, seed):
    for asked, reference in random_walks(graph, seed):
        seeds, limit = asked["seed_entity_ids"], asked["max_depth"]
        depths = nx.multi_source_dijkstra_path_length(reference, seeds, limit)
        near = [closeness(reference, each, limit) for each in seeds]
        for mode, expected in {
            "multihop": {e: 0.5**depth for e, depth in depths.items()},
            "traverse": {e: 1 / (1 + depth) for e, depth in depths.items()},
            "graph": {e: 1 - prod(1 - each.get(e, 0) for each in near) for e in depths},
        }.items():
            ranked = sorted(set(expected) - set(seeds), key=lambda e: (-round(expected[e], 6), e))
            everything = search(graph, mode, **asked)
            assert scores(everything) == pytest.approx({e: expected[e] for e in ranked}, abs=1e-6)
            assert search(graph, mode, max_results=3, **asked) == everything[:3]
            assert mode == "graph" or list(scores(everything)) == ranked
            assert_shortest_paths(everything, reference, seeds)


@pytest.mark.parametrize("seed", range(8))
def test_patterns_equal_brute_force(graph, seed):
    rng = random.Random(seed)
    nodes, holding = random_graph(graph, rng)
    steps = {*holding, *((target, f"^{name}", source) for source, name, target in holding)}
    for _ in range(15):
        pattern = [rng.choice(["", "^"]) + rng.choice(RELATIONS) for _ in range(rng.randint(1, 4))]
        ends = seeds = rng.sample(nodes, 3)
        for step in pattern:
            ends = {end for start, name, end in steps if name == step and start in ends}
        found = search(
            graph, "traverse", seed_entity_ids=seeds, pattern=pattern, include_seeds=True
        )
        assert list(scores(found)) == sorted(ends)
        for each in found:
            assert (each.path[0] in seeds, each.path[-1]) == (True, each.entity_id)
            assert set(zip(each.path[:-1], pattern, each.path[1:], strict=True)) <= steps


NUMBERS = [0, -0.0, 1, 1.0, -1, 2.5, -2.5, 5e-324, 2**53, 2**53 + 1, float(2**53), -(2**63) - 1]
HUGE = [2**200, 2**200 + 1, -(2**200) - 1, 1.1e308, 1.2e308, 10**400, 10**400 + 1, -(10**400)]
TEXTS = ["", "1", "a", "a\0", "ab", "A", "true", "é", "e\u0301", "北京", "\uffff", "😀", "x" * 200]
OTHERS = [True, False, "x" * 300, "x" * 301, [], [1], [1.0], {"k": 1}, {"k": 1.0}, {"k": True}]
VALUES = NUMBERS + HUGE + TEXTS + OTHERS
ORDERS = {"$gt": operator.gt, "$gte": operator.ge, "$lt": operator.lt, "$lte": operator.le}


def is_same(a, b):
    if isinstance(a, list) and isinstance(b, list):
        return len(a) == len(b) and all(map(is_same, a, b))
    if isinstance(a, dict) and isinstance(b, dict):
        return a.keys() == b.keys() and all(is_same(a[key], b[key]) for key in a)
    return a == b and isinstance(a, bool) == isinstance(b, bool)


def passes(value, name, wanted):
    held = [value, *value] if isinstance(value, list) else [value]
    if name == "$in":
        return any(passes(value, "$eq", each) for each in wanted)
    if name in ORDERS:
        kinds = (str,) if isinstance(wanted, str) else (int, float)
        return any(type(each) in kinds and ORDERS[name](each, wanted) for each in held)
    return any(is_same(each, wanted) for each in held) == (name == "$eq")


@pytest.mark.parametrize("seed", range(4))
def test_property_filters_equal_a_plain_filter_through_updates_from_two_handles(graph, home, seed):
    rng, stored, keys = random.Random(seed), {}, ["a", "as", "an", "ü", ""]

    def condition():
        name = rng.choice(["$eq", "$ne", "$in", *ORDERS])
        choices = NUMBERS + HUGE + TEXTS if name in ORDERS else [*VALUES, None]
        return name, rng.sample(choices, 4) if name == "$in" else rng.choice(choices)

    with ripplegraph.open(home) as other:
        for _ in range(40):
            batch = []
            for n in rng.sample(range(90), rng.choice([1, 3, 40])):
                value = rng.choice([None, rng.sample(VALUES, 2), *rng.sample(VALUES, 3)])
                batch.append({"id": f"e{n}", "properties": {rng.choice(keys): value}})
                stored.setdefault(f"e{n}", {}).update(batch[-1]["properties"])
            rng.choice([graph, other]).add_entities(batch)
            for _ in range(8):
                filters = {
                    key: dict(condition() for _ in range(rng.choice([1, 1, 2])))
                    for key in rng.sample(keys, rng.choice([1, 1, 2]))
                }
                expected = [
                    each
                    for each, own in sorted(stored.items())
                    if all(passes(own.get(k), *c) for k in filters for c in filters[k].items())
                ]
                found = search(rng.choice([graph, other]), "filtered", property_filters=filters)
                assert list(scores(found)) == expected, filters


@pytest.mark.parametrize("size", [0, 150, 20_500])
def test_keyword_scores_with_a_long_tail_equal_those_of_a_fresh_index(home, tmp_path, size):
    rng, stored = random.Random(size), {}
    vocabulary = [f"w{n}" for n in range(60)] + ["北京", "GP-86", "running"]

    def described(numbers):
        batch = {f"e{n}": " ".join(rng.choices(vocabulary, k=rng.randint(0, 6))) for n in numbers}
        stored.update(batch)
        return [{"id": each, "summary": text} for each, text in batch.items()]

    def ask(graph, query):
        found = search(graph, "hybrid", query=query, graph_weight=0, max_results=30)
        return graph.search_memory_nodes(query, max_nodes=30).nodes, scores(found)

    with ripplegraph.open(home) as grown, ripplegraph.open(tmp_path / "fresh") as fresh:
        grown.add_entities(described(range(size + 1)))
        for _ in range(60):
            grown.search_memory_nodes("w1")
            grown.add_entities(described(rng.choices(range(size + 50), k=rng.choice([1, 2, 9]))))
        fresh.add_entities([{"id": each, "summary": text} for each, text in stored.items()])
        with ripplegraph.open(home) as reopened:
            for query in ["北京 w1", "gp-86 runs", "w2 w3 w4", "w5 w59 unknown"]:
                assert ask(grown, query) == ask(reopened, query) == ask(fresh, query)


@pytest.mark.parametrize(
    ("size", "threads", "least_recall"), [(300, 1, 1), (21_000, 1, 0.98), (21_001, 3, 0.98)]
)
def test_vectors_equal_an_exact_scan_through_replacements(
    graph, home, monkeypatch, size, threads, least_recall
):
    monkeypatch.setattr("ripplegraph.index.quantiser._WORTH_A_THREAD", size // threads)
    rng = np.random.default_rng(size)
    centres, rows, hits = rng.standard_normal((30, 48)), np.zeros((size + 100, 48)), []

    def drawn(count):
        found = centres[rng.integers(30, size=count)] + rng.standard_normal((count, 48))
        return found / np.linalg.norm(found, axis=1, keepdims=True)

    def put(numbers):
        rows[numbers] = drawn(len(numbers))
        graph.add_entities(
            [
                {"id": f"e{n}", "embedding": 3 * rows[n], "properties": {"slot": n % 50}}
                for n in numbers.tolist()
            ]
        )

    def check(graph, queries):
        for query in queries:
            for slots in (50, 25, 1):
                filters = {"slot": {"$lt": slots}} if slots < 50 else None
                asked = {"property_filters": filters, "max_results": 10, "vector_threshold": -1}
                found = scores(search(graph, "vector", query_embedding=query, **asked))
                exact = rows @ query
                among = (rows.any(axis=1) & (np.arange(len(rows)) % 50 < slots)).nonzero()[0]
                assert found == pytest.approx({e: exact[int(e[1:])] for e in found}, abs=1e-5)
                assert all(int(each[1:]) % 50 < slots for each in found)
                hits.extend(f"e{n}" in found for n in among[(-exact[among]).argsort()[:10]])

    put(np.arange(size))
    check(graph, drawn(10))
    assert any((home / "index").rglob("*vectors*")) == (size > 20_000)
    for _ in range(15):
        changed = np.append(rng.choice(size, 8, replace=False), size + rng.integers(100))
        former = rows[changed[0]].copy()
        put(changed)
        check(graph, [former, rows[changed[0]], rows[changed[-1]]])
    with ripplegraph.open(home) as reopened:
        check(reopened, drawn(10))
    assert np.mean(hits) >= least_recall


@pytest.mark.parametrize("seed", range(6))
def test_words_rank_as_plain_bm25_does_however_common_they_are(plain, monkeypatch, seed):
    monkeypatch.setattr("ripplegraph.index.terms.COMMON_FROM", 100)
    monkeypatch.setattr("ripplegraph.index.matches.COMMON_FROM", 100)
    monkeypatch.setattr("ripplegraph.index.matches._LEADERS", 250)
    rng, vocabulary, texts = random.Random(seed), [f"w{letter}x" for letter in "bcdfghjklmnp"], {}
    odds = [2**-rank for rank in range(len(vocabulary))]

    def bm25(query):
        own = {name: [name, kinds[name]] * 3 + text for name, text in texts.items()}
        mean, totals = sum(map(len, own.values())) / len(own), dict.fromkeys(own, 0.0)
        for word in query:
            counts = {name: each.count(word) for name, each in own.items() if word in each}
            for name, n in counts.items():
                saturated = n / (n + 1.2 * (0.25 + 0.75 * len(own[name]) / mean))
                totals[name] += log((len(own) + 1) / (len(counts) + 0.5)) * saturated
        return totals

    kinds = {f"q{letters}": rng.choice("xxxkkkkkkz") for letters in map("".join, NAMES)}
    for names in (list(kinds), rng.sample(list(kinds), 30), rng.sample(list(kinds), 5)):
        texts |= {name: rng.choices(vocabulary, odds, k=rng.randint(1, 12)) for name in names}
        plain.add_entities(
            [{"id": name, "type": kinds[name], "summary": " ".join(texts[name])} for name in names]
        )
        for _ in range(12):
            query, kind = set(rng.choices(vocabulary, k=rng.randint(1, 3))), rng.choice("xkz  ")
            found = plain.search_memory_nodes(
                " ".join(query), max_nodes=100, entity=kind.strip() or None
            )
            totals = bm25(query)
            wanted = [
                score for name, score in totals.items() if score and kind in kinds[name] + " "
            ]
            assert [totals[each.id] for each in found.nodes] == pytest.approx(
                sorted(wanted, reverse=True)[:100], rel=1e-4
            )


@pytest.mark.parametrize("seed", range(4))
def test_leaving_out_a_hubs_tied_facts_changes_no_answer(plain, monkeypatch, seed):
    rng = random.Random(seed)
    for _ in range(3):
        facts = []
        for _ in range(700):
            ends = [rng.choice(["mill"] * 5 + ["forge"]), f"leaf {rng.randrange(3000)}"]
            source, target = ends if rng.random() < 0.9 else ends[::-1]
            [relation] = rng.choices(RELATIONS, [100, 20, 1])
            dates = {"valid_at": 1990, "invalid_at": 1995} if rng.random() < 0.1 else {}
            facts.append(fact(source, relation, target, context=rng.choice("ab"), **dates))
        plain.add_facts(facts)
    if seed % 2:
        plain.merge_entities("mill", ["forge"])

    def answers():
        queries = ["mill", "mill owns", "mill likes", *(f"mill {e['target']}" for e in facts[:8])]
        searches = [{}, {"edge_type": ["likes"]}, {"center_node_id": "mill"}, {"offset": 190}]
        found = [plain.recall(query).facts for query in queries]
        found += [plain.search_memory_facts(q, **more).facts for q in queries for more in searches]
        return [[each.id for each in facts] for facts in found]

    monkeypatch.setattr("ripplegraph.search.facts._STATEMENTS_OF_A_HUB", 10**6)
    whole = answers()
    monkeypatch.setattr("ripplegraph.search.facts._STATEMENTS_OF_A_HUB", 500)
    assert answers() == whole
