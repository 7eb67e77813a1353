"""The providers that answer with pages: Exa, GitHub, Brave and SearXNG."""

import html
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import suppress
from typing import Any

from pydantic import Field

from ripplegraph.model.errors import InvalidInputError
from ripplegraph.model.names import MAX_NAME_LENGTH
from ripplegraph.model.shapes import Shape
from ripplegraph.model.time import format_time, parse_time
from ripplegraph.model.web import http_address
from ripplegraph.research.findings import Finding
from ripplegraph.research.providers.interface import Ask, Provider, ProviderError, Question

WANTED = 5
MAX_CHARACTERS = 2000
_MAX_TITLE = 200
_MOST_PAGES = 3

Hit = tuple[str | None, str | None, str | None, str | None]
"""The address, the title, the text and the date."""
Page = Callable[[Ask, Question, int], Awaitable[tuple[list[Hit], bool]]]
"""The hits on a page, counting from 0, and whether there may be more."""


def _paged(name: str, page: Page, **traits: Any) -> Provider:
    async def search(ask: Ask, question: Question) -> AsyncIterator[Finding]:
        seen: set[str] = set()
        for number in range(_MOST_PAGES):
            hits, has_more = await page(ask, question, number)
            for finding in filter(None, (_finding(name, *hit) for hit in hits)):
                if finding.url not in seen and len(seen) < WANTED:
                    seen.add(finding.url)
                    yield finding
            if len(seen) == WANTED or not (hits and has_more):
                return

    return Provider(name, search, **traits)


def _finding(
    provider: str, url: str | None, title: str | None, text: str | None, date: str | None
) -> Finding | None:
    title, text = " ".join((title or "").split())[:_MAX_TITLE], (text or "").strip()
    if not (url and len(url) <= MAX_NAME_LENGTH and http_address(url) and (title or text)):
        return None
    if len(text) >= MAX_CHARACTERS:
        # A sentence that is cut short could be read as saying something else.
        text = text[: text.rfind(". ", 0, MAX_CHARACTERS) + 1 or MAX_CHARACTERS]
    published_at = None
    with suppress(InvalidInputError):
        published_at = format_time(parse_time(date or ""))
    return Finding(provider, url.strip(), title or url[:_MAX_TITLE], text or title, published_at)


class _Result(Shape):
    url: str | None = None
    title: str | None = None
    text: str | None = None
    content: str | None = None
    description: str | None = None
    published: str | None = Field(None, alias="publishedDate")


class _Results(Shape):
    results: list[_Result]


async def _exa(ask: Ask, question: Question, number: int) -> tuple[list[Hit], bool]:
    contents = {"text": {"maxCharacters": MAX_CHARACTERS}}
    body = {"query": question.exa_query, "numResults": WANTED, "contents": contents}
    reply = await ask(_Results, "/search", body=body)
    return [(each.url, each.title, each.text, each.published) for each in reply.results], False


class _Repository(Shape):
    full_name: str
    html_url: str
    description: str | None = None
    language: str | None = None
    topics: list[str] = Field(default_factory=list)

    @property
    def text(self) -> str:
        lines = (
            self.description,
            self.language and f"Language: {self.language}.",
            f"Topics: {', '.join(self.topics)}." if self.topics else None,
        )
        return "\n\n".join(filter(None, lines))


class _Repositories(Shape):
    total_count: int
    items: list[_Repository]


async def _github(ask: Ask, question: Question, number: int) -> tuple[list[Hit], bool]:
    # In quotes, no word of a name is an operator. A token would also find private repositories.
    name = question.name.replace('"', " ").replace("\\", " ")[:200]
    query = f'"{name}" in:name,description is:public'
    reply = await ask(
        _Repositories, "/search/repositories", {"q": query, "per_page": WANTED, "page": number + 1}
    )
    hits: list[Hit] = [(each.html_url, each.full_name, each.text, None) for each in reply.items]
    return hits, reply.total_count > WANTED * (number + 1)


class _BraveQuery(Shape):
    more_results_available: bool | None = None


class _Brave(Shape):
    type: str
    query: _BraveQuery | None = None
    web: _Results | None = None


async def _brave(ask: Ask, question: Question, number: int) -> tuple[list[Hit], bool]:
    query = " ".join(question.web_query.split()[:50])[:400]
    reply = await ask(
        _Brave,
        "/res/v1/web/search",
        {"q": query, "count": WANTED, "offset": number, "text_decorations": "false"},
    )
    if reply.type != "search":
        raise ProviderError(f"answered with {reply.type[:60]!r} in place of results.")
    hits: list[Hit] = [
        (each.url, html.unescape(each.title or ""), html.unescape(each.description or ""), None)
        for each in (reply.web.results if reply.web else ())
    ]
    return hits, bool(reply.query and reply.query.more_results_available)


class _Searxng(_Results):
    unresponsive_engines: list[list[str]] = Field(default_factory=list)


async def _searxng(ask: Ask, question: Question, number: int) -> tuple[list[Hit], bool]:
    # A word that begins with one of these would choose an engine, a language or a time-out.
    query = " ".join(word.lstrip("!:<") for word in question.web_query.split())
    reply = await ask(_Searxng, "/search", {"q": query, "format": "json", "pageno": number + 1})
    if reply.unresponsive_engines and not reply.results and not number:
        failed = ", ".join(": ".join(each) for each in reply.unresponsive_engines)[:200]
        raise ProviderError(f"found nothing, and some of its engines failed ({failed}).")
    return [(each.url, each.title, each.content, each.published) for each in reply.results], True


EXA = _paged("exa", _exa, key_header=("x-api-key", ""), needs_key=True)
GITHUB = _paged(
    "github",
    _github,
    key_header=("Authorization", "Bearer "),
    headers={"Accept": "application/vnd.github+json"},
    at_once=2,
    is_for_code=True,
    if_forbidden="Wait a minute, or check what the key may do.",
    pause=60.0,
)
BRAVE = _paged("brave", _brave, key_header=("X-Subscription-Token", ""), needs_key=True, at_once=1)
SEARXNG = _paged(
    "searxng", _searxng, if_forbidden="Add json to search.formats in the instance's settings.yml."
)
