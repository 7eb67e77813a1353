"""Runs any test on PostgreSQL: each workspace folder gets a schema of its own."""

import hashlib
from contextlib import contextmanager
from pathlib import Path
from unittest.mock import patch

from ripplegraph.space import workspace
from ripplegraph.store.opening import open_database

KINDS = ("sqlite", "postgres")
QUICK = {"fsync": "off", "full_page_writes": "off", "max_connections": 300}

_clusters = []


def url_for(home):
    """None on SQLite."""
    if not _clusters:
        return None
    return _clusters[0].url("s" + hashlib.sha1(bytes(Path(home).resolve())).hexdigest()[:16])


@contextmanager
def in_use(kind):
    if kind == "sqlite":
        yield
        return
    from clusters import running

    def opened(home, url):
        return open_database(home, url_for(home))

    with running(**QUICK) as cluster, patch.object(workspace, "open_database", opened):
        _clusters.append(cluster)
        yield
