"""Cutting prose, bullet lists and Markdown into sentences."""

import re
from collections.abc import Iterator

from ripplegraph.infer.patterns.words import ABBREVIATIONS, FUNCTION_WORDS

# Stands in for each character of a known name, so that no rule looks inside one.
MASK = "\ue000"

_LINE = re.compile(r"[^\n]+")
_MARKER = re.compile(r"\s*(?:(?:[-*+•>]|#{1,6}|\d{1,3}[.)]|\[[xX]\])\s+){0,4}")
_STOP = re.compile(r"[.!?][\"'”’)*]{0,3}(?=\s)")
_WRAPPED_WIDTH = 48


def sentence_spans(text: str) -> Iterator[tuple[int, int]]:
    for start, stop in _paragraphs(text):
        for mark in _STOP.finditer(text, start, stop):
            before = text[max(start, mark.start() - 8) : mark.start()].split()
            if not before or before[-1].lstrip("(").lower() not in ABBREVIATIONS:
                yield start, mark.end()
                start = mark.end()
        yield start, stop


def _paragraphs(text: str) -> Iterator[tuple[int, int]]:
    """Lines without their markers, joined where they were wrapped. Fenced code is left out."""
    start = stop = 0
    previous = ""
    is_code = False
    for match in _LINE.finditer(text):
        line = match.group()
        is_fence = line.lstrip().startswith(("```", "~~~")) and line.count("```") < 2
        is_code ^= is_fence
        if is_code or is_fence or line.isspace():
            continue
        marker = _MARKER.match(line)
        lead = marker.group() if marker else ""
        if lead.strip() or match.start() != stop + 1 or not _runs_on(previous, line):
            yield start, stop
            start = match.start() + len(lead)
        stop = match.end()
        previous = "" if "#" in lead else line
    yield start, stop


def _runs_on(previous: str, line: str) -> bool:
    if not previous:
        return False
    last, first = previous.rsplit(None, 1)[-1], line.split(None, 1)[0]
    if last in FUNCTION_WORDS or last.endswith(",") or first in FUNCTION_WORDS:
        return True
    if len(previous) < _WRAPPED_WIDTH:
        return False
    return (first.islower() and first.rstrip(".,").isalpha()) or line.rstrip().endswith(".")
