"""Whether what the web says is about our entity, or only about something of the same name."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ripplegraph.model.arrays import distinct
from ripplegraph.model.entities import EntityRow
from ripplegraph.model.names import fold, local_name, relation_name
from ripplegraph.model.statements import Method
from ripplegraph.model.time import NEVER
from ripplegraph.model.words import UNSPACED
from ripplegraph.research.findings import CONTEXT, Finding, identity, wikidata_item
from ripplegraph.research.roles import leads_to_class, phrase_of
from ripplegraph.research.synonyms import synonyms_of
from ripplegraph.space.session import Session
from ripplegraph.store import entities, terms

SIGNS_NEEDED = 2
_MOST_NEIGHBOURS = 2000
_SHORTEST_SIGN = 3
_IDENTIFYING = re.compile(
    r"(has_|official_)?(same_as|exact_match|url|home_?page|web_?site|(code_)?repo(sitory)?|"
    r"github|wikipedia|wikidata(_id)?|qid)"
)
_CONTAINING = re.compile(r"(is_)?located_in(_.*)?|country|continent|contained_(by|in_place)")
_SHARED_BY_MILLIONS = re.compile(
    r"(.*_)?(gender|sex|citizen(ship)?|nationality|languages?|status|priority|currency)(_.*)?"
)
_VAGUE_TYPES = {"person", "people", "human", "thing", "entity", "concept", "resource", "node"}
_QUALIFIER = re.compile(r"(?<=\S) \([^()]*\)$")
_IN_A_WORD = rf"[^\W{UNSPACED}]"


class Verdict(NamedTuple):
    is_ours: bool
    reason: str


class Subject:
    """What the graph knows of an entity. The web is no witness for itself, and is left out."""

    def __init__(self, session: Session, row: EntityRow) -> None:
        self.row, self.names = row, names_of(row)
        self.neighbours: dict[int, EntityRow] = {}
        self.telling: set[int] = set()
        """The neighbours that a namesake is unlikely to have too."""
        self._identifiers, self._types = own_identifiers(row), {_words(row.type or "")}
        self._regions: set[int] = set()
        self._links: set[tuple[str, bool, int]] = set()
        for relation, other, is_outward in _linked(session, row):
            self.neighbours[other.num] = other
            self._links.add((phrase_of(relation), is_outward, other.num))
            if _IDENTIFYING.fullmatch(relation):
                self._identifiers |= {identity(other.id), identity(other.label)}
            elif leads_to_class(relation):
                self._types.add(_words(other.label))
            elif not _SHARED_BY_MILLIONS.fullmatch(relation):
                self.telling.add(other.num)
                if is_outward and _CONTAINING.fullmatch(relation):
                    self._regions.add(other.num)

    @property
    def search_name(self) -> str:
        return _QUALIFIER.sub("", self.row.label)

    @cached_property
    def wikidata_item(self) -> str | None:
        items = {item for each in self._identifiers if (item := wikidata_item(each))}
        return items.pop() if len(items) == 1 else None

    def has_in_other_words(self, relation: str, target: int) -> bool:
        return any((*each, target) in self._links for each in synonyms_of(relation))

    def judge(self, findings: Sequence[Finding]) -> list[Verdict]:
        """Of a knowledge base's entries at most one is ours: that which fits better than all."""
        verdicts = [self._verdict(each) for each in findings]
        fits = sorted(
            (score, at)
            for at, (score, verdict) in enumerate(verdicts)
            if findings[at].item and verdict.is_ours
        )
        is_tied = len(fits) > 1 and fits[-1][0] == fits[-2][0]
        beaten = {at for _, at in (fits if is_tied else fits[:-1])}
        rival = Verdict(False, "another of that name fits as well or better")
        return [rival if at in beaten else verdict for at, (_, verdict) in enumerate(verdicts)]

    def _verdict(self, finding: Finding) -> tuple[float, Verdict]:
        if same := self._identifiers & {*map(identity, (finding.url, *finding.same_as))}:
            return np.inf, Verdict(True, f"the same id, {min(same)}")
        if self.wikidata_item and wikidata_item(finding.url):
            return 0, Verdict(False, f"ours is the item {self.wikidata_item}")
        text = fold(f"{finding.title}\n{finding.text}")
        if not finding.item and not any(_stands_in(text, name) for name in self.names):
            return 0, Verdict(False, "it does not have the name")
        signs = self._signs(text)
        shared = f"the name, and {', '.join(signs[:3])}" if signs else "the name"
        if len(signs) < SIGNS_NEEDED:
            return 0, Verdict(False, f"it shares only {shared}")
        return len(signs), Verdict(True, f"it shares {shared}")

    def _signs(self, text: str) -> list[str]:
        """Neighbours and one type. What is a part of the name, or of another sign, is none."""

        def found(names: set[str]) -> str:
            usable = (
                name
                for name in names
                if len(name.encode()) >= _SHORTEST_SIGN
                and _stands_in(text, name)
                and not any(_stands_in(own, name) for own in self.names)
            )
            return max(sorted(usable), key=len, default="")

        named = {num: found(names_of(self.neighbours[num])) for num in sorted(self.telling)}
        # Whatever lies in Kent lies in England too, so all the regions around it are one sign.
        repeats = [num for num in sorted(self._regions) if named[num]][1:]
        signs = {name: self.neighbours[n].label for n, name in named.items() if n not in repeats}
        signs.setdefault(kind := found(self._types - _VAGUE_TYPES), f"the type {kind}")
        return [
            label
            for name, label in signs.items()
            if name and not any(other != name and _stands_in(other, name) for other in signs)
        ]


def subject_with_id(session: Session, identifier: str) -> Subject | None:
    if not (row := entities.by_id(session.tx, identifier)):
        return None
    return Subject(session, entities.standing_for(session.tx, [row.num])[row.num])


def names_of(row: EntityRow) -> set[str]:
    names = (row.label, _QUALIFIER.sub("", row.label), *row.alias_list)
    return set(map(fold, names))


def own_identifiers(row: EntityRow) -> set[str]:
    found = {row.id}
    for key, value in row.property_map.items():
        if _IDENTIFYING.fullmatch(name := _short_name(key)):
            prefix = "wd:" if name.startswith(("wikidata", "qid")) else ""
            values = map(str, value if isinstance(value, list) else [value])
            found |= {prefix + each if each.startswith("Q") else each for each in values}
    return set(map(identity, found))


def _linked(session: Session, row: EntityRow) -> Iterator[tuple[str, EntityRow, bool]]:
    """By facts that hold or once held: the relation, the neighbour, and if that is the target."""
    belief = session.adjacency.belief
    rows = belief.rows(distinct(belief.edges(np.array([row.num]))["statement"]))
    web = [*terms.context_numbers(session.tx, [CONTEXT]).values()]
    is_witness = (rows.until > NEVER) & (rows.method <= Method.PATTERN)
    rows = rows.where(is_witness & ~np.isin(rows.context, web) & (rows.source != rows.target))
    # What it says of itself comes first, since a hub is mostly pointed at.
    rows = rows.take((rows.source != row.num).argsort(kind="stable")[:_MOST_NEIGHBOURS])
    others = np.where(rows.source == row.num, rows.target, rows.source).tolist()
    found = entities.by_num(session.tx, set(others))
    names = {num: _short_name(belief.vocabulary.names[num]) for num in set(rows.relation.tolist())}
    is_outward = (rows.source == row.num).tolist()
    for relation, other, outward in zip(rows.relation.tolist(), others, is_outward, strict=True):
        if not found[other].is_tag:
            yield names[relation], found[other], outward


def _short_name(key: str) -> str:
    return relation_name(re.split(r"[:/.]", local_name(key) if key else "")[-1] or key)


def _words(kind: str) -> str:
    return fold(_short_name(kind)) if kind else ""


def _stands_in(text: str, name: str) -> bool:
    """As whole words: Java is not in JavaScript, nor C in C++."""
    if name not in text:
        return False
    before = rf"(?<!{_IN_A_WORD})" if re.match(_IN_A_WORD, name) else ""
    after = rf"(?!{_IN_A_WORD}|[+#])" if re.match(_IN_A_WORD, name[-1:]) else ""
    return bool(re.search(before + re.escape(name) + after, text))
