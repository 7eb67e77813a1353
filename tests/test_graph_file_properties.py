import json
import random

import networkx as nx
import pytest
from graph_files import entities_of, facts_of

import ripplegraph

PIECES = [
    *(
        "a",
        "Zoë",
        "北京",
        "😀",
        " ",
        "\t",
        "\n",
        "\r\n",
        "\x01",
        "\x1b",
        "\x85",
        "\u2028",
        "\uffff",
    ),
    *("<b>", "&amp;", "]]>", '"', "'", "\\", "\\u0001", ":", "=1+1", "007", "true", "NaN", '["x"]'),
]
KEYS = [
    *("id", "key", "source", "target", "from", "to", "name", "Name", "label", "labels", "labelE"),
    *("type", "description", "aliases", "relation", "start", "weight", "confidence", "text"),
    *("contexts", "properties", "properties.x", "entity_type", "parent", "", "size", "size"),
]


def text(rng):
    return "".join(rng.choices(PIECES, k=rng.randint(0, 4)))


def name(rng):
    return (text(rng) + rng.choice("xyz") + text(rng)).strip()


def properties(rng):
    values = [
        *(text(rng), text(rng), rng.randint(-9, 9), rng.random(), 1e300, 2**53 + 1, 2**70, True),
        *("Directed", [], [text(rng), 1, None], {text(rng): {"deep": False}}),
    ]
    keys = rng.sample([*KEYS, text(rng)], rng.randint(0, 5))
    return {key: rng.choice(values) for key in keys}


def fill(graph, rng):
    ids = sorted({name(rng) for _ in range(12)})
    graph.add_entities(
        [
            {"id": each, "name": name(rng), "properties": properties(rng)}
            | rng.choice([{}, {"type": name(rng), "summary": name(rng), "aliases": [name(rng)]}])
            for each in ids
        ]
    )
    times = [{}, {}, {"valid_at": "-0044"}, {"valid_at": "1952", "invalid_at": "1952"}]
    times += [{"valid_at": "2020-03-01T09:30:00.25+01:00"}, {"invalid_at": "2999"}]
    facts = [
        {"source": rng.choice(ids), "target": rng.choice(ids), "properties": properties(rng)}
        | {"relation": rng.choice(["knows", "used_by", "similar_to", "http://a.example/p#q"])}
        | rng.choice([{}, {"text": name(rng), "confidence": rng.random(), "context": name(rng)}])
        | rng.choice(times)
        for _ in range(25)
    ]
    graph.add_facts([*facts, facts[0] | {"context": "again"}])
    graph.add_facts([{"source": "Bare name", "relation": "lives_in", "target": ids[0]}])


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("way", ["out.graphml", "out.json", "networkx"])
def test_an_export_imports_as_the_same_entities_and_facts(plain, home, tmp_path, way, seed):
    fill(plain, random.Random(seed))
    if way == "networkx":
        exported = plain.to_networkx(include_invalidated=True)
    else:
        plain.export_file(exported := tmp_path / way, include_invalidated=True)
    with ripplegraph.open(home, "copy", embedder="none") as copy:
        load = copy.from_networkx if way == "networkx" else copy.import_file
        first, again = load(exported), load(exported)
        assert (first.problems, first.notes) == ([], [])
        assert (again.entities, again.facts, again.problems) == (0, 0, [])
        assert entities_of(copy) == entities_of(plain)
        assert facts_of(copy) == facts_of(plain)
    if way == "out.graphml":
        read = nx.read_graphml(exported)
        assert (len(read), read.size()) == (first.entities, first.facts)


@pytest.mark.parametrize("kind", [nx.Graph, nx.DiGraph, nx.MultiGraph, nx.MultiDiGraph])
@pytest.mark.parametrize("way", ["in.graphml", "in.json", "networkx"])
def test_a_graph_from_networkx_imports_with_its_nodes_and_edges(plain, tmp_path, way, kind):
    rng, graph = random.Random(f"{way}{kind}"), kind()
    graph.add_nodes_from((each, {"rank": each}) for each in rng.sample(range(30), 30))
    for at in range(80):
        graph.add_edge(rng.randrange(20), rng.randrange(20), label=f"r{at}", weight=rng.random())
    if way == "in.graphml":
        nx.write_graphml(graph, tmp_path / way)
    elif way == "in.json":
        (tmp_path / way).write_text(json.dumps(nx.node_link_data(graph, edges="links")))
    imported = (
        plain.from_networkx(graph) if way == "networkx" else plain.import_file(tmp_path / way)
    )
    assert (imported.entities, imported.facts) == (len(graph), graph.size())
    assert {(f["source"], f["relation"], f["target"], f["weight"]) for f in facts_of(plain)} == {
        (str(source), data["label"], str(target), data["weight"])
        for source, target, data in graph.edges(data=True)
    }
