import asyncio
import functools
import importlib
import inspect
import json
import pkgutil
import re
import subprocess
import sys

import pytest
from generate import GENERATED, ROOT
from probes import counts, fact

import ripplegraph
from ripplegraph import InvalidInputError, operations
from ripplegraph.agents import skill
from ripplegraph.agents.toolbox import Toolbox
from ripplegraph.cli.main import main
from ripplegraph.operations import OPERATIONS

DEEP = functools.reduce(lambda inner, _: {"in": inner}, range(40), {})


@pytest.mark.parametrize("name", OPERATIONS)
def test_every_operation_is_a_documented_method_and_an_async_one(name):
    assert getattr(ripplegraph.Graph, name).__doc__ == OPERATIONS[name].doc != name
    assert inspect.iscoroutinefunction(getattr(ripplegraph.AsyncGraph, name))


@pytest.mark.parametrize("name", OPERATIONS)
def test_every_operation_is_a_command_with_all_its_arguments(capsys, name):
    with pytest.raises(SystemExit, match="0"):
        main([name.replace("_", "-"), "--help"])
    shown, operation = capsys.readouterr().out, OPERATIONS[name]
    for argument in operation.argument_names:
        flag = "--" + argument.replace("_", "-")
        assert (argument if argument in operation.positional else flag) in shown


@pytest.mark.parametrize("name", OPERATIONS)
def test_every_operation_refuses_an_unknown_argument(graph, name):
    with pytest.raises(InvalidInputError, match="`zzz` is unknown"):
        graph.call(name, {"zzz": 1})


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"hop": 2}, "`hop` is unknown. Did you mean `hops`?"),
        ({"contxts": None}, "Did you mean `contexts`?"),
        ({"start": None}, "`start` is required"),
        ({"start": " "}, "blank"),
        ({"hops": 0}, "`hops`"),
        ({"hops": 11}, "10"),
        ({"hops": 1.5}, "`hops`"),
        ({"top_n": 51}, "50"),
        ({"hops": 2, "min_hops": 3}, "`min_hops` (3) is above"),
        ({"direction": "up"}, "'out', 'in' or 'both'"),
        ({"as_of": "2024-02-30"}, "not a real time"),
        ({"min_confidence": 2}, "from 0 to 1"),
    ],
)
def test_a_wrong_argument_is_named_with_its_remedy(graph, arguments, cause):
    with pytest.raises(InvalidInputError, match=re.escape(cause)):
        graph.pebble_search(**{"start": "Ada"} | arguments)


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"valid_from": "2020"}, "`facts[1].valid_from` is unknown. Did you mean `valid_at`?"),
        ({"target": "x" * 2001}, "2000"),
        ({"target": "a\0b"}, "NUL"),
        ({"target": "a\ud800"}, "facts[1].target"),
        ({"text": "a\ud800"}, "facts[1].text"),
        ({"confidence": float("nan")}, "from 0 to 1"),
        ({"properties": {"x": float("inf")}}, "JSON"),
        ({"properties": {"x": {1, 2}}}, "JSON"),
        ({"properties": DEEP}, "nested"),
        ({"valid_at": "2024", "invalid_at": "2020"}, "before it starts"),
    ],
)
def test_one_bad_fact_is_named_and_stores_none(graph, fields, cause):
    good = fact("Ada", "knows", "Bo")
    with pytest.raises(InvalidInputError, match=re.escape(cause)):
        graph.add_facts([good, good | fields])
    assert counts(graph) == (0, 0)


def test_a_batch_has_a_limit(graph):
    with pytest.raises(InvalidInputError, match="100000"):
        graph.add_entities([{"id": "x"}] * 100_001)


def test_one_item_stands_for_a_list_and_null_for_a_default(graph):
    graph.add_facts(fact("Ada", "knows", "Bo"))
    assert graph.pebble_search("Ada", hops=1, contexts="user", top_n=None).dense_nodes


@pytest.mark.parametrize(("values", "named"), [(["Ada", 2], {}), (["Ada"], {"start": "Bo"})])
def test_only_the_main_argument_goes_by_position(graph, values, named):
    with pytest.raises(InvalidInputError, match="takes start by position, once"):
        graph.pebble_search(*values, **named)


def test_call_gives_plain_json(graph):
    result = graph.call("add_facts", {"facts": [fact("Ada", "knows", "Bo", valid_at="2020")]})
    assert json.loads(json.dumps(result, allow_nan=False)) == result


def test_a_closed_graph_says_so(graph):
    graph.close()
    with pytest.raises(ripplegraph.Error, match="closed"):
        graph.system_status()


def test_the_async_twin_writes_reads_and_fails_alike(home, graph):
    async def use():
        async with ripplegraph.open_async(home) as twin:
            await asyncio.gather(*(twin.add_facts([fact("Ada", "has", n)]) for n in "xyz"))
            with pytest.raises(ripplegraph.NotFoundError):
                await twin.get_entity_node("nobody")
            return await twin.system_status(), await twin.call("system_status")

    assert asyncio.run(use()) == (graph.system_status(), graph.call("system_status"))
    assert counts(graph) == (4, 3)


@pytest.mark.parametrize("path", GENERATED, ids=lambda path: path.name)
def test_generated_files_are_current(path):
    assert path.read_text(encoding="utf-8") == GENERATED[path](), "run `make generate`"


def test_a_type_checker_knows_the_methods(tmp_path):
    # Strict mode reports an `ignore` that hides nothing, so each one asserts an error.
    (tmp_path / "program.py").write_text("""
from typing import assert_type
import ripplegraph

async def use(graph: ripplegraph.Graph, twin: ripplegraph.AsyncGraph) -> None:
    graph.add_facts([{"source": "Ada", "relation": "knows", "target": "Bo"}])
    assert_type(graph.pebble_search("Ada", hops=2).dense_nodes[0].label, str)
    assert_type(await twin.get_entity_node("Ada"), ripplegraph.Entity)
    graph.pebble_search("Ada", hop=2)  # type: ignore[call-arg]
    graph.pebble_search("Ada", direction="up")  # type: ignore[arg-type]
""")
    mypy = [sys.executable, "-m", "mypy", "--follow-imports=silent", tmp_path / "program.py"]
    checked = subprocess.run(mypy, cwd=ROOT, capture_output=True, text=True)
    assert checked.returncode == 0, checked.stdout


def test_every_declared_operation_is_listed():
    for module in pkgutil.iter_modules(operations.__path__):
        importlib.import_module(f"{operations.__name__}.{module.name}")
    assert operations.registry.DECLARED.keys() == set(operations.OPERATIONS)


@pytest.mark.parametrize(
    ("path", "cause"), [("~no-such-user/a.csv", "No user is called"), ("a\0.csv", "NUL")]
)
def test_a_path_that_cannot_exist_is_refused_wherever_one_is_taken(graph, path, cause):
    takers = (graph.import_file, graph.export_file, graph.backup, graph.restore, ripplegraph.open)
    for take in (*takers, skill.install):
        with pytest.raises(ripplegraph.InvalidInputError, match=cause):
            take(path)


def test_a_toolbox_refuses_a_style_of_schemas_that_it_does_not_know():
    with pytest.raises(ripplegraph.InvalidInputError, match="Use openai or anthropic"):
        Toolbox().schemas("OpenAI")
