"""Past searches. They live in the journal and make no new version."""

import json
from collections.abc import Iterator
from typing import Any

from pydantic_core import to_json

from ripplegraph.model.names import relation_name
from ripplegraph.store.database import Connection, Database

SEARCHES_KEPT = 10_000


def record(database: Database, space: int, search: str) -> None:
    """`search` is compact JSON that begins with its `search_id`."""
    with database.write("journal", space=space) as connection:
        sql = "SELECT coalesce(max(num), 0) + 1 FROM searches WHERE space = ?"
        num = connection.run(sql, space)[0][0]
        connection.run("INSERT INTO searches VALUES (?, ?, ?)", space, num, search)
        if num > SEARCHES_KEPT:
            sql = "DELETE FROM searches WHERE space = ? AND num = ?"
            connection.run(sql, space, num - SEARCHES_KEPT)


def has(database: Database, space: int, search_id: str) -> bool:
    with database.read("journal", space) as connection:
        return bool(_with_id(connection, space, search_id))


def add_findings(database: Database, space: int, search_id: str, memories: list[int]) -> None:
    """By their numbers alone, so that nothing of one is left here when it is forgotten."""
    with database.write("journal", space=space) as connection:
        for num, record in _with_id(connection, space, search_id):
            search = json.loads(record)
            search["findings"] = list(dict.fromkeys([*search.get("findings", ()), *memories]))
            sql = "UPDATE searches SET record = ? WHERE space = ? AND num = ?"
            connection.run(sql, to_json(search).decode(), space, num)


def _with_id(connection: Connection, space: int, search_id: str) -> list[Any]:
    start = to_json({"search_id": search_id}).decode().removesuffix("}")
    sql = (
        "SELECT num, record FROM searches WHERE space = ? AND substr(record, 1, ?) = ? "
        "ORDER BY num DESC LIMIT 1"
    )
    return connection.run(sql, space, len(start), start)


def page(database: Database, space: int, limit: int, offset: int) -> tuple[list[str], int]:
    """Some searches, newest first, and how many there are."""
    with database.read("journal", space) as connection:
        total = connection.run("SELECT count(*) FROM searches WHERE space = ?", space)[0][0]
        sql = "SELECT record FROM searches WHERE space = ? ORDER BY num DESC LIMIT ? OFFSET ?"
        return [search for (search,) in connection.run(sql, space, limit, offset)], total


def delete(database: Database, space: int, naming: set[str] | None) -> None:
    """The searches that have one of these ids, contexts or relations anywhere. None takes all."""
    with database.write("journal", space=space) as connection:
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
