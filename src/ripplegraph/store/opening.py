"""Choosing the database."""

import re
from pathlib import Path

from ripplegraph.model.errors import InvalidInputError
from ripplegraph.store.database import Database
from ripplegraph.store.sqlite.database import SqliteDatabase


def require_postgres_url(text: str, name: str, otherwise: str = "") -> None:
    """The text is not quoted, since it may have a password."""
    if text.strip().startswith(("postgresql://", "postgres://")):
        return
    remedy = otherwise
    if text.strip().startswith(("'", '"')):
        remedy = "It begins with a quotation mark: leave the quotes out of its value."
    elif driver := re.match(r"\s*postgres(?:ql)?(\+\w+)://", text):
        remedy = f"Leave out SQLAlchemy's {driver[1]}."
    raise InvalidInputError(f"{name} must begin with postgresql://. {remedy}".strip())


def open_database(home: Path, url: str | None) -> Database:
    """Nothing is read or made before the first transaction."""
    if not url:
        return SqliteDatabase(home)
    require_postgres_url(
        url,
        "The database URL",
        "For SQLite, leave RIPPLEGRAPH_DATABASE_URL unset and choose the folder with `home`.",
    )
    try:
        from ripplegraph.store.postgres.database import PostgresDatabase
    except ImportError as error:
        raise InvalidInputError(
            f"PostgreSQL needs the extra `postgres` ({error}). In Ripplegraph's folder, run: "
            'pip install ".[postgres]"'
        ) from None
    return PostgresDatabase(url)
