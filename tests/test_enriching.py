"""Facts read from sentences and guessed from likeness, and running all the discoveries."""

import math

import numpy as np
import pytest
from probes import counts, fact

import ripplegraph


@pytest.fixture
def graph(hashed):
    return hashed


def said(facts):
    return {(each.source_name, each.relation, each.target_name) for each in facts}


def held(graph, entity):
    return said(graph.get_node_edges(entity).facts)


def pair(graph, cosine, one=None, other=None):
    """Shop and Redis, with this cosine between them."""
    graph.add_entities(
        [
            {"name": "Shop", "embedding": [1, 0], **(one or {})},
            {"name": "Redis", "embedding": [cosine, math.sqrt(1 - cosine**2)], **(other or {})},
        ]
    )


@pytest.mark.parametrize(
    ("given", "stored"), [("low", 0.3), ("medium", 0.75), ("high", 0.95), (0.42, 0.42), (1, 1)]
)
def test_a_confidence_is_a_word_or_a_number(given, stored, graph):
    made = graph.create_relation("Redis", "Shop", "USED_BY", confidence=given, properties={"a": 1})
    assert said([made.fact]) == {("Shop", "uses", "Redis")}
    assert (made.fact.confidence, made.fact.properties) == (stored, {"a": 1})


@pytest.mark.parametrize("given", ["sure", 1.5, -0.1])
def test_any_other_confidence_is_refused(given, graph):
    with pytest.raises(ripplegraph.InvalidInputError, match="confidence"):
        graph.create_relation("Shop", "Redis", "uses", confidence=given)
    assert counts(graph) == (0, 0)


def test_articles_and_negations_give_nothing_and_a_hyphenated_name_is_whole(graph):
    graph.remember("uses the cache", about=["Shop"])
    graph.remember("does not use Redis", about=["Shop"])
    graph.remember("cart-service uses FastAPI for routing")
    found = graph.extract_pattern_relationships()
    assert said(found.facts) - {("Shop", "uses", "cache")} == {("cart-service", "uses", "FastAPI")}
    for name in ("the", "the cache", "Redis"):
        with pytest.raises(ripplegraph.NotFoundError):
            graph.get_entity_node(name)


def test_a_read_fact_has_its_sentence_its_memory_and_its_subject(graph):
    graph.add_entities([{"name": "Redis"}])
    graph.remember("A fine shop. It uses Redis and Kafka.", id="m", about=["Shop"], context="wiki")
    found = graph.extract_pattern_relationships()
    assert {each.target_name: each.confidence for each in found.facts} == {
        "Redis": 0.85,
        "Kafka": 0.75,
    }
    for each in found.facts:
        assert (each.source_name, each.text) == ("Shop", "It uses Redis and Kafka.")
        assert (each.method, each.episodes, each.contexts) == ("pattern", ["m"], ["wiki"])
    assert [each.name for each in found.created_entities] == ["Kafka"]

    version = graph.system_status().version
    again = graph.extract_pattern_relationships()
    assert (again.created, again.skipped, graph.system_status().version) == (0, 2, version)


def test_a_memory_about_two_entities_gives_no_subject(graph):
    graph.remember("Uses Redis.", about=["Shop", "Billing"])
    assert graph.extract_pattern_relationships().created == 0


def test_extraction_can_be_kept_to_the_memories_of_one_entity(graph):
    graph.remember("Uses Redis.", about=["Shop"])
    graph.add_memories([{"content": "Portal depends on Shop."}, {"content": "Mill uses Kafka."}])
    found = graph.extract_pattern_relationships("Shop")
    assert said(found.facts) == {("Shop", "uses", "Redis"), ("Portal", "depends_on", "Shop")}


def test_no_longer_is_offered_as_an_end_and_ends_nothing(graph):
    [stated] = graph.add_facts([fact("Shop", "uses", "Redis")]).facts
    graph.remember("Shop no longer uses Redis.", id="m", occurred_at="2024-05-01")
    [offer] = graph.extract_pattern_relationships().endings
    assert (offer.fact, offer.memory, offer.invalid_at[:10]) == (stated, "m", "2024-05-01")
    graph.end_fact(offer.fact.id, invalid_at=offer.invalid_at)
    assert graph.extract_pattern_relationships().endings == []


def test_a_read_fact_goes_with_its_sentence_and_returns_with_it(graph):
    graph.remember("Shop uses Redis. Shop uses Kafka.", id="m")
    graph.extract_pattern_relationships()
    graph.update_memory("m", content="Shop uses Kafka. That is all.")
    assert held(graph, "Shop") == {("Shop", "uses", "Kafka")}
    graph.update_memory("m", content="Shop uses Redis.")
    graph.extract_pattern_relationships()
    assert held(graph, "Shop") == {("Shop", "uses", "Redis")}


def test_a_read_fact_goes_with_its_last_memory_and_can_be_read_from_a_new_one(graph):
    graph.add_memories([{"id": each, "content": f"Shop uses Redis. Says {each}."} for each in "ab"])
    assert graph.extract_pattern_relationships().created == 1
    graph.delete_memory("a")
    assert [each.episodes for each in graph.get_node_edges("Shop").facts] == [["b"]]
    graph.delete_memory("b")
    assert not held(graph, "Shop")
    graph.remember("Shop uses Redis.")
    assert graph.extract_pattern_relationships().created == 1


def test_a_sentence_that_is_reworded_around_its_old_words_loses_its_fact(graph):
    graph.remember("Shop uses Redis", id="m")
    graph.extract_pattern_relationships()
    graph.update_memory("m", content="If Shop uses Redis Cluster, it will be slow.")
    assert not held(graph, "Shop")


@pytest.mark.parametrize("denial", ["end_fact", "retract_fact"])
def test_a_read_fact_that_was_denied_is_not_read_again(denial, graph):
    graph.remember("Shop uses Redis.")
    [found] = graph.extract_pattern_relationships().facts
    getattr(graph, denial)(found.id)
    graph.remember("Shop is built on Redis.")
    graph.withdraw_inferred(["pattern"])
    assert graph.extract_pattern_relationships().created == 0
    assert not held(graph, "Shop")


def test_a_stated_triple_and_an_ambiguous_name_are_passed_over(graph):
    graph.add_entities([{"id": each, "name": "Mercury"} for each in ("planet", "metal")])
    stated = graph.add_facts([fact("Redis", "used_by", "Shop")]).facts
    graph.remember("Shop uses Redis. Thermometer uses Mercury.", tags=["lab"])
    assert graph.extract_pattern_relationships().created == 0
    assert graph.get_node_edges("Shop").facts == stated
    assert counts(graph) == (5, 1)


def test_a_read_fact_ends_no_stated_one(graph):
    graph.define_relation("uses", exclusive=True)
    graph.add_facts([fact("Shop", "uses", "Redis", valid_at=2020)])
    graph.remember("Shop uses Kafka.")
    graph.extract_pattern_relationships()
    assert ("Shop", "uses", "Redis") in held(graph, "Shop")


@pytest.mark.parametrize(
    ("cosine", "one", "other", "expected"),
    [
        (0.9, {"summary": "Depends on Redis."}, {}, ("Shop", "depends_on", "Redis", 0.85)),
        (0.9, {}, {"summary": "It is used by Shop."}, ("Shop", "uses", "Redis", 0.85)),
        (0.85, {}, {}, ("Shop", "very_similar_to", "Redis", 0.95)),
        (0.75, {"type": "project"}, {"type": "library"}, ("Shop", "similar_to", "Redis", 0.75)),
        (0.7, {"type": "Project"}, {"type": "LIBRARY"}, ("Shop", "uses", "Redis", 0.5)),
        (0.7, {"type": "project"}, {"type": "test"}, ("Redis", "tests", "Shop", 0.5)),
        (0.7, {}, {}, ("Shop", "related_to", "Redis", 0.3)),
    ],
)
def test_an_alike_pair_gets_the_first_relation_that_applies(cosine, one, other, expected, graph):
    pair(graph, cosine, one, other)
    [found] = graph.discover_relationships(threshold=0.6).facts
    assert (found.source_name, found.relation, found.target_name, found.confidence) == expected
    assert found.properties["similarity"] == pytest.approx(cosine, abs=1e-3)
    assert (found.method, found.contexts) == ("semantic", ["inferred"])
    again = graph.discover_relationships(threshold=0.6)
    assert (again.created, again.skipped) == (0, 1)


def test_the_table_of_types_can_be_added_to(graph):
    pair(graph, 0.7, {"type": "Team"}, {"type": "Cache"})
    assert graph.discover_relationships().created == 0
    table = [{"source_type": "team", "relation": "Looks After", "target_type": "cache"}]
    found = graph.discover_relationships(threshold=0.6, type_pairs=table)
    assert said(found.facts) == {("Shop", "looks_after", "Redis")}


def test_a_pair_that_is_linked_or_was_denied_is_skipped(graph):
    pair(graph, 0.9)
    [stated] = graph.add_facts([fact("Redis", "annoys", "Shop")]).facts
    assert graph.discover_relationships().skipped == 1
    assert graph.system_status().contexts == ["user"]
    graph.retract_fact(stated.id)
    assert graph.discover_relationships().created == 0


def test_a_guess_is_withdrawn_when_its_entities_grow_apart_or_become_one(graph):
    pair(graph, 0.9)
    graph.discover_relationships()
    pair(graph, 0.8)
    assert "1 older fact" in graph.discover_relationships().notes[0]
    [guess] = graph.get_node_edges("Shop", methods=["semantic"]).facts
    assert guess.relation == "similar_to"
    graph.merge_entities("Shop", ["Redis"])
    graph.discover_relationships()
    assert counts(graph) == (1, 0)


def test_a_guess_is_a_premise_only_from_the_similarity_threshold(graph):
    pair(graph, 0.7, {"type": "project"}, {"type": "library"})
    graph.add_facts([fact("Redis", "uses", "jemalloc")])
    graph.discover_relationships(threshold=0.6)
    assert graph.discover_transitive_relationships().created == 0
    assert graph.discover_transitive_relationships(similarity_threshold=0.65).created == 1
    graph.withdraw_inferred(["semantic"])
    assert counts(graph) == (3, 1)


def test_near_pairs_are_found_among_thousands_by_clusters(graph):
    rng = np.random.default_rng(0)
    vectors = rng.standard_normal((4400, 64))
    vectors[200:400] = vectors[:200] + 0.3 * rng.standard_normal((200, 64))
    given = [{"id": f"e{at}", "embedding": row} for at, row in enumerate(vectors.tolist())]
    for first in range(0, len(given), 1000):
        graph.add_entities(given[first : first + 1000])
    facts = graph.discover_relationships(limit=1000).facts
    found = {frozenset((each.source, each.target)) for each in facts}
    assert found <= {frozenset((f"e{at}", f"e{at + 200}")) for at in range(200)}
    assert len(found) >= 190


def test_an_entity_is_found_by_its_observations_while_they_last(either):
    either.add_entities([{"name": name} for name in ("Ada", "Bo", "Cy")])
    either.add_entities([{"name": "Di", "summary": "Sells honey"}])

    def best():
        return [node.name for node in either.search_memory_nodes("keeps bees for honey").nodes][:1]

    assert best() == ["Di"]
    either.remember("Keeps bees for honey.", id="m", about=["Bo"], tags=["x"])
    assert best() == ["Bo"]
    either.delete_memory("m")
    assert best() == ["Di"]


@pytest.fixture
def notes(graph):
    graph.remember("Portal depends on Shop. Shop depends on Postgres.", tags=["design"])
    summary = "A quick cache of keys and values held in memory for web services"
    graph.add_entities([{"name": name, "summary": summary} for name in ("Redis", "Valkey")])


def test_enriching_runs_everything_and_a_second_time_adds_nothing(graph, notes):
    enriched = graph.enrich()
    assert enriched.created_by_method == {"pattern": 2, "semantic": 1, "transitive": 1}
    assert graph.relationship_stats().by_method == enriched.created_by_method | {
        "manual": 0,
        "import": 0,
    }
    version = graph.system_status().version
    assert (graph.enrich().created, graph.system_status().version) == (0, version)
    assert graph.withdraw_inferred(["pattern", "semantic", "transitive"]).withdrawn == 4
    assert counts(graph)[1] == 0
    assert graph.enrich().created == 4


@pytest.mark.parametrize(
    ("flags", "methods"),
    [
        ({"extract_patterns": True}, {"pattern"}),
        ({"discover": True, "transitive": True}, {"semantic", "transitive"}),
        ({"discover": False}, {"pattern", "transitive"}),
    ],
)
def test_flags_choose_the_discoveries(flags, methods, graph, notes):
    assert graph.enrich(**flags).created_by_method.keys() == methods


def test_a_dry_run_leaves_no_fact_no_entity_and_no_trace_in_an_index(graph, notes):
    assert graph.search_memory_nodes("Redis").nodes
    before = counts(graph), graph.system_status().version
    assert graph.enrich(dry_run=True).created == 3
    assert (counts(graph), graph.system_status().version) == before
    graph.add_facts([fact("Mill", "grinds", "Corn")])
    assert held(graph, "Mill") == {("Mill", "grinds", "Corn")}
    assert graph.relationship_stats().by_relation == {"grinds": 1}
    assert "Portal" not in {node.name for node in graph.search_memory_nodes("Portal").nodes}


def test_without_vectors_the_other_discoveries_still_run(plain):
    assert plain.enrich().created == 0
    plain.remember("Portal depends on Shop. Shop depends on Postgres.")
    enriched = plain.enrich()
    assert enriched.created_by_method == {"pattern": 2, "transitive": 1}
    assert "No entities were compared" in enriched.notes[0]
    with pytest.raises(ripplegraph.ModelUnavailableError):
        plain.discover_relationships()


def test_a_memory_from_after_its_end_brings_a_fact_back(plain):
    plain.remember("Shop uses Redis.", occurred_at="2026-01-01")
    plain.end_fact(plain.extract_pattern_relationships().facts[0].id, invalid_at="2026-06-01")
    assert plain.extract_pattern_relationships().created == 0
    plain.remember("Shop uses Redis again.", occurred_at="2026-10-01")
    [back] = plain.extract_pattern_relationships().facts
    assert (back.valid_at[:10], back.current) == ("2026-10-01", True)
    assert plain.check_fact("Shop", "uses", "Redis", as_of="2026-08").status != "current"
    assert plain.extract_pattern_relationships().created == 0


def test_a_known_name_does_not_split_a_longer_one_or_swallow_a_verb(plain):
    plain.add_entities([{"name": "Docker"}, {"name": "Tests"}])
    plain.remember("Shop uses Docker Compose. Checker tests Shop.")
    found = {(f.relation, f.target_name) for f in plain.extract_pattern_relationships().facts}
    assert found == {("uses", "Docker Compose"), ("tests", "Shop")}


def test_bare_ticket_numbers_are_not_alike(home):
    with ripplegraph.open(home) as graph:
        graph.add_entities(
            [{"name": each} for each in ("GP-13", "GP-14", "Postgres", "PostgreSQL")]
        )
        assert [each.source_name for each in graph.discover_relationships().facts] == ["Postgres"]


def test_a_relation_given_in_the_middle_is_refused(plain):
    with pytest.raises(ripplegraph.InvalidInputError, match="from, to, relation"):
        plain.create_relation("Shop", "depends_on", "Billing")
    assert plain.system_status().entities == 0


def test_each_of_many_memories_is_read_with_the_known_names_in_it(plain):
    names = [f"lord of ring{n}" for n in range(40)]
    plain.add_entities([{"id": each} for each in (*names, "redis")])
    plain.add_memories(
        [{"content": f"{'Well. ' * n * 5}{e} uses redis."} for n, e in enumerate(names)]
    )
    read = plain.extract_pattern_relationships().facts
    assert [(each.source, each.target) for each in read] == [(each, "redis") for each in names]
