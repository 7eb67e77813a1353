import random
from itertools import pairwise

import networkx as nx
import pytest
from probes import fact

from ripplegraph import InvalidInputError


def tell(graph, *lines):
    """Each line is a source, a relation and a target, then perhaps a start and an end."""
    rows = [line.split() for line in lines]
    graph.add_entities([{"id": name} for name in {row[at] for row in rows for at in (0, 2)}])
    fields = ("source", "relation", "target", "valid_at", "invalid_at")
    return graph.add_facts([dict(zip(fields, row, strict=False)) for row in rows]).facts


def said(facts):
    return [f"{each.source} {each.relation} {each.target}" for each in facts]


def depths(traced):
    return {node.id: node.depth for node in traced.nodes}


@pytest.fixture
def tickets(graph):
    tell(graph, "A blocks B", "C blocked_by B", "A has_status Todo", "D has_status Todo")
    return graph


@pytest.mark.parametrize(("relation", "direction"), [("blocks", "in"), ("blockedBy", "out")])
def test_an_inbound_fact_reads_in_its_true_direction(tickets, relation, direction):
    found = tickets.get_node_edges("B", edge_type=relation, direction=direction)
    assert said(found.facts) == ["A blocks B"]


@pytest.mark.parametrize(
    ("ends", "options", "nodes", "note"),
    [
        ("AC", {}, "ABC", ""),
        ("AA", {}, "A", ""),
        ("CA", {}, "", "only the other way"),
        ("AD", {}, "", "no such path of any length"),
        ("AC", {"max_depth": 1}, "", "Raise `max_depth`"),
    ],
)
def test_a_typed_directed_path_exists_only_along_its_facts(tickets, ends, options, nodes, note):
    path = tickets.find_path(*ends, edge_types="blocks", direction="out", **options)
    assert (path.found, path.nodes) == (bool(nodes), [*nodes])
    assert note in " ".join(path.notes)


def test_a_path_through_a_shared_value_says_so(tickets):
    assert tickets.find_path("A", "D").notes == ["A and D only share has_status Todo."]


def test_a_hub_on_the_path_is_named_and_can_be_avoided(graph):
    tell(graph, *(f"t{n} has_status Todo" for n in range(20)), "t0 uses x", "x uses y", "y uses t1")
    assert graph.find_path("t0", "t1").via_hubs == ["Todo"]
    around = graph.find_path("t0", "t1", avoid_hubs=True)
    assert (around.nodes, around.via_hubs) == (["t0", "x", "y", "t1"], [])
    assert "passes through a hub" in graph.find_path("t0", "t2", avoid_hubs=True).notes[0]
    assert graph.find_path("t0", "Todo", avoid_hubs=True).found


def test_a_trace_gives_least_depths_the_facts_that_lead_there_and_cycles(graph):
    tell(graph, "A blocks B", "B blocks C", "C blocks D", "D blocks B", "A blocks C", "D uses E")
    traced = graph.trace("A", edge_types="blocks")
    assert depths(traced) == {"B": 1, "C": 1, "D": 2}
    assert said(traced.facts[:3]) == ["A blocks B", "A blocks C", "C blocks D"]
    assert (traced.cycles, traced.facts_total, traced.has_more) == ([[*"BCD"]], 5, False)
    assert depths(graph.trace("E", direction="in")) == {"D": 1, "C": 2, "A": 3, "B": 3}


@pytest.mark.parametrize(("line", "cycles"), [("A blocks A", [["A"]]), ("A similar_to B", [])])
def test_a_loop_is_a_cycle_and_a_symmetric_fact_is_not(graph, line, cycles):
    tell(graph, line)
    assert graph.trace("A").cycles == cycles


@pytest.mark.parametrize(("cut", "total"), [("limit", 3), ("max_depth", 2)])
def test_a_trace_that_was_cut_says_how_to_go_on(graph, cut, total):
    tell(graph, "A blocks B", "B blocks C", "C blocks D")
    traced = graph.trace("A", **{cut: 2})
    assert (depths(traced), traced.total, traced.has_more) == ({"B": 1, "C": 2}, total, True)
    assert f"Raise `{cut}`" in traced.notes[0]
    assert not graph.trace("A", **{cut: 3}).has_more


def test_time_applies_at_every_hop(graph):
    tell(graph, "A blocks B", "B blocks C 2020 2021", "C blocks D")
    assert depths(graph.trace("A")) == {"B": 1}
    assert graph.trace("A", as_of="2020").total == 3
    assert "do not hold at this time" in graph.find_path("A", "D").notes[0]


@pytest.fixture(params=range(6))
def random_graph(request, graph):
    """A generator, and the `blocks` facts that hold, among others that a walk must skip."""
    rng = random.Random(request.param)
    names = [f"n{number}" for number in range(rng.randint(30, 200))]
    oracle, lines = nx.DiGraph(), [f"{name} has_status Todo" for name in names]
    oracle.add_nodes_from(names)
    for _ in range(int(len(names) * rng.uniform(1.2, 2.5))):
        a, b = rng.sample(names if rng.random() < 0.9 else names[:8], 2)
        oracle.add_edge(a, b)
        lines.append(rng.choice([f"{a} blocks {b}", f"{b} blocked_by {a}"]))
        lines.append("{} blocks {} 2001 2002".format(*rng.sample(names, 2)))
    tell(graph, *lines)
    return rng, oracle


def test_paths_are_as_short_as_those_of_networkx(graph, random_graph):
    rng, oracle = random_graph
    hubs = {node for node, degree in oracle.degree if degree >= 6}
    ways = {"out": oracle, "in": oracle.reverse(), "both": oracle.to_undirected()}
    for _ in range(60):
        a, b = rng.sample(list(oracle), 2)
        way, avoid, most = rng.choice(list(ways)), rng.random() < 0.5, rng.choice([3, 5, 100])
        allowed = ways[way].subgraph(set(oracle) - (hubs - {a, b} if avoid else set()))
        distance = nx.single_source_shortest_path_length(allowed, a, most).get(b, -1)
        path = graph.find_path(
            a, b, edge_types="blocks", direction=way, max_depth=most, avoid_hubs=avoid, hub_degree=6
        )
        assert len(path.nodes) - 1 == distance
        if path.found:
            assert (path.nodes[0], path.nodes[-1]) == (a, b)
            assert nx.is_path(allowed, path.nodes)
            assert all(oracle.has_edge(each.source, each.target) for each in path.facts)
            assert path.via_hubs == [node for node in path.nodes[1:-1] if node in hubs]


def test_traces_and_their_cycles_are_those_of_networkx(graph, random_graph):
    rng, oracle = random_graph
    for start in rng.sample(list(oracle), 12):
        way, most = rng.choice(["out", "in"]), rng.choice([3, 1000])
        walked = oracle if way == "out" else oracle.reverse()
        distances = nx.single_source_shortest_path_length(walked, start, most)
        reached = walked.subgraph(distances)
        tangles = [each for each in nx.strongly_connected_components(reached) if len(each) > 1]
        traced = graph.trace(start, edge_types="blocks", direction=way, max_depth=most, limit=999)
        assert depths(traced) | {start: 0} == distances
        assert traced.facts_total == reached.number_of_edges()
        assert {n.id for n in traced.nodes if n.in_cycle} == set().union(*tangles) - {start}
        assert len(traced.cycles) == len(tangles)
        for cycle in traced.cycles:
            assert all(reached.has_edge(*arc) for arc in pairwise([*cycle, cycle[0]]))


@pytest.mark.parametrize(
    ("question", "status", "facts", "replaced_by"),
    [
        ("A lives_in Rome", "current", ["Rome"], []),
        ("A lives_in", "current", ["Rome"], []),
        ("A lives_in Oslo", "ended", ["Oslo"], ["Rome"]),
        ("A lives_in Mars", "scheduled", ["Mars"], []),
        ("B lives_in Oslo", "conflict", ["Oslo", "Rome"], []),
        ("B lives_in Mars", "unknown", [], []),
        ("B uses Vim", "ended", ["Vim"], ["Neovim"]),
        ("Neovim used_by B", "current", ["Neovim"], []),
    ],
)
def test_check_fact_gives_the_status_and_what_took_over(
    graph, question, status, facts, replaced_by
):
    tell(graph, "A lives_in Oslo 2020", "A lives_in Rome 2024", "A lives_in Mars 2999")
    tell(graph, "B lives_in Oslo 2020", "B lives_in Rome 2020")
    tell(graph, "B uses Vim 2020 2022", "B uses Neovim 2022", "B uses Git 2021")
    checked = graph.check_fact(*question.split())
    assert checked.status == status
    assert [each.target for each in checked.facts] == facts
    assert [each.target for each in checked.replaced_by] == replaced_by


@pytest.mark.parametrize("question", ["A blocks T", "T blocked_by A"])
def test_a_successor_known_only_by_its_date_takes_the_same_place_and_is_marked(graph, question):
    tell(graph, "A blocks T 2020 2022", "B blocks T 2022", "Z blocks A 2022", "T blocks Y 2022")
    checked = graph.check_fact(*question.split())
    assert said(checked.replaced_by) == ["B blocks T"]
    assert "only because" in checked.notes[0]


def test_a_stated_replacement_is_not_mixed_with_what_merely_began_then(graph):
    tell(graph, "A uses Redis 2020", "A uses Git 2022")
    graph.add_facts([fact("A", "uses", "Valkey", valid_at="2022", replaces="Redis")])
    checked = graph.check_fact("A", "uses", "Redis")
    assert ([each.target_name for each in checked.replaced_by], checked.notes) == (["Valkey"], [])


@pytest.mark.parametrize("end", ["", "2022"])
@pytest.mark.parametrize("question", ["Shop owned_by A", "A owns Shop"])
def test_an_exclusive_history_is_the_same_under_the_inverse_name(graph, question, end):
    graph.define_relation("owned_by", inverse="owns", exclusive=True)
    tell(
        graph, f"A owns Shop 2020 {end}", "B owns Shop 2022", "C owns Shop 2024", "A owns Blog 2022"
    )
    checked = graph.check_fact(*question.split())
    assert said(checked.replaced_by) == ["Shop owned_by B"]
    assert said(checked.history) == [f"Shop owned_by {owner}" for owner in "ABC"]


def test_a_long_history_is_paged_from_its_end(graph):
    tell(graph, *(f"A has_status s{year} {year}" for year in range(2000, 2010)))
    checked = graph.check_fact("A", "has_status", limit=2, offset=1)
    assert ([f.target for f in checked.history], checked.history_total) == (["s2007", "s2008"], 10)


def test_an_unknown_fact_that_was_retracted_says_so(graph):
    graph.retract_fact(tell(graph, "A uses B")[0].id)
    checked = graph.check_fact("A", "uses", "B")
    assert checked.status == "unknown"
    assert "retracted" in checked.notes[-1]


def test_changes_in_the_world_include_the_start_of_the_period_and_not_its_end(graph):
    tell(graph, "A lives_in Oslo 2020", "A lives_in Rome 2022", "B uses C 2022-06 2023", "B uses D")
    changed = graph.changes("2022", until="2023")
    assert said(changed.started) == ["B uses C", "A lives_in Rome"]
    assert said(changed.ended) == ["A lives_in Oslo"]
    assert said(graph.changes("2022", entity="C").ended) == ["B uses C"]
    assert said(graph.changes("2022", edge_types="used_by").started) == ["B uses C"]
    page = graph.changes("2020", limit=1, offset=1)
    assert (said(page.started), page.started_total, page.has_more) == (["A lives_in Rome"], 3, True)


def test_changes_on_the_record_clock_go_by_when_the_store_learned(graph):
    _, wrong = tell(graph, "A lives_in Oslo 2020", "A uses X")
    since = tell(graph, "A lives_in Rome 2022", "A uses Y")[0].created_at
    assert "record clock" in graph.changes(since).notes[0]
    graph.retract_fact(wrong.id)
    changed = graph.changes(since, clock="record")
    assert said(changed.started) == ["A uses Y", "A lives_in Rome"]
    assert (said(changed.ended), said(changed.retracted)) == (["A lives_in Oslo"], ["A uses X"])
    assert graph.changes(since, clock="record", known_at=since).retracted == []


@pytest.mark.parametrize(
    "period",
    [{"since": "2999"}, {"since": "2022", "until": "2021"}, {"since": "2022", "as_of": "2021"}],
)
def test_a_period_that_runs_backwards_is_refused(graph, period):
    with pytest.raises(InvalidInputError, match=r"`since` .* is after .*`until`"):
        graph.changes(**period)


def test_the_pages_of_a_hub_hold_each_fact_once(graph):
    lines = [f"t{n} {'uses' if n % 5 else 'tests'} Hub" for n in range(2500)]
    tell(graph, *lines)
    first = graph.get_node_edges("Hub")
    assert (len(first.facts), first.total, first.counts) == (20, 2500, {"uses": 2000, "tests": 500})
    pages = [graph.get_node_edges("Hub", limit=1000, offset=at) for at in (0, 1000, 2000)]
    assert [page.has_more for page in pages] == [True, True, False]
    assert [line for page in pages for line in said(page.facts)] == lines[::-1]


@pytest.mark.parametrize(
    ("lines", "filters", "note"),
    [
        (["T uses X"], {}, "No fact has the relation"),
        (["T uses X", "X blocks Y"], {}, "It has: uses (1)"),
        (["T blocks X"], {}, "1 in the other direction"),
        (["X blocks T 2020 2021"], {}, "that ended, the last at 2021"),
        (["X blocks T 2999"], {}, "yet to start, the first at 2999"),
        (["X blocks T"], {"methods": "import"}, "without them it has 1"),
        (["T uses Y", "X blocks T_login_fails"], {}, "may be a duplicate of T"),
    ],
)
def test_an_empty_answer_says_why(graph, lines, filters, note):
    tell(graph, *lines)
    for answer in (
        graph.get_node_edges("T", edge_type="blocks", direction="in", **filters),
        graph.trace("T", edge_types="blocks", direction="in", **filters),
        graph.check_fact("T", "blocked_by", **filters),
    ):
        assert note in " ".join(answer.notes) or answer.status in ("ended", "scheduled")


@pytest.mark.parametrize("misspelt", [{"edge_type": "has_statsu"}, {"contexts": "team_wkii"}])
def test_a_misspelt_name_of_several_words_gets_a_suggestion(graph, misspelt):
    graph.add_facts([fact("A", "has_status", "Todo", context="Team_Wiki")])
    assert "Did you mean" in graph.get_node_edges("A", **misspelt).notes[0]


def test_facts_between_two_entities_are_directed_and_point_to_the_other_way(tickets):
    assert said(tickets.get_edges_between_nodes("B", "C").facts) == ["B blocks C"]
    assert "swap the two" in tickets.get_edges_between_nodes("C", "B").notes[0]
    assert "find_path" in tickets.get_edges_between_nodes("A", "C").notes[0]
