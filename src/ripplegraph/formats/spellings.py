"""How files head the parts of a fact, and how they write a confidence."""

import re

from ripplegraph.model.arguments import CONFIDENCE_WORDS
from ripplegraph.model.errors import InvalidInputError

DEFAULT_RELATION = "related_to"
RELATION = (
    *("relation", "predicate", "relationship", "relationtype", "relationshiptype", "edgetype"),
    *("rel", "verb", "pred"),
)
_LONGEST = 500


def key_of(name: str) -> str:
    """Without case, spaces and punctuation."""
    return re.sub(r"[\W_]", "", name[:_LONGEST]).lower()


def confidence(cell: str) -> float:
    try:
        number = CONFIDENCE_WORDS.get(cell.lower()) or float(cell.rstrip("%").replace(",", "."))
    except ValueError:
        number = -1
    number = round(number / 100, 12) if cell.endswith("%") else number
    if not 0 <= number <= 1:
        raise InvalidInputError(f"{cell[:60]!r} is not a confidence: 0 to 1, low, medium or high.")
    return number
