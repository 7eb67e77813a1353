import json
import sys
from pathlib import Path

import pytest

import ripplegraph
from ripplegraph.cli.main import main


@pytest.fixture(autouse=True)
def user(tmp_path, monkeypatch):
    """A user's folder, with no workspace chosen."""
    folder = tmp_path / "user"
    folder.mkdir()
    monkeypatch.delenv("RIPPLEGRAPH_HOME")
    monkeypatch.delenv("XDG_DATA_HOME", raising=False)
    monkeypatch.setenv("HOME", str(folder))
    monkeypatch.setenv("USERPROFILE", str(folder))
    monkeypatch.chdir(tmp_path)
    return folder


@pytest.fixture
def run(capsys):
    def run(*words):
        assert main(list(words)) == 0
        return capsys.readouterr().out.strip()

    return run


@pytest.mark.skipif(sys.platform == "win32", reason="the data folder there ignores the environment")
def test_every_working_directory_shares_one_default_store(user, monkeypatch):
    with ripplegraph.open() as graph:
        graph.add_entities([{"name": "Ada"}])
    monkeypatch.chdir(user)
    with ripplegraph.open() as graph:
        status = graph.system_status()
    assert status.entities == 1
    assert Path(status.workspace).is_relative_to(user)


@pytest.mark.sqlite
def test_a_tilde_is_expanded_and_status_shows_where_the_store_is(run, user):
    status = json.loads(run("status", "--home", "~/m", "--json"))
    assert status["workspace"] == str(user / "m")
    assert str(user / "m") in status["database"]
    assert not Path("~").exists()


@pytest.mark.parametrize("key", ["home", "space"])
def test_an_argument_beats_the_environment_and_that_beats_the_file(run, monkeypatch, key):
    run("config", "set", key, "from-file")
    assert run("config", "get", key).endswith("from-file")
    monkeypatch.setenv(f"RIPPLEGRAPH_{key.upper()}", "from-environment")
    assert run("config", "get", key).endswith("from-environment")
    assert run("config", "get", key, f"--{key}", "from-argument").endswith("from-argument")


def test_settings_are_listed_and_python_obeys_them(run, user):
    run("config", "set", "home", "~/graphs")
    run("config", "set", "space", "team")
    assert f"workspace = {user / 'graphs'}" in run("config", "list").splitlines()
    assert json.loads(run("config", "list", "--json"))["space"] == "team"
    with ripplegraph.open() as graph:
        status = graph.system_status()
    assert (status.workspace, status.space) == (str(user / "graphs"), "team")


def test_an_empty_value_removes_a_setting(run):
    run("config", "set", "space", "team")
    run("config", "set", "space", "")
    assert run("config", "get", "space") == "default"


def test_a_relative_home_does_not_follow_the_working_directory(run, tmp_path, user, monkeypatch):
    run("config", "set", "home", "typed")
    monkeypatch.chdir(user)
    assert run("config", "get", "workspace") == str(tmp_path / "typed")
    (tmp_path / "config.toml").write_text('\ufeffhome = "edited"\r\n', encoding="utf-8")
    assert run("config", "get", "workspace") == str(tmp_path / "edited")


@pytest.mark.parametrize("words", [["get"], ["get", "hom"], ["set", "hom", "x"], ["set", "home"]])
def test_a_wrong_key_is_an_error_that_shows_a_right_one(capsys, words):
    assert main(["config", *words]) == 1
    assert "home" in capsys.readouterr().err


@pytest.mark.parametrize("content", ["home = ", 'hom = "x"', "home = 3"])
def test_a_broken_config_file_is_named_and_never_ignored(tmp_path, content):
    (tmp_path / "config.toml").write_text(content)
    with pytest.raises(ripplegraph.InvalidInputError, match=r"config\.toml"):
        ripplegraph.open()


def test_a_home_that_is_a_file_is_a_clear_error(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(ripplegraph.StoreError, match="cannot be the workspace folder"):
        ripplegraph.open(tmp_path / "file")


@pytest.mark.parametrize(
    ("url", "shown"),
    [
        ("https://example.org/v1", "https://example.org/v1"),
        ("https://me:secret@example.org/v1?key=secret", "https://…@example.org/v1?…"),
        ("https://me:secret/a@b@example.org/v1", "https://…@example.org/v1"),
        ("https://me:secret?a@example.org/v1", "https://…"),
        ("https://example.org/v1?mail=a@b&key=secret", "https://…"),
    ],
)
def test_the_secrets_of_a_url_are_not_shown(run, monkeypatch, capsys, url, shown):
    monkeypatch.setenv("RIPPLEGRAPH_EMBEDDER_URL", url)
    assert run("config", "get", "embedder_url").strip() == shown
    with pytest.raises(SystemExit):
        run("status", url)
    assert capsys.readouterr().err.endswith(f" {shown}\n")
