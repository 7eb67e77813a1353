"""The `ripplegraph` command."""

import os
import sys
from argparse import Action, ArgumentParser, Namespace, RawDescriptionHelpFormatter
from collections.abc import Callable
from functools import partial
from importlib import import_module
from typing import Any, NoReturn

import ripplegraph
from ripplegraph import config, pictures
from ripplegraph.cli.flags import add_flags, command_names, common_flags, json_value
from ripplegraph.cli.output import print_json
from ripplegraph.model.errors import Error
from ripplegraph.operations import OPERATIONS
from ripplegraph.space.lookalikes import closest

_COMMAND = "COMMAND"
_WHERE_TO_START = (
    "Start with demo. Then store with import or remember, ask with recall, trace or pebble-search, "
    "and connect with mcp or serve. Each has its own --help."
)
_OWN_COMMANDS = {
    "demo": ("demo", "Load a small example into the space `demo`, and search it."),
    "mcp": ("serving", "Serve tools to an MCP client over stdio."),
    "serve": ("serving", "Serve the web console, the HTTP API, and MCP at /mcp."),
    "token": ("tokens", "Create, list or revoke the tokens of the HTTP server."),
    "skill": ("serving", "Print or install the skill that teaches an agent to use its memory."),
    "db": ("databases", "Copy spaces between stores, or shard a PostgreSQL store."),
    "config": ("settings", "Get, set or list settings."),
}
"""They are no operations. In its module, `add_NAME` gives each its flags and its `run`."""


class _DiscreetParser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        """It quotes the words that it cannot place, and one may be a URL with a password."""
        super().error(config.without_secrets(message))

    def parse_known_args(self, *given: Any, **named: Any) -> Any:
        """A command refuses its own stray words, so that the usage shown is its own."""
        options, strays = super().parse_known_args(*given, **named)
        if strays:
            flags = closest(strays[0].partition("=")[0], list(self._option_string_actions), 75)
            self.error(f"unrecognized arguments: {' '.join(strays)}{_did_you_mean(flags)}")
        return options, strays

    def _check_value(self, action: Action, value: Any) -> None:
        if action.metavar == _COMMAND and value not in (commands := list(action.choices or ())):
            close = [each for each in commands if value in each] + closest(value, commands, 70)
            self.error(f"{value!r} is not a command. --help lists them all.{_did_you_mean(close)}")
        super()._check_value(action, value)


def _did_you_mean(close: list[str]) -> str:
    return f"\nDid you mean {' or '.join([*dict.fromkeys(close)][:4])}?" if close else ""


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
    shared = common_flags()
    parser: ArgumentParser = _DiscreetParser(
        "ripplegraph", description=ripplegraph.__doc__, epilog=_WHERE_TO_START, parents=[shared]
    )
    parser.add_argument("--version", action="version", version=ripplegraph.__version__)
    commands = parser.add_subparsers(title="commands", metavar=_COMMAND)

    def command(names: list[str], doc: str) -> ArgumentParser:
        return commands.add_parser(
            names[0],
            aliases=names[1:],
            help=doc.partition("\n")[0],
            description=doc,
            parents=[shared],
            allow_abbrev=False,
            formatter_class=RawDescriptionHelpFormatter,
        )

    names = {name: command_names(name) for name in OPERATIONS}
    # After a command's name, no help or error lists the others.
    names = {name: own for name, own in names.items() if first_word in own} or names
    wanted = {name for name, own in names.items() if any(map(is_wanted, own))}
    lists_all = not wanted and not any(map(is_wanted, (*_OWN_COMMANDS, "call")))
    for name, own in names.items():
        doc = OPERATIONS[name].doc if lists_all or name in wanted else ""
        added = command(own, doc)
        added.set_defaults(run=partial(_operate, name))
        if name in wanted:
            add_flags(added, OPERATIONS[name])
        if name in pictures.OPERATIONS:
            added.add_argument(
                "--format", dest="picture", choices=pictures.FORMATS, help="Print a picture."
            )
    for name, (module, doc) in _OWN_COMMANDS.items():
        added = command([name], doc)
        if is_wanted(name):
            getattr(import_module(f"ripplegraph.cli.{module}"), f"add_{name}")(added)
    call = command(["call"], "Run an operation by name, with JSON in and out.")
    call.set_defaults(run=_call)
    call.add_argument("name")
    call.add_argument(
        "arguments", nargs="?", default="{}", type=json_value, help="JSON, @FILE or -."
    )
    return parser


def _operate(name: str, options: Namespace) -> None:
    operation = OPERATIONS[name]
    given = {key: getattr(options, key) for key in operation.argument_names if key in options}
    picture = getattr(options, "picture", None)
    if picture and options.json:
        raise ripplegraph.InvalidInputError("Give --format or --json, not both.")
    result = _run(options, operation.name, given)
    if picture:
        sys.stdout.buffer.write(pictures.picture(name, given, result, picture).encode())
    elif options.json:
        print_json(result)
    else:
        from ripplegraph.views import show

        show(operation.name, result)
    _fail_if_unhealthy(result)


def _call(options: Namespace) -> None:
    print_json(result := _run(options, options.name, options.arguments))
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
