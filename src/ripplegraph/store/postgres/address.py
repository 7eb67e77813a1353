"""Where a PostgreSQL store is. What is said of it never has its password."""

import re
from urllib.parse import unquote

from psycopg import Error
from psycopg.conninfo import conninfo_to_dict

from ripplegraph.model.errors import InvalidInputError

_SCHEMA = re.compile(r"(?<=[?&])schema=([^&]*)&?")
_FORM = "postgresql://user:password@host:5432/database"
_DEFAULTS = {
    "connect_timeout": "10",
    # Of several hosts the primary, and never a standby, whose answers may be out of date.
    "target_session_attrs": "read-write",
    "keepalives_idle": "10",
    "keepalives_interval": "5",
    "keepalives_count": "3",
    "tcp_user_timeout": "30000",
    "fallback_application_name": "ripplegraph",
}


class Address:
    def __init__(self, url: str) -> None:
        named = _SCHEMA.search(url := url.strip())
        self.schema = unquote(named[1]) if named else "ripplegraph"
        try:
            given = conninfo_to_dict(_SCHEMA.sub("", url).rstrip("?&"))
        except (Error, ValueError):
            # The complaint quotes the URL.
            given = None
        place = "".join(str(given.get(key, "")) for key in ("host", "dbname")) if given else ""
        port = str(given.get("port", "")) if given else ""
        # A password with an unescaped @, / or ? is parsed as a part of these.
        if given is None or "@" in place or not re.fullmatch(r"[\d,]*", port):
            raise InvalidInputError(
                f"The database URL cannot be read. Write it as {_FORM}, with only PostgreSQL's own "
                "options and `schema`. In a password, write @ as %40, / as %2F and % as %25."
            )
        if not re.fullmatch(r"(?!pg_)[a-z_][a-z0-9_]{0,39}", self.schema):
            raise InvalidInputError(
                "The `schema` of the database URL takes up to 40 lower-case letters, digits and _."
            )
        self.given = {key: str(value) for key, value in given.items()}
        self.parameters = _DEFAULTS | self.given | {"client_encoding": "UTF8"}

    def __repr__(self) -> str:
        user, host, port, name = (self.given.get(key) for key in ("user", "host", "port", "dbname"))
        schema = f"?schema={self.schema}" * (self.schema != "ripplegraph")
        place = f"{user}@" * bool(user) + (host or "") + f":{port}" * bool(port)
        return f"postgresql://{place}/{name or ''}{schema}"
