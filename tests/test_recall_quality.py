"""Floors, a few points under the measured figures, on small seeded slices."""

import gzip
import json
import random
from pathlib import Path

import pytest
from probes import recalled

NOTES = Path(__file__).parents[1] / "benchmarks/agent_notes"


def read(folder, name):
    path = next(folder.glob(f"{name}.jsonl*"))
    with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8") as file:
        return [json.loads(line) for line in file]


def share_found(graph, memories, questions, top_k):
    graph.add_memories([{k: v for k, v in each.items() if k != "space"} for each in memories])
    shares = []
    for each in questions:
        found = recalled(graph, each["question"], top_k=top_k, asked_at=each.get("asked_at"))
        shares.append(len(set(found) & set(each["gold"])) / len(each["gold"]))
    return sum(shares) / len(shares)


def test_most_evidence_is_found_among_an_agents_notes(graph):
    assert share_found(graph, read(NOTES, "memories"), read(NOTES, "questions"), 5) >= 0.84
    nonsense = [each for each in read(NOTES, "unanswerable") if each["kind"] == "nonsense"]
    assert not any(graph.recall(each["question"]).matches_well for each in nonsense)


@pytest.mark.public_data
def test_most_evidence_is_found_in_a_long_conversation(graph, public_data):
    memories, questions = (
        read(public_data / "recall/locomo", n) for n in ("memories", "questions")
    )
    space = random.Random(0).choice(sorted({each["space"] for each in questions}))
    own = ([each for each in part if each["space"] == space] for part in (memories, questions))
    assert share_found(graph, *own, 10) >= 0.77


@pytest.mark.public_data
def test_most_evidence_is_found_along_chains_of_passages(graph, public_data):
    memories, questions = (read(public_data / "recall/2wiki", n) for n in ("memories", "questions"))
    rng = random.Random(0)
    questions = rng.sample(questions, 60)
    kept = {each["id"] for each in rng.sample(memories, 300)}.union(*(q["gold"] for q in questions))
    assert (
        share_found(graph, [each for each in memories if each["id"] in kept], questions, 5) >= 0.95
    )
