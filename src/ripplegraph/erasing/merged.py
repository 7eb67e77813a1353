"""Taking entities out of their merges, while the others stay one."""

from ripplegraph.space.session import WriteSession
from ripplegraph.store import entities, merges
from ripplegraph.store.merges import Merge
from ripplegraph.writing.merging import redirect


def release(session: WriteSession, nums: list[int]) -> None:
    tx = session.tx
    wholes = {row.num for row in entities.standing_for(tx, nums).values()}
    in_force = {each.merged: each for each in merges.in_force(tx)}
    for num in nums:
        children = [each for each in in_force.values() if each.keep == num]
        if own := in_force.pop(num, None):
            heir = own.keep
        elif children:
            heir = in_force.pop(children.pop(0).merged).merged
        in_force |= {each.merged: Merge(each.merged, heir, each.num) for each in children}
    merges.replace(tx, list(in_force.values()))
    redirect(session, sorted(wholes))
