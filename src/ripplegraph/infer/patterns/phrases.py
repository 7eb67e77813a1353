"""Noun phrases: where they end, and which name they give."""

from enum import Enum, auto
from typing import NamedTuple

from ripplegraph.infer.patterns import words
from ripplegraph.infer.patterns.tokens import Kind, Token


class Standing(Enum):
    KNOWN = auto()
    PROPER = auto()
    PLAIN = auto()
    SELF = auto()  # "it", "the service": whatever the text is about


class Phrase(NamedTuple):
    standing: Standing
    start: int = 0
    stop: int = 0
    is_component: bool = False
    is_labelled: bool = False  # cut from "the Wayland backend" or "the HTML"


SELF = Phrase(Standing.SELF)
NAMES = (Kind.KNOWN, Kind.QUOTED, Kind.NAME)
NOMINAL = (*NAMES, Kind.WORD, Kind.NUMBER, Kind.POSSESSIVE)
_ADJECTIVE_ENDS = ("-based", "-like", "-specific", "-style", "-compatible", "-only", "-free", "ed")
_ABSTRACT_ENDS = ("tion", "sion", "ment", "ness", "ility")
_OF_LANGUAGES = ("language", "runtime", "framework", "toolkit")
_UNITS = ("service", "team", "gateway", "pipeline", "system", "release")
_NOUNS_IN_LY = ("family", "assembly", "supply", "anomaly", "reply")
_LONGEST_PLAIN = 3
_LONGEST_RUN = 8


def name_of(run: list[Token], text: str, *, is_object: bool) -> Phrase | None:
    """The thing that a run of nominal tokens, without its determiner, stands for."""
    if len(run) > _LONGEST_RUN:
        return None
    run = _trimmed(run)
    if not run:
        return None
    core = len(run)
    if run[-1].word == "version":
        return None
    while core and _is_label(run[core - 1]):
        core -= 1
    for at in reversed(range(len(run))):
        token = run[at]
        if token.kind is Kind.POSSESSIVE:
            owned = name_of(run[at + 1 :], text, is_object=is_object)
            is_named = owned and owned.standing is not Standing.PLAIN
            return owned if is_named else None
        if token.kind is Kind.KNOWN and all(
            each.kind is Kind.NAME or (is_object and _is_neutral(each))
            for each in run[at + 1 : core]
        ):
            return Phrase(Standing.KNOWN, token.start, token.stop)
    labels = {each.word for each in run[core:] if each.kind is Kind.WORD} - {"version"}
    if (
        labels
        and core
        and run[core - 1].word in words.LANGUAGES
        and labels.isdisjoint(_OF_LANGUAGES)
    ):
        return None
    proper = _proper(run[:core], text)
    if proper:
        return proper._replace(is_labelled=True) if labels else proper
    if len(run) == 2 and run[1].word in _UNITS and text[run[0].start : run[0].stop].istitle():
        standing = Standing.PROPER if run[0].kind is Kind.NAME else Standing.PLAIN
        return Phrase(standing, run[0].start, run[1].stop, is_component=True)
    return _plain(run, is_object=is_object)


def _trimmed(run: list[Token]) -> list[Token]:
    while len(run) > 1 and run[0].kind is Kind.WORD and run[0].word in words.FILLERS:
        run = run[1:]
    while len(run) > 1 and _is_adverb(run[-1]):
        run = run[:-1]
    return run


def _is_adverb(token: Token) -> bool:
    return token.kind is Kind.WORD and token.word.endswith("ly") and token.word not in _NOUNS_IN_LY


def _is_label(token: Token) -> bool:
    """A version, or a word such as "library" that only says what the name before it is."""
    if token.kind is Kind.NUMBER:
        return True
    return token.kind is Kind.WORD and (token.word in words.CLASSIFIERS or token.word == "version")


def _is_neutral(token: Token) -> bool:
    return token.kind is Kind.NUMBER or (
        token.word in words.COMPONENTS and token.word not in ("team", "migration")
    )


def _proper(run: list[Token], text: str) -> Phrase | None:
    if not run or run[-1].kind not in NAMES:
        return None
    last = run[-1]
    if last.kind is Kind.QUOTED:
        return Phrase(Standing.PROPER, last.start, last.stop)
    if _is_adjective(last):
        return None
    first = len(run) - 1
    while first and _continues_name(run[first - 1], last, text):
        first -= 1
    if first == len(run) - 1 and last.word in words.DATES:
        return None
    if any(each.kind is Kind.NUMBER or each.word in words.UNSPECIFIC for each in run[:first]):
        return None
    if any(each.kind is Kind.WORD for each in run[:first]):
        if first > 2 or run[0].kind is not Kind.WORD or last.word in ("api", "apis", "ui", "cli"):
            return None
        if text[last.start : last.stop].islower() and "-" in last.word:
            return None
    return Phrase(Standing.PROPER, run[first].start, last.stop)


def _continues_name(token: Token, last: Token, text: str) -> bool:
    if token.word == "of":
        return True
    is_capital = text[token.start].isupper() and not text[last.start : last.stop].islower()
    return token.kind is Kind.NAME and is_capital and not _is_adjective(token)


def _is_adjective(token: Token) -> bool:
    return "-" in token.word and (
        token.word.endswith(_ADJECTIVE_ENDS)
        or token.word in words.UNSPECIFIC
        or token.word in words.FILLERS
    )


def _plain(run: list[Token], *, is_object: bool) -> Phrase | None:
    head = run[-1]
    if len(run) > _LONGEST_PLAIN or head.kind not in (Kind.WORD, Kind.NAME):
        return None
    is_component = head.word in words.COMPONENTS
    if len(run) == 1 and (_is_generic(head) or (is_component and not is_object)):
        return None
    if run[0].word.endswith("ing") and run[-1].word.endswith("s") and not is_component:
        return None
    if _is_adverb(run[0]) or head.word in words.DATES:
        return None
    if head.word in words.VAGUE and not (len(run) > 1 and is_component):
        return None
    if head.word.endswith(_ADJECTIVE_ENDS) or head.word.endswith(("ous", "ful", "less")):
        return None
    for token in run:
        if token.kind in (Kind.NUMBER, Kind.QUOTED) or token.word in words.UNSPECIFIC:
            return None
    return Phrase(Standing.PLAIN, run[0].start, head.stop, is_component)


def _is_generic(token: Token) -> bool:
    word = token.word
    return (
        word in words.SELF_NOUNS or word in words.FILLERS or word.endswith(("ing", *_ABSTRACT_ENDS))
    )


def is_common_opener(token: Token, text: str) -> bool:
    """Whether a sentence's first word has its capital only for being first."""
    written = text[token.start : token.stop]
    if token.kind is not Kind.NAME or not (written.isalpha() and written.istitle()):
        return False
    word = token.word
    return (
        word in words.COMMON_OPENERS
        or word in words.VAGUE
        or word in words.FILLERS
        or word in words.UNSPECIFIC
        or word in words.SELF_NOUNS
        or (len(word) > 7 and word.endswith((*_ABSTRACT_ENDS, "ing", "ed")))
    )
