"""Seeded mixes of every kind of write, and everything that a space answers."""

import random
from collections import Counter
from contextlib import suppress
from datetime import UTC, datetime

import ripplegraph

NAMES = ["Ada", "Bo", "Café Noir", "=cmd()", "明天", "person_1", "http://x.example/e#1", 'Z "q"']
RELATIONS = ["lives_in", "uses", "used_by", "depends_on", "depends_on", "knows", "reports_to"]
TAGS = ["Ops", "deploy", "Café", "x y"]
CONTEXTS = ["user", "mail", "wiki"]
REFUSALS = (
    IndexError,
    ripplegraph.AmbiguousError,
    ripplegraph.InvalidInputError,
    ripplegraph.NotFoundError,
)


def now():
    return datetime.now(UTC).isoformat()


class History:
    def __init__(self, graph, seed, folder, *, forgets=True):
        self.graph, self.rng, self.folder = graph, random.Random(seed), folder
        self.facts, self.memories, self.merges, self.moments = [], [], [], []
        self.steps = [self.state] * 6 + [self.remember] * 5 + [self.end, self.retract] * 2
        self.steps += [self.describe, self.define, self.merge, self.unmerge, self.edit]
        self.steps += [self.delete, self.infer, self.load, self.tag] + [self.forget] * forgets

    def write(self, count):
        for _ in range(count):
            # What a step picks may have been forgotten or merged, or may contradict the rest.
            with suppress(*REFUSALS):
                self.rng.choice(self.steps)()
            self.moments.append(now())
        return self

    def maybe(self, chance, **fields):
        return fields if self.rng.random() < chance else {}

    def fact(self):
        rng, year = self.rng, self.rng.randint(2000, 2010)
        source, target, other = rng.sample(NAMES[: rng.choice((4, 8))], 3)
        return (
            {"source": source, "relation": rng.choice(RELATIONS), "target": target}
            | self.maybe(0.6, valid_at=year)
            | self.maybe(0.2, invalid_at=year + rng.randint(0, 4))
            | self.maybe(0.15, replaces=other)
            | self.maybe(0.4, text=f"said\n{rng.random()}", context=rng.choice(CONTEXTS))
            | self.maybe(0.3, confidence=rng.random(), properties={"n": [1, 2.5, None], "é": 1e-7})
        )

    def state(self):
        self.facts += [each.id for each in self.graph.add_facts([self.fact()]).facts]

    def remember(self):
        rng = self.rng
        one, other = rng.sample(NAMES[:3], 2)
        stored = self.graph.remember(
            f"{one} uses {other}. Note {rng.random()} on Kubernetes upgrades. ",
            facts=[self.fact() for _ in range(rng.randint(0, 2))],
            context=rng.choice(CONTEXTS),
            **self.maybe(0.5, tags=rng.sample(TAGS, rng.randint(1, 3))),
            **self.maybe(0.4, about=rng.sample(NAMES, rng.randint(1, 2)), title="A title"),
            **self.maybe(0.3, thread=rng.choice("st"), author="Cy", metadata={"k": {"v": 1}}),
            **self.maybe(0.4, occurred_at=f"{rng.randint(2000, 2010)}-05-06T07:08:09.123+02:00"),
        )
        self.memories.append(stored.memory.id)
        self.facts += [each.id for each in stored.facts]

    def end(self):
        self.graph.end_fact(self.rng.choice(self.facts), invalid_at=self.rng.randint(2005, 2015))

    def retract(self):
        self.graph.retract_fact(self.rng.choice(self.facts))

    def describe(self):
        rng = self.rng
        entity = {"name": rng.choice(NAMES)} | self.maybe(0.5, id=f"id{rng.randint(0, 2)}")
        entity |= self.maybe(0.5, type="Person", aliases=[f"alias {rng.randint(0, 99)}"])
        entity |= self.maybe(0.5, summary="Of note.", properties={"age": rng.randint(1, 9)})
        self.graph.add_entities([entity | self.maybe(0.5, embedding=[rng.random(), 0.1, -3])])

    def define(self):
        rng = self.rng
        self.graph.define_relation(
            rng.choice(["knows", "lives_in", "uses"]),
            exclusive=rng.random() < 0.5,
            **self.maybe(0.3, parent="related_to"),
        )

    def merge(self):
        keep, other = self.rng.sample(NAMES, 2)
        self.merges.append(self.graph.merge_entities(keep, [other]).merge_id)

    def unmerge(self):
        self.graph.unmerge_entities(self.rng.choice(self.merges))

    def edit(self):
        change = self.rng.choice([{"content": "Reworded."}, {"tags": TAGS[:2]}, {"clear": "tags"}])
        self.graph.update_memory(self.rng.choice(self.memories), **change)

    def delete(self):
        self.graph.delete_memory(self.rng.choice(self.memories))

    def infer(self):
        self.graph.extract_pattern_relationships()
        self.graph.discover_transitive_relationships(min_confidence="low")

    def tag(self):
        self.graph.consolidate()

    def load(self):
        path = self.folder / f"{self.rng.choice(CONTEXTS[1:])}.ttl"
        path.write_text(
            "@prefix x: <http://x.example/e#> ."
            "@prefix s: <http://www.w3.org/2000/01/rdf-schema#> ."
            f'<http://x.example/e#1> a x:Kind; s:label "One"@en; x:n 0{self.rng.randint(1, 3)} .'
        )
        self.graph.import_file([path])

    def forget(self):
        choices = {"memory": self.memories, "fact": self.facts, "entity": [*NAMES, "tag:ops"]}
        kind, among = self.rng.choice([*(choices | {"context": CONTEXTS, "thread": "st"}).items()])
        self.graph.forget(**{kind: self.rng.choice(among)})


def attempt(graph, operation, **arguments):
    try:
        return graph.call(operation, arguments)
    except ripplegraph.Error as error:
        return type(error).__name__


def facts_seen(graph, **filters):
    """Around every name."""
    found = (attempt(graph, "get_node_edges", node_id=n, limit=1000, **filters) for n in NAMES)
    return [each if isinstance(each, str) else each["facts"] for each in found]


def essence(graph):
    """Without ids and record times, and with a start that defaulted to the present as `now`."""
    pages = (each for each in facts_seen(graph, include_invalidated=True) if isinstance(each, list))
    return Counter(
        (
            *(each[key] for key in ("source_name", "relation", "target_name", "confidence")),
            *((t and min(t, "2020")) for t in (each["valid_at"], each["invalid_at"])),
            *sorted(each["episodes"]),
        )
        for page in pages
        for each in page
    )


def answers(graph, history):
    status = graph.call("system_status")
    return {
        "status": [status[key] for key in ("entities", "facts", "memories", "contexts")],
        "memories": graph.call("list_memories", {"limit": 1000}),
        "entities": [attempt(graph, "get_entity_node", id=name) for name in NAMES],
        "facts": [attempt(graph, "get_entity_edge", id=each) for each in history.facts],
        "sources": [attempt(graph, "get_episodes_for_entity", node_id=name) for name in NAMES],
        "statistics": graph.call("relationship_stats"),
        "nearest": attempt(
            graph, "graph_search", mode="vector", query_embedding=[1, 0, 0], use_cache=False
        ),
        "changes": graph.call("changes", {"since": "1999", "until": "2999", "clock": "record"})[
            "started_total"
        ],
    }
