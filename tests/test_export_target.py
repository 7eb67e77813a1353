"""An export that has nothing to give leaves the file before it alone."""

import pytest
from probes import fact
from servers import serving
from workspaces import opened

import ripplegraph
from ripplegraph import InvalidInputError, NotFoundError


@pytest.fixture
def export(home, tmp_path):
    with opened(home, "work") as graph:
        graph.add_facts([fact("Ada", "knows", "Bo")])
        graph.export_file(path := tmp_path / "all.jsonl")
    before = path.read_bytes()
    yield path
    assert path.read_bytes() == before


def test_a_mistyped_space_is_refused_with_those_that_exist(home, export, tmp_path):
    for path in (export, tmp_path / "new.csv"):
        with opened(home, "wrok") as graph, pytest.raises(NotFoundError, match=r"'wrok'.*'work'"):
            graph.export_file(path)
    assert {each.name for each in tmp_path.iterdir()} == {"home", "all.jsonl"}


def test_a_mistyped_home_is_refused(export, tmp_path):
    with opened(tmp_path / "hoem") as graph, pytest.raises(NotFoundError, match="`home`"):
        graph.export_file(export)


@pytest.mark.parametrize("name", ["x.jsonl", "x.csv", "x.graphml.gz", "x.ttl", "x.json"])
def test_an_empty_choice_replaces_only_an_empty_export(plain, tmp_path, name):
    plain.add_facts([fact("Ada", "knows", "Bo")])
    path = tmp_path / name
    for _ in range(2):
        assert plain.export_file(path, contexts=["usr"]).facts == 0
    plain.export_file(path)
    before = path.read_bytes()
    with pytest.raises(InvalidInputError, match=r"would hold nothing.*Did you mean user"):
        plain.export_file(path, contexts=["usr"])
    assert path.read_bytes() == before


def test_a_server_refuses_too_and_names_no_other_space(home, export):
    with serving(home) as server:
        with ripplegraph.connect(server.url, space="wrok") as graph:
            with pytest.raises(NotFoundError, match="'wrok'") as refusal:
                graph.export_file(export)
            assert "work" not in str(refusal.value)
            assert len(graph.to_networkx()) == 0
        with (
            ripplegraph.connect(server.url, space="work") as graph,
            pytest.raises(InvalidInputError, match="would hold nothing"),
        ):
            graph.export_file(export, contexts=["usr"])
