"""Writing Turtle, N-Triples and N-Quads."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import chain, groupby
from typing import Any, BinaryIO

import pyoxigraph as rdf

from ripplegraph.formats.interface import Contents
from ripplegraph.formats.rdf.iris import BLANK_ID, Kind, original, stand_in
from ripplegraph.formats.records import Literal
from ripplegraph.model.literals import ALIAS, COMMENT, NAME, NAMES, RDF_JSON, SUMMARY, Value
from ripplegraph.model.names import AUTO_PREFIX, WELL_KNOWN_PREFIXES

_LABEL = WELL_KNOWN_PREFIXES["rdfs"] + "label"
_ALT_LABEL = WELL_KNOWN_PREFIXES["skos"] + "altLabel"
_XSD = WELL_KNOWN_PREFIXES["xsd"]
_DATATYPES = {bool: _XSD + "boolean", int: _XSD + "integer", float: _XSD + "double"}
_USUAL_PREFIXES = {each: WELL_KNOWN_PREFIXES[each] for each in ("rdf", "rdfs", "skos", "xsd")}
_PREFIX = re.compile(r"([A-Za-zÀ-ÖØ-öø-˿]([\w.-]*[\w-])?)?")
_DIRECTIONS = {"ltr": rdf.BaseDirection.LTR, "rtl": rdf.BaseDirection.RTL}


def write(file: BinaryIO, contents: Contents, syntax: str) -> None:
    quads = chain(_literals(contents, syntax == "nq"), _facts(contents, syntax == "nq"))
    prefixes = _prefixes(contents) if syntax == "ttl" else None
    rdf.serialize(quads, file, rdf.RdfFormat.from_extension(syntax), prefixes=prefixes)


def _facts(contents: Contents, has_graphs: bool) -> Iterator[rdf.Quad]:
    rows = (
        (source, relation, target, context if has_graphs else None)
        for batch in contents.triples()
        for source, relation, target, context in zip(
            batch.sources, batch.relations, batch.targets, batch.contexts, strict=True
        )
    )
    for (source, relation, target, context), _ in groupby(rows):
        yield _quad(source, _iri("relation", relation), _object(target), context)


def _literals(contents: Contents, has_graphs: bool) -> Iterator[rdf.Quad]:
    for entity, own in groupby(contents.literals(), lambda each: each.entity):
        yield from dict.fromkeys(
            _quad(entity, _iri("property", key), _literal(value), context if has_graphs else None)
            for key, (_, value, context) in _in_usual_terms(list(own))
        )


def _in_usual_terms(own: list[Literal]) -> Iterator[tuple[str, Literal]]:
    """Each with a key that other tools know, where it would be read back the same."""
    keys = {each.value.key for each in own}
    usual = {ALIAS: _ALT_LABEL} | ({NAME: _LABEL} if keys & NAMES.keys() == {NAME} else {})
    for each in own:
        yield usual.get(each.value.key, each.value.key), each
        if each.value.key == SUMMARY and COMMENT not in keys:
            yield COMMENT, each


def _quad(subject: str, predicate: rdf.NamedNode, value: Any, context: str | None) -> rdf.Quad:
    if context is None:
        return rdf.Quad(_node("id", subject), predicate, value)
    return rdf.Quad(_node("id", subject), predicate, value, _node("context", context))


def _object(identifier: str) -> Any:
    if identifier.startswith("<<( "):
        with suppress(SyntaxError, ValueError):
            [quad] = rdf.parse(f"<x:> <x:> {identifier} .", rdf.RdfFormat.N_TRIPLES)
            if f"<<( {quad.object} )>>" == identifier:
                return quad.object
    return _node("id", identifier)


def _node(kind: Kind, text: str) -> rdf.NamedNode | rdf.BlankNode:
    return rdf.BlankNode(text[2:]) if BLANK_ID.fullmatch(text) else _iri(kind, text)


@lru_cache(1 << 14)
def _iri(kind: Kind, text: str) -> rdf.NamedNode:
    if ":" in text and not text.startswith(AUTO_PREFIX) and original(text) == text:
        with suppress(ValueError):
            return rdf.NamedNode(text)
    return rdf.NamedNode(stand_in(kind, text))


def _literal(value: Value) -> rdf.Literal:
    _, given, datatype, language = value
    if not isinstance(given, str):
        datatype = _DATATYPES.get(type(given), RDF_JSON)
        given = json.dumps(given, ensure_ascii=False, separators=(",", ":"))
    elif language:
        tag, _, direction = language.partition("--")
        with suppress(ValueError):
            return rdf.Literal(given, language=tag, direction=_DIRECTIONS.get(direction))
    if not datatype:
        return rdf.Literal(given)
    return rdf.Literal(given, datatype=_iri("datatype", _spelt_out(datatype)))


def _spelt_out(datatype: str) -> str:
    """A delimited file may have written it as xsd:date, or in brackets."""
    return _XSD + datatype[4:] if datatype.startswith("xsd:") else datatype.strip("<>")


def _prefixes(contents: Contents) -> dict[str, str]:
    """Where files disagreed on a prefix, one of its IRIs."""
    kept = {
        prefix: iri
        for prefix, iri in contents.prefixes()
        if _PREFIX.fullmatch(prefix) and _iri("id", iri).value == iri
    }
    return {
        prefix: iri for prefix, iri in _USUAL_PREFIXES.items() if iri not in kept.values()
    } | kept
