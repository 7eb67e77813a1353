"""What must hold between the tables of a space, as queries for the rows that break it."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from ripplegraph.model.statements import Kind, Method
from ripplegraph.store.corpora import ENTITIES, PASSAGES, RELATIONS, WORDINGS
from ripplegraph.store.database import Connection
from ripplegraph.store.erasing import TABLES
from ripplegraph.store.memories import Link
from ripplegraph.store.transaction import Head, Transaction

_CHUNK = 20_000
_WITHOUT_HOLES = ("entities", "relations", "definitions")
_WITH_HOLES = (
    *("statements", "contexts", "memories", "passages", "vectors", "merges"),
    *("revisions", "passage_revisions"),
)


class Rule(NamedTuple):
    table: str
    is_broken: str
    """A condition on the row `own`."""
    complaint: str


def _absent(column: str, table: str) -> str:
    return f"NOT EXISTS (SELECT 1 FROM {table} WHERE space = own.space AND num = own.{column})"


def _beyond(column: str, count: int) -> str:
    return f"own.{column} NOT BETWEEN 0 AND {count - 1}"


def _rules(head: Head) -> Iterator[Rule]:
    for table in _WITHOUT_HOLES + _WITH_HOLES:
        yield Rule(table, _beyond("num", getattr(head, table)), "numbered beyond the counter")

    def refers(table: str, column: str, target: str, when: str = "TRUE") -> Rule:
        is_dense = target in _WITHOUT_HOLES
        broken = _beyond(column, getattr(head, target)) if is_dense else _absent(column, target)
        if target == "contexts":
            # They are few, and a shard would else be asked once for each statement.
            broken = f"own.{column} NOT IN (SELECT num FROM contexts WHERE space = {head.space:d})"
        return Rule(table, f"{when} AND {broken}", f"whose `{column}` is not among the {target}")

    is_kept = f"kind <> {Kind.FORGOTTEN:d}"
    yield refers("statements", "source", "entities", is_kept)
    yield refers("statements", "target", "entities", is_kept)
    yield refers("statements", "relation", "relations", is_kept)
    yield refers("statements", "context", "contexts", is_kept)
    yield refers("statements", "about", "statements", "about IS NOT NULL")
    yield Rule("statements", _beyond("memory", head.memories), "whose `memory` never existed")
    yield Rule(
        "statements",
        f"kind NOT BETWEEN 0 AND {max(Kind):d} OR method NOT BETWEEN 0 AND {max(Method):d} "
        "OR confidence NOT BETWEEN 0 AND 1",
        "with an impossible kind, method or confidence",
    )
    yield refers("premises", "premise", "statements")
    yield refers("premises", "derived", "statements")
    yield refers("descriptions", "entity", "entities")
    yield refers("descriptions", "context", "contexts")
    yield refers("revisions", "item", "entities")
    yield refers("merges", "merged", "entities")
    yield refers("merges", "keep", "entities")
    yield refers("memory_links", "entity", "entities")
    yield Rule(
        "memory_links",
        "NOT EXISTS (SELECT 1 FROM memories WHERE space = own.space AND num = own.memory "
        "AND happened_at = own.happened_at)",
        "whose memory is missing, or has another time",
    )
    linked = "EXISTS (SELECT 1 FROM memory_links WHERE space = own.space AND memory = own.num"
    yield Rule(
        "memories",
        f"tags <> '[]' AND NOT {linked} AND kind >= {Link.TAG:d})",
        "with tags that they are not linked to",
    )
    items = " ".join(
        f"WHEN '{corpus.name}' THEN {corpus.end(head).rows}"
        for corpus in (ENTITIES, PASSAGES, RELATIONS, WORDINGS)
    )
    yield Rule(
        "vectors",
        "NOT EXISTS (SELECT 1 FROM vector_sets WHERE space = own.space AND num = own.vector_set "
        f"AND length(own.vector) IN (0, 4 * width) AND own.item < CASE corpus {items} END)",
        "that do not fit their model or belong to nothing",
    )


def broken_rules(tx: Transaction) -> Iterator[tuple[Rule, int]]:
    """Each with how many rows break it."""
    by_table: dict[str, list[Rule]] = {}
    for rule in _rules(tx.head):
        by_table.setdefault(rule.table, []).append(rule)
    for table, rules in by_table.items():
        tallies = ", ".join(f"count(CASE WHEN {rule.is_broken} THEN 1 END)" for rule in rules)
        [found] = tx.run(f"SELECT {tallies} FROM {table} AS own WHERE space = ?")
        yield from ((rule, count) for rule, count in zip(rules, found, strict=True) if count)


def miscounted(tx: Transaction) -> Iterator[tuple[str, int, int]]:
    """A table, how many rows it has, and how many its counter says."""
    expected = {table: getattr(tx.head, table) for table in _WITHOUT_HOLES}
    expected["memories"] = tx.head.memories - tx.head.deleted_memories
    for table, wanted in expected.items():
        if (found := count(tx, table)) != wanted:
            yield table, found, wanted


def count(tx: Transaction, table: str) -> int:
    found: int = tx.run(f"SELECT count(*) FROM {table} WHERE space = ?")[0][0]
    return found


def rows_of_no_space(connection: Connection) -> Iterator[tuple[str, int]]:
    for table in TABLES:
        sql = f"SELECT count(*) FROM {table} WHERE space NOT IN (SELECT space FROM spaces)"
        if found := connection.run(sql)[0][0]:
            yield table, found


def in_chunks(tx: Transaction, table: str, columns: str, when: str = "TRUE") -> Iterator[list[Any]]:
    """Of a numbered table. The first column must be `num`."""
    sql = (
        f"SELECT {columns} FROM {table} WHERE space = ? AND num > ? AND {when} ORDER BY num LIMIT ?"
    )
    last = -1
    while rows := tx.run(sql, last, _CHUNK):
        yield rows
        last = rows[-1][0]


def count_spelt(tx: Transaction, spellings: list[tuple[str, int]]) -> int:
    """How many of these spellings, each with its entity, are stored. The entities are in order."""
    sql = (
        "SELECT spelling, entity FROM spellings "
        "WHERE space = ? AND spelling IN ?? AND entity BETWEEN ? AND ?"
    )
    if not spellings:
        return 0
    found = tx.run(sql, [text for text, _ in spellings], spellings[0][1], spellings[-1][1])
    return len(set(found).intersection(spellings))


def badly_cut(tx: Transaction) -> list[int]:
    """The memories whose passages are missing, or lie outside their text."""
    sql = (
        "SELECT num FROM memories AS own WHERE space = ? AND last_passage - first_passage + 1 <> "
        "(SELECT count(*) FROM passages WHERE space = own.space AND memory = own.num "
        "AND num BETWEEN own.first_passage AND own.last_passage "
        "AND start BETWEEN 0 AND stop AND stop <= length(own.content))"
    )
    return [num for (num,) in tx.run(sql)]


def stray_passages(tx: Transaction) -> list[int]:
    sql = (
        "SELECT num FROM passages AS own WHERE space = ? AND NOT EXISTS (SELECT 1 FROM memories "
        "WHERE space = own.space AND num = own.memory "
        "AND own.num BETWEEN first_passage AND last_passage)"
    )
    return [num for (num,) in tx.run(sql)]


def tag_pairs_by_links(tx: Transaction) -> dict[int, int]:
    """What `tag_pairs` should count."""
    sql = (
        "SELECT low.entity * 4294967296 + high.entity, count(*) FROM memory_links AS low "
        "JOIN memory_links AS high ON high.space = low.space AND high.memory = low.memory "
        "WHERE low.space = ? AND low.kind >= ? AND high.kind >= ? "
        "AND high.entity + 0 >= low.entity GROUP BY 1"
    )
    return dict(tx.run(sql, int(Link.TAG), int(Link.TAG)))


def tag_pairs_as_stored(tx: Transaction) -> dict[int, tuple[int, int | None]]:
    """The count of each, and its statement if that does join the two."""
    sql = (
        "SELECT pair, memories, (SELECT num FROM statements WHERE space = own.space "
        "AND num = own.statement AND source * 4294967296 + target = own.pair) "
        "FROM tag_pairs AS own WHERE space = ?"
    )
    return {pair: (memories, statement) for pair, memories, statement in tx.run(sql)}


def standing_joins(tx: Transaction, relation: str, context: str) -> dict[int, int]:
    """The latest statement, not retracted, of this relation and context for each pair."""
    sql = (
        "SELECT source * 4294967296 + target, num FROM statements AS own WHERE space = ? "
        f"AND kind = {Kind.CLAIM:d} AND method = {Method.MANUAL:d} "
        "AND relation IN (SELECT num FROM relations WHERE space = ? AND name = ?) "
        "AND context IN (SELECT num FROM contexts WHERE space = ? AND name = ?) "
        "AND NOT EXISTS (SELECT 1 FROM statements WHERE space = own.space AND about IS NOT NULL "
        f"AND about = own.num AND kind = {Kind.RETRACTION:d}) ORDER BY num"
    )
    return dict(tx.run(sql, tx.head.space, relation, tx.head.space, context))
