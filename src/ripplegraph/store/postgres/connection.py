"""The shared SQL in PostgreSQL's dialect."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import count, repeat
from typing import Any

import psycopg
from psycopg.adapt import Dumper, PyFormat

from ripplegraph.store.database import ROWS_AT_ONCE
from ripplegraph.store.postgres.pipeline import Pipeline
from ripplegraph.store.postgres.shards import shippable

SETTINGS = {
    "jit": "off",
    "default_statistics_target": "10",
    # Every statement is written for an index, so one plan serves whatever its values are.
    "plan_cache_mode": "force_generic_plan",
    "max_parallel_workers_per_gather": "0",
    "enable_seqscan": "off",
    "enable_bitmapscan": "off",
    # The planner takes a space for a 200th of its table, and would sooner read all of it in an
    # index than look up a few keys.
    "cpu_index_tuple_cost": "1",
    "random_page_cost": "1",
    "extra_float_digits": "1",
    # A host that vanishes must not keep a space locked.
    "tcp_keepalives_idle": "10",
    "tcp_keepalives_interval": "5",
    "tcp_keepalives_count": "3",
    "tcp_user_timeout": "30000",
}
_CHANGES = ("INSERT", "UPDATE", "DELETE")
"""They have no rows to wait for."""
_COPIED_FROM = 8
_STAGED_FROM = 50
_ANALYSED_FROM = 2000


class Raw(psycopg.Connection[Any]):
    """Numbers and lists go untyped, so that the server takes them as their column's type."""

    def set_up(self, schema: str) -> None:
        self.adapters.register_dumper(int, _Number)
        self.adapters.register_dumper(bool, _Number)
        self.adapters.register_dumper(list, _List)
        self.line = Pipeline(self)
        settings = (f"SET {name} = {value}" for name, value in SETTINGS.items())
        self.command(f'SET search_path = "{schema}"; {";".join(settings)}')

    def command(self, sql: str) -> list[Any]:
        """Several statements in one round trip. Returns the rows of the last."""
        self.line.leave()
        cursor = psycopg.RawCursor(self).execute(sql.encode(), prepare=False)
        while cursor.nextset():
            pass
        return cursor.fetchall() if cursor.pgresult and cursor.pgresult.nfields else []


class _Number(Dumper):
    def dump(self, obj: int) -> bytes:
        return b"%d" % obj

    quote = dump


class _List(Dumper):
    def dump(self, obj: list[Any]) -> bytes:
        if obj and isinstance(obj[0], str):
            escaped = (each.replace("\\", "\\\\").replace('"', '\\"') for each in obj)
            # No stored text has a NUL, so one that does can match nothing.
            return (
                "{" + ",".join(f'"{each}"' for each in escaped if "\0" not in each) + "}"
            ).encode()
        return ("{" + ",".join(map(str, obj)) + "}").encode()


@lru_cache(maxsize=1000)
def _translated(sql: str, is_sharded: bool) -> bytes:
    places = count(1)
    sql = (shippable(sql) if is_sharded else sql).replace("IN ??", "= ANY(?)")
    sql = sql.replace("group_concat(", "string_agg(")
    return re.sub(r"\?", lambda _: f"${next(places)}", sql).encode()


Step = Callable[[Raw], object]


class PostgresConnection:
    """`begin` starts the transaction, and sends a first step with it, in the same round trip."""

    numbers_spaces_by_name = True

    def __init__(
        self, begin: Callable[[Step], Raw], is_sharded: Callable[[], bool], loaded: dict[str, int]
    ) -> None:
        self._begin, self._is_sharded = begin, is_sharded
        self.begun: Raw | None = None
        self._loaded = loaded
        """Rows by table, over all transactions, since vectors come in many small ones."""
        self._streams = count()

    @property
    def raw(self) -> Raw:
        self.begun = self.begun or self._begin(lambda raw: raw.line.wait())
        return self.begun

    def run(self, sql: str, *values: Any) -> list[Any]:
        statement = _translated(sql, self._is_sharded())
        if sql.startswith(_CHANGES):
            self.raw.line.send(statement, values)
            return []
        if self.begun:
            return self.begun.line.ask(statement, values)
        rows: list[Any] = []
        self.begun = self._begin(lambda raw: rows.extend(raw.line.ask(statement, values)))
        return rows

    def run_many(self, sql: str, rows: Iterable[Sequence[Any]]) -> None:
        send, statement = self.raw.line.send, _translated(sql, self._is_sharded())
        for row in rows:
            send(statement, row)

    def stream(self, sql: str, *values: Any) -> Iterator[list[Any]]:
        line, name = self.raw.line, b"stream%d" % next(self._streams)
        query = _translated(sql, self._is_sharded())
        line.send(b"DECLARE %s CURSOR FOR %s" % (name, query), values, recurs=False)
        while rows := line.ask(b"FETCH %d FROM %s" % (ROWS_AT_ONCE, name), recurs=False):
            yield rows
        line.send(b"CLOSE %s" % name, recurs=False)

    def load(self, table: str, same: Mapping[str, Any], columns: Mapping[str, list[Any]]) -> None:
        same = {name: value for name, value in same.items() if value is not None}
        names, size = ", ".join([*same, *columns]), len(next(iter(columns.values())))
        rows = zip(*map(repeat, same.values()), *columns.values(), strict=False)
        if size < _COPIED_FROM:
            marks = ", ".join("?" * (len(same) + len(columns)))
            self.run_many(f"INSERT INTO {table} ({names}) VALUES ({marks})", rows)
        elif size < _STAGED_FROM or not self._is_sharded():
            self._copy(table, names, rows)
        else:
            # COPY sends a shard one row at a time, where INSERT sends batches.
            self.raw.command(
                f"CREATE TEMP TABLE staged AS SELECT {names} FROM {table} WITH NO DATA"
            )
            self._copy("staged", names, rows)
            self.raw.command(f"INSERT INTO {table} ({names}) TABLE staged; DROP TABLE staged")
        if not self._is_sharded():
            self._analyse_if_grown(table, size)

    def _copy(self, table: str, names: str, rows: Iterable[Sequence[Any]]) -> None:
        self.raw.line.leave()
        # A cursor of its own, with psycopg's adapters, which are written in C.
        with psycopg.Cursor(self.raw) as cursor:
            cursor.adapters.register_dumper(int, psycopg.adapters.get_dumper(int, PyFormat.TEXT))
            with cursor.copy(f"COPY {table} ({names}) FROM STDIN".encode()) as copy:
                for row in rows:
                    copy.write_row(row)

    def _analyse_if_grown(self, table: str, size: int) -> None:
        before = self._loaded.get(table, 0)
        self._loaded[table] = before + size
        if _magnitude(self._loaded[table]) > _magnitude(before):
            # Plans made while the table was small would scan it, until autovacuum came by.
            self.raw.command(f"ANALYZE (SKIP_LOCKED) {table}")


def _magnitude(rows: int) -> int:
    """It rises at `_ANALYSED_FROM`, at three doublings, and then at each eightfold.

    Plans change soon after it: below, a space looks so small that reading all of it seems best.
    """
    doublings = (rows // _ANALYSED_FROM).bit_length()
    return min(doublings, (doublings + 8) // 3)
