import random
from collections import Counter

import pytest
from probes import fact


def names(result):
    return [node.name for node in result.nodes]


def load_random(graph, seed, entities, facts):
    rng = random.Random(seed)
    skewed = lambda: f"e{int(entities * rng.random() ** 2)}"  # noqa: E731
    pairs = {pair for pair in ((skewed(), skewed()) for _ in range(facts)) if pair[0] != pair[1]}
    graph.add_facts([fact(source, "knows", target) for source, target in sorted(pairs)])
    return pairs


@pytest.mark.parametrize("seed", range(4))
def test_the_overview_has_the_densest_and_every_fact_between_its_entities(plain, seed):
    pairs = load_random(plain, seed, 150, 300)
    degrees = Counter(name for pair in pairs for name in pair)
    found = plain.get_subgraph(densest=40)
    shown = set(names(found))
    assert (len(shown), found.nodes_total) == (40, len(degrees))
    assert {node.name: node.density for node in found.nodes} == {n: degrees[n] for n in shown}
    assert [node.density for node in found.nodes[:5]] == sorted(degrees.values())[:-6:-1]
    drawn = {(each.source_name, each.target_name) for each in found.facts}
    assert drawn == {pair for pair in pairs if shown >= set(pair)}


def test_a_hairball_is_thinned_and_nobody_is_left_without_a_fact(plain):
    pairs = load_random(plain, 0, 50, 1000)
    found = plain.get_subgraph()
    assert len(found.facts) < 100 < found.facts_total == len(pairs)
    assert {end for each in found.facts for end in (each.source, each.target)} == {
        node.id for node in found.nodes
    }


def test_naming_an_entity_again_brings_more_neighbours_the_best_connected_first(plain):
    plain.add_facts(
        [fact("Hub", "knows", each) for each in "abcd"]
        + [fact("c", "knows", "x"), fact("c", "knows", "y")]
    )
    plain.add_facts([fact("b", "knows", "x")])
    assert names(plain.get_subgraph(around=["Hub"], neighbors=1)) == ["Hub", "c"]
    assert names(plain.get_subgraph(around=["Hub", "Hub"], neighbors=1)) == ["Hub", "c", "b"]


def test_a_neighbour_counts_once_however_many_facts_join_it(plain):
    plain.add_facts([fact("Hub", f"r{n}", end) for n in range(20) for end in ("Twin", "Hub")])
    plain.add_facts([fact("Hub", "knows", each) for each in "abc"])
    assert len(plain.get_subgraph(around=["Hub"], neighbors=3).nodes) == 4
    assert len(plain.get_subgraph(around=["Hub"], neighbors=9).nodes) == 5


def test_expanding_adds_neighbours_beyond_those_of_the_overview(plain):
    plain.add_facts([fact("Hub", "has", f"Leaf {n}") for n in range(60)])
    before = set(names(plain.get_subgraph(densest=20)))
    after = set(names(plain.get_subgraph(densest=20, around=["Hub"])))
    assert (before - after, len(after - before)) == (set(), 12)


def test_relations_that_are_not_drawn_are_listed_too(plain):
    plain.add_facts([fact("Ada", "knows", "Bo"), fact("Cy", "owns", "Boat")])
    assert plain.get_subgraph(around=["Ada"], max_relations=5).relations == ["knows", "owns"]


def test_what_had_ended_is_marked_and_what_was_to_come_is_absent(plain):
    homes = [fact("Ada", "lives_in", place, valid_at=year) for place, year in HOMES]
    first = plain.add_facts(homes).facts[0]
    found = plain.get_subgraph(as_of="2015", include_invalidated=True)
    assert (sorted(names(found)), found.ended) == (["Ada", "Oslo", "Rome"], [first.id])
    assert found.first_date.startswith("2000-01-01")


HOMES = (("Rome", "2000"), ("Oslo", "2010"), ("Bern", "2020"))


def test_a_name_is_completed_exact_first_then_by_density_and_despite_a_slip(plain):
    plain.add_facts(
        [
            fact("Adam", "knows", "Ada"),
            fact("Adam", "knows", "Bo"),
            fact("Adam", "knows", "Adelaide"),
        ]
    )
    assert names(plain.complete_name("ada")) == ["Ada", "Adam"]
    assert plain.complete_name("AD", limit=1).has_more
    assert names(plain.complete_name("Adelaied"))[0] == "Adelaide"


def test_conflicts_and_merges_are_listed_while_they_last(plain):
    homes = [fact("Ada", "lives_in", each, valid_at="2020") for each in ("Rome", "Oslo")]
    plain.add_facts(
        [
            *homes,
            fact("Bo", "lives_in", "Rome"),
            fact("Bo", "knows", "Ada"),
            fact("Bo", "knows", "Cy"),
        ]
    )
    [conflict] = plain.list_conflicts().conflicts
    assert (conflict.name, conflict.facts_total) == ("Ada", 2)
    assert plain.list_conflicts(as_of="2019").total == 0

    merge = plain.merge_entities("Rome", ["Oslo"]).merge_id
    [listed] = plain.list_merges().merges
    assert (listed.merge_id, listed.keep.name, listed.merged[0].name) == (merge, "Rome", "Oslo")
    assert plain.list_conflicts().total == 0
    plain.unmerge_entities(merge)
    assert (plain.list_merges().total, plain.list_conflicts().total) == (0, 1)
