"""What a picture shows, as read by the tool that its format is for."""

import json
import re
import subprocess
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple
from xml.etree import ElementTree

import numpy as np
from programs import missing, needed

MERMAID = Path(__file__).parent / "mermaid"


class Shown(NamedTuple):
    boxes: list[str]
    """The text of each, with a line break between its lines."""
    arrows: list[tuple[str, str, str]]
    heading: str


def output_of(command, text):
    done = subprocess.run(command, input=text, capture_output=True, encoding="utf-8")
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


def groups(root, kind):
    return [each for each in root.findall(".//{*}g") if kind in each.get("class", "").split()]


def words(element):
    texts = element.findall("{*}text")
    lines = [line for text in texts for line in text.findall("{*}tspan") or [text]]
    return "\n".join("".join(line.itertext()) for line in lines)


def read_dot(text):
    drawn = json.loads(output_of([needed("dot"), "-Tjson"], text))

    def label(item):
        return "\n".join(step["text"] for step in item.get("_ldraw_", ()) if step["op"] == "T")

    boxes = [label(node) for node in drawn["objects"]]
    arrows = [(boxes[e["tail"]], label(e), boxes[e["head"]]) for e in drawn.get("edges", ())]
    return Shown(boxes, arrows, label(drawn))


def read_mermaid(text):
    if not (MERMAID / "node_modules/mermaid").is_dir():
        missing("Mermaid (npm install --prefix tests/mermaid)")
    rendered = json.loads(output_of([needed("node"), MERMAID / "render.js"], text))
    assert rendered["warnings"] == []
    root = ElementTree.fromstring(rendered["svg"])
    boxes = {node.get("data-id"): words(node) for node in groups(root, "node")}
    heading, arrows = boxes.pop("heading"), []
    for label in groups(root, "edgeLabel"):
        _, source, target, _ = label.get("data-id").split("_")
        arrows.append((boxes[source], words(label), boxes[target]))
    return Shown(list(boxes.values()), arrows, heading)


class Rectangle(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @classmethod
    def of(cls, group):
        x, y, width, height = (
            float(group.find("{*}rect").get(name)) for name in ("x", "y", "width", "height")
        )
        return cls(x, y, x + width, y + height)

    def holds(self, points, margin=0):
        across = (self.left - margin < points.real) & (points.real < self.right + margin)
        return across & (self.top - margin < points.imag) & (points.imag < self.bottom + margin)

    def overlaps(self, other):
        return (
            self.left < other.right
            and other.left < self.right
            and self.top < other.bottom
            and other.top < self.bottom
        )


def points_in(text):
    return [complex(float(x), float(y)) for x, y in re.findall(r"(-?[\d.]+),(-?[\d.]+)", text)]


def course(fact):
    """Points along an arrow's line, a few pixels apart."""
    parts = []
    for part in re.findall(r"[MLQC][^MLQC]+", fact.find("{*}path").get("d")):
        level = [*(parts[-1][-1:] if parts else ()), *points_in(part)]
        shares = np.linspace(0, 1, 2 + int(abs(np.diff(level)).sum() / 2))
        while len(level) > 1:
            level = [a + (b - a) * shares for a, b in pairwise(level)]
        parts.append(np.atleast_1d(level[0]))
    return np.concatenate(parts)


def read_svg(text):
    """By geometry alone: which boxes a line joins, and which way along it the arrowhead points."""
    root = ElementTree.fromstring(text)
    boxes = [(Rectangle.of(entity), words(entity)) for entity in groups(root, "entity")]
    arrows = []
    for fact in groups(root, "fact"):
        line = course(fact)
        tip, left, right = points_in(fact.find("{*}polygon").get("points"))
        tip_at, base_at = (abs(line - point).argmin() for point in (tip, (left + right) / 2))
        assert abs(line[tip_at] - tip) < 3
        ends = (line[0], line[-1]) if base_at < tip_at else (line[-1], line[0])
        [source], [target] = ([name for box, name in boxes if box.holds(end, 1)] for end in ends)
        arrows.append((source, words(fact), target))
    return Shown([name for _, name in boxes], arrows, words(root))


def read_html(text):
    return read_svg(re.search("<svg.*</svg>", text, re.DOTALL)[0])


READERS = {"dot": read_dot, "mermaid": read_mermaid, "svg": read_svg, "html": read_html}
