"""The words that keyword search matches, in any script."""

import re
import threading
import unicodedata
from functools import lru_cache
from itertools import pairwise
from typing import Any

UNSPACED = (
    "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af"
    "\U00020000-\U000323af"
)
# Python counts no combining mark as a letter, which would cut Hindi words apart.
_MARKS = "\u0900-\u0963\u0966-\u0dff"
_WORD = rf"(?:[^\W_{UNSPACED}]|[{_MARKS}])+"
_PIECE = re.compile(rf"[{UNSPACED}]+|{_WORD}(?:[-./:\\_@'’]+{_WORD})*[+#]*")
_PART = re.compile(_WORD)
IS_UNSPACED = re.compile(f"[{UNSPACED}]")
_IDENTIFIER = re.compile(r"[^\W\d].*\d|\d[^\W\d]\w*\d|\w[./:\\_@]+\w|[+#]$")
_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])")
ACCENTS = re.compile("[\u0300-\u036f\u0591-\u05c7\u064b-\u065f]")
# Unicode does not take these apart into a letter and an accent.
_STROKED = str.maketrans("øØłŁđĐħĦı", "oOlLdDhHi")
_LONGEST_WORD = 100
STOP_WORDS = frozenset(
    re.findall(
        r"[\w']+",
        "a about am an and are as at be been being but by could did do does for from had has have "
        "he her his how i i'm i've if in into is it its me my not of on or our she should so than "
        "that the their them then there these they this those to us was we were what when where "
        "which who whom why with would you your",
    )
)
_ALSO_ACRONYMS = ("IT", "US", "WHO")

_stemmers = threading.local()


def words(text: str) -> list[str]:
    """Stems without case or accents. An identifier such as GP-86 or C++ also counts whole."""
    return [word for piece in pieces(text) for word in words_of(piece)]


def query_words(text: str) -> list[str]:
    return list(dict.fromkeys(word for piece in telling_pieces(text) for word in words_of(piece)))


def telling_pieces(text: str) -> list[str]:
    """Without words such as "the", unless there are no others."""
    found = pieces(text)
    return [piece for piece in found if is_telling(piece)] or found


def is_telling(piece: str) -> bool:
    bare = piece.lower().replace("’", "'").removesuffix("'s")
    return bare not in STOP_WORDS or piece in _ALSO_ACRONYMS


def is_identifier(piece: str) -> bool:
    """Such as GP-86, a/b.py or C++, which is meant letter for letter."""
    return bool(_IDENTIFIER.search(piece[: 2 * _LONGEST_WORD]))


def pieces(text: str) -> list[str]:
    """Words and identifiers as they are written, but for accents."""
    if not text.isascii():
        text = unicodedata.normalize("NFC", ACCENTS.sub("", unicodedata.normalize("NFKD", text)))
        text = text.translate(_STROKED)
    return _PIECE.findall(text)


def words_of(piece: str) -> tuple[str, ...]:
    """Its parts, and last the whole."""
    if piece.isdigit():
        return (piece[:_LONGEST_WORD],)
    if not piece.isascii() and IS_UNSPACED.match(piece):
        return (*piece, *map("".join, pairwise(piece)))
    return _remembered_stems(piece) if len(piece) <= _LONGEST_WORD else _stems(piece)


def _stems(piece: str) -> tuple[str, ...]:
    piece = piece.replace("’", "'").removesuffix("'s")
    parts = [part.casefold() for part in _PART.findall(_HUMP.sub(" ", piece))]
    whole = piece.casefold()
    found = parts if parts == [whole] else [*parts, whole]
    return tuple(_stemmer().stemWords([word[:_LONGEST_WORD] for word in found]))


_remembered_stems = lru_cache(maxsize=100_000)(_stems)


def _stemmer() -> Any:
    """One for each thread, since a stemmer keeps state."""
    if not hasattr(_stemmers, "english"):
        import Stemmer

        _stemmers.english = Stemmer.Stemmer("english", 0)
    return _stemmers.english
