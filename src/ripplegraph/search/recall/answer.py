"""What a recall returns, and keeping it within a number of tokens."""

from typing import Literal, TypeVar

from ripplegraph.model.passages import first_tokens, token_count
from ripplegraph.model.shapes import Fact, Memory, Shape

_BUDGET_FOR_FACTS = 0.25

Channel = Literal["vector", "keyword", "graph"]


class Found(Shape):
    memory: Memory
    score: float
    excerpt: str | None
    """The part that matched, if the memory is long."""
    is_cut: bool = False
    """Whether the memory's `content` is only that part, to keep within `max_tokens`."""


class Result(Found):
    channels: list[Channel]


class Related(Found):
    reason: str
    via: list[str]


class Recalled(Shape):
    results: list[Result]
    has_more: bool
    matches_well: bool
    related: list[Related]
    related_total: int
    facts: list[Fact]
    has_more_facts: bool
    notes: list[str]


_FoundT = TypeVar("_FoundT", bound=Found)


def within(answer: Recalled, max_tokens: int) -> Recalled:
    """Facts take up to a quarter, or all if there are no results. `related` gets what is left."""
    allowed = int(max_tokens * _BUDGET_FOR_FACTS) if answer.results else max_tokens
    facts, spent = [], 0
    for fact in answer.facts:
        cost = token_count(
            f"{fact.source_name} {fact.relation} {fact.target_name} {fact.text or ''}"
        )
        if spent + cost > allowed:
            break
        facts.append(fact)
        spent += cost
    results, left = _fitting(answer.results, max_tokens - spent, at_least_one=True)
    is_short = len(results) < len(answer.results)
    related = [] if is_short else _fitting(answer.related, left, at_least_one=False)[0]
    update = {"results": results, "related": related, "facts": facts}
    if all(kept == getattr(answer, name) for name, kept in update.items()):
        return answer
    note = "Some text was left out to keep within `max_tokens`. get_episode gives a whole memory."
    return answer.model_copy(
        update={
            **update,
            "has_more": answer.has_more or is_short,
            "has_more_facts": answer.has_more_facts or len(facts) < len(answer.facts),
            "notes": [*answer.notes, note],
        }
    )


def _fitting(found: list[_FoundT], left: int, *, at_least_one: bool) -> tuple[list[_FoundT], int]:
    """A long memory is cut to the part that matched."""
    kept: list[_FoundT] = []
    for each in found:
        text = each.excerpt or each.memory.content
        if at_least_one and not kept:
            text = first_tokens(text, left)
        left -= token_count(text)
        if left < 0:
            break
        if text != each.memory.content:
            memory = each.memory.model_copy(update={"content": text})
            each = each.model_copy(update={"memory": memory, "excerpt": None, "is_cut": True})
        kept.append(each)
    return kept, left
