import json
import random

import pytest
from probes import bad_lines, counts, fact

import ripplegraph
from ripplegraph import InvalidInputError


@pytest.fixture
def load(plain, tmp_path):
    """Import a document, or a tuple of lines."""

    def load(content, name="dump.json", **options):
        if isinstance(content, tuple):
            content = "\n".join(e if isinstance(e, str) else json.dumps(e) for e in content)
        text = content if isinstance(content, str) else json.dumps(content, indent=1)
        (tmp_path / name).write_bytes(text.encode())
        return plain.import_file([tmp_path / name], **options)

    return load


def added(imported):
    return imported.entities, imported.facts, imported.memories


def memories(graph):
    return {each.content: each for each in graph.list_memories(limit=1000).items}


def only_fact(graph, entity, **filters):
    [found] = graph.get_node_edges(entity, **filters).facts
    return found


def entity(name, *observations, **more):
    return {"name": name, "entityType": "person", "observations": list(observations), **more}


KNOWS = {"from": "ada_l", "to": "Bo", "relationType": "works with"}


def test_a_damaged_memory_file_keeps_its_good_records(plain, load, tmp_path):
    lines = [
        {"type": "entity"} | entity("ada_l", "Likes tea", "Lives in Oslo"),
        {"type": "entity"} | entity("ada_l", "Likes tea", "Rows"),
        {"type": "entity", "name": "Cy", "entityType": "person"},
        {"type": "relation"} | KNOWS,
    ]
    text = "\ufeff" + "".join(json.dumps(each) + "\r\n" for each in lines) + '{"type":"enti'
    imported = load(text, "memory.json")
    assert (added(imported), bad_lines(imported)) == ((3, 1, 3), [5])
    observed = plain.get_episodes_for_entity("ada_l").memories
    assert {each.content for each in observed} == {"Likes tea", "Lives in Oslo", "Rows"}
    found = plain.get_entity_node("ada_l")
    assert (found.id, found.name, found.type, found.properties) == ("ada_l", "ada_l", "person", {})
    assert "'Bo'" in imported.notes[0]
    assert (tmp_path / "memory.json").read_bytes() == text.encode()
    assert added(load(text, "memory.json")) == (0, 0, 0)


@pytest.mark.parametrize(
    "content",
    [
        {"entities": [entity("ada_l", "Likes tea")], "relations": [KNOWS]},
        json.dumps(
            {"relations": [KNOWS], "name": "mine", "entities": [entity("ada_l", "Likes tea")]}
        ),
        [KNOWS, entity("ada_l", {"content": "Likes tea", "id": 1})],
        ({"type": "_aim", "source": "fork"}, entity("ada_l", "Likes tea", ""), KNOWS),
        (entity("ada_l", {"text": "Likes tea"}, _type="entity", _savedAt="2025"), KNOWS),
        (
            entity("ada_l"),
            KNOWS,
            {"type": "observation", "entityName": "ada_l", "contents": ["Likes tea"]},
        ),
    ],
)
def test_variants_of_the_memory_file_give_one_graph_whatever_they_are_called(plain, load, content):
    imported = load(content, "brain.txt")
    assert (imported.files[0].format, added(imported)) == ("mcp-memory", (2, 1, 1))
    assert not imported.problems
    assert memories(plain)["Likes tea"].about == ["ada_l"]
    assert only_fact(plain, "Bo").relation == "works_with"
    assert plain.get_entity_node("ada_l").properties == {}


def test_a_bad_observation_costs_only_itself(plain, load):
    dated = {"text": "Rows", "timestamp": "2025-05-11T15:54:05Z", "version": "1.0"}
    imported = load([entity("Ada", {"text": "Sings", "timestamp": "soon"}, dated)])
    assert (imported.memories, imported.problems_total) == (1, 1)
    rows = memories(plain)["Rows"]
    assert (rows.occurred_at, rows.metadata) == ("2025-05-11T15:54:05+00:00", {"version": "1.0"})


@pytest.mark.public_data
@pytest.mark.parametrize("name", ["mcp_mindstrike", "mcp_variant_think_tank"])
def test_users_memory_files_import_whole(plain, public_data, name):
    path = public_data / "user_files" / f"{name}.memory.jsonl"
    records = [json.loads(line) for line in path.read_text("utf-8").splitlines()]
    names = {each[key] for each in records for key in ("name", "from", "to") if key in each}
    facts = {(each["from"], each["relationType"], each["to"]) for each in records if "to" in each}
    said = {(each["name"], str(one)) for each in records for one in each.get("observations", ())}
    imported = plain.import_file([path])
    assert (added(imported), imported.problems) == ((len(names), len(facts), len(said)), [])


def test_json_lines_take_the_fields_of_the_operations(plain, load):
    memory = {"id": "m1", "content": "Ada left.", "title": "News", "author": "Bo", "thread": "t"}
    memory |= {"tags": ["work"], "importance": 0.9, "metadata": {"a": 1}, "context": "mail"}
    stated = fact("Ada Byron", "worksAt", "Acme", confidence="low", valid_at=2020, invalid_at=2022)
    ada = {"id": "p1", "name": "Ada", "type": "Person", "aliases": ["Ada Byron"], "age": 36}
    lines = (memory | {"about": "ada", "facts": [stated]}, ada | {"embedding": [1, 0]})
    assert not load(lines).problems
    assert plain.get_episode("m1").model_dump(include=set(memory)) == memory
    assert plain.get_episode("m1").about == ["Ada"]
    found = only_fact(plain, "p1", as_of="2021")
    assert (found.relation, found.confidence, found.episodes) == ("works_at", 0.3, ["m1"])
    assert found.contexts == ["mail"]
    assert plain.get_entity_node("p1").properties == {"age": 36}
    [nearest] = plain.graph_search(mode="vector", query_embedding=[1, 0]).results
    assert nearest.entity_id == "p1"
    assert added(load(lines)) == (0, 0, 0)


@pytest.mark.parametrize(
    "when",
    [
        {"timestamp": 1709285400},
        {"createdAt": 1709285400000},
        {"ts": "1709285400.000000"},
        {"created": 202403010930},
        {"timestamp": "20240301093000"},
        {"Date": "1 March 2024 9:30 AM"},
        {"date": "2024-03-01", "time": "09:30"},
    ],
)
def test_other_names_and_spellings_are_understood_and_unknown_fields_kept(plain, load, when):
    load([{"Text": "Hi", "role": "user", "tags": "a, b", "importance": 7, "mood": [1]} | when])
    found = memories(plain)["Hi"]
    assert (found.author, found.occurred_at) == ("user", "2024-03-01T09:30:00+00:00")
    assert (found.tags, found.metadata) == (["a", "b"], {"importance": 7, "mood": [1]})


def test_a_date_with_two_readings_needs_its_option(plain, load):
    lines = ({"text": "a"}, {"text": "b", "date": "03/04/2024"})
    with pytest.raises(InvalidInputError, match=r"Line 2: `date`.*date_order"):
        load(lines)
    load(lines, date_order="day-first")
    assert memories(plain)["b"].occurred_at.startswith("2024-04-03")


@pytest.mark.parametrize(
    ("record", "expected"),
    [
        ({"from": "Ada", "to": "Bo", "type": "mail", "body": "Hi"}, (0, 0, 1)),
        ({"name": "Ada", "message": "Hi"}, (0, 0, 1)),
        ({"source": "Ada", "target": "Bo", "type": "KNOWS", "text": "They met."}, (2, 1, 0)),
        ({"name": "Ada", "note": "Rows"}, (1, 0, 0)),
        ({"id": "p1", "name": None, "aliases": []}, (1, 0, 0)),
    ],
)
def test_a_records_fields_tell_its_kind(load, record, expected):
    assert added(load(record)) == expected


def test_an_offset_is_not_read_as_a_year(plain, load):
    load([{"text": "Hi", "timestamp": 1500}])
    found = memories(plain)["Hi"]
    assert (found.occurred_at, found.metadata) == (None, {"timestamp": 1500})


def test_each_line_of_messages_is_a_thread(plain, load):
    yes = {"role": "user", "content": [{"type": "text", "text": "yes"}]}
    load(({"id": "a", "messages": [yes, yes]}, {"id": "b", "messages": [yes]}))
    found = plain.list_memories().items
    assert sorted((each.thread, each.content) for each in found) == [(t, "yes") for t in "aab"]


def test_facts_find_the_files_own_entities_under_an_id_prefix(plain, load):
    load((fact(1, "knows", 2), {"id": 1, "name": "Ada"}, {"id": 2, "name": "Bo"}), id_prefix="x")
    assert (counts(plain), only_fact(plain, "x1").target) == ((2, 1), "x2")


def test_spaces_that_share_ids_lose_no_memory(plain, load):
    imported = load(tuple({"space": each, "id": "1", "content": each} for each in "ab"))
    assert (plain.get_episode("b/1").content, imported.problems) == ("b", [])
    assert "one space" in imported.notes[0]


def test_bad_records_are_reported_by_line(load):
    lines = (
        {"content": "good"},
        {"content": " "},
        {"source": "a", "relation": "r"},
        fact("a", "r", "b", confidence=3),
        fact("a", "r", "b", valid_at="2024", invalid_at="2020"),
        fact("a", "r", "b", replaces=["c"]),
        {"name": "a", "embedding": "x"},
        {"question": "?"},
        [1],
    )
    imported = load(lines)
    assert (bad_lines(imported), added(imported)) == ([2, 3, 4, 5, 6, 7, 8, 9], (2, 1, 1))


def test_json_of_no_known_shape_is_refused_with_its_fields(load):
    with pytest.raises(InvalidInputError, match=r"'question'.*`content`.*`format`"):
        load(({"id": 1, "question": "?"}, {"id": 2, "question": "!"}))


def test_editing_a_memory_leaves_the_facts_of_other_files(plain, load):
    load([{"id": "m", "content": "Ada knows Bo"}], "memories.json")
    load([fact("Ada", "knows", "Bo", episodes=["m"])], "facts.json")
    assert load([{"id": "m", "content": "Ada knows Bo."}], "memories.json").updated_memories == 1
    assert only_fact(plain, "Ada").episodes == ["m"]


TEA = {
    "id": "7f",
    "memory": "Likes tea",
    "hash": "0c",
    "metadata": {"via": "chat"},
    "categories": ["food"],
    "created_at": "2025-03-01T02:00:00-08:00",
    "updated_at": None,
    "user_id": "ada",
    "run_id": "r1",
}


@pytest.mark.parametrize(
    "content",
    [[TEA], {"results": [TEA]}, ({"count": 1, "next": None, "results": [TEA]}, {"results": []})],
)
def test_a_mem0_memory_is_about_its_user(plain, load, content):
    imported = load(content)
    assert (imported.files[0].format, imported.problems) == ("mem0", [])
    [found] = plain.get_episodes_for_entity("ada").memories
    assert (found.id, found.thread, found.tags) == ("7f", "r1", ["food"])
    assert found.occurred_at == "2025-03-01T10:00:00+00:00"
    assert found.metadata == {"via": "chat", "user_id": "ada"}


def test_mem0_relations_join_its_users_and_several_users_are_pointed_out(plain, load):
    relations = [
        {"source": "ada", "relationship": "likes", "target": "green_tea", "target_type": "drink"},
        {"source": "bo", "relationship": "likes", "destination": "green_tea"},
    ]
    imported = load({"results": [TEA, TEA | {"id": "8", "user_id": "bo"}], "relations": relations})
    assert plain.get_node_edges("green tea").total == 2
    assert plain.get_entity_node("green tea").type == "drink"
    assert "2 users" in imported.notes[0]


def test_an_openmemory_export_leaves_deleted_memories_out(plain, load):
    row = {"id": "1", "user_id": "9b", "content": "Rows", "state": "active", "category_ids": ["c"]}
    imported = load(
        {
            "user": {"id": "9b", "user_id": "ada"},
            "apps": [{"id": "a", "name": "editor"}],
            "categories": [{"id": "c", "name": "sport"}],
            "memories": [row, row | {"id": "2", "content": "Secret", "state": "deleted"}],
            "memory_categories": [{"memory_id": "1", "category_id": "c"}],
        }
    )
    assert [(each.content, each.tags) for each in memories(plain).values()] == [("Rows", ["sport"])]
    assert not imported.problems
    assert "deleted" in imported.notes[0]


NODES = [
    {"uuid": "n1", "name": "Ada", "labels": ["Entity", "Person"], "summary": "A rower."}
    | {"group_id": "g", "name_embedding": [0.1], "attributes": {"age": 36, "uuid": "n1"}},
    {"uuid": "n2", "name": "Acme", "labels": ["Entity"], "summary": "", "group_id": "g"},
]
EPISODES = [
    {"uuid": name, "name": "Chat", "content": f"user: {name}", "source_description": "chat"}
    | {"valid_at": "2020-01-02 00:00:00+00:00", "labels": [], "entity_edges": ["e"]}
    for name in ("p1", "p2")
]
EDGE = {"uuid": "e", "source_node_uuid": "n1", "target_node_uuid": "n2", "name": "WORKS_AT"}
EDGE |= {"fact": "Ada works at Acme", "episodes": ["p1", "p2"], "valid_at": "2020-01-01T00:00:00Z"}
ENDED = EDGE | {"invalid_at": "2022-01-01T00:00:00Z", "expired_at": "2023-01-01T00:00:00Z"}


@pytest.mark.parametrize(
    "content",
    [
        {"edges": [ENDED], "episodes": EPISODES, "nodes": NODES, "node_reranker_scores": [1, 1]},
        (ENDED, *EPISODES, *NODES),
        ({"message": "ok", "facts": [ENDED]}, {"nodes": NODES}, {"episodes": EPISODES}),
    ],
)
def test_graphiti_episodes_are_the_evidence_of_its_dated_facts(plain, load, content):
    imported = load(content)
    assert (imported.files[0].format, added(imported)) == ("graphiti", (2, 1, 2))
    assert not imported.problems + imported.notes
    found = only_fact(plain, "Ada", as_of="2021")
    assert (found.relation, found.text) == ("works_at", "Ada works at Acme")
    assert (found.episodes, found.invalid_at) == (["p1", "p2"], "2022-01-01T00:00:00+00:00")
    ada = plain.get_entity_node("Ada")
    assert (ada.id, ada.type, ada.summary) == ("n1", "Person", "A rower.")
    assert ada.properties == {"age": 36, "group_id": "g"}
    assert plain.get_episode("p1").occurred_at == "2020-01-02T00:00:00+00:00"
    assert added(load(content)) == (0, 0, 0)


def test_a_graphiti_edge_that_expired_undated_ends_then(plain, load):
    imported = load([ENDED | {"invalid_at": None}])
    assert only_fact(plain, "n1", as_of="2021").invalid_at == "2023-01-01T00:00:00+00:00"
    assert "no names" in imported.notes[0]


def test_a_later_dump_under_another_name_says_how_to_end_what_still_holds(plain, load):
    load((EDGE, *EPISODES, *NODES), "jan.json")
    for _ in range(2):
        [note] = load((ENDED, *EPISODES, *NODES), "feb.json").notes
        assert "1, such as 'Ada works_at Acme'" in note
        assert "(--context) 'jan'" in note
    assert plain.check_fact("Ada", "works_at", "Acme").status == "current"
    assert load((ENDED, *EPISODES, *NODES), "feb.json", context="jan").notes == []
    assert plain.check_fact("Ada", "works_at", "Acme").status == "ended"


def test_the_remark_on_an_unlisted_entity_is_true_of_a_second_import_too(load):
    relation = {"type": "relation", "from": "Ada", "to": "Ada", "relationType": "knows"}
    load([relation])
    [note] = (again := load([relation])).notes
    assert (again.entities, "added" in note, "does not list: 1" in note) == (0, False, True)


def test_a_later_graphiti_dump_ends_what_has_ended_since(plain, load):
    load((EDGE, *EPISODES, *NODES))
    load((ENDED, *EPISODES, *NODES))
    assert plain.check_fact("Ada", "works_at", "Acme").status == "ended"


TAG_GRAPH = {
    "nodes": [
        {"id": "python", "label": "Python", "description": "Code", "memory_ids": ["1", "2"]},
        {"id": "ml", "label": "ML", "description": None, "memory_ids": ["1", "2"], "weight": 2},
    ],
    "edges": [{"source": "python", "target": "ML", "relation": "related", "weight": 2}],
    "version": 1,
}


def weights(graph):
    edges = graph.export_tag_graph().edges
    return {frozenset((each.source, each.target)): each.weight for each in edges}


def test_a_tag_graphs_counts_add_to_those_of_new_memories(plain, load):
    assert load(("// saved", TAG_GRAPH), dry_run=True).files[0].format == "tag-graph"
    imported = load(TAG_GRAPH)
    assert (imported.files[0].format, added(imported)) == ("tag-graph", (2, 1, 0))
    assert "not here" in imported.notes[0]
    tag = plain.get_entity_node("tag:python")
    assert (tag.name, tag.type, tag.summary) == ("Python", "Tag", "Code")
    plain.remember("A new one", tags=["python", "ml"])
    assert added(load(TAG_GRAPH)) == (0, 0, 0)
    assert list(weights(plain).values()) == [3]


def test_memories_that_come_with_their_tag_graph_count_once(plain, tmp_path):
    (tmp_path / "g.json").write_text(json.dumps(TAG_GRAPH))
    (tmp_path / "m.json").write_text(json.dumps({"id": 1, "text": "a", "tags": ["ml", "python"]}))
    plain.import_file([tmp_path / "g.json", tmp_path / "m.json"])
    assert list(weights(plain).values()) == [2]


@pytest.mark.parametrize("seed", range(3))
def test_a_tag_export_keeps_its_weights_here_and_elsewhere(plain, load, home, tmp_path, seed):
    rng, path = random.Random(seed), tmp_path / "knowledge_graph.json"
    load(TAG_GRAPH)
    labels = ["Python", "ML", "C++", "Café", "two words"]
    plain.add_memories([{"content": f"m{n}", "tags": rng.sample(labels, 3)} for n in range(50)])
    before = weights(plain)
    assert plain.export_file(path).format == "tag-graph"
    assert json.loads(path.read_bytes()).keys() == {"nodes", "edges", "version"}
    plain.import_file([path])
    load(plain.export_tag_graph(max_memory_ids=3).model_dump(), "cut short.json")
    assert weights(plain) == before
    with ripplegraph.open(home, space="other", embedder="none") as other:
        other.import_file([path])
        assert weights(other) == before


SAMPLES = {
    "mcp-memory": [entity("Ada", {"text": "a", "timestamp": "2024"}), KNOWS],
    "jsonl": [TEA | {"facts": [fact("a", "b", "c")]}, fact("a", "b", "c"), {"messages": []}],
    "mem0": [TEA, {"source": "a", "relationship": "b", "target": "c"}],
    "graphiti": [ENDED, *NODES, *EPISODES],
    "tag-graph": TAG_GRAPH["nodes"] + TAG_GRAPH["edges"],
}
ODD = [None, "", " ", "\0", "\ud800", "x" * 3000, -1, 10**400, 1e999, True, [], [[]], {}, [{}]]
ODD += [{"a": {}}, ["\0"], "9" * 19, "tag:", "auto:x", "\0\0", "nan"]


@pytest.mark.parametrize("name", SAMPLES)
def test_no_odd_value_in_any_field_stops_an_import(plain, load, name):
    keys = {key for records in SAMPLES.values() for each in records for key in each}
    keys |= {"about", "confidence", "context", "space", "importance", "embedding", "aliases"}
    keys |= {"type", "state", "category_ids", "properties"}
    rng = random.Random(0)
    odd = [each | {key: value} for each in SAMPLES[name] for key in sorted(keys) for value in ODD]
    imported = load((*SAMPLES[name], *rng.sample(odd, 1200)), format=name)
    assert json.loads(imported.model_dump_json())["problems_total"] > 0
    assert sum(added(imported)) > 2
