"""The phrases of a text that would make good tags, judged with no model."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ripplegraph.model.words import IS_UNSPACED, is_telling, pieces
from ripplegraph.space.mentions import Span, phrases

_PHRASE = re.compile(r"[^\W\d_][\w+#./-]*(?: [^\W\d_][\w+#./-]*){0,2}")
_IDEOGRAPHS = re.compile("[\u3400-\u9fff]{2}|(?<![\u30a0-\u30ff])[\u30a0-\u30ff]{3,}+")
"""Two characters are the usual word, and a loan word in katakana is a whole run."""
_VERB_OR_ADVERB = re.compile(r"\w{3,}(?:[^e]ed|[^ilp]ly|ally)$")
_BEFORE_NOUN = re.compile(
    r"\b(?:a|an|the|my|our|your|his|her|their|of|for|with|in|on|at|from|about|uses?|new) $", re.I
)
_STARTS_SENTENCE = re.compile(r"(?:^|[.!?:|\n])\W*$")
_LONGEST = 40
_VAGUE = frozenset(
    re.findall(
        r"\w+",
        "after again ago all almost already also always amazing another any anything around ask "
        "away awesome back because before best better between big both came can cannot come cool "
        "day days does doing don done down during each else even ever every everything feel few "
        "find first found gave get gets getting give glad goes going gonna good got great happy "
        "hello help here hey instead just keep kind know last later least less let like likes "
        "little long look looking looks lot lots love made make makes making many may maybe means "
        "might month more most much must need needs never new next nice none note nothing now off "
        "okay old once one only other out over own per please prefer prefers put quite ran really "
        "right run runs said same saw say says see seem seems set since some something soon sorry "
        "sounds still stuff such sure take takes tell thank thanks thing things think though three "
        "through time times today told tomorrow too took try two under until use user uses using "
        "very via want wants way week well went while will within without wow yeah year years yes "
        "yesterday yet monday tuesday wednesday thursday friday saturday sunday four five him "
        "comes full short top end late early start usually "
        "auf aus bei das dem den der des die ein eine einen für ist mit nicht nur sich sind und "
        "von wird como con cuando del las los más nada para pero por que una avec dans est les "
        "pas pour sont sur une",
    )
)


class Phrase(NamedTuple):
    label: str
    promise: float
    """From how it stands in this text alone."""
    stands_out: bool
    """It is written as a name, so it can be a tag even if no other memory has it."""


def key_phrases(text: str) -> Iterator[Phrase]:
    for spans in phrases(text).values():
        written = spans[0].written
        if not _could_be_tag(text, spans[0]):
            continue
        is_name = any(_is_name(text, span) for span in spans)
        is_noun = any(
            _BEFORE_NOUN.search(text, max(0, each.first - 8), each.first) for each in spans
        )
        promise = len(spans) ** 0.5 * (2 if is_name else 1.4 if is_noun else 1)
        promise *= 1.25 if " " in written else 1
        yield Phrase(written if is_name else written.lower(), promise, is_name)


def _could_be_tag(text: str, span: Span) -> bool:
    if IS_UNSPACED.search(written := span.written):
        return bool((word := _IDEOGRAPHS.match(text, span.first)) and word[0] == written)
    if not 2 < len(written) <= _LONGEST or written[-1] in "./-" or ". " in written:
        return False
    words = written.lower().split()
    return (
        bool(_PHRASE.fullmatch(written) or (not written.isascii() and pieces(written) == [written]))
        and all(is_telling(word) and word not in _VAGUE for word in words)
        and not any(map(_VERB_OR_ADVERB.match, words))
    )


def _is_name(text: str, span: Span) -> bool:
    words = span.written.split()
    if not all(word != word.lower() for word in words):
        return False
    is_plain = len(words) == 1 and span.written[1:].islower()
    return not is_plain or not _STARTS_SENTENCE.search(text[max(0, span.first - 4) : span.first])
