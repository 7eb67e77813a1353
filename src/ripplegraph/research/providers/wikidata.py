"""Wikidata: the items that have an entity's name, each with what it states."""

import re
from collections.abc import AsyncIterator, Iterable
from typing import Annotated, TypeVar

from pydantic import Field

from ripplegraph.model.arrays import batches
from ripplegraph.model.names import fold, relation_name
from ripplegraph.model.shapes import Shape
from ripplegraph.research.findings import WIKIDATA_ITEMS, Finding, Item, ItemClaim
from ripplegraph.research.providers.interface import Ask, Provider, ProviderError, Question
from ripplegraph.research.providers.wikidata_statements import (
    EmptyAsList,
    Link,
    Statement,
    identifiers,
    links,
)

_HITS_ON_A_PAGE = 5
_MOST_PAGES = 2
_IDS_AT_ONCE = 50
_MAX_TERM = 250
_IN_ENGLISH = {"languages": "en", "languagefallback": "1"}


class _Trouble(Shape):
    code: str
    info: str = ""


class _Answer(Shape):
    """Trouble comes with the status 200."""

    error: _Trouble | None = None
    success: int = 0


class _Match(Shape):
    text: str


class _Hit(Shape):
    id: str
    match: _Match


class _Hits(_Answer):
    search: list[_Hit] = Field(default_factory=list)
    next: int | None = Field(None, alias="search-continue")


class _Term(Shape):
    value: str


class _Entity(Shape):
    id: str
    labels: Annotated[dict[str, _Term], EmptyAsList] = Field(default_factory=dict)
    descriptions: Annotated[dict[str, _Term], EmptyAsList] = Field(default_factory=dict)
    claims: Annotated[dict[str, list[Statement]], EmptyAsList] = Field(default_factory=dict)

    @property
    def item(self) -> Item | None:
        """None if it is missing, or has no name in English."""
        name, summary = (
            " ".join(terms["en"].value.split())[:_MAX_TERM] if "en" in terms else None
            for terms in (self.labels, self.descriptions)
        )
        is_item = re.fullmatch(r"[PQ]\d{1,12}", self.id)
        return Item(WIKIDATA_ITEMS + self.id, name, summary) if name and is_item else None


class _Entities(_Answer):
    entities: Annotated[dict[str, _Entity], EmptyAsList] = Field(default_factory=dict)


_AnswerT = TypeVar("_AnswerT", bound=_Answer)


async def _search(ask: Ask, question: Question) -> AsyncIterator[Finding]:
    """Nothing is yielded until all are read, since one namesake is judged against the others."""
    known = question.wikidata_item
    ids = [known] if known else await _namesakes(ask, question.name)
    found = [
        (item, entity, links(entity.claims))
        for each in ids  # One at a time, since a country alone takes megabytes.
        for entity in (await _entities(ask, [each], "labels|descriptions|claims")).values()
        if (item := entity.item)
    ]
    named = {each for *_, own in found for link in own for each in (link.property, link.target)}
    terms = await _entities(ask, named, "labels|descriptions")
    items = {key: item for key, each in terms.items() if (item := each.item)}
    for item, entity, own in found:
        claims = {claim.text: claim for link in own if (claim := _claim(item, link, items))}
        heading = f"{item.name}: {item.summary}." if item.summary else f"{item.name}."
        yield Finding(
            "wikidata",
            f"https://www.wikidata.org/wiki/{entity.id}",
            item.name,
            "\n".join([heading, *claims]),
            item=item,
            claims=tuple(claims.values()),
            # The id that was asked for may redirect to this one.
            same_as=(*identifiers(entity.claims), *([f"wd:{known}"] if known else ())),
        )


async def _namesakes(ask: Ask, name: str) -> list[str]:
    """The search also finds names that only begin so."""
    ids, start = [], 0
    for _ in range(_MOST_PAGES):
        query = {"search": name[:_MAX_TERM], "language": "en", "type": "item"}
        page = {"limit": str(_HITS_ON_A_PAGE), "continue": str(start)}
        reply = await _action(ask, _Hits, "wbsearchentities", query | page)
        hits = reply.search[:_HITS_ON_A_PAGE]
        exact = [each.id for each in hits if fold(each.match.text) == fold(name)]
        ids += exact
        if reply.next is None or not exact:
            break
        start = reply.next
    return list(dict.fromkeys(ids))


async def _entities(ask: Ask, ids: Iterable[str], parts: str) -> dict[str, _Entity]:
    found: dict[str, _Entity] = {}
    for batch in batches(sorted(ids), _IDS_AT_ONCE):
        query = {"ids": "|".join(batch), "props": parts}
        found |= (await _action(ask, _Entities, "wbgetentities", query | _IN_ENGLISH)).entities
    return found


async def _action(ask: Ask, shape: type[_AnswerT], action: str, query: dict[str, str]) -> _AnswerT:
    reply = await ask(shape, "/w/api.php", {"action": action, "format": "json", **query})
    if reply.error:
        said = f"{reply.error.code}: {reply.error.info}"[:200]
        raise ProviderError(f"refused the request ({said}).")
    if not reply.success:
        raise ProviderError("gave a reply that cannot be read. Check wikidata_url.")
    return reply


def _claim(source: Item, link: Link, items: dict[str, Item]) -> ItemClaim | None:
    if not (link.property in items and link.target in items):
        return None
    words, target = items[link.property].name, items[link.target]
    since = f" from {link.valid_at}" if link.valid_at else ""
    until = f" until {link.invalid_at}" if link.invalid_at else ""
    text = f"{source.name}, {words}: {target.name}{since}{until}."
    relation = relation_name(re.sub(r"\W+", " ", words).strip() or link.property)
    return ItemClaim(relation, target, text, link.valid_at, link.invalid_at)


WIKIDATA = Provider("wikidata", _search, at_once=3, if_forbidden="Try again later.", pause=5.0)
