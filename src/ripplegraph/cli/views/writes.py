"""What a write stored, and what else it changed."""

from collections.abc import Iterator

from ripplegraph.cli.text import Json, counted
from ripplegraph.cli.views.facts import fact_line, section
from ripplegraph.cli.views.output import Line

_SHOWN = 20


def add_facts(result: Json) -> Iterator[Line]:
    facts, created = result["facts"], result["created_entities"]
    yield from section("Stated", {"facts": facts[:_SHOWN], "facts_total": len(facts)}, "facts")
    yield from section("Ended", result | {"ended": result["ended"][:_SHOWN]}, "ended")
    yield from section("Other values that hold", result, "other_values")
    if created:
        names = " · ".join(entity["name"] for entity in created[:_SHOWN])
        more = f" and {len(created) - _SHOWN:,} more" if len(created) > _SHOWN else ""
        yield [(counted(len(created), "new entity", "new entities"), "bold"), f"  {names}{more}"]


def remember(result: Json) -> Iterator[Line]:
    yield [("Remembered", "bold"), f"  {result['memory']['id']}"]
    yield from add_facts(result)


def end_fact(result: Json) -> Iterator[Line]:
    yield fact_line(result["fact"])


def retract_fact(result: Json) -> Iterator[Line]:
    yield fact_line(result["fact"])
    yield from section("Reopened", result, "reopened")


def define_relation(result: Json) -> Iterator[Line]:
    traits = [trait for trait in ("exclusive", "transitive", "symmetric") if result[trait]]
    traits += [f"{role} {result[role]}" for role in ("parent", "inverse") if result[role]]
    yield [(result["name"], "bold"), f"  {', '.join(traits) or 'no rules'}"]
    yield from section("Would end" if result["dry_run"] else "Ended", result, "ended")
    yield from section("Would reopen" if result["dry_run"] else "Reopened", result, "reopened")
    yield from section("In conflict", result, "conflicts")
    if result["dry_run"]:
        yield [("A dry run: nothing changed.", "yellow")]
