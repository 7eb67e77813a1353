"""The phrases that state each relation, in every form that they take."""

import re
from collections.abc import Iterator
from enum import Enum, auto
from functools import cache
from typing import NamedTuple


class Form(Enum):
    SINGULAR = auto()  # uses
    BASE = auto()  # use
    GERUND = auto()  # using
    STATE = auto()  # (is) used by, (is) part of
    END = auto()  # migrated away from


class Cue(NamedTuple):
    words: tuple[str, ...]
    relation: str
    form: Form
    is_reversed: bool
    is_loose: bool


# "<" reverses the direction. "!" marks a loose phrase, one with everyday senses or a reading as a
# noun, whose object has to be a name or a piece of software. "/" separates alternative words.
_VERBS = {
    "uses": """use, utilize, utilise, leverage, make use of, !employ, !run on, !run on top of,
        !import, !wrap, !build on/upon, !build on top of, <!power""",
    "extends": "extend, inherit from, subclass, !inherit, !specialize",
    "depends_on": """depend on/upon, rely on/upon, require, !need, !lean on,
        depend heavily/directly on, rely heavily/directly on,
        have a dependency on, have a hard/runtime/direct dependency on""",
    "part_of": """!belong to, form part of, <consist of, <comprise, <!contain, <!include,
        <!bundle""",
    "implements": "implement, !conform to, !comply with, provide an implementation of",
    "connects_to": """connect to/with, !talk to, communicate with, !integrate with, !call,
        !interface with, connect directly to, !talk directly to, !send requests/events/data to,
        !publish to""",
    "references": "!reference, !refer to, !cite, !mention, !link to, !point to",
    "derived_from": "derive from, !originate from, !descend from, !stem from",
    "blocks": "!block, !hold up, <!wait on",
    "tests": "!test, !verify, !exercise, !cover, !validate, contain tests for",
}
_STATES = {
    "uses": """<used by, <!used in, <utilized/utilised/leveraged by, built on/upon/with/using,
        built on top of, powered by, !backed by, !written in, !implemented in/with/using,
        <!imported by, a wrapper around/for""",
    "extends": """<extended/subclassed/inherited by, a subclass/subtype of, an extension of/to""",
    "depends_on": """dependent/reliant on/upon, <required/needed by, <!required/needed for,
        <a dependency/prerequisite/requirement of/for, <relied/depended on/upon by""",
    "part_of": """part of, a part/component/module/submodule/subsystem/member/subproject of,
        a core/key part/component of, an integral part of, a component/module in/within,
        !included/contained in, !bundled with, <composed/comprised of, <made up of""",
    "implements": "<implemented by, an implementation of, !compliant with",
    "connects_to": "connected to/with, !integrated with, <!called by",
    "references": "<referenced/cited by/in, <!mentioned in/by, <referred to by/in",
    "derived_from": """derived/forked/adapted from, !ported/generated from, !based on/upon,
        a fork/derivative/port/descendant/rewrite of, started/began as a fork of""",
    "blocks": "<blocked by/on, <held up by, a blocker for/of",
    "tests": """<tested/exercised by, <!verified/covered/validated by,
        <covered by tests in,
        <covered by the/unit/integration tests in, a test for/of, a/the test suite for/of""",
}
_ENDS = {
    "uses": """migrated/moved/switched/transitioned away from, migrated/moved off,
        migrated/moved off of, !migrated/switched from, !dropped, !abandoned""",
    "depends_on": "dropped/removed its/the dependency on",
}
_IRREGULAR = {"have": ("has", "having"), "run": ("runs", "running"), "wrap": ("wraps", "wrapping")}
_WORD = re.compile(r"[a-z]+")


def may_state_relations(text: str) -> bool:
    """Whether the text has a cue word. If it has none, `extract` finds nothing in it."""
    return not _keywords().isdisjoint(_WORD.findall(text.lower()))


@cache
def cues_by_first_word() -> dict[str, list[Cue]]:
    """Each list has the longest phrases first."""
    table: dict[str, list[Cue]] = {}
    for cue in sorted(_all_cues(), key=lambda each: -len(each.words)):
        table.setdefault(cue.words[0], []).append(cue)
    return table


@cache
def _keywords() -> frozenset[str]:
    return frozenset(max(cue.words, key=len) for cue in _all_cues())


def _all_cues() -> Iterator[Cue]:
    yield from _read(_STATES, Form.STATE)
    yield from _read(_ENDS, Form.END)
    for cue in _read(_VERBS, Form.BASE):
        verb, *rest = cue.words
        singular, gerund = _inflect(verb)
        yield cue
        yield cue._replace(words=(singular, *rest), form=Form.SINGULAR)
        yield cue._replace(words=(gerund, *rest), form=Form.GERUND)


def _read(table: dict[str, str], form: Form) -> Iterator[Cue]:
    for relation, phrases in table.items():
        for phrase in phrases.split(","):
            variants: list[tuple[str, ...]] = [()]
            for slot in phrase.strip().lstrip("<!").split():
                variants = [(*start, word) for start in variants for word in slot.split("/")]
            for words in variants:
                yield Cue(words, relation, form, "<" in phrase, "!" in phrase)


def _inflect(verb: str) -> tuple[str, str]:
    if verb in _IRREGULAR:
        return _IRREGULAR[verb]
    if verb.endswith("y") and not verb.endswith("oy"):
        return verb[:-1] + "ies", verb + "ing"
    return verb + ("es" if verb.endswith(("s", "sh")) else "s"), verb.removesuffix("e") + "ing"
