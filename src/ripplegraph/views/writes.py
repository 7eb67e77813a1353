"""What a write stored, and what else it changed."""

from collections.abc import Iterator

from ripplegraph.views.facts import fact_line, section
from ripplegraph.views.output import Line
from ripplegraph.views.text import Json, and_more, counted

_SHOWN = 20


def add_facts(result: Json) -> Iterator[Line]:
    facts = result["facts"]
    yield from section("Stated", {"facts": facts[:_SHOWN], "facts_total": len(facts)}, "facts")
    yield from section("Ended", result | {"ended": result["ended"][:_SHOWN]}, "ended")
    yield from section("Other values that hold", result, "other_values")
    yield from new_entities(result["created_entities"])


create_relation = add_facts


def remember(result: Json) -> Iterator[Line]:
    yield [("Remembered", "bold"), f"  {result['memory']['id']}"]
    yield from add_facts(result)


def add_memories(result: Json) -> Iterator[Line]:
    ids = list(dict.fromkeys(result["ids"]))
    known = len(ids) - result["added"] - result["updated"]
    others = ((result["updated"], "updated"), (known, "already stored"))
    yield [
        (f"Added {counted(result['added'], 'memory')}", "bold"),
        "".join(f", {count:,} {what}" for count, what in others if count),
    ]
    if ids:
        yield [(f"  {_some(ids)}", "dim")]
    yield from new_entities(result["created_entities"])


def delete_memory(result: Json) -> Iterator[Line]:
    yield [("Deleted", "bold"), f"  {result['id']}"]
    yield from section("Retracted", result, "retracted")
    yield from section("Reopened", result, "reopened")


def end_fact(result: Json) -> Iterator[Line]:
    yield fact_line(result["fact"])


def retract_fact(result: Json) -> Iterator[Line]:
    yield fact_line(result["fact"])
    yield from section("Reopened", result, "reopened")


def define_relation(result: Json) -> Iterator[Line]:
    traits = [trait for trait in ("exclusive", "transitive", "symmetric") if result[trait]]
    traits += [f"{role} {result[role]}" for role in ("parent", "inverse") if result[role]]
    yield [(result["name"], "bold"), f"  {', '.join(traits) or 'no rules'}"]
    yield from consequences(result)
    yield from dry_run(result)


def consequences(result: Json) -> Iterator[Line]:
    yield from section("Would end" if result.get("dry_run") else "Ended", result, "ended")
    yield from section("Would reopen" if result.get("dry_run") else "Reopened", result, "reopened")
    yield from section("In conflict", result, "conflicts")


def dry_run(result: Json) -> Iterator[Line]:
    if result["dry_run"]:
        yield [("A dry run: nothing changed.", "yellow")]


def new_entities(created: list[Json], total: int | None = None) -> Iterator[Line]:
    if created:
        names = _some([entity["name"] for entity in created])
        yield [(counted(total or len(created), "new entity"), "bold"), f"  {names}"]


def _some(names: list[str]) -> str:
    return " · ".join(names[:_SHOWN]) + and_more(len(names) - _SHOWN)
