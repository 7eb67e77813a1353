"""Graphviz's language."""

from collections.abc import Iterator

from ripplegraph.pictures.drawing import LOOKS, QUIET, Drawing
from ripplegraph.pictures.lettering import wrapped

_NAME_EMS, _HEADING_EMS = 30, 60
# Graphviz reads HTML's entities in every label, and a backslash begins escapes such as \N.
_ESCAPES = str.maketrans({"\\": "\\\\", '"': '\\"', "&": "&amp;"})


def write(drawing: Drawing) -> Iterator[str]:
    heading = _text([drawing.title, *drawing.notes], _HEADING_EMS)
    yield "digraph {"
    yield f'  graph [rankdir=LR, fontname="Helvetica", labelloc=t, pad=0.2, label={heading}]'
    yield '  node [shape=box, style="rounded,filled", fontname="Helvetica", fontsize=12]'
    yield f'  edge [fontname="Helvetica", fontsize=10, fontcolor="{QUIET}"]'
    for number, node in enumerate(drawing.nodes):
        look = LOOKS[node.role]
        colours = f'fillcolor="{look.fill}", color="{look.border}", fontcolor="{look.text}"'
        yield f"  n{number} [label={_text([node.name, node.caption], _NAME_EMS)}, {colours}]"
    numbers = drawing.numbers()
    for edge in drawing.edges:
        label = _text([edge.label], _NAME_EMS)
        yield (
            f"  n{numbers[edge.source]} -> n{numbers[edge.target]} "
            f'[label={label}, style={edge.stroke}, color="{edge.colour}"]'
        )
    yield "}"


def _text(paragraphs: list[str], width: float) -> str:
    """A quoted string holds 16 kB at most, so long text is a sum of its lines."""
    lines = [
        line.translate(_ESCAPES) for each in paragraphs if each for line in wrapped(each, width)
    ]
    return '"' + ('\\n" + "' if sum(map(len, lines)) > 2000 else "\\n").join(lines) + '"'
