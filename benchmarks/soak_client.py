"""One process of the soak: a seeded mix of calls, and what they were told is stored."""

import json
import random
import time
import zlib
from collections import Counter

import numpy as np

import ripplegraph

SPACE = "soaking"
ROUNDS = 12
"""What a client writes in one it forgets late in the next, so the live data stays level."""
CALLS_A_SECOND = 4
ENTITIES = 6000
_IMPORTS_AT = (0.05, 0.25, 0.45, 0.65)
_FORGETS_AT = 0.85
_IMPORTED_FACTS, _IMPORTED_MEMORIES = 1000, 200
_SYLLABLES = [consonant + vowel for consonant in "bdklmnrst" for vowel in "aeio"]
_WORDS = [a + b + c for a in _SYLLABLES for b in _SYLLABLES for c in _SYLLABLES[:4]]
_WIDTH = 64


def hashed_words(texts):
    """An embedder that costs next to nothing."""
    vectors = np.zeros((len(texts), _WIDTH), np.float32)
    for vector, text in zip(vectors, texts, strict=True):
        for word in text.split():
            vector[zlib.crc32(word.encode()) % _WIDTH] += 1
    return vectors


class Material(random.Random):
    def words(self, count):
        return " ".join(_WORDS[int(len(_WORDS) * self.random() ** 3)] for _ in range(count))

    def entity(self):
        return f"thing {int(ENTITIES * self.random() ** 2)}"

    def fact(self, target=None):
        relation = f"relation_{self.randrange(20)}"
        target = target or f"new {self.getrandbits(48):x}"
        return {"source": self.entity(), "relation": relation, "target": target}

    def memory(self):
        return {"content": self.words(20), "tags": [f"topic{self.randrange(50)}"]}


class Client:
    def __init__(self, graph, name, seed, folder, *, has_vectors):
        self.graph, self.name, self.folder = graph, name, folder
        self.calls, self.errors = Counter(), Counter()
        self.lost = self.checked = 0
        self._modes = ("graph", "pagerank", *(("vector", "hybrid") if has_vectors else ()))
        self._chance = Material(f"{seed}-{name}")
        self._round = 0
        self._memories, self._facts = {}, {}
        """By round and id. A deleted memory has None for its content."""

    def work(self, began, seconds):
        length = seconds / ROUNDS
        mix = {
            self.recall: 20,
            self.pebble_search: 20,
            self.graph_search: 10,
            self.search: 10,
            self.add_fact: 10,
            self.remember: 10,
            self.update: 6,
            self.delete: 4,
            self.edit: 10,
        }
        for self._round in range(ROUNDS):
            start = began + self._round * length
            due = [*((at, self.import_file) for at in _IMPORTS_AT), (_FORGETS_AT, self.forget)]
            while (now := time.time()) < start + length or due:
                if due and now >= start + due[0][0] * length:
                    self._attempt(due.pop(0)[1])
                else:
                    self._attempt(*self._chance.choices([*mix], [*mix.values()]))
                time.sleep(max(0, now + 1 / CALLS_A_SECOND - time.time()))
        for each in (ROUNDS - 2, ROUNDS - 1):
            self._check(each)

    def recall(self):
        self.graph.recall(self._chance.words(4))

    def pebble_search(self):
        self.graph.pebble_search(self._chance.entity(), hops=self._chance.randint(1, 3))

    def graph_search(self):
        mode = self._chance.choice(self._modes)
        if mode in ("vector", "hybrid"):
            self.graph.graph_search(mode, self._chance.words(3))
        else:
            self.graph.graph_search(mode, seed_entity_ids=[self._chance.entity()])

    def search(self):
        search = self._chance.choice(
            (self.graph.search_memory_nodes, self.graph.search_memory_facts)
        )
        search(self._chance.words(2))

    def add_fact(self):
        fact = self._chance.fact() | {"text": self._chance.words(6), "context": self._context}
        self._facts.setdefault(self._round, {})[self.graph.add_facts([fact]).facts[0].id] = fact

    def remember(self):
        chance = self._chance
        memory = self.graph.remember(
            **chance.memory(),
            about=[chance.entity()],
            thread=f"{self._context}-{chance.randrange(5)}",
            facts=[chance.fact()],
            context=self._context,
        ).memory
        self._own[memory.id] = memory.content

    def update(self):
        id = self._a_memory()
        self._own[id] = self.graph.update_memory(id, content=self._chance.words(20)).content

    def delete(self):
        self.graph.delete_memory(id := self._a_memory())
        self._own[id] = None

    def edit(self):
        self.graph.add_entities([{"id": self._chance.entity(), "summary": self._chance.words(8)}])

    def import_file(self):
        chance, path = self._chance, self.folder / f"{self.name}.jsonl"
        targets = [f"new {chance.getrandbits(48):x}" for _ in range(_IMPORTED_FACTS // 5)]
        records = [chance.fact(chance.choice(targets)) for _ in range(_IMPORTED_FACTS)]
        records += [chance.memory() for _ in range(_IMPORTED_MEMORIES)]
        path.write_text("".join(f"{json.dumps(each)}\n" for each in records))
        imported = self.graph.import_file([path], context=self._context)
        self.checked += _IMPORTED_MEMORIES
        self.lost += _IMPORTED_MEMORIES - imported.memories

    def forget(self):
        if self._round:
            self._check(self._round - 1)
            self.graph.forget(context=f"{self.name}-{self._round - 1}")

    @property
    def _context(self):
        return f"{self.name}-{self._round}"

    @property
    def _own(self):
        return self._memories.setdefault(self._round, {})

    def _a_memory(self):
        if not any(self._own.values()):
            self.remember()
        return self._chance.choice([id for id, content in self._own.items() if content])

    def _attempt(self, call):
        self.calls[call.__name__] += 1
        try:
            call()
        except Exception as error:
            self.errors[f"{call.__name__}: {error!r}"[:300]] += 1

    def _check(self, round):
        for id, content in self._memories.pop(round, {}).items():
            self._expect(content, self.graph.get_episode, id, "content")
        for id, fact in self._facts.pop(round, {}).items():
            self._expect(fact["target"], self.graph.get_entity_edge, id, "target_name")

    def _expect(self, expected, get, id, field):
        try:
            found = getattr(get(id), field)
        except ripplegraph.NotFoundError:
            found = None
        self.checked += 1
        self.lost += found != expected


def soak(name, home, url, seed, began, seconds, outcomes):
    """Through the server at `url`, or else through the library."""
    if url:
        graph = ripplegraph.connect(url, space=SPACE)
    else:
        graph = ripplegraph.open(home, SPACE, embedder=hashed_words)
    with graph:
        client = Client(graph, name, seed, home.parent, has_vectors=not url)
        client.work(began, seconds)
    outcomes.put((client.calls, client.errors, client.lost, client.checked))
