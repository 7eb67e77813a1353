import asyncio
import sys
from datetime import UTC, date, datetime
from decimal import Decimal

import networkx as nx
import numpy as np
import pytest
from graph_files import entities_of, facts_of
from servers import serving

import ripplegraph

CAREER = [
    {"source": "Ada", "relation": "reports_to", "target": "Bo", "valid_at": "2022"},
    {"source": "Ada", "relation": "reports_to", "target": "Cy", "valid_at": "2024"},
]


def test_to_networkx_takes_the_usual_filters_and_keys_edges_by_fact(plain):
    plain.add_facts(CAREER)
    then = plain.to_networkx(as_of="2023")
    assert type(then) is nx.MultiDiGraph
    [(_, boss, key)] = then.edges
    assert then.nodes[boss]["name"] == plain.get_entity_edge(key).target_name == "Bo"
    assert plain.to_networkx(include_invalidated=True).size() == 2
    with pytest.raises(ripplegraph.InvalidInputError, match=r"`format` is unknown.*as_of"):
        plain.to_networkx(format="csv")


def test_remote_and_async_graphs_exchange_graphs_too(plain, home, tmp_path):
    club = nx.karate_club_graph()

    async def there_and_back(opened):
        async with opened as graph:
            await graph.from_networkx(club, context="club", id_prefix="k")
            return await graph.to_networkx(contexts=["club"])

    plain.from_networkx(club, context="club", id_prefix="k")
    expected = plain.to_networkx()
    assert (len(expected), expected.size(), expected.nodes["k0"]["club"]) == (34, 78, "Mr. Hi")
    with serving(tmp_path / "served") as server:
        for opened in (
            ripplegraph.open_async(home, "other", embedder="none"),
            ripplegraph.connect_async(server.url),
        ):
            assert nx.utils.graphs_equal(asyncio.run(there_and_back(opened)), expected)


VALUES = [
    (np.int64(3), 3),
    (np.float32(0.1), 0.1),
    (np.bool_(True), True),
    (np.str_("x"), "x"),
    (np.array([[1, 2]]), [[1, 2]]),
    (np.datetime64("2024-03-01"), "2024-03-01"),
    (date(2024, 3, 1), "2024-03-01"),
    (Decimal("1.10"), "1.10"),
    ({"b", "a"}, ["a", "b"]),
    ((1, (2, np.nan)), [1, [2, None]]),
    ({1: float("inf")}, {"1": "Infinity"}),
]


def test_python_and_numpy_values_become_json_values(plain):
    given = nx.DiGraph()
    given.add_node("a", id=7, **{f"v{at}": value for at, (value, _) in enumerate(VALUES)})
    moment = datetime(2024, 3, 1, 9, 30, tzinfo=UTC)
    given.add_edge("a", "b", valid_at=moment, confidence=np.float32(0.9), source="web", key="k")
    assert plain.from_networkx(given).problems == []
    expected = {f"v{at}": value for at, (_, value) in enumerate(VALUES)}
    assert entities_of(plain)["a"]["properties"] == expected | {"id": 7}
    [fact] = facts_of(plain)
    assert (fact["valid_at"], fact["confidence"]) == (moment.isoformat(), 0.9)
    assert (fact["properties"], fact["contexts"]) == ({"source": "web", "key": "k"}, ["networkx"])


def test_any_value_with_a_text_can_be_a_node(plain):
    plain.from_networkx(nx.path_graph([np.int64(5), (0, "é"), frozenset("ba"), date(2024, 3, 1)]))
    assert set(entities_of(plain)) == {"5", '[0, "é"]', '["a", "b"]', "2024-03-01"}


def holding(value):
    graph = nx.Graph()
    graph.add_node("a", value=value)
    return graph


def endless():
    (value := []).append(value)
    return value


@pytest.mark.parametrize(
    ("given", "reason"),
    [
        ({"a": ["b"]}, "not a networkx graph"),
        (nx.path_graph([1, "1"]), "both have the id"),
        (holding(object()), "__str__"),
        (holding(lambda: 0), "__str__"),
        (holding(endless()), "nested"),
    ],
)
def test_a_graph_that_cannot_be_stored_is_refused_with_the_reason(plain, given, reason):
    with pytest.raises(ripplegraph.InvalidInputError, match=reason):
        plain.from_networkx(given)


def test_without_networkx_the_error_says_how_to_install_it(plain, monkeypatch):
    monkeypatch.setitem(sys.modules, "networkx", None)
    with pytest.raises(ripplegraph.Error, match=r"pip install .*\[networkx\]"):
        plain.to_networkx()
