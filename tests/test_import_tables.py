"""Node lists, tables without a header, other tools' tables, and their dates and numbers."""

import random
from datetime import datetime, timedelta
from functools import partial
from itertools import permutations

import pytest
from probes import bad_lines, counts
from table_probes import held, import_text, table_at

from ripplegraph import InvalidInputError


@pytest.fixture
def load(plain, tmp_path):
    return partial(import_text, plain, tmp_path)


@pytest.fixture
def entities(plain, tmp_path):
    return lambda: held(plain, tmp_path)[0]


@pytest.fixture
def facts(plain, tmp_path):
    def facts(*fields):
        found = [tuple(each[field] for field in fields) for each in held(plain, tmp_path)[1]]
        return found if len(fields) > 1 else [value for (value,) in found]

    return facts


@pytest.mark.parametrize(
    "content",
    [
        "1,2\n2,3\n",
        "1;2\r\n2;3\r\n",
        "# Directed graph: web.txt\n# Nodes: 3, Edges: 2\n# FromNodeId\tToNodeId\n1\t2\n2\t3\n",
        "# a comment, with a comma\n1 2\n#another one\n  2   3\n",
        "% sym unweighted\n1 2\n2\t3\n",
        "#from\tto\n1\t2\n#more\there\n2\t3\n",
        "# source target\n1\t2\n2\t3\n",
        "1 2 {}\n2 3 {}\n",
        "source target\n1 2\n2 3\n",
    ],
)
def test_two_columns_are_an_edge_list(load, facts, content):
    assert load(content, "web.txt").problems == []
    assert facts("source", "relation", "target") == [
        ("1", "related_to", "2"),
        ("2", "related_to", "3"),
    ]


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("Ada,Bo,3\nBo,Cy,0.5\n", [("Ada", "Bo", 3), ("Bo", "Cy", 0.5)]),
        ("Ada;Bo;3,5\nBo;Cy;0,5\n", [("Ada", "Bo", 3.5), ("Bo", "Cy", 0.5)]),
        ("Ada,Bo,3\nBo,Cy\n", [("Ada", "Bo", 3), ("Bo", "Cy", 1)]),
        ("Ada\tBo\t2\n", [("Ada", "Bo", 2)]),
        ("1 2 7\n3 4 -1\n", [("1", "2", 7), ("3", "4", -1)]),
        ("a b {'weight': 2, 'by': 'x'}\nb c {}\n", [("a", "b", 2), ("b", "c", 1)]),
    ],
)
def test_a_third_column_of_numbers_is_a_weight(load, facts, content, expected):
    imported = load(content)
    assert facts("source", "target", "weight") == expected
    assert "`columns`" in imported.notes[0]


@pytest.mark.parametrize("content", ["1,knows,2\n", "Ada,born,1815\nAda,knows,Bo\n"])
def test_a_number_may_still_be_the_target_of_a_triple(load, facts, content):
    load(content)
    assert set(facts("relation")) <= {"knows", "born"}


def test_columns_says_which_is_which_with_a_header_or_without(load, facts, entities):
    load("Bo,x,Ada,2020\n", columns=["target", ":IGNORE", "source", "year:int"])
    load("Bo,Bo Berg\n", columns=["id", "name"])
    mapping = ["source=who", "target=Source", "valid_at=Seit wann", "weight=Stärke"]
    imported = load("Title\nWho;Source;Seit wann\nCy;Bo;2021\n", columns=mapping)
    assert facts("source", "target", "properties", "valid_at") == [
        ("Ada", "Bo", {"year": 2020}, None),
        ("Cy", "Bo", {}, "2021-01-01T00:00:00+00:00"),
    ]
    assert entities()["Bo"]["name"] == "Bo Berg"
    assert imported.notes == ["facts.csv: It lacks the heading that `columns` gives for weight."]


@pytest.mark.parametrize(
    "content",
    [
        "id,name,type,born\np1,Ada King,Person,1815\n",
        "Id;Label;Type;born\rp1;Ada King;Person;1815\r",
        "People,,,\n\nborn,Type ,NAME,Node ID\n1815,Person,Ada King,p1\n,,,\n",
        "person_id\tname\ttype\tborn\np1\tAda King\tPerson\t1815\n",
        ":ID(People),name,:LABEL,born:int,x:IGNORE\np1,Ada King,Person,1815,y\n",
        "~id,~label,name:String(single),born:Int\np1,Person,Ada King,1815\n",
    ],
)
def test_every_spelling_of_a_node_list_gives_the_same_entity(load, entities, content):
    assert load(content).problems == []
    [ada] = entities().values()
    assert (ada["id"], ada["name"], ada["type"]) == ("p1", "Ada King", "Person")
    assert ada["properties"] == {"born": 1815}


def test_a_node_list_without_ids_describes_the_ends_of_edges(plain, tmp_path, entities):
    (tmp_path / "a.csv").write_text("name,aliases,description\nAda,AAL; Countess,Wrote notes\n")
    (tmp_path / "b.csv").write_text("Ada,knows,Bo\n")
    assert plain.import_file([tmp_path / "a.csv", tmp_path / "b.csv"]).entities == 2
    ada = entities()["Ada"]
    assert (ada["aliases"], ada["summary"]) == (["AAL", "Countess"], "Wrote notes")


def test_bad_rows_of_a_node_list_are_reported_by_line(load, entities):
    imported = load("id,name,n:int\n1,Ada,2\n,Bo,2\n```\n3,Cy,many\n4,Di,2,extra\n5,Ed\nTotal,,6")
    assert bad_lines(imported) == [3, 4, 5, 6, 8]
    assert set(entities()) == {"1", "5"}


NEO4J = {
    "people.csv": "pid:ID(Person),name,:LABEL,zip:string,langs:string[],ok:boolean,at:date\n"
    "1,Ada,Person;Author,10115,en;a\\;b,TRUE,1815-12-10\n",
    "books.csv": ":ID(Book){id-type:int},title,:LABEL,marks:double[]\n1,Notes,Book,1.5;2\n",
    "wrote.csv": ":START_ID(Person),role,:END_ID(Book),:TYPE,weight:float\n1,main,1,WROTE,2\n",
}


@pytest.mark.parametrize("order", list(permutations(NEO4J))[::2])
def test_neo4j_groups_labels_and_types_hold_in_any_order(plain, tmp_path, entities, facts, order):
    for name, content in NEO4J.items():
        (tmp_path / name).write_text(content)
    assert plain.import_file([tmp_path / name for name in order]).problems == []
    assert facts("source", "source_name", "relation", "target_name", "properties") == [
        ("Person:1", "Ada", "wrote", "Notes", {"role": "main", "weight": 2})
    ]
    assert entities()["Book:1"]["properties"] == {"marks": [1.5, 2]}
    assert entities()["Person:1"]["type"] == "Person"
    assert entities()["Person:1"]["properties"] == {
        "pid": "1",
        "zip": "10115",
        "langs": ["en", "a;b"],
        "ok": True,
        "at": "1815-12-10",
        "labels": ["Person", "Author"],
    }


def test_gephis_intervals_date_a_fact_and_its_time_steps_do_not(load, facts):
    imported = load(
        "Source,Target,Type,Id,Label,timeset,Weight\n"
        'a,b,Undirected,0,,"<[2007.0, 2009.0); [2012-03-01, Infinity]>",1.0\n'
        'a,c,Directed,1,,"<[2007, 2009]>",2.0\n'
        'a,d,Directed,2,,"<[1.0, 2.0]>",2.0\n'
    )
    assert [(to, (a or "")[:7], (b or "")[:7]) for to, a, b in facts(*SPAN)] == [
        ("b", "2007-01", "2009-01"),
        ("b", "2012-03", ""),
        ("c", "2007-01", "2010-01"),
        ("d", "", ""),
    ]
    assert facts("properties")[-1]["timeset"] == "<[1.0, 2.0]>"
    assert "undirected" in imported.notes[-1]


SPAN = ("target", "valid_at", "invalid_at")
DAYS = ["%d %B %Y", "%b %d, %Y", "%d.%m.%Y", "%Y/%m/%d", "%m/%d/%Y", "%d/%m/%Y", "%d-%b-%Y"]
DAYS += ["%A, %B %d, %Y", "%Y%m%d", "%d-%m-%Y"]
CLOCKS = ["", " %H:%M", " %I:%M:%S %p", "T%H:%M:%SZ"]


@pytest.mark.parametrize("day", DAYS)
def test_dates_are_read_as_strptime_reads_them(load, facts, day):
    rng = random.Random(day)
    moments = [datetime(1950, 1, 1) + timedelta(seconds=rng.randrange(2**31)) for _ in range(80)]
    written = [(each.strftime(f := day + rng.choice(CLOCKS)), f) for each in moments]
    rows = "".join(f'a,{at:02},"{text}"\n' for at, (text, _) in enumerate(written))
    assert load("source,target,since\n" + rows).problems == []
    assert facts("valid_at") == [f"{datetime.strptime(*w).isoformat()}+00:00" for w in written]


@pytest.mark.parametrize(
    ("cell", "start"),
    [
        ("March 1st, 2024 at 9 pm", "2024-03-01T21:00"),
        ("01.03.2024", "2024-03-01T00:00"),
        ("3/3/2024 0:30 +01:00", "2024-03-02T23:30"),
        ("Sept. 2024", "2024-09-01T00:00"),
        ("2024.0", "2024-01-01T00:00"),
        ("2024年3月1日", "2024-03-01T00:00"),
    ],
)
def test_a_date_that_can_mean_one_thing_needs_no_option(load, facts, cell, start):
    load(f"source;target;start;end\na;b;{cell};present\n")
    assert facts("valid_at", "invalid_at") == [(f"{start}:00+00:00", None)]


@pytest.mark.parametrize("cell", ["3/25/24", "45352", "now", "2024-03-01 9:30 EST", "13/13/2024"])
def test_a_date_that_would_be_a_guess_is_reported(load, cell):
    [problem] = load(f"source,target,start\na,b,{cell}\n").problems
    assert problem.line == 2
    assert cell in problem.message


@pytest.mark.parametrize("others", ["", "c,d,25/03/2024\nc,e,03/25/2024\n", "c,d,25.03.2024\n"])
def test_an_ambiguous_date_stops_the_import_and_names_the_option(plain, load, facts, others):
    content = "source,target,start\na,a,2020\na,b,03/04/2024\n" + others
    with pytest.raises(InvalidInputError, match=r"Line 3: '03/04/2024'.*`date_order`"):
        load(content)
    assert counts(plain) == (0, 0)
    load(content, date_order="month-first")
    assert facts("valid_at")[1].startswith("2024-03-04")


def test_a_value_at_the_far_end_settles_the_order_and_a_dry_run_says_so(plain, load):
    rows = "".join(f"a,{number:0>200},03/04/2024,\n" for number in range(2000))
    imported = load(f"From,To,Start,End\n{rows}a,z,,25/12/2999\n", dry_run=True)
    assert imported.sample.facts[0].valid_at.startswith("2024-04-03")
    assert imported.files[0].read_as == [
        "An edge list split by commas, with its header on line 1.",
        "Columns: source is 'From', target is 'To', valid_at is 'Start', invalid_at is 'End'.",
        "Every relation is related_to.",
        "Dates with '/' are day-first.",
    ]
    assert counts(plain) == (0, 0)


@pytest.mark.parametrize(
    "rows",
    [
        "a,b,1200,12.50\na,c,0.5,1234.25\n",
        'a,b,"1,200",12.50\na,c,5e-1,"1,234.25"\n',
        "a;b;1.200;12,50\na;c;0,5;1.234,25\n",
        "a\tb\t1.200\t12,5\na\tc\t0,5\t1\u202f234,25\n",
        'a,b,1200,"12,5"\na,c,"0,5","1234,25"\n',
    ],
)
def test_numbers_are_the_same_under_either_decimal_mark(load, facts, rows):
    load(rows[1].join(["source", "target", "weight", "cost\n"]) + rows)
    assert facts("properties") == [{"weight": 1200, "cost": 12.5}, {"weight": 0.5, "cost": 1234.25}]


@pytest.mark.parametrize(("cell", "mark"), [("1,200", "point"), ("1.200", "comma")])
def test_an_ambiguous_weight_stops_the_import_and_names_the_option(load, facts, cell, mark):
    with pytest.raises(InvalidInputError, match=rf"Line 2: '{cell}'.*`decimal_mark`"):
        load(f"source;target;weight\na;b;{cell}\n")
    load(f"source;target;weight\na;b;{cell}\n", decimal_mark=mark)
    assert facts("weight") == [1200]


def test_a_property_that_only_looks_like_a_number_stays_text(load, entities):
    cells = {"agent": "007", "version": "1.10", "tel": "+4930123", "host": "192.168.100.200"}
    cells |= {"parts": "1,2", "well": "1e5", "serial": "1" * 25, "size": "1,200", "dc:date": "May"}
    row = ",".join(f'"{cell}"' for cell in cells.values())
    imported = load(f"id,{','.join(cells)}\na,{row}\n")
    assert entities()["a"]["properties"] == cells
    assert "`decimal_mark`" in imported.notes[-1]


def test_no_column_is_lost_for_a_repeated_or_missing_heading(load, facts):
    load("source,target,note,note,\na,b,x,y,z\n")
    assert facts("properties") == [{"note": "x", "note_4": "y", "column_5": "z"}]


def test_scraps_of_tables_never_give_a_traceback(load):
    rng = random.Random(1)
    scraps = [*',,;\t\n\n\n" #%{}[]', "id", "source", "target", "name", ":ID", "x:int[]", "sep=;"]
    scraps += ["1", "1,200", "3/4/2024", "9" * 400, "\0", "\r", "<[2020, 2019]>", "1e999", "a"]
    headers = ["", "", "id,name,aliases,properties\n", "from,to,weight,start,timeset,properties\n"]
    outcomes = set()
    for _ in range(300):
        try:
            load(
                rng.choice(headers) + "".join(rng.choices(scraps, k=rng.randint(1, 25))),
                dry_run=True,
            )
            outcomes.add("read")
        except InvalidInputError:
            outcomes.add("refused")
    assert outcomes == {"read", "refused"}


@pytest.mark.public_data
@pytest.mark.parametrize("step", [1, -1], ids=["forwards", "backwards"])
@pytest.mark.parametrize("pattern", ["gephi_*.csv", "neo4j_admin_stocks/*.csv"])
def test_files_as_their_owners_saved_them_import_whole(plain, public_data, pattern, step):
    paths = sorted((public_data / "user_files").glob(pattern))[::step]
    nodes, edges = set(), set()
    for header, *rows in map(table_at, paths):
        groups = [cell.partition("(")[2] for cell in header]
        if header[0] in ("Source", ":START_ID(Stock)"):
            edges |= {((groups[0], row[0]), (groups[1], row[1]), row[2]) for row in rows}
        else:
            nodes |= {(groups[0], row[0]) for row in rows}
            named = rows[0]
    nodes |= {end for edge in edges for end in edge[:2]}
    imported = plain.import_file(paths)
    assert imported.problems == []
    assert (imported.entities, imported.facts) == counts(plain) == (len(nodes), len(edges))
    assert plain.get_entity_node(named[1]).id.endswith(named[0])


def test_one_relation_can_be_given_for_all_rows(load, facts):
    table, columns = (
        "Service,Depends On\nCheckout,Billing\n",
        ["source=Service", "target=Depends On"],
    )
    assert "`relation` names another" in load(table, columns=columns, dry_run=True).notes[0]
    with pytest.raises(InvalidInputError, match=r"one heading two names.*`relation`"):
        load(table, columns=[*columns, "relation=depends_on"])
    assert load(table, columns=columns, relation="Depends on").notes == []
    assert facts("source", "relation", "target") == [("Checkout", "depends_on", "Billing")]


def test_ids_that_differ_only_in_case_are_pointed_out_once(load):
    table = "source,relation,target\nCheckout,uses,Billing\nbilling,uses,Stripe\n"
    [note] = load(table).notes
    assert "several entities: 1, such as 'Billing' and 'billing'" in note
    assert load(table).notes == []
    assert load("id,name\np1,Ada\np2,Ada\n", name="people.csv").notes == []
