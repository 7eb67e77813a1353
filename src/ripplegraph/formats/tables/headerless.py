"""Which column is which, where no header says so."""

import re
from collections import Counter

from ripplegraph.formats.tables.heading_words import is_heading_word, reads_as_header
from ripplegraph.formats.tables.headings import TRIPLE, is_known, is_some_header
from ripplegraph.model.errors import InvalidInputError

_NUMBER = re.compile(r"[+-]?(?:\d+(?:[.,]\d+)?|\.\d+)(?:[eE][+-]?\d+)?")
_CODE = re.compile(r"[+-]?\d[\d.,:/ TZ+-]*|[^@\s]+@[^@\s]+|https?://\S+")
_PAIR = ("source", "target")


def is_number(cell: str) -> bool:
    return bool(_NUMBER.fullmatch(cell))


def _usual_width(rows: list[list[str]]) -> int:
    """Of the rows that could be facts, not counting empty cells at their ends."""
    widths = Counter(len(row) - _empty_at_start(row[::-1]) for row in rows if all(row[:2]))
    return max(widths, key=lambda width: (width > 1, widths[width], width == 3), default=0)


def columns_of(rows: list[list[str]], delimiter: str) -> tuple[str, ...]:
    """Raises unless the values leave little doubt. Empty columns in front get no name."""
    margin = min(_empty_at_start(row) for row in rows)
    return ("",) * margin + _names([row[margin:] for row in rows], delimiter)


def _names(rows: list[list[str]], delimiter: str) -> tuple[str, ...]:
    width = _usual_width(rows)
    if width == 2 and any(len(row) > 2 and row[2] for row in rows):
        # Pairs among triples are broken triples, or edges without their weight.
        width = 3
    full = [row[:width] for row in rows if len(row) >= width and all(row[:width])]
    example = delimiter.join((full or rows)[0])[:80]
    if full and width > 1 and (header := _header_among(rows, full)):
        raise _unclear_header(header, delimiter)
    if full and width in (2, 3):
        columns = list(zip(*full, strict=True))
        names = _PAIR if width == 2 else _of_three(columns, example)
        ends = columns[0], columns[names.index("target")]
        if delimiter != " " or _are_ids(*ends):
            if width == 2 and _could_be_names(*ends):
                raise _in_two_ways(example, "source,target", "id,name")
            return names
    raise InvalidInputError(
        f"Its lines, such as {example!r}, are not triples or pairs. Add a header that names "
        "source, relation and target, or an entity's id or name. Or give `columns`: all of them in "
        "order or, if it has a header, such as source=Person,target=Firm."
    )


def _header_among(rows: list[list[str]], full: list[list[str]]) -> list[str] | None:
    """It may be wider than most rows, whose last cells are then empty."""
    first = next(row for row in rows if len(row) > 1 and all(row[:2]))
    widest = [cell for cell in first if cell]
    if len(widest) > len(full[0]) and all(map(is_heading_word, widest)):
        return widest
    is_worded = reads_as_header(full, stands_apart=stands_apart(full))
    return full[0] if is_worded or is_some_header(full[0]) or _stands_over_codes(full) else None


def _unclear_header(header: list[str], delimiter: str) -> InvalidInputError:
    first, second = (cell[:40] for cell in header[:2])
    as_data = {2: _PAIR, 3: TRIPLE}.get(len(header))
    return InvalidInputError(
        f"Its first row, {delimiter.join(header)[:80]!r}, looks like a header, but does not say "
        "whether a row is a fact or an entity, or which columns a fact joins. Rename the headings, "
        f"or give `columns`: such as 'source={first},target={second}' for facts, or "
        f"'name={first}' for entities."
        + (f" If that row is data, give {','.join(as_data)}." if as_data else "")
    )


def _of_three(columns: list[tuple[str, ...]], example: str) -> tuple[str, ...]:
    first, middle, last = columns
    if all(cell.startswith("{") and cell.endswith("}") for cell in last):
        return (*_PAIR, "properties")
    numbers = sum(map(is_number, last))
    middle_has_nodes = not set(first).isdisjoint(middle) or all(map(is_number, middle))
    if middle_has_nodes and 2 * numbers > len(last):
        return (*_PAIR, "weight")
    if numbers < len(last):
        if _shared(first, middle) > 2 * _shared(first, last) + 1 and _repeats(last):
            raise _in_two_ways(example, "source,target,relation", "source,relation,target")
        if _could_be_entities(first, middle, last):
            raise _in_two_ways(example, "source,relation,target", "id,name,type")
        return TRIPLE
    if all(map(str.isdigit, first + last)):
        return TRIPLE
    if _looks(first) == _looks(middle) and not _repeats(middle):
        return (*_PAIR, "weight")
    raise _in_two_ways(example, "source,target,weight", "source,relation,target")


def _in_two_ways(example: str, one: str, other: str) -> InvalidInputError:
    return InvalidInputError(
        f"Its lines, such as {example!r}, can be read in two ways. Add a header, or give "
        f"`columns`: {one} or {other}."
    )


def stands_apart(rows: list[list[str]]) -> bool:
    """Whether the first row has no digit, and nothing in common with the others."""
    first = set(rows[0]) - {""}
    return not re.search(r"\d", "".join(first)) and all(map(first.isdisjoint, rows[1:]))


def _stands_over_codes(rows: list[list[str]]) -> bool:
    """Over numbers, dates or addresses. One row proves it only under a heading that we know."""
    return stands_apart(rows) and any(
        len(values) >= 2 - is_known(heading)
        and all(map(_CODE.fullmatch, values))
        and not _CODE.fullmatch(heading)
        for heading, *values in zip(*rows, strict=True)
    )


def _are_ids(sources: tuple[str, ...], targets: tuple[str, ...]) -> bool:
    """Spaces also part the words of a sentence, and a first name from a last."""
    return bool(_shared(sources, targets)) or all(re.search(r"\d", cell) for cell in sources)


def _could_be_names(first: tuple[str, ...], second: tuple[str, ...]) -> bool:
    is_key = len(set(first)) == len(first)
    return is_key and 2 * _shared(first, second) < len(first) and _looks(first) != _looks(second)


def _could_be_entities(
    first: tuple[str, ...], middle: tuple[str, ...], last: tuple[str, ...]
) -> bool:
    """No row leads to another, and what would be their relations are different names."""
    are_keys = 1 < len(first) == len(set(first)) and not _shared(first, last)
    are_names = 2 * sum(cell.istitle() for cell in middle) > len(middle)
    return are_keys and are_names and not _repeats(middle)


def _looks(column: tuple[str, ...]) -> set[tuple[bool, bool]]:
    return {(cell[0].isupper(), bool(re.search(r"\d", cell))) for cell in column}


def _shared(one: tuple[str, ...], other: tuple[str, ...]) -> int:
    return len(set(one) & set(other))


def _repeats(column: tuple[str, ...]) -> bool:
    return 2 * len(set(column)) <= len(column)


def _empty_at_start(row: list[str]) -> int:
    return next((count for count, cell in enumerate(row) if cell), len(row))
