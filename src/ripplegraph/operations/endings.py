"""Saying that a fact stopped being true, or never was."""

from pydantic import Field

from ripplegraph.model.arguments import Arguments, Name, Time
from ripplegraph.model.errors import InvalidInputError
from ripplegraph.model.shapes import Fact, Shape
from ripplegraph.model.statements import Statements, pair_key
from ripplegraph.model.time import NEVER, format_time, parse_end
from ripplegraph.operations.registry import operation
from ripplegraph.space.facts import claim_named, read_facts, whole_facts
from ripplegraph.space.handle import Space
from ripplegraph.space.session import Session
from ripplegraph.space.view import View
from ripplegraph.store import tags
from ripplegraph.writing import endings
from ripplegraph.writing.effects import EFFECTS_LISTED, effects


class FactId(Arguments):
    id: Name = Field(description="The fact's id, such as fact:12.")


class EndFact(FactId):
    invalid_at: Time | None = Field(None, description="When it stopped being true. Default: now.")


class EndedFact(Shape):
    fact: Fact
    notes: list[str]


@operation("change", "id")
def end_fact(space: Space, arguments: EndFact) -> EndedFact:
    """Say that a fact stopped being true. It stays in history, and still holds as of earlier times.

    For a fact that never was true, use retract_fact.
    """
    with space.write() as session:
        claims = _claims(session, arguments.id)
        first, now = claims.num[:1], session.tx.now
        start, end = int(claims.valid_at.min()), int(claims.until.max())
        if end == NEVER:
            raise InvalidInputError(f"{arguments.id} was retracted. State it again with add_facts.")
        if arguments.invalid_at is None and start >= now:
            raise InvalidInputError(
                f"{arguments.id} does not start until {format_time(start)}. Give an `invalid_at` "
                "after that, or cancel it with retract_fact."
            )
        if arguments.invalid_at is None and end <= now:
            [fact] = read_facts(View(session), first)
            return EndedFact(fact=fact, notes=["It had already ended; nothing changed."])

        moment = now if arguments.invalid_at is None else parse_end(arguments.invalid_at, start)
        endings.end(session, claims, moment)
        view = View(session)
        after = view.belief.rows(claims.num)
        ended = after.where(after.valid_at < moment)
        if ended.until.max() < moment:
            raise InvalidInputError(
                f"{arguments.id} was already given the end {format_time(end)}, and an explicit end "
                "stands. If it held longer, state it again with that time as `valid_at`."
            )
        returns = after.where(after.valid_at >= moment)
        fact, *again = read_facts(
            view, [ended.num[0], *returns.num[returns.valid_at.argsort()[:1]]]
        )
        notes = [
            f"It was also stated to hold from {each.valid_at}, which stands as {each.id}. End or "
            "retract that too if it is wrong."
            for each in again
        ]
        if fact.current:
            notes.append(f"It still holds until {fact.invalid_at}.")
        return EndedFact(fact=fact, notes=notes)


class RetractedFact(Shape):
    fact: Fact
    reopened: list[Fact]
    reopened_total: int


@operation("change", "id")
def retract_fact(space: Space, arguments: FactId) -> RetractedFact:
    """Say that a fact never was true. What it had ended reopens.

    It is then seen only by `known_at` an earlier time, and in `changes`.
    """
    with space.write() as session:
        before = session.adjacency.belief
        claims = _claims(session, arguments.id)
        appended = endings.retract(session, claims.where(claims.until > NEVER))
        view = View(session)
        reopened = effects(before, view.belief, view.belief.kin(appended)).reopened
        fact, *others = read_facts(view, [claims.num[0], *reopened[:EFFECTS_LISTED]])
        return RetractedFact(fact=fact, reopened=others, reopened_total=len(reopened))


def _claims(session: Session, identifier: str) -> Statements:
    belief = session.adjacency.belief
    claims = whole_facts(belief, claim_named(belief, identifier))
    tallies = tags.tallies(session.tx, pair_key(claims.source[:1], claims.target[:1]).tolist())
    if any(tally.statement in claims.num.tolist() for tally in tallies.values()):
        raise InvalidInputError(
            f"{identifier} holds for as long as a memory carries both tags. Change the tags of "
            "those memories with update_memory."
        )
    return claims
