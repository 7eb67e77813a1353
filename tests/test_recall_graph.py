"""What a recall draws from the graph: related memories, facts, and mentions of entities."""

import pytest
from probes import fact, recalled

CHORES = ["Water the ferns", "Oil the hinge", "Book the dentist", "Tune the piano", "Buy stamps"]


def add_chores(graph, **fields):
    graph.add_memories([{"content": f"{each} {n}", **fields} for each in CHORES for n in range(6)])


def related(graph, query, **options):
    return {each.memory.id: each for each in graph.recall(query, **options).related}


def targets(graph, query, **options):
    return [each.target_name for each in graph.recall(query, **options).facts]


def mentions(graph, entity):
    return [each.id for each in graph.get_episodes_for_entity(entity).memories]


def test_deployment_surfaces_what_is_tagged_docker_or_ci_cd(either):
    add_chores(either, tags=["home"])
    either.remember("Deployment is on Fridays.", id="it", tags=["deployment", "docker", "CI/CD"])
    either.remember("Base images are pinned by digest.", id="images", tags=["docker"])
    either.remember("Runners have four cores.", id="runners", tags=["ci/cd"])
    assert recalled(either, "deployment", top_k=1) == ["it"]
    found = related(either, "deployment", top_k=1)
    assert {key: each.via[-1] for key, each in found.items()} == {
        "images": "tag:docker",
        "runners": "tag:ci/cd",
    }
    assert "tagged docker" in found["images"].reason
    assert "tagged CI/CD" in found["runners"].reason
    assert related(either, "deployment", top_k=1, expand=False) == {}

    wide = either.recall("deployment")
    shown = [each.memory.id for each in wide.results + wide.related]
    assert {"it", "images", "runners"} <= set(shown)
    assert len(shown) == len(set(shown))


def test_a_tag_that_is_on_everything_counts_for_little(plain):
    add_chores(plain, tags=["note"])
    plain.remember("Releases are on Fridays.", tags=["note", "docker"])
    plain.remember("Base images are pinned.", id="images", tags=["note", "docker"])
    assert list(related(plain, "releases", top_k=1)) == ["images"]


def test_related_memories_are_ranked_bounded_and_counted(plain):
    add_chores(plain)
    plain.remember("Releases are on Fridays.", tags=["docker", "helm"])
    plain.remember("Charts pin their images.", id="both", tags=["docker", "helm"])
    plain.add_memories([{"content": f"Layer {n}", "tags": ["docker"]} for n in range(7)])
    found = plain.recall("releases", top_k=1)
    scores = [each.score for each in found.related]
    assert (found.related[0].memory.id, scores) == ("both", sorted(scores, reverse=True))
    assert len(found.related) < found.related_total == 8


def test_a_related_memory_may_be_reached_over_a_fact_while_it_holds(plain):
    add_chores(plain)
    [link] = plain.add_facts([fact("Billing", "depends_on", "Postgres", valid_at="2020")]).facts
    plain.remember("Invoices were late.", about="Billing")
    plain.remember("Vacuum runs nightly.", id="vacuum", about="Postgres")
    found = related(plain, "invoices")["vacuum"]
    assert "Billing depends_on Postgres" in found.reason
    assert found.via == [link.source, link.target]
    plain.end_fact(link.id, invalid_at="2023")
    assert related(plain, "invoices") == {}
    assert list(related(plain, "invoices", as_of="2022")) == ["vacuum"]


def test_that_two_tags_occur_together_is_no_answer(plain):
    plain.remember("Pinned", tags=["docker", "helm"], facts=[fact("Kiln", "made_of", "Brick")])
    assert targets(plain, "docker co occurs with helm") == []


@pytest.mark.parametrize("is_entity_first", [True, False])
def test_a_memory_links_to_the_entities_it_mentions_whichever_came_first(plain, is_entity_first):
    entity = {"id": "emp-7", "name": "Ada Lovelace", "aliases": ["the Countess", "阿达"]}
    texts = {
        "name": "We met ADA LOVELACE, at last.",
        "owner": "Ada Lovelace's notes are long.",
        "alias": "Tea with the Countess.",
        "id": "Paid emp-7 today.",
        "chinese": "明天和阿达开会",
        "deep": "Nothing much went on. " * 500 + "Then (Ada Lovelace) came.",
        "apart": "Ada bought some lovelace.",
    }
    if is_entity_first:
        plain.add_entities([entity])
    plain.add_memories([{"id": key, "content": text} for key, text in texts.items()])
    plain.remember("A portrait.", id="title", title="Ada Lovelace")
    plain.add_entities([entity])
    expected = {*texts, "title"} - {"apart"}
    assert set(mentions(plain, "emp-7")) == expected
    for key in [*texts, "title"]:
        nodes = plain.get_nodes_and_edges_by_episode(key).nodes
        assert [each.id for each in nodes] == ["emp-7"] * (key in expected)


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("We go to the shop.", set()),
        ("It is written in Go.", {"Go"}),
        ("JavaScript is everywhere.", set()),
        ("Both C++ and Java, but not C#.", {"C++", "Java"}),
        ("Flew to New York.", {"New York"}),
        ("York is older than New York.", {"York", "New York"}),
        ("Booked Room 102.", set()),
        ("We watched the Office.", {"The Office"}),
        ("We went to the office.", set()),
    ],
)
def test_a_mention_is_a_whole_name(plain, text, named):
    names = ["Go", "Java", "C", "C++", "York", "New York", "Room 101", "The Office"]
    plain.add_entities([{"name": name} for name in names])
    plain.remember(text, id="m")
    assert {each.name for each in plain.get_nodes_and_edges_by_episode("m").nodes} == named
    assert {name for name in names if mentions(plain, name)} == named


def test_a_mention_follows_the_text_as_it_is_edited(plain):
    plain.add_entities([{"name": "Ada"}, {"name": "Grace"}])
    plain.remember("Ask Ada.", id="m")
    assert mentions(plain, "Ada") == ["m"]
    plain.update_memory("m", content="Ask Grace.")
    assert (mentions(plain, "Ada"), mentions(plain, "Grace")) == ([], ["m"])
    plain.delete_memory("m")
    assert mentions(plain, "Grace") == []


def test_a_query_by_one_name_finds_a_memory_that_uses_another(plain):
    add_chores(plain)
    plain.remember("K8s was upgraded.", id="m")
    assert recalled(plain, "Kubernetes") == []
    plain.add_entities([{"name": "Kubernetes", "aliases": ["k8s"]}])
    assert recalled(plain, "Kubernetes") == ["m"]


def test_a_tag_that_is_on_everything_leads_to_no_other_tag(plain):
    add_chores(plain, tags=["note"])
    plain.add_memories([{"content": f"Layer {n}", "tags": ["note", "docker"]} for n in range(2)])
    assert related(plain, "ferns", top_k=6) == {}


def test_the_facts_of_a_recall_are_those_that_hold(either):
    either.add_facts(
        [
            fact("Ada", "reports_to", "Bo", valid_at="2022"),
            fact("Ada", "reports_to", "Cy", valid_at="2024"),
            fact("Ada", "reports_to", "Di", valid_at="2999"),
            fact("Kiln", "made_of", "Brick"),
        ]
    )
    query = "who does Ada report to"
    assert targets(either, query) == ["Cy"]
    assert targets(either, query, as_of="2023") == ["Bo"]
    assert targets(either, query, as_of="2021") == targets(either, query, known_at="2001") == []
    assert targets(either, query, contexts="elsewhere") == []
    assert sorted(targets(either, query, include_invalidated=True)) == ["Bo", "Cy", "Di"]


def test_many_facts_are_cut_and_say_so(plain):
    plain.add_facts([fact("Shop", "uses", f"Library {n}") for n in range(60)])
    found = plain.recall("what does the shop use")
    assert (len(found.facts), found.has_more_facts) == (10, True)
    assert 0 < len(plain.recall("what does the shop use", max_tokens=20).facts) < 10


def test_a_property_that_the_query_asks_for_is_given(either):
    properties = {"Job Title": "Designer", "Desk": 12, "Nair family": "large"}
    either.add_entities([{"name": "Priya Nair", "properties": properties}])
    answer = either.recall("what is Priya Nair's job title?")
    assert answer.matches_well
    assert answer.notes == ['Priya Nair has the property Job Title: "Designer".']
    answer = either.recall("where was Priya Nair born?")
    assert not answer.matches_well
    assert "search_memory_nodes finds entities" in answer.notes[0]
