"""Where a result is not what its caller is likely to expect, it says so."""

import signal
import subprocess

import pytest
from probes import COMMAND, fact

from ripplegraph import InvalidInputError


def test_a_replacement_from_before_an_undated_fact_was_stored_is_refused(graph):
    graph.add_facts([fact("Ada", "reports_to", "Bo")])
    with pytest.raises(InvalidInputError, match="fact:0 was stated without a start"):
        graph.add_facts([fact("Ada", "reports_to", "Cy", valid_at="2020", replaces="Bo")])
    assert graph.system_status().facts == 1


def test_restating_an_open_fact_with_an_end_points_to_end_fact(graph):
    graph.add_facts([fact("App", "uses", "Kafka")])
    [note] = graph.add_facts([fact("App", "uses", "Kafka", invalid_at="2024")]).notes
    assert "use end_fact" in note


def test_a_fact_that_is_over_on_arrival_says_why(graph):
    graph.add_facts([fact("Ada", "lives_in", "Rome", valid_at="2024")])
    [note] = graph.add_facts([fact("Ada", "lives_in", "Bern", valid_at="2022")]).notes
    assert "holds only until 2024-01-01" in note


def test_a_new_conflict_is_reported_by_a_write_and_by_a_definition(graph):
    both = [fact("Shop", "has_status", status) for status in ("Todo", "Done")]
    assert "conflicting values of has_status" in graph.add_facts(both).notes[0]
    graph.add_facts([fact("Shop", "owned_by", owner) for owner in ("Omar", "Lena")])
    defined = graph.define_relation("owned_by", exclusive=True)
    assert [each.target_name for each in defined.conflicts] == ["Omar", "Lena"]


def test_an_alias_that_makes_a_name_ambiguous_is_pointed_out(graph):
    graph.add_entities([{"id": "one", "name": "Mercury"}])
    [note] = graph.add_entities([{"id": "two", "name": "Hg", "aliases": ["mercury"]}]).notes
    assert note.endswith("use their ids: one, two.")


@pytest.mark.parametrize(
    ("name", "is_pointed_out"),
    [("Organisation", True), ("Organizations", True), ("OrganizeAction", False)],
)
def test_only_a_slip_makes_a_name_near_identical(graph, name, is_pointed_out):
    graph.add_entities([{"name": "Organization"}])
    assert bool(graph.add_entities([{"name": name}]).notes) == is_pointed_out


def test_an_ended_fact_the_other_way_is_not_called_no_fact(graph):
    graph.add_facts([fact("Shop", "uses", "Redis", invalid_at="2020")])
    [note] = graph.get_edges_between_nodes("Redis", "Shop").notes
    assert "from Shop to Redis do not hold" in note


def test_an_empty_answer_under_known_at_names_it(graph):
    graph.add_facts([fact("Shop", "uses", "Redis")])
    assert "`known_at`" in graph.get_node_edges("Shop", known_at="2020").notes[0]


@pytest.mark.parametrize(
    ("arguments", "note"),
    [
        ({"entity_type": "Persons"}, "Try: person."),
        ({"property_filters": {"brn": 1815}}, "No entity has the property 'brn'"),
        ({"property_filters": {"type": "Person"}}, "Use `entity_type`"),
        ({"property_filters": {"born": {"gt": 1800}}}, "Operators begin with $"),
        ({"query": "Ada"}, "uses the query only with `enable_reranking`"),
        ({"rerank_strategy": "structural"}, "takes effect only with `enable_reranking`"),
        ({"contexts": ["work"]}, "reads no facts, so contexts had no effect"),
    ],
)
def test_graph_search_explains_empty_filters_and_unused_arguments(graph, arguments, note):
    graph.add_entities([{"name": "Ada", "type": "Person", "properties": {"born": 1815}}])
    assert note in graph.graph_search("filtered", **arguments).notes[0]


def test_a_search_says_when_no_word_matched(graph):
    graph.add_entities([{"name": "Kitten"}])
    found = graph.search_memory_nodes("young cat")
    assert [node.name for node in found.nodes] == ["Kitten"]
    assert "No word of the query" in found.notes[0]


def test_an_import_says_which_columns_became_properties_and_which_files_were_empty(graph, tmp_path):
    (tmp_path / "facts.csv").write_text("source,relation,target,valid_form\na,knows,b,2020\n")
    (tmp_path / "empty.csv").write_text("")
    assert graph.import_file([tmp_path / "facts.csv", tmp_path / "empty.csv"]).notes == [
        "facts.csv: These columns became properties: valid_form.",
        "empty.csv holds nothing to import.",
    ]


def test_a_dash_reads_a_memory_from_standard_input(graph):
    subprocess.run([*COMMAND, "remember", "-", "--id", "piped"], input=b"from a pipe", check=True)
    assert graph.get_episode("piped").content == "from a pipe"


def test_the_mcp_server_stops_at_ctrl_c():
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([*COMMAND, "mcp"], **pipes) as server:
        server.stdin.write(b'{"jsonrpc": "2.0", "id": 1, "method": "ping"}\n')
        server.stdin.flush()
        server.stdout.readline()
        server.send_signal(signal.SIGINT)
        assert server.wait(30) == -signal.SIGINT
