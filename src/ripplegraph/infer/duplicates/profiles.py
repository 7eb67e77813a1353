"""What is compared of an entity, and which entities are."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any

from ripplegraph.infer.duplicates.names import Name, is_identifier, parse, words_in
from ripplegraph.model.arrays import batches
from ripplegraph.model.entities import EntityRow
from ripplegraph.model.names import AUTO_PREFIX, fold, local_name
from ripplegraph.model.words import STOP_WORDS
from ripplegraph.store import entities
from ripplegraph.store.transaction import Transaction

SUMMARY = ""
"""The summary's key among the properties."""
_BATCH = 20_000
_MOST_ALIASES = 20
_LONGEST_VALUE = 2000


def is_considered(row: EntityRow) -> bool:
    return not row.is_tag and row.merged_into is None


def rows_of(tx: Transaction, nums: Sequence[int]) -> Iterator[EntityRow]:
    for batch in batches(nums, _BATCH):
        found = entities.by_num(tx, batch)
        yield from (row for _, row in sorted(found.items()) if is_considered(row))


def names_of(row: EntityRow) -> list[Name]:
    """Its name first."""
    texts = [row.label, *row.alias_list[:_MOST_ALIASES]]
    if row.name and is_identifier(row.id):
        texts.append(row.id)
    return [parse(text) for text in dict.fromkeys(texts)]


def details_of(row: EntityRow) -> dict[str, frozenset[str]]:
    """The terms of each property and of the summary."""
    properties = row.property_map.items()
    found = {fold(key): frozenset(_terms(each)) for key, each in properties if each != row.summary}
    if row.summary:
        found[SUMMARY] = frozenset(words_in(row.summary[:_LONGEST_VALUE])) - STOP_WORDS
    return {key: terms for key, terms in found.items() if terms}


class Profile:
    def __init__(self, row: EntityRow) -> None:
        self.row = row
        self.names = names_of(row)

    @cached_property
    def details(self) -> dict[str, frozenset[str]]:
        """Without what only repeats the name."""
        own = frozenset(self.names[0].words)
        found = details_of(self.row)
        if SUMMARY in found:
            found[SUMMARY] -= own
        return {key: terms for key, terms in found.items() if not terms <= own}

    @cached_property
    def is_record(self) -> bool:
        """Whether the caller tells it from its namesakes by an id that is not just its name."""
        row = self.row
        if not row.name or row.id.startswith(AUTO_PREFIX):
            return False
        return fold(local_name(row.id)) != fold(row.name)


def _terms(value: Any) -> list[str]:
    if isinstance(value, dict | list):
        parts = value.values() if isinstance(value, dict) else value[:200]
        return [term for part in parts for term in _terms(part)]
    if value is None:
        return []
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    text = str(value)[:_LONGEST_VALUE].strip()
    words = words_in(text)
    if isinstance(value, int | float):
        return [text.lower()]
    if words and all(word.isdigit() for word in words):
        # Each beginning, so that 1999 lies within 1999-03-04 and 1999-04-03 does not.
        return ["-".join(words[:count]) for count in range(1, min(len(words), 8) + 1)]
    if text.isascii() and " " not in text and "," not in text:
        # An address or a code agrees only as a whole.
        return ["".join(words)] if words else []
    return [word for word in words if word not in STOP_WORDS] or words
