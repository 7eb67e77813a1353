import pytest
from probes import counts, fact

from ripplegraph import InvalidInputError, NotFoundError


def contents(graph, entity, **paging):
    return [each.content for each in graph.get_episodes_for_entity(entity, **paging).memories]


def test_a_memory_is_kept_word_for_word_with_its_fields(graph):
    fields = {"title": "Note", "author": "Ada", "thread": "t", "tags": ["a"], "importance": 0.9}
    fields |= {"content": "  Zoë said:\r\n\t北京 ", "metadata": {"n": [1]}, "context": "chat"}
    stored = graph.remember(**fields, occurred_at="2024-03-01T09:00+01:00").memory
    assert graph.get_episode(stored.id) == stored
    assert stored.model_dump(include=set(fields)) == fields
    assert stored.occurred_at == "2024-03-01T08:00:00+00:00"


def test_a_fact_cites_every_memory_that_states_it(graph):
    said = [
        graph.remember(text, context=text, facts=[fact("Ada", "uses", "Vim", confidence=sure)])
        for text, sure in (("chat", "high"), ("wiki", "low"))
    ]
    [found] = graph.get_node_edges("Ada", contexts="wiki").facts
    assert found.episodes == [each.memory.id for each in said]
    assert (found.contexts, found.confidence) == (["chat", "wiki"], 0.95)


def test_only_a_change_starts_when_its_memory_occurred(graph):
    facts = [
        fact("Ada", "lives_in", "Oslo"),
        fact("Ada", "uses", "Vim", replaces="Nano"),
        fact("Ada", "reports_to", "Bo", valid_at="2019"),
        fact("Ada", "likes", "tea"),
    ]
    stated = graph.remember("News", occurred_at="2021", facts=facts).facts
    assert [each.valid_at and each.valid_at[:4] for each in stated] == [
        "2021",
        "2021",
        "2019",
        None,
    ]


def test_an_old_memory_that_arrives_late_does_not_displace_the_present(graph):
    graph.remember("Rome", occurred_at="2024", facts=[fact("Ada", "lives_in", "Rome")])
    late = graph.remember("Oslo", occurred_at="2020", facts=[fact("Ada", "lives_in", "Oslo")])
    assert (late.facts[0].current, late.other_values[0].target_name) == (False, "Rome")


@pytest.mark.parametrize(("thread", "kept"), [(None, 1), ("chat", 3)])
def test_a_repeated_memory_is_one_except_in_a_thread(graph, thread, kept):
    for _ in range(3):
        graph.remember("Yes", thread=thread, occurred_at="2024", facts=[fact("A", "uses", "B")])
    assert (graph.system_status().memories, counts(graph)) == (kept, (2, 1))


def test_a_known_id_updates_what_is_given_and_keeps_the_rest(graph):
    graph.remember("Draft", id="m", author="Ada", about="Shop", occurred_at="2020")
    graph.remember("Other", about="Shop", occurred_at="2021")
    assert graph.remember("Final", id="m", occurred_at="2022").memory.author == "Ada"
    assert contents(graph, "Shop") == ["Final", "Other"]


@pytest.mark.parametrize(
    "arguments",
    [{"content": " \n"}, {"facts": [fact("A", "uses", "B", valid_at="2020", invalid_at="2019")]}],
)
def test_a_refused_memory_leaves_nothing(graph, arguments):
    with pytest.raises(InvalidInputError):
        graph.remember(**{"content": "Text", "about": "Ada"} | arguments)
    assert (graph.system_status().memories, counts(graph)) == (0, (0, 0))


def test_the_memories_of_an_entity_are_paged_latest_first(graph):
    assert [
        e.name for e in graph.remember("b", occurred_at="2021", about="Ada").created_entities
    ] == ["Ada"]
    graph.remember("c", occurred_at="2022", facts=[fact("Bo", "knows", "Ada")])
    graph.remember("a", occurred_at="2020", about=["Ada", "ada"])
    graph.remember("unrelated", about="Bo")
    assert contents(graph, "Ada") == [*"cba"]
    assert contents(graph, "Ada", last_n=1, offset=1) == ["b"]
    assert [graph.get_episodes_for_entity("Ada", last_n=n).has_more for n in (2, 3)] == [
        True,
        False,
    ]


def test_a_memory_leads_to_its_entities_and_to_its_facts_that_hold(graph):
    facts = [fact("Ada", "uses", "Vim"), fact("Ada", "uses", "Nano", invalid_at="2020")]
    graph.remember("Editors", id="m", about="Tools", facts=facts)
    graph.remember("Other", facts=[fact("Ada", "uses", "Git")])
    found = graph.get_nodes_and_edges_by_episode("m")
    assert {node.name for node in found.nodes} == {"Tools", "Ada", "Vim", "Nano"}
    assert [each.target_name for each in found.facts] == ["Vim"]
    assert "include_invalidated" in found.notes[0]
    assert graph.get_nodes_and_edges_by_episode("m", include_invalidated=True).facts_total == 2
    assert graph.get_nodes_and_edges_by_episode("m", known_at="2000").facts == []


@pytest.mark.parametrize("operation", ["get_episode", "get_nodes_and_edges_by_episode"])
def test_an_unknown_memory_is_an_error(graph, operation):
    with pytest.raises(NotFoundError, match="No memory has the id 'm'"):
        getattr(graph, operation)("m")
