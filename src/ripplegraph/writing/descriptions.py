"""From what files say of an entity to its name, aliases, summary and properties, and back."""

from collections.abc import Iterable, Iterator
from typing import Any

from ripplegraph.model.literals import ALIAS, CLASS, NAME, SUMMARY, TYPE, Value
from ripplegraph.model.names import MAX_NAME_LENGTH, WELL_KNOWN_PREFIXES
from ripplegraph.store.entities import EntityRow

Atom = tuple[str, str]
"""One value of one field. A name is an alias here, and each item of a list stands alone."""


def spellings_of(*prefixed: str) -> dict[str, int]:
    """These terms, prefixed and spelt out, each with its place in the list."""
    places: dict[str, int] = {}
    for place, term in enumerate(prefixed):
        prefix, _, local = term.partition(":")
        iri = WELL_KNOWN_PREFIXES[prefix] + local
        places |= dict.fromkeys((term, iri, iri.replace("https:", "http:")), place)
    return places


_NAMES = {NAME: -1} | spellings_of("skos:prefLabel", "rdfs:label", "schema:name", "foaf:name")
_ALIASES = {ALIAS: 0} | _NAMES | spellings_of("skos:altLabel", "schema:alternateName")
_SUMMARIES = {SUMMARY: -1} | spellings_of("rdfs:comment", "schema:description", "skos:definition")
_NOT_PROPERTIES = {SUMMARY, TYPE, CLASS}
_VAGUE_CLASSES = {"Thing", "NamedIndividual", "Resource"}


def described(row: EntityRow, values: list[Value]) -> EntityRow:
    """The entity with what a file adds to it. An import overwrites nothing."""
    labels: list[str] = []
    by_key: dict[str, list[Any]] = {}
    for each in values:
        if _is_label(each):
            labels.append(each.given.strip())
        elif each.key not in _NOT_PROPERTIES:
            by_key.setdefault(each.key, []).append(each.plain)
    properties = row.property_map
    for key, given in by_key.items():
        properties[key] = _united([properties[key], *given] if key in properties else given)
    row = row._replace(
        name=row.name or name_in(values),
        type=row.type or _type_in(values),
        summary=row.summary or _preferred(values, _SUMMARIES, None),
    )
    return row.with_values(sorted(labels), properties)


def name_in(values: list[Value]) -> str | None:
    return _preferred(values, _NAMES, MAX_NAME_LENGTH)


def values_of(row: EntityRow) -> list[Value]:
    fields = [(NAME, row.name), (TYPE, row.type), (SUMMARY, row.summary)]
    fields += [(ALIAS, alias) for alias in row.alias_list]
    own = [Value(key, value) for key, value in fields if value]
    return own + [Value(key, value) for key, value in row.property_map.items()]


def atoms(values: Iterable[Value]) -> set[Atom]:
    return {atom for each in values for atom in _atoms(each)}


def without(row: EntityRow, gone: set[Atom]) -> EntityRow:
    properties = {}
    for key, value in row.property_map.items():
        kept = [item for item in _items(value) if (key, repr(item)) not in gone]
        if len(kept) == len(_items(value)):
            properties[key] = value
        elif kept:
            properties[key] = kept[0] if len(kept) == 1 else kept
    return row._replace(
        name=None if (ALIAS, row.name) in gone else row.name,
        type=None if (TYPE, row.type) in gone else row.type,
        summary=None if (SUMMARY, row.summary) in gone else row.summary,
        aliases=None,
    ).with_values([each for each in row.alias_list if (ALIAS, each) not in gone], properties)


def _atoms(value: Value) -> Iterator[Atom]:
    if _is_label(value):
        yield ALIAS, value.given.strip()
        return
    if value.key in (TYPE, CLASS):
        yield TYPE, value.given
    if value.key in _SUMMARIES and _is_text(value, None):
        yield SUMMARY, value.given.strip()
    if value.key not in _NOT_PROPERTIES:
        yield from ((value.key, repr(item)) for item in _items(value.plain))


def _type_in(values: list[Value]) -> str | None:
    """One given outright, or of several classes the first by name that says most."""
    choices = [
        (each.key == CLASS, each.given in _VAGUE_CLASSES, each.given)
        for each in values
        if each.key in (TYPE, CLASS)
    ]
    return str(min(choices)[2]) if choices else None


def _preferred(values: list[Value], keys: dict[str, int], longest: int | None) -> str | None:
    """English or untagged text first. The order in the file plays no part."""
    choices = [
        ((each.language or "en")[:2] != "en", keys[each.key], each.given.strip())
        for each in values
        if each.key in keys and _is_text(each, longest)
    ]
    return str(min(choices)[2]) if choices else None


def _is_label(value: Value) -> bool:
    return value.key in _ALIASES and _is_text(value, MAX_NAME_LENGTH)


def _is_text(value: Value, longest: int | None) -> bool:
    text = value.plain
    is_storable = isinstance(text, str) and bool(text.strip()) and "\0" not in text
    return is_storable and (longest is None or len(text) <= longest)


def _items(value: Any) -> list[Any]:
    return value if isinstance(value, list) and value else [value]


def _united(values: list[Any]) -> Any:
    # By their text, because Python holds True equal to 1 and cannot hash a list.
    if len({repr(each) for each in values}) == 1:
        return values[0]
    return list({repr(item): item for each in values for item in _items(each)}.values())
