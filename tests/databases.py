"""Runs any test on PostgreSQL: each workspace folder gets a schema of its own."""

import hashlib
from contextlib import ExitStack, contextmanager
from functools import cache
from pathlib import Path
from unittest.mock import patch

from ripplegraph.space import workspace
from ripplegraph.store.opening import open_database

KINDS = ("sqlite", "postgres", "sharded")
QUICK = {"fsync": "off", "full_page_writes": "off", "max_connections": 300, "autovacuum": "off"}

_clusters = []
"""The coordinator, and then any nodes."""


def url_for(home):
    """None on SQLite."""
    if not _clusters:
        return None
    return _store("s" + hashlib.sha1(bytes(Path(home).resolve())).hexdigest()[:16])


@cache
def _store(schema):
    coordinator, *nodes = _clusters
    if nodes:
        from ripplegraph.store.postgres.sharding import shard

        shard(coordinator.url(schema), [node.url() for node in nodes])
    return coordinator.url(schema)


@contextmanager
def in_use(kind):
    if kind == "sqlite":
        yield
        return
    from clusters import running

    def opened(home, url):
        return open_database(home, url_for(home))

    with ExitStack() as stack, patch.object(workspace, "open_database", opened):
        for _ in range(3 if kind == "sharded" else 1):
            _clusters.append(stack.enter_context(running(**QUICK)))
        yield
