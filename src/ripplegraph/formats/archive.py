"""Our own JSON Lines, which lose nothing. `model/entries.py` says what each line holds."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import count
from typing import Any, BinaryIO

from pydantic_core import from_json, to_json

from ripplegraph.formats.interface import Contents, Format
from ripplegraph.formats.records import Entry, ReadAs, Record
from ripplegraph.formats.source import Source
from ripplegraph.model.errors import InvalidInputError

VERSION = 1

_HEADER = re.compile(r'\s*\{[^\n]*"format"\s*:\s*"ripplegraph"')
_LONGEST_LINE = 200_000_000
_REMEDY = "Export it again."


def write(file: BinaryIO, contents: Contents) -> None:
    file.write(to_json({"format": "ripplegraph", "version": VERSION}) + b"\n")
    written = 0
    for entry in contents.entries():
        file.write(to_json(entry) + b"\n")
        written += 1
    file.write(to_json({"type": "end", "entries": written}) + b"\n")


def read(source: Source) -> Iterator[Record]:
    """All or nothing, since a history with a line missing says something else."""
    lines = _objects(source)
    header = next(lines, Entry({}, 1)).fields
    if header.get("format") != "ripplegraph":
        raise InvalidInputError("It does not begin as a Ripplegraph export. Leave out `format`.")
    if header.get("version") != VERSION:
        raise InvalidInputError(
            f"It has version {str(header.get('version'))[:20]}, and this Ripplegraph reads "
            f"version {VERSION}. Upgrade Ripplegraph."
        )
    yield ReadAs(f"An export of version {VERSION}.")
    for before, entry in enumerate(lines):
        if entry.fields.get("type") != "end":
            yield entry
        elif next(lines, None):
            raise InvalidInputError(f"It goes on after its end, line {entry.line}. Split it there.")
        elif entry.fields.get("entries") != before:
            raise InvalidInputError(
                f"It has {before:,} entries, which is not what its last line says. {_REMEDY} If "
                "you edited it, correct `entries` there."
            )
        else:
            return
    raise InvalidInputError(f"It is cut short: its last line is missing. {_REMEDY}")


def _objects(source: Source) -> Iterator[Entry]:
    with source.text() as text:
        for number in count(1):
            if not (line := text.readline(_LONGEST_LINE)):
                return
            if not line.isspace():
                yield Entry(_object(line, number), number)


def _object(line: str, number: int) -> dict[str, Any]:
    with suppress(ValueError):
        if isinstance(fields := from_json(line.encode(), allow_inf_nan=False), dict):
            return fields
    raise InvalidInputError(f"Line {number} is damaged or cut short. {_REMEDY}")


FORMAT = Format(
    read,
    recognises=lambda source: bool(_HEADER.match(source.start, endpos=200)),
    write=write,
    written_as=(".jsonl", ".ndjson"),
    media_type="application/jsonl",
)
