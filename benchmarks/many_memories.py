"""Stores of up to a million made-up memories, for timing."""

import json

import numpy as np

import ripplegraph
from benchmarks.inputs import in_page_cache
from ripplegraph.models import DEFAULT_EMBEDDER, hub
from ripplegraph.models.local import LocalEmbedder
from ripplegraph.models.sketches import sketched

WORDS = 8000
TOPICS = 3000
BATCH = 20_000


class QuickEmbedder(LocalEmbedder):
    """The real model for queries. A stored text gets the mean of its words' real vectors."""

    def __init__(self, words):
        super().__init__(DEFAULT_EMBEDDER, None)
        self._numbers = {word: at for at, word in enumerate(words)}
        self._vectors = self.embed(words)

    def embed_and_sketch(self, texts):
        numbers = self._numbers
        own = [self._vectors[[numbers[w] for w in text.split() if w in numbers]] for text in texts]
        means = np.array([each.sum(axis=0) for each in own])
        return means / np.linalg.norm(means, axis=1, keepdims=True), list(map(sketched, own))


class ManyMemories:
    """Eighteen words each: half of a topic, and half as common as Zipf's law has them.

    Half are turns in threads of twenty, and half are notes with a ticket number and two tags.
    """

    def __init__(self, folder, seed):
        self._folder, self._seed = folder, seed
        tokenizer = json.loads((hub.fetch(DEFAULT_EMBEDDER, None) / "tokenizer.json").read_bytes())
        by_frequency = sorted(vocabulary := tokenizer["model"]["vocab"], key=vocabulary.get)
        words = [word for word in by_frequency if word.isascii() and word.isalpha()]
        self._words = [word for word in words if len(word) > 1][:WORDS]
        self._topics = np.random.default_rng(seed).integers(200, WORDS, (TOPICS, 30))
        self._embedder = None

    def memories(self, first, count):
        random = np.random.default_rng([self._seed, first])
        topics = random.integers(TOPICS, size=count)
        topical = self._topics[topics[:, None], random.integers(30, size=(count, 9))]
        common = (WORDS ** random.random((count, 9))).astype(int) - 1
        rows = random.permuted(np.hstack((topical, common)), axis=1).tolist()
        made = []
        for number, (row, topic) in enumerate(zip(rows, topics.tolist(), strict=True), first):
            text = " ".join(self._words[each] for each in row)
            memory = {"id": f"m{number}", "content": text}
            memory["occurred_at"] = str(np.datetime64("2023-01-01T00:00") + number)
            if number // 20 % 2:
                memory |= {"thread": f"t{number // 20}", "author": ("Ada", "Bo")[number % 2]}
            else:
                memory["content"] += f" GP-{number}"
                memory["tags"] = [self._words[200 + topic % 300], self._words[600 + topic % 20]]
            made.append(memory)
        return made

    def questions(self, count):
        """Each has six words of one of the first memories."""
        texts = [each["content"].split() for each in self.memories(0, BATCH)[:count]]
        return [f"what did we say about {' '.join(words[3:9])}?" for words in texts]

    def home(self, size):
        home = self._folder / f"memories-{size}-{self._seed}"
        with ripplegraph.open(home) as graph:
            status = graph.system_status()
            if status.memories < size or status.pending_embeddings["memories"]:
                self._embedder = self._embedder or QuickEmbedder(self._words)
                graph._space.embedder = self._embedder
                for first in range(status.memories, size, BATCH):
                    graph.add_memories(self.memories(first, BATCH))
            graph.recall("a first question")
        return in_page_cache(home)
