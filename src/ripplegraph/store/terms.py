"""The small tables that give words their numbers: relations, contexts and IRI prefixes."""

from collections.abc import Iterable
from typing import Literal

from ripplegraph.model.vocabulary import Definition, Vocabulary
from ripplegraph.store.transaction import Head, Transaction, WriteTransaction


def vocabulary(tx: Transaction, head: Head, known: Vocabulary) -> Vocabulary:
    """`known`, with what the space has added to it up to `head`."""
    if (head.relations, head.definitions) == (len(known.names), len(known.definitions)):
        return known
    added = "WHERE space = ? AND num >= ? AND num < ? ORDER BY num"
    names = tx.run(f"SELECT name FROM relations {added}", len(known.names), head.relations)
    definitions = tx.run(
        "SELECT name, parent, inverse, is_exclusive, is_transitive, is_symmetric, created_at "
        f"FROM definitions {added}",
        len(known.definitions),
        head.definitions,
    )
    return Vocabulary(
        known.names + tuple(name for (name,) in names),
        known.definitions
        + tuple(
            Definition(
                name, parent, inverse, bool(exclusive), bool(transitive), bool(symmetric), at
            )
            for name, parent, inverse, exclusive, transitive, symmetric, at in definitions
        ),
    )


def number_relations(tx: WriteTransaction, known: Vocabulary, names: list[str]) -> list[int]:
    """The number of each name. Those that `known` lacks are added."""
    numbers = _add_missing(tx, "relations", names, known.numbers)
    return [numbers[name] for name in names]


def has_relation(tx: Transaction, name: str) -> bool:
    return bool(tx.run("SELECT num FROM relations WHERE space = ? AND name = ?", name))


def number_contexts(tx: WriteTransaction, names: list[str]) -> list[int]:
    numbers = _add_missing(tx, "contexts", names, context_numbers(tx, names))
    return [numbers[name] for name in names]


def context_numbers(tx: Transaction, names: Iterable[str]) -> dict[str, int]:
    return dict(
        tx.sorted("SELECT name, num FROM contexts WHERE space = ? AND name IN ??", [*names])
    )


def context_names(tx: Transaction, nums: Iterable[int]) -> dict[int, str]:
    return dict(tx.sorted("SELECT num, name FROM contexts WHERE space = ? AND num IN ??", [*nums]))


def contexts_in_use(tx: Transaction, limit: int) -> list[str]:
    """The oldest first."""
    sql = "SELECT name FROM contexts WHERE space = ? ORDER BY num LIMIT ?"
    return [name for (name,) in tx.run(sql, limit)]


def count_contexts(tx: Transaction) -> int:
    count: int = tx.run("SELECT count(*) FROM contexts WHERE space = ?")[0][0]
    return count


def prefix_iris(tx: Transaction, prefix: str) -> list[str]:
    """Files may disagree on a prefix, so it can stand for several IRIs."""
    sql = "SELECT iri FROM prefixes WHERE space = ? AND prefix = ?"
    return [iri for (iri,) in tx.sorted(sql, prefix)]


def prefixes(tx: Transaction) -> list[tuple[str, str]]:
    return sorted(tx.run("SELECT prefix, iri FROM prefixes WHERE space = ?"))


def add_prefixes(tx: WriteTransaction, prefixes: Iterable[tuple[str, str]]) -> None:
    new = [(prefix, iri) for prefix, iri in prefixes if iri not in prefix_iris(tx, prefix)]
    tx.change("INSERT INTO prefixes (prefix, iri, space) VALUES (?, ?, ?)", new)


def _add_missing(
    tx: WriteTransaction,
    table: Literal["relations", "contexts"],
    names: list[str],
    known: dict[str, int],
) -> dict[str, int]:
    new = [name for name in dict.fromkeys(names) if name not in known]
    if not new:
        return known
    first = tx.allot(table, len(new))
    nums = list(range(first, first + len(new)))
    tx.load(table, {"num": nums, "name": new})
    return known | dict(zip(new, nums, strict=True))


def add_definition(tx: WriteTransaction, definition: Definition, created_at: int) -> None:
    name, parent, inverse, *flags, _ = definition
    tx.change(
        "INSERT INTO definitions (num, name, parent, inverse, is_exclusive, is_transitive, "
        "is_symmetric, created_at, space) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
        [(tx.allot("definitions", 1), name, parent, inverse, *map(int, flags), created_at)],
    )
