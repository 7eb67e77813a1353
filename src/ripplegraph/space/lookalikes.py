"""Entities whose names are close to a given one. They are only ever pointed out, never used."""

import re
from collections.abc import Iterable
from string import ascii_lowercase

from ripplegraph.model.entities import EntityRow
from ripplegraph.model.names import fold
from ripplegraph.store import entities
from ripplegraph.store.transaction import Transaction

_COMPARE_ALL_UP_TO = 200_000
_SHOWN = 5
_SEPARATORS = str.maketrans("", "", " .,'-")


def nearest(tx: Transaction, name: str) -> list[EntityRow]:
    """What someone who asked for a name that does not exist may have meant."""
    wanted = fold(name)
    forms = {wanted, wanted.rpartition(":")[2] or wanted}
    if tx.head.entities <= _COMPARE_ALL_UP_TO:
        candidates = entities.all_spellings(tx)
    else:
        candidates = entities.spellings_around(tx, wanted, 500)
        candidates += [each for each, _ in entities.spelt(tx, [*forms, *one_slip_from(wanted)])]
    close = closest(wanted, candidates, cutoff=70)
    containing = [each for each in candidates if wanted in each and f" {wanted} " in f" {each} "]
    ranked = [*forms, *closest(wanted, close, cutoff=85), *sorted(containing, key=len)[:3], *close]
    return _owners(tx, ranked)[:_SHOWN]


def near_identical(tx: Transaction, entity: EntityRow) -> list[EntityRow]:
    """Other entities that may be the same thing: a slip away, or the name with more or fewer words.

    Names that differ in their digits (Room 101, Room 102) are meant to differ.
    """
    own = fold(entity.label)
    words = own.split(" ")
    beginnings = [" ".join(words[:count]) for count in range(1, min(len(words), 8))]
    around = entities.spellings_around(tx, own, 500 if tx.head.entities <= 500 else 16)
    slips = [each for each in closest(own, around, cutoff=85) if _is_slip(each, own)]
    letters = own.translate(_SEPARATORS)
    same_letters = [e for e in around if e[0] == own[0] and e.translate(_SEPARATORS) == letters]
    longer = [each for each in around if each.startswith(own + " ")]
    found = _owners(tx, [*slips, *same_letters, *longer[:_SHOWN], *reversed(beginnings)])
    return [row for row in found if row.num != entity.num][:_SHOWN]


def closest(word: str, choices: Iterable[str], cutoff: int = 60) -> list[str]:
    from rapidfuzz import fuzz, process

    found = process.extract(word, choices, scorer=fuzz.ratio, limit=_SHOWN + 1, score_cutoff=cutoff)
    return [choice for choice, *_ in found]


def _owners(tx: Transaction, spellings: list[str]) -> list[EntityRow]:
    place = {spelling: rank for rank, spelling in reversed(list(enumerate(spellings)))}
    rows = entities.by_spelling(tx, list(place))
    return sorted(
        rows, key=lambda row: (min(place.get(s, len(spellings)) for s in row.spellings), row.id)
    )


def one_slip_from(name: str) -> Iterable[str]:
    for at in range(min(len(name), 40)):
        before, after = name[:at], name[at + 1 :]
        yield before + after
        yield before + after[:1] + name[at] + after[1:]
        for letter in ascii_lowercase:
            yield before + letter + after
            yield before + letter + name[at:]


def _is_slip(one: str, other: str) -> bool:
    from rapidfuzz.distance import OSA

    shorter, longer = sorted((one, other), key=len)
    allowed = 3 if longer.startswith(shorter) else 1 + len(shorter) // 16
    same_digits = re.findall(r"\d+", one) == re.findall(r"\d+", other)
    return same_digits and OSA.distance(one, other) <= allowed
