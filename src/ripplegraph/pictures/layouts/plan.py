"""Boxes and lines with their places. A point is a complex number, in pixels, and y runs down."""

from typing import NamedTuple

from ripplegraph.pictures.drawing import Edge, Node
from ripplegraph.pictures.lettering import ems, wrapped

NAME_SIZE, SMALL_SIZE = 13, 11
NAME_LEADING, SMALL_LEADING = 16, 14
PADDING = 11 + 7j
BAR_ROOM = 7
ARROW_LENGTH = 9
BESIDE_LABEL = ARROW_LENGTH + 7
BOLD = 1.2
"""Arial needs 1.09, and DejaVu Sans, which Linux puts in its place, this and the padding."""
_NAME_EMS, _NAME_LINES = 12, 4
_SMALL_EMS = 16


class Box(NamedTuple):
    centre: complex
    size: complex

    def corners(self) -> list[complex]:
        half = self.size / 2
        return [self.centre + each for each in (-half, half.conjugate(), half, -half.conjugate())]

    def meets(self, other: "Box", gap: float) -> bool:
        apart, reach = self.centre - other.centre, (self.size + other.size) / 2
        return abs(apart.real) < reach.real + gap and abs(apart.imag) < reach.imag + gap

    def is_crossed(self, start: complex, end: complex, gap: float) -> bool:
        """By the straight line between two points."""
        way = end - start
        bounds = Box(start + way / 2, complex(abs(way.real), abs(way.imag)))
        sides = [((corner - start) / way).imag * abs(way) for corner in self.corners()]
        return self.meets(bounds, gap) and min(sides) < gap and max(sides) > -gap

    def edge_towards(self, point: complex) -> complex:
        """Where the line from the centre to `point` leaves the box."""
        way = point - self.centre
        return self.centre + way / 2 / max(
            abs(way.real) / self.size.real, abs(way.imag) / self.size.imag
        )


class Line(NamedTuple):
    edge: Edge
    path: str
    """As SVG path data."""
    label: Box
    tip: complex
    heading: complex
    """The way that the arrow points."""


class Plan(NamedTuple):
    boxes: dict[str, Box]
    lines: list[Line]
    rings: tuple[complex, ...] = ()
    """The two radii of each ellipse around the origin."""
    also_covers: tuple[complex, ...] = ()
    """Points of lines that may lie outside all else."""


def name_lines(node: Node) -> list[str]:
    return wrapped(node.name, _NAME_EMS, _NAME_LINES)


def caption_lines(node: Node) -> list[str]:
    return wrapped(node.caption, _SMALL_EMS, 2) if node.caption else []


def label_line(edge: Edge) -> str:
    return wrapped(edge.relation, _SMALL_EMS, 1)[0] + edge.remark


def is_bold(node: Node) -> bool:
    return node.role == "start" or node.share is not None


def node_size(node: Node) -> complex:
    name, caption = name_lines(node), caption_lines(node)
    widths = [ems(line) * NAME_SIZE * (BOLD if is_bold(node) else 1) for line in name]
    widths += [ems(line) * SMALL_SIZE for line in caption]
    height = len(name) * NAME_LEADING + len(caption) * SMALL_LEADING
    return complex(max(widths), height + BAR_ROOM * (node.share is not None)) + 2 * PADDING


def label_size(edge: Edge) -> complex:
    return complex(ems(label_line(edge)) * SMALL_SIZE + 6, SMALL_LEADING)


def at(*points: complex) -> str:
    """For path data."""
    return " ".join(f"{point.real:.1f},{point.imag:.1f}" for point in points)
