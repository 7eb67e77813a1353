"""Terms: what a passage is indexed under, as 63-bit hashes.

They are its words, each two telling words in a row, and its author, thread and links. The lowest
bits of a term tell its kind, and those of an occurrence also how it stood in the text.
"""

import hashlib
import re
from functools import lru_cache

from ripplegraph.model.words import is_telling, pieces, words_of

CAPITALISED = 1
IN_SUBJECT = 2
"""In the title or, without one, in the few words that open the text."""
MARKS = CAPITALISED | IN_SUBJECT

WORD, PAIR, LINK, LABEL = 0, 4, 8, 12
"""Labels are authors, threads, automatic tags and stop words: all that ties no two passages."""
KIND = 12

_HASH = 2**63 - 16
_MIXER = 0x9E3779B97F4A7C15
_QUALIFIER = re.compile(r"(?<=\S)\s*\([^()]*\)$")
_AFTER_SUBJECT = re.compile(r"[(,:\n]|\.\s| (?:is|was|are|were) ")
_LONGEST_SUBJECT = 6


def occurrences(text: str) -> list[int]:
    """Of words and pairs, in order."""
    found: list[int] = []
    previous = 0
    for piece in pieces(text):
        own, last = _of_piece(piece)
        found += own
        if last:
            if previous:
                mixed = (previous >> 4) * _MIXER + (last >> 4)
                found.append(mixed << 4 & _HASH | PAIR | previous & last & CAPITALISED)
            previous = last
    return found


def subject_terms(title: str | None, text: str) -> list[int]:
    """Of what a text is about: "Mercury" for "Mercury (planet)" or "Mercury is a planet"."""
    lead = _QUALIFIER.sub("", title) if title else _AFTER_SUBJECT.split(text[:100], 1)[0]
    telling = [piece for piece in pieces(lead) if is_telling(piece)]
    if not title and len(telling) > _LONGEST_SUBJECT:
        return []
    return [each & ~MARKS for each in occurrences(" ".join(telling))]


def word_terms(piece: str) -> list[int]:
    """Of its parts, and last of the whole."""
    return [each & ~MARKS for each in _of_piece(piece)[0]]


def phrase_terms(name: str) -> list[int]:
    """A text that holds the name has all of these."""
    found = [each & ~MARKS for each in occurrences(name)]
    return list(dict.fromkeys(found))


def link_term(entity: int, *, is_automatic: bool = False) -> int:
    """An automatic tag is a mere label: it filters, but no memory is ranked by its own."""
    return (entity + 1) * _MIXER << 4 & _HASH | (LABEL if is_automatic else LINK)


def author_term(word: int) -> int:
    return word * _MIXER & _HASH | LABEL


def thread_term(thread: str) -> int:
    return _hashed(f"thread {thread}") | LABEL


@lru_cache(maxsize=200_000)
def _of_piece(piece: str) -> tuple[tuple[int, ...], int]:
    """Its occurrences, and the one that pairs with its neighbours: 0 if it is a stop word."""
    tells = is_telling(piece)
    mark = CAPITALISED if tells and piece[0].isupper() else 0
    own = tuple(_hashed(word) | mark | (0 if tells else LABEL) for word in words_of(piece))
    return own, own[-1] if own and tells else 0


def _hashed(text: str) -> int:
    digest = hashlib.blake2b(text.encode(errors="surrogatepass"), digest_size=8).digest()
    return int.from_bytes(digest) & _HASH
