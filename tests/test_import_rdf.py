import gzip

import pyoxigraph
import pytest
from probes import bad_lines, counts, outgoing

from ripplegraph import InvalidInputError

EX = "http://example.org/"
RDF = "http://www.w3.org/1999/02/22-rdf-syntax-ns#"
PREFIXES = f"""\
@prefix ex: <{EX}> . @prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> . \
@prefix xsd: <http://www.w3.org/2001/XMLSchema#> . @prefix owl: <http://www.w3.org/2002/07/owl#> .
"""


def line(*names):
    return " ".join(f"<{EX}{name}>" for name in names) + " .\n"


@pytest.fixture
def graph(plain):
    return plain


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
        (f"'[1, {{}}]'^^<{RDF}JSON>", [1, {}]),
        (f"'[1e999]'^^<{RDF}JSON>", "[1e999]"),
        (f"'{'[' * 40}{']' * 40}'^^<{RDF}JSON>", "[" * 40 + "]" * 40),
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


@pytest.mark.parametrize("ending", ["ttl", "nt"])
def test_a_late_error_does_not_split_a_blank_node(graph, load, ending):
    if ending == "ttl":
        content = "[] " + ";\n".join(f"<x:p> <x:n{n}>" for n in range(12_000)) + " .\n"
    else:
        content = "".join(f"_:b <x:p> <x:n{n}> .\n" for n in range(12_000))
    imported = load(f"{content}<x:a> <x:p> .\n".encode(), f"data.{ending}")
    assert (bad_lines(imported), imported.already_known) == ([12_001], 0)
    assert counts(graph) == (12_001, 12_000)


def test_relative_iris_resolve_against_the_base_that_is_given(graph, load):
    load("<a> <p> <../b> .", base_iri=EX + "data/")
    assert outgoing(graph, EX + "data/a") == {(EX + "data/p", EX + "b")}
    with pytest.raises(InvalidInputError, match="base_iri"):
        load("<a> <p> <b> .", base_iri="no iri")


def rdf_xml(body, entities=""):
    return f"""<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE rdf:RDF [ <!ENTITY ex "{EX}"> {entities} ]>
<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns:ex="&ex;">
<rdf:Description rdf:about="&ex;a">{body}</rdf:Description></rdf:RDF>"""


@pytest.mark.parametrize("name", ["dump", "dump.txt", "dump.csv", "dump.json", "dump.owl"])
@pytest.mark.parametrize(
    ("syntax", "content"),
    [
        ("ntriples", "# A comment\n\n" + line("a", "p", "b")),
        ("ntriples", line("a", "p", "b").replace(" ", "\t")),
        ("nquads", line("a", "p", "b") * 300 + line("a", "p", "b", "g")),
        ("turtle", line("a", "p", "b") * 300 + f"<{EX}a> <{EX}p> <{EX}b>, <{EX}b> ."),
        ("turtle", PREFIXES + "ex:a ex:p ex:b ."),
        ("turtle", f"PREFIX : <{EX}>\n:a :p :b ."),
        ("trig", PREFIXES + "ex:g { ex:a ex:p ex:b }"),
        ("rdf-xml", rdf_xml('<ex:p rdf:resource="&ex;b"/>')),
    ],
    ids=lambda each: each[:8],
)
def test_the_syntax_is_found_from_the_content(graph, load, name, syntax, content):
    imported = load(content, name)
    assert (imported.files[0].format, imported.problems) == (syntax, [])
    assert outgoing(graph, EX + "a") == {(EX + "p", EX + "b")}


def test_a_table_of_bracketed_names_is_no_rdf(load):
    imported = load("<a>\t<p>\t<b>\n<b>\t<p>\t<c>\n<c>\t<p>\t<d>\n", "facts.tsv")
    assert (imported.files[0].format, imported.facts) == ("tsv", 3)


def test_xml_keeps_its_text(graph, load):
    load(rdf_xml("<ex:p>a &lt; b<![CDATA[ & <c>]]>&#13;é</ex:p>"), "data.rdf")
    assert graph.get_entity_node(EX + "a").properties == {EX + "p": "a < b & <c>\ré"}


LAUGHS = '<!ENTITY e0 "ha">' + "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(10))


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.rdf", rdf_xml("<ex:p>&e10;</ex:p>", LAUGHS), "entities"),
        ("a.rdf", rdf_xml('<ex:p ex:q="&e10;"/>', LAUGHS), "entities"),
        ("a.rdf", rdf_xml("<ex:p>&e;</ex:p>", '<!ENTITY e SYSTEM "other.txt">'), "another file"),
        ("a.rdf", rdf_xml("<ex:p>b</ex:p>")[:-10], "whole"),
        ("a.rdf", rdf_xml("<ex:p><ex:C>" * 5000), "nested"),
        ("a.rdf", rdf_xml("<p>b</p>"), "not RDF/XML"),
        ("a.nt", "<x:a> <x:p> <<( " * 50_000 + "<x:a> <x:p> <x:b>" + " )>>" * 50_000, "nested"),
        ("a.ttl", "<x:a> <x:p> <<(\n" * 50_000 + "<x:a> <x:p> <x:b>" + " )>>" * 50_000, "nested"),
        ("a.ttl", '<x:a> <x:p> """' + "some words\n" * 1_600_000, "unclosed"),
    ],
    ids=lambda each: each[:12],
)
def test_a_file_that_cannot_be_trusted_is_refused(graph, load, name, content, cause):
    with pytest.raises(InvalidInputError, match=cause):
        load(content, name)
    assert counts(graph) == (0, 0)


def test_an_iri_that_is_too_long_costs_only_its_statement(graph, load):
    imported = load(f'ex:{"a" * 2000} ex:p "x", ex:b . ex:{"é" * 1500} ex:p "y" . ex:c ex:p "z" .')
    assert (imported.problems_total, imported.entities) == (2, 2)
    assert graph.get_entity_node("ex:c").properties == {EX + "p": "z"}


@pytest.mark.parametrize("local", ["id:", "property:", "id:%20", "id:%00a%00b", "id:%FF"])
def test_an_iri_of_ours_that_stands_for_no_id_is_kept_as_it_is(graph, load, local):
    load(f"ex:a ex:p <urn:ripplegraph:{local}> .")
    assert outgoing(graph, "ex:a") == {(EX + "p", f"urn:ripplegraph:{local}")}
