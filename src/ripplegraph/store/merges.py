"""The merges in force."""

from typing import NamedTuple

import numpy as np

from ripplegraph.model.redirects import Redirects
from ripplegraph.store.transaction import Transaction, WriteTransaction


class Merge(NamedTuple):
    merged: int
    keep: int
    num: int


def in_force(tx: Transaction) -> list[Merge]:
    sql = "SELECT merged, keep, num FROM merges WHERE space = ? ORDER BY num, merged"
    return [Merge(*row) for row in tx.run(sql)]


def redirects(tx: Transaction) -> Redirects:
    sql = "SELECT num, merged_into FROM entities WHERE space = ? AND merged_into >= 0"
    merged, kept = np.array(sorted(tx.run(sql)), np.int32).reshape(-1, 2).T
    return Redirects(merged.copy(), kept.copy())


def add(tx: WriteTransaction, keep: int, merged: list[int]) -> int:
    num = tx.allot("merges", 1)
    tx.load("merges", {"merged": merged}, {"keep": keep, "num": num})
    return num


def remove(tx: WriteTransaction, num: int) -> None:
    """The counter moves on here too, since it tells the indexes that something changed."""
    tx.allot("merges", 1)
    tx.change("DELETE FROM merges WHERE num = ? AND space = ?", [(num,)])


def replace(tx: WriteTransaction, merges: list[Merge]) -> None:
    tx.allot("merges", 1)
    tx.change("DELETE FROM merges WHERE space = ?", [()])
    tx.change("INSERT INTO merges (merged, keep, num, space) VALUES (?, ?, ?, ?)", [*merges])
