"""From statements to facts: when each claim stops holding, and which claims are one fact."""

import numpy as np

from ripplegraph.model.arrays import Array, compact, distinct, locate, pack, ranks, run_starts
from ripplegraph.model.statements import AUTOMATIC, Kind, Method, Statements
from ripplegraph.model.time import NEVER, OPEN
from ripplegraph.model.vocabulary import Rules


def settle(rows: Statements, rules: Rules) -> Statements:
    """The rows with `until`, `shared`, `cause` and `tangled` worked out.

    Rows come in the order of their numbers. A row's verdict is right when `rows` also holds all
    that join the same two entities, and all that compete with it for an exclusive relation. Only
    the number of a fact depends on the order in which its statements arrived.
    """
    exists = rows.source >= 0
    tangled = _is_repeated(rows.pair) & exists
    until = np.where(rows.kind == Kind.CLAIM, rows.invalid_at, NEVER)
    # A loop is two half-edges of one entity, and must count once.
    shared = np.where((rows.source == rows.target) & exists, rows.num, np.int32(-1))
    cause = np.full(len(rows), -1, np.int32)

    involved = (tangled | (rules.exclusive[rows.relation] & exists)).nonzero()[0]
    if len(involved) > 1:
        timeline = _Timeline(rows.take(involved), rules)
        until[involved], cause[involved] = timeline.until, timeline.cause
        facts = timeline.shared_facts()
        shared[involved] = np.where(facts < 0, shared[involved], facts)
    return rows.replace(
        until=compact(until), shared=compact(shared), cause=compact(cause), tangled=compact(tangled)
    )


def within_reach(kin: Statements, first_new: int) -> Statements:
    """The whole facts whose verdicts may depend on whether the rows from a number on are there.

    `kin` is all that bears on those rows, settled with or without them. A row changes nothing that
    was over before its own time, and before that of the row that it is about.
    """
    is_new = kin.num >= first_new
    new, records = kin.where(is_new), kin.where(kin.until == NEVER)
    touched = kin.where(is_new | np.isin(kin.num, new.about))
    since = min(_earliest(touched), _earliest(records.where(np.isin(records.about, touched.num))))
    reached = is_new | (over_facts(kin, np.maximum, _last_bearing(kin)) >= since)
    alone = ~kin.tangled
    reached[alone] |= locate(distinct(new.pair), kin.where(alone).pair)[1]
    return kin.where(reached)


def resettle(rows: Statements, kin: Statements, rules: Rules) -> Statements:
    """Whole facts settled afresh, sparing those of their kin that were over before any began."""
    stays_retracted = (rows.until == NEVER) & locate(kin.num, rows.cause)[1]
    since = rows.valid_at.min(initial=OPEN, where=(rows.kind == Kind.CLAIM) & ~stays_retracted)
    is_needed = _last_bearing(kin) >= since
    needed = kin.where(is_needed)
    # An end or a replacement is read together with its subject, however old that is.
    is_cut = np.isin(needed.kind, (Kind.END, Kind.REPLACEMENT)) & (needed.invalid_at >= since)
    subject, is_kin = locate(kin.num, needed.about[is_cut])
    settled = settle(needed if is_needed[subject[is_kin]].all() else kin, rules)
    settled = settled.take(settled.num.searchsorted(rows.num))
    spared = kin.where(~is_needed)
    return settled.replace(tangled=settled.tangled | np.isin(rows.pair, spared.pair))


def fact_spans(rows: Statements) -> tuple[Array, Array]:
    """For each settled row, the start and the end of its whole fact, all of whose rows are here."""
    return over_facts(rows, np.minimum, rows.valid_at), over_facts(rows, np.maximum, rows.until)


def over_facts(rows: Statements, extreme: np.ufunc, values: Array) -> Array:
    """For each row, the least or the greatest value among the rows of its fact."""
    in_part = (rows.shared >= 0).nonzero()[0]
    if not len(in_part):
        return values
    fact, values = ranks(rows.shared[in_part]), np.array(values)
    extremes = np.empty(len(in_part), values.dtype)
    extremes[fact] = values[in_part]
    extreme.at(extremes, fact, values[in_part])
    values[in_part] = extremes[fact]
    return values


def one_per_fact(rows: Statements, among: Array | bool = True) -> Array:
    """Marks the first row of each fact among these."""
    is_alone = rows.shared < 0
    firsts: Array = is_alone & among
    in_part = (~is_alone & among).nonzero()[0]
    firsts[in_part[np.unique(rows.shared[in_part], return_index=True)[1]]] = True
    return firsts


def meanwhile(others: Statements, rows: Statements) -> Array:
    """Whether each of the others holds at some time at which one of the rows does."""
    starts, ends = others.valid_at, others.until
    found: Array = (ends > rows.valid_at.min()) & (starts < rows.until.max()) & (ends > starts)
    at, order = found.nonzero()[0], rows.valid_at.argsort()
    latest_end = np.maximum.accumulate(rows.until[order])
    found[at] = latest_end[rows.valid_at[order].searchsorted(ends[at]) - 1] > starts[at]
    return found


def contested(rows: Statements, rules: Rules, moment: int) -> Array:
    """The facts that share their time with another in an exclusive slot, some more than once.

    For a fact that holds at `moment`, only that time counts.
    """
    at, slot, _ = slot_entries(rows, rules)
    slot, fact = ranks(slot), rows.fact[at]
    once = np.unique(pack(slot, fact), return_index=True)[1]
    slot, fact = slot[once], fact[once]
    start, end = (times[at[once]] for times in fact_spans(rows))
    holds = (start <= moment) & (moment < end)
    holding = np.bincount(slot, holds)[slot]
    start, end = _in_group_order(slot, start, slot, end)
    overlapping = np.sort(start).searchsorted(end) - np.sort(end).searchsorted(start, "right")
    found: Array = fact[np.where(holds, holding, overlapping) > 1]
    return found


def true_ends(rows: Statements, rules: Rules) -> tuple[Array, Array]:
    """Sources and targets as facts are reported: `B used_by A` runs from A to B."""
    flipped = rules.flipped[rows.relation]
    return np.where(flipped, rows.target, rows.source), np.where(flipped, rows.source, rows.target)


def triples(rows: Statements, rules: Rules) -> Array:
    """A small number for each row, equal where rows say the same whatever name they use."""
    source, target = true_ends(rows, rules)
    descending = (source > target) & ~rules.symmetric[rows.relation]
    return ranks(pack(ranks(rows.pair), 2 * rules.group[rows.relation] + descending))


def slot_entries(rows: Statements, rules: Rules) -> tuple[Array, Array, Array]:
    """For each exclusive end of a row: the row's position, the slot it fills, and its value."""
    slot = np.concatenate((rules.slot[2 * rows.relation], rules.slot[2 * rows.relation + 1]))
    ends = (slot >= 0).nonzero()[0]
    holder = np.concatenate((rows.source, rows.target))[ends]
    value = np.concatenate((rows.target, rows.source))[ends]
    return ends % max(len(rows), 1), pack(holder, slot[ends]), value


class _Timeline:
    """Applies the ways in which a claim can end, each to all rows at once."""

    def __init__(self, rows: Statements, rules: Rules) -> None:
        self._rows = rows
        self._triple = triples(rows, rules)
        self.until = np.where(rows.kind == Kind.CLAIM, rows.invalid_at, NEVER)
        self.cause = np.full(len(rows), -1, np.int32)

        subject, has_subject = locate(rows.num, rows.about)
        retractions = ((rows.kind == Kind.RETRACTION) & has_subject).nonzero()[0]
        live = np.ones(len(rows), bool)
        live[subject[retractions]] = False
        self.until[subject[retractions]] = NEVER
        self.cause[subject[retractions]] = rows.num[retractions]
        self._claims = live & (rows.kind == Kind.CLAIM)

        ends = ((rows.kind == Kind.END) & has_subject & live[subject]).nonzero()[0]
        self._cut(subject[ends], ends, rows.invalid_at)
        # An explicit end stands, so nothing that follows applies to a claim that has one.
        open_ended = self.until == OPEN
        self._cut_at_next_value(rules, open_ended)
        # A merge can make the old value and the new one the same, and then nothing was replaced.
        is_void = has_subject & (self._triple[subject] == self._triple)
        replacements = (live & (rows.kind == Kind.REPLACEMENT) & ~is_void).nonzero()[0]
        self._cut_at_next(replacements, open_ended, even_at_start=True)
        # An end speaks of its triple: it also holds for claims that arrive later and start earlier.
        stated_ends = ends[rows.method[ends] != AUTOMATIC]
        self._cut_at_next(stated_ends, self._claims, even_at_start=False)

    def shared_facts(self) -> Array:
        """For each claim that is one of several in a fact, that fact's number. Else -1."""
        rows, shared = self._rows, np.full(len(self._rows), -1, np.int32)
        claims = (rows.kind == Kind.CLAIM).nonzero()[0]
        if not len(claims):
            return shared
        start, end = rows.valid_at[claims], self.until[claims]
        triple = self._triple[claims]
        # Claims that were retracted together stay one fact, apart from those that live.
        retracted = end == NEVER
        moment = rows.created_at[locate(rows.num, self.cause[claims])[0]]
        start, end = np.where(retracted, moment, start), np.where(retracted, moment, end)
        start, end = _in_group_order(2 * triple + retracted, start, 2 * triple + retracted, end)

        order = start.argsort()
        begins_run = np.ones(len(order), bool)
        begins_run[1:] = start[order[1:]] > np.maximum.accumulate(end[order])[:-1]
        firsts = begins_run.nonzero()[0]
        sizes = np.diff(firsts, append=len(order))
        facts = np.minimum.reduceat(rows.num[claims[order]], firsts)
        shared[claims[order]] = np.where(sizes > 1, facts, -1).repeat(sizes)
        return shared

    def _cut(self, claims: Array, causes: Array, times: Array) -> None:
        """End each claim at the time of its cause, unless it ends earlier."""
        sooner = times[causes] < self.until[claims]
        claims, causes = claims[sooner], causes[sooner]
        order = np.lexsort((causes, times[causes], claims))
        first = order[run_starts(claims[order])]
        self.until[claims[first]] = times[causes[first]]
        self.cause[claims[first]] = self._rows.num[causes[first]]

    def _cut_at_next(self, events: Array, among: Array, *, even_at_start: bool) -> None:
        """End claims at the first of these events on their triple after they start."""
        if not len(events):
            return
        rows, claims = self._rows, among.nonzero()[0]
        start, time = _in_group_order(
            self._triple[claims],
            rows.valid_at[claims],
            self._triple[events],
            rows.invalid_at[events],
        )
        order = time.argsort(kind="stable")
        following = time[order].searchsorted(start, "left" if even_at_start else "right")
        self._cut_within(
            self._triple[claims],
            claims,
            self._triple[events[order]],
            events[order],
            following,
            rows.invalid_at,
        )

    def _cut_at_next_value(self, rules: Rules, open_ended: Array) -> None:
        """End claims of exclusive relations where their holder gets another value."""
        rows = self._rows
        row, slot, value = slot_entries(rows, rules)
        if len(row) < 2:
            return
        slot = ranks(slot)
        start = pack(slot, ranks(rows.valid_at[row]))
        stated, live = rows.method[row] < Method.PATTERN, self._claims[row]
        for may_end, may_be_ended in ((live & stated, stated), (live, ~stated)):
            asking = (may_be_ended & open_ended[row]).nonzero()[0]
            if not len(asking):
                continue
            events = may_end.nonzero()[0]
            events = events[np.lexsort((row[events], start[events]))]
            following = start[events].searchsorted(start[asking], "right")
            # The next claim may repeat the value; then it is the first one after it that differs.
            values = np.append(value[events], -1)
            changes = run_starts(values).nonzero()[0]
            repeats = (values[following] == value[asking]).nonzero()[0]
            following[repeats] = changes[changes.searchsorted(following[repeats], "right")]
            self._cut_within(
                slot[asking], row[asking], slot[events], row[events], following, rows.valid_at
            )

    def _cut_within(
        self,
        claim_groups: Array,
        claims: Array,
        event_groups: Array,
        events: Array,
        following: Array,
        times: Array,
    ) -> None:
        """Cut each claim at the event that follows it, if that is still in the claim's group."""
        found = np.append(event_groups, -1)[following] == claim_groups
        self._cut(claims[found], events[following[found]], times)


def _earliest(rows: Statements) -> int:
    return int(np.where(rows.kind == Kind.CLAIM, rows.valid_at, rows.invalid_at).min(initial=OPEN))


def _last_bearing(rows: Statements) -> Array:
    """The latest time at which each row counts. Records and what they retract always do."""
    return np.where(rows.until == NEVER, OPEN, np.maximum(rows.valid_at, rows.until))


def _is_repeated(keys: Array) -> Array:
    order = keys.argsort()
    again = (~run_starts(keys[order])).nonzero()[0]
    repeated = np.zeros(len(keys), bool)
    repeated[order[again]] = repeated[order[again - 1]] = True
    return repeated


def _in_group_order(
    groups: Array, times: Array, other_groups: Array, other_times: Array
) -> tuple[Array, Array]:
    """Keys for two sets of times, which sort by group and then by time across both."""
    places = ranks(np.concatenate((times, other_times)))
    return pack(groups, places[: len(times)]), pack(other_groups, places[len(times) :])
