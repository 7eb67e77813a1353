"""The deletions that only forgetting makes."""

from collections.abc import Iterator

from ripplegraph.model.arrays import LOW_HALF, Array
from ripplegraph.model.entities import ERASED, EntityRow, erased_entity
from ripplegraph.model.statements import Details, Kind, Statements
from ripplegraph.store.corpora import ENTITIES
from ripplegraph.store.statements import count_claims
from ripplegraph.store.transaction import WriteTransaction

TABLES = (
    *("versions", "entities", "spellings", "descriptions", "prefixes", "contexts", "relations"),
    *("definitions", "statements", "premises", "merges", "memories", "passages", "memory_links"),
    *("passage_revisions", "tag_pairs", "revisions", "vector_sets", "vectors", "spaces"),
)
"""All that hold rows of a space."""

_CHUNK = 100_000


def begin_epoch(tx: WriteTransaction) -> None:
    """No version is known as an ancestor any more, so every index is built anew.

    What only told older indexes of changes goes too, but for what an embedder has yet to see.
    """
    tx.change("DELETE FROM versions WHERE space = ?", [()])
    tx.run("DELETE FROM passage_revisions WHERE space = ?")
    tx.run("DELETE FROM vectors WHERE space = ? AND length(vector) = 0")
    tx.run(
        "DELETE FROM revisions WHERE space = ? AND NOT EXISTS (SELECT 1 FROM vector_sets "
        "WHERE space = revisions.space AND corpus = ? "
        "AND rows_done > revisions.item AND revisions_done <= revisions.num)",
        ENTITIES.name,
    )
    tx.head = tx.head._replace(epoch=tx.now)


def delete_space(tx: WriteTransaction) -> None:
    for table in TABLES:
        tx.run(f"DELETE FROM {table} WHERE space = ?")


def delete_statements(tx: WriteTransaction, nums: Array) -> None:
    for chunk in _chunks(nums):
        tx.tally_claims(-count_claims(tx, chunk))
        tx.run("DELETE FROM statements WHERE space = ? AND num IN ??", chunk)
        if tx.head.premises:
            sql = "DELETE FROM premises WHERE space = ? AND (premise IN ?? OR derived IN ??)"
            tx.run(sql, chunk, chunk)


def forward(tx: WriteTransaction, rows: Statements, heirs: Array) -> None:
    """Put signposts where these rows were, so that their facts' ids keep resolving."""
    columns = {"num": rows.num, "about": heirs, "created_at": rows.created_at}
    blank = {"source": -1, "target": -1, "relation": 0, "context": 0, "method": 0, "confidence": 1}
    same = blank | {"kind": int(Kind.FORGOTTEN)}
    tx.load("statements", {name: each.tolist() for name, each in columns.items()}, same)


def refile(tx: WriteTransaction, records: Statements) -> None:
    names = ("about", "source", "relation", "target", "context", "num")
    tx.change(
        "UPDATE statements SET about = ?, source = ?, relation = ?, target = ?, context = ? "
        "WHERE num = ? AND space = ?",
        list(records.tuples(*names)),
    )


def recite(tx: WriteTransaction, derived: dict[int, Details]) -> None:
    """Give derived statements other premises. The caller adds those to `premises`."""
    tx.change("DELETE FROM premises WHERE derived = ? AND space = ?", [(n,) for n in derived])
    tx.change(
        "UPDATE statements SET properties = ?, digest = ? WHERE num = ? AND space = ?",
        [(each.properties, each.digest, num) for num, each in derived.items()],
    )


def delete_vectors(tx: WriteTransaction, corpus: str, items: Array, *, given_too: bool) -> None:
    sql = "SELECT num FROM vector_sets WHERE space = ? AND corpus = ?"
    for (vector_set,) in tx.run(sql, corpus):
        for chunk in _chunks(items):
            sql = "DELETE FROM vectors WHERE space = ? AND vector_set = ? AND item IN ??"
            tx.run(sql if given_too else f"{sql} AND is_given = 0", vector_set, chunk)


def erase_entities(tx: WriteTransaction, entities: Array) -> set[str]:
    """Only their numbers stay, as `erased_entity` makes them. Returns the ids that they had."""
    ids: set[str] = set()
    blanks = ", ".join(
        f"{field} = NULL" for field in EntityRow._fields[2:] if field != "merged_into"
    )
    for chunk in _chunks(entities):
        ids.update(
            each
            for (each,) in tx.run("SELECT id FROM entities WHERE space = ? AND num IN ??", chunk)
        )
        tx.change(
            f"UPDATE entities SET id = ?, merged_into = ?, {blanks} WHERE num = ? AND space = ?",
            [(erased_entity(num).id, ERASED, num) for num in chunk],
        )
        tx.run("DELETE FROM descriptions WHERE space = ? AND entity IN ??", chunk)
        tx.run("DELETE FROM memory_links WHERE space = ? AND entity IN ??", chunk)
        tx.run("DELETE FROM merges WHERE space = ? AND merged IN ??", chunk)
        sql = "DELETE FROM tag_pairs WHERE space = ? AND (pair >> 32 IN ?? OR pair & ? IN ??)"
        tx.run(sql, chunk, LOW_HALF, chunk)
    if len(entities):
        gone = f"SELECT num FROM entities WHERE space = ? AND merged_into = {ERASED}"
        tx.run(f"DELETE FROM spellings WHERE space = ? AND entity IN ({gone})", tx.head.space)
    return ids


def delete_terms(tx: WriteTransaction, relations: list[int], contexts: list[int]) -> None:
    """Relations are numbered densely, so one keeps its place under an empty name."""
    tx.run("DELETE FROM contexts WHERE space = ? AND num IN ??", contexts)
    sql = "UPDATE relations SET name = '' WHERE num = ? AND space = ?"
    tx.change(sql, [(num,) for num in relations])


def delete_unused_prefixes(tx: WriteTransaction) -> None:
    begins = "SELECT 1 FROM {0} WHERE {0}.space = prefixes.space AND {1} >= iri AND {1} < iri || ?"
    sql = (
        f"DELETE FROM prefixes WHERE space = ? AND NOT EXISTS ({begins.format('entities', 'id')}) "
        f"AND NOT EXISTS ({begins.format('relations', 'name')})"
    )
    tx.run(sql, "\U0010ffff", "\U0010ffff")


def _chunks(nums: Array) -> Iterator[list[int]]:
    return (nums[at : at + _CHUNK].tolist() for at in range(0, len(nums), _CHUNK))
