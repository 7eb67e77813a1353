"""What the discoveries inferred."""

from collections.abc import Iterator

from ripplegraph.views.facts import fact_line
from ripplegraph.views.output import Line
from ripplegraph.views.text import Json, counted
from ripplegraph.views.writes import dry_run, new_entities


def enrich(result: Json) -> Iterator[Line]:
    verb, facts = "Would infer" if result["dry_run"] else "Inferred", result["facts"]
    tallies = [f"{how} {count:,}" for how, count in result.get("created_by_method", {}).items()]
    if result["skipped"]:
        tallies.append(f"{result['skipped']:,} skipped")
    yield [
        (f"{verb} {counted(result['created'], 'fact')}", "bold"),
        (f"   {' · '.join(tallies)}" if tallies else "", "dim"),
    ]
    yield from (["  ", *fact_line(fact)] for fact in facts)
    if len(facts) < result["created"]:
        yield [(f"  {len(facts):,} of {result['created']:,}; see --limit", "dim")]
    yield from new_entities(
        result.get("created_entities", []), result.get("created_entities_total")
    )
    yield from _endings(result.get("endings", []))
    yield from dry_run(result)


extract_pattern_relationships = discover_relationships = discover_transitive_relationships = enrich


def withdraw_inferred(result: Json) -> Iterator[Line]:
    verb = "Would withdraw" if result["dry_run"] else "Withdrew"
    yield [(f"{verb} {counted(result['withdrawn'], 'fact')}", "bold")]
    yield from dry_run(result)


def _endings(offers: list[Json]) -> Iterator[Line]:
    if offers:
        yield [("May have ended", "bold")]
    for offer in offers:
        yield ["  ", *fact_line(offer["fact"])]
        yield ["    ", (f"“{offer['sentence']}”", "italic"), (f"  {offer['memory']}", "dim")]
        flags = f"{offer['fact']['id']} --invalid-at {offer['invalid_at']}"
        yield [(f"    To end it: end-fact {flags}", "dim")]
