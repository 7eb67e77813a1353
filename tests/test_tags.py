import random
from collections import Counter

import pytest
from embedders import Hashing
from probes import fact, recalled

import ripplegraph
from ripplegraph import NotFoundError

NOTES = {
    "pool": "The Postgres connection pool was exhausted during the sale.",
    "vacuum": "We run a vacuum on Postgres every night.",
    "pods": "The staging cluster on Kubernetes evicts pods without limits.",
    "ingress": "Ingress for Kubernetes is managed by the platform team.",
    "tea": "Maya prefers oolong to coffee.",
}


@pytest.fixture
def graph(plain):
    return plain


@pytest.fixture
def chain(graph):
    tagged = ["ab", "ab", "bc", "cd", "z"]
    graph.add_memories(
        [{"id": f"m{n}", "content": f"Note {n}", "tags": [*each]} for n, each in enumerate(tagged)]
    )
    return graph


@pytest.fixture
def notes(graph):
    graph.add_memories([{"id": key, "content": text} for key, text in NOTES.items()])
    return graph


def weights(graph):
    return {tag.id: tag.weight for tag in graph.list_tags(limit=1000).tags}


def edges(found):
    return {"".join(sorted((each.source, each.target))): each.weight for each in found.edges}


def tags_of(graph, identifier):
    return [label.lower() for label in graph.get_episode(identifier).tags]


def test_a_tag_is_one_in_any_case_or_form_and_keeps_its_first_spelling(graph):
    graph.remember("One", id="1", tags=["Café  Noir", "CAFÉ NOIR"], occurred_at="2021")
    graph.remember("Two", id="2", tags=["cafe\u0301 noir", "C++", "C#"], occurred_at="2020")
    assert weights(graph) == {"café noir": 2, "c++": 1, "c#": 1}
    tag = graph.get_tag("CAFÉ noir")
    assert (tag.label, tag.memory_ids) == ("Café  Noir", ["1", "2"])
    assert graph.get_entity_node("tag:café noir").type == "Tag"


def test_tags_are_listed_by_weight_searched_and_paged(chain):
    assert list(weights(chain).items()) == [("b", 3), ("a", 2), ("c", 2), ("d", 1), ("z", 1)]
    page = chain.list_tags(limit=2, offset=1, max_memory_ids=1)
    assert [(each.id, each.memory_ids) for each in page.tags] == [("a", ["m1"]), ("c", ["m3"])]
    assert page.total == 5
    assert [each.id for each in chain.list_tags(query="A").tags] == ["a"]


def test_an_unknown_tag_is_an_error_that_suggests_the_nearest(graph):
    graph.remember("Text", tags=["docker"])
    with pytest.raises(NotFoundError, match="Did you mean docker"):
        graph.get_tag("dokcer")


def test_weights_rise_and_fall_with_the_memories(chain):
    assert edges(chain.export_tag_graph()) == {"ab": 2, "bc": 1, "cd": 1}
    chain.delete_memory("m0")
    chain.update_memory("m3", tags=["c", "b"])
    assert edges(chain.export_tag_graph()) == {"ab": 1, "bc": 2}
    assert weights(chain) == {"b": 3, "c": 2, "a": 1, "z": 1}
    with pytest.raises(NotFoundError):
        chain.get_tag("d")
    chain.remember("Back", tags=["d", "c"])
    assert edges(chain.export_tag_graph()) == {"ab": 1, "bc": 2, "cd": 1}


def test_storing_a_memory_again_adds_its_new_tags_and_counts_none_twice(graph):
    for tags in (["a", "b"], ["a", "b"], ["b", "c"]):
        graph.remember("Text", tags=tags)
    assert weights(graph) == {"a": 1, "b": 1, "c": 1}


@pytest.mark.parametrize(("depth", "reached"), [(1, "ab"), (2, "abc"), (5, "abcd")])
def test_neighbours_reach_to_a_depth_the_nearest_first(chain, depth, reached):
    found = chain.get_tag_neighbors("A", depth=depth)
    assert [each.id for each in found.nodes] == [*reached]
    assert len(found.edges) == len(reached) - 1


def test_a_cut_tag_graph_says_so_and_has_no_loose_edges(chain):
    for found in (chain.get_tag_neighbors("a", depth=5, limit=2), chain.export_tag_graph(limit=2)):
        assert (len(found.nodes), edges(found)) == (2, {"ab": 2})
        assert found.nodes_total > 2
        assert "Raise `limit`" in found.notes[0]


def test_a_tag_path_is_a_shortest_one_or_none(chain):
    assert chain.find_tag_path("d", "a").paths == [[*"dcba"]]
    assert chain.find_tag_path("a", "a").paths == [["a"]]
    apart = chain.find_tag_path("a", "z")
    assert (apart.paths, apart.nodes, apart.edges) == ([], [], [])
    chain.remember("Shortcut", tags=["b", "d"])
    assert edges(chain.find_tag_path("d", "a")) == {"ab": 2, "bd": 1}


def test_the_tag_graph_holds_only_tags_and_their_co_occurrence(chain):
    chain.add_facts([fact("tag:a", "related_to", "tag:z")])
    chain.add_facts([fact(tag, "co_occurs_with", "Ada") for tag in ("tag:a", "tag:z")])
    assert [each.id for each in chain.get_tag_neighbors("z").nodes] == ["z"]
    assert edges(chain.export_tag_graph()) == {"ab": 2, "bc": 1, "cd": 1}


def test_an_export_has_the_shape_of_a_knowledge_graph_file(graph):
    assert graph.call("export_tag_graph")["nodes"] == []
    graph.remember("Text", id="m", tags=["A", "B"])
    found = graph.call("export_tag_graph")
    tag = {"id": "a", "label": "A", "description": None, "memory_ids": ["m"], "weight": 1}
    assert (found["version"], found["nodes"][0]) == (1, tag)
    assert found["edges"] == [{"source": "a", "target": "b", "relation": "related", "weight": 1}]


def test_every_search_sees_tags_that_occur_together_as_facts(chain):
    assert [each.uri for each in chain.pebble_search("a", hops=2).dense_nodes] == ["tag:c"]
    for ends in ("ad", "da"):
        assert len(chain.find_path(*ends, direction="out").facts) == 3
    found = chain.get_node_edges("b").facts
    assert sorted((each.relation, each.weight) for each in found) == [
        ("co_occurs_with", 1),
        ("co_occurs_with", 2),
    ]
    chain.delete_memory("m2")
    chain.delete_memory("m1")
    assert [each.weight for each in chain.get_node_edges("b").facts] == [1]
    assert not chain.find_path("a", "d").found
    assert chain.pebble_search("a", hops=2).dense_nodes == []


@pytest.mark.parametrize("operation", ["end_fact", "retract_fact"])
def test_the_edge_between_tags_cannot_part_from_their_memories(chain, operation):
    [edge] = chain.get_node_edges("a").facts
    with pytest.raises(ripplegraph.InvalidInputError, match="update_memory"):
        chain.call(operation, {"id": edge.id})
    assert edges(chain.export_tag_graph())["ab"] == 2


def test_a_bare_name_reaches_a_tag_only_in_a_read_where_nothing_else_matches(graph):
    graph.remember("Text", tags=["Docker", "helm"])
    assert graph.get_entity_node("docker").id == "tag:docker"
    [stated] = graph.add_facts([fact("Shop", "uses", "Docker")]).facts
    assert graph.get_entity_node("docker").id == stated.target != "tag:docker"
    [created] = graph.remember("Charts", about="helm", tags=["x"]).created_entities
    assert created.id != "tag:helm"
    assert weights(graph) == {"docker": 1, "helm": 1, "x": 1}


def test_a_memory_about_a_tag_does_not_carry_it(graph):
    graph.remember("Tagged", id="tagged", tags=["docker"])
    graph.remember("What this tag is for", about="tag:docker", tags=["meta"])
    tag = graph.get_tag("docker")
    assert (tag.weight, tag.memory_ids) == (1, ["tagged"])
    assert [each.id for each in graph.list_memories(tags="docker").items] == ["tagged"]


def test_consolidation_gives_a_few_telling_tags_marked_as_automatic(notes):
    done = notes.consolidate()
    assert (done.tagged, done.pending, set(done.tags)) == (5, 0, set(NOTES))
    for memory in notes.list_memories().items:
        assert memory.tags_are_automatic
        assert 1 <= len(memory.tags) <= 3
        assert all(label.lower() in memory.content.lower() for label in memory.tags)
    assert set(notes.get_tag("postgres").memory_ids) == {"pool", "vacuum"}
    assert set(notes.get_tag("kubernetes").memory_ids) == {"pods", "ingress"}
    assert not {"the", "we", "every", "was"} & set(weights(notes))


def test_consolidating_again_changes_nothing(notes):
    notes.remember("?!")
    notes.consolidate()
    before = notes.system_status(), notes.export_tag_graph()
    again = notes.consolidate()
    assert (again.tagged, again.pending) == (0, 0)
    assert (notes.system_status(), notes.export_tag_graph()) == before


def test_consolidation_goes_on_where_its_limit_stopped_it(notes):
    assert [notes.consolidate(limit=2).pending for _ in range(3)] == [3, 1, 0]


def test_consolidation_prefers_tags_in_use_and_leaves_given_ones(notes):
    given = notes.remember("Postgres and Kubernetes", tags=["Nights", "sale"]).memory
    notes.consolidate()
    assert (tags_of(notes, "vacuum")[0], tags_of(notes, "pool")[0]) == ("nights", "sale")
    assert notes.get_episode(given.id) == given


def test_a_new_graph_has_tags_when_first_looked_at(notes):
    assert weights(notes)["postgres"] == 2
    assert notes.get_episode("pool").tags_are_automatic


def test_with_auto_tags_off_only_consolidate_gives_tags(notes, monkeypatch):
    monkeypatch.setenv("RIPPLEGRAPH_AUTO_TAGS", "off")
    assert (weights(notes), notes.export_tag_graph().notes) == ({}, [])
    assert notes.consolidate().tagged == 5


def test_automatic_tags_follow_the_text_and_yield_to_given_ones(notes):
    notes.consolidate()
    notes.update_memory("pool", content="The pool on Kubernetes is small.")
    assert (weights(notes)["postgres"], weights(notes)["kubernetes"]) == (1, 3)
    given = notes.update_memory("pool", tags=["Mine"])
    assert (given.tags, given.tags_are_automatic) == (["Mine"], False)
    assert notes.update_memory("pool", content="Other words").tags == ["Mine"]


def test_an_automatic_tag_goes_with_its_last_memory_unless_it_has_another_use(notes):
    notes.consolidate()
    notes.add_facts([fact("tag:kubernetes", "part_of", "Platform")])
    notes.delete_memory("pool")
    assert notes.get_entity_node("postgres").id == "tag:postgres"
    for key in ("vacuum", "pods", "ingress"):
        notes.delete_memory(key)
    assert notes.search_memory_nodes("postgres").nodes == []
    assert notes.get_node_edges("kubernetes").total == 1
    notes.remember("Back", tags=["Postgres"])
    assert weights(notes)["postgres"] == 1


def test_tags_that_were_cleared_do_not_come_back(notes):
    notes.consolidate()
    notes.update_memory("pool", clear=["tags"])
    notes.consolidate()
    assert tags_of(notes, "pool") == []


def test_storing_a_memory_again_keeps_its_automatic_tags(notes):
    notes.consolidate()
    before = notes.get_episode("pool")
    assert notes.add_memories([{"id": "pool", "content": NOTES["pool"]}]).updated == 0
    assert notes.get_episode("pool") == before


def test_automatic_tags_filter_a_recall(notes):
    notes.consolidate()
    assert recalled(notes, "pool and pods", tags="postgres")[0] == "pool"
    assert "pods" not in recalled(notes, "pool and pods", tags="postgres")


@pytest.mark.parametrize("fusion", ["signals", "rrf"])
def test_consolidation_does_not_change_a_ranking(home, fusion):
    queries = ["postgres", "Kubernetes pods", "what does Maya drink", "the night of the sale"]

    def rankings(graph):
        asked = (graph.recall(each, fusion=fusion, asked_at="2030") for each in queries)
        return [[(r.memory.id, r.score, r.channels) for r in each.results] for each in asked]

    with ripplegraph.open(home, embedder=Hashing()) as graph:
        graph.add_memories([{"id": key, "content": text} for key, text in NOTES.items()])
        before = rankings(graph)
        graph.consolidate()
        assert rankings(graph) == before


def test_a_memory_about_a_tag_does_not_pass_a_recall_filter_on_it(graph):
    graph.remember("Tagged", id="tagged", tags=["docker"])
    graph.remember("What this tag is for", about="tag:docker", tags=["meta"])
    assert recalled(graph, "tag", tags="docker") == ["tagged"]


def test_tags_and_a_thread_narrow_a_listing_together(plain):
    for day, thread, tags in (
        (1, "a", ["x", "y"]),
        (2, "b", ["x"]),
        (3, "a", ["z"]),
        (4, "a", ["y"]),
    ):
        plain.remember(
            "note", id=f"m{day}", thread=thread, tags=tags, occurred_at=f"2024-01-0{day}"
        )
    page = plain.list_memories(tags=["x", "y"], thread="a")
    assert ({each.id for each in page.items}, page.total) == ({"m1", "m4"}, 2)
    assert plain.list_memories(tags=["x", "y"]).total == 3


@pytest.mark.parametrize("seed", range(3))
def test_any_page_of_tags_is_that_of_ranking_them_all(graph, seed):
    rng = random.Random(seed)
    labels = [f"t{n}%" if n % 9 else f"g{n}" for n in rng.sample(range(900), 900)]
    given = {f"m{n}": {labels[int(900 * rng.random() ** 3)] for _ in "abc"} for n in range(500)}
    graph.add_memories([{"id": key, "content": key, "tags": [*own]} for key, own in given.items()])
    for key in rng.sample(sorted(given), 20):
        graph.delete_memory(key)
        del given[key]
    graph.add_entities([{"id": "tag:bare"}])
    weights = Counter(label for own in given.values() for label in own)
    ranked = [*sorted(weights, key=lambda label: (-weights[label], label)), "bare"]
    for query in (None, "g", "1%"):
        wanted = [label for label in ranked if (query or "") in label]
        for offset in (0, 3, 60, 200, 330, len(wanted) - 3, len(wanted)):
            page = graph.list_tags(query=query, offset=offset, limit=7)
            assert [each.id for each in page.tags] == wanted[offset:][:7]
            assert page.total == len(wanted)
