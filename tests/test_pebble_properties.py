"""Pebble search against networkx, on random multigraphs with loops, filters and a tail."""

import random
from collections import Counter
from itertools import pairwise
from typing import NamedTuple

import networkx as nx
import pytest

import ripplegraph

RELATIONS = ["knows", "uses", "used_by", "similar_to"]
COLUMNS = ("source", "relation", "target", "context", "confidence", "valid_at", "invalid_at")


class Claim(NamedTuple):
    source: str
    relation: str
    target: str
    context: str
    confidence: float
    valid_at: int | None
    invalid_at: int | None

    @property
    def triple(self):
        if self.relation == "used_by":
            return self.target, "uses", self.source
        if self.relation == "similar_to":
            return min(self[:3:2]), self.relation, max(self[:3:2])
        return self[:3]


def random_claims(rng, entities, count, skew):
    def entity():
        return f"e{int(entities * rng.random() ** skew)}"

    for _ in range(count):
        start = rng.choice([None, None, rng.randint(1990, 2010)])
        end = rng.choice([None, None, rng.randint(2011, 2020)])
        confidence = rng.choice([1.0, 0.5, 0.25, 0.9])
        yield Claim(
            entity(), rng.choice(RELATIONS), entity(), rng.choice("abc"), confidence, start, end
        )


def random_arguments(rng):
    hops = rng.randint(1, 4)
    optional = {
        "min_hops": rng.randint(1, hops),
        "density_metric": "weighted",
        "direction": rng.choice(["out", "in"]),
        "relation_types": rng.sample(RELATIONS, 2),
        "contexts": rng.sample("abc", rng.randint(1, 2)),
        "as_of": rng.randint(1995, 2020),
        "min_confidence": 0.5,
    }
    chosen = {name: value for name, value in optional.items() if rng.random() < 0.25}
    return {"hops": hops, "top_n": rng.choice([1, 3, 10, 50]), **chosen}


def reference(claims, arguments):
    """The steps that a walk may take, and the confidence of each fact that counts."""
    year, steps, facts = arguments.get("as_of", 2025), nx.DiGraph(), {}
    for claim in claims:
        if (
            (claim.valid_at or 0) <= year < (claim.invalid_at or 9999)
            and claim.context in arguments.get("contexts", "abc")
            and claim.confidence >= arguments.get("min_confidence", 0)
        ):
            source, relation, target = claim.triple
            names = arguments.get("relation_types", [relation])
            outward = [(source, target)] * (relation in names)
            if (
                relation in names
                if relation == "similar_to"
                else relation == "uses" and "used_by" in names
            ):
                outward.append((target, source))
            if outward:
                facts[claim.triple] = max(claim.confidence, facts.get(claim.triple, 0))
            if arguments.get("direction") != "in":
                steps.add_edges_from(outward)
            if arguments.get("direction") != "out":
                steps.add_edges_from(step[::-1] for step in outward)
    return steps, facts


def check(graph, claims, starts, arguments):
    steps, facts = reference(claims, arguments)
    degree, weight = Counter(), Counter()
    for (source, _, target), confidence in facts.items():
        degree.update({source, target})
        weight.update(dict.fromkeys({source, target}, confidence))
    density = weight if "density_metric" in arguments else degree

    def confidence_of(here, link):
        ends = (here, link.uri) if link.direction == "outgoing" else (link.uri, here)
        return facts[Claim(ends[0], link.predicate, ends[1], *[None] * 4).triple]

    for start in starts:
        steps.add_node(start)
        distance = nx.single_source_shortest_path_length(steps, start, arguments["hops"])
        nearest = arguments.get("min_hops", arguments["hops"])
        ring = [(-round(density[e], 6), e) for e, hops in distance.items() if hops >= nearest]

        found = graph.pebble_search(start, **arguments)

        top = [(-node.density, node.uri) for node in found.dense_nodes]
        assert top == sorted(ring)[: arguments["top_n"]], (start, arguments)
        assert found.has_more == (len(ring) > arguments["top_n"])
        deepest = max(distance.values())
        assert found.died_at_hop == (deepest + 1 if deepest < arguments["hops"] else None)
        for node in found.dense_nodes:
            assert node.hop_distance == distance[node.uri] == len(node.path) - 1
            assert (node.path[0], node.path[-1]) == (start, node.uri)
            assert all(steps.has_edge(*step) for step in pairwise(node.path))
            assert all(map(confidence_of, node.path, node.path_steps))
            assert node.neighbors_total == degree[node.uri]
            assert len(node.neighbors) == min(10, degree[node.uri])
            assert all(link.confidence == confidence_of(node.uri, link) for link in node.neighbors)


def import_claims(graph, claims, path):
    rows = ["\t".join(str(cell or "") for cell in row) for row in (COLUMNS, *claims)]
    path.write_text("\n".join(rows))
    assert not graph.import_file([path]).problems


@pytest.mark.parametrize("seed", range(12))
def test_small_graphs_match_networkx_after_every_write(seed, graph, home, tmp_path):
    rng = random.Random(seed)
    entities = rng.choice([6, 25, 120])
    claims = list(random_claims(rng, entities, 2 * entities, rng.choice([1, 2])))
    import_claims(graph, claims, tmp_path / "graph.tsv")
    graph.add_entities([{"id": f"e{number}"} for number in range(entities + 5)])
    with ripplegraph.open(home) as other:
        for _ in range(25):
            more = list(random_claims(rng, entities + 5, rng.randint(1, 3), 2))
            rng.choice([graph, other]).add_facts([claim._asdict() for claim in more])
            claims += more
            check(
                graph, claims, [rng.choice(claims).source for _ in range(3)], random_arguments(rng)
            )


@pytest.mark.parametrize("seed", range(4))
def test_graphs_with_gaps_among_statements_and_entities_match_networkx(seed, plain, home, tmp_path):
    rng = random.Random(seed)
    claims = list(random_claims(rng, 60, 150, 2))
    passing = [each._replace(context="passing") for each in random_claims(rng, 5000, 3000, 1)]
    import_claims(plain, rng.sample(claims + passing, 3150), tmp_path / "graph.tsv")
    plain.forget(context="passing")
    plain.add_entities([{"id": f"e{number}"} for number in range(65)])
    with ripplegraph.open(home, embedder="none") as other:
        for _ in range(15):
            starts = [rng.choice(claims).source for _ in range(3)]
            check(rng.choice([plain, other]), claims, starts, random_arguments(rng))
            more = list(random_claims(rng, 65, 3, 2))
            plain.add_facts([claim._asdict() for claim in more])
            claims += more


@pytest.mark.parametrize("seed", range(2))
def test_graphs_with_hubs_match_networkx_on_disk_and_with_a_tail(seed, graph, tmp_path):
    rng = random.Random(seed)
    claims = list(random_claims(rng, 9000, 40_000, 4))
    import_claims(graph, claims, tmp_path / "graph.tsv")
    for turn in range(14):
        arguments = random_arguments(rng) | {"hops": 3 + turn % 2}
        arguments["min_hops"] = min(arguments.get("min_hops", 4), arguments["hops"])
        check(graph, claims, [rng.choice(claims).source for _ in range(6)], arguments)
        more = [*random_claims(rng, 9100, 100, 4)]
        more += [
            claim._replace(source=f"new hub {turn}") for claim in random_claims(rng, 9000, 300, 1)
        ]
        graph.add_entities([{"id": id_} for claim in more for id_ in claim[:3:2]])
        graph.add_facts([claim._asdict() for claim in more])
        claims += more
