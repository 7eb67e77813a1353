"""Seeded samples of what other memories keep. Each writer takes a path and a count of records."""

import json
import random
import uuid
from collections.abc import Callable, Iterable
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Any

_SYLLABLES = [consonant + vowel for consonant in "bdfgklmnprstvz" for vowel in "aeiou"]
_RELATIONS = ("uses", "depends_on", "works_with", "part_of", "likes", "maintains")
_TYPES = ("Person", "Project", "Service", "Place")
_NOTES_IN_A_FOLDER = 200


class _Maker(random.Random):
    def __init__(self) -> None:
        super().__init__(0)
        self.words = ["".join(self.choices(_SYLLABLES, k=2 + n % 3)) for n in range(5000)]

    def name(self, number: int) -> str:
        return f"{self.words[number % len(self.words)].title()} {number}"

    def sentence(self) -> str:
        ranks = (int(len(self.words) ** self.random()) - 1 for _ in range(self.randint(6, 20)))
        return " ".join(self.words[rank] for rank in ranks).capitalize() + "."

    def tags(self) -> list[str]:
        return self.sample(self.words[:40], 2)

    def time(self, number: int) -> str:
        return (datetime(2024, 1, 1, tzinfo=UTC) + timedelta(minutes=number)).isoformat()

    def uuid(self, kind: str, number: int) -> str:
        return str(uuid.uuid5(uuid.NAMESPACE_OID, f"{kind}{number}"))


def _write_lines(path: Path, records: Iterable[dict[str, Any]]) -> None:
    with path.open("w", encoding="utf-8") as file:
        file.writelines(json.dumps(each) + "\n" for each in records)


def write_mcp_memory(path: Path, count: int) -> None:
    """A fifth are entities, three fifths observations and a fifth relations."""
    make, size = _Maker(), max(count // 5, 1)
    entities = (
        {
            "type": "entity",
            "name": make.name(n),
            "entityType": make.choice(_TYPES),
            "observations": [make.sentence() for _ in range(3)],
        }
        for n in range(size)
    )
    relations = (
        {
            "type": "relation",
            "from": make.name(n),
            "to": make.name(make.randrange(size)),
            "relationType": make.choice(_RELATIONS),
        }
        for n in range(size)
    )
    _write_lines(path, (each for part in (entities, relations) for each in part))


def write_jsonl(path: Path, count: int) -> None:
    """Turns of conversations."""
    make = _Maker()
    turns = (
        {
            "id": f"m{n}",
            "content": f"{make.sentence()} {make.sentence()}",
            "author": ("user", "assistant")[n % 2],
            "thread": f"t{n // 20}",
            "occurred_at": make.time(n),
        }
        for n in range(count)
    )
    _write_lines(path, turns)


def write_mem0(path: Path, count: int) -> None:
    """Four fifths are memories and a fifth relations."""
    make, size = _Maker(), count // 5
    results = [
        {
            "id": make.uuid("memory", n),
            "memory": make.sentence(),
            "hash": f"{make.getrandbits(128):032x}",
            "metadata": {"source": "chat"},
            "categories": make.tags(),
            "created_at": make.time(n),
            "updated_at": None,
            "user_id": "ada",
        }
        for n in range(count - size)
    ]
    relations = [
        {
            "source": make.name(make.randrange(size)).lower().replace(" ", "_"),
            "relationship": make.choice(_RELATIONS),
            "target": make.name(n).lower().replace(" ", "_"),
        }
        for n in range(size)
    ]
    path.write_text(json.dumps({"results": results, "relations": relations}, indent=2), "utf-8")


def write_graphiti(path: Path, count: int) -> None:
    """A quarter are entities, a quarter episodes and half are edges."""
    make, size = _Maker(), max(count // 4, 1)

    def stored(kind: str, n: int, name: str) -> dict[str, Any]:
        return {
            "uuid": make.uuid(kind, n),
            "name": name,
            "group_id": "main",
            "created_at": make.time(n),
        }

    nodes = [
        stored("node", n, make.name(n))
        | {"labels": ["Entity", make.choice(_TYPES)], "summary": make.sentence(), "attributes": {}}
        for n in range(size)
    ]
    episodes = [
        stored("episode", n, f"Message {n}")
        | {"source": "message", "source_description": "chat", "valid_at": make.time(n)}
        | {"content": f"user: {make.sentence()} {make.sentence()}", "entity_edges": []}
        for n in range(size)
    ]
    edges = [
        stored("edge", n, make.choice(_RELATIONS).upper())
        | {
            "source_node_uuid": make.uuid("node", n // 2),
            "target_node_uuid": make.uuid("node", make.randrange(size)),
            "fact": make.sentence(),
            "episodes": [make.uuid("episode", n // 2)],
            "valid_at": make.time(n // 2),
            "invalid_at": None if n % 10 else make.time(n + 1000),
            "expired_at": None if n % 10 else make.time(n + 1001),
            "attributes": {},
        }
        for n in range(2 * size)
    ]
    path.write_text(json.dumps({"nodes": nodes, "edges": edges, "episodes": episodes}), "utf-8")


def write_markdown(path: Path, count: int) -> None:
    """A folder of notes, each with front matter, tags and three links."""
    make = _Maker()
    for n in range(count):
        paragraphs = (
            f"{make.sentence()} {make.sentence()} See [[{make.name(make.randrange(count))}]]."
            for _ in range(3)
        )
        listed, inline = make.tags()
        head = f"---\ndate: {make.time(n)[:10]}\ntags: [{listed}]\nstatus: draft\n---\n"
        (folder := path / f"part {n // _NOTES_IN_A_FOLDER}").mkdir(parents=True, exist_ok=True)
        text = "\n\n".join((f"# {make.name(n)}", *paragraphs, f"#{inline}\n"))
        (folder / f"{make.name(n)}.md").write_text(head + text, "utf-8")


WRITERS: dict[str, Callable[[Path, int], None]] = {
    "mcp-memory": write_mcp_memory,
    "jsonl": write_jsonl,
    "mem0": write_mem0,
    "graphiti": write_graphiti,
    "markdown": write_markdown,
}
