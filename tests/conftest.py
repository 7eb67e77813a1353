import os
import shlex
from pathlib import Path

import databases
import pytest
from embedders import Hashing

import ripplegraph
from ripplegraph.cli.main import main

PUBLIC_DATA = Path(
    os.environ.get("RIPPLEGRAPH_TEST_DATA") or Path(__file__).parents[2] / "shared/data"
)

# LangChain sends traces to LangSmith if the developer's environment says so.
os.environ.update(
    {
        f"LANG{owner}_TRACING{version}": "false"
        for owner in ("SMITH", "CHAIN")
        for version in ("", "_V2")
    }
)


def pytest_addoption(parser):
    parser.addoption("--database", choices=databases.KINDS, default="sqlite")


def pytest_collection_modifyitems(config, items):
    """A test of SQLite's own files has nothing to say of another database."""
    if config.getoption("database") != "sqlite":
        config.hook.pytest_deselected(items=[each for each in items if _is_of_sqlite(each)])
        items[:] = [each for each in items if not _is_of_sqlite(each)]


def _is_of_sqlite(item):
    return item.get_closest_marker("sqlite")


@pytest.fixture(scope="session", autouse=True)
def database_urls(request):
    with databases.in_use(request.config.getoption("database")):
        yield


@pytest.fixture(autouse=True)
def no_user_settings(tmp_path, monkeypatch, database_urls):
    for name in [name for name in os.environ if name.startswith("RIPPLEGRAPH_")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("RIPPLEGRAPH_CONFIG", str(tmp_path / "config.toml"))
    monkeypatch.setenv("RIPPLEGRAPH_HOME", str(tmp_path / "home"))
    if url := databases.url_for(tmp_path / "home"):
        monkeypatch.setenv("RIPPLEGRAPH_DATABASE_URL", url)


@pytest.fixture
def home(tmp_path):
    return tmp_path / "home"


@pytest.fixture
def graph(home):
    with ripplegraph.open(home) as graph:
        yield graph


@pytest.fixture
def plain(home):
    """With no vectors."""
    with ripplegraph.open(home, embedder="none") as graph:
        yield graph


@pytest.fixture
def hashed(home):
    """With vectors that need no model."""
    with ripplegraph.open(home, embedder=Hashing()) as graph:
        yield graph


@pytest.fixture(params=[None, "none"], ids=["default model", "no vectors"])
def either(request, home):
    with ripplegraph.open(home, embedder=request.param) as graph:
        yield graph


@pytest.fixture(scope="session")
def anyio_backend():
    return "asyncio"


@pytest.fixture
def no_embedder(monkeypatch):
    monkeypatch.setenv("RIPPLEGRAPH_EMBEDDER", "none")


@pytest.fixture
def run(capsys):
    """A command line that must succeed, and what it printed."""

    def run(line):
        assert main(shlex.split(line)) == 0
        return capsys.readouterr().out

    return run


@pytest.fixture(scope="session")
def public_data():
    if not PUBLIC_DATA.is_dir():
        pytest.skip("the public data sets are absent; set RIPPLEGRAPH_TEST_DATA to their folder")
    return PUBLIC_DATA


@pytest.fixture
def web(monkeypatch):
    """Every research provider on loopback, and none of them turned on."""
    from web_mocks import mock_web

    with mock_web(monkeypatch) as web:
        yield web
