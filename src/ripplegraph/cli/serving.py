"""The commands that serve agents and programs: mcp, serve, token and skill."""

import json
import sys
from argparse import ArgumentParser, Namespace
from contextlib import closing
from pathlib import Path

import ripplegraph
from ripplegraph import config
from ripplegraph.agents.profiles import BUDGET, PROFILES
from ripplegraph.cli.flags import names
from ripplegraph.mcp.clients import CLIENTS, snippet
from ripplegraph.model.errors import InvalidInputError
from ripplegraph.model.time import format_time
from ripplegraph.space.workspace import Workspace
from ripplegraph.store import tokens


def mcp_flags(parser: ArgumentParser) -> None:
    _tool_flags(parser)
    parser.add_argument(
        "--print-config", choices=CLIENTS, help="Print what this client needs, and do not serve."
    )


def mcp(options: Namespace) -> None:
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


def serve_flags(parser: ArgumentParser) -> None:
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


def serve(options: Namespace) -> None:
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


def show_console(options: Namespace) -> None:
    import threading
    import webbrowser

    from ripplegraph.server import running
    from ripplegraph.server.settings import Settings

    def show(url: str) -> None:
        print(f"The console is at {url}/ until you press Ctrl-C.", flush=True)
        # In a thread, since some browsers return only when they are closed.
        threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()

    running.serve(Settings(config.workspace(options.home), options.space, port=options.port), show)


def token_flags(parser: ArgumentParser) -> None:
    parser.add_argument("action", choices=["create", "list", "revoke"])
    parser.add_argument("name", nargs="?", help="What to call the token, in lists and logs.")
    parser.add_argument("--write", action="store_true", help="Without it, the token only reads.")
    where = parser.add_mutually_exclusive_group()
    where.add_argument("--spaces", type=names, help="Comma-separated. By default the current one.")
    where.add_argument("--all-spaces", action="store_true", help="Any space, new ones too.")


def token(options: Namespace) -> None:
    name = (options.name or "").strip()
    if options.action != "list" and not (name and name.isprintable() and len(name) <= 200):
        raise InvalidInputError(f"Name the token: ripplegraph token {options.action} laptop")
    with closing(Workspace(config.workspace(options.home))) as workspace:
        if options.action == "create":
            spaces = [*map(config.space_name, options.spaces or [options.space])]
            grant = tokens.Grant(name, None if options.all_spaces else spaces, options.write)
            secret = tokens.create(workspace.database, grant)
            print("It is shown only now. A server here needs a token from now on.", file=sys.stderr)
            print(json.dumps(_described(grant) | {"token": secret}) if options.json else secret)
        elif options.action == "revoke":
            tokens.revoke(workspace.database, name)
        elif options.json:
            print(json.dumps([*map(_described, tokens.every(workspace.database))], indent=2))
        else:
            for each in tokens.every(workspace.database):
                access = "revoked" if each.revoked_at else "write" if each.can_write else "read"
                made = format_time(each.created_at)[:10]
                print(each.name, access, ", ".join(each.spaces or ["all spaces"]), made, sep="\t")


def skill_flags(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--install",
        nargs="?",
        const="~/.claude/skills",
        metavar="FOLDER",
        help="Write it under this folder of skills. By default ~/.claude/skills.",
    )


def skill(options: Namespace) -> None:
    from ripplegraph.agents import skill

    if options.install:
        print(f"Installed {skill.install(Path(options.install))}")
    else:
        sys.stdout.buffer.write(skill.text().encode())


def _described(grant: tokens.Grant) -> dict[str, object]:
    access = "write" if grant.can_write else "read"
    return {
        "name": grant.name,
        "spaces": grant.spaces,
        "access": access,
        "revoked": bool(grant.revoked_at),
    }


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
