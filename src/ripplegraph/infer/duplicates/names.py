"""A name, taken apart for comparing."""

import re
import unicodedata
from html import unescape
from typing import NamedTuple

from ripplegraph.model.words import ACCENTS, IS_UNSPACED, UNSPACED

# Vowel signs of Indian scripts are no letters to Python.
_LETTER = rf"(?:[^\W\d_{UNSPACED}]|[\u0900-\u0963\u0970-\u0dff])"
_WORD = re.compile(rf"[{UNSPACED}]|\d+\+*|{_LETTER}+(?:[+#]+(?!\w))?")
_ASCII_WORD = re.compile(r"\d+\+*|[a-z]+(?:[+#]+(?!\w))?")
_HUMP = re.compile(r"(?<=[a-z]{2})(?=[A-Z])")
_PLAIN = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ħ": "h", "ı": "i", "æ": "ae", "œ": "oe", "’": None}
)
_ROMAN = re.compile(r"(?=..)x{0,3}(?:ix|iv|v?i{0,3})")
_INVERTED = re.compile(r"([^,\d]+), *([^,\d]+)")
_IDENTIFIER = re.compile(r"(?<![\w-])([A-Za-z][A-Za-z0-9]{1,9}-\d+)(?![\w-]|\.\d)")
_UNSPACED_LEGAL_FORM = re.compile(r"^株式会社|(?:股份)?有限(?:责任)?公司$|公司$|株式会社$|주식회사")
_LEGAL_FORM = re.compile(
    r"(?:[ ,_]+(?:& )?(?:inc|incorporated|corp|corporation|co|company|ltd|limited|llc|llp|plc|gmbh"
    r"|pty|(?-i:AG|S\.A|B\.V|N\.V))\.?)+$",
    re.IGNORECASE,
)
_MOST_WORDS = 60


class Name(NamedTuple):
    text: str
    words: tuple[str, ...]
    """Without a leading "the" or a legal form such as Inc."""
    letters: str
    """The words end to end."""
    numbers: tuple[str, ...]
    has_legal_form: bool

    @property
    def length(self) -> float:
        """In words. Two characters of an unspaced script count as one."""
        if self.letters.isascii():
            return len(self.words)
        return len(self.words) - len(IS_UNSPACED.findall(self.letters)) / 2

    @property
    def identifier(self) -> str | None:
        """A code such as GP-860, if the name has just one, at its start or in brackets."""
        found = list(_IDENTIFIER.finditer(self.text)) if self.numbers else []
        if len(found) != 1:
            return None
        before = self.text[: found[0].start()]
        return found[0][1].upper() if not before or before[-1] in "[(#" else None

    @property
    def is_inverted(self) -> bool:
        return not self.has_legal_form and bool(_INVERTED.fullmatch(self.text))

    @property
    def personal(self) -> tuple[str, ...]:
        """Given names and then the family name, or nothing if it cannot be a person's name."""
        if self.numbers or self.has_legal_form or not 2 <= len(self.words) <= 4:
            return ()
        if inverted := "," in self.text and _INVERTED.fullmatch(self.text):
            return tuple(words_in(f"{inverted[2]} {inverted[1]}"))
        return self.words if " " in self.text or "." in self.text else ()


def parse(text: str) -> Name:
    core = _LEGAL_FORM.sub("", text) if len(text) < 200 else text
    if not core.isascii():
        core = _UNSPACED_LEGAL_FORM.sub("", core)
    words = words_in(_HUMP.sub(" ", core or text))[:_MOST_WORDS] or [text.casefold()]
    if words[0] == "the" and len(words) > 1:
        del words[0]
    numbers = [w for w in words if w[0].isdigit() or (w[0] in "ivx" and _ROMAN.fullmatch(w))]
    if len(words) > 1 and words[-1] in ("i", "v", "x") and not text.endswith("."):
        numbers.append(words[-1])
    return Name(text, tuple(words), "".join(words), tuple(numbers), core != text)


def words_in(text: str) -> list[str]:
    """Without case, accents and punctuation, but for that of C++ and C#."""
    if "&" in text:
        text = unescape(text).replace("&", " and ")
    text = text.replace("'", "")
    if text.isascii():
        return _ASCII_WORD.findall(text.lower())
    bare = ACCENTS.sub("", unicodedata.normalize("NFKD", text).casefold())
    return _WORD.findall(unicodedata.normalize("NFC", bare).translate(_PLAIN))


def is_identifier(text: str) -> bool:
    return text.isupper() and bool(_IDENTIFIER.fullmatch(text))
