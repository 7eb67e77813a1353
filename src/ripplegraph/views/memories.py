"""Memories, under who said them and when."""

from collections.abc import Iterator

from ripplegraph.views.output import Line, paging
from ripplegraph.views.text import Json, short_time

_EXCERPT_LENGTH = 300
_LINE_LENGTH = 70


def get_episode(memory: Json) -> Iterator[Line]:
    yield heading(memory)
    for line in memory["content"].splitlines():
        yield ["  ", line]
    yield from tag_line(memory, "  ")


def update_memory(memory: Json) -> Iterator[Line]:
    yield [("Updated", "bold")]
    yield from _in_brief(memory)


def get_episodes_for_entity(result: Json) -> Iterator[Line]:
    for memory in result["memories"]:
        yield from _in_brief(memory)
    if not result["memories"]:
        yield ["No memories."]
    if result["has_more"]:
        yield [("There are earlier ones; see --offset and --last-n", "dim")]


def list_memories(result: Json) -> Iterator[Line]:
    for memory in result["items"]:
        yield from _in_brief(memory)
    if not result["total"]:
        yield ["No memories."]
    yield from paging(len(result["items"]), result["total"])


def heading(memory: Json) -> Line:
    when = short_time(memory["occurred_at"] or memory["created_at"])
    about = memory["about"] and f"about {', '.join(memory['about'])}"
    named = " · ".join(filter(None, (when, memory["author"], about, memory["title"])))
    return [(named, "bold"), (f"  {memory['id']}", "dim")]


def opening(text: str, length: int = _EXCERPT_LENGTH) -> Line:
    """As much of it as suits a list, on one line."""
    words = " ".join(text.split(maxsplit=length))
    return [words[:length], ("…" if len(words) > length else "", "dim")]


def tag_line(memory: Json, indent: str) -> Iterator[Line]:
    if memory["tags"]:
        kind = "automatic tags" if memory["tags_are_automatic"] else "tags"
        yield [(f"{indent}{kind}: {', '.join(memory['tags'])}", "dim")]


def _in_brief(memory: Json) -> Iterator[Line]:
    yield heading(memory)
    yield ["  ", *opening(memory["content"])]
    yield from tag_line(memory, "  ")


def excerpts(title: str, result: Json, key: str) -> Iterator[Line]:
    if memories := result[key]:
        yield [(title, "bold")]
        for memory in memories:
            yield ["  ", *opening(memory["content"], _LINE_LENGTH), (f"  {memory['id']}", "dim")]
        if more := result.get(f"{key}_total", len(memories)) - len(memories):
            yield [(f"  and {more:,} more", "dim")]
