"""Merging is a redirect: nothing of either entity is lost, so it can be undone exactly."""

from collections import defaultdict

from ripplegraph.space.session import WriteSession
from ripplegraph.store import entities, memories, merges


def redirect(session: WriteSession, around: list[int]) -> None:
    """Bring the entities in line with the merges in force, which have changed around these."""
    tx = session.tx
    keeps = {each.merged: each.keep for each in merges.in_force(tx)}
    involved = entities.by_num(tx, around)
    involved |= entities.by_num(tx, [num for row in involved.values() for num in row.members])
    groups = defaultdict(list)
    for num, row in sorted(involved.items()):
        while num in keeps:
            num = keeps[num]
        groups[num].append(row)
    changes = []
    for root, rows in groups.items():
        others = [row.alone._replace(merged_into=root) for row in rows if row.num != root]
        kept = involved[root].alone._replace(merged_into=None).absorbing(others)
        changes += [(involved[row.num], row) for row in (kept, *others)]
    changes = [(old, new) for old, new in changes if old != new]
    entities.replace(tx, changes)
    moved = [new.num for old, new in changes if old.merged_into != new.merged_into]
    tx.log("passage_revisions", memories.passages_linked_to(tx, moved))
