import json

import pytest
from graph_files import entities_of, facts_of

import ripplegraph

ADA_BO_CY = [{"id": each, "name": each.title()} for each in ("ada", "bo", "cy")]


def links(*pairs):
    return [{"source": source, "target": target} for source, target in pairs]


def numbered(*ids):
    return [node | {"id": each} for node, each in zip(ADA_BO_CY, ids, strict=True)]


@pytest.fixture
def load(plain, tmp_path):
    def load(content, **options):
        text = content if isinstance(content, str) else json.dumps(content, indent=1)
        (tmp_path / "in.json").write_text(text)
        return plain.import_file(tmp_path / "in.json", **options)

    return load


@pytest.fixture
def load_edges(plain, load):
    def load_edges(*edges, **options):
        ends = links(*((f"s{at}", "t") for at in range(len(edges))))
        imported = load({"edges": [a | b for a, b in zip(ends, edges, strict=True)]}, **options)
        return imported, sorted(facts_of(plain), key=lambda each: each["source"])

    return load_edges


NAMED = [{"name": each["name"]} for each in ADA_BO_CY]
SHAPES = {
    "ids": (ADA_BO_CY, links(("ada", "bo"), ("bo", "cy"))),
    "numbers in order": (numbered(0, 1, 2), links((0, 1), (1, 2))),
    "numbers out of order": (numbered(0, 2, 1), links((0, 2), (2, 1))),
    "numbers as text": (numbered("1", "2", "3"), links((1, 2), (2.0, "3"))),
    "tuples": (numbered([0, 0], [0, 1], [1, 1]), links(([0, 0], [0, 1]), ([0, 1], [1, 1]))),
    "positions": (ADA_BO_CY, links((0, 1), (1, 2))),
    "positions among numbers": (numbered(1, 2, 3), links((1, 2), (0, 1))),
    "positions among names": (NAMED, links((0, 1), (1, 2))),
    "positions alone": ([{"label": each["name"]} for each in NAMED], links((0, 1), (1, 2))),
    "names": (NAMED, links(("Ada", "Bo"), ("Bo", "Cy"))),
    "bare": (["Ada", "Bo", "Cy"], [["Ada", "Bo"], ["Bo", "Cy"]]),
    "simulated": (ADA_BO_CY, links(ADA_BO_CY[:2], ADA_BO_CY[1:])),
    "capitals": (
        [{"ID": 2 - at, "Label": each["name"]} for at, each in enumerate(NAMED)],
        [{"Source": 2, "Target": 1}, {"Source": 1, "Target": 0}],
    ),
    "from and to": (ADA_BO_CY, [{"from": "ada", "to": "bo"}, {"from": "bo", "to": "cy"}]),
}


@pytest.mark.parametrize("order", [("nodes", "edges"), ("links", "nodes")], ids=" then ".join)
@pytest.mark.parametrize("shape", SHAPES)
def test_edges_find_their_nodes(plain, load, shape, order):
    nodes, edges = SHAPES[shape]
    imported = load({name: nodes if name == "nodes" else edges for name in order})
    assert (imported.files[0].format, imported.entities, imported.problems) == ("node-link", 3, [])
    joined = {(each["source_name"], each["target_name"]) for each in facts_of(plain)}
    assert joined == {("Ada", "Bo"), ("Bo", "Cy")}
    assert any("positions" in note for note in imported.notes) == (
        shape.startswith("positions") and shape != "positions alone"
    )


def test_a_key_of_words_is_the_relation_unless_there_is_another(load_edges):
    _, facts = load_edges({"key": "works for"}, {"key": 0}, {"key": "e7"}, {"key": "k", "rel": "r"})
    assert [(each["relation"], each["properties"]) for each in facts] == [
        ("works_for", {}),
        ("related_to", {}),
        ("related_to", {"key": "e7"}),
        ("r", {"key": "k"}),
    ]


def test_an_edges_attributes_fill_the_fields_of_its_fact(load_edges):
    given = {"Label": "Lives In", "Valid From": "1 March 2020", "end_date": 2021, "weight": "2"}
    more = {"confidence": "80%", "context": "census", "properties": {"text": "So.", "page": 4}}
    imported, [fact] = load_edges(given | more)
    assert (fact["relation"], fact["confidence"], fact["text"]) == ("lives_in", 0.8, "So.")
    assert (fact["valid_at"][:10], fact["invalid_at"][:10]) == ("2020-03-01", "2021-01-01")
    assert (fact["contexts"], fact["properties"]) == (["census"], {"page": 4, "weight": 2})
    assert "edge valid_at: Valid From" in imported.files[0].read_as


@pytest.mark.parametrize(
    "given",
    [{"start": 120, "end": 480}, {"since": "spring"}, {"confidence": 85}, {"type": ["a", "b"]}],
    ids=str,
)
def test_a_value_that_does_not_fit_its_field_is_kept_as_a_property(load_edges, given):
    imported, [fact] = load_edges(given)
    assert (fact["properties"], fact["current"], fact["confidence"]) == (given, True, 1)
    assert f"`{next(iter(given))}`" in imported.notes[0]


def test_a_date_that_reads_two_ways_needs_another_date_or_the_option(load_edges):
    unclear = {"since": "03/04/2024"}
    for others in (
        [],
        [{"since": "25.04.2024"}],
        [{"since": "25/04/2024"}, {"since": "04/25/2024"}],
    ):
        with pytest.raises(ripplegraph.InvalidInputError, match=r"Line 3.*03/04/2024.*date_order"):
            load_edges(unclear, *others)
    _, facts = load_edges(unclear, {"since": "25/04/2024"})
    assert facts[0]["valid_at"].startswith("2024-04-03")
    _, facts = load_edges(unclear, date_order="month-first")
    assert facts[0]["valid_at"].startswith("2024-03-04")


def test_bad_records_and_unlisted_nodes_are_reported(load):
    imported = load("""{"nodes": [{"id": "a", "size": NaN},
        null, {"id": "a"}], "links": [{"source": "a", "target": "typo"},
        {"source": "a"},
        7], "groups": [1]}""")
    assert (imported.entities, imported.facts) == (2, 1)
    assert [each.line for each in imported.problems] == [2, 3, 4]
    for note, said in zip(imported.notes, ("same id", "`groups`", "'typo'"), strict=True):
        assert said in note


def test_every_one_of_many_like_edges_is_checked(load):
    edges = links(*((f"n{at}", "hub") for at in range(10_050)), (" ", "hub"), ("x" * 2001, "hub"))
    imported = load({"edges": [each | {"label": "feeds", "context": "grid"} for each in edges]})
    assert (imported.facts, imported.contexts, imported.problems_total) == (10_050, ["grid"], 2)


@pytest.mark.parametrize(
    "content",
    [
        {"nodes": [{"id": 1}, {"id": 2}], "adjacency": [[{"id": 2}], []]},
        {"nodes": {"a": {}}, "edges": links("ab")},
        {"nodes": [{"data": {"id": "a"}}], "edges": [{"data": links("ab")[0]}]},
        {"people": []},
        '{"nodes": [{"id": "a"}], "edges": [{"sou',
    ],
    ids=["adjacency", "nodes by id", "wrapped", "no graph", "cut off"],
)
def test_json_of_another_shape_is_refused_whole(plain, load, content):
    with pytest.raises(ripplegraph.InvalidInputError, match="Nothing was imported"):
        load(content, format="node-link")
    assert entities_of(plain) == {}


def test_an_export_has_flat_attributes_and_no_empty_ones(plain, tmp_path):
    properties = {"born": 1815, "title": "Countess", "id": 7}
    plain.add_entities([{"id": "ada", "name": "Ada", "properties": properties}])
    own = {"weight": 3, "source": "letters"}
    plain.add_facts([{"source": "ada", "relation": "cites", "target": "ada", "properties": own}])
    plain.export_file(tmp_path / "out.json")
    written = json.loads((tmp_path / "out.json").read_bytes())
    assert written["nodes"] == [
        {"id": "ada", "name": "Ada", "born": 1815, "title": "Countess", "properties.id": 7}
    ]
    assert written["edges"] == [
        {"source": "ada", "target": "ada", "key": "fact:0", "relation": "cites", "confidence": 1}
        | {"weight": 3, "context": "user", "properties.source": "letters"}
    ]


@pytest.mark.parametrize(
    "properties",
    [{"observations": ["Kind."]}, {"uuid": "7", "source_description": "chat"}, {"memory_ids": []}],
    ids=str,
)
def test_an_export_is_not_taken_for_the_file_of_another_memory(plain, tmp_path, properties):
    plain.add_entities([{"id": "ada", "name": "Ada", "properties": properties}])
    plain.export_file(tmp_path / "out.json")
    assert plain.import_file(tmp_path / "out.json").files[0].format == "node-link"
