import pytest
from embedders import Hashing
from probes import fact, recalled

import ripplegraph
from ripplegraph import InvalidInputError, NotFoundError

FIELDS = {"title": "Note", "author": "Ada", "thread": "t", "tags": ["a"], "metadata": {"n": 1}}
FIELDS |= {"occurred_at": "2024-03-01T00:00:00+00:00"}


def listed(graph, **options):
    return [each.id for each in graph.list_memories(**options).items]


def test_a_batch_counts_what_it_added_and_what_it_changed(plain):
    plain.add_memories([{"id": "same", "content": "Same"}, {"id": "old", "content": "Old"}])
    batch = [("same", "Same"), ("old", "Newer"), ("new", "Draft"), ("new", "Final")]
    done = plain.add_memories([{"id": key, "content": text} for key, text in batch])
    assert (done.added, done.updated, done.ids) == (1, 1, [key for key, _ in batch])
    assert (recalled(plain, "draft"), recalled(plain, "final")) == ([], ["new"])


def test_a_batch_with_one_bad_memory_stores_none(plain):
    plain.add_entities([{"id": each, "name": "Li Wei"} for each in ("li1", "li2")])
    with pytest.raises(ripplegraph.Error, match=r"memories\[1\]"):
        plain.add_memories([{"content": "A", "tags": ["x"]}, {"content": "B", "about": "Li Wei"}])
    assert (listed(plain), plain.list_tags().total, recalled(plain, "A")) == ([], 0, [])


def test_memories_are_listed_by_time_and_then_in_order_of_arrival(plain):
    years = {"b": "2021", "a": "2020", "c": "2021", "d": None}
    plain.add_memories([{"id": key, "content": key, "occurred_at": years[key]} for key in years])
    assert (listed(plain), listed(plain, oldest_first=True)) == ([*"dcba"], [*"abcd"])
    page = plain.list_memories(limit=2, offset=1)
    assert ([each.id for each in page.items], page.total) == ([*"cb"], 4)


def test_an_update_changes_the_given_fields_alone(plain):
    old = plain.remember("Text", id="m", importance=0.9, **FIELDS).memory
    new = plain.update_memory("m", title="Other", importance=0)
    assert new == old.model_copy(update={"title": "Other", "importance": 0})
    assert plain.get_episode("m") == new


@pytest.mark.parametrize("field", FIELDS)
def test_an_optional_field_can_be_cleared(plain, field):
    plain.remember("Text", id="m", **FIELDS)
    cleared = plain.update_memory("m", clear=[field]).model_dump(include=set(FIELDS))
    assert not cleared.pop(field)
    assert cleared == {name: value for name, value in FIELDS.items() if name != field}
    with pytest.raises(InvalidInputError, match="Choose one"):
        plain.update_memory("m", clear=[field], **{field: FIELDS[field]})


@pytest.mark.parametrize("operation", ["update_memory", "delete_memory", "get_episode"])
def test_a_deleted_memory_is_unknown(plain, operation):
    plain.remember("Text", id="m")
    plain.delete_memory("m")
    with pytest.raises(NotFoundError, match="No memory has the id 'm'"):
        plain.call(operation, {"id": "m"})
    assert plain.system_status().memories == 0


@pytest.mark.parametrize("padding", ["", "Filler goes here. " * 200], ids=["short", "long"])
@pytest.mark.parametrize("edit", ["update", "remember", "delete"])
def test_old_text_is_found_by_no_channel_in_any_reader(home, edit, padding):
    def secret_or_not(texts):
        return [[1, 0] if "walrus" in text or "tusks" in text else [0, 1] for text in texts]

    def finds_it(graph):
        by_word, by_meaning = graph.recall("walrus"), graph.recall("tusks")
        assert by_word.matches_well == by_meaning.matches_well
        assert by_word.matches_well == any("keyword" in r.channels for r in by_word.results)
        return by_meaning.matches_well

    with (
        ripplegraph.open(home, embedder=secret_or_not) as writer,
        ripplegraph.open(home, embedder=secret_or_not) as reader,
    ):
        writer.add_memories([{"content": f"Other {n}"} for n in range(5)])
        writer.remember(f"{padding}The walrus sleeps.", id="m")
        assert (finds_it(writer), finds_it(reader)) == (True, True)
        if edit == "delete":
            writer.delete_memory("m")
        elif edit == "update":
            writer.update_memory("m", content="The heron wakes.")
        else:
            writer.remember("The heron wakes.", id="m")
        assert (finds_it(reader), finds_it(writer)) == (False, False)
        assert ("m" in recalled(reader, "heron")[:1]) == (edit != "delete")
    with ripplegraph.open(home, embedder=secret_or_not) as reopened:
        assert not finds_it(reopened)
        assert reopened.system_status().pending_embeddings["memories"] == 0


def test_only_a_change_of_wording_is_embedded_again(home):
    with ripplegraph.open(home, embedder=(model := Hashing())) as graph:
        graph.remember("The walrus sleeps.", id="m")
        graph.recall("x")
        graph.update_memory("m", tags=["zoo"], importance=1, thread="t", occurred_at="2020")
        assert graph.recall("walrus").results[0].channels == ["vector", "keyword"]
        assert sum("sleeps" in text for text in model.seen) == 1


def test_a_changed_title_author_thread_or_time_takes_effect_at_once(plain):
    plain.remember("Text", id="m", title="Iceland", author="Sigrid", thread="a", occurred_at="2020")
    assert recalled(plain, "Iceland", thread="a", before="2021") == ["m"]
    plain.update_memory("m", thread="b", occurred_at="2022")
    assert recalled(plain, "text", thread="a") == recalled(plain, "text", before="2021") == []
    assert recalled(plain, "text", thread="b", after="2022") == ["m"]
    plain.update_memory("m", title="Norway", clear=["author"])
    assert (recalled(plain, "Iceland Sigrid"), recalled(plain, "Norway")) == ([], ["m"])


@pytest.mark.parametrize("edit", [None, {"thread": "other"}, {"occurred_at": "2030"}])
def test_a_thread_closes_up_when_turns_leave_their_place(plain, edit):
    turns = {"q": "Where was the holiday?", **{f"x{n}": f"Hm {n}" for n in range(4)}, "a": "Lisbon"}
    turns |= {f"y{n}": f"Bye {n}" for n in range(4)}
    plain.add_memories([{"id": key, "content": turns[key], "thread": "t"} for key in turns])
    assert "a" not in recalled(plain, "holiday")
    for key in ("x0", "x1", "x2", "x3"):
        plain.update_memory(key, **edit) if edit else plain.delete_memory(key)
    found = recalled(plain, "holiday")
    assert "a" in found
    assert not any(key.startswith("x") for key in found)


def test_a_late_turn_takes_its_place_in_the_thread_by_time(plain):
    plain.remember("Where was the holiday?", thread="t", occurred_at="2020-01-01")
    plain.add_memories([{"content": "Hm", "thread": "t", "occurred_at": "2021"}] * 5)
    plain.recall("holiday")
    plain.remember("Lisbon", id="a", thread="t", occurred_at="2020-01-02")
    assert "a" in recalled(plain, "holiday")


def test_storing_a_text_again_does_not_undo_an_edit_of_it(plain):
    first = plain.remember("Draft").memory.id
    plain.update_memory(first, content="Final")
    second = plain.remember("Draft").memory.id
    assert plain.remember("Draft").memory.id == second != first
    assert plain.get_episode(first).content == "Final"


def test_deleting_retracts_the_facts_that_rest_on_the_memory_alone(plain):
    shared = fact("Ada", "uses", "Vim")
    plain.remember("Oslo", id="a", occurred_at="2020", facts=[fact("Ada", "lives_in", "Oslo")])
    plain.remember("Editor", id="b", facts=[shared])
    plain.remember("Rome", id="c", facts=[fact("Ada", "lives_in", "Rome"), shared])
    done = plain.delete_memory("c")
    assert [each.target_name for each in done.retracted] == ["Rome"]
    assert [each.target_name for each in done.reopened] == ["Oslo"]
    left = plain.get_node_edges("Ada").facts
    assert {each.target_name: each.episodes for each in left} == {"Oslo": ["a"], "Vim": ["b"]}
    assert [each.target_name for each in plain.recall("Ada lives in").facts][:1] == ["Oslo"]
    assert {each.id for each in plain.get_episodes_for_entity("Ada").memories} == {"a", "b"}


def test_history_can_be_read_after_its_evidence_is_deleted(plain):
    [stated] = plain.remember("Vim", id="m", facts=[fact("Ada", "uses", "Vim")]).facts
    plain.delete_memory("m")
    found = plain.get_entity_edge(stated.id)
    assert (found.retracted, found.episodes) == (True, [])
    assert plain.get_node_edges("Ada", known_at=stated.created_at).facts[0].episodes == []
    plain.changes("2000", clock="record")


def test_a_deleted_memory_can_be_stored_again_with_its_facts(plain):
    def store():
        return plain.remember("Ada uses Vim", facts=[fact("Ada", "uses", "Vim")]).memory.id

    plain.delete_memory(store())
    again = store()
    assert [each.episodes for each in plain.get_node_edges("Ada").facts] == [[again]]
    assert recalled(plain, "vim") == [again]


def test_an_update_leaves_the_facts_and_subjects_of_a_memory(plain):
    plain.remember("Draft", id="m", about="Tools", facts=[fact("Ada", "uses", "Vim")])
    plain.update_memory("m", content="Final", tags=["x"], occurred_at="2020")
    found = plain.get_nodes_and_edges_by_episode("m")
    assert ({each.name for each in found.nodes}, found.facts_total) == ({"Tools", "Ada", "Vim"}, 1)


@pytest.mark.sqlite
@pytest.mark.parametrize("edit", ["update", "delete"])
@pytest.mark.parametrize("is_consolidated", [False, True])
def test_removed_text_is_in_no_file_after_closing(home, edit, is_consolidated):
    secret = {"title": "Quokkatitle", "author": "Quokkaauthor", "metadata": {"k": "quokkadata"}}
    with ripplegraph.open(home, embedder=Hashing()) as graph:
        graph.add_memories([{"content": f"Other {n}"} for n in range(50)])
        graph.remember("The password is Quokkaword. " * 1000, id="m", **secret)
        graph.recall("password")
        if is_consolidated:
            graph.consolidate()
    assert b"Quokkaword" in (home / "ripplegraph.db").read_bytes()
    with ripplegraph.open(home, embedder=Hashing()) as graph:
        if edit == "delete":
            graph.delete_memory("m")
        else:
            graph.update_memory("m", content="Nothing", clear=list(secret))
    files = [path for path in home.rglob("*") if path.is_file()]
    assert [path.name for path in files if b"quokka" in path.read_bytes().lower()] == []
