"""The results of a pebble search in groups."""

import random

import networkx
import numpy as np
import pytest
from probes import fact

from ripplegraph.cli.main import main
from ripplegraph.graph.communities import greedy_modularity


def clusters(graph, **arguments):
    return graph.pebble_search("Start", hops=1, cluster=True, **arguments).clusters


@pytest.fixture
def circles(plain):
    plain.add_entities([{"id": name, "type": "Person"} for name in ("Ada", "Bo", "Cy")])
    names = ("Ada", "Bo", "Cy", "Di", "Ed", "Flo")
    plain.add_facts(
        [fact("Start", "knows", name) for name in names]
        + [fact(name, "works_at", "Acme") for name in names[:3]]
        + [fact(name, "sings_in", "Choir", valid_at="2020") for name in names[3:5]]
    )
    return plain


def test_each_group_is_labelled_by_what_its_members_share(circles):
    found = clusters(circles)
    assert [(each.label, len(each.members)) for each in found] == [
        ("Person, linked to Acme", 3),
        ("Linked to Choir", 2),
        ("Flo", 1),
    ]
    assert [(each.label, each.members) for each in found[0].shared_neighbors] == [("Acme", 3)]


def test_a_neighbour_that_all_have_does_not_blur_the_groups(circles):
    circles.add_facts([fact(name, "lives_in", "Oslo") for name in ("Ada", "Bo", "Cy", "Di", "Ed")])
    labels = [each.label for each in clusters(circles)]
    assert labels[:2] == ["Person, linked to Acme and Oslo", "Linked to Choir and Oslo"]


def test_groups_obey_the_filters_and_come_only_when_asked_for(circles):
    assert [len(each.members) for each in clusters(circles, as_of="2019")] == [3, 1, 1, 1]
    assert circles.pebble_search("Start", hops=1).clusters == []
    assert circles.pebble_search("Start", hops=9, cluster=True).clusters == []


def test_stored_embeddings_group_those_with_no_neighbour_in_common(plain):
    vectors = {"Cat": [1, 0.1, 0], "Lion": [2, 0, 0], "Oak": [0, 1, 0], "Yew": [0, 1, 0.1]}
    plain.add_entities([{"id": name, "embedding": each} for name, each in vectors.items()])
    plain.add_facts([fact("Start", "sees", name) for name in (*vectors, "Zinc")])
    found = clusters(plain)
    assert [each.members for each in found[:2]] == [["Cat", "Lion"], ["Oak", "Yew"]]
    assert [each.label for each in found] == ["Alike in meaning", "Alike in meaning", "Zinc"]


def test_the_command_line_lists_the_groups(circles, capsys):
    main(["pebble-search", "Start", "--hops", "1", "--cluster"])
    assert [line.strip() for line in capsys.readouterr().out.splitlines()[-6:]] == [
        *("● Person, linked to Acme", "Ada · Bo · Cy"),
        *("● Linked to Choir", "Di · Ed"),
        *("● In no group", "Flo"),
    ]


@pytest.mark.parametrize("seed", range(8))
def test_every_result_is_in_one_group_whose_shared_neighbours_are_counted_truly(plain, seed):
    generator = random.Random(seed)
    pairs = {tuple(f"n{n}" for n in generator.sample(range(40), 2)) for _ in range(70)}
    pairs |= {("Start", f"n{n}") for n in range(15)}
    plain.add_entities([{"id": f"n{n}"} for n in range(40)])
    plain.add_facts([fact(source, "knows", target) for source, target in sorted(pairs)])
    found, peer = plain.pebble_search("Start", hops=1, cluster=True), networkx.Graph(pairs)
    members = [member for each in found.clusters for member in each.members]
    assert sorted(members) == sorted(node.uri for node in found.dense_nodes)
    for each in found.clusters:
        assert bool(each.shared_neighbors) == (len(each.members) > 1)
        for shared in each.shared_neighbors:
            assert shared.members == len(set(peer[shared.uri]) & set(each.members)) > 1


@pytest.mark.parametrize("seed", range(20))
def test_greedy_modularity_agrees_with_networkx(seed):
    generator = np.random.default_rng(seed)
    upper = np.triu(generator.random((14, 14)) * (generator.random((14, 14)) < 0.3), 1)
    peer = networkx.from_numpy_array(upper + upper.T)
    expected = networkx.community.greedy_modularity_communities(peer, weight="weight")
    assert greedy_modularity(upper + upper.T) == sorted(map(sorted, expected))
