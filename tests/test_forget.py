"""Forgetting takes all that came from a thing, and nothing else."""

import random

import pytest
from histories import NAMES, History, answers, essence, facts_seen, now
from probes import counts, fact

import ripplegraph


def triples(facts):
    return sorted((each.source_name, each.relation, each.target_name) for each in facts)


def held(graph, name, **filters):
    return triples(graph.get_node_edges(name, **filters).facts)


def test_a_fact_with_another_source_stays_and_what_the_other_had_ended_reopens(plain):
    """Case 27."""
    plain.add_facts([fact("Ada", "lives_in", "Oslo", valid_at=2020)])
    rumour = plain.remember(
        "Ada moved to Rome, and likes tea.",
        facts=[
            fact("Ada", "likes", "Tea", text="whispered"),
            fact("Ada", "lives_in", "Rome", valid_at=2024),
        ],
    )
    diary = plain.remember("Tea again.", facts=[fact("Ada", "likes", "Tea")])
    before = now()

    receipt = plain.forget(memory=rumour.memory.id)

    assert triples(receipt.facts) == [("Ada", "lives_in", "Rome")]
    assert [(each.text, each.episodes) for each in receipt.kept] == [(None, [diary.memory.id])]
    assert [(each.target_name, each.current) for each in receipt.reopened] == [("Oslo", True)]
    assert [each.name for each in receipt.entities] == ["Rome"]
    expected = [("Ada", "likes", "Tea"), ("Ada", "lives_in", "Oslo")]
    assert held(plain, "Ada") == held(plain, "Ada", known_at=before, include_invalidated=True)
    assert held(plain, "Ada") == expected
    assert plain.get_entity_edge(rumour.facts[0].id).id == receipt.kept[0].id
    with pytest.raises(ripplegraph.NotFoundError):
        plain.get_entity_edge(rumour.facts[1].id)


def test_an_ended_fact_is_not_brought_back_by_importing_its_file_again(plain, tmp_path):
    """Case 28."""
    (path := tmp_path / "team.csv").write_text("Ada,knows,Bo\nAda,knows,Cy\n")
    plain.import_file([path])
    plain.end_fact(plain.get_edges_between_nodes("Ada", "Bo").facts[0].id)
    plain.import_file([path])
    assert counts(plain) == (3, 2)
    assert held(plain, "Ada") == [("Ada", "knows", "Cy")]


def test_an_entity_takes_the_memories_about_it_and_lists_those_that_mention_it(plain):
    about = plain.remember("Prefers mornings.", about="Ada", tags=["habit"]).memory
    passing = plain.remember("Lunch with Ada and Bo.", tags=["food"]).memory
    stating = plain.remember("She hired him.", facts=[fact("Ada", "hired", "Bo")]).memory
    plain.add_facts([fact("Bo", "likes", "Tea"), fact("Countess", "owns", "Horse")])
    plain.merge_entities("Ada", ["Countess"])

    receipt = plain.forget(entity="ada")

    assert [each.id for each in receipt.memories] == [about.id]
    assert {each.id for each in receipt.mentioned_in} == {passing.id, stating.id}
    assert {each.name for each in receipt.entities} == {"Ada", "Horse", "habit"}
    assert held(plain, "Bo", include_invalidated=True) == [("Bo", "likes", "Tea")]
    assert plain.get_nodes_and_edges_by_episode([stating.id]).nodes == []
    for name in ("Ada", "Countess", "auto:countess"):
        with pytest.raises(ripplegraph.NotFoundError):
            plain.get_entity_node(name)
    assert plain.add_facts([fact("Ada", "likes", "Tea")]).facts[0].source == "auto:ada"


def test_a_tag_leaves_its_memories_and_they_stay(plain):
    memory = plain.remember("A note.", tags=["Secret", "work", "q3"]).memory
    assert plain.forget(entity="secret").memories == []
    assert plain.get_episode(memory.id).tags == ["work", "q3"]
    graph = plain.export_tag_graph()
    assert ([each.id for each in graph.nodes], len(graph.edges)) == (["q3", "work"], 1)


def test_two_tags_stay_joined_while_a_memory_has_both(plain):
    first, second = (plain.remember(text, tags=["a1", "b1"]).memory.id for text in ("x", "y"))
    [joined] = plain.get_node_edges("a1").facts
    with pytest.raises(ripplegraph.InvalidInputError, match="carry two tags"):
        plain.forget(fact=joined.id)
    plain.forget(memory=first)
    assert [each.weight for each in plain.get_node_edges("a1").facts] == [1]
    plain.forget(memory=second)
    assert counts(plain) == (0, 0)


def test_a_context_takes_what_it_said_of_entities_and_leaves_what_others_said(plain, tmp_path):
    prefixes = "@prefix x: <http://x/> . @prefix s: <http://www.w3.org/2000/01/rdf-schema#> .\n"
    files = {
        "leak": 'x:a a x:Spy; s:label "Agent A"; x:pin 1234; x:age 36, 37; x:team "red"; x:r x:b .',
        "wiki": 'x:a a x:Writer; s:label "Ada"; x:age 36 .',
    }
    plain.add_entities([{"id": "http://x/a", "properties": {"http://x/team": "red"}}])
    for name, text in files.items():
        (path := tmp_path / f"{name}.ttl").write_text(prefixes + text)
        plain.import_file([path])
    memory = plain.remember("Seen in town.", about="x:a").memory
    assert memory.about == ["Agent A"]

    receipt = plain.forget(context="leak")

    assert (receipt.facts_total, receipt.entities_total, receipt.changed_total) == (2, 2, 1)
    entity = plain.get_entity_node("x:a")
    assert (entity.name, entity.type, entity.aliases) == ("Ada", "Writer", [])
    assert entity.properties == {"http://x/team": "red", "http://x/age": 36}
    assert plain.get_episode(memory.id).about == ["Ada"]
    assert plain.system_status().contexts == ["user", "wiki"]


def test_what_a_caller_said_of_an_entity_outlasts_its_facts_until_user_is_forgotten(plain):
    given = [{"name": "Ada", "summary": "A writer."}, {"name": "Bo", "embedding": [1, 2]}]
    plain.add_entities([*given, {"id": "p3", "name": "Cy"}])
    said = plain.remember("x", facts=[fact("Ada", "knows", "Bo"), fact("Cy", "knows", "Di")])
    assert [each.name for each in plain.forget(memory=said.memory.id).entities] == ["Di"]
    assert plain.forget(context="user").entities_total == 3
    assert counts(plain) == (0, 0)


@pytest.fixture
def crm(plain, tmp_path):
    (path := tmp_path / "crm.csv").write_text("id,name,type,phone\nada@x.org,Ada L,Person,555\n")
    plain.import_file([path])


def test_what_a_caller_repeats_after_a_file_outlasts_the_file(plain, crm):
    said = {"id": "ada@x.org", "name": "Ada L", "properties": {"phone": 555, "desk": 4}}
    plain.add_entities([said])
    assert [each.name for each in plain.forget(context="crm").changed] == ["Ada L"]
    left = plain.get_entity_node("Ada L")
    assert (left.type, left.properties) == (None, said["properties"])


def test_an_entity_keeps_the_name_that_callers_know_it_by_until_they_are_forgotten(plain, crm):
    [stated] = plain.add_facts([fact("Ada L", "knows", "Bo")]).facts
    plain.forget(context="crm")
    assert held(plain, "Ada L") == [("Ada L", "knows", "Bo")]
    assert plain.get_entity_node("Ada L").properties == {}
    plain.forget(fact=stated.id)
    assert counts(plain) == (0, 0)


@pytest.mark.parametrize("keep", ["ada@x.org", "Ada", "Countess"])
def test_an_entity_of_which_nothing_is_left_leaves_its_merge(plain, crm, keep):
    plain.add_facts([fact("Ada", "knows", "Bo"), fact("Countess", "owns", "Horse")])
    plain.merge_entities(keep, list({"ada@x.org", "Ada", "Countess"} - {keep}))
    assert [each.id for each in plain.forget(context="crm").entities] == ["ada@x.org"]
    left = plain.get_entity_node("Ada")
    assert {left.name, *left.aliases} == {"Ada", "Countess"}
    assert plain.get_node_edges("Countess").total == 2


def test_a_file_called_user_is_not_taken_for_the_user(plain, tmp_path):
    plain.remember("My own note.")
    (path := tmp_path / "user.csv").write_text("id,name\nu1,Ada\n")
    assert plain.import_file([path]).contexts == ["user.csv"]
    assert plain.forget(context="user.csv").memories == []


def test_a_tag_that_was_taken_off_a_memory_goes_too(plain, tmp_path):
    plain.remember("A visit.", id="m", tags=["oncology", "health"])
    plain.update_memory("m", tags=["misc"])
    plain.forget(memory="m")
    plain.export_file(path := tmp_path / "all.jsonl")
    assert len(path.read_text().splitlines()) == 2


def test_the_receipt_points_to_what_may_be_left(plain):
    plain.remember("Hello.", thread="t")
    said = plain.remember("I am ill.", author="Zed", thread="t", facts=[fact("a", "r", "b")])
    plain.add_facts([fact("Zed", "knows", "Bo")])
    assert [each.id for each in plain.forget(entity="Zed").mentioned_in] == [said.memory.id]
    plain.delete_memory(said.memory.id)
    assert said.facts[0].id in plain.forget(thread="t").notes[0]


def test_a_search_by_a_forgotten_alias_leaves_the_history(plain, tmp_path):
    plain.add_facts([fact("Ada", "knows", "Bo")])
    (path := tmp_path / "leak.jsonl").write_text('{"name": "Ada", "aliases": ["Agent A"]}')
    plain.import_file([path])
    plain.pebble_search("Agent A", hops=1)
    plain.forget(context="leak")
    assert plain.pebble_history().total == 0


def test_a_thread_goes_and_its_neighbours_stay(plain):
    turns = [{"content": f"{thread} turn {n}", "thread": thread} for thread in "st" for n in "12"]
    plain.add_memories(turns)
    assert plain.forget(thread="s").memories_total == 2
    assert {each.memory.thread for each in plain.recall("turn").results} == {"t"}


def test_an_end_outlasts_the_claim_that_it_was_filed_on(plain):
    first = plain.remember("x", facts=[fact("Ada", "uses", "Vim", valid_at=2010)])
    plain.end_fact(first.facts[0].id, invalid_at=2020)
    plain.add_facts([fact("Ada", "uses", "Vim", valid_at=2005, context="cv")])
    plain.forget(memory=first.memory.id)
    [left] = plain.get_node_edges("Ada", include_invalidated=True).facts
    assert (left.valid_at[:4], left.invalid_at[:4], left.contexts) == ("2005", "2020", ["cv"])


def test_a_derived_fact_goes_with_its_premise_unless_that_has_another_source(plain):
    first = plain.remember("x", facts=[fact("a", "depends_on", "b")]).memory
    second = plain.remember("y", facts=[fact("a", "depends_on", "b", confidence=0.9)]).memory
    plain.add_facts([fact("b", "depends_on", "c")])
    plain.discover_transitive_relationships()

    def derived():
        filters = {"methods": ["transitive"], "include_invalidated": True}
        return [each.confidence for each in plain.get_node_edges("c", **filters).facts]

    plain.forget(memory=first.id)
    assert derived() == [0.9]
    plain.forget(memory=second.id)
    assert derived() == []


def test_a_deleted_memorys_facts_can_still_be_forgotten(plain):
    said = plain.remember("x", facts=[fact("Ada", "fears", "Moths")])
    plain.delete_memory(said.memory.id)
    with pytest.raises(ripplegraph.NotFoundError, match="`fact` forgets each"):
        plain.forget(memory=said.memory.id)
    [retracted] = plain.changes("2000", clock="record").retracted
    plain.forget(fact=retracted.id)
    assert plain.changes("2000", clock="record").retracted == []


def test_only_the_searches_that_met_it_leave_the_history(plain):
    plain.add_facts([fact("Ada", "knows", "Bo"), fact("Bo", "knows", "Cy"), fact("Cy", "r", "Di")])
    for start in ("Ada", "Bo", "Di"):
        plain.pebble_search(start, hops=1)
    plain.forget(entity="Ada")
    history = plain.pebble_history()
    assert ([each.start_label for each in history.searches], history.total) == (["Di"], 1)


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        ({}, "exactly one"),
        ({"memory": "m", "thread": "t"}, "exactly one"),
        ({"context": "maill"}, "Did you mean 'mail'"),
        ({"thread": "t"}, "No memory is in the thread"),
        ({"entity": "Adda"}, "Did you mean"),
        ({"fact": "fact:9"}, "No fact has the id"),
    ],
)
def test_a_wrong_name_forgets_nothing(plain, arguments, complaint):
    plain.add_facts([fact("Ada", "knows", "Bo", context="mail")])
    with pytest.raises(ripplegraph.Error, match=complaint):
        plain.forget(**arguments)
    assert counts(plain) == (2, 1)


def in_merges(graph, ids):
    return {id for id in ids if graph.get_entity_node(id).aliases}


@pytest.mark.parametrize("seed", [0, 1, 2, 3, 30, 35])
def test_a_preview_changes_nothing_and_tells_what_then_goes(plain, home, tmp_path, seed):
    history, rng = History(plain, seed, tmp_path).write(50), random.Random(seed)
    for target in ({"context": "mail"}, {"entity": rng.choice(NAMES[:3])}, {"context": "user"}):
        before, status = answers(plain, history), plain.system_status()
        try:
            preview = plain.call("forget", target | {"dry_run": True})
        except (ripplegraph.NotFoundError, ripplegraph.AmbiguousError):
            continue
        assert answers(plain, history) == before
        merged = in_merges(plain, [each["id"] for each in preview["entities"]])
        receipt = plain.call("forget", target)
        same = preview.keys() - {"dry_run", "kept", "reopened"}
        assert {key: receipt[key] for key in same} == {key: preview[key] for key in same}
        after = plain.system_status()
        assert status.memories - after.memories == receipt["memories_total"]
        # An entity that was merged into another did not count by itself.
        parts = sum(each["id"] in merged for each in receipt["entities"])
        assert 0 <= receipt["entities_total"] - (status.entities - after.entities) <= parts
        with ripplegraph.open(home, embedder="none") as fresh:
            past = {"known_at": rng.choice(history.moments), "include_invalidated": True}
            assert facts_seen(fresh, **past) == facts_seen(plain, **past)
            assert answers(fresh, history) == answers(plain, history)


@pytest.mark.parametrize("seed", range(8))
def test_forgetting_a_context_is_as_if_it_had_never_spoken(plain, home, tmp_path, seed):
    history, rng = History(plain, seed, tmp_path), random.Random(seed)
    with ripplegraph.open(home, "never", embedder="none") as never:
        for serial in range(40):
            said = history.fact() | {"valid_at": rng.randint(2000, 2010), "invalid_at": None}
            said["context"] = context = rng.choice(["mail", "wiki"])
            memory = {"id": str(serial), "context": context, "tags": rng.sample("abcdefgh", 2)}
            for graph in (plain, never)[: 1 + (context == "wiki")]:
                graph.remember("Said.", facts=[said], **memory)
        plain.forget(context="mail")
        assert essence(plain) == essence(never)
        assert counts(plain) == counts(never)
        assert plain.list_tags().tags == never.list_tags().tags


def test_a_dropped_space_starts_afresh_and_no_other_is_touched(plain, home):
    plain.remember("Mine.", facts=[fact("Ada", "knows", "Bo")])
    with ripplegraph.open(home, "scratch", embedder="none") as scratch:
        scratch.remember("Theirs.", facts=[fact("Cy", "knows", "Di")])
        scratch.pebble_search("Cy", hops=1)
        with pytest.raises(ripplegraph.InvalidInputError, match="The space in use is 'scratch'"):
            scratch.drop_space("default")
        preview = scratch.drop_space("scratch", dry_run=True)
        assert (preview.entities, preview.facts, preview.memories) == (2, 1, 1)
        assert scratch.drop_space("scratch").facts == 1
        with pytest.raises(ripplegraph.NotFoundError):
            scratch.drop_space("scratch")
        scratch.add_facts([fact("Eve", "likes", "Tea")])
        assert (counts(scratch), scratch.pebble_history().total) == ((2, 1), 0)
        assert held(scratch, "Eve") == [("Eve", "likes", "Tea")]
    assert held(plain, "Ada") == [("Ada", "knows", "Bo")]


def test_a_derived_claim_does_not_stand_in_for_a_forgotten_premise(plain):
    plain.add_facts([fact("a", "depends_on", "b"), fact("b", "depends_on", "c")])
    plain.discover_transitive_relationships()
    plain.add_facts([fact("a", "depends_on", "c", context="mail"), fact("c", "depends_on", "d")])
    plain.discover_transitive_relationships(max_depth=2)
    removed = plain.forget(context="mail").facts
    assert [each.target_name for each in removed] == ["d"]


def test_a_context_is_listed_for_as_long_as_a_memory_has_it(plain):
    plain.remember("Rain.", id="rain", context="diary")
    plain.remember("Milk.", id="milk", context="errands")
    assert plain.system_status().contexts == ["diary", "errands"]
    plain.forget(memory="milk")
    assert plain.system_status().contexts == ["diary"]
