"""Triples split by tabs, commas, semicolons or bars, with a header or without."""

import csv
import math
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import TextIO

import numpy as np

from ripplegraph.formats.records import (
    BadRow,
    Cells,
    Literal,
    PlainTriples,
    Qualifiers,
    Record,
    Remark,
    Triples,
)
from ripplegraph.formats.source import Source, read_block, read_line, undecodable
from ripplegraph.formats.tables.columns import PADDING, TRIPLE, Layout, find_layout
from ripplegraph.model.arguments import CONFIDENCE_WORDS
from ripplegraph.model.errors import InvalidInputError
from ripplegraph.model.literals import Value
from ripplegraph.model.names import MAX_NAME_LENGTH
from ripplegraph.model.statements import Details
from ripplegraph.model.time import OPEN, UNKNOWN, parse_end, parse_time

_MAX_LINES_IN_A_ROW = 200
_RDF_LITERAL = re.compile(r'"(.*)"(?:@([A-Za-z-]+)|\^\^(\S+))', re.DOTALL)


def read(source: Source) -> Iterator[Record]:
    with source.text() as text:
        block = read_block(text)
        if not block.strip():
            return
        layout = find_layout(block.split("\n"))
        if layout.properties:
            yield Remark(f"These columns became properties: {', '.join(layout.properties)[:300]}.")
        for number in layout.skipped:
            yield BadRow(number, "It stands above the header. If it is a fact, move it below.")
        block, line = block.split("\n", layout.first_line)[-1], layout.first_line
        while block := block or read_block(text):
            if triples := _split_if_clean(block, layout):
                yield triples
                line += len(triples.sources.starts)
            else:
                lines = block[:-1].split("\n")
                yield from _read_row_by_row(lines, text, layout, line)
                line += len(lines)
            block = ""


def _split_if_clean(block: str, layout: Layout) -> PlainTriples | None:
    """The block's triples at a stroke, if every line is three plain cells."""
    if layout.width != 3 or layout.fields.keys() != {*TRIPLE}:
        return None
    if '"' in block or "\xa0" in block or undecodable(block):
        return None
    if layout.header and layout.delimiter.join(layout.header) in block:
        return None
    encoded = block.encode()
    data = np.frombuffer(encoded, np.uint8)
    ends = ((data == ord(layout.delimiter)) | (data == ord("\n"))).nonzero()[0]
    lengths = np.diff(ends, prepend=-1) - 1
    is_clean = (
        data[ends].tobytes() == f"{layout.delimiter * 2}\n".encode() * (len(ends) // 3)
        and 0 < lengths.min() <= lengths.max() <= MAX_NAME_LENGTH
        and min(data[ends - 1].min(), data[ends - lengths].min()) > ord(" ")
    )
    if not is_clean or ("#" in block and re.search("^# ", block, re.MULTILINE)):
        return None
    starts, places = ends - lengths, (layout.fields[field] for field in TRIPLE)
    return PlainTriples(*(Cells(encoded, starts[at::3], lengths[at::3]) for at in places))


def _read_row_by_row(
    lines: list[str], text: TextIO, layout: Layout, before: int
) -> Iterator[Record]:
    triples, at = Triples(), 0
    while at < len(lines):
        used = 1
        try:
            cells, used = _cells(lines, at, text, layout)
            is_comment = lines[at].startswith("#") and (lines[at][1:2] == " " or len(cells) < 3)
            if any(cells) and cells != layout.header and not is_comment:
                if problem := undecodable("".join(cells)):
                    raise InvalidInputError(problem)
                if literal := _add_row(triples, cells, layout):
                    yield literal
        except InvalidInputError as error:
            yield BadRow(before + at + 1, str(error))
        at += used
    yield triples


def _cells(lines: list[str], at: int, text: TextIO, layout: Layout) -> tuple[list[str], int]:
    """The row that starts at this line, and how many lines it takes."""

    def from_here() -> Iterator[str]:
        for number in range(at, at + _MAX_LINES_IN_A_ROW):
            if number == len(lines):
                if not (more := read_line(text)):
                    return
                lines.append(more.removesuffix("\n"))
            yield lines[number].rstrip(" ") + "\n"

    cells, used = lines[at].split(layout.delimiter), 1
    if '"' in lines[at] and not lines[at].startswith("# "):
        reader = csv.reader(
            from_here(), delimiter=layout.delimiter, skipinitialspace=True, strict=True
        )
        try:
            quoted = next(reader)
            places = [layout.fields.get(field) for field in TRIPLE]
            if any("\n" in cell for place, cell in enumerate(quoted) if place in places):
                raise csv.Error
            cells, used = quoted, reader.line_num
        except csv.Error:
            # Between tabs, a quote is usually part of a name: "Weird_Al"_Yankovic.
            if layout.delimiter != "\t":
                raise InvalidInputError(
                    'A quote is not closed properly. Close it, and write a quote inside as "".'
                ) from None
    return [cell.strip(PADDING) for cell in cells], used


def _add_row(triples: Triples, cells: list[str], layout: Layout) -> Literal | None:
    needed = 1 + max(layout.fields.get(field, 0) for field in TRIPLE)
    if len(cells) < needed or any(cells[layout.width :]):
        raise InvalidInputError(
            f"Expected {layout.width} cells, found {len(cells)}. Separate them by "
            f"{layout.delimiter!r}, and quote a cell that holds one."
        )
    cells += [""] * (layout.width - len(cells))
    row = {"relation": "related_to"} | {field: cells[at] for field, at in layout.fields.items()}
    literal = _RDF_LITERAL.fullmatch(row["target"])
    for field in TRIPLE[: 2 if literal else 3]:
        if not row[field]:
            raise InvalidInputError(f"The {field} is empty. Fill it in or remove the row.")
        if len(row[field]) > MAX_NAME_LENGTH:
            raise InvalidInputError(
                f"The {field} is over {MAX_NAME_LENGTH} characters. Shorten it."
            )
    if literal:
        value = Value(row["relation"].strip("<>"), literal[1], literal[3], literal[2])
        return Literal(row["source"], value)

    if len(row) > 3 or layout.properties:
        properties = {key: _number(cells[at]) for key, at in layout.properties.items() if cells[at]}
        if row.get("weight"):
            properties["weight"] = _weight(row["weight"], layout.delimiter)
        triples.qualifiers.append(_qualifiers(row, properties))
        triples.contexts.append(row.get("context") or None)
    triples.add(row["source"], row["relation"], row["target"])
    return None


def _qualifiers(row: dict[str, str], properties: dict[str, object]) -> Qualifiers:
    start = parse_time(row["valid_at"]) if row.get("valid_at") else UNKNOWN
    end = parse_end(row["invalid_at"], start) if row.get("invalid_at") else OPEN
    confidence = _confidence(row["confidence"]) if row.get("confidence") else 1.0
    return Qualifiers(start, end, confidence, Details.of(row.get("text"), properties, None))


def _confidence(cell: str) -> float:
    try:
        number = CONFIDENCE_WORDS.get(cell.lower()) or float(cell.rstrip("%").replace(",", "."))
    except ValueError:
        number = -1
    number = round(number / 100, 12) if cell.endswith("%") else number
    if not 0 <= number <= 1:
        raise InvalidInputError(f"{cell!r} is not a confidence: 0 to 1, low, medium or high.")
    return number


def _weight(cell: str, delimiter: str) -> float:
    # Where semicolons split the cells, a point may group thousands just as a comma does elsewhere.
    if re.fullmatch(rf"[+-]?[1-9]\d{{0,2}}[,{'.' if delimiter == ';' else ''}]\d{{3}}", cell):
        raise InvalidInputError(
            f"The weight {cell!r} can be read in two ways. Write thousands without a separator, "
            "and a fraction with more or fewer than three decimals."
        )
    with suppress(ValueError):
        if math.isfinite(number := float(cell.replace(",", "."))):
            return int(number) if number.is_integer() else number
    raise InvalidInputError(f"{cell!r} is not a weight. Give a number, or rename the column.")


def _number(cell: str) -> object:
    """A number if the cell is exactly one, so that 007 and 1.10 stay text."""
    for kind in (int, float):
        try:
            if len(cell) < 19 and cell[-1].isdigit() and str(number := kind(cell)) == cell:
                return number
        except ValueError:
            continue
    return cell
