"""A statement's tokens with its cues marked, and the lists of things around them."""

from typing import NamedTuple

from ripplegraph.infer.patterns import words
from ripplegraph.infer.patterns.cues import Cue, Form, cues_by_first_word
from ripplegraph.infer.patterns.phrases import (
    NAMES,
    NOMINAL,
    Phrase,
    Standing,
    is_common_opener,
    name_of,
)
from ripplegraph.infer.patterns.tokens import Kind, Token

_EDGE = Token("", Kind.GRAMMAR, 0, 0)
_JOINERS = (",", "and", "&", "plus")
_PURPOSES = ("for", "as", "to", "in", "via", "over", "on", "at", "through")
_FINITE = words.AUXILIARIES | words.MODALS
_LONGEST_TAIL = 8


class Item(NamedTuple):
    phrase: Phrase | None
    first: int
    stop: int


class Statement:
    def __init__(self, tokens: list[Token], text: str, written: str) -> None:
        self.text = text  # with the known names masked
        self.written = written
        self.length = len(tokens)
        # The padding lets rules look a few tokens past either end.
        self.tokens = tokens + [_EDGE] * 6
        self.words = [token.word for token in self.tokens]
        self.cues: dict[int, Cue] = {}
        if self._opens_with_letter():
            self.words[0], tokens[0].word, tokens[0].kind = "", "", Kind.NAME
        self._mark_cues()
        if len(tokens) > 1 and self._opens_with_common_word():
            tokens[0].kind = Kind.WORD

    def _opens_with_letter(self) -> bool:
        """Whether an opening "A" is a name rather than the article."""
        first, second = self.words[:2]
        if first != "a":
            return False
        is_verb = any(cue.form is Form.SINGULAR for cue in cues_by_first_word().get(second, ()))
        return is_verb or second in _FINITE or second in (",", "and", "no", "also")

    def _opens_with_common_word(self) -> bool:
        second = self.tokens[1]
        cue = self.cues.get(1)
        if cue and cue.relation in ("extends", "implements"):
            return False  # a class such as Order or Point
        in_title = second.kind is Kind.NAME and self.text[second.start].isupper()
        return not in_title and is_common_opener(self.tokens[0], self.text)

    def _mark_cues(self) -> None:
        table, free = cues_by_first_word(), 0
        for at, word in enumerate(self.words):
            if at < free or word not in table:
                continue
            for cue in table[word]:
                stop = at + len(cue.words)
                if tuple(self.words[at:stop]) == cue.words and self._is_verb(cue, at, stop):
                    self.cues[at], free = cue, stop
                    for token in self.tokens[at:stop]:
                        token.kind = Kind.VERB
                    break

    def _is_verb(self, cue: Cue, at: int, stop: int) -> bool:
        token, before, after = self.tokens[at], self.tokens[at - 1], self.tokens[stop]
        written = self.text[token.start : token.stop]
        if written.istitle() and before.kind is not Kind.GRAMMAR:
            return False
        if before.word in words.DETERMINERS - {"both"} or before.kind is Kind.POSSESSIVE:
            return False
        if len(cue.words) > 1:
            return True
        if after.kind in NAMES or after.word in words.DETERMINERS:
            return not (cue.form is Form.BASE and written.istitle() and cue.is_loose)
        if cue.is_loose:
            return False
        return after.word not in _FINITE and after.word != "of"

    def is_predicate(self, at: int) -> bool:
        """Whether a finite verb starts here, so that what stands before it is its subject."""
        while self.words[at] in words.ADVERBS or self.words[at] in ("no", "longer", "never"):
            at += 1
        if at in self.cues:
            return self.cues[at].form in (Form.SINGULAR, Form.BASE, Form.END)
        return self.tokens[at].kind is Kind.VERB or self.words[at] in _FINITE

    def item(self, first: int, *, is_object: bool) -> Item | None:
        start = first
        while self.words[start] in words.DETERMINERS or self.words[start] in ("only", "also"):
            start += 1
        stop = start
        while self.tokens[stop].kind in NOMINAL or self._joins_title(stop, start):
            if stop > start and self._starts_modifier(stop):
                break
            stop += 1
        if stop == start:
            return None
        run = self.tokens[start:stop]
        if stop - start == 2 and self._is_numbered(run):
            return Item(Phrase(Standing.PROPER, run[0].start, run[1].stop), first, stop)
        phrase = name_of(run, self.text, is_object=is_object)
        if phrase and phrase.standing is Standing.PROPER and start > first:
            phrase = phrase._replace(is_labelled=True)
        if phrase and phrase.standing is Standing.PLAIN and len(run) == 1:
            if self.words[first] in ("a", "an"):
                phrase = None
            elif stop == 1 and self.text[phrase.start].islower():
                # Only a name such as "nginx" opens a sentence in lower case.
                phrase = phrase._replace(is_component=True)
        return Item(phrase, first, stop)

    def _is_numbered(self, run: list[Token]) -> bool:
        """In "RFC 7519" the number is the name; in "Python 3" it is a version."""
        return run[0].word in words.NUMBERED and run[1].word.lstrip("#")[:1].isdigit()

    def _joins_title(self, at: int, start: int) -> bool:
        if self.words[at] == "and":
            return at > start and (self.words[at - 1], self.words[at + 1]) in words.PAIRS
        if self.words[at] != "of" or at == start:
            return False
        return all(
            each.kind is Kind.NAME and self.text[each.start : each.stop].istitle()
            for each in (self.tokens[at - 1], self.tokens[at + 1])
        )

    def _starts_modifier(self, at: int) -> bool:
        """As "hosted" in "Redis hosted on AWS"."""
        token = self.tokens[at]
        if token.kind is not Kind.WORD:
            return False
        if token.word.endswith("ed") and not token.word.endswith("eed"):
            return self.tokens[at + 1].kind is not Kind.WORD
        is_after_name = self.tokens[at - 1].kind in NAMES
        return token.word in words.PARTICIPLES or (
            is_after_name and token.word.endswith("ing") and self.words[at + 1] in words.ARTICLES
        )

    def after_joiner(self, at: int) -> int:
        start = at
        while self.words[at] in _JOINERS and at < start + 2:
            at += 1
        return at + 3 if self.words[at : at + 3] == ["as", "well", "as"] else at

    def subjects(self, first: int) -> list[Item]:
        items: list[Item] = []
        while item := self.item(first, is_object=False):
            items.append(item)
            first = self.after_joiner(item.stop)
            if first == item.stop:
                break
        if len(items) > 1 and self.words[items[-1].first - 1] == ",":
            return items[:1]
        return items

    def objects(self, first: int, cue: Cue) -> list[Phrase]:
        items: list[Item] = []
        at = self._after_heading(first)
        while item := self.item(at, is_object=True):
            if items and not self._continues_list(items, item):
                break
            following = item.stop + (self.words[item.stop] == ",")
            if self.words[following] == "or" and self.words[following + 1] not in words.LATER:
                return []
            items.append(item)
            at = self.after_joiner(item.stop)
            if self.words[at] == cue.words[-1] and len(cue.words) > 1 and at > item.stop:
                at += 1
            if at == item.stop and not (at := self._after_purpose(item.stop)):
                break
        if len(items) == 2 and self._is_apposition(items[1]):
            items.pop()
        return [each.phrase for each in items if each.phrase and self._is_whole(each)]

    def _after_heading(self, at: int) -> int:
        """Where the list starts in "on: A, B" and "of three services: A, B and C"."""
        if self.words[at] in words.COUNTS and ":" in self.words[at + 2 : at + 4]:
            at = self.words.index(":", at)
        return at + (self.words[at] == ":")

    def _is_apposition(self, item: Item) -> bool:
        return self.words[item.first - 1] == "," and self.words[item.first] in words.DETERMINERS

    def _is_whole(self, item: Item) -> bool:
        """In "a subset of X" there is not a thing called "subset"."""
        after = self.words[item.stop]
        if item.phrase is None or item.phrase.standing is not Standing.PLAIN:
            return not (after == "of" and self.tokens[item.stop - 1].kind is Kind.WORD)
        if after in ("of", "than") or after in words.DETERMINERS:
            return False
        # In "header and library files", "header" lacks its noun.
        shares_head = after == "and" and self.words[item.stop - 1] == self._bare(item)
        return not (
            shares_head and all(self.tokens[item.stop + i].kind is Kind.WORD for i in (1, 2))
        )

    def _bare(self, item: Item) -> str:
        return self.words[item.first + (self.words[item.first] in words.DETERMINERS)]

    def _continues_list(self, items: list[Item], item: Item) -> bool:
        if self.is_predicate(item.stop) or (self._is_apposition(item) and self._is_gloss(item)):
            return False
        opener = self.tokens[item.first]
        if opener.kind is not Kind.WORD:
            inner = self.tokens[item.first + 1 : item.stop]
            has_verb = any(each.word in words.BARE_VERBS for each in inner[:-1])
            return not has_verb and self.words[item.stop] not in words.DETERMINERS
        if opener.word in words.BARE_VERBS or self.words[item.stop] in words.DETERMINERS:
            return False
        if opener.word.endswith(("ed", "ly")):
            return False
        is_alone = item.stop == item.first + 1
        if opener.word.endswith(("s", "ing")):
            return is_alone and self.words[item.stop] in ("", ".", ",", "and")
        previous = items[-1].phrase
        return is_alone or previous is None or previous.standing is Standing.PLAIN

    def _is_gloss(self, item: Item) -> bool:
        before = self.tokens[item.first - 2]
        return before.kind in NAMES and self.words[item.first] != "the"

    def _after_purpose(self, at: int) -> int:
        """Where C starts in "B for routing and C for storage"; 0 if there is no such parallel."""
        if self.words[at] not in _PURPOSES:
            return 0
        for end in range(at + 2, min(at + _LONGEST_TAIL, self.length)):
            if end in self.cues or self.words[end] in words.RELATIVES:
                break
            start = self.after_joiner(end)
            if start > end and (item := self.item(start, is_object=True)):
                is_named = item.phrase and item.phrase.standing is not Standing.PLAIN
                if is_named and self.words[item.stop] in (self.words[at], "for", "as"):
                    return start
        return 0
