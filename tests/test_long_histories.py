"""A long history is settled and read in parts, with the answers of settling and sorting it all."""

import random
from contextlib import suppress
from datetime import UTC, datetime

import pytest
from probes import fact

import ripplegraph

FIRST_YEAR, YEARS = 300, 1500
VALUES = ["open", "blocked", "shut", "parked"]


def change(rng, year):
    ended = {"invalid_at": f"{year + rng.randint(1, 3):04}"} if rng.random() < 0.1 else {}
    value = rng.choice(VALUES) if rng.random() < 0.9 else f"rare {rng.randrange(200)}"
    return fact("ticket", "has_status", value, valid_at=f"{year:04}", **ended)


def state_history(rng, graph):
    years = sorted(FIRST_YEAR + rng.randrange(YEARS) for _ in range(YEARS))
    for first in range(0, YEARS, 500):
        graph.add_facts([change(rng, year) for year in years[first : first + 500]])


def write_at_random(rng, graph):
    skipped = rng.choice([0, 2, 30, 600])
    [old] = graph.check_fact("ticket", "has_status", limit=1, offset=skipped).history
    year, roll = int(old.valid_at[:4]) + rng.randint(0, 3), rng.random()
    with suppress(ripplegraph.InvalidInputError):
        if roll < 0.5:
            graph.add_facts([change(rng, year) | {"replaces": old.id if roll < 0.1 else None}])
        elif roll < 0.75:
            graph.end_fact(old.id, invalid_at=f"{year:04}")
        else:
            graph.retract_fact(old.id)


def history(graph, **filters):
    pages = (
        graph.check_fact("ticket", "has_status", limit=1000, offset=offset, **filters).history
        for offset in (1000, 0)
    )
    return [each for page in pages for each in page]


@pytest.mark.parametrize("seed", range(2))
def test_each_write_leaves_what_a_new_process_works_out_and_known_at_recalls(seed, graph, home):
    rng, past = random.Random(seed), {}
    state_history(rng, graph)
    for _ in range(10):
        write_at_random(rng, graph)
        past[datetime.now(UTC)] = history(graph)
    with ripplegraph.open(home) as afresh:
        assert history(afresh) == history(graph)
    for moment, facts in past.items():
        assert history(graph, known_at=moment) == facts


def test_a_page_is_a_slice_of_all_the_facts_in_order(graph):
    rng = random.Random(0)
    state_history(rng, graph)
    facts = history(graph)
    spans = [(each.valid_at, each.invalid_at or "open") for each in facts]
    assert spans == sorted(spans)
    for each, (start, end) in zip(facts, spans, strict=True):
        assert each.conflict == (sum(s < end and start < e for s, e in spans) > 1)

    def number(each):
        return int(each.id.removeprefix("fact:"))

    for clock, field in (("world", "valid_at"), ("record", "created_at")):
        latest = sorted(facts, key=lambda each: (getattr(each, field), number(each)), reverse=True)
        for offset in (0, 7, 600, len(facts) - 3):
            changed = graph.changes("0001", clock=clock, limit=5, offset=offset)
            assert changed.started == latest[offset : offset + 5]
            assert changed.started_total == len(facts)
            checked = graph.check_fact("ticket", "has_status", limit=5, offset=offset)
            assert checked.history == facts[::-1][offset : offset + 5][::-1]
