"""Settings: an argument wins over the environment, and that over the config file."""

import os
import re
import tomllib
from pathlib import Path

from platformdirs import user_config_path, user_data_path

from ripplegraph.model.errors import InvalidInputError
from ripplegraph.model.paths import expanded

SETTINGS = {
    "home": "The workspace folder, which holds the database and the indexes.",
    "space": "The space to use when none is named.",
    "embedder": "A hub model, a folder, a model at `embedder_url`, or `none` for no vectors.",
    "embedder_url": "An OpenAI-compatible endpoint to send texts to, in place of a local model.",
    "cross_encoder": "A hub model or a folder, for the reranker of that name.",
    "auto_tags": "`off` leaves untagged memories alone until `consolidate` is called.",
    "research_providers": "Whom `live_research` may ask: wikidata, github, exa, brave, searxng.",
    "research_timeout": "Seconds that all the lookups of one search may take together.",
    "wikidata_url": "Where the research provider of that name is.",
    "github_url": "Where the research provider of that name is.",
    "exa_url": "Where the research provider of that name is.",
    "brave_url": "Where the research provider of that name is.",
    "searxng_url": "Your SearXNG instance.",
}
RESEARCH_DEFAULTS = {
    "research_providers": "",
    "research_timeout": "20",
    "wikidata_url": "https://www.wikidata.org",
    "github_url": "https://api.github.com",
    "exa_url": "https://api.exa.ai",
    "brave_url": "https://api.search.brave.com",
    "searxng_url": "",
}


def config_file() -> Path:
    named = os.environ.get("RIPPLEGRAPH_CONFIG")
    folder = user_config_path("ripplegraph", appauthor=False)
    return expanded(named) if named else folder / "config.toml"


def setting(key: str) -> str | None:
    return os.environ.get(f"RIPPLEGRAPH_{key.upper()}") or _read().get(key)


def research_setting(key: str) -> str:
    return (setting(key) or RESEARCH_DEFAULTS[key]).strip()


def research_providers() -> list[str]:
    names = research_setting("research_providers").lower().replace(",", " ").split()
    return [name for name in dict.fromkeys(names) if name != "none"]


def key_variable(service: str) -> str:
    return f"RIPPLEGRAPH_{service.upper()}_KEY"


def api_key(service: str) -> str | None:
    """From the environment alone, so that it is never written or listed."""
    return os.environ.get(key_variable(service))


def database_url() -> str | None:
    """From the environment alone, as it may hold a password."""
    return os.environ.get("RIPPLEGRAPH_DATABASE_URL", "").strip() or None


def is_address(text: str) -> bool:
    """Of a database, rightly written or not. It may hold a password, so it is never quoted."""
    return bool(re.search(r"^\W*\w[\w+.:-]+://|^\W*postgres[\w+]*:|\bpassword\s*=", text, re.I))


def without_secrets(text: str) -> str:
    """Any URL in it loses its user, its password and its query, even if they are not escaped."""
    either = r"(?<=//).*\?.*@\S*"  # The ? may be in the password, or the @ in the query.
    return re.sub(rf"{either}|(?<=//).*(?=@)|(?<=\?)\S+|(?<=password=)(?:'.*'|\S+)", "…", text)


def workspace(home: str | os.PathLike[str] | None = None) -> Path:
    chosen = home or setting("home") or user_data_path("ripplegraph", appauthor=False)
    if is_address(str(chosen)):
        raise InvalidInputError(
            "`home` takes a folder. A database's URL goes in RIPPLEGRAPH_DATABASE_URL."
        )
    return expanded(chosen).resolve()


def space_name(space: str | None = None) -> str:
    name = (setting("space") or "default") if space is None else str(space)
    if not name.strip() or len(name) > 200 or not name.isprintable():
        raise InvalidInputError(
            f"{name[:60]!r} cannot name a space. Use 1 to 200 printable characters."
        )
    return name


def save(key: str, value: str) -> None:
    """Write one setting to the config file. An empty value removes it."""
    import tomli_w

    if key not in SETTINGS:
        raise InvalidInputError(f"{key!r} cannot be set. The settings are {', '.join(SETTINGS)}.")
    settings = _read()
    if value:
        is_model = key in ("embedder", "cross_encoder")
        is_folder = key == "home" or (is_model and expanded(value).is_dir())
        settings[key] = (
            str(workspace(value)) if is_folder else space_name(value) if key == "space" else value
        )
    else:
        settings.pop(key, None)
    path = config_file()
    path.parent.mkdir(parents=True, exist_ok=True)
    unfinished = path.with_name(f"{path.name}.{os.getpid()}")
    unfinished.write_text(tomli_w.dumps(settings), encoding="utf-8")
    unfinished.replace(path)


def _read() -> dict[str, str]:
    path = config_file()
    try:
        settings = tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except FileNotFoundError:
        return {}
    except (OSError, ValueError) as error:
        raise InvalidInputError(f"Cannot read {path}: {error}. Mend or delete it.") from None
    for key, value in settings.items():
        if key not in SETTINGS or not isinstance(value, str):
            raise InvalidInputError(
                f"{path} sets {key} = {value!r}. It takes only text for: {', '.join(SETTINGS)}."
            )
    if settings.get("home"):
        # Relative to the file, or each working directory would get a store of its own.
        settings["home"] = str(path.parent / expanded(settings["home"]))
    return settings
