import gzip
import tarfile
from pathlib import Path

import pyoxigraph
import pytest
from probes import bad_lines, counts, outgoing

import ripplegraph

EX = "http://example.org/"
PREFIXES = f"""\
@prefix ex: <{EX}> . @prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> . \
@prefix xsd: <http://www.w3.org/2001/XMLSchema#> . @prefix owl: <http://www.w3.org/2002/07/owl#> .
"""


def line(*names):
    return " ".join(f"<{EX}{name}>" for name in names) + " .\n"


@pytest.fixture
def load(graph, tmp_path):
    def load(content, name="data.ttl", **options):
        if isinstance(content, str):
            content = (PREFIXES * name.endswith(".ttl") + content).encode()
        (tmp_path / name).write_bytes(content)
        return graph.import_file([tmp_path / name], **options)

    return load


@pytest.mark.parametrize("ending", ["ttl", "nt", "nq"])
@pytest.mark.parametrize(
    "saved",
    [bytes, gzip.compress, lambda data: b"\xef\xbb\xbf" + data.replace(b"\n", b"\r\n")],
    ids=["plain", "gzip", "BOM and CRLF"],
)
def test_every_syntax_keeps_iris_exactly(graph, load, ending, saved):
    imported = load(saved(line("Zoë", "worksAt", "Acme").encode()), f"data.{ending}")
    assert (imported.problems, imported.contexts) == ([], ["data"])
    assert outgoing(graph, EX + "Zoë") == {(EX + "worksAt", EX + "Acme")}


def test_labels_name_an_entity_and_its_type_is_also_a_fact(graph, load):
    load("""ex:q1 a owl:Thing, ex:City ; rdfs:label "Wien"@de, "Vienna"@en ;
            rdfs:comment "A capital." .""")
    city = graph.get_entity_node("ex:q1")
    assert (city.id, city.name, city.aliases) == (EX + "q1", "Vienna", ["Wien"])
    assert (city.type, city.summary) == ("City", "A capital.")
    assert graph.get_entity_node("wien") == city
    assert EX + "City" in {target for _, target in outgoing(graph, "Vienna")}


@pytest.mark.parametrize(
    ("literal", "value"),
    [
        ("42", 42),
        ("1.5", 1.5),
        ("true", True),
        ('"007"', "007"),
        ('"1815-12-10"^^xsd:date', "1815-12-10"),
        ('"many"^^xsd:integer', "many"),
        ('"NaN"^^xsd:double', "NaN"),
        ("0.12345678901234567890123", "0.12345678901234567890123"),
        ('"""a\rb\nc"""', "a\rb\nc"),
        ('1, true, "1"', [1, True, "1"]),
    ],
)
def test_a_literal_is_a_property_and_no_node(graph, load, literal, value):
    load(f"ex:a ex:has {literal} .")
    assert repr(graph.get_entity_node("ex:a").properties) == repr({EX + "has": value})
    assert counts(graph) == (1, 0)


def test_prefixes_of_a_file_name_its_relations_too(graph, load):
    load("ex:a ex:knows ex:b ; ex:likes ex:c .")
    assert outgoing(graph, "ex:a", relation_types=["ex:likes"]) == {(EX + "likes", EX + "c")}


def test_named_graphs_are_contexts(graph, load):
    imported = load(line("a", "p", "b", "g") + line("a", "p", "c"), "data.nq")
    assert imported.contexts == [EX + "g", "data"]
    assert outgoing(graph, EX + "a", contexts=[EX + "g"]) == {(EX + "p", EX + "b")}
    assert outgoing(graph, EX + "a", contexts=["data"]) == {(EX + "p", EX + "c")}


def test_blank_nodes_of_two_files_stay_apart(graph, load):
    load("_:x ex:knows ex:a . _:x ex:knows ex:b .", "one.ttl")
    load("_:x ex:knows ex:a .", "two.ttl")
    assert counts(graph) == (4, 3)


def test_importing_again_changes_nothing_even_with_blank_nodes(graph, load):
    content = 'ex:a rdfs:label "A", "B" ; ex:n 1, 2 ; ex:has [ ex:list (ex:b "c") ], _:x .'
    load(content)
    before = graph.system_status(), graph.get_entity_node("ex:a")
    load(content)
    assert (graph.system_status(), graph.get_entity_node("ex:a")) == before


def test_a_known_id_under_another_name_is_reported(graph, load):
    load('ex:n1 rdfs:label "Ada" .')
    [problem] = load('ex:n1 rdfs:label "Bo" .').problems
    assert all(word in problem.message for word in ("Ada", "Bo", "id_prefix"))
    assert graph.get_entity_node("ex:n1").name == "Ada"


@pytest.mark.parametrize("ending", ["ttl", "nt", "nq"])
@pytest.mark.parametrize(
    "bad",
    [b"<x:a> <x:p> .", b"<x:a> <x:p> <x:b c> .", b"what is this .", b'<x:a> <x:p> "caf\xe9" .'],
)
def test_a_bad_line_is_reported_and_the_good_ones_are_kept(graph, load, ending, bad):
    content = line("a", "p", "b").encode() + bad + b"\n" + line("b", "p", "c").encode()
    assert bad_lines(load(content, f"data.{ending}")) == [2]
    assert counts(graph) == (3, 2)


def test_an_open_quote_swallows_no_later_line(load):
    imported = load('<x:a> <x:p> "open .\n' + line("a", "p", "b"), "data.nt")
    assert (bad_lines(imported), imported.facts) == ([1], 1)


def test_turtle_says_when_an_open_quote_took_later_lines_with_it(load):
    content = '<x:a> <x:p> "open .\n' + line("a", "p", "b") + '<x:a> <x:p> "closed" .\n'
    problem = load(content.encode()).problems[0]
    assert problem.line == 1
    assert "later lines" in problem.message


@pytest.mark.parametrize("ending", ["ttl", "nt"])
def test_line_numbers_hold_throughout_a_large_file(load, ending):
    lines = [line(f"n{number}", "p", "x") for number in range(15_000)]
    bad = [1, 3600, 10_001, 15_000]
    for number in bad:
        lines[number - 1] = "<x:a> <x:p> .\n"
    imported = load("".join(lines).rstrip().encode(), f"data.{ending}")
    assert (bad_lines(imported), imported.facts) == (bad, len(lines) - len(bad))


@pytest.mark.public_data
def test_schema_org_imports_whole(graph, public_data):
    path = public_data / "rdf/schemaorg.ttl.gz"
    quads = set(pyoxigraph.parse(gzip.decompress(path.read_bytes()), pyoxigraph.RdfFormat.TURTLE))
    links = [quad for quad in quads if not isinstance(quad.object, pyoxigraph.Literal)]
    nodes = {quad.subject for quad in quads} | {quad.object for quad in links}
    assert graph.import_file([path]).problems == []
    assert counts(graph) == (len(nodes), len(links))
    person = graph.get_entity_node("schema:Person")
    assert (person.id, person.name, person.type) == ("https://schema.org/Person", "Person", "Class")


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
def test_the_w3c_suites_pass(home, w3c_suites, suite):
    def imported(path, space, subjects=()):
        with ripplegraph.open(home, space) as graph:
            problems = graph.import_file([path]).problems
            return bool(problems), counts(graph), [graph.get_entity_node(s) for s in subjects]

    cases, failed = w3c_cases(w3c_suites / suite), []
    for kind, path, result in cases:
        if result:
            # Relative IRIs resolve against a web address in the suite, and against the file here.
            terms = {quad.subject for quad in pyoxigraph.parse(path=result)}
            iris = [term.value for term in terms if isinstance(term, pyoxigraph.NamedNode)]
            subjects = [iri for iri in iris if "rdf-tests" not in iri]
            expected = (False, *imported(result, f"{path.name} result", subjects)[1:])
            passed = imported(path, path.name, subjects) == expected
        else:
            passed = imported(path, path.name)[0] == ("Negative" in kind)
        failed += [] if passed else [path.name]
    assert len(cases) > 60
    assert failed == []
