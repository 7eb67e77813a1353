"""A note on ids that a person typed in two ways, which an import keeps apart."""

from collections import defaultdict
from collections.abc import Iterator

from ripplegraph.model.names import fold
from ripplegraph.store import entities
from ripplegraph.store.transaction import WriteTransaction

_TYPED_BY_HAND_UP_TO = 5000
"""New entities."""


def namesake_notes(tx: WriteTransaction) -> Iterator[str]:
    new = range(tx.began_at.entities, tx.head.entities)
    if not 0 < len(new) <= _TYPED_BY_HAND_UP_TO:
        return
    labels = entities.labels(tx, new).values()
    names = {fold(name) for identifier, name in labels if "://" not in identifier}
    owners: dict[str, list[int]] = defaultdict(list)
    for spelling, num in entities.spelt(tx, list(names)):
        owners[spelling].append(num)
    shared = {name: nums for name, nums in owners.items() if len(nums) > 1}
    rows = entities.by_num(tx, {num for nums in shared.values() for num in nums})
    groups = [
        nums
        for name, nums in shared.items()
        if any(fold(rows[num].id) == name for num in nums) and max(nums) in new
    ]
    if groups:
        one, other = (repr(rows[num].id[:60]) for num in (groups[0][0], groups[0][-1]))
        yield (
            f"Ids are kept exactly, so some names now belong to several entities: {len(groups):,}, "
            f"such as {one} and {other}. If they are one thing, spell it one way or use "
            "merge_entities. find_duplicates lists them."
        )
