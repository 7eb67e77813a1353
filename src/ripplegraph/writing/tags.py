"""Tags are entities, and two that share a memory are joined by a fact for as long as they do."""

from collections import Counter
from collections.abc import Iterable
from itertools import combinations_with_replacement

import numpy as np

from ripplegraph.model.arguments import FactFilters
from ripplegraph.model.arrays import LOW_HALF, Array, unpack
from ripplegraph.model.entities import erased_entity
from ripplegraph.model.names import CO_OCCURS, distinct_labels, tag_id
from ripplegraph.model.statements import Kind, Method, Statements
from ripplegraph.space.session import Session, WriteSession
from ripplegraph.space.view import View
from ripplegraph.store import entities, tags, terms
from ripplegraph.store.memories import Link, Links, linked_to
from ripplegraph.store.tags import Tally
from ripplegraph.store.transaction import WriteTransaction
from ripplegraph.writing.endings import retract
from ripplegraph.writing.entities import new_tag

CONTEXT = "tags"


def tag_numbers(tx: WriteTransaction, labels: Iterable[str]) -> dict[str, int]:
    """The entity of each label. Those that are missing are created."""
    ids = {label: tag_id(label) for label in dict.fromkeys(labels)}
    known = entities.nums_by_id(tx, list(set(ids.values())))
    if missing := [label for label in distinct_labels(ids) if ids[label] not in known]:
        first = tx.allot("entities", len(missing))
        rows = {num: new_tag(label) for num, label in enumerate(missing, first)}
        entities.insert(tx, first, [row.id for row in rows.values()], rows)
        known |= {row.id: num for num, row in rows.items()}
    return {label: known[identifier] for label, identifier in ids.items()}


def recount(session: WriteSession, lost: Iterable[Links], gained: Iterable[Links]) -> None:
    change = _pairs(gained)
    change.subtract(_pairs(lost))
    old = tags.tallies(session.tx, [pair for pair, step in change.items() if step])
    counts = {
        pair: step + (old[pair].memories if pair in old else 0)
        for pair, step in change.items()
        if step
    }
    set_counts(session, old, counts)


def set_counts(session: WriteSession, old: dict[int, Tally], counts: dict[int, int]) -> None:
    """Save how many memories these pairs share, and join or part them to match."""
    new = {
        pair: Tally(count, old[pair].statement if count and pair in old else None)
        for pair, count in counts.items()
    }
    parted = [old[pair].statement for pair, tally in new.items() if not tally.memories]
    if nums := sorted(num for num in parted if num is not None):
        retract(session, session.adjacency.belief.rows(np.array(nums, np.int32)))
    joined = [
        pair
        for pair, (memories, statement) in new.items()
        if memories and statement is None and pair >> 32 != pair & LOW_HALF
    ]
    for pair, statement in zip(joined, _join(session, joined), strict=True):
        new[pair] = Tally(new[pair].memories, statement)
    tags.save(session.tx, new)


def erase_unused(session: WriteSession, lost: Iterable[Links]) -> None:
    """An automatic tag is words from a text, and must not outlast the last text that had them.

    Its number stays, since the log refers to it. One that has been put to any other use is kept.
    """
    tx = session.tx
    automatic = {tag for links in lost for tag, kind in links.items() if kind == Link.AUTOMATIC_TAG}
    if not (unused := [tag for tag in sorted(automatic) if not linked_to(tx, tag, 1)]):
        return
    walk = View(session, FactFilters.model_validate({"include_invalidated": True})).walk()
    erased = [
        (row, erased_entity(num))
        for num, row in entities.by_num(tx, unused).items()
        if not (row.summary or row.aliases or row.properties or len(walk.facts(np.array([num]))))
    ]
    entities.update(tx, erased)


def are_tallies(session: Session, rows: Statements) -> Array:
    """The claims that stand for two tags' sharing memories, now or once."""
    relation = session.adjacency.vocabulary.numbers.get(CO_OCCURS, -1)
    context = terms.context_numbers(session.tx, [CONTEXT]).get(CONTEXT, -1)
    is_own = (rows.kind == Kind.CLAIM) & (rows.method == Method.MANUAL)
    found: Array = is_own & (rows.relation == relation) & (rows.context == context)
    return found


def _pairs(memories: Iterable[Links]) -> Counter[int]:
    sets = (sorted(tag for tag, kind in links.items() if kind >= Link.TAG) for links in memories)
    return Counter(
        low << 32 | high for each in sets for low, high in combinations_with_replacement(each, 2)
    )


def _join(session: WriteSession, pairs: list[int]) -> list[int]:
    if not pairs:
        return []
    [relation] = terms.number_relations(session.tx, session.adjacency.vocabulary, [CO_OCCURS])
    [context] = terms.number_contexts(session.tx, [CONTEXT])
    source, target = unpack(np.array(pairs))
    rows = Statements.of(
        len(pairs), source=source, relation=relation, target=target, context=context
    )
    nums: list[int] = session.append(rows).num.tolist()
    return nums
