"""Why a question about an entity's facts found little, and what to ask instead."""

from collections import Counter

import numpy as np

from ripplegraph.index.adjacency.walk import FilteredWalk, Selection, Steps
from ripplegraph.model.arguments import Direction
from ripplegraph.model.entities import EntityRow
from ripplegraph.model.time import NEVER, format_time
from ripplegraph.model.vocabulary import Vocabulary
from ripplegraph.space.lookalikes import near_identical
from ripplegraph.space.resolve import describe
from ripplegraph.space.view import View

THIN = 3
"""An answer of up to this many facts is worth a second look."""

_WAYS = {"out": "outgoing ", "in": "incoming ", "both": ""}


def counts_by_relation(steps: Steps, vocabulary: Vocabulary) -> dict[str, int]:
    """The commonest first."""
    by_role = np.bincount(steps.column("role"))
    counts: Counter[str] = Counter()
    for role in by_role.nonzero()[0].tolist():
        counts[vocabulary.true_name(vocabulary.names[role // 2])] += int(by_role[role])
    return dict(sorted(counts.items(), key=lambda item: (-item[1], item[0])))


class Question:
    """An entity's facts of some relations, in some direction."""

    def __init__(self, view: View, relations: list[str] | None, direction: Direction) -> None:
        self._view = view
        self._relations = view.relations(relations)
        self._direction = direction
        self._kind = _WAYS[direction] + (" or ".join(relations) + " " if relations else "")

    def explain(self, entity: EntityRow) -> list[str]:
        """Notes on this entity's answer, if it is thin."""
        found = len(self._facts(entity))
        if found > THIN:
            return []
        notes = self._out_of_time(entity)
        if not found and not notes:
            notes = [self._why_none(entity)]
        return notes + self.lookalikes(entity, found)

    def lookalikes(self, entity: EntityRow, found: int) -> list[str]:
        notes = []
        for other in near_identical(self._view.tx, entity):
            is_another_kind = entity.type and other.type and entity.type != other.type
            count = 0 if is_another_kind else len(self._facts(other))
            # Asked about any relation, a namesake nearly always has some, so it must have more.
            if count > (0 if self._relations else found):
                notes.append(
                    f"{describe(other)} may be a duplicate of {entity.label}, and has "
                    f"{self._counted(count)}. Ask about it too."
                )
        return notes

    def _out_of_time(self, entity: EntityRow) -> list[str]:
        view = self._view
        always = self._facts(entity, view.selection.at_any_time())
        if len(always) <= len(holding := self._facts(entity)):
            return []
        is_other = ~np.isin(always.fact, holding.fact)
        ends, starts = always.column("until")[is_other], always.column("valid_at")[is_other]
        notes = []
        if len(ended := ends[ends <= view.moment]):
            notes.append(
                f"{entity.label} has {self._counted(len(ended))} that ended, the last at "
                f"{format_time(int(ended.max()))}. See include_invalidated, or as_of."
            )
        if len(scheduled := starts[starts > view.moment]):
            notes.append(
                f"{entity.label} has {self._counted(len(scheduled))} yet to start, the first at "
                f"{format_time(int(scheduled.min()))}. Ask as_of that time."
            )
        return notes

    def _why_none(self, entity: EntityRow) -> str:
        view, entities = self._view, np.array([entity.num])
        none = f"{entity.label} has no {self._kind}fact"
        if count := len(self._facts(entity, Selection(None, NEVER))):
            return f"{none} that passes the filters; without them it has {count}."
        either_way = FilteredWalk(view.belief, view.selection, self._relations)
        if count := len(either_way.facts(entities)):
            return f"{none}, but {count} in the other direction."
        anything = FilteredWalk(view.belief, view.selection).facts(entities)
        counts = list(counts_by_relation(anything, view.belief.vocabulary).items())[:8]
        listed = ", ".join(f"{name} ({count})" for name, count in counts)
        if view.belief.horizon < len(view.belief.layers):
            none += " that was recorded by `known_at`"
        return f"{none}. It has: {listed}, in or out." if listed else f"{none}."

    def _facts(self, entity: EntityRow, selection: Selection | None = None) -> Steps:
        view = self._view
        walk = FilteredWalk(
            view.belief, selection or view.selection, self._relations, self._direction
        )
        return walk.facts(np.array([entity.num]))

    def _counted(self, count: int) -> str:
        return f"{count} {self._kind}fact{'s' * (count != 1)}"
