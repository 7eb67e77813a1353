"""Making several entities one, and parting them again."""

import re
from collections import defaultdict

import numpy as np
from pydantic import Field

from ripplegraph.index.adjacency.belief import Belief
from ripplegraph.model.arguments import Arguments, Name, Names, Paging
from ripplegraph.model.arrays import distinct, united
from ripplegraph.model.errors import InvalidInputError, NotFoundError
from ripplegraph.model.shapes import Entity, Shape
from ripplegraph.operations.registry import operation
from ripplegraph.space.handle import Space
from ripplegraph.space.resolve import describe, resolve
from ripplegraph.space.session import WriteSession
from ripplegraph.space.view import View
from ripplegraph.store import entities, merges
from ripplegraph.writing.effects import Consequences, consequences
from ripplegraph.writing.merging import redirect

_MERGE_ID = re.compile(r"merge:(\d{1,10})", re.ASCII)


class MergeEntities(Arguments):
    keep: Name = Field(description="The entity whose id and name stay.")
    merge: Names = Field(min_length=1, description="The entities that are the same thing as it.")
    dry_run: bool = Field(False, description="Only report what would change.")


class Merged(Consequences):
    merge_id: str
    entity: Entity
    dry_run: bool


@operation("change", "keep", "merge")
def merge_entities(space: Space, arguments: MergeEntities) -> Merged:
    """Make entities one. All their ids and names then lead to `keep`, which has all their facts.

    It reports the facts that this ended or put in conflict. unmerge_entities undoes it exactly.
    """
    with space.write(dry_run=arguments.dry_run) as session:
        tx, before = session.tx, session.adjacency.belief
        keep, *others = rows = [resolve(tx, each) for each in (arguments.keep, *arguments.merge)]
        if tag := next((row for row in rows if row.is_tag), None):
            raise InvalidInputError(
                f"{tag.id} is a tag, and tags are not merged. Retag with update_memory."
            )
        if keep in others:
            raise InvalidInputError(
                f"{arguments.merge[others.index(keep)]!r} and {arguments.keep!r} are already one "
                f"entity, {describe(keep)}. If two share a name, give their ids."
            )
        merged = sorted({row.num for row in others})
        num = merges.add(tx, keep.num, merged)
        return Merged(
            merge_id=f"merge:{num}",
            **dict(_redirected(session, before, [keep.num, *merged])),
            entity=entities.by_num(tx, [keep.num])[keep.num].to_entity(),
            dry_run=arguments.dry_run,
        )


class UnmergeEntities(Arguments):
    merge_id: Name = Field(description="From merge_entities, or else the id of a merged entity.")


class Unmerged(Consequences):
    entities: list[Entity]


@operation("change", "merge_id")
def unmerge_entities(space: Space, arguments: UnmergeEntities) -> Unmerged:
    """Undo a merge. Each entity gets back its fields, and what was written under its id or name."""
    with space.write() as session:
        tx, before = session.tx, session.adjacency.belief
        in_force = merges.in_force(tx)
        if match := _MERGE_ID.fullmatch(arguments.merge_id):
            nums = {int(match[1])}
        else:
            row = entities.by_id(tx, arguments.merge_id)
            nums = {each.num for each in in_force if row and each.merged == row.num}
        if not (undone := [each for each in in_force if each.num in nums]):
            raise NotFoundError(
                f"No merge {arguments.merge_id!r} is in force. Give the `merge_id` that "
                "merge_entities returned, or the id of an entity that was merged into another."
            )
        parted = [undone[0].keep, *(each.merged for each in undone)]
        whole = entities.standing_for(tx, parted[:1])[parted[0]]
        merges.remove(tx, undone[0].num)
        changes = _redirected(session, before, [whole.num])
        rows = entities.standing_for(tx, parted)
        return Unmerged(entities=[rows[num].to_entity() for num in parted], **dict(changes))


def _redirected(session: WriteSession, before: Belief, around: list[int]) -> Consequences:
    touching = before.rows(distinct(before.edges(np.array(sorted(around)))["statement"]))
    redirect(session, around)
    after = session.adjacency.belief
    resettled = united(before.kin(touching), after.kin(after.rows(touching.num)))
    session.resettled.append(resettled)
    return consequences(View(session), before, resettled)


class ListMerges(Paging):
    pass


class MergeInForce(Shape):
    merge_id: str
    keep: Entity
    merged: list[Entity]


class Merges(Shape):
    merges: list[MergeInForce]
    total: int


@operation("read")
def list_merges(space: Space, arguments: ListMerges) -> Merges:
    """List the merges in force, the latest first. unmerge_entities undoes one."""
    with space.read() as session:
        groups = defaultdict(list)
        for each in merges.in_force(session.tx):
            groups[each.num, each.keep].append(each.merged)
        page = sorted(groups.items(), reverse=True)[arguments.page]
        rows = entities.by_num(session.tx, [n for (_, keep), own in page for n in (keep, *own)])
    listed = [
        MergeInForce(
            merge_id=f"merge:{num}",
            keep=rows[keep].alone.to_entity(),
            merged=[rows[each].to_entity() for each in merged],
        )
        for (num, keep), merged in page
    ]
    return Merges(merges=listed, total=len(groups))
