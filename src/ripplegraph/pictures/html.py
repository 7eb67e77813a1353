"""A page with the SVG and a table of its facts, which has no script and loads nothing."""

from collections.abc import Iterator
from html import escape

from ripplegraph.pictures import svg
from ripplegraph.pictures.drawing import INK, LOOKS, PAPER, QUIET, Drawing
from ripplegraph.pictures.lettering import one_line

_DEEPEST_FITTED = 6
_POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:"
_STYLE = f"""
body {{ margin: 0; font: 14px/1.4 {svg.FONTS}; color: {INK}; background: {PAPER} }}
figure {{ margin: 0; overflow-x: auto }}
svg {{ display: block }}
body:has(#fit:checked) svg {{ max-width: 100%; height: auto }}
.fact:hover path {{ stroke: {LOOKS["found"].border}; stroke-width: 3.5 }}
label {{ display: block; margin: 12px 24px 0; color: {QUIET} }}
table {{ margin: 8px 24px 24px; border-collapse: collapse }}
th {{ color: {QUIET}; text-align: left }}
th, td {{ max-width: 30em; padding: 5px 24px 5px 0; border-bottom: 1px solid #e4e7eb }}
td {{ overflow-wrap: anywhere }}
"""


def write(drawing: Drawing) -> Iterator[str]:
    yield from ("<!doctype html>", '<html lang="en">', '<meta charset="utf-8">')
    yield f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">'
    yield '<meta name="viewport" content="width=device-width, initial-scale=1">'
    yield '<link rel="icon" href="data:,">'
    yield f"<title>{escape(one_line(drawing.title))}</title>"
    yield f"<style>{_STYLE}</style>"
    fits = drawing.layout != "layers" or drawing.nodes[-1].level <= _DEEPEST_FITTED
    yield f'<label><input type="checkbox" id="fit"{" checked" * fits}> Fit to the window</label>'
    yield from ("<figure>", *svg.write(drawing), "</figure>")
    if drawing.edges:
        yield from _table(drawing)
    yield "</html>"


def _table(drawing: Drawing) -> Iterator[str]:
    names = {node.id: node.name for node in drawing.nodes}
    is_dated = any(edge.dates for edge in drawing.edges)
    headings = ["Source", "Relation", "Target", *["Dates"] * is_dated]
    yield "<table>"
    yield f"<tr>{''.join(f'<th>{heading}</th>' for heading in headings)}</tr>"
    for edge in drawing.edges:
        cells = [names[edge.source], edge.label, names[edge.target], *[edge.dates] * is_dated]
        row = "".join(f"<td><bdi>{escape(one_line(cell))}</bdi></td>" for cell in cells)
        yield f"<tr>{row}</tr>"
    yield "</table>"
