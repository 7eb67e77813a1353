"""Memories with questions about them, as files and as stores."""

import gzip
import json
from collections import defaultdict
from functools import cached_property
from pathlib import Path

import ripplegraph

PUBLIC = ("locomo", "longmemeval", "2wiki", "hotpotqa", "musique")
NOTES = Path(__file__).with_name("agent_notes")


def read_lines(path):
    with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8") as file:
        return [json.loads(line) for line in file]


class RecallSet:
    """A plain one is in lower case, with its titles folded into its texts."""

    def __init__(self, source, folder, *, is_plain=False):
        self.source, self.is_plain = source, is_plain
        self.name = source.name + ("-plain" if is_plain else "")
        self.home = folder / "recall" / self.name
        self.top_k = 10 if source.name == "locomo" else 5

    @cached_property
    def memories(self):
        """By space."""
        spaces = defaultdict(list)
        for memory in read_lines(next(self.source.glob("memories.jsonl*"))):
            if self.is_plain:
                parts = filter(None, (memory.pop("title", None), memory["content"]))
                memory["content"] = ". ".join(parts).lower()
            spaces[memory.pop("space")].append(memory)
        return spaces

    @cached_property
    def questions(self):
        """By space, each with its number in the set."""
        spaces = defaultdict(list)
        for number, question in enumerate(read_lines(self.source / "questions.jsonl")):
            text = question["question"].lower() if self.is_plain else question["question"]
            spaces[question["space"]].append(question | {"question": text, "number": number})
        return spaces

    def spaces(self):
        """Each space's name and its graph, stored and embedded. The store outlives a run."""
        for space in self.questions:
            with ripplegraph.open(self.home, space=space) as graph:
                if not graph.system_status().memories:
                    graph.add_memories(self.memories[space])
                graph.recall("a first question")
                yield space, graph


def recall_sets(data, folder, *, is_plain=False):
    sources = [data / "recall" / name for name in PUBLIC]
    return [RecallSet(each, folder, is_plain=is_plain) for each in sources if each.exists()]


def share_found(question, ids):
    return len(set(question["gold"]) & set(ids)) / len(question["gold"])
