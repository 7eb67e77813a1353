"""What chains imply equals a brute-force search, and holds only while the chains do."""

import random
from collections import Counter
from datetime import UTC, datetime
from math import inf, prod

import networkx as nx
import pytest
from probes import counts, fact

import ripplegraph

ENTITIES = "abcdefg"
YEARS = range(2000, 2010)
TRUE_NAMES = {"used_by": "uses", "required_by": "depends_on"}
RELATIONS = ["uses", "extends", "depends_on", "depends_on", "implements", "knows", *TRUE_NAMES]
ONWARD = {
    "uses": {"uses", "extends"},
    "extends": {"extends"},
    "depends_on": {"depends_on"},
    "implements": {"extends"},
}
STATED = ["manual", "import", "pattern"]


def random_fact(rng, relations=RELATIONS):
    start = rng.choice([None, *YEARS[:6]])
    end = (start or 2000) + rng.randint(1, 6) if rng.random() < 0.3 else None
    source, target = rng.choices(ENTITIES, k=2)
    dates = {"valid_at": start, "invalid_at": end}
    confidence = rng.choice([1, 1, 0.9, 0.8, 0.6])
    return fact(source, rng.choice(relations), target, confidence=confidence, **dates)


def edge(given):
    source, relation, target = given["source"], given["relation"], given["target"]
    if relation in TRUE_NAMES:
        source, relation, target = target, TRUE_NAMES[relation], source
    span = given["valid_at"] or -inf, given["invalid_at"] or inf
    return source, relation, target, *span, given["confidence"]


def essence(found):
    start, end = (time and int(time[:4]) for time in (found.valid_at, found.invalid_at))
    return found.source, found.relation, found.target, start or -inf, end or inf, found.confidence


def implied(edges, year, depth, floor=0):
    """The surest chain for each triple, among the edges that hold in that year."""
    holding = [each for each in edges if each[3] <= year < each[4]]
    chains, best = [[each] for each in holding if each[1] in ONWARD], {}
    for _ in range(depth - 1):
        chains = [
            [*chain, step]
            for chain in chains
            for step in holding
            if step[0] == chain[-1][2] and step[1] in ONWARD[chain[0][1]]
            if chain[0][0] not in (chain[0][2], step[2])
        ]
        for chain in chains:
            triple, confidence = (*chain[0][:2], chain[-1][2]), prod(each[5] for each in chain)
            if round(confidence, 6) >= floor:
                best[triple] = max(best.get(triple, 0), confidence)
    return best


def all_facts(graph, **filters):
    pages = (graph.get_node_edges(entity, limit=1000, **filters) for entity in ENTITIES)
    return list({each.id: each for page in pages for each in page.facts}.values())


def derived(graph, **filters):
    return {essence(each)[:3] for each in all_facts(graph, methods=["transitive"], **filters)}


@pytest.fixture
def lettered(graph):
    graph.add_entities([{"id": entity} for entity in ENTITIES])
    return graph


@pytest.mark.parametrize("seed", range(12))
def test_discovery_equals_brute_force_and_a_second_run_adds_nothing(seed, lettered):
    rng, graph = random.Random(seed), lettered
    given = [random_fact(rng) for _ in range(26)]
    if seed % 4 == 0:
        given = [each | {"valid_at": None, "invalid_at": None} for each in given]
    graph.add_facts(given)
    edges, depth, floor = [*map(edge, given)], 2 + seed % 3, rng.choice([0.1, 0.5, 0.75])
    direct, options = {each[:3] for each in edges}, {"max_depth": depth, "min_confidence": floor}
    stated = all_facts(graph, include_invalidated=True)

    rehearsed = graph.discover_transitive_relationships(dry_run=True, **options)
    assert all_facts(graph, include_invalidated=True) == stated
    found = graph.discover_transitive_relationships(limit=1000, **options)

    triples = {essence(each)[:3] for each in found.facts}
    assert rehearsed.created == found.created == len(triples) > 0
    for year in (1999, *YEARS, 2015):
        best = implied(edges, year, depth, floor)
        for least in (floor, 0.79, 0.95):
            expected = {triple for triple, sure in best.items() if sure >= least} - direct
            assert derived(graph, as_of=year, min_confidence=least) == expected
    version = graph.system_status().version
    assert graph.discover_transitive_relationships(**options).created == 0
    assert graph.system_status().version == version
    assert all_facts(graph, include_invalidated=True, methods=STATED) == stated


def change_at_random(rng, graph, memories, merges):
    roll, few = rng.random(), ["depends_on", "required_by", "uses", "extends"]
    chosen = rng.choice(all_facts(graph, include_invalidated=True, methods=[*STATED, "transitive"]))
    if roll < 0.15:
        graph.end_fact(chosen.id, invalid_at=max(essence(chosen)[3], 2000) + rng.randint(1, 4))
    elif roll < 0.3:
        graph.retract_fact(chosen.id)
    elif roll < 0.55:
        dates = {"valid_at": rng.choice(YEARS), "replaces": chosen.target}
        newer = fact(chosen.source, chosen.relation, rng.choice(ENTITIES), **dates)
        memories.append(graph.remember(f"Change {roll}.", facts=[newer]).memory.id)
    elif roll < 0.7 and memories:
        graph.delete_memory(memories.pop(rng.randrange(len(memories))))
    elif roll < 0.78 and len(merges) < 2:
        keep, other = rng.sample(ENTITIES, 2)
        merges.append(graph.merge_entities(keep, [other]).merge_id)
    elif roll < 0.86 and merges:
        graph.unmerge_entities(merges.pop(rng.randrange(len(merges))))
    elif roll < 0.92:
        graph.add_facts([random_fact(rng, few)])
    else:
        graph.discover_transitive_relationships(min_confidence=0.1)


def supported(edges, year):
    """Loops are let through here, since a merge can make one of any step."""
    found = set()
    holding = [each[:3] for each in edges if each[3] <= year < each[4]]
    for relation, onward in ONWARD.items():
        steps = nx.DiGraph([each[::2] for each in holding if each[1] in onward])
        steps.add_nodes_from(ENTITIES)
        for source, _, near in (each for each in holding if each[1] == relation):
            found |= {(source, relation, far) for far in {near, *nx.descendants(steps, near)}}
    return {each for each in found if each[0] != each[2]}


@pytest.mark.parametrize("seed", range(3))
def test_no_derived_fact_ever_holds_without_its_premises(seed, lettered):
    rng, graph, memories, merges = random.Random(seed), lettered, [], []
    for at in range(14):
        given = random_fact(rng, ["depends_on", "required_by", "uses", "extends"])
        memories.append(graph.remember(f"Note {at}.", facts=[given]).memory.id)
    assert graph.discover_transitive_relationships(min_confidence=0.1).created
    then, believed = datetime.now(UTC), derived(graph, as_of=2005)
    for _ in range(25):
        try:
            change_at_random(rng, graph, memories, merges)
        except ripplegraph.InvalidInputError:
            continue
        for year in (rng.choice(YEARS), 2020):
            stated = all_facts(graph, as_of=year, methods=STATED)
            edges = [(*essence(each)[:3], -inf, inf) for each in stated]
            assert derived(graph, as_of=year) <= supported(edges, year)
    for merge in merges:
        graph.unmerge_entities(merge)
    assert derived(graph, as_of=2005, known_at=then) == believed


@pytest.fixture
def chain(graph):
    """The first premise, the second, and what they imply."""
    facts = [fact("Shop", "depends_on", "Billing"), fact("Billing", "depends_on", "Postgres")]
    premises = graph.add_facts([each | {"valid_at": 2000} for each in facts]).facts
    return *premises, *graph.discover_transitive_relationships().facts


def status(graph, **filters):
    return graph.check_fact("Shop", "depends_on", "Postgres", **filters).status


def test_a_derived_fact_cites_its_premises_in_order(chain):
    first, second, found = chain
    assert found.properties == {"premises": [first.id, second.id]}
    assert (found.method, found.contexts) == ("transitive", ["inferred"])


def test_a_derived_fact_ends_and_reopens_with_its_premise(graph, chain):
    newer = fact("Billing", "depends_on", "MySQL", valid_at=2010, replaces="Postgres")
    [replacing] = graph.add_facts([newer]).facts
    assert (status(graph), status(graph, as_of=2009)) == ("ended", "current")
    graph.retract_fact(replacing.id)
    assert status(graph) == "current"


def test_a_replaced_derived_fact_does_not_reopen_beyond_its_premises(graph, chain):
    newer = fact("Shop", "depends_on", "MySQL", valid_at=2005, replaces="Postgres")
    [replacing] = graph.add_facts([newer]).facts
    graph.end_fact(chain[0].id, invalid_at=2010)
    graph.retract_fact(replacing.id)
    assert (status(graph, as_of=2009), status(graph)) == ("current", "ended")


def test_a_stated_fact_outlives_the_chain_that_also_implied_it(graph, chain):
    graph.add_facts([fact("Shop", "depends_on", "Postgres", valid_at=2001)])
    graph.end_fact(chain[0].id, invalid_at=2010)
    assert status(graph) == "current"
    graph.retract_fact(chain[1].id)
    assert status(graph) == "current"


@pytest.mark.parametrize("denial", ["end_fact", "retract_fact"])
def test_a_derived_fact_that_was_denied_is_not_derived_again(denial, graph, chain):
    getattr(graph, denial)(chain[2].id)
    assert graph.discover_transitive_relationships().created == 0
    assert status(graph) != "current"


def test_withdrawn_facts_can_be_derived_again(graph, chain):
    assert graph.withdraw_inferred(["transitive"], dry_run=True).withdrawn == 1
    assert graph.withdraw_inferred(["semantic", "pattern"]).withdrawn == 0
    assert status(graph) == "current"
    assert graph.withdraw_inferred(["transitive"]).withdrawn == 1
    assert counts(graph) == (3, 2)
    assert graph.discover_transitive_relationships().created == 1
    assert status(graph) == "current"


def test_semantic_and_transitive_facts_change_no_distance(graph):
    names = [f"n{at}" for at in range(8)]
    graph.add_entities([{"id": name, "embedding": [1, at % 3]} for at, name in enumerate(names)])
    graph.add_facts([fact(names[at], "depends_on", names[at + 1]) for at in range(6)])

    def walks():
        rings = [graph.pebble_search("n0", hops=hops).dense_nodes for hops in range(1, 6)]
        paths = [graph.find_path("n0", name).nodes for name in names]
        return [[(node.uri, node.density) for node in ring] for ring in rings], paths

    before = walks()
    assert graph.discover_transitive_relationships().created
    assert graph.discover_relationships().created
    assert walks() == before
    assert len(graph.find_path("n0", "n3", methods=["manual", "transitive"]).facts) == 1


def test_too_many_chains_are_refused_with_their_number(graph):
    inward = [fact(f"app {at}", "depends_on", "core") for at in range(40)]
    graph.add_facts(inward + [fact("core", "depends_on", f"lib {at}") for at in range(30)])
    with pytest.raises(ripplegraph.InvalidInputError, match=r"1,200 new facts.*trace"):
        graph.discover_transitive_relationships(max_facts=1199)
    rehearsed = graph.discover_transitive_relationships(max_facts=5, dry_run=True, limit=2)
    assert (rehearsed.created, len(rehearsed.facts), len(rehearsed.notes)) == (1200, 2, 1)
    assert counts(graph) == (71, 70)
    assert graph.discover_transitive_relationships(max_facts=1200).created == 1200


def test_a_relation_has_chains_for_as_long_as_it_is_defined_as_transitive(graph):
    graph.add_facts([fact("a", "precedes", "b"), fact("b", "precedes", "c")])
    with pytest.raises(ripplegraph.InvalidInputError, match="No chain implies precedes"):
        graph.discover_transitive_relationships(relations=["precedes"])
    graph.define_relation("precedes", transitive=True)
    assert graph.discover_transitive_relationships().created == 1
    graph.define_relation("precedes", transitive=False)
    assert counts(graph) == (3, 2)


@pytest.mark.parametrize("seed", range(5))
def test_statistics_agree_with_networkx(seed, graph):
    rng, names = random.Random(seed), [f"n{at}" for at in range(120)]
    graph.add_entities([{"id": name} for name in rng.sample(names, len(names))])
    edges = {
        (rng.choice(names), rng.choice(["uses", "knows"]), rng.choice(names)): confidence
        for confidence in rng.choices([0.49, 0.5, 0.84, 0.85], k=30 + 30 * seed)
    }
    graph.add_facts([fact(*triple, confidence=each) for triple, each in edges.items()])
    peer = nx.Graph([triple[::2] for triple in edges])
    peer.add_nodes_from(names)
    sizes = [*map(len, nx.connected_components(peer))]
    bands = {0.49: "low", 0.5: "medium", 0.84: "medium", 0.85: "high"}

    stats = graph.relationship_stats()
    assert (stats.components, stats.largest_component) == (len(sizes), max(sizes))
    assert stats.isolated_entities == nx.number_of_isolates(peer)
    assert stats.by_relation == Counter(relation for _, relation, _ in edges)
    assert stats.by_confidence == Counter(map(bands.get, edges.values()))
    assert stats.facts == stats.by_method["manual"] == len(edges)
    degrees = Counter(end for triple in edges for end in {*triple[::2]})
    assert stats.most_facts_of_one_entity == max(degrees.values())
