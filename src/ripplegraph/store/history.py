"""Past searches. They live in the journal and make no new version."""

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
        sql = "SELECT coalesce(max(num), 0) FROM searches WHERE space = ?"
        newest = connection.run(sql, space)[0][0]
        sql = "SELECT record FROM searches WHERE space = ? AND num <= ? ORDER BY num DESC LIMIT ?"
        found = connection.run(sql, space, newest - offset, limit)
    return [search for (search,) in found], min(newest, SEARCHES_KEPT)
