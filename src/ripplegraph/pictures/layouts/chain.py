"""A path from left to right. A long one turns at the end of each row, as a plough does."""

from math import ceil

from ripplegraph.pictures.drawing import Drawing
from ripplegraph.pictures.layouts.plan import Box, Line, Plan, at, label_size, node_size

_MOST_IN_A_ROW = 5
_AROUND_LABEL, _BETWEEN_ROWS = 48, 64


def arrange(drawing: Drawing) -> Plan:
    sizes = [node_size(node) for node in drawing.nodes]
    labels = [label_size(edge) for edge in drawing.edges]
    per_row = ceil(len(sizes) / ceil(len(sizes) / _MOST_IN_A_ROW))
    widest_label = max((label.real for label in labels), default=0)
    across = max(size.real for size in sizes) + widest_label + _AROUND_LABEL
    down = max(size.imag for size in sizes) + _BETWEEN_ROWS

    boxes = {}
    for number, (node, size) in enumerate(zip(drawing.nodes, sizes, strict=True)):
        row, step = divmod(number, per_row)
        column = per_row - 1 - step if row % 2 else step
        boxes[node.id] = Box(complex(column * across, row * down), size)
    lines = []
    for edge, label in zip(drawing.edges, labels, strict=True):
        source, target = boxes[edge.source], boxes[edge.target]
        tail, tip = source.edge_towards(target.centre), target.edge_towards(source.centre)
        path = f"M{at(tail)}L{at(tip)}"
        lines.append(Line(edge, path, Box((tail + tip) / 2, label), tip, tip - tail))
    return Plan(boxes, lines)
