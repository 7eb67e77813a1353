"""Which derived statements rest on which others."""

from ripplegraph.model.arrays import Array, pack
from ripplegraph.store.transaction import Transaction, WriteTransaction


def add(tx: WriteTransaction, premises: Array, derived: Array) -> None:
    pairs = sorted(set(pack(premises, derived).tolist()))
    tx.allot("premises", len(pairs))
    columns = {
        "premise": [each >> 32 for each in pairs],
        "derived": [each % 2**32 for each in pairs],
    }
    tx.load("premises", columns)


def resting_on(tx: Transaction, premises: list[int] | None) -> list[int]:
    """In order. None stands for any."""
    sql = "SELECT DISTINCT derived FROM premises WHERE space = ?"
    found = tx.run(sql) if premises is None else tx.run(f"{sql} AND premise IN ??", premises)
    return sorted(num for (num,) in found)
