"""Cutting a long text into passages that a small model can read whole."""

import re
from itertools import islice

_TOKEN = r"(?:[A-Za-z]{1,8}+|\d{1,3}+|\S)"
"""About one of a model's word pieces, in any script."""
_ONE_TOKEN = re.compile(_TOKEN)
_MOST_TOKENS = 220
_WIDEST_GAP = 1000
"""More white space than this ends a passage, so that no excerpt is mostly blank."""
_WINDOW = re.compile(rf"(?:\s{{0,{_WIDEST_GAP}}}+{_TOKEN}){{1,{_MOST_TOKENS}}}+\s*|\s+")
_BREAKS = [re.compile(f"(?s).*(?:{each})") for each in (r"\n|[.!?]\s|[。！？।]", r"\s", r"\W")]
"""The last end of a sentence, else of a word."""


def token_count(text: str) -> int:
    """A little more than most language models would count."""
    return max(sum(1 for _ in _ONE_TOKEN.finditer(text)), -(-len(text) // 4))


def first_tokens(text: str, count: int) -> str:
    """The start of the text, up to that `token_count`."""
    text = text[: 4 * count]
    excess = next(islice(_ONE_TOKEN.finditer(text), count, None), None)
    return text[: excess.start()] if excess else text


def passage_spans(text: str) -> list[tuple[int, int]]:
    """Where each passage starts and stops. Together they are the whole text."""
    spans, start = [], 0
    while len(text) - start > _MOST_TOKENS and (window := _WINDOW.match(text, start)):
        if (stop := window.end()) == len(text):
            break
        middle = (start + stop) // 2
        found = next(filter(None, (each.match(text, middle, stop) for each in _BREAKS)), window)
        spans.append((start, start := found.end()))
    return [*spans, (start, len(text))]
