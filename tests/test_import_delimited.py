import gzip
from collections import Counter
from functools import partial

import pytest
from probes import bad_lines, counts, fact, outgoing, stored_fact
from table_probes import import_text

from ripplegraph import InvalidInputError

PLAIN = "Zoë,knows,Bo\nBo,likes,Tea\n"


@pytest.fixture
def graph(plain):
    return plain


@pytest.fixture
def load(graph, tmp_path):
    return partial(import_text, graph, tmp_path)


SPELLINGS = {
    "commas": PLAIN,
    "tabs": PLAIN.replace(",", "\t"),
    "semicolons": PLAIN.replace(",", ";"),
    "bars": PLAIN.replace(",", "|"),
    "padding": PLAIN.replace(",", " , "),
    "trailing delimiters": PLAIN.replace("\n", ",,\n"),
    "no last line end": PLAIN.rstrip(),
    "carriage returns": PLAIN.replace("\n", "\r"),
    "BOM and CRLF": "\ufeffsource,relation,target\r\n" + PLAIN.replace("\n", "\r\n"),
    "gzip": gzip.compress(PLAIN.encode()),
    "quotes": '"Zoë","knows","Bo"\n"Bo","likes","Tea"\n',
    "comments and blanks": "# people, mostly, and tea\n\nZoë,knows,Bo\n,,\n\nBo,likes,Tea\n",
    "a line for Excel": "sep=;\n" + PLAIN.replace(",", ";"),
    "spaces": PLAIN.replace(",", " "),
    "spaces after quotes": '"Zoë" ,"knows" ,"Bo" \n"Bo", "likes", "Tea"\n',
    "a commented header": "# source,target,relation\nZoë,Bo,knows\nBo,Tea,likes\n",
    "empty columns": ",Source ,, Relation,TARGET,\n,Zoë,,knows,Bo,\n,,,,,\n,Bo,,likes,Tea,\n",
    "details of an export": "Name,My graph\nID,7\n\nsource,relation,target\n" + PLAIN,
    "Gephi's kinds": "Source,Target,Type,Kind,Label\nZoë,Bo,Directed,knows,\nBo,Tea,Mixed,likes,\n",
    "Gremlin": "~id,~from,~to,~label\ne1,Zoë,Bo,knows\ne2,Bo,Tea,likes\n",
    "a margin": ",Zoë,knows,Bo\n,Bo,likes,Tea\n",
    "a title": "My graph\n\nsource,relation,target\n" + PLAIN,
    "a repeated header": "from,type,to\nZoë,knows,Bo\nfrom,type,to\nBo,likes,Tea\n",
    "another order": "Object,Subject,Predicate\nBo,Zoë,knows\nTea,Bo,likes\n",
    "an index column": ",head,relation,tail\n0,Zoë,knows,Bo\n1,Bo,likes,Tea\n",
    "initials": "h,t,r\nZoë,Bo,knows\nBo,Tea,likes\n",
    "ends of one's own": "person,relationship,thing\n" + PLAIN,
    "a relation of one's own": "source,how,target\n" + PLAIN,
    "neo4j-admin": ":START_ID(Thing),:END_ID(Thing),:TYPE\nZoë,Bo,knows\nBo,Tea,likes\n",
    "Gephi": "Source,Target,Type,Label\nZoë,Bo,Directed,knows\nBo,Tea,Directed,likes\n",
    "source as provenance": "subject,predicate,object,source\n" + PLAIN.replace("\n", ",wiki\n"),
    "a one-letter column": "source,target,type,p\nZoë,Bo,knows,0.1\nBo,Tea,likes,0.2\n",
}


@pytest.mark.parametrize("content", SPELLINGS.values(), ids=SPELLINGS)
def test_every_spelling_of_a_table_gives_the_same_graph(graph, load, content):
    imported = load(content)
    assert (imported.entities, imported.facts, imported.problems) == (3, 2, [])
    assert outgoing(graph, "Zoë") == {("knows", "Bo")}
    assert outgoing(graph, "Bo") == {("likes", "Tea")}


@pytest.mark.parametrize(
    ("row", "source", "relation", "target"),
    [
        ('"Smith, J",said,"a ""word"""', "Smith, J", "said", 'a "word"'),
        ("Smith, J;knows;Doe, A", "Smith, J", "knows", "Doe, A"),
        ("Paris, Texas\tin\tTexas, USA", "Paris, Texas", "in", "Texas, USA"),
        ('"Weird_Al"_Yankovic\tsang\t12"_single', '"Weird_Al"_Yankovic', "sang", '12"_single'),
        ("#1_Record,madeBy,Big_Star", "#1_Record", "made_by", "Big_Star"),
        ("Bo\tgave\trank, name, age, unit", "Bo", "gave", "rank, name, age, unit"),
        ("007,knows,NA", "007", "knows", "NA"),
        ("chair,type,object", "chair", "type", "object"),
        ("s,knows,o", "s", "knows", "o"),
    ],
)
def test_a_first_row_of_data_is_kept_exactly(graph, load, row, source, relation, target):
    assert load(row).problems == []
    assert graph.get_entity_node(source).id == source
    assert outgoing(graph, source) == {(relation, target)}


@pytest.mark.parametrize(
    "content", ["from,to\nAda,Bo\n", "Source,Target,Type,Id,Label\nAda,Bo,Directed,0,\n"]
)
def test_edges_without_a_relation_are_related_to(graph, load, content):
    load(content)
    assert outgoing(graph, "Ada") == {("related_to", "Bo")}


def test_a_title_that_looks_like_a_fact_is_reported_and_hides_no_header(graph, load):
    imported = load("Exported Monday, 3 May, 2024\nsource,target,relation\nAda,Bo,knows\n")
    assert bad_lines(imported) == [1]
    assert counts(graph) == (2, 1)
    assert outgoing(graph, "Ada") == {("knows", "Bo")}


def test_a_first_row_like_no_other_is_pointed_out(load):
    rows = "Ada,knows,Bo\nBo,knows,Cy\nCy,likes,Tea\n"
    [note] = load("Kto,Robi,Komu\n" + rows).notes
    assert "'Kto,Robi,Komu', was read as data" in note
    assert load("Di,knows,Ed\n" + rows).notes == []


def test_further_columns_describe_the_fact(graph, load):
    load(
        "source,relation,target,valid_from,valid_to,confidence,context,text,Weight,code,desk\n"
        'Ada,works_at,Acme,2020-03,2999,90%,hr,"Two\nlines",2.50,007,12\n'
    )
    found = stored_fact(graph, "Ada", "works_at")
    assert (found.valid_at[:10], found.invalid_at[:10]) == ("2020-03-01", "2999-01-01")
    assert (found.confidence, found.weight, found.method) == (0.9, 2.5, "import")
    assert (found.contexts, found.text) == (["hr"], "Two\nlines")
    assert found.properties == {"weight": 2.5, "code": "007", "desk": 12}


@pytest.mark.parametrize(
    ("field", "cell", "value"),
    [
        ("confidence", "0,8", 0.8),
        ("confidence", "High", 0.95),
        ("confidence", "0", 0),
        ("confidence", "", 1),
        ("weight", "3,5", 3.5),
        ("weight", "0.125", 0.125),
        ("weight", "1e-3", 0.001),
    ],
)
def test_numbers_are_read_as_people_write_them(graph, load, field, cell, value):
    load(f"source;relation;target;{field}\nAda;knows;Bo;{cell}\n")
    assert getattr(stored_fact(graph, "Ada", "knows"), field) == value


def test_rdf_literals_in_a_table_are_properties(graph, load):
    load('Ada\trdfs:label\t"Ada King"@en\nAda\tborn\t"1815"^^xsd:integer\n', "facts.tsv")
    assert counts(graph) == (1, 0)
    assert graph.get_entity_node("Ada King").properties == {"born": 1815}


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        (b"a;b", "found 2"),
        (b"a;b;c;;;;;extra", "found 8"),
        (b";b;c", "source is empty"),
        (b'a;b;"c', "quote"),
        (b"a;b;caf\xe9", "UTF-8"),
        (b"a;b;c\0", "UTF-8"),
        (b"a;b;" + b"c" * 2001, "over 2000"),
        (b"a;b;c;31/02/2024", "31/02/2024"),
        (b"a;b;c;2024;2020", "before it starts"),
        (b"a;b;c;;;1.5", "not a confidence"),
        (b"a;b;c;;;NaN", "not a confidence"),
        (b"a;b;c;;;;heavy", "not a weight"),
    ],
    ids=lambda value: str(value)[:24],
)
def test_a_bad_row_is_reported_by_line_and_leaves_no_trace(graph, load, row, cause):
    header = b"source;relation;target;start;end;confidence;weight\n"
    [problem] = load(header + b"Ada;knows;Bo\n" + row + b"\nBo;knows;Cy\n").problems
    assert (problem.file, problem.line) == ("facts.csv", 3)
    assert cause in problem.message
    assert counts(graph) == (3, 2)


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_line_numbers_hold_throughout_a_large_file(load, line_end):
    # Rows of 128 characters put the border of a 256 kB block after every 2,048th.
    rows = [f"{number:0>119},knows,x" for number in range(1, 11_001)]
    bad = [2047, 2048, 2049, 2050, 2051, 9000, 11_000]
    for number in bad:
        rows[number - 1] = "?" * 127
    imported = load(line_end.join(rows))
    assert bad_lines(imported) == bad
    assert imported.facts == len(rows) - len(bad)


def test_a_quoted_cell_may_span_the_border_of_a_block(load):
    text = "\n".join(["word " * 20] * 50)
    rows = "".join(f'n{number},knows,x,"{text}"\n' for number in range(150))
    imported = load(f"source,relation,target,text\n{rows}bad\n")
    assert (imported.facts, bad_lines(imported)) == (150, [1 + 150 * 50 + 1])


def test_the_list_of_problems_is_cut_and_says_so(load):
    imported = load(PLAIN + "bad\n" * 250)
    assert (len(imported.problems), imported.problems_total, imported.facts) == (100, 250, 2)


@pytest.mark.parametrize(
    ("content", "options", "cause"),
    [
        ("just some prose\n", {}, "not triples"),
        ("a,b,c,d\n", {}, "`columns`"),
        ("id,source,taget\n1,Ada,Bo\n", {}, "header"),
        ("user_id,film_id\nu1,f1\n", {}, "header"),
        ("Who,Whom,Strength\nAda,Bo,1\nBo,Cy,2\n", {}, "header"),
        ("Who;Whom;Since\nAda;Bo;03/04/2024\n", {}, "header"),
        ("Ada Lovelace\nAlan Turing\n", {}, "not triples"),
        ("1,Ada\n2,Bo\n", {}, "source,target or id,name"),
        ("Ada,age,36\nBo,age,41\n", {}, "source,target,weight or source,relation,target"),
        ("a,b,knows\nb,c,knows\nc,a,knows\n", {}, "source,target,relation or"),
        ("first:ID,last:ID\nAda,King\n", {}, "Several columns"),
        (PLAIN, {"columns": ["from", "how", "whom"]}, "neither"),
        (PLAIN, {"columns": ["source=a", "target"]}, "every item"),
        ("A,B\nAda,Bo\n", {"columns": ["source=A", "target=C"]}, "spelling"),
        ("x," * 20_000, {}, "16,384 columns"),
        ("person,firm,relation\nAda,Acme,works_at\n", {}, "header"),
        (PLAIN.encode("utf-16"), {}, "encoding"),
        (gzip.compress(PLAIN.encode())[:-9], {}, "whole"),
        (PLAIN, {"encoding": "klingon"}, "not an encoding"),
        (PLAIN, {"encoding": "base64"}, "not an encoding"),
        (PLAIN, {"name": "facts.xlsx"}, "`format`"),
    ],
    ids=lambda value: "bytes" if isinstance(value, bytes) else str(value)[:24],
)
def test_a_file_that_cannot_be_understood_stores_nothing(graph, load, content, options, cause):
    with pytest.raises(InvalidInputError, match=cause):
        load(content, **options)
    assert counts(graph) == (0, 0)


def test_one_missing_file_stops_the_whole_import(graph, tmp_path):
    (tmp_path / "here.csv").write_text(PLAIN, encoding="utf-8")
    with pytest.raises(InvalidInputError, match=r"gone\.csv does not exist"):
        graph.import_file([tmp_path / "here.csv", tmp_path / "gone.csv"])
    assert counts(graph) == (0, 0)


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16"])
def test_a_named_encoding_and_format_are_used(graph, load, encoding):
    load(PLAIN.encode(encoding), "facts.dat", encoding=encoding, format="csv")
    assert outgoing(graph, "Zoë") == {("knows", "Bo")}


@pytest.mark.parametrize("content", ["", "\n\n", "source,relation,target\n"])
def test_a_file_without_rows_imports_nothing(load, content):
    imported = load(content)
    assert (imported.entities, imported.facts, imported.problems) == (0, 0, [])


def test_the_context_is_the_argument_or_the_cell_or_the_name_of_the_file(load):
    table = b"source,relation,target,context\na,b,c,hr\nd,e,f,\n"
    assert load(gzip.compress(table), "staff.csv.gz").contexts == ["hr", "staff"]
    assert load(table, context="mine").contexts == ["mine"]


def test_importing_again_changes_nothing_and_an_ended_fact_stays_ended(graph, load):
    load(PLAIN)
    graph.add_facts([fact("Bo", "likes", "Coffee", replaces=["Tea"])])
    before = graph.system_status()
    again = load(PLAIN)
    assert (again.entities, again.facts, again.already_known) == (0, 0, 2)
    assert graph.system_status() == before
    assert outgoing(graph, "Bo") == {("likes", "auto:coffee")}


def test_an_id_prefix_keeps_two_numberings_apart(graph, load):
    load("1,knows,2\n", id_prefix="a/")
    load("1,likes,2\n", id_prefix="b/")
    assert outgoing(graph, "a/1") == {("knows", "a/2")}
    assert outgoing(graph, "b/1") == {("likes", "b/2")}
    assert load("1,likes,2\n", id_prefix="b/").facts == 0


@pytest.mark.public_data
def test_yago_imports_whole_and_its_rings_equal_a_plain_count(graph, public_data):
    paths = [public_data / f"yago/yago-{part}.tsv.gz" for part in ("facts", "taxonomy")]
    texts = (gzip.decompress(path.read_bytes()).decode() for path in paths)
    facts, taxonomy = ({tuple(row.split("\t")) for row in text.splitlines()} for text in texts)
    imported = graph.import_file(paths)
    triples = facts | taxonomy
    assert imported.problems == []
    assert imported.facts == len(triples)
    assert imported.entities == len({end for triple in triples for end in triple[::2]})

    def around(inner):
        return inner.union(*(t[::2] for t in facts if t[0] in inner or t[2] in inner))

    near = around({"Alan_Turing"})
    ring = around(near) - near
    density = Counter(end for triple in facts for end in set(triple[::2]) if end in ring)
    expected = sorted(density.items(), key=lambda entry: (-entry[1], entry[0]))[:10]
    for start in ("Alan Turing", "Alan_Turing", "yago:Alan_Turing"):
        found = graph.pebble_search(start, hops=2, contexts=["yago-facts"])
        assert [(node.uri, node.density) for node in found.dense_nodes] == expected
