"""Memories, under who said them and when."""

from collections.abc import Iterator

from ripplegraph.cli.text import Json, short_time
from ripplegraph.cli.views.output import Line

_EXCERPT_LENGTH = 300


def get_episode(memory: Json) -> Iterator[Line]:
    yield _heading(memory)
    for line in memory["content"].splitlines():
        yield ["  ", line]
    if memory["tags"]:
        yield [(f"  tags: {', '.join(memory['tags'])}", "dim")]


def get_episodes_for_entity(result: Json) -> Iterator[Line]:
    for memory in result["memories"]:
        yield _heading(memory)
        excerpt = " ".join(memory["content"][:_EXCERPT_LENGTH].split())
        yield ["  ", excerpt, ("…" if len(memory["content"]) > _EXCERPT_LENGTH else "", "dim")]
    if not result["memories"]:
        yield ["No memories."]
    if result["has_more"]:
        yield [("There are earlier ones; see --offset and --last-n", "dim")]


def _heading(memory: Json) -> Line:
    when = short_time(memory["occurred_at"] or memory["created_at"])
    named = " · ".join(filter(None, (when, memory["author"], memory["title"])))
    return [(named, "bold"), (f"  {memory['id']}", "dim")]
