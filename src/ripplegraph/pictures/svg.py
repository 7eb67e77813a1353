"""SVG, laid out here. Looks are attributes, since editors and converters differ on style sheets."""

from collections.abc import Iterator
from html import escape
from math import ceil

from ripplegraph.pictures.drawing import INK, LOOKS, PAPER, QUIET, Drawing, Node
from ripplegraph.pictures.layouts import chain, layers, plan, rings
from ripplegraph.pictures.layouts.plan import Box, Line, Plan, at
from ripplegraph.pictures.lettering import one_line, runs_leftwards, wrapped

FONTS = "Arial, Helvetica, 'Liberation Sans', sans-serif"
_LAYOUTS = {"rings": rings.arrange, "layers": layers.arrange, "chain": chain.arrange}
_DASHES = {"solid": "none", "dashed": "5 4", "dotted": "1.5 3"}
_MARGIN, _NARROWEST = 24, 520
_TITLE_SIZE, _TITLE_LEADING, _NOTE_SIZE, _NOTE_LEADING = 17, 23, 12, 17
_LONGEST_NOTE_EMS = 70
_BOLD = ' font-weight="bold"'
_BAR_WIDTH = 64
_MOST_CROSS_LINKS = 40


def write(drawing: Drawing) -> Iterator[str]:
    drawing = _thinned(drawing)
    placed = _LAYOUTS[drawing.layout](drawing)
    corner, size = _extent(placed)
    inside = max(size.real, _NARROWEST)
    heading, top = _heading(drawing, inside)
    width, height = ceil(inside + 2 * _MARGIN), ceil(top + size.imag + _MARGIN)
    yield (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" font-family="{FONTS}">'
    )
    yield _tooltip(drawing.title)
    yield f'<rect width="100%" height="100%" fill="{PAPER}"/>'
    shift = complex(_MARGIN, top) - corner
    yield f'<g transform="translate({at(shift)})" text-anchor="middle">'
    for ring in placed.rings:
        yield (
            f'<ellipse rx="{ring.real:.1f}" ry="{ring.imag:.1f}" fill="none" stroke="#e3eef5" '
            'stroke-width="3"/>'
        )
    names = {node.id: node.name for node in drawing.nodes}
    for line in placed.lines:
        yield _line(line, names)
    for node in drawing.nodes:
        yield _node(node, placed.boxes[node.id])
    yield "</g>"
    yield f'<rect width="100%" height="{top - _MARGIN / 2}" fill="{PAPER}"/>'
    yield from heading
    yield "</svg>"


def _thinned(drawing: Drawing) -> Drawing:
    """Many cross-links bury the tree under them, and none can be followed."""
    kept = [edge for edge in drawing.edges if not edge.is_cross_link]
    if (cross_links := len(drawing.edges) - len(kept)) <= _MOST_CROSS_LINKS:
        return drawing
    note = (
        f"{cross_links:,} further facts among these entities are not drawn. They are in the table "
        "of --format html, and in dot and mermaid."
    )
    return drawing._replace(edges=kept, notes=[*drawing.notes, note])


def _extent(placed: Plan) -> tuple[complex, complex]:
    """The top left corner, and the size."""
    boxes = [*placed.boxes.values(), *(line.label for line in placed.lines)]
    points = [*placed.also_covers, *(corner for box in boxes for corner in box.corners())]
    corner, size = _bounds(points)
    outermost = placed.rings[-1] if placed.rings else 0j
    # Rings that are mostly empty run off the page.
    if size.real * size.imag < 2 * outermost.real * outermost.imag:
        return corner - _MARGIN * 1j, size + _MARGIN * 1j
    return _bounds([*points, -outermost, outermost]) if outermost else (corner, size)


def _bounds(points: list[complex]) -> tuple[complex, complex]:
    xs, ys = [point.real for point in points], [point.imag for point in points]
    corner = complex(min(xs), min(ys))
    return corner, complex(max(xs), max(ys)) - corner


def _heading(drawing: Drawing, width: float) -> tuple[list[str], float]:
    """The title and the notes, and where the room below them begins."""
    texts, y = [], _MARGIN
    for line in wrapped(drawing.title, width / _TITLE_SIZE / plan.BOLD):
        texts.append(_text(line, complex(_MARGIN, y + 8), _TITLE_SIZE, INK, _BOLD))
        y += _TITLE_LEADING
    for note in drawing.notes:
        for line in wrapped(note, min(width / _NOTE_SIZE, _LONGEST_NOTE_EMS)):
            texts.append(_text(line, complex(_MARGIN, y + 10), _NOTE_SIZE, QUIET))
            y += _NOTE_LEADING
    return texts, y + _MARGIN


def _line(line: Line, names: dict[str, str]) -> str:
    edge = line.edge
    back = -line.heading / abs(line.heading) * plan.ARROW_LENGTH
    arrowhead = at(line.tip, line.tip + back * (1 + 0.42j), line.tip + back * (1 - 0.42j))
    colour = QUIET if edge.stroke == "dashed" else edge.colour
    return (
        '<g class="fact">'
        + _tooltip(f"{names[edge.source]} → {edge.label} → {names[edge.target]} {edge.dates}")
        + f'<path d="{line.path}" fill="none" stroke="{edge.colour}" stroke-width="1.2" '
        + f'stroke-dasharray="{_DASHES[edge.stroke]}"/>'
        + f'<polygon points="{arrowhead}" fill="{edge.colour}"/>'
        + _rectangle(line.label, f'rx="3" fill="{PAPER}"')
        + _text(plan.label_line(edge), line.label.centre, plan.SMALL_SIZE, colour)
        + "</g>"
    )


def _node(node: Node, box: Box) -> str:
    look = LOOKS[node.role]
    parts = [
        _tooltip(node.name),
        _rectangle(box, f'rx="7" fill="{look.fill}" stroke="{look.border}"'),
    ]
    top = box.centre - (plan.node_size(node).imag / 2 - plan.PADDING.imag) * 1j
    lettering = _BOLD * plan.is_bold(node) + ' direction="rtl"' * runs_leftwards(node.name)
    for line in plan.name_lines(node):
        middle = top + plan.NAME_LEADING * 0.5j
        parts.append(_text(line, middle, plan.NAME_SIZE, look.text, lettering))
        top += plan.NAME_LEADING * 1j
    for line in plan.caption_lines(node):
        colour = QUIET if look.text == INK else look.text
        parts.append(_text(line, top + plan.SMALL_LEADING * 0.5j, plan.SMALL_SIZE, colour))
        top += plan.SMALL_LEADING * 1j
    if node.share is not None:
        left = top + 4j - _BAR_WIDTH / 2
        for share, colour in ((1, PAPER), (node.share, look.border)):
            bar = Box(left + _BAR_WIDTH * share / 2, complex(_BAR_WIDTH * share, 4))
            parts.append(_rectangle(bar, f'rx="2" fill="{colour}"'))
    return f'<g class="entity">{"".join(parts)}</g>'


def _rectangle(box: Box, look: str) -> str:
    corner = box.corners()[0]
    return (
        f'<rect x="{corner.real:.1f}" y="{corner.imag:.1f}" width="{box.size.real:.1f}" '
        f'height="{box.size.imag:.1f}" {look}/>'
    )


def _text(line: str, middle: complex, size: int, colour: str, look: str = "") -> str:
    return (
        f'<text x="{middle.real:.1f}" y="{middle.imag + 0.35 * size:.1f}" font-size="{size}" '
        f'fill="{colour}"{look}>{escape(line)}</text>'
    )


def _tooltip(text: str) -> str:
    return f"<title>{escape(one_line(text))}</title>"
