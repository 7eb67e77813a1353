"""Choosing the database."""

from pathlib import Path

from ripplegraph.model.errors import InvalidInputError
from ripplegraph.store.database import Database
from ripplegraph.store.sqlite.database import SqliteDatabase


def is_postgres_url(text: str) -> bool:
    return text.strip().startswith(("postgresql://", "postgres://"))


def open_database(home: Path, url: str | None) -> Database:
    """Nothing is read or made before the first transaction."""
    if not url:
        return SqliteDatabase(home)
    if not is_postgres_url(url):
        raise InvalidInputError(
            "The database URL must begin with postgresql://. For SQLite, leave "
            "RIPPLEGRAPH_DATABASE_URL unset and choose the folder with `home`."
        )
    try:
        from ripplegraph.store.postgres.database import PostgresDatabase
    except ImportError as error:
        raise InvalidInputError(
            f"PostgreSQL needs the extra `postgres` ({error}). In Ripplegraph's folder, run: "
            'pip install ".[postgres]"'
        ) from None
    return PostgresDatabase(url)
