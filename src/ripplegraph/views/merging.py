"""Entities made one, or parted."""

from collections.abc import Iterator

from ripplegraph.views.output import Line
from ripplegraph.views.text import Json
from ripplegraph.views.writes import consequences, dry_run


def merge_entities(result: Json) -> Iterator[Line]:
    yield [("Would merge into" if result["dry_run"] else "Merged into", "bold")]
    yield _entity(result["entity"])
    yield from consequences(result)
    yield from dry_run(result)
    if not result["dry_run"]:
        yield [(f"To undo it: unmerge-entities {result['merge_id']}", "dim")]


def unmerge_entities(result: Json) -> Iterator[Line]:
    yield [("Parted", "bold")]
    yield from map(_entity, result["entities"])
    yield from consequences(result)


def _entity(entity: Json) -> Line:
    also = f"  also {' · '.join(entity['aliases'])}" if entity["aliases"] else ""
    return [f"  {entity['name']}", (f"  {entity['id']}{also}", "dim")]
