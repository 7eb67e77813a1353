"""The meaning of statements, ends, retractions and definitions, written as plainly as possible."""

from dataclasses import dataclass, field
from math import inf


@dataclass(frozen=True)
class Claim:
    source: str
    relation: str
    target: str
    start: float = -inf
    end: float = inf
    context: str = "user"
    replaces: str | None = None
    serial: int = 0


@dataclass
class Model:
    claims: list[Claim] = field(default_factory=list)
    ends: list[tuple[Claim, float]] = field(default_factory=list)
    retracted: set[Claim] = field(default_factory=set)
    exclusive: set[str] = field(default_factory=lambda: {"lives_in"})
    symmetric: set[str] = field(default_factory=set)
    inverse_of: dict[str, str] = field(default_factory=lambda: {"used_by": "uses"})

    def triple(self, source, relation, target):
        if relation in self.inverse_of:
            return target, self.inverse_of[relation], source
        if relation in self.symmetric:
            return min(source, target), relation, max(source, target)
        return source, relation, target

    def triple_of(self, claim):
        return self.triple(claim.source, claim.relation, claim.target)

    def readings(self, claim):
        """Every way to say the claim: (holder, name, value)."""
        source, relation, target = self.triple_of(claim)
        backwards = [name for name, forward in self.inverse_of.items() if forward == relation]
        backwards += [relation] * (relation in self.symmetric)
        return [(source, relation, target), *((target, name, source) for name in backwards)]

    @property
    def live(self):
        return [claim for claim in self.claims if claim not in self.retracted]

    def until(self, claim):
        live, triple = self.live, self.triple_of(claim)
        ends = [(c, at) for c, at in self.ends if c in live and self.triple_of(c) == triple]
        until = min([claim.end, *(at for ended, at in ends if ended == claim)])
        if until == inf:
            until = min((c.start for c in live if self.displaces(c, claim)), default=inf)
        return min([until, *(at for _, at in ends if at > claim.start)])

    def displaces(self, new, old):
        replaced = new.replaces and self.triple(new.source, new.relation, new.replaces)
        if replaced == self.triple_of(old) and new.start >= old.start:
            return True
        return new.start > old.start and any(
            name in self.exclusive and (holder, name) == other[:2] and value != other[2]
            for holder, name, value in self.readings(old)
            for other in self.readings(new)
        )

    def facts(self):
        """Each unbroken run: (triple, start, end, {claim: its own end})."""
        runs = []
        for claim in sorted(self.live, key=lambda claim: (self.triple_of(claim), claim.start)):
            triple, until = self.triple_of(claim), self.until(claim)
            if runs and runs[-1][0] == triple and claim.start <= runs[-1][2]:
                _, start, end, members = runs.pop()
                runs.append((triple, start, max(end, until), members | {claim: until}))
            else:
                runs.append((triple, claim.start, until, {claim: until}))
        return runs

    def seen(self, year=None, contexts=None):
        """The facts with a statement in those contexts that holds in that year, or in any."""
        return [
            (triple, start, end, members)
            for triple, start, end, members in self.facts()
            if any(
                (year is None or claim.start <= year < until)
                and (contexts is None or claim.context in contexts)
                for claim, until in members.items()
            )
        ]
