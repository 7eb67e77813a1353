"""Looking at, damaging and sharing the files of a workspace."""

import json
import sqlite3
import subprocess
import sys
from contextlib import closing, contextmanager
from pathlib import Path

import ripplegraph
from ripplegraph.space.workspace import Workspace
from ripplegraph.store.database import space_key
from ripplegraph.store.sqlite.schema import layout

STORES = Path(__file__).parent / "stores"
LARGE = 21_000
"""Statements: enough for the index to be kept in files."""

_CALLS = """
import json, sys, ripplegraph
with ripplegraph.open(sys.argv[1], embedder="none") as graph:
    for line in sys.stdin:
        try:
            print(json.dumps(graph.call(*json.loads(line))), flush=True)
        except ripplegraph.Error as error:
            print(json.dumps({"error": str(error)}), flush=True)
"""


def opened(home, space=None):
    return ripplegraph.open(home, space, embedder="none")


def contents(home):
    """The bytes of every file. Reading a database drops this process's locks, so close it first."""
    return {path: path.read_bytes() for path in home.rglob("*") if path.is_file()}


def holding(home, secret):
    return [path.name for path, data in contents(home).items() if secret in data.lower()]


def execute(database, script):
    with closing(sqlite3.connect(database)) as connection:
        connection.executescript(script)


@contextmanager
def database_of(home):
    """Whichever the tests run on."""
    with closing(Workspace(home)) as workspace:
        yield workspace.database


@contextmanager
def write_locked(home):
    key = space_key("default")
    with database_of(home) as database, database.write(space=key) as connection:
        yield connection


def query(home, sql):
    with write_locked(home) as connection:
        return connection.run(sql)


def all_rows(home):
    with write_locked(home) as connection:
        return {
            name: connection.run(f"SELECT * FROM {name} ORDER BY {', '.join(table.key)}")
            for name, table in layout("main").items()
        }


def dump(database):
    with closing(sqlite3.connect(database)) as connection:
        return list(connection.iterdump())


def old_store(home, version):
    home.mkdir(exist_ok=True)
    script = (STORES / f"{version}.sql").read_text("utf-8")
    execute(home / "ripplegraph.db", f"{script} PRAGMA journal_mode = WAL")
    return home / "ripplegraph.db"


def old_data(home, version):
    """What `old_store` holds, in whichever database the tests run on."""
    source = old_store(home.with_name("old"), version)
    with opened(home) as graph:
        graph.restore(source)


def old_answers(version):
    return json.loads((STORES / f"{version}.json").read_text("utf-8"))


def flip(path, at, count=1):
    with path.open("r+b") as file:
        file.seek(at)
        flipped = bytes(byte ^ 0xFF for byte in file.read(count))
        file.seek(at)
        file.write(flipped)


def chain(folder, name, length=LARGE):
    """A file of facts that lead from `name`0 to `name`1 and on."""
    path = folder / f"{name}.csv"
    path.write_text("".join(f"{name}{n},next,{name}{n + 1}\n" for n in range(length)))
    return path


def index_files(home):
    return sorted(path for path in (home / "index").glob("*/*") if path.suffix != ".lock")


@contextmanager
def python(script, *words):
    """A process that is killed at the end."""
    command = [sys.executable, "-c", script, *map(str, words)]
    with subprocess.Popen(command, stdin=-1, stdout=-1, text=True) as process:
        try:
            yield process
        finally:
            process.kill()


@contextmanager
def elsewhere(home):
    """A way to call operations in another process, which keeps the workspace open."""
    with python(_CALLS, home) as process:

        def call(name, /, **arguments):
            print(json.dumps([name, arguments]), file=process.stdin, flush=True)
            return json.loads(process.stdout.readline())

        yield call
