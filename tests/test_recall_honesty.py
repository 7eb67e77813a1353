import pytest
from probes import fact, recalled

CHORES = ["Bought milk", "Went for a run", "Fixed the login bug", "Kafka is overkill for us"]


@pytest.mark.parametrize("query", ["Tom Berg", "Tom", "what do I know about Tom Berg?"])
def test_an_observation_is_found_by_the_name_of_its_entity(either, query):
    either.add_memories([{"content": text} for text in CHORES])
    either.remember("Is on parental leave until April", id="leave", about="Tom Berg")
    found = either.recall(query)
    assert (found.results[0].memory.id, found.results[0].memory.about) == ("leave", ["Tom Berg"])
    assert found.matches_well or "know" in query


def test_a_new_about_replaces_the_old(plain):
    def observations(name):
        return [each.id for each in plain.get_episodes_for_entity(name).memories]

    plain.remember("Prefers tea", id="tea", about="Priay")
    plain.remember("Prefers tea", id="tea", about="Priya")
    assert (observations("Priay"), observations("Priya")) == ([], ["tea"])
    assert plain.update_memory("tea", title="Drinks").about == ["Priya"]
    assert observations("Priya") == ["tea"]
    plain.update_memory("tea", about="Bo")
    assert (recalled(plain, "Priya"), recalled(plain, "Bo")) == ([], ["tea"])
    assert [each.name for each in plain.search_memory_nodes("tea").nodes] == ["Bo"]
    assert plain.update_memory("tea", clear="about").about == observations("Bo") == []


@pytest.mark.parametrize("query", ["race", "where does Priya live?", "the", "is GP-86 open?"])
def test_facts_of_other_things_are_left_out(either, query):
    either.add_facts([fact("Ada", "lives_in", "Berlin"), fact("GP-860", "has_status", "Closed")])
    either.remember("Bought milk")
    found = either.recall(query)
    assert (found.facts, found.matches_well) == ([], False)


def test_a_relation_alone_finds_its_facts(either):
    either.add_facts([fact("GP-1", "blocks", "GP-2"), fact("Ada", "lives_in", "Berlin")])
    assert [each.relation for each in either.recall("what is blocked?").facts] == ["blocks"]


def test_an_identifier_that_no_memory_has_is_no_good_match(either):
    either.remember("GP-86 was a race in the cache")
    found = either.recall("what caused GP-99?")
    assert not found.matches_well
    assert "No memory has GP-99 in it." in found.notes
    assert either.recall("what caused GP-86?").matches_well


def test_a_small_budget_keeps_the_sentence_that_matched(plain):
    sentence = "The fire assembly point is the north car park. "
    plain.remember(
        "The committee approved the numbers. " * 70 + sentence + "Lunch is at noon. " * 70
    )
    [found] = plain.recall("fire assembly point", max_tokens=20).results
    assert found.memory.content.startswith(sentence)


def test_a_past_time_in_the_query_is_pointed_out_beside_current_facts(plain):
    plain.add_facts([fact("Ada", "reports_to", "Cy", valid_at="2026-03")])
    assert "as_of=2023-12-31" in plain.recall("who did Ada report to in 2023?").notes[0]
    assert plain.recall("who does Ada report to?").notes == []


def test_the_day_asked_about_beats_the_day_after(either):
    either.add_memories([{"content": text, "occurred_at": "2026-05-24T08:00"} for text in CHORES])
    either.remember("Saw the dentist", id="dentist", occurred_at="2026-05-23T10:00")
    assert recalled(either, "what did I do yesterday?", asked_at="2026-05-24T12:00")[0] == "dentist"


def test_a_long_memory_with_many_facts_is_filtered_by_its_tags_in_every_part(plain):
    facts = [fact("Hub", "has", f"Part {n}") for n in range(300)]
    plain.remember("Nothing much. " * 500 + "The key is blue.", id="m", tags="safe", facts=facts)
    assert recalled(plain, "blue key", tags="safe") == recalled(plain, "Part 299") == ["m"]


def test_a_memory_whose_fact_has_ended_is_pointed_out(plain):
    blocks = [fact("GP-1", "blocks", "Launch", valid_at="2024")]
    [stated] = plain.remember("GP-1 blocks Launch", id="m", facts=blocks).facts
    assert plain.recall("what blocks Launch?").notes == []
    plain.end_fact(stated.id, invalid_at="2025-03-01")
    note = f"m is out of date: GP-1 blocks Launch ({stated.id}) ended 2025-03-01."
    assert plain.recall("what blocks Launch?").notes == [note]
    assert plain.recall("what blocks Launch?", as_of="2024-06").notes == []


def test_a_centred_search_says_when_nothing_touches_the_centre(plain):
    ended = fact("GP-1", "blocks", "Launch", valid_at="2020", invalid_at="2021")
    plain.add_facts([ended, fact("GP-5", "blocks", "Beta")])
    found = plain.search_memory_facts("what blocks", center_node_id="Launch", edge_type="blocks")
    assert found.notes[0] == "None of these touches Launch."
    assert "include_invalidated" in " ".join(found.notes)


def test_overwriting_a_memory_says_so(plain):
    assert plain.remember("Billing uses Redis", id="m").notes == []
    assert "replaced the text of m" in plain.remember("Billing uses Kafka", id="m").notes[0]
