"""From a file's literals to an entity's name, aliases, summary and properties."""

from typing import Any

from ripplegraph.formats.records import Literal
from ripplegraph.model.names import MAX_NAME_LENGTH, WELL_KNOWN_PREFIXES
from ripplegraph.store.entities import EntityRow


def spellings_of(*prefixed: str) -> dict[str, int]:
    """These terms, prefixed and spelt out, each with its place in the list."""
    places: dict[str, int] = {}
    for place, term in enumerate(prefixed):
        prefix, _, local = term.partition(":")
        iri = WELL_KNOWN_PREFIXES[prefix] + local
        places |= dict.fromkeys((term, iri, iri.replace("https:", "http:")), place)
    return places


_NAMES = spellings_of("skos:prefLabel", "rdfs:label", "schema:name", "foaf:name")
_ALIASES = _NAMES | spellings_of("skos:altLabel", "schema:alternateName")
_SUMMARIES = spellings_of("rdfs:comment", "schema:description", "skos:definition")


def described(row: EntityRow, literals: list[Literal], entity_type: str | None) -> EntityRow:
    """The entity with what a file adds to it. An import overwrites nothing."""
    if not literals:
        return row._replace(type=row.type or entity_type)
    labels: list[str] = []
    values: dict[str, list[Any]] = {}
    for literal in literals:
        if literal.key in _ALIASES and _is_text(literal, MAX_NAME_LENGTH):
            labels.append(literal.value.strip())
        else:
            values.setdefault(literal.key, []).append(literal.value)
    properties = row.property_map
    properties |= {key: _united(properties.get(key), each) for key, each in values.items()}
    row = row._replace(
        name=row.name or name_in(literals),
        type=row.type or entity_type,
        summary=row.summary or _preferred(literals, _SUMMARIES, None),
    )
    return row.with_values(sorted(labels), properties)


def name_in(literals: list[Literal]) -> str | None:
    return _preferred(literals, _NAMES, MAX_NAME_LENGTH)


def _preferred(literals: list[Literal], keys: dict[str, int], longest: int | None) -> str | None:
    """English or untagged text first. The order in the file plays no part."""
    choices = [
        ((each.language or "en")[:2] != "en", keys[each.key], each.value.strip())
        for each in literals
        if each.key in keys and _is_text(each, longest)
    ]
    return min(choices)[2] if choices else None


def _is_text(literal: Literal, longest: int | None) -> bool:
    text = literal.value
    is_storable = isinstance(text, str) and bool(text.strip()) and "\0" not in text
    return is_storable and (longest is None or len(text) <= longest)


def _united(known: Any, values: list[Any]) -> Any:
    known = [] if known is None else known if isinstance(known, list) else [known]
    # By their text, because Python holds True equal to 1 and cannot hash a list.
    united = list({repr(each): each for each in known + values}.values())
    return united[0] if len(united) == 1 else united
