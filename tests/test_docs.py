import os
import re
import shlex
import subprocess
import sys
from doctest import DocTestParser
from pathlib import Path

import pytest
from clusters import running
from databases import QUICK
from programs import needed
from servers import serving

import ripplegraph
from ripplegraph import config
from ripplegraph.cli.main import build_parser

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


NEVER_RUN = {"dockerfile": ["production"], "yaml": ["production"]}
"""The page says so. It does of the SQL for Citus too."""


def examples(page, language):
    return re.findall(
        rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.DOTALL | re.MULTILINE
    )


def typed(page, program):
    """The commands of its sessions, which need a server, a database or files of the reader's."""
    return re.findall(rf"^\$ ({program} .*)", "".join(examples(page, "console")), re.MULTILINE)


def test_every_example_is_of_a_kind_that_is_tested_here():
    kinds = {"python", "sh", "console", "pycon", "sql"}
    for page in PAGES:
        fences = re.findall(r"^ *```.*", page.read_text("utf-8"), re.MULTILINE)[::2]
        for kind in {each.removeprefix("```") for each in fences} - kinds:
            assert page.stem in NEVER_RUN.get(kind, ()), (page.name, kind)
        for line in "".join(examples(page, "sh")).splitlines():
            assert line.startswith(("ripplegraph ", "make ")), (page.name, line)


@pytest.mark.parametrize(
    "code",
    [
        pytest.param(code, id=f"{page.stem}-{number}")
        for page in PAGES
        for number, code in enumerate(examples(page, "python"), 1)
    ],
)
def test_python_examples_run(code):
    exec(code, {})


@pytest.mark.sqlite
@pytest.mark.parametrize(
    "page", [page for page in PAGES if examples(page, "sh")], ids=lambda page: page.stem
)
def test_command_examples_run(page, tmp_path):
    lines = "".join(examples(page, "sh")).splitlines()
    script = "\n".join(line for line in lines if line.startswith("ripplegraph"))
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    subprocess.run(["sh", "-ec", script], check=True, cwd=tmp_path, env=os.environ | {"PATH": path})


@pytest.mark.parametrize("line", [line for page in PAGES for line in typed(page, "ripplegraph")])
def test_the_commands_of_sessions_are_understood(line):
    assert build_parser(lambda _: True).parse_args(shlex.split(line)[1:]).run


def test_the_examples_of_calling_a_server_run(home):
    page, curl = ROOT / "docs/serving.md", needed("curl")
    with serving(home) as server:

        def aimed(text):
            assert "localhost:8321" in text
            return text.replace("localhost:8321", f"127.0.0.1:{server.port}")

        for line in typed(page, "curl"):
            words = [curl, "--fail", "--noproxy", "*", *shlex.split(aimed(line))[1:]]
            assert b"Ada prefers tea" in subprocess.check_output(words)
        [session], names = examples(page, "pycon"), {"ripplegraph": ripplegraph, "token": None}
        for each in DocTestParser().get_examples(aimed(session)):
            exec(each.source, names)
        names["graph"].close()


def test_the_example_of_live_research_runs(web, run, no_embedder):
    run("demo")
    for line in typed(ROOT / "docs/research.md", "ripplegraph"):
        run(line.removeprefix("ripplegraph"))
    assert {each.provider for each in web.requests} == {"wikidata"}


@pytest.mark.sqlite
def test_the_user_and_database_for_production_are_enough_for_a_store(run, monkeypatch, no_embedder):
    [script] = examples(page := ROOT / "docs/production.md", "sql")
    variable, _, url = typed(page, "export")[0].removeprefix("export ").partition("=")
    with running(**QUICK) as cluster:
        for statement in script.splitlines():
            cluster.sql(statement)
        assert "@db.example/" in url
        monkeypatch.setenv(variable, url.replace("db.example", f"127.0.0.1:{cluster.port}"))
        assert run(typed(page, "ripplegraph")[0].removeprefix("ripplegraph")).startswith("rg_")
        assert cluster.sql("SELECT name FROM ripplegraph.tokens", "memory") == [("app",)]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_links_between_pages_resolve(page):
    for target in re.findall(r"\]\((?!http|#)([^)#]+)", page.read_text("utf-8")):
        assert (page.parent / target).exists(), target


def test_every_command_is_documented():
    manual = "".join(page.read_text("utf-8") for page in PAGES)
    commands = re.findall(r"^    (\w[\w-]*)", build_parser(lambda _: False).format_help(), re.M)
    assert {"demo", "recall"} < {*commands}
    assert [each for each in commands if not re.search(rf"ripplegraph {each}\b", manual)] == []


def test_every_setting_is_documented():
    manual = "".join(page.read_text("utf-8") for page in PAGES)
    assert [key for key in config.SETTINGS if f"`RIPPLEGRAPH_{key.upper()}`" not in manual] == []
