"""Any sequence of writes gives the plain model's answers, at any `as_of` and `known_at`."""

import copy
import random
from collections import Counter
from datetime import UTC, datetime
from math import inf

import networkx as nx
import pytest
from timeline_model import Claim, Model

import ripplegraph

ENTITIES = "abcde"
RELATIONS = ["lives_in", "lives_in", "uses", "used_by", "owns", "owned_by", "knows"]
YEARS = range(2000, 2012)


def random_claim(rng, serial):
    source, target = rng.choice(ENTITIES[:3]), rng.choice(ENTITIES)
    start = rng.choice(YEARS)
    end = start + rng.randint(1, 5) if rng.random() < 0.25 else inf
    replaces = rng.choice(ENTITIES.replace(target, "")) if rng.random() < 0.2 else None
    if rng.random() < 0.15:
        start, replaces = -inf, None
    return Claim(
        source, rng.choice(RELATIONS), target, start, end, rng.choice("xy"), replaces, serial
    )


def state(graph, claim, folder):
    """Only an import leaves every statement undated."""
    end = None if claim.end == inf else claim.end
    if claim.start == -inf:
        path = folder / f"{claim.context}.csv"
        cells = (claim.source, claim.relation, claim.target, end or "", claim.serial)
        path.write_text("source,relation,target,invalid_at,text\n" + ",".join(map(str, cells)))
        graph.import_file([path])
    else:
        fields = {
            name: getattr(claim, name) for name in ("source", "relation", "target", "context")
        }
        dates = {"valid_at": claim.start, "invalid_at": end}
        graph.add_facts([fields | dates | {"replaces": claim.replaces, "text": str(claim.serial)}])


def year(time, otherwise):
    return int(time[:4]) if time else otherwise


def essence(model, fact):
    triple = model.triple(fact.source, fact.relation, fact.target)
    return triple, year(fact.valid_at, -inf), year(fact.invalid_at, inf)


def all_facts(graph, **filters):
    pages = (graph.get_node_edges(entity, limit=1000, **filters) for entity in ENTITIES)
    return list({fact.id: fact for page in pages for fact in page.facts}.values())


def write_at_random(rng, graph, model, folder):
    """One write, to both."""
    roll, facts = rng.random(), model.facts()
    if roll < 0.6 or not facts:
        model.claims.append(random_claim(rng, len(model.claims) + 1))
        return state(graph, model.claims[-1], folder)
    if roll < 0.88:
        *run, members = rng.choice(facts)
        stored = all_facts(graph, include_invalidated=True)
        [identifier] = [fact.id for fact in stored if essence(model, fact) == tuple(run)]
        if roll < 0.72:
            model.retracted |= members.keys()
            return graph.retract_fact(identifier)
        at = max(run[1], YEARS[0]) + rng.randint(1, 4)
        before = len(model.ends)
        ended = [claim for claim in members if claim.start < at]
        model.ends += [(claim, at) for claim in ended]
        if max(map(model.until, ended)) == at:
            return graph.end_fact(identifier, invalid_at=at)
        del model.ends[before:]
        with pytest.raises(ripplegraph.InvalidInputError, match="explicit end stands"):
            graph.end_fact(identifier, invalid_at=at)
    elif roll < 0.95:
        name = rng.choice(RELATIONS)
        model.exclusive ^= {name}
        graph.define_relation(name, exclusive=name in model.exclusive)
    elif roll < 0.975:
        model.symmetric ^= {"knows"}
        graph.define_relation("knows", symmetric="knows" in model.symmetric)
    else:
        was_paired = model.inverse_of.pop("owned_by", None)
        model.inverse_of |= {} if was_paired else {"owned_by": "owns"}
        graph.define_relation("owns", inverse="" if was_paired else "owned_by")
    return None


def check_reads(rng, graph, model, known_at=None):
    everything = all_facts(graph, include_invalidated=True, known_at=known_at)
    assert sorted(essence(model, fact) for fact in everything) == [run[:3] for run in model.seen()]
    if known_at is None:
        assert graph.system_status().facts == len(everything)

    as_of, contexts = rng.choice(YEARS), rng.choice([None, None, ["x"]])
    filters = {"as_of": as_of, "known_at": known_at, "contexts": contexts}
    runs = model.seen(as_of, contexts)
    facts = all_facts(graph, **filters)
    assert sorted(essence(model, fact) for fact in facts) == [run[:3] for run in runs]

    readings = [set(model.readings(next(iter(run[3])))) for run in model.seen(as_of)]
    slots = Counter(slot for each in readings for slot in {r[:2] for r in each})
    in_conflict = {
        model.triple(*reading)
        for each in readings
        for reading in each
        if reading[1] in model.exclusive and slots[reading[:2]] > 1
    }
    assert all(fact.conflict == (essence(model, fact)[0] in in_conflict) for fact in facts)

    one, other, relation = rng.choice(ENTITIES), rng.choice(ENTITIES), rng.choice(RELATIONS)
    typed = nx.DiGraph()
    typed.add_nodes_from(ENTITIES)
    for *_, members in runs:
        typed.add_edges_from(
            r[::2] for r in model.readings(next(iter(members))) if r[1] == relation
        )
    depths = nx.single_source_shortest_path_length(typed, one)
    traced = graph.trace(one, edge_types=[relation], **filters)
    assert {node.id: node.depth for node in traced.nodes} | {one: 0} == depths
    path = graph.find_path(one, other, edge_types=[relation], direction="out", **filters)
    assert len(path.facts) == depths.get(other, 0)
    assert path.found == (other in depths)
    status = graph.check_fact(one, relation, other, **filters).status
    assert (status in ("current", "conflict")) == typed.has_edge(one, other)

    degree = Counter(end for (source, _, target), *_ in runs for end in {source, target})
    ring = graph.pebble_search(one, hops=1, **filters).dense_nodes
    near = {end for triple, *_ in runs if one in triple[::2] for end in triple[::2]} - {one}
    assert {node.uri: node.density for node in ring} == {end: degree[end] for end in near}

    changed = graph.changes(as_of, until=as_of + 2, known_at=known_at, limit=1000)
    for found, bound in ((changed.started, 1), (changed.ended, 2)):
        expected = [run[:3] for run in model.seen() if as_of <= run[bound] < as_of + 2]
        assert sorted(essence(model, fact) for fact in found) == expected


@pytest.mark.parametrize("seed", range(8))
def test_any_sequence_of_writes_gives_the_models_answers(seed, graph, home, tmp_path, monkeypatch):
    if seed >= 5:  # As a long history is read and settled.
        monkeypatch.setattr("ripplegraph.index.adjacency.belief._SETTLED_WHOLE_UP_TO", 0)
        monkeypatch.setattr("ripplegraph.index.adjacency.layers._COPIED_WHOLE_UP_TO", 0)
    rng, model, past = random.Random(seed), Model(), []
    graph.add_entities([{"id": entity} for entity in ENTITIES])
    with ripplegraph.open(home) as other:
        for _ in range(45):
            write_at_random(rng, rng.choice([graph, other]), model, tmp_path)
            past.append((copy.deepcopy(model), datetime.now(UTC)))
            check_reads(rng, graph, model)
            check_reads(rng, other, *rng.choice(past))
            if rng.random() < 0.1:
                # A new process builds a base from everything so far, and the rest is its tail.
                graph.close()
                graph = ripplegraph.open(home)
        graph.close()


@pytest.mark.parametrize("seed", range(3))
def test_the_order_of_arrival_does_not_matter(seed, home, tmp_path):
    rng, model = random.Random(seed), Model(exclusive={"lives_in", "used_by"})
    model.claims = [random_claim(rng, serial) for serial in range(1, 40)]
    for attempt in range(3):
        writes = rng.sample([*model.claims, "definition"], 40)
        with ripplegraph.open(home, f"order {attempt}") as graph:
            graph.add_entities([{"id": entity} for entity in rng.sample(ENTITIES, 5)])
            for write in writes:
                if write == "definition":
                    graph.define_relation("used_by", exclusive=True)
                else:
                    state(graph, write, tmp_path)
            for _ in range(5):
                check_reads(rng, graph, model)
