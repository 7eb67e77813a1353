"""What an import stored and what it could not, and what an export holds."""

from collections.abc import Iterator

from ripplegraph.views.facts import section
from ripplegraph.views.memories import excerpts
from ripplegraph.views.output import Line
from ripplegraph.views.text import Json, counted
from ripplegraph.views.writes import dry_run

_PROBLEMS_SHOWN = 20
_CHARACTERS = 160


def import_file(result: Json) -> Iterator[Line]:
    if result["dry_run"]:
        yield from _how_read(result)
    yield [
        "Would import " if result["dry_run"] else "Imported ",
        (_counts(result), "bold"),
        (f" in {result['seconds']:.1f} s", "dim"),
    ]
    if updated := result["updated_memories"]:
        yield [f"Changed since the last import: {counted(updated, 'memory')}"]
    if result["contexts"]:
        yield [f"Contexts: {', '.join(result['contexts'])}"]
    if result["already_known"]:
        yield [f"Repeated or already known: {counted(result['already_known'], 'row')}"]
    if total := result["problems_total"]:
        yield [(f"{counted(total, 'problem')}:", "bold yellow")]
    for problem in result["problems"][:_PROBLEMS_SHOWN]:
        place = "".join(f"{part}:" for part in (problem["file"], problem["line"]) if part)
        yield ["  ", (place and place + " ", "yellow"), problem["message"]]
    if total > _PROBLEMS_SHOWN:
        yield [(f"  and {total - _PROBLEMS_SHOWN:,} more; --json lists up to 100", "dim")]
    yield from dry_run(result)


def export_file(result: Json) -> Iterator[Line]:
    yield ["Exported ", (_counts(result), "bold"), f" as {result['format']}"]


def _counts(result: Json) -> str:
    facts = counted(result["facts"], "fact")
    entities = counted(result["entities"], "entity")
    if not result["memories"]:
        return f"{facts} and {entities}"
    return f"{counted(result['memories'], 'memory')}, {facts} and {entities}"


def _how_read(result: Json) -> Iterator[Line]:
    for file in result["files"]:
        yield [(file["file"], "bold"), f" is read as {file['format']}"]
        for finding in file["read_as"]:
            yield ["  ", finding]
    sample = result["sample"]
    if sample["entities"]:
        yield [("First entities", "bold")]
    for entity in sample["entities"]:
        more = {key: entity[key] for key in ("id", "type") if entity[key]} | entity["properties"]
        shown = ", ".join(f"{key}: {value}" for key, value in more.items())
        yield [f"  {entity['name']}", (f"  {shown[:_CHARACTERS]}", "dim")]
    yield from section("First facts", sample, "facts")
    yield from excerpts("First memories", sample, "memories")
