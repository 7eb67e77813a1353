from itertools import count

import pytest
from browsers import chromium, visiting
from servers import serving

import ripplegraph
from ripplegraph import demo

_serials = count()


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("home")) as server:
        yield server


@pytest.fixture
def space():
    return f"space-{next(_serials)}"


@pytest.fixture
def stored(server, space):
    """The space that `visit` looks at."""
    with ripplegraph.open(server.home, space, embedder="none") as graph:
        yield graph


@pytest.fixture
def example(stored):
    demo.load(stored)
    return stored


@pytest.fixture
def visit(browser, server, space):
    with visiting(browser, server.url, space) as visit:
        yield visit
