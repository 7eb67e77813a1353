"""What two entities' types say. Callers name types freely, so near synonyms are one type."""

from functools import lru_cache

from ripplegraph.infer.duplicates.names import parse
from ripplegraph.model.names import local_name

_FAMILIES = {
    "person": "people human user employee author customer contact individual developer engineer",
    "organization": "organisation org company business corporation firm vendor customer team",
    "place": "location city town country region",
    "software": "service microservice component module library package tool technology database "
    "framework application app system product project",
    "ticket": "issue task bug story epic feature",
    "document": "paper article publication book report",
}
_SAYS_NOTHING = frozenset(("entity", "thing", "node", "unknown", "other", "concept", "item"))


@lru_cache(maxsize=4096)
def families(kind: str | None) -> frozenset[str]:
    """Empty if the type says nothing."""
    name = kind and parse(local_name(kind))
    if not name or name.letters in _SAYS_NOTHING:
        return frozenset()
    head = name.words[-1]
    forms = {name.letters, head, head.removesuffix("s")}
    wider = {family for family, members in _FAMILIES.items() if forms & set(members.split())}
    return frozenset(forms | wider)


def differ(one: str | None, other: str | None) -> bool:
    first, second = families(one), families(other)
    return bool(first and second and first.isdisjoint(second))
