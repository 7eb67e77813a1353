"""Statements in libpq's pipeline mode: one whose rows nobody wants costs no round trip.

psycopg's own pipeline cannot leave a commit unawaited, and forgets what was prepared at a rollback.
"""

from collections import deque
from collections.abc import Generator, Sequence
from typing import Any

import psycopg
from psycopg.adapt import PyFormat, Transformer
from psycopg.errors import InFailedSqlTransaction, error_from_result
from psycopg.pq import ConnStatus, ExecStatus, Format, TransactionStatus
from psycopg.pq.abc import PGresult
from psycopg.waiting import Wait

_PREPARED_AT_MOST = 500
_UNHEARD_AT_MOST = 5000
_FAILED = (ExecStatus.FATAL_ERROR, ExecStatus.PIPELINE_ABORTED)

_Signature = tuple[bytes, tuple[int, ...] | None]


class Pipeline:
    def __init__(self, connection: psycopg.Connection[Any]) -> None:
        self._connection, self._wire = connection, connection.pgconn
        self._transformer = Transformer(connection)
        self._names: dict[_Signature, bytes] = {}
        self._ever_prepared = 0
        self._unheard: deque[_Signature | None] = deque()
        """For each answer to come, the statement that it is to confirm as prepared, if any."""
        self._is_held = False

    def send(self, sql: bytes, values: Sequence[Any] = (), *, recurs: bool = True) -> None:
        """If it fails, the next call that waits raises its error."""
        if len(self._unheard) >= _UNHEARD_AT_MOST:
            self.wait()
        wire, transformer = self._wire, self._transformer
        if not wire.pipeline_status:
            wire.enter_pipeline_mode()
        dumped = transformer.dump_sequence(values, (PyFormat.AUTO,) * len(values))
        types, formats = transformer.types, transformer.formats
        name = self._names.get(signature := (sql, types))
        if not name and recurs and len(self._names) < _PREPARED_AT_MOST:
            self._ever_prepared += 1
            name = self._names[signature] = b"own%d" % self._ever_prepared
            wire.send_prepare(name, sql, types)
            self._unheard.append(signature)
        if name:
            wire.send_query_prepared(name, dumped, formats, Format.BINARY)
        else:
            wire.send_query_params(sql, dumped, types, formats, Format.BINARY)
        self._unheard.append(None)
        self._is_held = True

    def ask(self, sql: bytes, values: Sequence[Any] = (), *, recurs: bool = True) -> list[Any]:
        self.send(sql, values, recurs=recurs)
        self.release()
        if not (rows := self._connection.wait(self._hear())):
            return []
        self._transformer.set_pgresult(rows)
        found = self._transformer.load_rows(0, rows.ntuples, tuple)
        self._transformer.set_pgresult(None)
        return found

    def release(self) -> None:
        """Let the server have what was sent, and do not wait for it."""
        if self._is_held:
            self._wire.pipeline_sync()
            self._unheard.append(None)
            self._is_held = False

    def wait(self) -> None:
        self.release()
        if self._unheard:
            self._connection.wait(self._hear())

    def commit(self) -> None:
        # After a failure, the server would roll back, and not call that an error.
        if self._wire.transaction_status == TransactionStatus.INERROR:
            raise InFailedSqlTransaction("a statement of the transaction failed")
        self.ask(b"COMMIT", recurs=False)

    def leave(self) -> None:
        """So that psycopg can use the connection."""
        self.wait()
        if self._wire.pipeline_status:
            self._wire.exit_pipeline_mode()

    def _hear(self) -> Generator[Wait, Any, PGresult | None]:
        """Every answer that is owed. Returns the last statement's, if that is a query."""
        wire, failure, rows = self._wire, None, None
        while wire.flush():
            yield Wait.RW
            wire.consume_input()
        while self._unheard:
            while wire.is_busy():
                yield Wait.R
                wire.consume_input()
            if (answer := wire.get_result()) is None:
                if wire.status == ConnStatus.BAD:
                    raise psycopg.OperationalError("the connection is closed")
                continue
            preparing, status = self._unheard.popleft(), answer.status
            if status in _FAILED:
                failure = failure or answer
                if preparing:
                    del self._names[preparing]
            elif status != ExecStatus.PIPELINE_SYNC:
                rows = answer if status == ExecStatus.TUPLES_OK else None
        if failure:
            raise error_from_result(failure)
        return rows
