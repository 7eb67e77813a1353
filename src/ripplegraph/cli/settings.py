"""The command that shows and changes settings: config."""

from argparse import ArgumentParser, Namespace

from ripplegraph import config
from ripplegraph.cli.output import print_json
from ripplegraph.config import without_secrets
from ripplegraph.model.errors import InvalidInputError
from ripplegraph.models import DEFAULT_CROSS_ENCODER, DEFAULT_EMBEDDER
from ripplegraph.store.opening import open_database


def add_config(parser: ArgumentParser) -> None:
    parser.add_argument("action", choices=["get", "set", "list"])
    parser.add_argument(
        "key", nargs="?", help=f"{', '.join(config.SETTINGS)}; get: also workspace, database"
    )
    parser.add_argument("value", nargs="?", help="An empty one removes the setting.")
    parser.set_defaults(run=_config)


def _config(options: Namespace) -> None:
    if options.action == "set":
        if options.value is None:
            raise InvalidInputError("Give a key and a value: config set home ~/graphs")
        config.save(options.key, options.value)
        return
    home = config.workspace(options.home)
    values = {
        "home": str(home),
        "space": config.space_name(options.space),
        "embedder": config.setting("embedder") or DEFAULT_EMBEDDER,
        "embedder_url": without_secrets(config.setting("embedder_url") or ""),
        "cross_encoder": config.setting("cross_encoder") or DEFAULT_CROSS_ENCODER,
        "auto_tags": config.setting("auto_tags") or "on",
        **{key: without_secrets(config.research_setting(key)) for key in config.RESEARCH_DEFAULTS},
        "workspace": str(home),
        "database": open_database(home, config.database_url()).description,
        "config_file": str(config.config_file()),
    }
    if options.action == "get" and options.key not in values:
        raise InvalidInputError(f"Name a setting to get: {', '.join(values)}.")
    if options.json:
        print_json(values if options.action == "list" else values[options.key])
    elif options.action == "get":
        print(values[options.key])
    else:
        print("\n".join(f"{key} = {value}" for key, value in values.items()))
