"""Memories: texts kept word for word."""

from collections.abc import Iterable

from ripplegraph.store.transaction import Transaction


def ids(tx: Transaction, nums: Iterable[int]) -> dict[int, str]:
    return dict(tx.run("SELECT num, id FROM memories WHERE space = ? AND num IN ??", list(nums)))
