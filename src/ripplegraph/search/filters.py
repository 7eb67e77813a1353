"""Which entities pass `entity_type` and `property_filters`, from inverted indexes."""

import json
from functools import cache
from typing import Any

import numpy as np

from ripplegraph.index.terms import TermIndex
from ripplegraph.model.arrays import Array, intersection, locate, united
from ripplegraph.model.attributes import (
    LONGEST_ORDERED,
    attribute_term,
    attribute_terms,
    key_prefix,
    kind_prefix,
)
from ripplegraph.model.errors import InvalidInputError
from ripplegraph.model.names import fold
from ripplegraph.space.lookalikes import closest
from ripplegraph.space.session import Session
from ripplegraph.store import entities
from ripplegraph.store.corpora import ENTITIES
from ripplegraph.store.transaction import Transaction

_OPERATORS = ("$eq", "$ne", "$in", "$gt", "$gte", "$lt", "$lte")
_FEW = 1000
_AFTER_ALL = b"\xff"


def allowed_entities(
    session: Session, entity_type: str | None, property_filters: dict[str, Any] | None = None
) -> Array | None:
    """Their numbers in order, or None if there is no filter."""
    found = [_of_type(session, entity_type)] if entity_type else []
    for key, wanted in (property_filters or {}).items():
        index = session.index(_index("names" if key == "name" else "properties"))
        is_operators = isinstance(wanted, dict) and any(name[:1] == "$" for name in wanted)
        for operator, value in wanted.items() if is_operators else [("$eq", wanted)]:
            found.append(_passing(index, session.tx.head.entities, key, operator, value))
    if not found:
        return None
    passing = intersection(*sorted(found, key=len))
    hidden = entities.hidden(session.tx, passing if len(passing) < _FEW else None)
    return passing[~locate(hidden, passing)[1]] if len(hidden) else passing


def why_none_pass(
    session: Session, entity_type: str | None, property_filters: dict[str, Any] | None = None
) -> str:
    if entity_type and not len(_of_type(session, entity_type)):
        layers = session.index(_index("types")).layers
        known = {term for layer in layers for term in layer.segment.all_terms()}
        close = closest(fold(entity_type), list(known)) or sorted(known)[:10]
        remedy = f" Try: {', '.join(close)}." if close else ""
        return f"No entity has the type {entity_type!r}.{remedy}"
    for key, wanted in (property_filters or {}).items():
        if not _count(session, {key: {"$ne": None}}):
            remedy = "Use `entity_type`" if key == "type" else "Keys are exact; see get_entity_node"
            return f"No entity has the property {key!r}. {remedy}."
        if not _count(session, {key: wanted}):
            hint = " Operators begin with $." * isinstance(wanted, dict)
            return f"No entity passes the filter on {key!r}.{hint}"
    return "No entity passes all of the filters at once. Leave one out."


def _of_type(session: Session, entity_type: str) -> Array:
    return _with_term(session.index(_index("types")), fold(entity_type))


def _count(session: Session, property_filters: dict[str, Any]) -> int:
    found = allowed_entities(session, None, property_filters)
    return 0 if found is None else len(found)


def _passing(index: TermIndex, size: int, key: str, operator: str, value: Any) -> Array:
    if operator == "$eq" and value is None:
        prefix = key_prefix(key).encode()
        return _all_but(index.with_terms(prefix, prefix + _AFTER_ALL), size)
    if operator == "$eq":
        return _with_term(index, attribute_term(key, value))
    if operator == "$ne":
        return _all_but(_passing(index, size, key, "$eq", value), size)
    if operator == "$in" and isinstance(value, list):
        return united(*(_passing(index, size, key, "$eq", each) for each in value))
    if operator in _OPERATORS[3:] and _has_order(value):
        prefix, border = kind_prefix(key, value).encode(), attribute_term(key, value).encode()
        border += b"\0" * (operator in ("$gt", "$lte"))
        if operator in ("$gt", "$gte"):
            return index.with_terms(border, prefix + _AFTER_ALL)
        return index.with_terms(prefix, border)
    needs = (
        "a list" if operator == "$in" else f"a number or text of up to {LONGEST_ORDERED} characters"
    )
    remedy = f"It takes {needs}." if operator in _OPERATORS else f"Use {', '.join(_OPERATORS)}."
    raise InvalidInputError(
        f"The filter on {key!r} cannot use {operator!r} with {value!r:.80}. {remedy}"
    )


def _has_order(value: Any) -> bool:
    return len(value) <= LONGEST_ORDERED if isinstance(value, str) else type(value) in (int, float)


def _with_term(index: TermIndex, term: str) -> Array:
    return index.with_terms(term.encode(), term.encode() + b"\0")


def _all_but(excluded: Array, size: int) -> Array:
    return np.delete(np.arange(size, dtype=np.int32), excluded)


def _types(tx: Transaction, nums: list[int]) -> dict[int, list[str]]:
    # Unmerging can take a type away, and only an entry hides the old one.
    typed = {num: [fold(each)] for num, each in entities.column(tx, "type", nums)}
    return {num: typed.get(num, []) for num in nums}


def _names(tx: Transaction, nums: list[int]) -> dict[int, list[str]]:
    return {
        num: [attribute_term("name", name)] for num, (_, name) in entities.labels(tx, nums).items()
    }


def _properties(tx: Transaction, nums: list[int]) -> dict[int, list[str]]:
    # Every entity gets an entry, so that one whose last property went hides its old entry.
    terms: dict[int, list[str]] = {num: [] for num in nums}
    for num, properties in entities.column(tx, "properties", nums):
        terms[num] = [
            t for entry in json.loads(properties).items() for t in attribute_terms(*entry)
        ]
    return terms


@cache
def _index(name: str) -> TermIndex:
    """Three indexes, so that each is built only if a filter needs it."""
    return TermIndex(
        name, ENTITIES, {"types": _types, "names": _names, "properties": _properties}[name]
    )
