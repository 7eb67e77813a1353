"""A sentence as words, each with a guess at its kind."""

import re
from dataclasses import dataclass
from enum import Enum, auto
from functools import lru_cache

from ripplegraph.infer.patterns.sentences import MASK
from ripplegraph.infer.patterns.words import (
    AFFIXES,
    DOUBTS,
    FUNCTION_WORDS,
    HEDGES,
    NEGATIONS,
    VERBS,
)


class Kind(Enum):
    KNOWN = auto()
    QUOTED = auto()
    NAME = auto()  # Redis, Node.js, cart-service
    WORD = auto()
    NUMBER = auto()
    POSSESSIVE = auto()
    VERB = auto()
    GRAMMAR = auto()  # function words and punctuation


@dataclass(slots=True)
class Token:
    word: str  # in lower case; empty where it must not be read as English
    kind: Kind
    start: int
    stop: int


_PART = rf"[\w{MASK}]"
_TOKEN = re.compile(
    rf"""(?P<quoted>`[^`\n]{{1,80}}`|"[^"\n]{{1,80}}"|“[^“”\n]{{1,80}}”
        |(?<!{_PART})['‘][^'‘’\n]{{1,80}}['’](?!\w))
    |(?P<aside>(?<!{_PART})\([^()]{{0,200}}\))
    |(?P<clitic>(?<={_PART})['’](?:s|t|re|ve|ll|d)\b)
    |(?:[@\#]|(?<!{_PART})(?:\.{{0,2}}/|~/|\.))?{_PART}+
        (?:(?:[-./&]|::|://|:(?=\w)|\+{{1,2}}|['’](?=[A-Z])){_PART}+)*(?:\+{{1,2}}|\#|/|\(\))?
    |[^\s*\[\]]""",
    re.VERBOSE,
)
_NUMBER = re.compile(r"v?\d[\d.]*(?:x|\+)?")
_CLITICS = {"t": "not", "re": "are", "ve": "have", "ll": "will", "d": "would"}
_CONTRACTED = {"doesn": "does", "don": "do", "isn": "is", "aren": "are", "won": "will"}
_UNSURE = HEDGES | DOUBTS | NEGATIONS
_LONGEST_WORD = 120


def tokenize(text: str, start: int, stop: int) -> list[Token]:
    """Asides in brackets are dropped, but one that casts doubt leaves a question mark."""
    tokens: list[Token] = []
    for match in _TOKEN.finditer(text, start, stop):
        written, group = match.group(), match.lastgroup
        first, last = match.span()
        if group == "quoted":
            tokens.append(_quoted(written[1:-1], first + 1))
        elif group == "aside":
            if not _UNSURE.isdisjoint(written[1:-1].lower().split()[:1]):
                tokens.append(Token("?", Kind.GRAMMAR, first, last))
        elif group == "clitic" and tokens:
            tokens.append(_clitic(written[1:], tokens[-1], last))
        elif len(written) > _LONGEST_WORD and written.strip(MASK):
            tokens.append(Token("", Kind.GRAMMAR, first, last))
        else:
            tokens.append(Token(*_classify(written, not tokens), first, last))
    return tokens


def _quoted(inside: str, start: int) -> Token:
    is_name = inside == inside.strip() and inside.count(" ") < 4 and any(map(str.isalpha, inside))
    kind = Kind.QUOTED if is_name and inside.lower() not in FUNCTION_WORDS else Kind.GRAMMAR
    return Token("", kind if inside.strip(MASK) else Kind.KNOWN, start, start + len(inside))


def _clitic(ending: str, host: Token, stop: int) -> Token:
    if ending == "t":
        host.word, host.kind = _CONTRACTED.get(host.word, "did"), Kind.GRAMMAR
    elif ending == "s" and host.kind is not Kind.GRAMMAR:
        return Token("'s", Kind.POSSESSIVE, host.stop, stop)
    return Token(_CLITICS.get(ending, "is"), Kind.GRAMMAR, host.stop, stop)


@lru_cache(maxsize=8192)
def _classify(written: str, is_first: bool) -> tuple[str, Kind]:
    word = written.lower()
    if MASK in written:
        return "", Kind.NAME if written.strip(MASK) else Kind.KNOWN
    if written in ("US", "IT", "WHO") or (word == "a" and written == "A" and not is_first):
        return "", Kind.NAME
    if word in FUNCTION_WORDS or not any(map(str.isalnum, word)):
        return word, Kind.GRAMMAR
    if _NUMBER.fullmatch(word):
        return word, Kind.NUMBER
    if written in VERBS or (
        is_first and word in VERBS and word.endswith("s") and written.istitle()
    ):
        return word, Kind.VERB
    if word.startswith("lib") and not word.startswith(("librar", "liber")):
        return word, Kind.NAME
    is_english = written.isalpha() or ("-" in word and not AFFIXES.isdisjoint(word.split("-")))
    return word, Kind.WORD if is_english and written.islower() else Kind.NAME
