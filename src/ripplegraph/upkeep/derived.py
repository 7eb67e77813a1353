"""The tables that follow from others: how each is checked, and how it is made again."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from ripplegraph.model.entities import EntityRow
from ripplegraph.model.names import CO_OCCURS
from ripplegraph.space.session import WriteSession
from ripplegraph.store import audit, entities, memories, passages, vectors
from ripplegraph.store.corpora import PASSAGES
from ripplegraph.store.tags import Tally
from ripplegraph.store.transaction import Transaction
from ripplegraph.writing import tags


class Derived(NamedTuple):
    name: str
    count_wrong: Callable[[Transaction], int]
    rebuild: Callable[[WriteSession], None]


def _spellings(tx: Transaction) -> Iterator[list[tuple[str, int]]]:
    for chunk in audit.in_chunks(tx, "entities", ", ".join(EntityRow._fields)):
        yield [(each, row.num) for row in map(EntityRow._make, chunk) for each in row.spellings]


def _count_wrong_spellings(tx: Transaction) -> int:
    wanted = right = 0
    for chunk in _spellings(tx):
        wanted += len(chunk)
        right += audit.count_spelt(tx, chunk)
    return max(wanted, audit.count(tx, "spellings")) - right


def _respell(session: WriteSession) -> None:
    entities.respell(session.tx, _spellings(session.tx))


def _count_wrong_passages(tx: Transaction) -> int:
    return len(audit.badly_cut(tx)) + len(audit.stray_passages(tx))


def _cut_again(session: WriteSession) -> None:
    tx = session.tx
    rows = list(memories.by_num(tx, audit.badly_cut(tx)).values())
    memories.update(tx, passages.insert(tx, rows))
    strays = audit.stray_passages(tx)
    passages.delete(tx, strays)
    gone = {num for row in rows for num in row.passages}.union(strays)
    vectors.remove(tx, PASSAGES.name, sorted(gone - PASSAGES.existing(tx, list(gone))))


def _wrong_tag_counts(tx: Transaction) -> dict[int, int]:
    """What each should be."""
    wanted, stored = audit.tag_pairs_by_links(tx), audit.tag_pairs_as_stored(tx)
    wrong = {}
    for pair in wanted.keys() | stored.keys():
        count, (counted, statement) = wanted.get(pair, 0), stored.get(pair, (0, None))
        low, high = divmod(pair, 2**32)
        if count != counted or (count and low != high and statement is None):
            wrong[pair] = count
    return wrong


def _recount_tags(session: WriteSession) -> None:
    counts = _wrong_tag_counts(session.tx)
    joins = audit.standing_joins(session.tx, CO_OCCURS, tags.CONTEXT)
    tags.set_counts(session, {pair: Tally(0, joins.get(pair)) for pair in counts}, counts)


DERIVED = (
    Derived("spellings", _count_wrong_spellings, _respell),
    Derived("passages", _count_wrong_passages, _cut_again),
    Derived("tag counts", lambda tx: len(_wrong_tag_counts(tx)), _recount_tags),
)
