import json
import os
import re
import subprocess
import sys

import pytest
from probes import COMMAND, counts, fact

import ripplegraph
from ripplegraph.cli.main import main

FACTS = [fact("Ada", "knows", "Bo"), fact("Zoë", "advises", "Bo"), fact("Zoë", "likes", "Tea")]


@pytest.fixture
def friends(graph):
    graph.add_facts(FACTS)


def test_a_search_shows_rank_density_path_and_neighbours(run, friends):
    heading, _, result, path, near, suggestion = run("pebble-search ada --hops 2").splitlines()
    assert suggestion.startswith("     try ")
    assert "Ada, ring 2" in heading
    assert result.replace("█", "").split() == ["1", "Zoë", "2", "facts"]
    assert path.strip() == "Ada ─knows→ Bo ←advises─ Zoë"
    assert near.strip() == "near Bo · Tea"


def test_an_empty_ring_says_where_the_ripple_died_and_what_to_try(run, friends):
    assert "died at hop 4" in (output := run("pebble-search Ada --hops 6"))
    assert "hops=3" in output


@pytest.mark.parametrize(
    "line",
    [
        "get-entity-node Zoë --json",
        "--json get-entity-node Zoë",
        """call get_entity_node '{"id": "Zoë"}'""",
    ],
)
def test_json_output_is_what_python_returns(run, graph, friends, line):
    assert json.loads(run(line)) == graph.call("get_entity_node", {"id": "Zoë"})


@pytest.mark.parametrize(
    "flags",
    [
        "--relation-types knows,advises",
        "--relation-types knows --relation-types advises",
        """--relation-types '["knows", "advises"]'""",
    ],
)
def test_flags_take_lists_numbers_and_negations(run, friends, flags):
    found = json.loads(run(f"pebble-search Ada --top-n 1 --no-include-path {flags} --json"))
    [node] = found["dense_nodes"]
    assert (node["label"], node["density"], node["path"]) == ("Zoë", 1, [])


def test_json_comes_from_an_argument_a_file_or_standard_input(run, graph, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert "Ada ─knows→ Bo" in run(f"add-facts '{json.dumps(FACTS[:1])}'")
    (tmp_path / "facts.json").write_text(json.dumps(FACTS[1:2]))
    run("add-facts @facts.json")
    piped = json.dumps(FACTS[2:]).encode()
    subprocess.run([*COMMAND, "add-facts", "-"], input=piped, check=True, capture_output=True)
    assert counts(graph) == (4, 3)


def test_an_import_reports_its_counts_and_its_bad_rows(run, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a.csv").write_text("Ada,knows,Bo\nbroken\n")
    (tmp_path / "b.tsv").write_text("Bo\tknows\tCy\n")
    output = run("import a.csv b.tsv")
    assert "Imported 2 facts and 3 entities" in output
    assert "a.csv:2: Expected 3 cells" in output


def test_history_lists_the_newest_search_first(run, friends):
    run("pebble-search Ada")
    run("pebble-search Tea --hops 1")
    newest, oldest, total = run("pebble-history").splitlines()
    assert "Tea, ring 1: Zoë " in newest
    assert "Ada, ring 2: Zoë " in oldest
    assert total == "2 of 2 searches"


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("pebble-search Adaa", "Did you mean auto:ada"),
        ("pebble-search Ada --hops 11", "`hops`"),
        ("pebble-search Ada --hops two", "`hops`"),
        ("pebble-search Ada --as-of yesterday", "not a time"),
        ("pebble-search Ada --space other", "'other' is empty"),
        ("import missing.csv", "does not exist"),
        ("add-facts {broken", "Cannot read JSON"),
        ("add-facts @missing.json", "Cannot read JSON"),
        ("call pebble_serch", "Did you mean pebble_search?"),
        ("call pebble_search []", "one JSON object"),
    ],
)
def test_a_failure_is_one_line_on_standard_error_and_status_1(capsys, friends, line, cause):
    assert main(line.split()) == 1
    output, errors = capsys.readouterr()
    assert (output, errors.count("\n")) == ("", 1)
    assert cause in errors


@pytest.mark.parametrize(
    ("line", "usage", "said"),
    [
        ("pebble-search", "ripplegraph pebble-search", "required: start"),
        ("pebble-search Ada --hop 2", "ripplegraph pebble-search", "Did you mean --hops"),
        ("nonsense", "ripplegraph [", "'nonsense' is not a command. --help"),
        ("recal tea", "ripplegraph [", "Did you mean recall?"),
        ("--space a list_spaces", "ripplegraph [", "Did you mean list-spaces"),
        ("search tea", "ripplegraph [", "search-memory-nodes"),
    ],
)
def test_wrong_usage_is_status_2_with_a_way_on(capsys, line, usage, said):
    with pytest.raises(SystemExit, match="2"):
        main(line.split())
    assert (error := capsys.readouterr().err).startswith(f"usage: {usage}")
    assert said in error


@pytest.mark.parametrize(
    "line",
    [
        "pebble-search Ada --hops 1",
        "get-entity-node odd",
        "get-entity-node odd1",
        "trace Ada",
        "find-path Ada odd",
        "check-fact Ada knows",
        "changes 2000 --clock record",
        "get-node-edges Ada",
    ],
)
def test_markup_and_escape_codes_in_names_stay_text(capsys, graph, line):
    graph.add_entities([{"id": "odd", "name": "[bold]x[/red] :smile: \x1b[2J\u202e"}])
    graph.add_facts([fact("Ada", "knows", "odd")])
    main(line.split())
    shown = "".join(capsys.readouterr())
    assert r"[bold]x[/red] :smile: \x1b[2J\u202e" in shown
    assert "\x1b" not in shown


@pytest.mark.parametrize("flags", [[], ["--json"]])
def test_a_terminal_that_knows_only_ascii_still_gets_an_answer(friends, flags):
    ascii_only = os.environ | {"PYTHONIOENCODING": "ascii"}
    output = subprocess.check_output([*COMMAND, "pebble-search", "Ada", *flags], env=ascii_only)
    assert b"advises" in output


def test_a_reader_that_leaves_early_causes_no_traceback(friends):
    reading, writing = os.pipe()
    os.close(reading)
    done = subprocess.run(
        [*COMMAND, "pebble-search", "Ada"], stdout=writing, stderr=subprocess.PIPE
    )
    os.close(writing)
    assert done.stderr == b""


def test_the_demo_keeps_to_its_own_space_and_can_be_run_again(run, graph, home):
    assert "Alan Turing" in run("demo")
    with ripplegraph.open(home, "demo") as demo:
        before = demo.system_status()
        assert all(json.loads(run("demo --json")))
        assert demo.system_status() == before
    assert before.facts > 100
    assert counts(graph) == (0, 0)


def test_the_commands_that_the_demo_shows_work_as_typed(run):
    lines = run("demo").splitlines()
    commands = [line.removeprefix("$ ripplegraph ") for line in lines if line.startswith("$ ")]
    assert commands
    for command in commands:
        assert run(command).splitlines()[-1] in lines


def test_the_demo_answers_its_questions_about_the_team(run):
    output = run("demo")
    assert "└ ←blocks─ SHOP-5 Refunds" in output
    assert "✓ Current at that time\n  Billing ─owned_by→ Omar" in output
    assert "Replaced by\n  Checkout ─uses→ Valkey" in output
    assert "2025-03-24 · Maya" in run("get-episode valkey --space demo")


def without_ids(output):
    return re.sub(r"  fact:\d+", "", output).splitlines()


def test_a_trace_is_a_tree_with_true_arrows_and_its_cycles_marked(run, graph):
    graph.add_facts([fact(a, "blocks", b) for a, b in ("BA", "CA", "DB", "DC", "AD")])
    assert without_ids(run("trace A --direction in")) == [
        "A   3 entities reached, 1 cycle",
        "├ ←blocks─ B",
        "│  └ ←blocks─ D",
        "│     └ ←blocks─ A  ↺ cycle",
        "└ ←blocks─ C",
        "   └ ←blocks─ D  (also elsewhere)",
    ]


def test_a_very_deep_trace_stays_narrow(run, graph):
    graph.add_facts([fact(f"n{n}", "blocks", f"n{n + 1}") for n in range(1200)])
    lines = run("trace n0 --max-depth 2000 --limit 2000").splitlines()
    assert "n1200  depth 1200" in lines[-1]
    assert max(map(len, lines)) < 100


def test_a_path_shows_each_step_in_its_true_direction(run, friends):
    assert without_ids(run("find-path Ada Zoë --hub-degree 2"))[:3] == [
        "Ada   2 steps",
        "  ─knows→ Bo (hub)",
        "  ←advises─ Zoë",
    ]


@pytest.mark.parametrize(
    ("line", "shown"),
    [
        ("check-fact Ada lives_in Oslo", "Replaced by\n  Ada ─lives_in→ Rome  from 2022-01-01"),
        ("check-fact Ada likes", "? Unknown"),
        ("changes 2021", "2022-01-01  ended    Ada ─lives_in→ Oslo"),
        ("changes 2021 --clock record", "2 started, 1 ended"),
        ("changes 1990 --until 1991", "none"),
        ("get-node-edges Ada --include-invalidated --limit 1", "1 of 2; see --offset"),
        ("get-edges-between-nodes Ada Rome", "Ada ─lives_in→ Rome"),
        ("get-entity-edge fact:0", "evidence: moves"),
        ("get-episodes-for-entity Ada", "Bo  moves\n  Ada moved."),
        ("get-nodes-and-edges-by-episode moves", "Ada ─lives_in→ Rome"),
        ("find-path Ada Oslo", "No path."),
        ("find-path Ada Ada", "the same entity"),
        ("trace Rome", "Nothing reached."),
        ("end-fact fact:1 --invalid-at 2023", "until 2023-01-01  fact:1  ended"),
        ("retract-fact fact:1", "retracted\nReopened\n  Ada ─lives_in→ Oslo"),
        ("define-relation lives_in --no-exclusive --dry-run", "Would reopen\n  Ada"),
        ("remember Hello --about Cy", "1 new entity  Cy"),
        (
            f"add-facts '{json.dumps(fact('Ada', 'lives_in', 'Bern'))}'",
            "Ended\n  Ada ─lives_in→ Rome",
        ),
    ],
)
def test_each_view_shows_its_answer(run, graph, line, shown):
    moves = [fact("Ada", "lives_in", c, valid_at=y) for c, y in (("Oslo", 2020), ("Rome", 2022))]
    graph.remember("Ada moved.", id="moves", author="Bo", facts=moves)
    assert shown in run(line)


def test_a_search_loads_no_other_view(friends):
    script = (
        "import sys; from ripplegraph.cli.main import main; main(['pebble-search', 'Ada']);"
        "print(*sorted(name.split('.')[-1] for name in sys.modules if '.views.' in name))"
    )
    assert (
        subprocess.check_output([sys.executable, "-c", script]).splitlines()[-1]
        == b"findings output pebble text"
    )
