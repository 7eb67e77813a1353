"""The `ripplegraph` command."""

import json
import os
import re
import sys
from argparse import SUPPRESS, ArgumentParser, Namespace, RawDescriptionHelpFormatter
from collections.abc import Callable
from functools import partial
from importlib import import_module
from typing import Any, NoReturn

import ripplegraph
from ripplegraph import config, pictures
from ripplegraph.cli.flags import add_flags, command_line, command_names, json_value
from ripplegraph.model.errors import Error
from ripplegraph.models import DEFAULT_CROSS_ENCODER, DEFAULT_EMBEDDER
from ripplegraph.operations import OPERATIONS

_SERVING = {
    "mcp": "Serve tools to an MCP client over stdio.",
    "serve": "Serve the web console, the HTTP API, and MCP at /mcp.",
    "token": "Create, list or revoke the tokens of the HTTP server.",
    "skill": "Print or install the skill that teaches an agent to use its memory.",
}


class _DiscreetParser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        """It quotes the words that it cannot place, and one may be a URL with a password."""
        super().error(re.sub(r"(?<=://).*@|(?<=password=)\S+", "…", message))


def main(argv: list[str] | None = None) -> int:
    argv = sys.argv[1:] if argv is None else argv
    try:
        parser = build_parser(lambda command: command in argv, first_word=next(iter(argv), ""))
        options = parser.parse_args(argv, Namespace(home=None, space=None, json=False, run=None))
        options.run(options) if options.run else parser.print_help()
        sys.stdout.flush()
    except Error as error:
        from ripplegraph.views.text import printable

        print(f"Error: {printable(str(error))}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print("Interrupted. An unfinished write stores nothing; run it again.", file=sys.stderr)
        return 130
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    return 0


def build_parser(is_wanted: Callable[[str], bool], first_word: str = "") -> ArgumentParser:
    """Only wanted commands are loaded, which keeps the start quick."""
    shared = _DiscreetParser(add_help=False, argument_default=SUPPRESS)
    common = shared.add_argument_group("for every command")
    common.add_argument("--home", metavar="FOLDER", help=config.SETTINGS["home"])
    common.add_argument("--space", metavar="NAME", help="The space to work in. Default: default.")
    common.add_argument("--json", action="store_true", help="Print the result as JSON.")
    parser = _DiscreetParser("ripplegraph", description=ripplegraph.__doc__, parents=[shared])
    parser.add_argument("--version", action="version", version=ripplegraph.__version__)
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")

    def command(
        names: list[str], doc: str, run: Callable[[Namespace], None] | None
    ) -> ArgumentParser:
        added = commands.add_parser(
            names[0],
            aliases=names[1:],
            help=doc.partition("\n")[0],
            description=doc,
            parents=[shared],
            allow_abbrev=False,
            formatter_class=RawDescriptionHelpFormatter,
        )
        added.set_defaults(run=run)
        return added

    demo = command(["demo"], "Load a small example into the space `demo`, and search it.", _demo)
    if is_wanted("demo"):
        demo.add_argument(
            "--serve", action="store_true", help="Open the web console on it instead."
        )
        demo.add_argument("--port", type=int, default=8321, help="With --serve. Default: 8321.")
    names = {name: command_names(name) for name in OPERATIONS}
    # After a command's name, no help or error lists the others.
    names = {name: own for name, own in names.items() if first_word in own} or names
    wanted = {name for name, own in names.items() if any(map(is_wanted, own))}
    lists_all = not wanted and not any(map(is_wanted, (*_SERVING, "demo", "call", "config", "db")))
    for name, own in names.items():
        doc = OPERATIONS[name].doc if lists_all or name in wanted else ""
        added = command(own, doc, partial(_operate, name))
        if name in wanted:
            add_flags(added, OPERATIONS[name])
        if name in pictures.OPERATIONS:
            added.add_argument(
                "--format", dest="picture", choices=pictures.FORMATS, help="Print a picture."
            )
    call = command(["call"], "Run an operation by name, with JSON in and out.", _call)
    call.add_argument("name")
    call.add_argument(
        "arguments", nargs="?", default="{}", type=json_value, help="JSON, @FILE or -."
    )
    for name, doc in _SERVING.items():
        added = command([name], doc, partial(_serving, name))
        if is_wanted(name):
            _serving(f"{name}_flags", added)
    databases = command(["db"], "Copy spaces between stores, or shard a PostgreSQL store.", None)
    if is_wanted("db"):
        import_module("ripplegraph.cli.databases").db_flags(databases, shared)
    settings = command(["config"], "Get, set or list settings.", _config)
    settings.add_argument("action", choices=["get", "set", "list"])
    settings.add_argument(
        "key", nargs="?", help=f"{', '.join(config.SETTINGS)}; get: also workspace, database"
    )
    settings.add_argument("value", nargs="?", help="An empty one removes the setting.")
    return parser


def _operate(name: str, options: Namespace) -> None:
    operation = OPERATIONS[name]
    given = {name: getattr(options, name) for name in operation.argument_names if name in options}
    picture = getattr(options, "picture", None)
    if picture and options.json:
        raise ripplegraph.InvalidInputError("Give --format or --json, not both.")
    result = _run(options, operation.name, given)
    if picture:
        sys.stdout.buffer.write(pictures.picture(name, given, result, picture).encode())
    elif options.json:
        _print_json(result)
    else:
        from ripplegraph.views import show

        show(operation.name, result)
    _fail_if_unhealthy(result)


def _call(options: Namespace) -> None:
    _print_json(result := _run(options, options.name, options.arguments))
    _fail_if_unhealthy(result)


def _fail_if_unhealthy(result: dict[str, Any]) -> None:
    if result.get("is_healthy") is False:
        sys.stdout.flush()
        raise ripplegraph.StoreError(
            "The workspace is empty." if result["is_empty"] else "Problems remain in the workspace."
        )


def _run(options: Namespace, name: str, arguments: dict[str, Any]) -> dict[str, Any]:
    with ripplegraph.open(options.home, options.space) as graph:
        return graph.call(name, arguments)


def _serving(function: str, given: object) -> None:
    getattr(import_module("ripplegraph.cli.serving"), function)(given)


def _demo(options: Namespace) -> None:
    from ripplegraph import demo
    from ripplegraph.views import show, show_question

    space = options.space or demo.SPACE
    with ripplegraph.open(options.home, space) as graph:
        demo.load(graph)
        scenes = () if options.serve else demo.SCENES
        results = [graph.call(scene.operation, scene.arguments) for scene in scenes]
    if options.serve:
        _serving("show_console", Namespace(home=options.home, space=space, port=options.port))
        return
    if options.json:
        _print_json(results)
        return
    for scene, result in zip(demo.SCENES, results, strict=True):
        show_question(
            scene.question, command_line(OPERATIONS[scene.operation], scene.arguments, space)
        )
        show(scene.operation, result)


def _config(options: Namespace) -> None:
    if options.action == "set":
        if options.value is None:
            raise ripplegraph.InvalidInputError("Give a key and a value: config set home ~/graphs")
        config.save(options.key, options.value)
        return
    workspace = str(config.workspace(options.home))
    values = {
        "home": workspace,
        "space": config.space_name(options.space),
        "embedder": config.setting("embedder") or DEFAULT_EMBEDDER,
        "embedder_url": _without_secrets(config.setting("embedder_url") or ""),
        "cross_encoder": config.setting("cross_encoder") or DEFAULT_CROSS_ENCODER,
        "auto_tags": config.setting("auto_tags") or "on",
        **{key: _without_secrets(config.research_setting(key)) for key in config.RESEARCH_DEFAULTS},
        "workspace": workspace,
        "database": _database(options),
        "config_file": str(config.config_file()),
    }
    if options.action == "get" and options.key not in values:
        raise ripplegraph.InvalidInputError(f"Name a setting to get: {', '.join(values)}.")
    if options.json:
        _print_json(values if options.action == "list" else values[options.key])
    elif options.action == "get":
        print(values[options.key])
    else:
        print("\n".join(f"{key} = {value}" for key, value in values.items()))


def _database(options: Namespace) -> str:
    from ripplegraph.store.opening import open_database

    return open_database(config.workspace(options.home), config.database_url()).description


def _without_secrets(url: str) -> str:
    return re.sub(r"//[^/]*@|\?.*", lambda secret: "?…" if secret[0][0] == "?" else "//…@", url)


def _print_json(result: object) -> None:
    sys.stdout.buffer.write(json.dumps(result, indent=2, ensure_ascii=False).encode() + b"\n")
