"""What a search of the web brings back, whoever made it."""

import re
from typing import NamedTuple

from ripplegraph.model.names import WELL_KNOWN_PREFIXES
from ripplegraph.model.web import http_address

CONTEXT = "web"
WIKIDATA_ITEMS = WELL_KNOWN_PREFIXES["wd"]

_ITEM = re.compile(r"(?:wd:|wikidata:|https?://(?:www\.)?wikidata\.org/(?:entity|wiki)/)(Q\d+)")


class Item(NamedTuple):
    """A thing that has an IRI of its own."""

    iri: str
    name: str
    summary: str | None = None


class ItemClaim(NamedTuple):
    """What a knowledge base states of the thing that was found."""

    relation: str
    target: Item
    text: str
    """Its line in the finding's text."""
    valid_at: str | None = None
    invalid_at: str | None = None


class Finding(NamedTuple):
    provider: str
    url: str
    title: str
    text: str
    published_at: str | None = None
    item: Item | None = None
    """What it is the entry of, in a knowledge base. Its text is then all that is known there."""
    claims: tuple[ItemClaim, ...] = ()
    same_as: tuple[str, ...] = ()


def wikidata_item(identifier: str) -> str | None:
    """Q42, from any way of writing it that leaves no doubt. A bare Q4 may be a quarter."""
    match = _ITEM.fullmatch(identifier.strip().strip("<>"))
    return match[1] if match else None


def identity(identifier: str) -> str:
    """Equal for the ways in which one address is written."""
    if item := wikidata_item(identifier):
        return WIKIDATA_ITEMS + item
    if not (parts := http_address(identifier.strip("<>"))):
        return identifier
    host = parts.netloc.lower().removeprefix("www.")
    path = parts.path.lower().removesuffix(".git") if host == "github.com" else parts.path
    return parts._replace(scheme="https", netloc=host, path=path.rstrip("/")).geturl()
