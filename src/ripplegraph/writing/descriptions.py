"""From what files say of an entity to its name, aliases, summary and properties, and back."""

import math
from collections.abc import Iterable, Iterator
from typing import Any

from pydantic_core import to_json

from ripplegraph.model.entities import EntityRow
from ripplegraph.model.literals import (
    ALIAS,
    ALIASES,
    CLASS,
    COMMENT,
    NAME,
    NAMES,
    SUMMARIES,
    SUMMARY,
    TYPE,
    Value,
    literal_value,
)
from ripplegraph.model.names import MAX_NAME_LENGTH, name_from_id

Atom = tuple[str, str]
"""One value of one field. A name is an alias here, and each item of a list stands alone."""
_Choice = tuple[bool, int, str]
"""The least is preferred, and the text settles a tie."""
_Read = tuple[str | None, str | None, str | None, set[str], dict[str, list[Any]]]
"""The name, the type, the summary, every label, and the values of each property."""

_NOT_PROPERTIES = {SUMMARY, TYPE, CLASS}
_MEANINGFUL = {*ALIASES, *SUMMARIES, TYPE, CLASS}
_VAGUE_CLASSES = {"Thing", "NamedIndividual", "Resource"}


def described(row: EntityRow, values: list[Value]) -> EntityRow:
    """The entity with what a file adds to it. An import overwrites nothing."""
    name, kind, summary, labels, by_key = _read(values)
    name, aliases, properties = row.name or name, row.aliases, row.properties
    if labels := labels and labels - {name or name_from_id(row.id), *row.alias_list}:
        aliases = to_json(row.alias_list + sorted(labels)).decode()
    if by_key:
        had = row.property_map
        now = had | {
            key: _united([had[key], *given] if key in had else given)
            for key, given in by_key.items()
        }
        if not had or repr(now) != repr(had):
            properties = to_json(now).decode()
    fields = name, row.type or kind, row.summary or summary, aliases, properties
    return EntityRow._make(row[:2] + fields + row[7:])


def name_in(values: list[Value]) -> str | None:
    return _read(values)[0]


def once_each(values: list[Value]) -> list[Value]:
    try:
        if len(values) < 2 or len(set(values)) == len(values):
            return values
    except TypeError:
        pass
    return list({repr(each): each for each in values}.values())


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


def as_told(row: EntityRow, told: list[tuple[Value, str]]) -> list[tuple[Value, str | None]]:
    """Values that would describe the entity as it is now. Those that files gave, and that still
    hold, come as they were given and with their contexts."""
    if not told:
        return [(each, None) for each in values_of(row)]
    holding = atoms(values_of(row)) | {(ALIAS, row.label)}
    kept: list[tuple[Value, str | None]] = []
    for value, context in told:
        # A comment holds as a property, whether or not it is the one that became the summary.
        own = {atom for atom in _atoms(value) if atom[0] != SUMMARY or value.key == SUMMARY}
        if value.key != CLASS and own <= holding:
            is_alias = value.key == NAME and value.given != row.name
            kept.append((value._replace(key=ALIAS) if is_alias else value, context))
    values = [value for value, _ in kept]
    # A class is told by a fact.
    name, kind, summary, labels, _ = _read(values + [v for v, _ in told if v.key == CLASS])
    rest = row._replace(
        name=None if row.name == name else row.label,
        type=None if row.type == kind else row.type,
        summary=None if row.summary == summary else row.summary,
        properties=without(row, atoms(values)).properties,
    )
    untold = (v for v in values_of(rest) if v.key != ALIAS or v.given not in labels)
    return kept + [(each, None) for each in untold]


def _atoms(value: Value) -> Iterator[Atom]:
    key, plain = value.key, value.plain
    if key in ALIASES and (label := _text(plain, MAX_NAME_LENGTH)):
        yield ALIAS, label
        return
    if key in (TYPE, CLASS):
        yield TYPE, value.given
    if key in SUMMARIES and (summary := _text(plain)):
        yield SUMMARY, summary
    if key not in _NOT_PROPERTIES:
        yield from ((key, repr(item)) for item in _items(plain))


def _read(values: list[Value]) -> _Read:
    """One pass, since an import spends much of its time here. The file's order plays no part."""
    names: list[_Choice] = []
    types: list[_Choice] = []
    summaries: list[_Choice] = []
    outright: list[str] = []
    labels: set[str] = set()
    by_key: dict[str, list[Any]] = {}
    for key, given, datatype, language in values:
        plain = literal_value(given, datatype) if datatype else given
        if key in _MEANINGFUL:
            if key in (CLASS, TYPE):
                # One given outright, or of several classes the first by name that says most.
                if _text(given, MAX_NAME_LENGTH):
                    types.append((key == CLASS, given in _VAGUE_CLASSES, given))
                continue
            is_foreign = language is not None and language[:2] != "en"
            if key in SUMMARIES:
                if text := _text(plain):
                    summaries.append((is_foreign, SUMMARIES[key], text))
                if key == SUMMARY:
                    outright.append(given)
                    continue
            elif text := _text(plain, MAX_NAME_LENGTH):
                labels.add(text)
                if key in NAMES:
                    names.append((is_foreign, NAMES[key], text))
                continue
        by_key.setdefault(key, []).append(plain)
    if outright and by_key.get(COMMENT) == outright:
        del by_key[COMMENT]  # An RDF export repeats a summary as a comment, for other tools.
    return (
        min(names)[2] if names else None,
        min(types)[2] if types else None,
        min(summaries)[2] if summaries else None,
        labels,
        by_key,
    )


def _text(value: Any, longest: float = math.inf) -> str:
    """The value without space around it, if it is a text that a column can hold."""
    is_storable = isinstance(value, str) and len(value) <= longest and "\0" not in value
    return value.strip() if is_storable else ""


def _items(value: Any) -> list[Any]:
    return value if isinstance(value, list) and value else [value]


def _united(values: list[Any]) -> Any:
    # By their text, because Python holds True equal to 1 and cannot hash a list.
    if len(values) == 1 or len({repr(each) for each in values}) == 1:
        return values[0]
    return list({repr(item): item for each in values for item in _items(each)}.values())
