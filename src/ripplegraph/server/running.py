"""Running the server, in this process or in several that share its socket."""

import logging
import multiprocessing
import os
import shutil
import signal
import socket
import threading
from collections.abc import Callable
from contextlib import closing
from functools import partial

import uvicorn
from fastapi import FastAPI
from prometheus_client.multiprocess import mark_process_dead
from uvicorn.config import STARTUP_FAILURE
from uvicorn.supervisors import Multiprocess

from ripplegraph.model.errors import Error, InvalidInputError, StoreError
from ripplegraph.server import metrics
from ripplegraph.server.app import build_app
from ripplegraph.server.observing import log_as_json
from ripplegraph.server.settings import SHUTDOWN_SECONDS, Settings
from ripplegraph.space.workspace import Workspace
from ripplegraph.store import tokens

_log = logging.getLogger("ripplegraph.server")


def serve(settings: Settings, on_listening: Callable[[str], None] = lambda url: None) -> None:
    """Until SIGINT or SIGTERM, and then until the requests under way are answered."""
    _check(settings)
    with _listener(settings) as listener:

        def announce() -> None:
            host = f"[{settings.host}]" if listener.family == socket.AF_INET6 else settings.host
            log_as_json()
            _log.info("Listening on %s", url := f"http://{host}:{listener.getsockname()[1]}")
            on_listening(url)

        (_run_here if settings.workers == 1 else _run_in_workers)(settings, listener, announce)


def _check(settings: Settings) -> None:
    """What would stop every worker is said once, before any is started."""
    if settings.workers < 1:
        raise InvalidInputError(f"--workers takes 1 or more, not {settings.workers}.")
    with closing(Workspace(settings.home)) as workspace:
        # Even on loopback, or a wrong URL would show only when the first request fails.
        grants = tokens.every(workspace.database)
    if not settings.is_loopback and all(each.revoked_at for each in grants):
        raise InvalidInputError(
            f"On {settings.host} anyone could read and change your data. First make a token: "
            "ripplegraph token create NAME --write"
        )
    settings.toolbox(can_write=True)


def _listener(settings: Settings) -> socket.socket:
    family = socket.AF_INET6 if ":" in settings.host else socket.AF_INET
    try:
        listener = socket.create_server((settings.host, settings.port), family=family)
    except (OSError, OverflowError) as error:
        raise InvalidInputError(
            f"Cannot listen on {settings.host}:{settings.port} ({error}). Choose another --port."
        ) from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _config(make_app: Callable[[], FastAPI], workers: int) -> uvicorn.Config:
    return uvicorn.Config(
        make_app,
        factory=True,
        workers=workers,
        log_config=None,
        access_log=False,
        server_header=False,
        proxy_headers=False,
        timeout_keep_alive=65,
        timeout_graceful_shutdown=SHUTDOWN_SECONDS,
        # Parsing a large body holds the interpreter's lock, and must not pass for a hang.
        timeout_worker_healthcheck=SHUTDOWN_SECONDS,
    )


def _run_here(settings: Settings, listener: socket.socket, announce: Callable[[], None]) -> None:
    app = build_app(settings)
    server = uvicorn.Server(_config(lambda: app, 1))
    # Once it has stopped, uvicorn raises the signal again, which by default would kill us.
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, lambda *_: setattr(server, "should_exit", True))
    announce()
    server.run([listener])


def _run_in_workers(
    settings: Settings, listener: socket.socket, announce: Callable[[], None]
) -> None:
    with metrics.shared_by_workers() as folder:
        config = _config(partial(_worker_app, settings, folder), settings.workers)
        supervisor = _Supervisor(config, sockets=[listener])
        announce()
        supervisor.run()
    if any(each.exitcode == STARTUP_FAILURE for each in supervisor.processes):
        raise StoreError("A worker could not start. The log above says why.")


class _Supervisor(Multiprocess):
    def keep_subprocess_alive(self) -> None:
        before = {each.pid for each in self.processes}
        super().keep_subprocess_alive()
        for pid in before - {each.pid for each in self.processes}:
            _log.warning("The worker %s ended, and was replaced.", pid)
            mark_process_dead(pid)  # type: ignore[no-untyped-call]

    def terminate_all(self) -> None:
        # Else new callers would wait in its queue, and not be turned away to another server.
        self.sockets[0].close()
        super().terminate_all()


def _worker_app(settings: Settings, metrics_folder: str) -> FastAPI:
    log_as_json(worker=os.getpid())
    threading.Thread(target=_end_with_supervisor, args=(metrics_folder,), daemon=True).start()
    try:
        return build_app(settings)
    except Error as error:
        _log.error("%s", error)
        raise SystemExit(STARTUP_FAILURE) from None


def _end_with_supervisor(metrics_folder: str) -> None:
    """One that was killed must leave no worker that holds its port."""
    if supervisor := multiprocessing.parent_process():
        supervisor.join()
        signal.raise_signal(signal.SIGTERM)
        shutil.rmtree(metrics_folder, ignore_errors=True)
