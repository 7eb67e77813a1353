"""Checks of what users stored. Nothing else holds it, so only a backup can mend it."""

import json
from collections.abc import Iterator

from ripplegraph.model.statements import Details
from ripplegraph.store import audit, entities, merges, statements
from ripplegraph.store.transaction import Transaction

_JSON_COLUMNS = {
    "entities": {"aliases": list, "properties": dict, "absorbed": dict},
    "memories": {"tags": list, "metadata": dict, "about": list},
}


def faults(tx: Transaction) -> list[str]:
    found = [
        f"The table {table} has {rows(count)}, and its counter says {wanted:,}."
        for table, count, wanted in audit.miscounted(tx)
    ]
    if (claims := statements.count_claims(tx)) != tx.head.claims:
        found.append(f"The log has {claims:,} claims, and its counter says {tx.head.claims:,}.")
    found += [
        f"The table {rule.table} has {rows(count)} {rule.complaint}."
        for rule, count in audit.broken_rules(tx)
    ]
    found += [*_unreadable(tx), *_altered_statements(tx)]
    return found or [*_merges(tx)]


def rows(count: int) -> str:
    return f"{count:,} row{'s' * (count != 1)}"


def _unreadable(tx: Transaction) -> Iterator[str]:
    for table, kinds in _JSON_COLUMNS.items():
        has_any = f"coalesce({', '.join(kinds)}) IS NOT NULL"
        count = sum(
            not all(map(_is_json, values, kinds.values()))
            for chunk in audit.in_chunks(tx, table, ", ".join(["num", *kinds]), has_any)
            for _, *values in chunk
        )
        if count:
            yield f"The table {table} has {rows(count)} whose JSON cannot be read."


def _is_json(text: str | None, kind: type) -> bool:
    try:
        return text is None or isinstance(json.loads(text), kind)
    except ValueError:
        return False


def _altered_statements(tx: Transaction) -> Iterator[str]:
    columns = "num, digest, text, properties, memory"
    count = sum(
        Details(*details).digest != digest
        for chunk in audit.in_chunks(tx, "statements", columns, "digest IS NOT NULL")
        for _, digest, *details in chunk
    )
    if count:
        yield f"The table statements has {rows(count)} whose text or properties have changed."


def _merges(tx: Transaction) -> Iterator[str]:
    keeps = {each.merged: each.keep for each in merges.in_force(tx)}
    wanted = {num: _root(num, keeps) for num in keeps}
    redirected = dict(zip(*(each.tolist() for each in merges.redirects(tx)), strict=True))
    absorbed = {
        member: row.num
        for row in entities.by_num(tx, set(wanted.values())).values()
        for member in row.members[1:]
    }
    if not wanted == redirected == absorbed:
        yield "The merges in force are not those that the entities record."


def _root(num: int, keeps: dict[int, int]) -> int:
    for _ in keeps:  # Bounded, since damaged merges may form a loop.
        if num not in keeps:
            break
        num = keeps[num]
    return num
