"""Facts that follow from chains of others."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ripplegraph.graph.chains import Chains, Edges, chains
from ripplegraph.index.adjacency.belief import Belief
from ripplegraph.infer.discovery import Discovery, new_facts, number_terms, similarities
from ripplegraph.model.arrays import Array, distinct, is_constant, locate, pack, united
from ripplegraph.model.errors import InvalidInputError
from ripplegraph.model.statements import Kind, Method, Statements
from ripplegraph.model.time import NEVER
from ripplegraph.model.vocabulary import BUILT_IN
from ripplegraph.space.derived import derive
from ripplegraph.space.session import WriteSession

FOLLOWED_BY = {"uses": ("extends",), "implements": ("extends",)}
"""A uses B and B extends C, so A uses C. A transitive relation is also followed by itself."""

_MOST_COUNTED = 20_000_000


class Limits(NamedTuple):
    max_depth: int
    min_confidence: float
    similarity_threshold: float
    max_facts: int
    relations: list[str] | None


def discover(session: WriteSession, limits: Limits, shown: int | None) -> Discovery:
    """With `shown`, only about so many are stored, for a dry run. The rest are counted."""
    rules = [_Rule(session, *each, limits) for each in _table(session, limits.relations)]
    counts = [rule.count() for rule in rules]
    total, notes = sum(each.new for each in counts), []
    if total > limits.max_facts:
        about = "" if all(each.is_exact for each in counts) else "about "
        notes.append(
            f"The chains imply {about}{total:,} new facts, more than `max_facts` "
            f"({limits.max_facts:,}). Use trace, which follows chains without storing them; or "
            "lower `max_depth`, or name fewer `relations`."
        )
        if shown is None:
            raise InvalidInputError(notes[0])
    claims = [rule.store(shown) for rule, count in zip(rules, counts, strict=True) if count.new]
    return Discovery(total, sum(each.skipped for each in counts), united(*claims), tuple(notes))


def _table(session: WriteSession, wanted: list[str] | None) -> Iterator[tuple[str, list[str]]]:
    """Each relation that chains can imply, and those that may follow it in one."""
    vocabulary = session.adjacency.vocabulary
    names = wanted or [each.name for each in (*BUILT_IN, *vocabulary.definitions)]
    for name in dict.fromkeys(map(vocabulary.true_name, names)):
        both = [vocabulary.definition(each) for each in (name, vocabulary.inverse(name) or name)]
        onward = [name] * any(each.transitive for each in both) + [*FOLLOWED_BY.get(name, ())]
        # Each implied value of an exclusive relation would conflict with the stated one.
        if onward and not any(each.exclusive for each in both):
            yield name, onward
        elif wanted:
            raise InvalidInputError(
                f"No chain implies {name}. Make it transitive, and not exclusive, with "
                "define_relation."
            )


class _Count(NamedTuple):
    new: int
    skipped: int
    is_exact: bool


class _Rule:
    def __init__(self, session: WriteSession, name: str, onward: list[str], limits: Limits) -> None:
        self._session, self._name, self._limits = session, name, limits
        belief = session.adjacency.belief
        self._is_symmetric = belief.vocabulary.definition(name).symmetric
        rows, source, target = oriented = _oriented(belief, [name])
        self._first = self._onward = _premises(session, *oriented, limits)
        if onward != [name]:
            self._onward = _premises(session, *_oriented(belief, onward), limits)

        pairs, is_live = pack(source, target), rows.until > NEVER
        is_derived = rows.method == Method.TRANSITIVE
        self._settled = distinct(pairs[~is_derived & (is_live | (rows.kind != Kind.CLAIM))])
        """The pairs that have a direct fact, or of which someone has ended or retracted one."""
        at = (is_derived & is_live).nonzero()[0]
        self._derived_pairs = distinct(pairs[at])
        self._derived = set(_spans(pairs[at], rows.valid_at[at], rows.until[at]))

    def count(self) -> _Count:
        new = skipped = 0
        for part, is_new in self._found(with_premises=False):
            pairs = pack(part.implied.source, part.implied.target)
            # With dates, a pair can come once for each span of time.
            is_dated = not (is_constant(part.implied.start) and is_constant(part.implied.end))
            every, fresh = (len(distinct(e) if is_dated else e) for e in (pairs, pairs[is_new]))
            new, skipped = new + fresh, skipped + every - fresh
            if new > _MOST_COUNTED:
                share = part.sources_done / len(distinct(self._first.source))
                return _Count(int(float(f"{new / share:.2g}")), skipped, False)
        return _Count(new, skipped, True)

    def store(self, most: int | None) -> Array:
        [relation], context = number_terms(self._session, [self._name])
        parts, cited = [], []
        for (implied, premises, _), is_new in self._found(with_premises=True):
            at = is_new.nonzero()[0][:most]
            source, target, confidence, start, end, _ = implied.take(at)
            columns = {"confidence": confidence, "valid_at": start, "invalid_at": end}
            same = {"relation": relation, "context": context, "method": Method.TRANSITIVE}
            parts.append(Statements.of(len(at), source=source, target=target, **columns, **same))
            cited += [[num for num in own if num >= 0] for own in premises[at].tolist()]
            if most is not None and len(cited) >= most:
                break
        return new_facts(self._session, derive(self._session, Statements.concatenate(parts), cited))

    def _found(self, *, with_premises: bool) -> Iterator[tuple[Chains, Array]]:
        """Some chains, and which of them say something new."""
        depth, floor = self._limits.max_depth, self._limits.min_confidence
        for part in chains(self._first, self._onward, depth, floor, with_premises=with_premises):
            if self._is_symmetric:
                once = (part.implied.source < part.implied.target).nonzero()[0]
                part = part._replace(implied=part.implied.take(once), premises=part.premises[once])
            implied = part.implied
            pairs = pack(implied.source, implied.target)
            near = self._settled.searchsorted([pairs.min(initial=2**62), pairs.max(initial=0) + 1])
            is_new = ~locate(self._settled[near[0] : near[1]], pairs)[1]
            again = (is_new & locate(self._derived_pairs, pairs)[1]).nonzero()[0]
            spans = _spans(pairs[again], implied.start[again], implied.end[again])
            is_new[again] = [span not in self._derived for span in spans]
            yield part, is_new


def _spans(*columns: Array) -> Iterator[tuple[int, ...]]:
    return zip(*(column.tolist() for column in columns), strict=True)


def _oriented(belief: Belief, names: list[str]) -> tuple[Statements, Array, Array]:
    """The rows of these relations and those under them, each with its ends as they read there."""
    roles = belief.vocabulary.outward_roles(names)
    rows = belief.rows(belief.layers.of_relations(roles[::2] | roles[1::2]))
    ahead, back = (rows.where(roles[2 * rows.relation + side]) for side in (0, 1))
    return (
        ahead + back,
        np.concatenate((ahead.source, back.target)),
        np.concatenate((ahead.target, back.source)),
    )


def _premises(
    session: WriteSession, rows: Statements, source: Array, target: Array, limits: Limits
) -> Edges:
    is_sound = (rows.until > rows.valid_at) & (rows.method != Method.TRANSITIVE)
    is_sound &= rows.confidence >= limits.min_confidence
    guessed = (is_sound & (rows.method == Method.SEMANTIC)).nonzero()[0]
    is_sound[guessed] = similarities(session.tx, rows.num[guessed]) >= limits.similarity_threshold
    at = is_sound.nonzero()[0]
    edges = Edges(source, target, rows.confidence, rows.valid_at, rows.until, rows.num)
    return edges.take(at[source[at].argsort(kind="stable")])
