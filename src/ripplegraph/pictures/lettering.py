"""Users' text as lines that can be shown, and how wide they will be."""

import re
import unicodedata
from collections.abc import Iterator
from functools import cache

from rich.cells import cell_len

from ripplegraph.views.text import printable

_NOT_CHARACTERS = str.maketrans({"\ufffe": r"\ufffe", "\uffff": r"\uffff"})
_LINE_BREAK = re.compile(r"\r\n|[\n\u2028\u2029]")
_WORDS = re.compile(r"[^ ]* |[^ ]+")
_PARTS_OF_WORDS = re.compile(r"[^_/-]*[_/-]|[^_/-]+")
_JOINER = "\u200d"
# In ems of Arial, rounded up. The viewer's fonts are unknown, so boxes leave some room besides.
_WIDTHS = {
    character: width
    for characters, width in {
        "ijl'|": 0.25,
        " .,:;!/\\[]ftI·": 0.29,
        'r()-`"{}*': 0.37,
        "cksvxyzJ": 0.51,
        "abdeghnopqu0123456789_#$?L": 0.56,
        "+<=>^~FTZ": 0.62,
        "ABCDEHKNPRSUVXYw&": 0.73,
        "GOQMm": 0.84,
        "W%@…—": 1.02,
    }.items()
    for character in characters
}


def lines_of(text: str) -> list[str]:
    """Control characters are spelt out, as on the terminal."""
    return [
        re.sub("[ \t]+", " ", printable(line)).translate(_NOT_CHARACTERS).strip(" ")
        for line in _LINE_BREAK.split(text)
    ]


def one_line(text: str) -> str:
    return " ".join(lines_of(text))


def shortened(text: str, length: int) -> str:
    line = one_line(text)
    return line if len(line) <= length else line[: length - 1] + "…"


def runs_leftwards(text: str) -> bool:
    ways = (way for way in map(unicodedata.bidirectional, text) if way in ("L", "R", "AL"))
    return next(ways, "L") != "L"


def ems(line: str) -> float:
    return sum(map(_ems, line))


def wrapped(text: str, width: float, most: int | None = None) -> list[str]:
    """Lines of about `width` ems at most. Past `most` lines the middle is left out, since long
    names that begin alike often differ at the end."""
    lines = [part for line in lines_of(text) for part in _broken(line, width)]
    if most is None or len(lines) <= most:
        return lines
    if most == 1:
        return [lines[0] + "…"]
    return [*lines[: most - 1], "…" + lines[-1]]


def _broken(line: str, width: float) -> Iterator[str]:
    filled, used = "", 0.0
    pieces = [line]
    for split in (_WORDS.findall, _PARTS_OF_WORDS.findall, _letters):
        pieces = [
            part
            for piece in pieces
            for part in (split(piece) if ems(piece.rstrip(" ")) > width else [piece])
        ]
    for piece in pieces:
        if filled and piece != " " and used + ems(piece.rstrip(" ")) > width:
            yield filled.rstrip(" ")
            filled, used = "", 0.0
        filled, used = filled + piece, used + ems(piece)
    yield filled


def _letters(word: str) -> list[str]:
    """Each with its accents, and joined emoji as one."""
    letters: list[str] = []
    for character in word:
        if letters and (not _ems(character) or letters[-1].endswith(_JOINER)):
            letters[-1] += character
        else:
            letters.append(character)
    return letters


@cache
def _ems(character: str) -> float:
    if known := _WIDTHS.get(unicodedata.normalize("NFD", character)[0]):
        return known
    category = unicodedata.category(character)
    if category in ("Mn", "Me", "Cf"):
        return 0
    if category == "So":
        return 1.3
    if cell_len(character) == 2:
        return 1.02
    return {"Lu": 0.8, "Ll": 0.62}.get(category, 0.7)
