"""What holds, and what changed."""

from collections.abc import Iterator

from ripplegraph.model.time import parse_time
from ripplegraph.views.facts import evidence, fact_line, grounds, section
from ripplegraph.views.output import Line, triple
from ripplegraph.views.text import Json, short_time

_VERDICTS = {
    "current": ("✓ Current", "bold green"),
    "ended": ("✗ Ended", "bold red"),
    "scheduled": ("… Scheduled", "bold cyan"),
    "conflict": ("! Conflict", "bold yellow"),
    "unknown": ("? Unknown", "bold"),
}
_STYLES = {"retracted": "yellow", "ended": "red", "started": "green"}


def check_fact(result: Json) -> Iterator[Line]:
    facts = result["facts"]
    verdict, style = _VERDICTS[result["status"]]
    if result["status"] == "current" and not any(fact["current"] for fact in facts):
        verdict += " at that time"
    cut = f"  {len(facts):,} of {result['facts_total']:,}; see --limit"
    yield [(verdict, style), (cut if len(facts) < result["facts_total"] else "", "dim")]
    for fact in facts:
        yield ["  ", *fact_line(fact)]
        yield from evidence(fact, "    ")
    yield from section("Replaced by", result, "replaced_by")
    shown = {fact["id"] for fact in facts + result["replaced_by"]}
    if result["history_total"] > len(shown):
        yield from section("History", result, "history")


def changes(result: Json) -> Iterator[Line]:
    """One diary of all three lists, the earliest first."""
    period = f"from {short_time(result['since'])} until {short_time(result['until'])}"
    totals = [f"{result[f'{kind}_total']:,} {kind}" for kind in _STYLES if result[f"{kind}_total"]]
    title = "Changes" if result["clock"] == "world" else "Changes recorded"
    yield [(f"{title} {period}", "bold"), (f"   {', '.join(totals[::-1]) or 'none'}", "dim")]
    events = [
        (_when(fact, kind, result["clock"]), kind, fact)
        for kind in _STYLES
        for fact in reversed(result[kind])
    ]
    width = max((len(short_time(moment)) for moment, _, _ in events), default=0)
    kind_width = max((len(kind) for _, kind, _ in events), default=0)
    previous = None
    for moment, kind, fact in sorted(events, key=lambda event: parse_time(event[0])):
        when = short_time(moment)
        yield [
            (f"  {'' if when == previous else when:<{width}}  ", "dim"),
            (f"{kind:<{kind_width}}  ", _STYLES[kind]),
            *triple(fact),
            (f"  {fact['id']}", "dim"),
            *grounds(fact),
        ]
        previous = when
    if result["has_more"]:
        yield [("  There are earlier ones; see --offset and --limit", "dim")]


def _when(fact: Json, kind: str, clock: str) -> str:
    if clock == "record" or kind == "retracted":
        return str(fact["created_at" if kind == "started" else "expired_at"])
    return str(fact["valid_at" if kind == "started" else "invalid_at"])
