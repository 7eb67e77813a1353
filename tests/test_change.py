import os
import subprocess
from itertools import permutations

import pytest
from probes import COMMAND, counts, fact

from ripplegraph import InvalidInputError, NotFoundError


def state(graph, *triple, **more):
    return graph.add_facts([fact(*triple, **more)])


def stated_id(graph, *triple, **more):
    return state(graph, *triple, **more).facts[0].id


def targets(facts):
    return [each.target_name for each in facts]


def values(graph, entity="Ada", **filters):
    return sorted(targets(graph.get_node_edges(entity, direction="out", **filters).facts))


def years(facts):
    return [
        (f.target_name, f.valid_at and f.valid_at[:4], f.invalid_at and f.invalid_at[:4])
        for f in facts
    ]


@pytest.mark.parametrize(
    ("filters", "boss", "other"), [({}, "Cy", "Bo"), ({"as_of": "2023"}, "Bo", "Cy")]
)
def test_every_read_sees_the_value_of_its_time(graph, filters, boss, other):
    state(graph, "Ada", "reports_to", "Bo", valid_at="2022")
    assert targets(state(graph, "Ada", "reports_to", "Cy", valid_at="2024").ended) == ["Bo"]
    assert values(graph, **filters) == [boss]
    assert [n.label for n in graph.pebble_search("Ada", hops=1, **filters).dense_nodes] == [boss]
    assert [node.name for node in graph.trace("Ada", **filters).nodes] == [boss]
    assert graph.find_path("Ada", boss, **filters).found
    assert not graph.find_path("Ada", other, **filters).found
    assert not graph.get_edges_between_nodes("Ada", other, **filters).facts


def test_a_second_value_ends_nothing_and_the_write_lists_the_first(graph):
    state(graph, "Ada", "likes", "tea")
    added = state(graph, "Ada", "likes", "coffee")
    assert (added.ended, targets(added.other_values)) == ([], ["tea"])
    assert values(graph) == ["coffee", "tea"]


@pytest.mark.parametrize("by_id", [False, True])
def test_replaces_ends_only_what_it_names_until_it_is_retracted(graph, by_id):
    state(graph, "Ada", "uses", "Postgres")
    redis = stated_id(graph, "Ada", "uses", "Redis")
    added = state(graph, "Ada", "uses", "Valkey", replaces=redis if by_id else "Redis")
    assert (targets(added.ended), targets(added.other_values)) == (["Redis"], ["Postgres"])
    assert (added.ended[0].invalid_at, added.notes) == (added.facts[0].valid_at, [])
    assert values(graph) == ["Postgres", "Valkey"]
    assert targets(graph.retract_fact(added.facts[0].id).reopened) == ["Redis"]
    assert values(graph) == ["Postgres", "Redis"]


def test_a_replacement_that_is_stated_again_writes_nothing(graph):
    facts = [
        fact("Ada", "uses", "Redis"),
        fact("Ada", "uses", "Valkey", valid_at="2020", replaces="Redis"),
    ]
    assert targets(graph.add_facts(facts).ended) == ["Redis"]
    before = graph.system_status()
    assert graph.add_facts(facts[1:]).ended == []
    assert graph.system_status() == before


def test_a_fact_of_another_source_and_relation_is_replaced_by_its_id(graph):
    old = stated_id(graph, "Bo", "maintains", "Billing")
    assert [each.id for each in state(graph, "Ada", "owns", "Billing", replaces=old).ended] == [old]


@pytest.mark.parametrize("old", [{"invalid_at": "2999"}, {"valid_at": "2999"}, {"target": "Vim"}])
def test_a_replacement_that_ends_nothing_says_so(graph, old):
    graph.add_facts([fact("Ada", "uses", "Redis") | old])
    added = state(graph, "Ada", "uses", "Valkey", replaces="Redis")
    assert added.ended == []
    assert "was not ended" in added.notes[0]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (("Ada", "uses", "Redis"), ("Ada", "uses", "Redis")),
        (("Ada", "uses", "Redis"), ("Redis", "used_by", "Ada")),
        (("Ada", "similar_to", "Bo"), ("Bo", "similar_to", "Ada")),
    ],
)
def test_a_fact_cannot_replace_itself_under_any_name(graph, old, new):
    with pytest.raises(InvalidInputError, match="replace itself"):
        state(graph, *new, replaces=stated_id(graph, *old))


def test_a_replacement_that_is_already_over_needs_a_start(graph):
    state(graph, "Ada", "uses", "Redis")
    with pytest.raises(InvalidInputError, match="valid_at"):
        state(graph, "Ada", "uses", "Valkey", replaces="Redis", invalid_at="2020")
    assert values(graph) == ["Redis"]


@pytest.mark.parametrize(
    "moves", list(permutations([("Oslo", 2020), ("Rome", 2024), ("Bern", 2022)]))
)
def test_the_order_of_arrival_does_not_change_the_timeline(graph, moves):
    for city, year in moves:
        state(graph, "Ada", "lives_in", city, valid_at=year)
    assert years(graph.check_fact("Ada", "lives_in").history) == [
        ("Oslo", "2020", "2022"),
        ("Bern", "2022", "2024"),
        ("Rome", "2024", None),
    ]
    assert values(graph) == ["Rome"]


def test_a_past_end_is_history_and_a_future_end_is_current(graph):
    assert not state(graph, "Ada", "likes", "tea", invalid_at="2001").facts[0].current
    assert state(graph, "Ada", "likes", "coffee", invalid_at="2999").facts[0].current
    assert values(graph) == ["coffee"]
    assert values(graph, include_invalidated=True) == ["coffee", "tea"]


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"valid_at": "2020", "invalid_at": "2019"}, "before it starts"),
        ({"valid_from": "2020"}, "valid_from"),
        ({"valid_at": "2023-02-29"}, "not a real time"),
    ],
)
def test_one_bad_fact_stores_none(graph, fields, cause):
    with pytest.raises(InvalidInputError, match=cause):
        graph.add_facts([fact("Ada", "likes", "tea"), fact("Ada", "likes", "jam", **fields)])
    assert counts(graph) == (0, 0)


@pytest.mark.parametrize("zone", ["UTC0", "JST-9", "PST8"])
def test_the_local_time_zone_changes_nothing(graph, zone):
    state(graph, "Ada", "likes", "tea", valid_at="2025-03-01T00:30+09:00")
    for moment, holds in (("15:29Z", False), ("15:31", True)):
        command = [*COMMAND, "get-node-edges", "Ada", "--json", "--as-of", f"2025-02-28T{moment}"]
        output = subprocess.check_output(command, env=os.environ | {"TZ": zone})
        assert (b'"valid_at": "2025-02-28T15:30:00+00:00"' in output) == holds


@pytest.mark.parametrize(
    ("start", "end", "within", "outside"),
    [
        ("1952", "1952", "1952-12-31", "1953"),
        ("0800", "0814", "0813-12", "0814"),
        ("-0049", "-0044-03-15", "-0044-03-14", "-0050"),
    ],
)
def test_historical_years_work(graph, start, end, within, outside):
    [stored] = state(graph, "Ada", "studies", "Rome", valid_at=start, invalid_at=end).facts
    assert stored.valid_at == f"{start}-01-01T00:00:00+00:00"
    assert (values(graph, as_of=within), values(graph, as_of=outside)) == (["Rome"], [])


@pytest.mark.parametrize("operation", ["end_fact", "retract_fact", "get_entity_edge"])
@pytest.mark.parametrize("identifier", ["fact:1", "fact:99", "fact:" + "9" * 30, "Ada"])
def test_a_fact_that_never_existed_is_an_error(graph, operation, identifier):
    graph.end_fact(stated_id(graph, "Ada", "likes", "tea"))
    with pytest.raises(NotFoundError, match="No fact has the id"):
        graph.call(operation, {"id": identifier})


def test_on_the_day_that_one_blocker_follows_another_only_the_new_one_holds(graph):
    old = stated_id(graph, "Old", "blocks", "Launch", valid_at="2025-03-01")
    graph.end_fact(old, invalid_at="2025-03-10")
    state(graph, "New", "blocks", "Launch", valid_at="2025-03-10")
    assert [n.name for n in graph.trace("Launch", direction="in", as_of="2025-03-10").nodes] == [
        "New"
    ]


def test_ending_or_retracting_twice_changes_nothing(graph):
    tea = stated_id(graph, "Ada", "likes", "tea")
    ended, again = graph.end_fact(tea), graph.end_fact(tea)
    assert (again.fact, again.notes) == (ended.fact, ["It had already ended; nothing changed."])
    assert graph.retract_fact(tea) == graph.retract_fact(tea)
    with pytest.raises(InvalidInputError, match="was retracted"):
        graph.end_fact(tea)


@pytest.mark.parametrize(
    ("dates", "end", "cause"),
    [
        ({"valid_at": "2020"}, "2019", "before it starts"),
        ({"valid_at": "2999"}, None, "does not start until"),
        ({"invalid_at": "2020"}, "2021", "explicit end stands"),
    ],
)
def test_an_impossible_end_is_refused(graph, dates, end, cause):
    [tea] = state(graph, "Ada", "likes", "tea", **dates).facts
    with pytest.raises(InvalidInputError, match=cause):
        graph.end_fact(tea.id, invalid_at=end)
    assert graph.get_entity_edge(tea.id) == tea


def test_an_end_that_leaves_the_fact_current_says_so(graph):
    tea = stated_id(graph, "Ada", "likes", "tea")
    assert "still holds until 2999" in graph.end_fact(tea, invalid_at="2999").notes[0]


def test_a_value_can_return_and_a_retraction_joins_its_runs(graph):
    first, done, second = (
        stated_id(graph, "Ada", "has_status", status, valid_at=year)
        for status, year in (("Todo", 2020), ("Done", 2021), ("Todo", 2022))
    )
    assert targets(graph.check_fact("Ada", "has_status").history) == ["Todo", "Done", "Todo"]
    assert years(graph.retract_fact(done).reopened) == [("Todo", "2020", None)]
    assert graph.get_entity_edge(second).id == first
    assert graph.get_entity_edge(done).retracted
    graph.end_fact(second)
    assert values(graph) == []


def test_stating_an_ended_fact_again_starts_a_new_run(graph):
    ended = graph.end_fact(stated_id(graph, "Ada", "likes", "tea"), invalid_at="2020").fact
    [again] = state(graph, "Ada", "likes", "tea").facts
    assert (again.current, again.valid_at) == (True, again.created_at)
    assert graph.get_entity_edge(ended.id) == ended


def test_exclusive_values_that_start_together_conflict_until_one_goes(graph):
    added = graph.add_facts([fact("Ada", "lives_in", city) for city in ("Oslo", "Rome")])
    assert ([each.conflict for each in added.facts], added.ended) == ([True, True], [])
    graph.retract_fact(added.facts[0].id)
    assert not graph.get_entity_edge(added.facts[1].id).conflict


def test_an_explicit_end_stands_against_a_later_value(graph):
    state(graph, "Ada", "lives_in", "Oslo", valid_at="2020", invalid_at="2999")
    added = state(graph, "Ada", "lives_in", "Rome", valid_at="2024")
    assert (added.ended, targets(added.other_values), added.facts[0].conflict) == (
        [],
        ["Oslo"],
        True,
    )


def test_the_record_clock_says_when_the_store_learned_each_thing(graph):
    [oslo] = state(graph, "Ada", "lives_in", "Oslo", valid_at="2020").facts
    added = state(graph, "Ada", "lives_in", "Rome", valid_at="2024")
    assert oslo.expired_at is None
    assert added.ended[0].created_at == oslo.created_at
    assert added.ended[0].expired_at == added.facts[0].created_at > oslo.created_at
    assert graph.get_node_edges("Ada", known_at=oslo.created_at).facts == [oslo]


def test_a_definition_reports_what_it_ends_and_reopens_and_a_dry_run_only_reports(graph):
    graph.add_facts(
        [fact("Ada", "drives", car, valid_at=y) for car, y in (("Van", 2020), ("Bus", 2022))]
    )
    rehearsed = graph.define_relation("drives", exclusive=True, dry_run=True)
    assert (years(rehearsed.ended), values(graph)) == ([("Van", "2020", "2022")], ["Bus", "Van"])
    defined = graph.define_relation("Drives", exclusive=True)
    assert (years(defined.ended), values(graph)) == (years(rehearsed.ended), ["Bus"])
    assert defined.ended[0].expired_at > defined.ended[0].created_at
    assert graph.define_relation("drives", parent="uses").exclusive
    assert targets(graph.define_relation("drives", exclusive=False).reopened) == ["Van"]
    assert values(graph, edge_type="uses") == ["Bus", "Van"]
    assert graph.define_relation("drives", parent="").parent is None


def test_exclusivity_belongs_to_the_name_and_not_to_its_inverse(graph):
    graph.define_relation("reports_to", inverse="manages")
    state(graph, "Bo", "manages", "Ada", valid_at="2020")
    assert state(graph, "Bo", "manages", "Di", valid_at="2021").ended == []
    [ended] = state(graph, "Cy", "manages", "Ada", valid_at="2022").ended
    assert (ended.source_name, ended.relation, ended.target_name) == ("Ada", "reports_to", "Bo")


@pytest.mark.parametrize(
    ("name", "definition", "cause"),
    [
        ("knows", {"inverse": "knows"}, "Choose one"),
        ("uses", {"symmetric": True}, "Choose one"),
        ("knows", {"inverse": "similar_to"}, "is symmetric"),
        ("knows", {"inverse": "used_by"}, "inverse of uses"),
        ("used_by", {"inverse": "knows"}, "inverse of uses"),
        ("knows", {"parent": "knows"}, "another parent"),
        ("related_to", {"parent": "blocked_by"}, "another parent"),
    ],
)
def test_a_contradictory_definition_is_refused(graph, name, definition, cause):
    with pytest.raises(InvalidInputError, match=cause):
        graph.define_relation(name, **definition)


@pytest.mark.parametrize("operation", ["end_fact", "retract_fact"])
def test_importing_again_does_not_bring_a_fact_back(graph, tmp_path, operation):
    (path := tmp_path / "likes.csv").write_text("Ada,likes,tea\nAda,likes,jam\n")
    graph.import_file([path])
    graph.call(operation, {"id": graph.get_edges_between_nodes("Ada", "tea").facts[0].id})
    before = graph.get_node_edges("Ada", include_invalidated=True)
    graph.import_file([path])
    assert graph.get_node_edges("Ada", include_invalidated=True) == before
    assert values(graph) == ["jam"]
