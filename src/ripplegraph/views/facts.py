"""Facts, one to a line."""

from collections.abc import Iterator

from ripplegraph.model.names import local_name
from ripplegraph.model.time import now, parse_time
from ripplegraph.views.output import Line, paging, triple
from ripplegraph.views.text import Json, and_more, counted, short_time

_RELATIONS_SHOWN = 8
_EPISODES_SHOWN = 3
_SENTENCE_SHOWN = 120
INFERRED = ("pattern", "semantic", "transitive")


def get_node_edges(result: Json) -> Iterator[Line]:
    counts = list(result["counts"].items())[:_RELATIONS_SHOWN]
    listed = [f"{local_name(relation)} {count:,}" for relation, count in counts]
    if rest := result["relations_total"] - len(counts):
        listed.append(counted(rest, "more relation"))
    if counts:
        yield [(counted(result["total"], "fact"), "bold"), (f"   {' · '.join(listed)}", "dim")]
    yield from get_edges_between_nodes(result)


def get_edges_between_nodes(result: Json) -> Iterator[Line]:
    yield from (["  ", *fact_line(fact)] for fact in result["facts"])
    yield from paging(len(result["facts"]), result["total"], "  ")


def get_entity_edge(fact: Json) -> Iterator[Line]:
    yield fact_line(fact)
    yield from evidence(fact, "  ")
    origin = f"{fact['method']}, in {', '.join(fact['contexts'])}"
    yield [(f"  recorded {short_time(fact['created_at'])} ({origin})", "dim")]
    if fact["expired_at"]:
        what = "retraction" if fact["retracted"] else "end"
        yield [(f"  its {what} was recorded {short_time(fact['expired_at'])}", "dim")]
    for key, value in fact["properties"].items():
        yield [(f"  {key}  ", "dim"), str(value)]


def fact_line(fact: Json) -> Line:
    return [*triple(fact), *particulars(fact)]


def particulars(fact: Json) -> Line:
    """Its dates and id, and whatever sets it apart from a sure fact that holds now."""
    details = f"  {period}" if (period := dates(fact)) else ""
    if fact["confidence"] < 1 and fact["method"] not in INFERRED:
        details += f"  confidence {fact['confidence']:.2g}"
    return [
        (f"{details}  {fact['id']}", "dim"),
        *[(f"  {mark}", "yellow") for mark in marks(fact)],
        *grounds(fact),
    ]


def dates(fact: Json) -> str:
    start = f"from {short_time(fact['valid_at'])}" if fact["valid_at"] else ""
    end = f"until {short_time(fact['invalid_at'])}" if fact["invalid_at"] else ""
    return f"{start} {end}".strip()


def marks(fact: Json) -> list[str]:
    """A word for each way in which it does not simply hold."""
    words = [mark for mark in ("conflict", "retracted") if fact[mark]]
    if not fact["current"] and not fact["retracted"]:
        words.append(_why_not_current(fact))
    return words


def grounds(fact: Json) -> Line:
    """How an inferred fact was arrived at, how surely, and from what. Nothing for a stated one."""
    if fact["method"] not in INFERRED:
        return []
    known, reasons = fact["properties"], []
    if fact["method"] == "transitive":
        reasons.append(f"follows from {' + '.join(known.get('premises', ()))}")
    elif fact["method"] == "semantic" and "similarity" in known:
        reasons.append(f"similarity {known['similarity']:.2f}.")
        reasons.append(known.get("reason", ""))
    if text := " ".join((fact["text"] or "").split()):
        reasons.append(f"“{text[:_SENTENCE_SHOWN]}{'…' * (len(text) > _SENTENCE_SHOWN)}”")
    return [
        (f"  {fact['method']}, confidence {fact['confidence']:.2g}: ", "cyan"),
        (" ".join(reasons), "italic"),
    ]


def evidence(fact: Json, indent: str) -> Iterator[Line]:
    is_in_grounds = fact["method"] in INFERRED and len(fact["text"] or "") <= _SENTENCE_SHOWN
    if fact["text"] and not is_in_grounds:
        yield [indent, (f"“{fact['text']}”", "italic")]
    if episodes := fact["episodes"]:
        more = and_more(len(episodes) - _EPISODES_SHOWN)
        yield [(f"{indent}evidence: {', '.join(episodes[-_EPISODES_SHOWN:])}{more}", "dim")]


def section(title: str, result: Json, field: str) -> Iterator[Line]:
    """One of a result's lists of facts, unless it is empty."""
    facts = result[field]
    if total := result.get(f"{field}_total", len(facts)):
        cut = f"  {len(facts):,} of {total:,}" if len(facts) < total else ""
        yield [(title, "bold"), (cut, "dim")]
        yield from (["  ", *fact_line(fact)] for fact in facts)


def _why_not_current(fact: Json) -> str:
    if fact["valid_at"] and parse_time(fact["valid_at"]) > now():
        return "scheduled"
    has_ended = fact["invalid_at"] and parse_time(fact["invalid_at"]) <= now()
    return "ended" if has_ended else "not current"
