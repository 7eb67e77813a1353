"""Past searches. They live in the journal and make no new version."""

import json
from collections.abc import Iterator

from ripplegraph.model.names import relation_name
from ripplegraph.store.database import Database

SEARCHES_KEPT = 10_000


def record(database: Database, space: int, search: str) -> None:
    with database.write("journal") as connection:
        sql = "SELECT coalesce(max(num), 0) + 1 FROM searches WHERE space = ?"
        num = connection.run(sql, space)[0][0]
        connection.run("INSERT INTO searches VALUES (?, ?, ?)", space, num, search)
        if num > SEARCHES_KEPT:
            sql = "DELETE FROM searches WHERE space = ? AND num = ?"
            connection.run(sql, space, num - SEARCHES_KEPT)


def page(database: Database, space: int, limit: int, offset: int) -> tuple[list[str], int]:
    """Some searches, newest first, and how many there are."""
    with database.read("journal") as connection:
        total = connection.run("SELECT count(*) FROM searches WHERE space = ?", space)[0][0]
        sql = "SELECT record FROM searches WHERE space = ? ORDER BY num DESC LIMIT ? OFFSET ?"
        return [search for (search,) in connection.run(sql, space, limit, offset)], total


def delete(database: Database, space: int, naming: set[str] | None) -> None:
    """The searches that have one of these ids, contexts or relations anywhere. None takes all."""
    with database.write("journal") as connection:
        searches = connection.run("SELECT num, record FROM searches WHERE space = ?", space)
        nums = [
            num
            for num, search in searches
            if naming is None or not naming.isdisjoint(_texts(json.loads(search)))
        ]
        connection.run("DELETE FROM searches WHERE space = ? AND num IN ??", space, nums)


def _texts(value: object) -> Iterator[str]:
    if isinstance(value, str) and value:
        yield from (value, relation_name(value))
    elif isinstance(value, list | dict):
        for each in value.values() if isinstance(value, dict) else value:
            yield from _texts(each)
