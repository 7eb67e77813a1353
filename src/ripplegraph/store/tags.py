"""How many memories carry each tag, and each two tags together."""

from typing import NamedTuple

import numpy as np

from ripplegraph.model.arrays import Array
from ripplegraph.model.names import TAG_PREFIX
from ripplegraph.model.statements import pair_key
from ripplegraph.store.transaction import Transaction, WriteTransaction

_AFTER_PREFIX = TAG_PREFIX[:-1] + chr(ord(TAG_PREFIX[-1]) + 1)
_TAGS = "FROM entities WHERE space = ? AND id >= ? AND id < ?"
_OWN_TALLIES = "FROM tag_pairs WHERE space = ? AND pair % 4294967297 = 0"
_TIES_READ = 200


class Tally(NamedTuple):
    memories: int
    statement: int | None
    """That the two tags occur together."""


def tallies(tx: Transaction, pairs: list[int]) -> dict[int, Tally]:
    sql = "SELECT pair, memories, statement FROM tag_pairs WHERE space = ? AND pair IN ??"
    return {pair: Tally(*rest) for pair, *rest in tx.sorted(sql, pairs)} if pairs else {}


def shared(tx: Transaction, ones: Array, others: Array) -> Array:
    """How many memories carry both tags of each pair. A tag shares all of its own with itself."""
    pairs = pair_key(ones, others).tolist()
    found = tallies(tx, pairs)
    return np.array([found[pair].memories if pair in found else 0 for pair in pairs], np.int64)


def save(tx: WriteTransaction, changed: dict[int, Tally]) -> None:
    # No upsert, which a foreign partition refuses.
    if pairs := sorted(changed):
        tx.run("DELETE FROM tag_pairs WHERE space = ? AND pair IN ??", pairs)
        memories, statements = map(list, zip(*map(changed.__getitem__, pairs), strict=True))
        tx.load("tag_pairs", {"pair": pairs, "memories": memories, "statement": statements})


def release_parted(tx: WriteTransaction) -> None:
    """No statement stands for two tags that share no memory."""
    tx.run("UPDATE tag_pairs SET statement = NULL WHERE space = ? AND memories = 0")


def unused(tx: Transaction) -> Array:
    """The tags that had memories and have none now."""
    sql = (
        "SELECT num FROM entities JOIN tag_pairs "
        "ON tag_pairs.space = entities.space AND pair = num * 4294967297 "
        "WHERE entities.space = ? AND id >= ? AND id < ? AND merged_into IS NULL AND memories = 0"
    )
    return np.array([num for (num,) in tx.sorted(sql, TAG_PREFIX, _AFTER_PREFIX)], np.int32)


def every(tx: Transaction) -> Array:
    """The numbers of all tags, in order."""
    return np.array(sorted(_nums(tx)), np.int32)


def are_all_entities(tx: Transaction) -> bool:
    sql = "SELECT num FROM entities WHERE space = ? AND id {} ? LIMIT 1"
    return not tx.run(sql.format("<"), TAG_PREFIX) and not tx.run(sql.format(">="), _AFTER_PREFIX)


def count_in_use(tx: Transaction) -> int:
    [(total,)] = tx.run(f"SELECT count(*) {_TAGS}", TAG_PREFIX, _AFTER_PREFIX)
    [(emptied,)] = tx.run(f"SELECT count(*) {_OWN_TALLIES} AND memories = 0")
    return int(total - emptied)


def heaviest(tx: Transaction, count: int) -> list[int] | None:
    """Some that include the first `count` by memories and then by id. None if fewer have any."""
    sql = f"SELECT pair, memories {_OWN_TALLIES} AND memories > 0 ORDER BY memories DESC LIMIT ?"
    if len(rows := tx.run(sql, count + _TIES_READ)) < count:
        return None
    least = rows[count - 1][1]
    nums = {pair >> 32 for pair, memories in rows if memories >= least}
    if len(nums) == count + _TIES_READ:
        first_tied = (
            "AND ? = (SELECT memories FROM tag_pairs "
            "WHERE space = entities.space AND pair = num * 4294967297) ORDER BY id LIMIT ?"
        )
        nums.update(_nums(tx, first_tied, least, count))
    return list(nums)


def containing(tx: Transaction, part: str) -> list[int]:
    """`replace` is the one way to find text that both databases have."""
    bare = f"substr(id, {len(TAG_PREFIX) + 1})"
    return _nums(tx, f"AND replace({bare}, ?, '') <> {bare}", part)


def in_use(tx: Transaction, among: list[int] | None = None) -> list[tuple[int, str, int]]:
    """The number, id and count of memories of each tag, but for those that have lost them all."""
    sql = (
        "SELECT num, id, coalesce(memories, 0) FROM entities LEFT JOIN tag_pairs "
        "ON tag_pairs.space = entities.space AND pair = num * 4294967297 "
        "WHERE entities.space = ? AND merged_into IS NULL AND (memories IS NULL OR memories > 0)"
    )
    if among is not None:
        found = tx.sorted(f"{sql} AND num IN ??", among)
        return [each for each in found if each[1].startswith(TAG_PREFIX)]
    return tx.sorted(f"{sql} AND id >= ? AND id < ?", TAG_PREFIX, _AFTER_PREFIX)


def _nums(tx: Transaction, rest: str = "", *values: object) -> list[int]:
    """Of the tags that the rest of a query leaves."""
    found = tx.run(f"SELECT num {_TAGS} {rest}", TAG_PREFIX, _AFTER_PREFIX, *values)
    return [num for (num,) in found]
