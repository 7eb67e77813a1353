"""The commands that serve agents and programs: mcp, serve and skill."""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

import ripplegraph
from ripplegraph import config
from ripplegraph.agents.profiles import BUDGET, PROFILES
from ripplegraph.cli.flags import names
from ripplegraph.mcp.clients import CLIENTS, snippet


def add_mcp(parser: ArgumentParser) -> None:
    _tool_flags(parser)
    parser.add_argument(
        "--print-config", choices=CLIENTS, help="Print what this client needs, and do not serve."
    )
    parser.set_defaults(run=_mcp)


def _mcp(options: Namespace) -> None:
    if options.print_config:
        flags, needs_url = _repeated_flags(options), bool(config.database_url())
        text, where = snippet(options.print_config, flags, needs_url=needs_url)
        print(where, file=sys.stderr)
        print(text)
        return
    from ripplegraph.agents.toolbox import Toolbox
    from ripplegraph.mcp.server import serve_stdio

    toolbox = Toolbox(options.profile, read_only=options.read_only, budget=options.budget)
    with ripplegraph.open(options.home, options.space, embed_in_background=True) as graph:
        serve_stdio(graph, toolbox)


def add_serve(parser: ArgumentParser) -> None:
    parser.add_argument("--host", default="127.0.0.1", help="Any but loopback needs a token.")
    parser.add_argument("--port", type=int, default=8321, help="Default: 8321. 0 takes a free one.")
    parser.add_argument(
        "--workers", type=int, default=1, metavar="N", help="Processes that answer. Default: 1."
    )
    for flag, text in (
        ("--allowed-hosts", "Names under which the server is reached, comma-separated."),
        ("--allowed-origins", "Web pages that may call it, such as https://app.example."),
    ):
        parser.add_argument(flag, type=names, default=(), metavar="LIST", help=text)
    _tool_flags(parser)
    parser.set_defaults(run=_serve)


def _serve(options: Namespace) -> None:
    from ripplegraph.server import running
    from ripplegraph.server.settings import Settings

    running.serve(
        Settings(
            home=config.workspace(options.home),
            space=config.space_name(options.space),
            host=options.host,
            port=options.port,
            allowed_hosts=tuple(each.lower() for each in options.allowed_hosts),
            allowed_origins=tuple(each.lower().rstrip("/") for each in options.allowed_origins),
            read_only=options.read_only,
            profile=options.profile,
            budget=options.budget,
            workers=options.workers,
        )
    )


def add_skill(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--install",
        nargs="?",
        const="~/.claude/skills",
        metavar="FOLDER",
        help="Write it under this folder of skills. By default ~/.claude/skills.",
    )
    parser.set_defaults(run=_skill)


def _skill(options: Namespace) -> None:
    from ripplegraph.agents import skill

    if options.install:
        print(f"Installed {skill.install(Path(options.install))}")
    else:
        sys.stdout.buffer.write(skill.text().encode())


def _tool_flags(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--profile", choices=list(PROFILES), default="default", help="Which MCP tools."
    )
    parser.add_argument("--read-only", action="store_true", help="Offer nothing that writes.")
    parser.add_argument(
        "--budget",
        type=int,
        default=BUDGET,
        metavar="CHARACTERS",
        help=f"The longest text of an MCP reply. Default: {BUDGET}.",
    )


def _repeated_flags(options: Namespace) -> list[str]:
    """The workspace and the space are spelt out, as a client has another environment."""
    space = config.space_name(options.space)
    flags = ["--home", str(config.workspace(options.home))]
    flags += [f"--space={space}"] if space.startswith("-") else ["--space", space]
    flags += ["--profile", options.profile] * (options.profile != "default")
    flags += ["--budget", str(options.budget)] * (options.budget != BUDGET)
    return flags + ["--read-only"] * options.read_only
