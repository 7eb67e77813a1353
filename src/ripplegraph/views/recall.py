"""What a recall found: memories in order, then those tied to them, then facts."""

from collections.abc import Iterator

from ripplegraph.views.facts import evidence, fact_line
from ripplegraph.views.memories import heading, opening, tag_line
from ripplegraph.views.output import Line
from ripplegraph.views.text import Json

_INDENT = " " * 5
_LONGEST = 1500
"""Characters. A passage of prose has fewer."""


def recall(result: Json) -> Iterator[Line]:
    sections = [lines for part in (_results, _related, _facts) if (lines := list(part(result)))]
    for at, lines in enumerate(sections):
        yield from [[], *lines] if at else lines


def _results(result: Json) -> Iterator[Line]:
    if result["results"] and not result["matches_well"]:
        yield [("Weak matches only", "bold yellow")]
    for rank, found in enumerate(result["results"], 1):
        yield [
            (f"{rank:>3}  ", "dim"),
            *heading(found["memory"]),
            (f"  {found['score']:.3f}", "cyan"),
            (f"  by {', '.join(found['channels'])}", "dim"),
        ]
        yield [_INDENT, *_text(found)]
        yield from tag_line(found["memory"], _INDENT)
    if result["has_more"]:
        yield [(f"{_INDENT}There are more; see --top-k", "dim")]


def _related(result: Json) -> Iterator[Line]:
    if related := result["related"]:
        total = result["related_total"]
        cut = f"  {len(related):,} of {total:,}" if len(related) < total else ""
        yield [("Related", "bold"), (cut, "dim")]
    for found in related:
        yield [("  ·  ", "dim"), *heading(found["memory"])]
        yield [_INDENT, *_text(found)]
        yield [_INDENT, (found["reason"], "green")]


def _facts(result: Json) -> Iterator[Line]:
    if result["facts"]:
        yield [("Facts", "bold")]
    for fact in result["facts"]:
        yield [_INDENT, *fact_line(fact)]
        yield from evidence(fact, _INDENT + "  ")
    if result["facts"] and result["has_more_facts"]:
        yield [(f"{_INDENT}There are more; see search-memory-facts", "dim")]


def _text(found: Json) -> Line:
    """Of a long memory, all of the part that matched: the answer may be at its end."""
    content, excerpt = found["memory"]["content"], found["excerpt"]
    if excerpt is None:
        return [*opening(content, _LONGEST), (" (cut)" if found["is_cut"] else "", "dim")]
    before = "" if content.lstrip().startswith(excerpt) else "… "
    after = "" if content.rstrip().endswith(excerpt) else " …"
    return [(before, "dim"), *opening(excerpt, _LONGEST), (after, "dim")]
