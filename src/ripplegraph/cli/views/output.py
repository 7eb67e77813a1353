"""Lines of styled text, and printing them."""

import sys
from collections.abc import Iterable, Iterator

from rich.console import Console
from rich.text import Text

from ripplegraph.cli.text import Json, printable
from ripplegraph.model.names import local_name

Piece = str | tuple[str, str]
"""Text, or text and its style."""
Line = list[Piece]


def print_lines(lines: Iterable[Line]) -> None:
    if hasattr(sys.stdout, "reconfigure"):
        sys.stdout.reconfigure(errors="replace")
    text = Text()
    for line in lines:
        for piece in line:
            words, style = (piece, None) if isinstance(piece, str) else piece
            text.append(printable(words), style)
        text.append("\n")
    Console(soft_wrap=True).print(text, end="")


def arrow(relation: str, *, forwards: bool = True) -> Piece:
    name = local_name(relation)
    return (f" ─{name}→ " if forwards else f" ←{name}─ ", "green")


def steps(links: list[Json]) -> Iterator[Piece]:
    for step in links:
        yield arrow(step["predicate"], forwards=step["direction"] == "outgoing")
        yield step["label"]
