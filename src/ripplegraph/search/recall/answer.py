"""What a recall returns, and keeping it within a number of tokens."""

import re
from typing import Literal, TypeVar

from ripplegraph.model.passages import first_tokens, token_count
from ripplegraph.model.shapes import Fact, Memory, Shape
from ripplegraph.model.words import query_words, words

_BUDGET_FOR_FACTS = 0.25
_SENTENCE = re.compile(r"\S.*?(?:[.!?](?=\s)|[。！？]|$)", re.MULTILINE)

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


def within(answer: Recalled, max_tokens: int, query: str) -> Recalled:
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
    results, left = _fitting(answer.results, max_tokens - spent, query)
    is_short = len(results) < len(answer.results)
    related = [] if is_short else _fitting(answer.related, left, None)[0]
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


def _fitting(found: list[_FoundT], left: int, query: str | None) -> tuple[list[_FoundT], int]:
    """A long memory is cut to the part that matched. Given the query, the first always fits."""
    kept: list[_FoundT] = []
    for each in found:
        text = each.excerpt or each.memory.content
        if query and not kept and token_count(text) > left:
            text = first_tokens(_from_best_sentence(text, query), left)
        left -= token_count(text)
        if left < 0:
            break
        if text != each.memory.content:
            memory = each.memory.model_copy(update={"content": text})
            each = each.model_copy(update={"memory": memory, "excerpt": None, "is_cut": True})
        kept.append(each)
    return kept, left


def _from_best_sentence(text: str, query: str) -> str:
    wanted = set(query_words(query))
    sentences = _SENTENCE.finditer(text)
    best = max(sentences, key=lambda each: len(wanted.intersection(words(each[0]))), default=None)
    return text[best.start() :] if best else text
