import gzip
import time

import networkx as nx
import pytest
from graph_files import entities_of, facts_of

import ripplegraph

OPENING = '<graphml xmlns="http://graphml.graphdrawing.org/xmlns" xmlns:y="urn:y">\n'


def document(keys, body, edgedefault="directed"):
    return f'{OPENING}{keys}\n<graph edgedefault="{edgedefault}">\n{body}\n</graph></graphml>'


def key(name, domain, kind="string", default=None):
    inside = "" if default is None else f"<default>{default}</default>"
    return f'<key id="{name}" for="{domain}" attr.name="{name}" attr.type="{kind}">{inside}</key>'


def data(**values):
    return "".join(f'<data key="{name}">{value}</data>' for name, value in values.items())


def edge(source="a", target="b", **values):
    return f'<edge source="{source}" target="{target}">{data(**values)}</edge>'


@pytest.fixture
def load(plain, tmp_path):
    def load(content, name="in.graphml", **options):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return plain.import_file(tmp_path / name, **options)

    return load


def test_keys_give_types_and_defaults_to_nodes_edges_or_both(plain, load):
    keys = (
        key("age", "node", "int")
        + key("active", "node", "boolean", "True")
        + key("colour", "all", default="grey")
        + key("weight", "edge", "double", "2.5")
        + '<key id="zip"/>'
    )
    body = f"""<node id="a">{data(age=" 36 ", active="false", zip="007")}</node>
        <node id="b">{data(age="old", colour="red")}</node>{edge()}"""
    imported = load(document(keys, body))
    assert {id: each["properties"] for id, each in entities_of(plain).items()} == {
        "a": {"age": 36, "active": False, "colour": "grey", "zip": "007"},
        "b": {"age": "old", "active": True, "colour": "red"},
    }
    [fact] = facts_of(plain)
    assert (fact["relation"], fact["weight"]) == ("related_to", 2.5)
    assert fact["properties"] == {"colour": "grey", "weight": 2.5}
    assert "`age`" in imported.notes[0]


def test_nested_graphs_parallel_edges_and_edges_before_nodes_are_read(plain, load):
    body = f"""{edge(label="uses")}{edge(label="TESTS")}
        <node id="team"><desc>The team</desc><graph><node id="a"/><node id="b"/></graph></node>"""
    imported = load(document(key("label", "edge"), body, "undirected"))
    assert (imported.entities, imported.facts, imported.problems) == (3, 2, [])
    entities = entities_of(plain)
    assert (entities["a"]["properties"], entities["team"]["summary"]) == (
        {"parent": "team"},
        "The team",
    )
    assert [note.split()[1] for note in imported.notes] == ["Each", "Nested"]


DIALECTS = {
    "yEd": (
        '<key id="d6" for="node" yfiles.type="nodegraphics"/>'
        '<key id="d9" for="edge" yfiles.type="edgegraphics"/>' + key("type", "node"),
        f"""<node id="a">{data(type="Person")}<data key="d6"><y:ShapeNode><y:Fill color="#FC0"/>
        <y:NodeLabel hasText="false"/><y:NodeLabel>Ada<y:LabelModel>
        </y:LabelModel></y:NodeLabel></y:ShapeNode></data></node>
        <edge source="a" target="b"><data key="d9"><y:PolyLineEdge>
        <y:EdgeLabel>works for</y:EdgeLabel></y:PolyLineEdge></data></edge>""",
    ),
    "yEd Live": (
        key("NodeLabels", "node") + key("EdgeLabels", "edge") + key("type", "node"),
        f"""<node id="a">{data(type="Person", NodeLabels='<y:Label Text="Ada"/>')}</node>"""
        + edge(EdgeLabels="<y:Label><y:Label.Text><![CDATA[works for]]></y:Label.Text></y:Label>"),
    ),
    "Gephi": (
        key("label", "node") + '<key id="edgelabel" for="edge" attr.name="Edge Label"/>',
        f"""<node id="a">{data(label="Ada", Type="Person")}</node>"""
        + edge(edgelabel="works for", type="Directed"),
    ),
    "Neo4j": (
        '<key id="name" for="node" attr.name="name"/><key id="label" for="edge"/>',
        f"""<node id="a" labels=":Person">{data(labels=":Person", name="Ada")}</node>
        <edge id="e0" source="a" target="b" label="WORKS_FOR">{data(label="WORKS_FOR")}</edge>""",
    ),
    "TinkerPop": (
        key("labelV", "node") + key("name", "node") + key("labelE", "edge"),
        f"""<node id="a">{data(labelV="Person", name="Ada")}</node>{edge(labelE="worksFor")}""",
    ),
    "igraph": (
        '<key id="v_name" for="node" attr.name="name" attr.type="string"/>'
        '<key id="v_type" for="node" attr.name="type" attr.type="string"/>'
        '<key id="v_age" for="node" attr.name="age" attr.type="double"/>'
        '<key id="e_type" for="edge" attr.name="type" attr.type="string"/>',
        f"""<node id="a">{data(v_name="Ada", v_type="Person", v_age="NaN", v_note="")}</node>"""
        + edge(e_type="works_for"),
    ),
}


@pytest.mark.parametrize("tool", DIALECTS)
def test_each_tools_spelling_gives_the_same_graph(plain, load, tool):
    assert load(document(*DIALECTS[tool]), "export.xml").problems == []
    ada, [fact] = entities_of(plain)["a"], facts_of(plain)
    assert (ada["name"], ada["type"], ada["properties"]) == ("Ada", "Person", {})
    assert (fact["relation"], fact["properties"]) == ("works_for", {})


def test_neo4j_labels_and_lists_win_over_properties_called_type(plain, load):
    keys = '<key id="roles" for="edge" attr.name="roles" attr.type="string" attr.list="string"/>'
    body = f"""<node id="a" labels=":Actor:Person">{data(type="lead")}</node>
        <edge source="a" target="b" label="ACTED_IN">{data(type="film", roles='["Neo"]')}</edge>"""
    load(document(keys, body))
    actor, [fact] = entities_of(plain)["a"], facts_of(plain)
    assert actor["type"] == "Actor"
    assert actor["properties"] == {"type": "lead", "labels": ["Actor", "Person"]}
    assert fact["relation"] == "acted_in"
    assert fact["properties"] == {"type": "film", "roles": ["Neo"]}


@pytest.mark.parametrize("quote", ["", '"'])
def test_lightrag_descriptions_are_summaries_and_texts(plain, tmp_path, quote):
    written, ada = nx.Graph(), f"{quote}ADA{quote}"
    written.add_node(ada, entity_type=f"{quote}PERSON{quote}", description=f"{quote}Kind.{quote}")
    written.add_edge(ada, "ACME", description="She founded it.", keywords="work", weight=9.0)
    nx.write_graphml(written, tmp_path / "rag.graphml")
    plain.import_file(tmp_path / "rag.graphml")
    entity, [fact] = entities_of(plain)[ada], facts_of(plain)
    assert (entity["name"], entity["type"], entity["summary"]) == ("ADA", "PERSON", "Kind.")
    assert (fact["text"], fact["weight"]) == ("She founded it.", 9)


def test_bad_elements_are_reported_by_line_and_the_rest_kept(load):
    body = f"""{edge()}
        <hyperedge><endpoint node="a"/><endpoint node="b"/></hyperedge>
        <node/>
        <edge source="a"/>
        {edge(valid_at="soon")}"""
    imported = load(document("", body))
    assert imported.facts == 1
    assert [each.line for each in imported.problems] == [5, 6, 7, 8]
    assert "hyperedge" in imported.problems[0].message


CAFE = document("", '<node id="Café"/>')


@pytest.mark.parametrize(
    ("content", "options"),
    [
        (CAFE.replace("\n", "\r\n").encode("utf-8-sig"), {}),
        (f'<?xml version="1.0" encoding="UTF-16"?>{CAFE}'.encode("utf-16"), {}),
        (f'<?xml version="1.0" encoding="ISO-8859-1"?>{CAFE}'.encode("latin-1"), {}),
        (f'<?xml version="1.0" encoding="UTF-8"?>{CAFE}'.encode("cp1252"), {"encoding": "cp1252"}),
        (f'\n  <?xml version="1.0"?><!-- a graph -->{CAFE}', {}),
        (f'<!DOCTYPE graphml SYSTEM "graphml.dtd">{CAFE}', {}),
        ('<graphml><graph><node id="Café"/></graph></graphml>', {}),
        (gzip.compress(CAFE.encode(), mtime=0), {}),
    ],
    ids=["BOM", "UTF-16", "Latin-1", "named", "indented", "DTD", "no namespace", "gzip"],
)
def test_a_file_is_read_however_it_was_saved(plain, load, content, options):
    load(content, **options)
    assert list(entities_of(plain)) == ["Café"]


REFUSED = {
    "DOCTYPE brings": '<!DOCTYPE graphml [<!ENTITY a "aa"><!ENTITY b "&a;&a;">]>' + CAFE,
    "Remove the DOCTYPE": '<!DOCTYPE graphml SYSTEM "own.dtd"><graphml>&own;</graphml>',
    "nested more than": OPENING + '<graph><node id="a">' * 100_000,
    "200 deep": document("", f'<node id="a"><data key="k">{"<b>" * 100_000}'),
    "defaults are over": document(key("note", "node", default="x" * 20_000), ""),
    "cut off, on line": CAFE[:-12],
    "XML is cut off": document("", edge(valid_at="25/04/2024") * 2000)[:-12],
    "line 4.*&amp;": document("", '<node id="R&D"/>'),
    "name the `encoding`": CAFE.encode("cp1252"),
    "Give `encoding`": '<?xml version="1.0" encoding="GBK"?>' + CAFE,
    "declares cannot": '<?xml version="1.0" encoding="none"?>' + CAFE,
    "not GraphML": "<svg><graph/></svg>",
    "declared after": document("", edge(w=1) + key("w", "edge", "int")),
}


@pytest.mark.parametrize("reason", REFUSED)
def test_a_file_that_cannot_be_trusted_is_refused_whole(plain, load, reason):
    with pytest.raises(ripplegraph.InvalidInputError, match=reason):
        load(REFUSED[reason])
    assert entities_of(plain) == {}


@pytest.mark.parametrize("opening", ['<node id="', '<node id="a"><data key="k">'])
def test_an_endless_tag_or_value_is_refused_quickly(load, opening):
    began = time.process_time()
    with pytest.raises(ripplegraph.InvalidInputError, match="characters long"):
        load(gzip.compress(document("", opening + "x" * 30_000_000).encode(), 1))
    assert time.process_time() - began < 5


def test_networkx_reads_typed_attributes_from_an_export(plain, tmp_path):
    ada = {"born": 1815, "height": 1.65, "alive": False, "code": "007", "mixed": 1, "size": 2}
    plain.add_entities(
        [
            {"id": "ada", "name": "Ada <&>", "aliases": ["AAL"], "properties": ada},
            {"id": "bo", "name": "Bo", "properties": {"mixed": "one", "size": 2.5}},
        ]
    )
    plain.add_facts([{"source": "ada", "relation": "knows", "target": "bo", "valid_at": "1833"}])
    plain.export_file(tmp_path / "out.graphml")
    read = nx.read_graphml(tmp_path / "out.graphml")
    assert read.nodes["ada"] == ada | {"name": "Ada <&>", "aliases": '["AAL"]', "mixed": "1"}
    assert read.edges["ada", "bo"] == {
        "id": "fact:0",
        "relation": "knows",
        "valid_at": "1833-01-01T00:00:00+00:00",
        "confidence": 1,
        "context": "user",
    }


def test_characters_that_xml_forbids_stay_visible_to_other_readers(plain, tmp_path):
    ids = ["a\x01", '"a\\u0001"']
    plain.add_entities([{"id": each, "name": "N", "summary": "\x1b[0m"} for each in ids])
    plain.export_file(tmp_path / "out.graphml")
    read = nx.read_graphml(tmp_path / "out.graphml")
    assert [summary for _, summary in read.nodes(data="summary")] == ['"\\u001b[0m"'] * 2
