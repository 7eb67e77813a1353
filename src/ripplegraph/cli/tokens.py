"""The command that says who may call a server: token."""

import sys
from argparse import ArgumentParser, Namespace
from contextlib import closing

from ripplegraph import config
from ripplegraph.cli.flags import names
from ripplegraph.cli.output import print_json
from ripplegraph.model.errors import InvalidInputError
from ripplegraph.model.time import format_time
from ripplegraph.space.workspace import Workspace
from ripplegraph.store import tokens


def add_token(parser: ArgumentParser) -> None:
    parser.add_argument("action", choices=["create", "list", "revoke"])
    parser.add_argument("name", nargs="?", help="What to call the token, in lists and logs.")
    parser.add_argument("--write", action="store_true", help="Without it, the token only reads.")
    where = parser.add_mutually_exclusive_group()
    where.add_argument("--spaces", type=names, help="Comma-separated. By default the current one.")
    where.add_argument("--all-spaces", action="store_true", help="Any space, new ones too.")
    parser.set_defaults(run=_token)


def _token(options: Namespace) -> None:
    name = (options.name or "").strip()
    if options.action != "list" and not (name and name.isprintable() and len(name) <= 200):
        raise InvalidInputError(f"Name the token: ripplegraph token {options.action} laptop")
    with closing(Workspace(config.workspace(options.home))) as workspace:
        if options.action == "create":
            spaces = [*map(config.space_name, options.spaces or [options.space])]
            grant = tokens.Grant(name, None if options.all_spaces else spaces, options.write)
            secret = tokens.create(workspace.database, grant)
            print("It is shown only now. A server here needs a token from now on.", file=sys.stderr)
            _report(options, _described(grant) | {"token": secret}, [secret])
        elif options.action == "revoke":
            grant = tokens.revoke(workspace.database, name)
            _report(options, _described(grant), [f"The token {name} is revoked."])
        else:
            grants = tokens.every(workspace.database)
            _report(options, [*map(_described, grants)], [*map(_line, grants)])


def _report(options: Namespace, result: object, lines: list[str]) -> None:
    if options.json:
        print_json(result)
    else:
        sys.stdout.writelines(f"{line}\n" for line in lines)


def _line(grant: tokens.Grant) -> str:
    access = "revoked" if grant.revoked_at else "write" if grant.can_write else "read"
    spaces = ", ".join(grant.spaces or ["all spaces"])
    return "\t".join([grant.name, access, spaces, format_time(grant.created_at)[:10]])


def _described(grant: tokens.Grant) -> dict[str, object]:
    access = "write" if grant.can_write else "read"
    return {
        "name": grant.name,
        "spaces": grant.spaces,
        "access": access,
        "revoked": bool(grant.revoked_at),
    }
