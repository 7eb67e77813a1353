"""What an import stored, and what it could not."""

from collections.abc import Iterator

from ripplegraph.views.output import Line
from ripplegraph.views.text import Json, counted

_PROBLEMS_SHOWN = 20


def import_file(result: Json) -> Iterator[Line]:
    facts = counted(result["facts"], "fact")
    entities = counted(result["entities"], "entity", "entities")
    yield [
        "Imported ",
        (f"{facts} and {entities}", "bold"),
        (f" in {result['seconds']:.1f} s", "dim"),
    ]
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
