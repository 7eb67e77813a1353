import json
import random
from functools import partial

import networkx as nx
import pytest
from graph_files import entities_of, facts_of
from probes import bad_lines, counts
from table_probes import import_text
from workspaces import opened

from ripplegraph import InvalidInputError


@pytest.fixture
def load(plain, tmp_path):
    def load(content, name="graph.json", **options):
        text = content if isinstance(content, str) else json.dumps(content, indent=1)
        return import_text(plain, tmp_path, text, name, **options)

    return load


def lines(*rows):
    return "\n".join(map(json.dumps, rows))


def triples(graph):
    return [(each["source"], each["relation"], each["target"]) for each in facts_of(graph)]


ADA = {"id": "0", "labels": ["Actor", "Person"], "properties": {"name": "Ada", "born": 1964}}
FILM = {"id": "1", "labels": ["Film"], "properties": {"title": "1.50", "type": "short"}}
NODES = [{"type": "node"} | each for each in (ADA, FILM)]
ACTED = {"id": "0", "type": "relationship", "label": "ACTED_IN", "start": ADA, "end": FILM}
ACTED |= {"properties": {"roles": ["Neo"], "name": "lead", "relation": "close", "since": 1999}}
BARE = ACTED | {"start": {"id": "0", "labels": ADA["labels"]}, "end": {"id": "1"}}
TABLE = """\
"_id","_labels","born","name","title","type","_start","_end","_type","name","relation","roles","since"
"0",":Actor:Person","1964","Ada","","",,,,,,,
"1",":Film","","","1.50","short",,,,,,,
,,,,,,"0","1","ACTED_IN","lead","close","[""Neo""]","1999"
"""
TYPED = (
    "_id:id,_labels:label,born:long,name,title,type,_start:id,_end:id,_type:label,name,relation,"
    "roles,since:long\n"
)
APOC = {
    "lines": lines(*NODES, BARE),
    "relationships first": lines(BARE, *NODES),
    "an array": [*NODES, ACTED],
    "two lists": {"nodes": NODES, "rels": [BARE]},
    "ids as keys": {"nodes": {each["id"]: each for each in NODES}, "rels": {"0": BARE}},
    "a query": lines({"a": NODES[0], "r": BARE, "b": None}, {"a": NODES[0], "b": NODES[1]}),
    "a path": lines({"p": {"length": 1, "rels": [BARE], "nodes": NODES}}),
    "only the relationship": lines(ACTED),
    "a table": TABLE,
    "a table with types": TYPED + TABLE.partition("\n")[2],
    "a table with semicolons": TABLE.replace(",", ";"),
}


@pytest.mark.parametrize("kind", APOC)
def test_every_export_of_apoc_gives_the_same_graph(plain, load, kind):
    load = partial(load, APOC[kind], "graph.csv" if "table" in kind else "graph.json")
    imported = load()
    assert imported.problems == []
    assert ["`since`" in note for note in imported.notes] == [True]
    shown = {key: (e["name"], e["type"], e["properties"]) for key, e in entities_of(plain).items()}
    assert shown == {
        "0": ("Ada", "Actor", {"born": 1964, "labels": ["Actor", "Person"]}),
        "1": ("1.50", "Film", {"type": "short"}),
    }
    [fact] = facts_of(plain)
    assert (triples(plain), fact["valid_at"][:4]) == ([("0", "acted_in", "1")], "1999")
    assert fact["properties"] == {"roles": ["Neo"], "name": "lead", "relation": "close"}
    assert (load().facts, counts(plain)) == (0, (2, 1))


def test_bad_records_of_apoc_are_reported_by_line(plain, load):
    bad = [{"type": "node"}, BARE | {"end": None}, NODES[0] | {"properties": 7}, {"n": 1}]
    imported = load(lines(*NODES, *bad, {"r": BARE | {"seen": 1}, "count": 2}))
    assert (bad_lines(imported), counts(plain)) == ([3, 4, 5, 6], (2, 1))
    assert "were left out" in imported.notes[0]
    rows = ",,,,,,0,,KNOWS\n,:Film\n3,,,,,,0,1\n" + "x," * 20
    assert bad_lines(load(TABLE + rows, "a.csv")) == [5, 6, 7, 8]


def test_the_two_halves_of_apocs_table_may_be_two_files(plain, load):
    load("_start,_end,_type\n0,1,KNOWS\n", "a.csv")
    load("_id,_labels,name\n0,:Person,Ada\n", "b.csv")
    assert (triples(plain), entities_of(plain)["0"]["type"]) == ([("0", "knows", "1")], "Person")


ELEMENTS = {
    "nodes": [
        {"data": {"id": "a", "label": "Ada", "desk": 12}, "position": {"x": 1, "y": 2}},
        {"data": {"id": "b", "name": "Bo"}},
    ],
    "edges": [{"data": {"source": "a", "target": "b", "interaction": "knows", "weight": 2}}],
}
DESKTOP = {"SUID": 7, "selected": False}
CYTOSCAPE = {
    "by group": {"style": [{"selector": "node"}], "elements": ELEMENTS, "zoom": 1},
    "edges first": {"elements": dict(reversed(ELEMENTS.items()))},
    "only the elements": ELEMENTS,
    "one list": {"elements": ELEMENTS["edges"] + ELEMENTS["nodes"]},
    "only a list": [each | {"group": group} for group in ELEMENTS for each in ELEMENTS[group]],
    "the desktop's": {
        "elements": {
            "nodes": [
                ELEMENTS["nodes"][0],
                {"data": DESKTOP | {"id": "b", "name": "Bo", "shared_name": "Bo"}},
            ],
            "edges": [
                {"data": DESKTOP | ELEMENTS["edges"][0]["data"] | {"shared_interaction": "knows"}}
            ],
        }
    },
}


@pytest.mark.parametrize("content", CYTOSCAPE.values(), ids=CYTOSCAPE)
def test_every_shape_of_cytoscape_json_gives_the_same_graph(plain, load, content):
    imported = load(content)
    assert (imported.files[0].format, imported.problems, imported.notes) == ("cytoscape", [], [])
    shown = {key: (each["name"], each["properties"]) for key, each in entities_of(plain).items()}
    assert shown == {"a": ("Ada", {"desk": 12}), "b": ("Bo", {})}
    assert triples(plain) == [("a", "knows", "b")]
    assert facts_of(plain)[0]["properties"] == {"weight": 2}


@pytest.mark.parametrize("seed", range(4))
def test_cytoscape_json_from_networkx_equals_the_graph_itself(plain, load, home, seed):
    chance, made = random.Random(seed), nx.MultiDiGraph()
    nodes = [3, 0, "x y", 7, "z"]
    for at, node in enumerate(nodes):
        made.add_node(node, name=f"Node {at}", **({"id": f"n{at}"} if seed % 2 else {}))
    for _ in range(8):
        made.add_edge(*chance.sample(nodes, 2), relation=chance.choice(["knows", "likes"]))
    load(nx.cytoscape_data(made))
    with opened(home, "direct") as direct:
        direct.from_networkx(made, context="graph")
        assert (entities_of(plain), facts_of(plain)) == (entities_of(direct), facts_of(direct))


def test_bad_elements_of_cytoscape_are_reported(plain, load):
    bad = {"nodes": [*ELEMENTS["nodes"], {}, 7], "edges": [{"data": {"source": "a"}}, None]}
    assert (load({"elements": bad}).problems_total, counts(plain)) == (4, (2, 0))
    with pytest.raises(InvalidInputError, match="no `elements`"):
        load({"people": 1}, format="cytoscape")


@pytest.mark.parametrize(
    ("content", "name"),
    [
        (lines({"content": "Hello", "metadata": NODES[0]}, {"content": "Bye"}), "jsonl"),
        (lines({"type": "node", "id": "a", "name": "Ada", "labels": ["x"]}), "jsonl"),
        ({"nodes": [{"id": "a", "data": {"id": "x"}, "position": {}}], "edges": []}, "node-link"),
    ],
)
def test_files_that_are_only_alike_keep_their_format(load, content, name):
    assert load(content).files[0].format == name
