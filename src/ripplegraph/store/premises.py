"""Which derived statements rest on which others."""

from ripplegraph.model.arrays import Array, distinct, pack, unpack
from ripplegraph.store.transaction import Transaction, WriteTransaction


def add(tx: WriteTransaction, premises: Array, derived: Array) -> None:
    premises, derived = unpack(distinct(pack(premises, derived)))
    tx.allot("premises", len(premises))
    tx.load("premises", {"premise": premises.tolist(), "derived": derived.tolist()})


def resting_on(tx: Transaction, premises: list[int] | None) -> list[int]:
    """In order. None stands for any."""
    sql = "SELECT DISTINCT derived FROM premises WHERE space = ?"
    found = tx.run(sql) if premises is None else tx.run(f"{sql} AND premise IN ??", premises)
    return sorted(num for (num,) in found)
