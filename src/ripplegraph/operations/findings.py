"""Handing back what a caller found on the web with tools of its own."""

from typing import Annotated, NotRequired

from pydantic import AfterValidator, Field, with_config
from typing_extensions import TypedDict

from ripplegraph.model.arguments import STRICT, Arguments, Content, Listed, Name, Time
from ripplegraph.model.errors import Error, NotFoundError
from ripplegraph.model.shapes import Fact, Shape
from ripplegraph.model.time import format_time, parse_time
from ripplegraph.model.web import http_address
from ripplegraph.operations.registry import operation
from ripplegraph.research.findings import Finding
from ripplegraph.research.journal import note_findings
from ripplegraph.research.keeping import FoundFact, Keeper
from ripplegraph.research.namesakes import Subject, Verdict
from ripplegraph.research.shapes import Found, StoredFindings
from ripplegraph.space.facts import read_facts
from ripplegraph.space.handle import Space
from ripplegraph.space.resolve import resolve
from ripplegraph.space.view import View
from ripplegraph.store import history
from ripplegraph.writing.entities import lookalike_notes

_MOST = 100
_MAX_CHARACTERS = 100_000
_FACTS_LISTED = 50


def _web_address(url: str) -> str:
    if not (parts := http_address(url)) or parts.username:
        raise ValueError("Give the page's address, from http:// or https:// on, with no password.")
    return url


@with_config(STRICT)
class NewFinding(TypedDict):
    entity: Name
    url: Annotated[Name, AfterValidator(_web_address)]
    text: Annotated[Content, Field(max_length=_MAX_CHARACTERS)]
    title: NotRequired[Name | None]
    published_at: NotRequired[Time | None]
    facts: NotRequired[Annotated[list[FoundFact], Field(max_length=_MOST), Listed] | None]
    confirmed: NotRequired[bool | None]


class RecordDiscoveries(Arguments):
    findings: Annotated[list[NewFinding], Field(min_length=1, max_length=_MOST), Listed] = Field(
        description="Each has the `entity` that it is about, its `url` and `text`, and optionally "
        "`title`, `published_at`, `facts` (`source`, `relation`, `target`, `valid_at`, "
        "`invalid_at`) and `confirmed`, if you have checked that it is not about a namesake."
    )
    search_id: Name | None = Field(None, description="The pebble search that led to them.")


class RecordedDiscoveries(Shape):
    findings: list[Found]
    imported: StoredFindings
    facts: list[Fact]
    """The first of the new ones."""
    notes: list[str]


@operation("add", "findings")
def record_discoveries(space: Space, arguments: RecordDiscoveries) -> RecordedDiscoveries:
    """Keep what you found on the web about entities, as memories and facts of the context `web`.

    The facts have reduced confidence and never end a stated one. A finding that shares no more
    than a name with its entity is left out, unless you have checked it and set `confirmed`.
    """
    database, search_id = space.workspace.database, arguments.search_id
    with space.write() as session:
        if search_id and not history.has(database, session.tx.head.space, search_id):
            raise NotFoundError(
                f"No search has the id {search_id!r}. See pebble_history, or leave it out."
            )
        keeper, found, stored = Keeper(session, search_id), [], []
        for at, given in enumerate(arguments.findings):
            try:
                subject = Subject(session, resolve(session.tx, given["entity"]))
                [verdict] = subject.judge([finding := _finding(given)])
                if given.get("confirmed") and not verdict.is_ours:
                    verdict = Verdict(True, "the caller confirmed it")
                found.append(Found.of(finding, *verdict))
                if verdict.is_ours:
                    stored.append(keeper.keep(subject, finding, given.get("facts") or ()))
                    found[-1].memory = stored[-1].id
            except Error as error:
                raise type(error)(f"findings[{at}]: {error}") from None
        notes = keeper.notes + lookalike_notes(session.tx, keeper.finder.created)
        facts = read_facts(View(session), keeper.new_facts[:_FACTS_LISTED])
    if len(stored) < len(found):
        notes.append(
            "What may be about a namesake was not stored. If it is about the entity, send it "
            "again with `confirmed` true."
        )
    if search_id:
        note_findings(space, session.tx.head.space, search_id, [each.num for each in stored])
    return RecordedDiscoveries(findings=found, imported=keeper.imported, facts=facts, notes=notes)


def _finding(given: NewFinding) -> Finding:
    date = given.get("published_at")
    published_at = None if date is None else format_time(parse_time(date))
    url = given["url"]
    return Finding("caller", url, given.get("title") or url, given["text"], published_at)
