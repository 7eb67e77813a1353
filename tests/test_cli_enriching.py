import re

import pytest
from probes import fact

READ = "Portal ─depends_on→ Shop  #  pattern, confidence 0.75: “Portal depends on Shop.”"
IMPLIED = "Portal ─depends_on→ Postgres  #  transitive, confidence 0.56: follows from # + #"
GUESSED = (
    "Redis ─very_similar_to→ Valkey  #  semantic, confidence 0.95: similarity 0.99. "
    "They are alike in meaning."
)


@pytest.fixture
def run(run, no_embedder):
    return lambda line: re.sub(r"fact:\d+", "#", run(line)).splitlines()


@pytest.fixture
def notes(plain):
    plain.remember("Portal depends on Shop. Shop depends on Postgres.", id="m", tags=["design"])
    plain.add_entities(
        [{"name": "Redis", "embedding": [1, 0]}, {"name": "Valkey", "embedding": [7, 1]}]
    )


def test_enrich_lists_each_fact_with_its_method_confidence_and_evidence(run, notes):
    shown = run("enrich --extract-patterns --transitive --discover")
    assert shown[0] == "Inferred 4 facts   pattern 2 · semantic 1 · transitive 1"
    assert {READ, GUESSED, IMPLIED} < {line.strip() for line in shown}
    assert run("enrich") == ["Inferred 0 facts   pattern 0 · semantic 0 · transitive 0 · 4 skipped"]


@pytest.mark.parametrize(
    "line",
    [
        "get-node-edges Portal",
        "check-fact Portal depends_on Shop",
        "trace Portal",
        "find-path Portal Shop",
        "search-memory-facts Portal",
        "changes 2000 --clock record",
    ],
)
def test_an_inferred_fact_shows_its_grounds_once_wherever_it_is_printed(line, run, notes):
    run("enrich --extract-patterns")
    shown = "\n".join(run(line))
    assert READ.partition("#")[2] in shown
    assert shown.count("Portal depends on Shop.") == 1


def test_each_discovery_can_be_rehearsed_run_and_withdrawn(run, notes):
    assert run("extract-pattern-relationships --dry-run --limit 1") == [
        "Would infer 2 facts",
        f"  {READ}",
        "  1 of 2; see --limit",
        "3 new entities  Portal",
        "A dry run: nothing changed.",
    ]
    assert run("extract-pattern-relationships")[-1] == "3 new entities  Portal · Shop · Postgres"
    assert run("discover-relationships") == ["Inferred 1 fact", f"  {GUESSED}"]
    assert run("discover-transitive-relationships") == ["Inferred 1 fact", f"  {IMPLIED}"]
    assert run("withdraw-inferred semantic --dry-run")[0] == "Would withdraw 1 fact"
    assert run("withdraw-inferred semantic transitive") == ["Withdrew 2 facts"]


def test_an_offered_end_comes_with_a_command_that_works(run, plain):
    [stated] = plain.add_facts([fact("Shop", "uses", "Redis")]).facts
    plain.remember("Shop no longer uses Redis.", id="m", occurred_at="2024-05-01")
    *shown, offer = run("extract-pattern-relationships")
    assert shown[1:] == [
        "May have ended",
        "  Shop ─uses→ Redis  #",
        "    “Shop no longer uses Redis.”  m",
    ]
    command = offer.partition(": ")[2].replace("#", stated.id)
    assert run(command) == ["Shop ─uses→ Redis  until 2024-05-01  #  ended"]


def test_create_relation_takes_a_word_or_a_number(run):
    assert run("create-relation Shop Redis uses --confidence high") == [
        "Stated",
        "  Shop ─uses→ Redis  confidence 0.95  #",
        "2 new entities  Shop · Redis",
    ]
    assert "confidence 0.4" in run("create-relation Shop Kafka uses --confidence 0.4")[1]


def test_a_merge_says_what_it_ended_and_how_to_undo_it(run, plain):
    plain.add_entities([{"id": "a", "name": "Ada"}, {"id": "b", "name": "A. Byron"}])
    homes = [("a", "Paris", 2020), ("b", "London", 2022)]
    plain.add_facts([fact(who, "lives_in", where, valid_at=at) for who, where, at in homes])
    ended = "  Ada ─lives_in→ Paris  from 2020-01-01 until 2022-01-01  #  ended"
    assert run("merge-entities a b --dry-run")[2:] == [
        "Would end",
        ended,
        "A dry run: nothing changed.",
    ]
    *shown, undo = run("merge-entities a b")
    assert shown == ["Merged into", "  Ada  a  also A. Byron", "Ended", ended]
    parted = run(undo.partition(": ")[2])
    assert parted[:4] == ["Parted", "  Ada  a", "  A. Byron  b", "Reopened"]


def test_statistics_are_a_short_table(run, plain):
    assert run("relationship-stats")[0] == "0 entities, 0 facts"
    plain.add_facts([fact("a", "uses", "b"), fact("a", "uses", "c"), fact("d", "knows", "e")])
    assert run("relationship-stats") == [
        "5 entities, 3 facts",
        "  by method         manual 3",
        "  by confidence     high 3",
        "  facts per entity  0.60, at most 2",
        "  components        2, the largest of 3",
        "  isolated          0",
        "  with vectors      0%",
        "2 relations",
        "  uses   2  " + "█" * 24,
        "  knows  1  " + "█" * 12,
    ]
