"""What an import cannot read, or cannot show in full, it says."""

import gzip
import io
import json
import tarfile
import zipfile
from functools import partial

import pytest
from probes import counts, outgoing
from table_probes import import_text

from ripplegraph import InvalidInputError


@pytest.fixture
def load(plain, tmp_path):
    return partial(import_text, plain, tmp_path)


@pytest.mark.parametrize(
    "content",
    [
        "First name,Last name,Email\nAda,Lovelace,a@x.org\n",
        "Person,Company,Role\nAda,Acme,CTO\nCy,Acme,Dev\n",
        "Person,Company,Role\nAda,Acme,\nCy,Acme,\n",
        "Employee,Manager\nAda,Bo\nCy,Bo\n",
        "EMPLOYEE\tMANAGER\nAda\tManager\n",
        "Employee,Reports to\nAda,Bo\n",
        "parent_task,child_task\nplan,build\n",
        "Person 1,Person 2\nAda,Bo\n",
        "Mitarbeiter;Vorgesetzter\nAda;Bo\n",
        "Student,Course,Mark\nAda,Maths,A\nBo,Maths,B\n",
        "Naam,Achternaam,Adres\nAda,Li,a@x.org\nBo,Li,b@x.org\n",
    ],
)
def test_a_header_in_its_owners_words_is_no_fact(plain, load, content):
    with pytest.raises(InvalidInputError, match=r"looks like a header.*`columns`"):
        load(content)
    assert counts(plain) == (0, 0)


def test_each_remedy_for_an_unclear_header_works(plain, load):
    table = "Employee,Manager\nAda,Bo\n"
    with pytest.raises(
        InvalidInputError, match=r"'source=Employee,target=Manager'.*'name=Employee'"
    ):
        load(table)
    assert load(table, columns="source=Employee,target=Manager").facts == 1
    assert outgoing(plain, "Ada") == {("related_to", "Bo")}
    load(table, columns="name=Employee")
    assert plain.get_entity_node("Ada").properties == {"Manager": "Bo"}
    assert "was read as data" in load(table, columns="source,target").notes[0]
    assert outgoing(plain, "Employee") == {("related_to", "Manager")}


@pytest.mark.parametrize(
    "content",
    [
        "Employee,subClassOf,Person\nCat,eats,Fish\n",
        "Ada,manager,Bo\nCy,knows,Di\n",
        "Ada,Knows,Bo\nBo,Likes,Tea\n",
        "user1,user2\nuser3,user4\n",
        "Ada,email,a@x.org\nBo,mail,b@x.org\n",
    ],
)
def test_data_with_the_words_of_a_header_is_data(load, content):
    assert load(content).facts == 2


def test_a_header_in_unknown_words_is_at_least_pointed_out(load):
    [note] = load("Hero,Guild,Power\nAda,Acme,Flight\nAda,Acme,Speed\n").notes
    assert "'Hero,Guild,Power', was read as data" in note


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("people_nodes.tsv", "p1\tada\tperson\n"),
        ("Entities.csv", "ada,person\nbo,person\n"),
        ("people.csv", "p1,Ada,Person\np2,Bo Li,Person\n"),
    ],
)
def test_entities_without_a_header_are_not_read_as_facts(plain, load, name, content):
    with pytest.raises(InvalidInputError, match=r"`columns`.*id,name,type"):
        load(content, name)
    assert load(content, name, columns="id,name,type").entities == content.count("\n")
    assert counts(plain)[1] == 0


def test_a_file_named_for_edges_too_holds_edges(load):
    assert load("Ada,knows,Bo\n", "nodes_and_edges.csv").facts == 1


PAYMENTS = "source,relation,target,weight,date\n"


@pytest.mark.parametrize(
    "rows", ["A,paid,B,10,\nA,paid,B,20,\n", "A,paid,B,20,2024-01-01\nA,paid,B,20,2024-02-01\n"]
)
def test_rows_that_become_one_fact_are_pointed_out_and_kept(plain, load, tmp_path, rows):
    imported = load(PAYMENTS + rows + "A,paid,C,5,\n")
    [note] = imported.notes
    assert "1, such as 'A paid B'" in note
    assert (imported.facts, plain.get_edges_between_nodes("A", "B").facts[0].weight) == (2, 20)
    plain.export_file(tmp_path / "all.jsonl")
    entries = map(json.loads, (tmp_path / "all.jsonl").read_text().splitlines())
    assert sum(each.get("type") == "claim" for each in entries) == 3


def test_a_row_that_hides_an_earlier_files_values_is_pointed_out(load):
    assert load(PAYMENTS + "A,paid,B,10,\n", "jan.csv").notes == []
    assert load(PAYMENTS + "A,paid,B,10,\n", "copy.csv").notes == []
    assert "'A paid B'" in load(PAYMENTS + "A,paid,B,20,\n", "feb.csv").notes[0]


def test_rows_that_are_the_same_are_counted_in_a_note(load):
    [note] = load("A,paid,B\n" * 3 + "B,paid,C\n").notes
    assert "stored once: 2, such as 'A paid B'" in note
    assert load("A,paid,B\nB,paid,C\n").notes == []


def zipped():
    with zipfile.ZipFile(held := io.BytesIO(), "w") as archive:
        archive.writestr("a.csv", "Ada,knows,Bo\n")
    return held.getvalue()


@pytest.mark.parametrize(
    ("name", "content", "remedy"),
    [
        ("a.xlsx", zipped(), "Save each sheet as CSV"),
        ("a.xls", b"\xd0\xcf\x11\xe0", "Save each sheet as CSV"),
        ("a.docx", zipped(), "as Markdown"),
        ("a.zip", zipped(), "Unpack it"),
        ("a.csv", zipped(), "Unpack it"),
        ("a.tgz", gzip.compress(tarfile.TarInfo("a.csv").tobuf()), "Unpack it"),
        ("a.gexf", "<gexf/>", "GraphML.*read_gexf"),
        ("a.xml", '<?xml version="1.0"?>\n<gexf version="1.3"/>', "GraphML.*read_gexf"),
        ("a.gml", "graph [\n]", "GraphML.*read_gml"),
        ("a.txt", 'Creator "igraph"\ngraph\n[\n]', "GraphML.*read_gml"),
        ("a.net", "*Vertices 2\n", "GraphML.*read_pajek"),
    ],
    ids=lambda value: value[:12] if isinstance(value, str) else "",
)
def test_a_file_of_another_kind_is_refused_with_what_to_do(load, name, content, remedy):
    with pytest.raises(InvalidInputError, match=remedy):
        load(content, name)


@pytest.mark.parametrize("named", [None, "ripplegraph", "csv"])
def test_a_backup_is_sent_to_restore(plain, tmp_path, named):
    plain.remember("A note.")
    plain.backup(tmp_path / "monday")
    with pytest.raises(InvalidInputError, match="ripplegraph restore"):
        plain.import_file([tmp_path / "monday"], format=named)


def test_a_folder_without_notes_says_how_to_import_its_files(plain, tmp_path):
    (tmp_path / "data").mkdir()
    (tmp_path / "data/a.csv").write_text("Ada,knows,Bo\n")
    with pytest.raises(InvalidInputError, match=r"no notes.*data/\*\.csv"):
        plain.import_file([tmp_path / "data"])
