"""Stores of awkward shapes, each with the places in it that operations are aimed at."""

import json
import shutil
from collections import Counter
from collections.abc import Callable
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import numpy as np

import ripplegraph
from benchmarks.debian import dependencies

WORDNET = Path("/usr/share/wordnet")
VECTORS = "swept"
_POINTERS = {"@": "is_a", "@i": "instance_of", "#m": "member_of", "#p": "part_of", "+": "akin_to"}
_BATCH = 1000
_SIDE_ITEMS = 50


class Landmarks(NamedTuple):
    """`near relation hub` is a fact, and `hub` is the busiest place."""

    near: str = "side 1"
    relation: str = "depends_on"
    hub: str = "side 0"
    far: str = "side 2"
    words: str = "side"
    tag: str = "aside"
    far_tag: str = "aside 1"
    memory: str = "side note 1"


class Shape(NamedTuple):
    name: str
    size: int
    """The larger of the two that are measured."""
    fill: Callable
    """Given the open graph, a size, a seed and a scratch folder. Returns the landmarks."""


def available():
    absent = {"Debian": not shutil.which("apt-cache"), "WordNet": not WORDNET.exists()}
    return [shape for shape in SHAPES if not absent.get(shape.name)]


def build(shape, size, seed, folder):
    """Makes `folder/home`, unless an earlier run did."""
    if not (record := folder / "landmarks.json").exists():
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir(parents=True)
        with ripplegraph.open(folder / "home") as graph:
            landmarks = shape.fill(graph, size, seed, folder)
            _add_side_items(graph, seed)
        record.write_text(json.dumps(landmarks))
    return Landmarks(*json.loads(record.read_text()))


def _add_side_items(graph, seed):
    """A few of everything, so that each operation has something to find in each shape."""
    vectors = np.random.default_rng(seed).normal(size=(_SIDE_ITEMS, 8)).tolist()
    graph.add_entities(
        [{"id": f"side {n}", "type": "side", "embedding": each} for n, each in enumerate(vectors)],
        embedding_model=VECTORS,
    )
    for n in range(1, _SIDE_ITEMS):
        fact = {"source": f"side {n}", "relation": "depends_on", "target": "side 0"}
        text, tags = f"Side {n} uses side {n // 2}.", ["aside", f"aside {n % 5}"]
        graph.remember(text, id=f"side note {n}", tags=tags, facts=[fact])


def _import(graph, triples, folder):
    (path := folder / "facts.tsv").write_text(
        "".join("\t".join(t) + "\n" for t in triples), "utf-8"
    )
    graph.import_file([path])
    path.unlink()
    [(hub, _)] = Counter(target for _, _, target in triples).most_common(1)
    near, relation, _ = next(each for each in triples if each[2] == hub)
    return Landmarks(near, relation, hub, far=triples[-1][0], words=hub.replace("_", " "))


def _in_batches(add, items):
    items = iter(items)
    while batch := list(islice(items, _BATCH)):
        add(batch)


def _power_law(graph, size, seed, folder):
    # Here, since that module needs the peers, which the tests do without.
    from benchmarks.inputs import write_synthetic_graph

    write_synthetic_graph(path := folder / "facts.tsv", size, seed + 7919)
    return _import(graph, [line.split("\t") for line in path.read_text().splitlines()], folder)


def _debian(graph, size, seed, folder):
    return _import(graph, [(a, "depends_on", b) for a, b in dependencies()[:size]], folder)


def _wordnet(graph, size, seed, folder):
    """The first nouns, each with its synonyms and its gloss."""
    lines = (WORDNET / "data.noun").read_text("utf-8").splitlines()
    synsets, pointers = {}, []
    for line in [each for each in lines if not each.startswith(" ")][:size]:
        head, _, gloss = line.partition(" | ")
        offset, _, _, count, *rest = head.split()
        words, links = rest[: 2 * int(count, 16) : 2], rest[2 * int(count, 16) + 1 :]
        synsets[offset] = {
            "id": f"{words[0]}.{offset}",
            "name": words[0].replace("_", " "),
            "aliases": [word.replace("_", " ") for word in words[1:]],
            "summary": gloss.strip(),
        }
        kinds = zip(links[::4], links[1::4], links[2::4], strict=True)
        pointers += [
            (offset, _POINTERS[k], to) for k, to, pos in kinds if k in _POINTERS and pos == "n"
        ]
    _in_batches(graph.add_entities, synsets.values())
    triples = [(synsets[a]["id"], r, synsets[b]["id"]) for a, r, b in pointers if b in synsets]
    return _import(graph, triples, folder)._replace(words="the act of moving something")


def _chain(graph, size, seed, folder):
    triples = [(f"link {n + 1}", "depends_on", f"link {n}") for n in range(size)]
    return _import(graph, triples, folder)


def _star(graph, size, seed, folder):
    triples = [(f"leaf {n}", "depends_on", "centre") for n in range(size)]
    return _import(graph, triples, folder)._replace(words="leaf 7")


def _changing_fact(graph, size, seed, folder):
    graph.define_relation("status", exclusive=True)
    hours = (np.datetime64("2020-01-01T00:00") + 60 * np.arange(size)).astype(str).tolist()
    fact = {"source": "ticket", "relation": "status"}
    changes = (fact | {"target": f"state {n % 7}", "valid_at": at} for n, at in enumerate(hours))
    _in_batches(graph.add_facts, changes)
    return Landmarks("ticket", "status", "state 0", far="state 1", words="ticket status")


def _common_tag(graph, size, seed, folder):
    """All the memories are also about one entity, and in one thread."""
    shared = {"about": ["side 0"], "thread": "all"}
    memories = (
        shared | {"content": f"Entry {n} of the log", "tags": ["every", f"batch {n // 20}"]}
        for n in range(size)
    )
    _in_batches(graph.add_memories, memories)
    return Landmarks(words="entry 7 of the log", tag="every", far_tag="batch 0")


def _many_memories(graph, size, seed, folder):
    from benchmarks.many_memories import BATCH, ManyMemories

    made_up = ManyMemories(folder, seed)
    for first in range(0, size, BATCH):
        graph.add_memories(made_up.memories(first, min(BATCH, size - first)))
    commonest, *_, rarer = (each.label for each in graph.list_tags(limit=30).tags)
    return Landmarks(words=made_up.questions(1)[0], tag=commonest, far_tag=rarer, memory="m1")


def _many_spaces(graph, size, seed, folder):
    for n in range(size):
        with ripplegraph.open(folder / "home", f"tenant {n}") as other:
            fact = {"source": f"tenant {n}", "relation": "uses", "target": "the service"}
            other.remember(f"Tenant {n} signed up.", facts=[fact], tags=["tenant"])
    return Landmarks()


SHAPES = (
    Shape("power law", 1_000_000, _power_law),
    Shape("Debian", 270_000, _debian),
    Shape("WordNet", 82_000, _wordnet),
    Shape("chain", 100_000, _chain),
    Shape("star", 1_000_000, _star),
    Shape("changing fact", 10_000, _changing_fact),
    Shape("common tag", 100_000, _common_tag),
    Shape("memories", 1_000_000, _many_memories),
    Shape("spaces", 1000, _many_spaces),
)
