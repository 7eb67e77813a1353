"""Live research for a pebble search: the lookups, what they add to its result, and the import."""

from typing import NamedTuple

from ripplegraph import config
from ripplegraph.research.findings import Finding
from ripplegraph.research.journal import note_findings
from ripplegraph.research.keeping import Keeper
from ripplegraph.research.lookups import Answers, look_up
from ripplegraph.research.namesakes import Subject, subject_with_id
from ripplegraph.research.providers.interface import Question
from ripplegraph.research.shapes import (
    CODE,
    OTHER,
    WEB,
    Failure,
    Found,
    LiveResearch,
    Lookup,
    StoredFindings,
    WebResearch,
)
from ripplegraph.space.handle import Space

_SNIPPETS = 3
_ENGINES = ("brave", "searxng")
_SUITING = {CODE: ("github",), OTHER: ("exa",), WEB: _ENGINES}
_NO_PROVIDER = (
    "Nothing was looked up, since the setting research_providers is empty. Wikidata needs no key: "
    "ripplegraph config set research_providers wikidata"
)


class Topic(NamedTuple):
    subject: Subject
    research: WebResearch


def research(
    space: Space, wanted: dict[str, WebResearch], search_id: str, *, to_import: bool
) -> tuple[list[str], StoredFindings | None]:
    """Fills in the `web_research` of each entity, given by id. Returns notes, and what is new."""
    if not (providers := config.research_providers()):
        return [_NO_PROVIDER], None
    with space.read() as session:
        subjects = {id_: subject_with_id(session, id_) for id_ in wanted}
    topics = [Topic(subject, wanted[id_]) for id_, subject in subjects.items() if subject]
    # No session is open here, since lookups take seconds.
    answers = look_up([*map(_question, topics)], providers) if topics else []
    ours = [each for topic, own in zip(topics, answers, strict=True) for each in _fill(topic, own)]
    notes = sorted({message for own in answers for message in own.failures.values()})
    if not to_import:
        return notes, None
    if not ours:
        if any(found for own in answers for found in own.findings.values()):
            notes.append("Nothing was imported, since every finding may be about a namesake.")
        return notes, StoredFindings(memories=0, facts=0, entities=0)
    keeper = _import(space, ours, search_id)
    return notes + keeper.notes, keeper.imported


def _import(space: Space, ours: list[tuple[str, Finding, Found]], search_id: str) -> Keeper:
    with space.write() as session:
        keeper, stored = Keeper(session, search_id), []
        # Read again, since they may have been merged or forgotten during the lookups.
        subjects = {id_: subject_with_id(session, id_) for id_ in {id_ for id_, *_ in ours}}
        for id_, finding, found in ours:
            if subject := subjects[id_]:
                stored.append(keeper.keep(subject, finding))
                found.memory = stored[-1].id
    note_findings(space, session.tx.head.space, search_id, [each.num for each in stored])
    return keeper


def _question(topic: Topic) -> Question:
    subject, suggested = topic
    return Question(
        subject.search_name,
        suggested.exa.query,
        suggested.websearch.query,
        suggested.modality_used == CODE,
        subject.wikidata_item,
    )


def _fill(topic: Topic, answers: Answers) -> list[tuple[str, Finding, Found]]:
    """Returns the findings that are corroborated, each with the entity's id."""
    subject, result = topic
    findings = [each for own in answers.findings.values() for each in own]
    judged = [
        (each, Found.of(each, *verdict))
        for each, verdict in zip(findings, subject.judge(findings), strict=True)
    ]
    ranked = sorted((found for _, found in judged), key=lambda found: not found.corroborated)
    failures = [Failure(provider=name, message=text) for name, text in answers.failures.items()]
    result.live = LiveResearch(findings=ranked, failures=sorted(failures, key=str))

    if best := _summarise(result.exa, [each for each in ranked if each.provider == "exa"]):
        result.exa.url = best.url
    _summarise(result.websearch, [each for each in ranked if each.provider in _ENGINES])
    suiting = _SUITING.get(result.modality_used, ())
    ranked = sorted(ranked, key=lambda each: (not each.corroborated, each.provider not in suiting))
    _summarise(result.dynamic, ranked)
    result.dynamic.snippets = [_marked(each) for each in ranked[:_SNIPPETS]]
    return [(subject.row.id, finding, found) for finding, found in judged if found.corroborated]


def _summarise(lookup: Lookup, ranked: list[Found]) -> Found | None:
    if not ranked:
        return None
    lookup.summary = _marked(ranked[0])
    return ranked[0]


def _marked(found: Found) -> str:
    return found.excerpt if found.corroborated else f"Perhaps a namesake: {found.excerpt}"
