"""What a relation says about the entities at its two ends."""

from functools import lru_cache

from ripplegraph.research.nouns import of_type, type_in_words
from ripplegraph.research.shapes import CODE, OTHER, TECHNICAL, WEB, Modality

Ends = tuple[Modality | None, Modality | None]
"""For the source and the target."""

_PHRASES: dict[Ends, str] = {
    (WEB, WEB): """born_in died_in lives_in lived_in citizen_of nationality married_to knows
        works_at worked_at works_for worked_for works_with employs employed studied_at
        graduated_from educated_at alumni_of affiliated_to affiliated_with plays_for played_for
        member_of reports_to supervised advised advisor academic_advisor collaborated_with
        collaborates_with founded located_in based_in headquartered_in capital neighbor borders
        deals_with leader_of politician_of subsidiary_of parent_organization""",
    (WEB, OTHER): """acted_in starred_in directed edited wrote_music_for won won_prize gender
        participated_in profession speaks official_language currency exports""",
    (WEB, None): """created invented designed developed develops wrote authored built maintains
        works_on worked_on owns leads manages attended studies researches proposed discovered
        interested_in known_for""",
    (OTHER, WEB): "happened_in took_place_in",
    (None, WEB): "assigned_to built_at developed_at",
    (CODE, TECHNICAL): "implements implemented implementation_of",
    (CODE, CODE): "written_in implemented_in programming_language fork_of depends_on",
    (TECHNICAL, None): "time_complexity solves",
    (None, TECHNICAL): "proved",
}
_ENDS = {phrase: ends for ends, phrases in _PHRASES.items() for phrase in phrases.split()}
_MAKING = frozenset(("invented", "designed", "developed", "implemented"))
_AUXILIARIES = ("is", "was", "has", "had", "are")

_INSTANCE_OF = frozenset(("type", "a", "isa", "is_a", "an", "instance_of", "instanceof", "p31"))
_SUBCLASS_OF = frozenset(
    ("subclass_of", "sub_class_of", "subclassof", "kind_of", "type_of", "p279")
)


@lru_cache(maxsize=4096)
def phrase_of(relation: str) -> str:
    """`won_prize` for `yago:hasWonPrize`."""
    return "_".join(_words(relation))


def leads_to_class(relation: str) -> bool:
    phrase = phrase_of(relation)
    return phrase in _INSTANCE_OF or phrase in _SUBCLASS_OF


@lru_cache(maxsize=4096)
def is_made(relation: str, is_target: bool) -> bool:
    """Whether the entity at that end is something that was engineered."""
    words = _words(relation)
    return words[0] in _MAKING and words[1:] == ([] if is_target else ["by"])


@lru_cache(maxsize=4096)
def ends_of(relation: str) -> Ends:
    if relation.startswith("/") and len(parts := relation.split("/")) > 3:
        # Freebase's form: /domain/type of the source/.../property.
        return _only(parts[2]), ends_of(parts[-1] or "_")[1]
    words = _words(relation)
    if ends := _ENDS.get("_".join(words)):
        return ends
    if words[-1] == "by":
        return _ENDS.get("_".join(words[:-1]), (None, None))[::-1]
    if words[-1] == "of":
        return _only(" ".join(words[:-1])), None
    # A relation that is a noun names its target: `director`, `has_genre`.
    is_verb = len(words) == 1 and words[0].endswith("s")
    return None, None if is_verb else _only(" ".join(words))


def _words(relation: str) -> list[str]:
    words = type_in_words(relation).split() or [relation]
    return words[1:] if words[0] in _AUXILIARIES and len(words) > 1 else words


def _only(noun: str) -> Modality | None:
    options = of_type(noun) if noun else ()
    return options[0] if len(options) == 1 else None
