"""The commands that move data between databases: db."""

import sys
from argparse import ArgumentParser, Namespace
from contextlib import ExitStack, closing
from pathlib import Path
from tempfile import TemporaryDirectory

from ripplegraph import config
from ripplegraph.cli.flags import common_flags, names
from ripplegraph.cli.output import print_json
from ripplegraph.model.errors import InvalidInputError, NotFoundError
from ripplegraph.space.workspace import Workspace
from ripplegraph.store.database import Database
from ripplegraph.store.opening import open_database
from ripplegraph.upkeep.transfer import Transfer


def add_db(parser: ArgumentParser) -> None:
    shared = common_flags()
    actions = parser.add_subparsers(title="actions", metavar="ACTION", required=True)
    doc = "Copy spaces from one store to another, and verify the copy. The source is only read."
    copying = actions.add_parser("copy", help=doc, description=doc, parents=[shared])
    copying.add_argument("source", help="A workspace folder, or a postgresql:// URL.")
    copying.add_argument("target", help="Likewise.")
    copying.add_argument("--spaces", type=names, help="Comma-separated. By default all.")
    copying.add_argument(
        "--replace", action="store_true", help="Erase other data in spaces of the same names."
    )
    copying.set_defaults(run=_copy)
    doc = (
        "Spread the spaces of the store at RIPPLEGRAPH_DATABASE_URL over several PostgreSQL "
        "servers. If it is sharded already, give its nodes new addresses."
    )
    sharding = actions.add_parser("shard", help=doc, description=doc, parents=[shared])
    sharding.add_argument(
        "nodes", nargs="+", metavar="NODE_URL", help="One a shard, as the coordinator reaches it."
    )
    sharding.add_argument(
        "--dry-run", action="store_true", help="Only print the statements, without passwords."
    )
    sharding.set_defaults(run=_shard)


def _copy(options: Namespace) -> None:
    with ExitStack() as stack:
        # Not the user's own folder, whose index files the target would take for stale ones.
        scratch = Path(stack.enter_context(TemporaryDirectory(prefix="ripplegraph-")))
        folder, database = _store_at(options.source, scratch)
        stack.enter_context(closing(database))
        if not (database.is_shared or any(folder.glob("*.db"))):
            raise NotFoundError(f"{folder} is not a workspace folder. Check the source.")
        workspace = stack.enter_context(closing(Workspace(*_store_at(options.target, scratch))))
        wanted = options.spaces or ([options.space] if options.space else None)
        transfer = Transfer(database, workspace, wanted, replace=options.replace)
        note, done = transfer.copy_tokens(), []
        for each in transfer.copy_spaces():
            done.append(each._asdict())
            if not options.json:
                verified = f", {each.rows:,} rows verified" * bool(each.rows)
                print(f"{each.space}: {each.outcome}{verified}", flush=True)
    if options.json:
        print_json({"spaces": done, "notes": [note] if note else []})
    elif note:
        print(note, file=sys.stderr)


def _store_at(place: str, scratch: Path) -> tuple[Path, Database]:
    folder, url = (scratch, place) if config.is_address(place) else (config.workspace(place), None)
    return folder, open_database(folder, url)


def _shard(options: Namespace) -> None:
    if not (url := config.database_url()):
        raise InvalidInputError(
            "Only a PostgreSQL store can be sharded. Set RIPPLEGRAPH_DATABASE_URL to the "
            "coordinator, shard it, and fill it with `ripplegraph db copy`."
        )
    # Opening it first tells of a wrong URL or a missing extra.
    coordinator = open_database(config.workspace(options.home), url).description
    from ripplegraph.store.postgres import sharding

    done = sharding.shard(url, options.nodes, dry_run=options.dry_run)
    if options.json:
        print_json(done._asdict())
    elif options.dry_run:
        print("".join(f"{each};\n" for each in done.statements), end="")
    else:
        print(f"{coordinator} is {'still' if done.was_sharded else 'now'} sharded.")
        for number, (node, count) in enumerate(zip(done.nodes, done.spaces, strict=True)):
            print(f"Shard {number}: {count:,} space{'s' * (count != 1)} on {node}")
