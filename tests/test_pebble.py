import shutil

import pytest

import ripplegraph


@pytest.fixture
def chain(graph):
    graph.add_entities([{"id": name} for name in "abcd"])
    graph.add_facts(
        [
            {"source": "a", "relation": "knows", "target": "b", "context": "work"},
            {"source": "b", "relation": "knows", "target": "c", "context": "home"},
            {"source": "c", "relation": "knows", "target": "d", "invalid_at": "2001"},
        ]
    )
    return graph


def test_an_empty_ring_says_where_the_ripple_died_and_what_to_try(chain):
    found = chain.pebble_search("a", hops=5)
    assert (found.dense_nodes, found.died_at_hop) == ([], 3)
    assert "died at hop 3" in found.notes[0]
    assert "hops=2" in found.notes[0]


def test_an_empty_ring_names_the_filters_that_narrowed_it(chain):
    found = chain.pebble_search("a", hops=2, contexts=["work"], direction="out")
    assert "leaving out contexts or direction" in found.notes[0]


def test_a_misspelt_context_or_relation_is_pointed_out(chain):
    found = chain.pebble_search("a", hops=1, contexts=["wrok", "work"], relation_types=["knwos"])
    assert "Did you mean work?" in found.notes[0]
    assert "Did you mean knows?" in found.notes[1]


@pytest.mark.parametrize("filters", [{"as_of": "2000"}, {"include_invalidated": True}])
def test_an_ended_fact_is_followed_on_request(chain, filters):
    assert chain.pebble_search("a", hops=3, **filters).dense_nodes[0].path == [*"abcd"]


def test_paths_and_neighbours_can_be_left_out(chain):
    [node] = chain.pebble_search("a", include_path=False, include_neighbors=False).dense_nodes
    assert (node.uri, node.path, node.neighbors) == ("c", [], [])


def test_min_hops_above_hops_is_refused(chain):
    with pytest.raises(ripplegraph.InvalidInputError, match="min_hops"):
        chain.pebble_search("a", hops=2, min_hops=3)


def test_history_lists_searches_newest_first_across_restarts(chain, home):
    ids = [chain.pebble_search("a", hops=hops).search_id for hops in (1, 2, 3)]
    chain.pebble_search("a", in_history=False)
    with ripplegraph.open(home) as again:
        page = again.pebble_history(limit=2, offset=1)
    assert (page.total, [search.search_id for search in page.searches]) == (3, ids[1::-1])
    assert [each.uri for each in page.searches[0].discoveries] == ["c"]


def test_a_search_makes_no_new_version(chain):
    before = chain.system_status().version
    chain.pebble_search("a")
    assert chain.system_status().version == before


@pytest.mark.parametrize("others", ["z", "a"])
def test_among_very_many_ties_the_first_ids_win(graph, tmp_path, others):
    rows = [f"hub\tlinks\tleaf{number}" for number in range(5000, 0, -1)]
    rows += [f"{others}{number}\tlinks\t{others}" for number in range(500)]
    (tmp_path / "star.tsv").write_text("\n".join(rows))
    graph.import_file([tmp_path / "star.tsv"])
    found = graph.pebble_search("hub", hops=1, top_n=3)
    assert [node.uri for node in found.dense_nodes] == ["leaf1", "leaf10", "leaf100"]


def test_a_rebuilt_index_gives_the_same_paths_and_neighbours(graph, home, tmp_path):
    rows = [f"e{n}\tlinks\te{n * n % 997}\ne{n}\tlinks\te{n % 31}" for n in range(12_000)]
    (tmp_path / "graph.tsv").write_text("\n".join(rows))
    graph.import_file([tmp_path / "graph.tsv"])
    graph.add_facts([{"source": f"e{n}", "relation": "links", "target": "e7"} for n in range(99)])
    with_tail = [graph.pebble_search(f"e{n}", hops=3).dense_nodes for n in range(5000, 5010)]
    shutil.rmtree(home / "index")
    with ripplegraph.open(home) as again:
        rebuilt = [again.pebble_search(f"e{n}", hops=3).dense_nodes for n in range(5000, 5010)]
    assert rebuilt == with_tail
