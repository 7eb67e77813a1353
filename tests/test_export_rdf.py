import gzip
import random
import tarfile
from pathlib import Path

import pyoxigraph
import pytest
from probes import counts, fact
from pyoxigraph import BlankNode, Literal, NamedNode, Quad, RdfFormat, Triple

import ripplegraph

EX = "http://example.org/"
RDFS = "http://www.w3.org/2000/01/rdf-schema#"
SKOS = "http://www.w3.org/2004/02/skos/core#"
XSD = "http://www.w3.org/2001/XMLSchema#"
PREFIXES = f"@prefix ex: <{EX}> . @prefix rdfs: <{RDFS}> .\n"
AWKWARD = [
    *"aZ 9_.:/#%<>\"\\'é漢😀\n\t\r^@",
    " .\n",
    "_:b",
    "<<( ",
    " )>>",
    "%41",
    "urn:ripplegraph:id:",
]
ENDINGS = ["ttl", "nt", "nq"]


def canonical(quads):
    dataset = pyoxigraph.Dataset(quads)
    dataset.canonicalize(pyoxigraph.CanonicalizationAlgorithm.UNSTABLE)
    return set(dataset)


def exported(graph, path, **options):
    graph.export_file(path, **options)
    return list(pyoxigraph.parse(path=path))


@pytest.fixture
def space(home):
    return lambda name: ripplegraph.open(home, name, embedder="none")


@pytest.fixture
def load(plain, tmp_path):
    def load(content, name="data.ttl"):
        (tmp_path / name).write_text(PREFIXES * name.endswith(".ttl") + content)
        assert plain.import_file([tmp_path / name]).problems == []

    return load


def awkward(chance):
    return "".join(chance.choices(AWKWARD, k=chance.randint(1, 5)))


def seen(graph, ids):
    """In no particular order, and with 1, 1.0 and True kept apart."""
    entities = [graph.get_entity_node(each) for each in ids]
    return counts(graph), [
        (e.id, e.name, e.type, e.summary, sorted(e.aliases), repr(sorted(e.properties.items())))
        for e in entities
    ]


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("ending", ENDINGS)
def test_a_space_made_by_calls_survives_a_round_trip(plain, space, tmp_path, ending, seed):
    chance = random.Random(seed)

    def name():
        return f"{awkward(chance)}{chance.randrange(10**6)}".strip()

    values = [
        0,
        -7,
        10**30,
        1.0,
        2.5e-9,
        True,
        "",
        "42",
        "a\0b",
        [],
        [1],
        [1, 1],
        {"a": [None, {}]},
    ]
    given = [
        {
            chance.choice(["id", "name"]): chance.choice(["", EX]) + name(),
            "type": chance.choice([None, name()]),
            "aliases": [name() for _ in range(chance.randrange(3))],
            "summary": chance.choice([None, name()]),
            "properties": {awkward(chance): each for each in chance.sample(values, 3)},
        }
        for _ in range(30)
    ]
    given += [{"id": "alone"}, {"id": "n1", "name": "One"}, {"id": "_:x"}]
    ids = [each.id for each in plain.add_entities(given).entities]
    relations = ["works at", "uses", "a/b c", EX + "knows"]
    plain.add_facts(
        [
            fact(source, chance.choice(relations), target, context=name())
            for source, target in (chance.sample(ids[:30], 2) for _ in range(30))
        ]
    )
    first = exported(plain, tmp_path / f"first.{ending}")
    with space("copy") as copy:
        assert copy.import_file([tmp_path / f"first.{ending}"]).problems == []
        assert seen(copy, ids) == seen(plain, ids)
        second = exported(copy, tmp_path / f"second.{ending}")
    assert {each.triple for each in second} == {each.triple for each in first}
    links = [{q for q in quads if type(q.object) is not Literal} for quads in (first, second)]
    assert links[0] == links[1]


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("ending", ENDINGS)
def test_any_rdf_comes_out_as_it_went_in(plain, tmp_path, ending, seed):
    chance = random.Random(seed)
    nodes = [NamedNode(f"{EX}{'é' * 9 * n}{n}") for n in range(8)] + [BlankNode(), BlankNode()]
    keys = [EX + "p", RDFS + "label", RDFS + "comment", SKOS + "altLabel", SKOS + "definition"]
    keys = [NamedNode(each) for each in (*keys, "http://www.w3.org/1999/02/22-rdf-syntax-ns#type")]

    def value():
        text = chance.choice([awkward(chance), "", "0", "01", "1.0", "true", " 1 "])
        kind = NamedNode(XSD + chance.choice(["integer", "decimal", "boolean", "date", "string"]))
        return chance.choice(
            [
                chance.choice(nodes),
                Literal(text, language=chance.choice([None, "en", "de-at"])),
                Literal(text, language="ar", direction=pyoxigraph.BaseDirection.RTL),
                Literal(text, datatype=kind),
                Triple(chance.choice(nodes), keys[0], chance.choice([nodes[0], Literal(text)])),
            ]
        )

    graphs = nodes[-4:] if ending == "nq" else [None]
    quads = [
        Quad(chance.choice(nodes), chance.choice(keys), value(), chance.choice(graphs))
        for _ in range(150)
    ]
    pyoxigraph.serialize(quads, tmp_path / f"in.{ending}")
    assert plain.import_file([tmp_path / f"in.{ending}"]).problems == []
    assert canonical(exported(plain, tmp_path / f"out.{ending}")) == canonical(quads)


def test_own_fields_use_the_terms_that_other_tools_know(plain, tmp_path):
    plain.add_entities([{"id": "p 1", "name": "Ada", "aliases": ["AL"], "summary": "A writer."}])
    said = {
        (each.subject.value, each.predicate.value, each.object.value)
        for each in exported(plain, tmp_path / "out.ttl")
    }
    usual = {RDFS + "label": "Ada", SKOS + "altLabel": "AL", RDFS + "comment": "A writer."}
    assert said >= {("urn:ripplegraph:id:p%201", *each) for each in usual.items()}


@pytest.mark.parametrize(
    "change",
    [
        {"name": "Wien"},
        {"name": "Vindobona"},
        {"type": "Town"},
        {"summary": "Changed."},
        {"properties": {EX + "size": None}},
        {"properties": {EX + "size": [2, 3]}},
    ],
    ids=str,
)
def test_a_change_to_an_imported_entity_is_exported(plain, space, load, tmp_path, change):
    load("""ex:v a ex:City, ex:Town ; rdfs:label "Wien"@de, "Vienna"@en ; ex:size 1, 2 ;
            rdfs:comment "A capital.", "Eine Hauptstadt."@de .""")
    plain.add_entities([{"id": EX + "v", **change}])
    plain.export_file(tmp_path / "out.ttl")
    with space("copy") as copy:
        copy.import_file([tmp_path / "out.ttl"])
        assert seen(copy, ["ex:v"]) == seen(plain, ["ex:v"])


def test_a_triple_of_two_contexts_is_two_quads_and_one_triple(plain, load, tmp_path):
    load('ex:a ex:p ex:b, "c" .', "one.ttl")
    load('ex:a ex:p ex:b, "c" .', "two.ttl")
    assert len(exported(plain, tmp_path / "out.nt")) == 2
    graphs = sorted(each.graph_name.value for each in exported(plain, tmp_path / "out.nq"))
    assert graphs == [f"urn:ripplegraph:context:{each}" for each in ("one", "one", "two", "two")]


def test_turtle_has_the_prefixes_that_were_imported(plain, load, tmp_path):
    load("ex:a ex:p ex:b .")
    plain.export_file(tmp_path / "out.ttl")
    assert "ex:a ex:p ex:b ." in (tmp_path / "out.ttl").read_text()


@pytest.mark.public_data
def test_schema_org_comes_out_as_it_went_in(plain, public_data, tmp_path):
    path = public_data / "rdf/schemaorg.ttl.gz"
    plain.import_file([path])
    expected = pyoxigraph.parse(gzip.decompress(path.read_bytes()), RdfFormat.TURTLE)
    assert canonical(exported(plain, tmp_path / "out.ttl")) == canonical(expected)


@pytest.fixture(scope="module")
def w3c_suites(public_data, tmp_path_factory):
    folder = tmp_path_factory.mktemp("w3c")
    with tarfile.open(public_data / "rdf/w3c_rdf_tests.tar.gz") as archive:
        archive.extractall(folder, filter="data")
    return folder / "w3c_rdf_tests"


def w3c_cases(folder):
    """The kind, the file and, if there is one, the expected N-Triples of each test."""
    manifest = pyoxigraph.Store()
    manifest.load(path=folder / "manifest.ttl", base_iri=EX)
    rows = manifest.query("""
        PREFIX mf: <http://www.w3.org/2001/sw/DataAccess/tests/test-manifest#>
        SELECT ?kind ?file ?result { ?t a ?kind; mf:action ?file OPTIONAL { ?t mf:result ?result } }
    """)
    return [
        (kind.value, *(term and folder / Path(term.value).name for term in files))
        for kind, *files in rows
    ]


@pytest.mark.public_data
@pytest.mark.parametrize("suite", ["rdf-turtle", "rdf-n-triples", "rdf-n-quads"])
def test_the_w3c_suites_pass(space, w3c_suites, tmp_path, suite):
    cases, failed = w3c_cases(w3c_suites / suite), []
    for number, (kind, path, result) in enumerate(cases):
        base = f"https://w3c.github.io/rdf-tests/rdf/rdf11/{suite}/{path.name}"
        syntax = suite.removeprefix("rdf-").replace("-", "")
        with space(f"case-{number}") as graph:
            problems = graph.import_file([path], format=syntax, base_iri=base).problems
            passed = bool(problems) == ("Negative" in kind)
            if result:
                expected = canonical(pyoxigraph.parse(path=result))
                passed &= canonical(exported(graph, tmp_path / "out.ttl")) == expected
        failed += [] if passed else [path.name]
    assert len(cases) > 60
    assert failed == []
