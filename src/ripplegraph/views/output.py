"""Lines of styled text, and printing them."""

import sys
from collections.abc import Iterable, Iterator

from ripplegraph.model.names import local_name
from ripplegraph.views.text import Json, printable

Piece = str | tuple[str, str]
"""Text, or text and its style."""
Line = list[Piece]


def print_lines(lines: Iterable[Line]) -> None:
    if hasattr(sys.stdout, "reconfigure"):
        sys.stdout.reconfigure(errors="replace")
    pieces: list[tuple[str, str]] = []
    for line in lines:
        styled = ((piece, "") if isinstance(piece, str) else piece for piece in line)
        pieces += [*((printable(words), style) for words, style in styled), ("\n", "")]
    if not sys.stdout.isatty():
        sys.stdout.write("".join(words for words, _ in pieces))
        return
    from rich.console import Console
    from rich.text import Text

    Console(soft_wrap=True).print(Text.assemble(*pieces), end="")


def paging(shown: int, total: int, indent: str = "") -> Iterator[Line]:
    if shown < total:
        yield [(f"{indent}{shown:,} of {total:,}; see --offset and --limit", "dim")]


def arrow(relation: str, *, forwards: bool = True) -> Piece:
    name = local_name(relation)
    return (f" ─{name}→ " if forwards else f" ←{name}─ ", "green")


def triple(fact: Json) -> Line:
    return [fact["source_name"], arrow(fact["relation"]), fact["target_name"]]


def steps(links: list[Json]) -> Iterator[Piece]:
    for step in links:
        yield arrow(step["predicate"], forwards=step["direction"] == "outgoing")
        yield step["label"]
