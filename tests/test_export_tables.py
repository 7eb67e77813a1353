import random

import pytest
from probes import fact
from table_probes import held, table_at

import ripplegraph

SCRAPS = [*"=+-@'\"\t\r\n ,;|#%[]{}\\", "\r\n", "''", '" ,', "# ", "é", "名", "\xa0", "\u2028"]
SCRAPS += ["a", "B", "007", "1,5", "true", "sep=;", '"x"@en', "=SUM(A1)", "source", "\uff1d"]
CARRIED = ("source", "relation", "target", "source_name", "target_name", "text", "contexts")
CARRIED += ("confidence", "weight", "properties", "valid_at", "invalid_at")


def fill(graph, rng):
    def text():
        return "".join(rng.choices(SCRAPS, k=rng.randint(1, 6)))

    def name():
        return f"{text()}{rng.randrange(10**6)}{text()}".strip()

    def properties():
        values = [text(), 1, 2.5, True, [text(), 3], {"k": text()}]
        return {key: rng.choice(values) for key in rng.sample([text(), "weight", "id"], k=2)}

    ids = [name() for _ in range(12)]
    graph.add_entities(
        [
            {"id": each, "name": name(), "type": name(), "aliases": sorted([name(), name()])}
            | rng.choice([{}, {"summary": name(), "properties": properties()}])
            for each in ids
        ]
    )
    for _ in range(25):
        ends = rng.choice([*ids, f"made {name()}"]), rng.choice(["uses", "=r"]), rng.choice(ids)
        more = {"text": text(), "properties": properties(), "confidence": rng.random()}
        more |= {"valid_at": rng.choice(["-0044-03-15", "2020-03-01T09:30:00.5"])}
        more |= {"invalid_at": "2021"}
        more = dict(rng.sample(sorted(more.items()), rng.randint(0, 5)))
        graph.add_facts([fact(*ends, context=name(), **more) for _ in range(rng.randint(1, 2))])


def carried(graph, folder):
    entities, facts = held(graph, folder)
    return entities, [{field: each[field] for field in CARRIED} for each in facts]


@pytest.mark.parametrize("seed", range(8))
def test_nodes_and_edges_come_back_the_same_and_no_cell_is_a_formula(plain, tmp_path, seed):
    fill(plain, random.Random(seed))
    edges, delimiter = [(tmp_path / "edges.csv", ","), (tmp_path / "edges.tsv", "\t")][seed % 2]
    paths = [edges, tmp_path / "my_nodes.csv"]
    for path in paths:
        plain.export_file(path, include_invalidated=True)
    cells = [cell for row in table_at(edges, delimiter) + table_at(paths[1]) for cell in row]
    assert not [cell for cell in cells if cell.startswith(tuple("=+-@\t\r"))]
    with ripplegraph.open(tmp_path / "other", embedder="none") as other:
        assert other.import_file(paths[:: 1 if seed < 4 else -1]).problems == []
        assert carried(other, tmp_path) == carried(plain, tmp_path)
        assert other.import_file(paths).facts == 0


def test_no_formula_shows_where_semicolons_split_the_cells(plain, tmp_path):
    text = "a;=1+1;\"@x\n-2;'=3"
    plain.add_facts([fact("a", "r", "b", text=text)])
    plain.export_file(path := tmp_path / "out.csv")
    assert not [c for row in table_at(path, ";") for c in row if c.startswith(tuple("=+-@"))]
    with ripplegraph.open(tmp_path / "other", embedder="none") as other:
        other.import_file(path)
        assert other.get_node_edges("a").facts[0].text == text


def test_an_export_is_a_plain_table_that_excel_knows_for_utf8(plain, tmp_path):
    plain.add_facts([fact("Zoë", "owes", "=Bo", valid_at="2024", properties={"weight": -2})])
    assert plain.export_file(tmp_path / "out.csv").facts == 1
    assert (tmp_path / "out.csv").read_text("utf-8").splitlines() == [
        "\ufeffsource,relation,target,source_name,target_name,valid_at,invalid_at,confidence,"
        "weight,context,text,properties",
        "auto:zoë,owes,auto:=bo,Zoë,'=Bo,2024-01-01T00:00:00+00:00,,1,-2,user,,",
    ]


def test_the_edges_alone_bring_back_names_and_a_long_text(plain, tmp_path):
    plain.add_facts([fact("Ada King", "wrote", "Notes", text="A line. \r\n" * 40_000)])
    plain.export_file(tmp_path / "out.csv.gz")
    with ripplegraph.open(tmp_path / "other", embedder="none") as other:
        other.import_file([tmp_path / "out.csv.gz"])
        assert carried(other, tmp_path) == carried(plain, tmp_path)


def test_an_apostrophe_in_a_table_from_elsewhere_is_kept(plain, tmp_path):
    (tmp_path / "in.csv").write_text("id,name\n'-1,'=x\n")
    plain.import_file([tmp_path / "in.csv"])
    assert plain.get_entity_node("'-1").name == "'=x"
