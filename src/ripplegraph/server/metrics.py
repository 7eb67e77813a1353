"""What Prometheus is told. Workers count in files of a shared folder, so any can tell the sum."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from tempfile import TemporaryDirectory

from prometheus_client import (
    CollectorRegistry,
    Counter,
    Gauge,
    Histogram,
    ProcessCollector,
    generate_latest,
)
from prometheus_client.multiprocess import MultiProcessCollector

_FOLDER_VARIABLE = "PROMETHEUS_MULTIPROC_DIR"
_SECONDS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5, 30)


class Metrics:
    def __init__(self, *, of_several_workers: bool) -> None:
        self._registry = CollectorRegistry()
        own = None if of_several_workers else self._registry
        (MultiProcessCollector if of_several_workers else ProcessCollector)(registry=self._registry)
        self._requests = Counter(
            "ripplegraph_requests", "Answered.", ("method", "route", "status"), registry=own
        )
        self._seconds = Histogram(
            "ripplegraph_request_seconds", "Time.", ("route",), buckets=_SECONDS, registry=own
        )
        self.active = Gauge(
            "ripplegraph_requests_active", "Under way.", registry=own, multiprocess_mode="livesum"
        )

    def count(self, method: str, route: str, status: int, seconds: float) -> None:
        self._requests.labels(method, route, status).inc()
        self._seconds.labels(route).observe(seconds)

    def text(self) -> bytes:
        return generate_latest(self._registry)


@contextmanager
def shared_by_workers() -> Iterator[str]:
    """The folder in which the processes that are started meanwhile count."""
    with TemporaryDirectory(prefix="ripplegraph-metrics-") as folder:
        os.environ[_FOLDER_VARIABLE] = folder
        try:
            yield folder
        finally:
            del os.environ[_FOLDER_VARIABLE]
