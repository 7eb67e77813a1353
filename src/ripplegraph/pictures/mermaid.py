"""A Mermaid flowchart."""

import re
from collections import defaultdict
from collections.abc import Iterator

from ripplegraph.pictures.drawing import LOOKS, Drawing
from ripplegraph.pictures.lettering import lines_of

# Even between quotes, text is read as Markdown, HTML, formulas, icons and directives. So all but
# what is known to be harmless is written as a character code.
_UNSAFE = re.compile(
    r"""
    [^\w ,.'()/·-]
    | (?<![^\W_])[_.-] | _(?![^\W_])  # emphasis, lists and rules
    | (?<=\d)[.)](?![^ ]) | (?<=www)\.  # numbered lists and links
    | (?<=direction)[ ]  # `direction TB` is a statement wherever it stands
    """,
    re.VERBOSE,
)


def write(drawing: Drawing) -> Iterator[str]:
    yield "flowchart LR"
    # As a node, since versions of Mermaid differ on what is markup in a title.
    yield f"  heading[{_text([drawing.title, *drawing.notes])}]"
    for number, node in enumerate(drawing.nodes):
        yield f"  n{number}({_text([node.name, node.caption])}):::{node.role}"
    numbers, by_colour = drawing.numbers(), defaultdict(list)
    for number, edge in enumerate(drawing.edges):
        arrow = "-->" if edge.stroke == "solid" else "-.->"
        yield f"  n{numbers[edge.source]} {arrow}|{_text([edge.label])}| n{numbers[edge.target]}"
        if edge.is_in_cycle or edge.stroke != "solid":
            by_colour[edge.colour].append(str(number))
    yield "  style heading fill:none,stroke:none"
    for role in dict.fromkeys(node.role for node in drawing.nodes):
        look = LOOKS[role]
        yield f"  classDef {role} fill:{look.fill},stroke:{look.border},color:{look.text}"
    for colour, edges in by_colour.items():
        yield f"  linkStyle {','.join(edges)} stroke:{colour}"


def _text(paragraphs: list[str]) -> str:
    lines = (line for each in paragraphs if each for line in lines_of(each))
    text = "<br>".join(_UNSAFE.sub(_code, line) for line in lines)
    return f'"{text or "#32;"}"'


def _code(character: re.Match[str]) -> str:
    return f"#{ord(character[0])};"
