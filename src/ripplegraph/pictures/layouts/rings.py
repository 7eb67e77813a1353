"""A tree on ellipses around its root, each grown until what stands on it has room.

Lines are straight where nothing is in the way. Otherwise they turn in a lane between two rings that
is free of boxes. Either way a line ends in a spoke of its own, which has the label and the
arrowhead, since at the parent many lines meet.
"""

from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations, pairwise
from math import ceil, cos, pi, sin
from typing import NamedTuple

import numpy as np

from ripplegraph.pictures.drawing import Drawing, Edge, Node
from ripplegraph.pictures.layouts.plan import (
    BESIDE_LABEL,
    Box,
    Line,
    Plan,
    at,
    label_size,
    node_size,
)

_GAP = 8
_FIRST_STEP, _GROWTH = 90 + 56j, 9 + 6j
_LANE_PER_RADIAN = 60 + 46j
_SHARE_IN_A_FAN = 0.05
_WIDTH_OVER_HEIGHT = 2.2
"""How much more of a ring a box needs at the top than at the side."""


class _Spoke(NamedTuple):
    foot: complex
    head: complex
    label: Box


def arrange(drawing: Drawing) -> Plan:
    start, levels = drawing.nodes[0], {node.id: node.level for node in drawing.nodes}
    inward: dict[str, Edge] = {}
    parents = dict.fromkeys(list(levels)[1:], start.id)
    for edge in drawing.edges:
        near, far = sorted((edge.source, edge.target), key=levels.__getitem__)
        inward[far], parents[far] = edge, near
    angles = _angles(start.id, parents)
    boxes, rings = {start.id: Box(0, node_size(start))}, [0j]
    lines: list[Line] = []
    bends: list[complex] = []

    for level in range(1, max(levels.values()) + 1):
        members = [node for node in drawing.nodes if node.level == level]
        linked = [node.id for node in members if node.id in inward]
        turns = {each: angles.get(parents[each], angles[each]) for each in linked}
        widest_turn = max((abs(angles[each] - turns[each]) for each in linked), default=0)
        inner = _enclosing(rings[-1], list(boxes.values()))
        outer = inner + _LANE_PER_RADIAN * min(widest_turn, 2)
        ring, placed, spokes = _ring_beyond(outer, members, angles, inward)
        rings.append(ring)
        boxes |= placed
        for parent in dict.fromkeys(parents[each] for each in linked):
            children = [each for each in linked if parents[each] == parent]
            straight = _straight_spokes(parent, children, boxes, spokes, inner)
            spokes |= straight
            for each in children:
                foot, head, label = spokes[each]
                bend = [] if straight else list(_bend(inner, outer, turns[each], angles[each]))
                points = [*bend, foot, head]
                bends += bend
                path = _rounded([boxes[parent].edge_towards(points[0]), *points])
                tip, tail = (head, foot) if inward[each].target == each else (foot, head)
                lines.append(Line(inward[each], path, label, tip, tip - tail))
    return Plan(boxes, lines, tuple(rings[1:]), tuple(bends))


def _angles(root: str, parents: dict[str, str]) -> dict[str, float]:
    """Leaves share the circle, clockwise from the top, and a parent is amid its children.

    A few leaves on a single stem fan out to the right instead.
    """
    children = defaultdict(list)
    for child, parent in parents.items():
        children[parent].append(child)
    leaves = sum(each not in children for each in parents)
    circle = np.linspace(-pi / 2, 3 * pi / 2, 361)
    places = np.hypot(np.cos(circle) * _WIDTH_OVER_HEIGHT, np.sin(circle))
    room = np.append(0, (places[:-1] + places[1:]).cumsum())
    shares = (np.arange(leaves) + 0.5) / max(leaves, 1)
    if len(children[root]) == 1 and (fan := leaves * _SHARE_IN_A_FAN) <= 0.5:
        shares = 0.25 + (shares - 0.5) * fan
    free = iter(np.interp(shares * room[-1], room, circle).tolist())
    angles: dict[str, float] = {}

    def settle(node: str) -> float:
        below = [settle(child) for child in children.get(node, ())]
        angles[node] = (below[0] + below[-1]) / 2 if below else next(free)
        return angles[node]

    for child in children.get(root, ()):
        settle(child)
    return angles


def _ring_beyond(
    lane: complex, members: list[Node], angles: dict[str, float], inward: dict[str, Edge]
) -> tuple[complex, dict[str, Box], dict[str, _Spoke]]:
    sizes = {node.id: node_size(node) for node in members}
    labels = {each: label_size(inward[each]) for each in sizes if each in inward}
    ring = lane + _FIRST_STEP
    while True:
        boxes = {each: Box(_on(ring, angles[each]), size) for each, size in sizes.items()}
        spokes = {
            each: _spoke(_on(lane, angles[each]), boxes[each], size)
            for each, size in labels.items()
        }
        taken = [*boxes.values(), *(spoke.label for spoke in spokes.values())]
        if not (
            any(_reaches_into(box, lane) for box in taken)
            or any(_is_inside(spoke.foot, lane) for spoke in spokes.values())
            or any(one.meets(other, _GAP) for one, other in combinations(taken, 2))
        ):
            return ring, boxes, spokes
        ring += _GROWTH * max(1, ring.real / 400)


def _straight_spokes(
    parent: str,
    children: list[str],
    boxes: dict[str, Box],
    spokes: dict[str, _Spoke],
    lane: complex,
) -> dict[str, _Spoke]:
    """Spokes that point straight at the parent, or none if any would meet something."""
    origin = boxes[parent].centre
    straight = {each: _spoke(origin, boxes[each], spokes[each].label.size) for each in children}
    for child, (foot, head, label) in straight.items():
        others = [box for each, box in boxes.items() if each not in (parent, child)]
        others += [spoke.label for each, spoke in (spokes | straight).items() if each != child]
        leads_outwards = not origin or ((head - origin) / origin).real > 0
        if (
            not leads_outwards
            or _is_inside(foot, lane)
            or _reaches_into(label, lane)
            or any(box.is_crossed(origin, head, _GAP) or box.meets(label, _GAP) for box in others)
        ):
            return {}
    return straight


def _spoke(towards: complex, box: Box, label: complex) -> _Spoke:
    head = box.edge_towards(towards)
    inwards = (towards - box.centre) / abs(towards - box.centre)
    # The label slides along the spoke until it is clear of the box on every side.
    centre = Box(box.centre, box.size + label + (2 + 2j) * BESIDE_LABEL).edge_towards(towards)
    foot = Box(centre, label).edge_towards(centre + inwards) + inwards * BESIDE_LABEL
    return _Spoke(foot, head, Box(centre, label))


def _enclosing(ring: complex, boxes: list[Box]) -> complex:
    corners = [corner for box in boxes for corner in box.corners()]
    ring += 30 + 20j
    while not all(_is_inside(corner, ring) for corner in corners):
        ring += _GROWTH
    return ring + _GAP * (1 + 1j)


def _bend(inner: complex, outer: complex, first: float, last: float) -> Iterator[complex]:
    steps = max(1, ceil(abs(last - first) / 0.15))
    for step in range(steps + 1):
        yield _on(inner + (outer - inner) * step / steps, first + (last - first) * step / steps)


def _rounded(points: list[complex]) -> str:
    """A line through the points, with its corners rounded off."""
    path = f"M{at(points[0])}"
    for (before, corner), (_, after) in pairwise(pairwise(dict.fromkeys(points))):
        enter, leave = (
            corner + (other - corner) * min(0.5, 2 * BESIDE_LABEL / abs(other - corner))
            for other in (before, after)
        )
        path += f"L{at(enter)}Q{at(corner, leave)}"
    return f"{path}L{at(points[-1])}"


def _on(ring: complex, angle: float) -> complex:
    return complex(ring.real * cos(angle), ring.imag * sin(angle))


def _reaches_into(box: Box, ring: complex) -> bool:
    across = max(0, abs(box.centre.real) - box.size.real / 2)
    down = max(0, abs(box.centre.imag) - box.size.imag / 2)
    return _is_inside(complex(across, down), ring)


def _is_inside(point: complex, ring: complex) -> bool:
    return (point.real / ring.real) ** 2 + (point.imag / ring.imag) ** 2 < 1
