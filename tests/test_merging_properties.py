"""Under any merges, a space reads like a fresh one in which the names were the same all along."""

import random
from dataclasses import replace
from itertools import count
from math import inf

import pytest
from timeline_model import Claim, Model

import ripplegraph

ENTITIES = "abcdefg"
RELATIONS = ["lives_in", "lives_in", "uses", "used_by", "knows"]
YEARS = range(2000, 2010)


class Renaming(Model):
    def displaces(self, new, old):
        """A merge can make a claim name its own target as what it replaces, which says nothing."""
        said = replace(new, replaces=None) if new.replaces == new.target else new
        return super().displaces(said, old)


class World:
    """The writes as they were made, and the merges in force."""

    def __init__(self, seed, graph, folder, filler):
        self.rng, self.graph, self.folder, self.filler = random.Random(seed), graph, folder, filler
        self.written, self.merges, self.serial = Model(), {}, count(1)
        self.fields = graph.add_entities(
            [
                {"id": each, "name": f"The {each}", "aliases": [each * 3], "properties": {each: 1}}
                | ({"type": each.upper(), "summary": f"On {each}"} if at % 2 else {})
                for at, each in enumerate(ENTITIES)
            ]
        ).entities
        self.load(graph, [(*row, "", "") for row in filler])

    def load(self, graph, rows):
        path = self.folder / "rows.csv"
        lines = (",".join(map(str, row)) for row in rows)
        path.write_text("\n".join(["source,relation,target,valid_at,invalid_at", *lines]))
        if rows:
            assert not graph.import_file([path]).problems

    def root(self, entity):
        keeps = {each: keep for keep, merged in self.merges.values() for each in merged}
        while entity in keeps:
            entity = keeps[entity]
        return entity

    def renamed(self, claim):
        ends = {end: self.root(getattr(claim, end)) for end in ("source", "target", "replaces")}
        return replace(claim, **ends)

    def facts(self):
        return Renaming(
            [*map(self.renamed, self.written.claims)],
            [(self.renamed(claim), at) for claim, at in self.written.ends],
            {*map(self.renamed, self.written.retracted)},
        ).facts()

    def step(self, graph):
        roll, roots = self.rng.random(), sorted({*map(self.root, ENTITIES)})
        if roll < 0.25 and len(roots) > 3:
            keep, *merged = self.rng.sample(roots, self.rng.choice([2, 2, 3]))
            self.merges[graph.merge_entities(keep, merged).merge_id] = keep, merged
        elif roll < 0.42 and self.merges:
            self.unmerge(graph)
        elif roll < 0.6:
            self.end_or_retract(graph)
        else:
            self.state(graph)

    def unmerge(self, graph):
        chosen = self.rng.choice(sorted(self.merges))
        graph.unmerge_entities(self.rng.choice([chosen, *self.merges.pop(chosen)[1]]))

    def state(self, graph):
        rng, start = self.rng, self.rng.choice(YEARS)
        source, target = rng.choice(ENTITIES[:5]), rng.choice(ENTITIES)
        end = start + rng.randint(1, 4) if rng.random() < 0.25 else inf
        replaces = rng.choice(ENTITIES)
        if rng.random() < 0.75 or self.root(replaces) == self.root(target):
            replaces = None
        relation, serial = rng.choice(RELATIONS), next(self.serial)
        claim = Claim(source, relation, target, start, end, "user", replaces, serial)
        self.written.claims.append(claim)
        named = {"source": rng.choice([source, f"The {source}", source * 3]), "target": target}
        dates = {"valid_at": start, "invalid_at": None if end == inf else end}
        rest = {"relation": relation, "replaces": replaces, "text": str(serial)}
        graph.add_facts([named | dates | rest])

    def end_or_retract(self, graph):
        triple, start, end, members = self.rng.choice(self.facts())
        between = graph.get_edges_between_nodes(triple[0], triple[2], include_invalidated=True)
        [stored] = [each for each in between.facts if essence(each)[:5] == (*triple, start, end)]
        serials = {claim.serial for claim in members}
        claims = [claim for claim in self.written.claims if claim.serial in serials]
        at = start + self.rng.randint(1, 3)
        if self.rng.random() < 0.4:
            self.written.retracted |= {*claims}
            graph.retract_fact(stored.id)
        elif at < end:
            self.written.ends += [(claim, at) for claim in claims if claim.start < at]
            graph.end_fact(stored.id, invalid_at=at)

    def check(self, *graphs):
        rows = [(self.root(s), relation, self.root(t), "", "") for s, relation, t in self.filler]
        rows += [
            (*triple, claim.start, "" if until == inf else until)
            for triple, _, _, members in self.facts()
            for claim, until in members.items()
        ]
        question = (self.rng.choice([None, *YEARS]), *self.rng.choices(ENTITIES, k=2))
        with ripplegraph.open(self.folder / "fresh", f"{next(self.serial)}") as fresh:
            fresh.add_entities([{"id": each} for each in {*map(self.root, ENTITIES)}])
            self.load(fresh, [row for row in rows if row[3] == "" or row[3] != row[4]])
            expected = reads(fresh, self.root, *question)
        for graph in graphs:
            assert reads(graph, str, *question) == expected


def essence(fact):
    start, end = (time and int(time[:4]) for time in (fact.valid_at, fact.invalid_at))
    return fact.source, fact.relation, fact.target, start or -inf, end or inf, fact.conflict


def reads(graph, named, as_of, one, other):
    one, other, when = named(one), named(other), {"as_of": as_of}
    found = {"stats": graph.relationship_stats(**when).model_dump(exclude={"by_method", "notes"})}
    found["entities"] = graph.system_status().entities
    # A claim that was replaced as it began is a fact that never held, which no file can state.
    never_held = set()
    for entity in ENTITIES:
        page = graph.get_node_edges(named(entity), edge_type=RELATIONS, limit=500, **when)
        found[entity] = sorted(map(essence, page.facts))
        page = graph.get_node_edges(
            named(entity), edge_type=RELATIONS, limit=500, include_invalidated=True
        )
        never_held |= {each.id for each in page.facts if each.valid_at == each.invalid_at}
        found[entity, "ever"] = sorted(essence(f)[:5] for f in page.facts if f.id not in never_held)
    found["facts"] = graph.system_status().facts - len(never_held)
    found["degree"] = graph.get_node_edges(one, limit=1, **when).total
    for hops in (1, 2, 3):
        ring = graph.pebble_search(one, hops=hops, top_n=12, **when).dense_nodes
        found["ring", hops] = [(node.uri, node.density) for node in ring]
    path = graph.find_path(one, other, **when)
    found["path"] = path.found, len(path.facts)
    for relation in RELATIONS[1:]:
        traced = graph.trace(one, edge_types=[relation], **when)
        found["trace", relation] = {node.id: node.depth for node in traced.nodes}
        status = graph.check_fact(one, relation, other, **when).status
        found["check", relation] = status if status in ("current", "conflict") else None
    return found


def scattered(size):
    rng = random.Random(size)
    names = [*ENTITIES * (size // 400 + 1), *(f"n{at}" for at in range(size // 3))]
    return sorted({(rng.choice(names), "near", rng.choice(names)) for _ in range(size)})


def live_through(world, home, steps, check_every):
    graph = world.graph
    for _ in range(10):
        world.state(graph)
    with ripplegraph.open(home) as other:
        world.check(graph, other)
        for step in range(1, steps + 1):
            world.step(world.rng.choice([graph, graph, other]))
            if step % check_every == 0:
                world.check(graph, other)
        other.close()
        graph.close()
    with ripplegraph.open(home) as reopened:
        world.check(reopened)
        while world.merges:
            world.unmerge(reopened)
            world.check(reopened)
        assert [*map(reopened.get_entity_node, ENTITIES)] == world.fields


@pytest.mark.parametrize("seed", range(3))
def test_any_merges_and_writes_read_like_a_fresh_space(seed, graph, home, tmp_path):
    live_through(World(seed, graph, tmp_path, scattered(400 * (seed % 2))), home, 36, 4)


def test_merges_are_exact_over_index_files(graph, home, tmp_path):
    world = World(1, graph, tmp_path, scattered(21_000))
    assert list(home.rglob("adjacency*"))
    live_through(world, home, 16, 8)


@pytest.mark.parametrize("others", [0, 5000], ids=["in memory", "in files"])
def test_merging_a_hub_is_exact(others, graph, home, tmp_path):
    spokes = [("b", "near", f"n{at}") for at in range(16_500)]
    graph.add_facts([{"source": "x", "relation": "near", "target": "y", "context": "passing"}])
    graph.forget(context="passing")
    world = World(2, graph, tmp_path, spokes + scattered(others))
    for _ in range(10):
        world.state(graph)
    with ripplegraph.open(home) as other:
        other.system_status()
        world.merges[graph.merge_entities("a", ["b"]).merge_id] = "a", ["b"]
        world.state(graph)
        assert other.get_node_edges("a", limit=1).total > len(spokes)
        world.check(graph, other)
        world.unmerge(other)
        other.close()
    graph.close()
    with ripplegraph.open(home) as reopened:
        world.check(reopened)
