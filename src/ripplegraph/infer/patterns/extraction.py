"""From a text to the relations that it states."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ripplegraph.infer.patterns.clauses import claims
from ripplegraph.infer.patterns.cues import may_state_relations
from ripplegraph.infer.patterns.phrases import Phrase, Standing
from ripplegraph.infer.patterns.sentences import MASK, sentence_spans
from ripplegraph.infer.patterns.statement import Statement
from ripplegraph.infer.patterns.tokens import tokenize

_CONFIDENCE = {
    Standing.KNOWN: 0.85,
    Standing.SELF: 0.85,
    Standing.PROPER: 0.75,
    Standing.PLAIN: 0.5,
}
# The rules look back and forth within a statement, so this bound keeps the whole linear.
_MOST_TOKENS = 120


class Extraction(NamedTuple):
    source: str
    relation: str
    target: str
    sentence: str
    is_ending: bool
    confidence: float


def extract(
    text: str, subject: str | None = None, known: Sequence[tuple[int, int]] = ()
) -> list[Extraction]:
    """The relations that the text asserts or says are over, in order, each once a sentence.

    `subject` is the entity that the text is about, which "Uses Redis" and "It uses Redis" are said
    of. `known` holds the (start, stop) spans of names that are certain.

    >>> extract("cart-service uses FastAPI for routing")[0][:3]
    ('cart-service', 'uses', 'FastAPI')
    """
    masked = _mask(text, known)
    found: list[Extraction] = []
    for start, stop in sentence_spans(masked):
        if not may_state_relations(masked[start:stop]):
            continue
        sentence = text[start:stop].strip()
        seen = set()
        for statement in _statements(masked, text, start, stop):
            for claim in claims(statement):
                ends = (claim.subject, claim.object)
                source, target = (_name(each, text, subject) for each in ends)
                if claim.cue.is_reversed:
                    source, target = target, source
                fact = (source, claim.cue.relation, target)
                if source and target and source.lower() != target.lower() and fact not in seen:
                    seen.add(fact)
                    confidence = min(_CONFIDENCE[each.standing] for each in ends)
                    found.append(Extraction(*fact, sentence, claim.is_ending, confidence))
    return found


def _name(phrase: Phrase, text: str, subject: str | None) -> str:
    if phrase.standing is Standing.SELF:
        return subject or ""
    written = text[phrase.start : phrase.stop]
    if phrase.standing is Standing.KNOWN:
        return written
    return " ".join(written.replace("**", "").split())


def _mask(text: str, known: Sequence[tuple[int, int]]) -> str:
    """Of spans that overlap, the first wins, and of those that start together, the longest."""
    text = text.replace(MASK, " ")
    pieces, done = [], 0
    for start, stop in sorted(known, key=lambda span: (span[0], -span[1])):
        if done <= start < stop <= len(text):
            pieces += [text[done:start], MASK * (stop - start)]
            done = stop
    return "".join(pieces) + text[done:]


def _statements(masked: str, text: str, start: int, stop: int) -> Iterator[Statement]:
    tokens = tokenize(masked, start, stop)
    if tokens and tokens[-1].word == "?":
        return
    first = 0
    for at in [*(i for i, token in enumerate(tokens) if token.word == ";"), len(tokens)]:
        if 0 < at - first <= _MOST_TOKENS:
            yield Statement(tokens[first:at], masked, text)
        first = at + 1
