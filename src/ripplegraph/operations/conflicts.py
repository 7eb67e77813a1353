"""Where an exclusive relation has several values at once."""

import numpy as np

from ripplegraph.graph.timeline import slot_entries
from ripplegraph.model.arguments import FactFilters, Paging
from ripplegraph.model.arrays import run_starts
from ripplegraph.model.shapes import Fact, Shape
from ripplegraph.operations.registry import operation
from ripplegraph.space.facts import read_facts
from ripplegraph.space.handle import Space
from ripplegraph.space.view import View
from ripplegraph.store import entities

_VALUES_LISTED = 20


class ListConflicts(Paging, FactFilters):
    pass


class Conflict(Shape):
    entity: str
    name: str
    facts: list[Fact]
    facts_total: int


class Conflicts(Shape):
    conflicts: list[Conflict]
    total: int
    notes: list[str]


@operation("read")
def list_conflicts(space: Space, arguments: ListConflicts) -> Conflicts:
    """List the entities that have several values of an exclusive relation at once."""
    with space.read() as session:
        view = View(session, arguments)
        rules, holding = view.belief.vocabulary.rules, view.selection.holding_at(view.moment)
        nums = view.belief.layers.of_relations(rules.exclusive)
        rows = view.belief.known_rows(nums)
        rows = rows.where(holding.sees(rows))
        at, slots, values = slot_entries(rows, rules)
        order = np.lexsort((values, slots))
        order = order[run_starts(slots[order]) | run_starts(values[order])]
        firsts = run_starts(slots[order]).nonzero()[0]
        sizes = np.diff(firsts, append=len(order))
        groups = np.column_stack((firsts, sizes))[sizes > 1]
        page = [order[first : first + size] for first, size in groups[arguments.page].tolist()]
        holders = [slots.item(each[0]) >> 32 for each in page]
        labels = entities.labels(session.tx, holders)
        conflicts = [
            Conflict(
                entity=labels[holder][0],
                name=labels[holder][1],
                facts=read_facts(view, rows.num[at[each[:_VALUES_LISTED]]]),
                facts_total=len(each),
            )
            for holder, each in zip(holders, page, strict=True)
        ]
        return Conflicts(conflicts=conflicts, total=len(groups), notes=view.notes)
