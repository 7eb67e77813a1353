"""How names of entities, relations and facts are compared and made."""

import re
import unicodedata
from collections.abc import Iterable
from urllib.parse import unquote

MAX_NAME_LENGTH = 2000
AUTO_PREFIX = "auto:"
"""Marks the id of an entity that was made from a bare name."""
TAG_PREFIX = "tag:"
TAG_TYPE = "Tag"
FINDING_PREFIX = "web:"
"""Marks the id of a memory that research stored."""
CO_OCCURS = "co_occurs_with"

WELL_KNOWN_PREFIXES = {
    "dbo": "http://dbpedia.org/ontology/",
    "dbr": "http://dbpedia.org/resource/",
    "foaf": "http://xmlns.com/foaf/0.1/",
    "owl": "http://www.w3.org/2002/07/owl#",
    "rdf": "http://www.w3.org/1999/02/22-rdf-syntax-ns#",
    "rdfs": "http://www.w3.org/2000/01/rdf-schema#",
    "schema": "https://schema.org/",
    "skos": "http://www.w3.org/2004/02/skos/core#",
    "wd": "http://www.wikidata.org/entity/",
    "xsd": "http://www.w3.org/2001/XMLSchema#",
    "yago": "http://yago-knowledge.org/resource/",
}

_FACT_ID = re.compile(r"fact:(\d{1,10})", re.ASCII)
_WEB = ("http://", "https://")
_IRI_PATH = re.compile(r"\w+://[^/#]*(?:[^#]*#|.*/(?=[^/]))([^#]+?)/?")
_WORD_BREAK = re.compile(r"(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})|[\s_-]+")


def fold(name: str) -> str:
    """The form in which names are equal regardless of case, Unicode form and `_` for a space."""
    if not name.isascii():
        name = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", name).casefold())
    return " ".join(name.lower().replace("_", " ").split()) or name


def local_name(identifier: str) -> str:
    """The last part of an IRI. Any other id is its own local name."""
    if identifier[0] == "<" and identifier[-1] == ">" and len(identifier) > 2:
        identifier = identifier[1:-1]
    head, _, last = identifier.rpartition("/")
    if head.startswith(_WEB) and last and "#" not in identifier and "\n" not in head:
        return unquote(last).replace("\0", "%00") if "%" in last else last
    if "://" in identifier and (match := _IRI_PATH.fullmatch(identifier)):
        return unquote(match[1]).replace("\0", "%00")
    return identifier


def name_from_id(identifier: str) -> str:
    """What to call an entity that was given no name."""
    local = local_name(identifier)
    return local if local.startswith(("_", "/")) else local.replace("_", " ")


def auto_id(name: str) -> str:
    return AUTO_PREFIX + fold(name).replace(" ", "_")


def tag_id(label: str) -> str:
    """The same for a label, in any case, and for its id."""
    lower = " ".join(unicodedata.normalize("NFC", label).lower().split())
    return lower if lower.startswith(TAG_PREFIX) and lower != TAG_PREFIX else TAG_PREFIX + lower


def distinct_labels(labels: Iterable[str]) -> list[str]:
    """The first spelling of each."""
    found: dict[str, str] = {}
    for label in labels:
        found.setdefault(tag_id(label), label)
    return list(found.values())


def relation_name(written: str) -> str:
    """One spelling for `DEPENDS_ON`, `dependsOn` and `depends on`. IRIs stay as they are."""
    written = written.strip()
    if written.startswith("<") and written.endswith(">"):
        written = written[1:-1] or written
    if ":" in written or "/" in written:
        return written
    words = _WORD_BREAK.split(unicodedata.normalize("NFKC", written))
    return "_".join(filter(None, words)).casefold() or written


def fact_id(statement: int) -> str:
    return f"fact:{statement}"


def statement_of(identifier: str) -> int | None:
    """The statement that a fact id names, or None if it is not a fact id."""
    match = _FACT_ID.fullmatch(identifier)
    return int(match[1]) if match else None
