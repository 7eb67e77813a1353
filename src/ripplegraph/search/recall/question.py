"""What a query asks for: its words and terms, the times that it names, and its manner."""

import re
from itertools import pairwise

import numpy as np

from ripplegraph.model import terms
from ripplegraph.model.manner import addresses_listener, wanted_by
from ripplegraph.model.periods import MONTH, WEEKDAYS, periods_in
from ripplegraph.model.words import is_identifier, telling_pieces

_MOST_WORDS = 200
_PART_OF_DATE = re.compile(
    rf"\d[\d./-]*(?:st|nd|rd|th)?|{MONTH}|{'|'.join(WEEKDAYS)}|yesterday|today|last|past|ago"
    r"|(?:day|week|month|year)s?|weekend|happen(?:ed)?",
    re.IGNORECASE,
)
"""With "happened", since "what happened in May" asks for nothing but the time."""


class Question:
    def __init__(self, text: str, asked_at: int) -> None:
        self.text = text
        self.periods = periods_in(text, asked_at)
        self.wanted_manner = wanted_by(text)
        self.addresses_listener = addresses_listener(text)

        written = telling_pieces(text)[:_MOST_WORDS]
        by_whole = {terms.word_terms(piece)[-1]: piece for piece in written}
        self.words = list(by_whole.values())
        parts = [terms.word_terms(word) for word in self.words]
        authors = [terms.author_term(whole) for whole in by_whole]
        pairs = [terms.phrase_terms(" ".join(each))[-1] for each in pairwise(written)]
        self.terms = np.array(sorted({*authors, *pairs}.union(*parts)), np.int64)
        """Distinct and in order."""
        self.is_pair = self.terms & terms.KIND == terms.PAIR
        self.wholes = self.terms.searchsorted(np.array(list(by_whole), np.int64))
        """For each word, the position of the term for all of it."""
        self.authors = self.terms.searchsorted(np.array(authors, np.int64))
        """For each word, the position of the term for an author of that name."""

        self.shares = np.zeros((len(self.terms), len(self.words)), np.float32)
        """How much of each word each term is."""
        places = {term: at for at, term in enumerate(self.terms.tolist())}
        for word, own in enumerate(parts):
            for term in own:
                self.shares[places[term], word] += 1 / len(own)

        is_date = [bool(self.periods and _PART_OF_DATE.fullmatch(each)) for each in self.words]
        self.is_date = np.array(is_date, bool)
        self.is_identifier = np.array([*map(is_identifier, self.words)], bool) & ~self.is_date
