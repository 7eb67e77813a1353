"""A column for each depth, read from the top like an outline.

Each fact has a level stub of its own to the left of its deeper end, for its label and arrowhead.
Lines bend only in the gutters between columns, and cross a column in a slot kept free for them.
"""

from dataclasses import dataclass, field
from itertools import pairwise
from statistics import fmean

from ripplegraph.model.errors import InvalidInputError
from ripplegraph.pictures.drawing import Drawing, Edge
from ripplegraph.pictures.layouts.plan import (
    BESIDE_LABEL,
    Box,
    Line,
    Plan,
    at,
    label_size,
    node_size,
)

MOST_SLOTS = 50_000
_STUB_PITCH, _GAP = 17, 10
_NARROWEST_GUTTER, _WIDEST_GUTTER = 28, 260


@dataclass(eq=False)
class _Slot:
    """The place of an entity, or of a line that passes through a column."""

    level: int
    size: complex = 0j
    before: list["_Slot"] = field(default_factory=list)
    stubs: list["_Stub"] = field(default_factory=list)
    rank: int = 0
    y: float = 0

    @property
    def height(self) -> float:
        return max(self.size.imag, len(self.stubs) * _STUB_PITCH + 6 if self.stubs else 0)


@dataclass(eq=False)
class _Stub:
    comes_from: _Slot
    width: float
    y: float = 0


@dataclass
class _Column:
    slots: list[_Slot] = field(default_factory=list)
    gutter: float = 0
    stubs_from: float = 0
    left: float = 0
    right: float = 0


@dataclass
class _Course:
    edge: Edge
    slots: list[_Slot]
    stub: _Stub
    is_forwards: bool
    return_stub: _Stub | None
    """Where a fact within one column meets its source."""


def arrange(drawing: Drawing) -> Plan:
    _refuse_if_too_large(drawing)
    slots = {node.id: _Slot(node.level, node_size(node)) for node in drawing.nodes}
    columns = [_Column() for _ in range(1 + max(node.level for node in drawing.nodes))]
    for slot in slots.values():
        columns[slot.level].slots.append(slot)
    courses = [_course(edge, slots, columns) for edge in drawing.edges]
    _order(columns)
    _stack(columns)
    _spread(columns)
    boxes = {}
    for name, slot in slots.items():
        column = columns[slot.level]
        centre = complex((column.left + column.right) / 2, slot.y)
        boxes[name] = Box(centre, complex(column.right - column.left, slot.height))
    passing = [complex(column.left, column.slots[-1].y) for column in columns]
    lines = [_line(course, columns) for course in courses]
    return Plan(
        boxes, lines, also_covers=(complex(columns[0].stubs_from - columns[0].gutter), *passing)
    )


def _refuse_if_too_large(drawing: Drawing) -> None:
    levels = {node.id: node.level for node in drawing.nodes}
    spans = (max(1, abs(levels[edge.source] - levels[edge.target])) for edge in drawing.edges)
    if sum(spans) > MOST_SLOTS:
        raise InvalidInputError(
            f"This trace is too large to lay out: its arrows cross over {MOST_SLOTS:,} columns in "
            "all. Lower --limit or --max-depth, or use --format dot."
        )


def _course(edge: Edge, slots: dict[str, _Slot], columns: list[_Column]) -> _Course:
    source, target = slots[edge.source], slots[edge.target]
    near, far = (source, target) if source.level <= target.level else (target, source)
    passed = [_Slot(level) for level in range(near.level + 1, far.level)]
    for slot in passed:
        columns[slot.level].slots.append(slot)
    way = [near, *passed, far]
    far.stubs.append(stub := _Stub(way[-2], label_size(edge).real))
    if near.level == far.level:
        near.stubs.append(return_stub := _Stub(far, 0))
        return _Course(edge, way, stub, True, return_stub)
    for before, after in pairwise(way):
        after.before.append(before)
    return _Course(edge, way, stub, far is target, None)


def _order(columns: list[_Column]) -> None:
    """Each entity beside those that the same parent leads to, and each stub nearest its origin."""
    for column in columns[1:]:
        column.slots.sort(
            key=lambda slot: (slot.before[0].rank, fmean(each.rank for each in slot.before))
        )
        for rank, slot in enumerate(column.slots):
            slot.rank = rank


def _stack(columns: list[_Column]) -> None:
    """Nothing is above its parent, and a parent moves down to its first child."""
    for column in columns:
        _push_down(column, {slot: slot.before[0].y for slot in column.slots if slot.before})
    for column, following in reversed(list(pairwise(columns))):
        _push_down(column, {slot.before[0]: slot.y for slot in reversed(following.slots)})
    for column in columns:
        _push_down(column, {slot: slot.before[0].y for slot in column.slots if slot.before})
        for slot in column.slots:
            slot.stubs.sort(key=lambda stub: stub.comes_from.y)
            for number, stub in enumerate(slot.stubs):
                stub.y = slot.y + (number - (len(slot.stubs) - 1) / 2) * _STUB_PITCH


def _push_down(column: _Column, wanted: dict[_Slot, float]) -> None:
    floor = float("-inf")
    for slot in column.slots:
        slot.y = max(slot.y, wanted.get(slot, slot.y), floor + slot.height / 2)
        floor = slot.y + slot.height / 2 + _GAP


def _spread(columns: list[_Column]) -> None:
    """A gutter is wider where its lines fall further."""
    right = 0.0
    for column in columns:
        stubs = [stub for slot in column.slots for stub in slot.stubs]
        fall = max((abs(stub.y - stub.comes_from.y) for stub in stubs), default=0)
        column.gutter = min(_NARROWEST_GUTTER + fall / 6, _WIDEST_GUTTER) if stubs else 0
        column.stubs_from = right + column.gutter
        widest = max((stub.width + 2 * BESIDE_LABEL for stub in stubs), default=0)
        column.left = column.stubs_from + widest
        column.right = right = column.left + max(slot.size.real for slot in column.slots)


def _line(course: _Course, columns: list[_Column]) -> Line:
    first, *passed, last = course.slots
    column = columns[last.level]
    foot, head = complex(column.stubs_from, course.stub.y), complex(column.left, course.stub.y)
    if course.return_stub:
        turn = complex(foot.real, course.return_stub.y)
        bulge = min(column.gutter, 14 + abs(turn - foot) / 4)
        path = f"M{at(complex(head.real, turn.imag), turn)}C{at(turn - bulge, foot - bulge, foot)}"
    else:
        point = complex(columns[first.level].right, first.y)
        path = f"M{at(point)}"
        for slot in passed:
            path += _curve(point, complex(columns[slot.level].stubs_from, slot.y))
            point = complex(columns[slot.level].right, slot.y)
            path += f"L{at(point)}"
        path += _curve(point, foot)
    label = Box((foot + head) / 2, label_size(course.edge))
    tip, heading = (head, 1) if course.is_forwards else (foot, -1)
    return Line(course.edge, f"{path}L{at(head)}", label, tip, heading)


def _curve(start: complex, end: complex) -> str:
    half = (end - start).real / 2
    return f"C{at(start + half, end - half, end)}"
