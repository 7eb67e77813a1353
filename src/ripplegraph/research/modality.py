"""Which kind of search suits an entity: by its types, superclasses, relations, summary and name."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from ripplegraph.index.adjacency.walk import FilteredWalk
from ripplegraph.model.arrays import Array, run_starts
from ripplegraph.model.entities import EntityRow
from ripplegraph.model.names import fold, local_name
from ripplegraph.research import hints, nouns, roles
from ripplegraph.research.nouns import Options
from ripplegraph.research.shapes import CODE, OTHER, TECHNICAL, WEB, Modality
from ripplegraph.space.view import View
from ripplegraph.store import entities

_SUPERCLASS_LEVELS = 8
_CLASSES_A_LEVEL = 50
_SKIP_RUNS_FROM = 1000
_SUITS = {
    WEB: "people, organisations and places",
    CODE: "code, libraries and frameworks",
    TECHNICAL: "technical concepts",
    OTHER: "general topics",
}


class Verdict(NamedTuple):
    modality: Modality
    reason: str
    type: str | None
    """In plain words, if the graph gives one."""


class _Clue(NamedTuple):
    options: Options
    wording: str
    type: str | None = None
    only_narrows: bool = False
    """Too weak to stand alone."""


class _Links(NamedTuple):
    classes: list[int]
    roles: list[tuple[str, bool]]
    """Each relation that touches the entity, and whether the entity is its target."""


class Classifier:
    """Sees the facts that pass the read's filters, by a walk over all relations, both ways."""

    def __init__(self, view: View, plain_walk: FilteredWalk) -> None:
        self._view, self._walk = view, plain_walk

    def verdict(self, row: EntityRow) -> Verdict:
        """The first clue stands, unless it is ambiguous and a later one picks among its options."""
        first: _Clue | None = None
        kind = nouns.type_in_words(row.type) if row.type else None
        for clue in self._clues(row):
            kind = kind or clue.type
            allowed = [each for each in clue.options if not first or each in first.options]
            if clue.only_narrows and not first:
                continue
            if len(allowed) == 1:
                wording = f"{first.wording} and {clue.wording}" if first else clue.wording
                return _verdict(allowed[0], wording, kind)
            if allowed and not first:
                first = clue
        if first:
            return _verdict(first.options[0], first.wording, kind)
        return _verdict(OTHER, "nothing marks it as a person, place, code or technique", kind)

    def _clues(self, row: EntityRow) -> Iterator[_Clue]:
        if row.is_tag:
            yield _Clue((OTHER, CODE, TECHNICAL, WEB), "it is a tag")
        elif row.type:
            yield _Clue(nouns.of_type(row.type), f"its type is {nouns.type_in_words(row.type)}")
        links = self._links(row.num)
        yield from self._class_clues(row, links.classes)
        yield _relation_clue(links.roles)
        for role in links.roles:
            if roles.is_made(*role):
                yield _Clue((CODE, TECHNICAL), _playing(*role), only_narrows=True)
        if row.summary:
            options, words = nouns.of_summary(row.summary)
            yield _Clue(options, f'its summary says "{words}"')
            if word := hints.jargon_in(row.summary):
                yield _Clue((CODE, TECHNICAL), f'its summary says "{word}"', only_narrows=True)
        yield _Clue(nouns.of_name(row.label), "its name points that way")
        if leaning := hints.leaning_of_name(row.label):
            yield _Clue((leaning,), "its name is technical", only_narrows=True)

    def _class_clues(self, row: EntityRow, classes: list[int]) -> Iterator[_Clue]:
        """One for each level of classes, nearest first."""
        tx, seen = self._view.tx, {row.num}
        if row.type:
            classes = [*classes, *(num for _, num in entities.spelt(tx, [fold(row.type)]))]
        for level in range(_SUPERCLASS_LEVELS):
            classes = sorted(set(classes) - seen)[:_CLASSES_A_LEVEL]
            if not classes:
                return
            seen.update(classes)
            names = sorted(name for _, name in entities.labels(tx, classes).values())
            yield _class_clue(tuple(names), is_direct=not level)
            classes = [above for each in classes for above in self._links(each).classes]

    def _links(self, entity: int) -> _Links:
        steps, vocabulary = self._walk.steps(np.array([entity])), self._view.belief.vocabulary
        column = steps.column("role")
        links = _Links([], [])
        for role in _distinct_roles(column):
            written = vocabulary.names[role >> 1]
            relation = vocabulary.true_name(written)
            is_target = bool(role & 1) == (relation == written)
            if not is_target and roles.leads_to_class(relation):
                links.classes.extend(steps.neighbour[column == role].tolist())
            else:
                links.roles.append((relation, is_target))
        return links


def _distinct_roles(column: Array) -> list[int]:
    """A hub's come in long runs, which are slow to count and quick to skip."""
    if len(column) > _SKIP_RUNS_FROM:
        column = column[run_starts(column)]
    return np.bincount(column).nonzero()[0].tolist()


@lru_cache(maxsize=1024)
def _class_clue(names: tuple[str, ...], *, is_direct: bool) -> _Clue:
    votes = Counter(filter(None, map(nouns.of_type, names)))
    options = max(votes, key=lambda each: (len(each) == 1, votes[each]), default=())
    kind = nouns.type_in_words(next(n for n in names if nouns.of_type(n) == options))
    wording = f"its type is {kind}" if is_direct else f"it is a kind of {kind}"
    return _Clue(options, wording, kind if options or is_direct else None)


def _relation_clue(played: list[tuple[str, bool]]) -> _Clue:
    """Each relation has one vote, however many facts use it."""
    votes: dict[Modality, list[tuple[str, bool]]] = {}
    for relation, is_target in played:
        if modality := roles.ends_of(relation)[is_target]:
            votes.setdefault(modality, []).append((relation, is_target))
    if not votes:
        return _Clue((), "")
    most = max(map(len, votes.values()))
    options = tuple(each for each in _SUITS if len(votes.get(each, ())) == most)
    return _Clue(options, _playing(*min(votes[options[0]], key=lambda role: len(role[0]))))


def _playing(relation: str, is_target: bool) -> str:
    return f"it is the {'target' if is_target else 'source'} of {local_name(relation)}"


def _verdict(modality: Modality, wording: str, kind: str | None) -> Verdict:
    reason = f"{wording[0].upper()}{wording[1:]}; {modality} suits {_SUITS[modality]}."
    return Verdict(modality, reason, kind)
