"""What two names alone say about being one thing's."""

from typing import NamedTuple

from rapidfuzz.distance import OSA

from ripplegraph.infer.duplicates.names import Name
from ripplegraph.infer.duplicates.rarity import Rarity
from ripplegraph.model.names import fold
from ripplegraph.model.words import STOP_WORDS

SAME = 3.0
SHORTEST_WITH_SLIP = 7
SHORTEST_CLIPPED = 7
_SHORTEST_WORD_WITH_SLIP = 5
_ESTABLISHED = 3
"""A word in this many names is no slip, unless the other is far more common."""
_DIRECTED = frozenset(("to", "from", "vs", "v", "over", "of", "in", "on", "for"))


class Likeness(NamedTuple):
    odds: float
    reason: str
    is_vague: tuple[bool, bool] = (False, False)
    """For each name, whether it could as well stand for something else: A. Lovelace."""
    identifier: str | None = None


def compare(one: Name, other: Name, rarity: Rarity, *, are_people: bool) -> Likeness | None:
    if one.letters == other.letters:
        return _same_letters(one, other)
    if (identifier := one.identifier) and identifier == other.identifier:
        is_bare = [name.text.upper() == identifier for name in (one, other)]
        reason = f"Both names carry the identifier {identifier}."
        odds = 2.2 if any(is_bare) else 0.4
        found = Likeness(odds, reason, (is_bare[0], is_bare[1]), identifier)
        overlap = _overlap(one, other, rarity)
        return overlap if overlap and overlap.odds > odds else found
    if one.numbers != other.numbers:
        fewer, more = sorted((one.numbers, other.numbers), key=len)
        return _overlap(one, other, rarity) if set(fewer) < set(more) else None
    return (
        _reordered(one, other)
        or _initialled(one, other, are_people)
        or _slip(one, other, rarity)
        or _overlap(one, other, rarity)
    )


def _same_letters(one: Name, other: Name) -> Likeness | None:
    if fold(one.text) == fold(other.text):
        return Likeness(SAME, "They have the same name.")
    if _digits(one) != _digits(other):
        return None
    if one.has_legal_form or other.has_legal_form:
        odds = 2.2 if one.has_legal_form == other.has_legal_form else 1.2
        return Likeness(odds, "The names are the same but for a legal form such as Inc.")
    if len(one.letters) < 3 and one.letters.isascii():
        return Likeness(-0.5, "The names have the same few letters.")
    return Likeness(SAME - 0.2, "The names differ only in spacing, punctuation or accents.")


def _digits(name: Name) -> list[str]:
    return [number for number in name.numbers if number[0].isdigit()]


def _reordered(one: Name, other: Name) -> Likeness | None:
    if one.has_legal_form or other.has_legal_form or sorted(one.words) != sorted(other.words):
        return None
    reason = "The names have the same words in another order."
    if one.is_inverted != other.is_inverted:
        return Likeness(2.2, reason)
    # In an unspaced script the words are single characters, whose order makes the meaning.
    order_matters = one.length < len(one.words) or _DIRECTED.intersection(one.words)
    return Likeness(-1.0 if order_matters and one.length < 6 else 0.7, reason)


def _initialled(one: Name, other: Name, are_people: bool) -> Likeness | None:
    first, second = one.personal, other.personal
    if not first or not second or first[-1] != second[-1] or len(first[-1]) < 2:
        return None
    texts = (one.text, other.text)
    if not are_people and not (
        any(". " in f"{t} " for t in texts) and all(map(str.istitle, texts))
    ):
        return None
    given = list(zip(first[:-1], second[:-1], strict=False))
    if not all(a == b or a == b[0] or b == a[0] for a, b in given):
        return None
    extra = max(first, second, key=len)[len(given) : -1]
    if not first[0].isascii() and one.length < len(one.words):
        return None
    if all(a == b for a, b in given) and not (are_people or all(len(w) == 1 for w in extra)):
        return None
    is_shorter = len(one.letters) < len(other.letters)
    fewer, more = sorted((first, second), key=len)
    if extra and len(fewer[0]) > len(more[0]):
        return None
    reason = "One name shortens or leaves out a given name of the other."
    return Likeness(0.8, reason, (is_shorter, not is_shorter))


def _slip(one: Name, other: Name, rarity: Rarity) -> Likeness | None:
    short, long = sorted((one.letters, other.letters), key=len)
    if len(short) < SHORTEST_WITH_SLIP or short[-1] in "+#" or long[-1] in "+#":
        return None
    if OSA.distance(short, long, score_cutoff=1) > 1:
        is_clipped = long.startswith(short) and len(long) - len(short) == 2
        if is_clipped and all(name.text.isalpha() for name in (one, other)):
            return Likeness(0.3, "One name is the other without its last letters.")
        return None
    own = [word for word in one.words if word not in other.words]
    others = [word for word in other.words if word not in one.words]
    if not own or not others:
        return None
    a, b = "".join(own), "".join(others)
    is_long = min(one.length, other.length) >= 5
    if max(len(a), len(b)) < (3 if is_long else _SHORTEST_WORD_WITH_SLIP):
        return None
    if a + "s" == b or b + "s" == a:
        return Likeness(2.0 if is_long else 0.6, "The names differ only by a final s.")
    uses = [rarity.counts.get(word, 0) for word in (*own, *others)]
    are_words = min(uses) >= max(_ESTABLISHED, max(uses) / 20)
    is_doubtful = are_words or (a[0] != b[0] and not is_long)
    odds = -1.0 if is_doubtful else min(0.3 + 0.1 * (len(short) - SHORTEST_WITH_SLIP), 2.2)
    if len(a) == len(b) and sorted(a) != sorted(b):
        # One letter for another often makes another real name: Nanjing and Nanning.
        odds -= 0.45
    return Likeness(odds, "The names are one letter apart.")


def _overlap(one: Name, other: Name, rarity: Rarity) -> Likeness | None:
    """Words that only one name has may be a subtitle. Words swapped for others rarely are."""
    first, second = set(one.words), set(other.words)
    shared = rarity.total(first & second)
    if not shared:
        return None
    own, others = sorted(first - second - STOP_WORDS), sorted(second - first - STOP_WORDS)
    length = min(one.length, other.length)
    if length >= 4:
        own, others = _unexplained(own, others, other), _unexplained(others, own, one)
    less, more = sorted((rarity.total(own), rarity.total(others)))
    if less > shared:
        return None
    odds = 0.5 * min(length, 7) - 2.5 - 5 * more / (shared + more) - 10 * less / (shared + less)
    odds -= 1.0 if less else 0.0
    if length < 4:
        odds = min(odds, -1.0)
    if less or not more:
        return Likeness(odds, "The names have most of their words in common.", (True, True))
    return Likeness(odds, "One name is the other with more words.", (True, True))


def _unexplained(words: list[str], others: list[str], name: Name) -> list[str]:
    """Without those that the other name has misspelt, or spaced in another way."""
    return [
        word
        for word in words
        if len(word) < 4
        or word[0].isdigit()
        or not (
            word in name.letters
            or any(OSA.distance(word, each) <= 1 + len(word) // 9 for each in others)
        )
    ]
