from datetime import date, timedelta

import pytest
from probes import recalled

import ripplegraph

ASKED_AT = "2024-03-13T15:00Z"  # A Wednesday.


@pytest.fixture(scope="module")
def diary(tmp_path_factory):
    """The same entry at noon of every day for over three years, with the day as its id."""
    days = [date(2021, 6, 1) + timedelta(n) for n in range(1250)]
    with ripplegraph.open(tmp_path_factory.mktemp("diary"), embedder="none") as graph:
        graph.add_memories(
            [
                {"id": str(day), "content": "Went swimming.", "occurred_at": f"{day}T12:00Z"}
                for day in days
            ]
        )
        yield graph


@pytest.mark.parametrize(
    ("phrase", "first", "last"),
    [
        ("today", "2024-03-13", None),
        ("this morning", "2024-03-13", None),
        ("yesterday", "2024-03-12", None),
        ("last night", "2024-03-12", None),
        ("the day before yesterday", "2024-03-11", None),
        ("tomorrow", "2024-03-14", None),
        ("3 days ago", "2024-03-10", None),
        ("ten days ago", "2024-03-03", None),
        ("last Friday", "2024-03-08", None),
        ("last Wednesday", "2024-03-06", None),
        ("on Monday", "2024-03-11", None),
        ("next Monday", "2024-03-18", None),
        ("last weekend", "2024-03-09", "2024-03-10"),
        ("this week", "2024-03-11", "2024-03-17"),
        ("last week", "2024-03-04", "2024-03-10"),
        ("two weeks ago", "2024-02-26", "2024-03-03"),
        ("in the past 5 days", "2024-03-08", "2024-03-13"),
        ("last month", "2024-02-01", "2024-02-29"),
        ("three months ago", "2023-12-01", "2023-12-31"),
        ("last year", "2023-01-01", "2023-12-31"),
        ("in May", "2023-05-01", "2023-05-31"),
        ("last March", "2023-03-01", "2023-03-31"),
        ("last summer", "2023-06-01", "2023-08-31"),
        ("in 2022", "2022-01-01", "2022-12-31"),
        ("in Q2 2022", "2022-04-01", "2022-06-30"),
        ("in October 2021", "2021-10-01", "2021-10-31"),
        ("on 23 May 2023", "2023-05-23", None),
        ("on May 23rd, 2022", "2022-05-23", None),
        ("on the 4th of July", "2023-07-04", None),
        ("on Feb 29", "2024-02-29", None),
        ("on 2022-11-05", "2022-11-05", None),
        ("at 2022-11-05T12:00", "2022-11-05", None),
        ("on 25/12/2022", "2022-12-25", None),
        ("on 12/25/2022", "2022-12-25", None),
        ("2022年11月5日", "2022-11-05", None),
    ],
)
def test_a_time_in_the_query_is_counted_from_when_it_was_asked(diary, phrase, first, last):
    [best] = recalled(diary, f"Did I go swimming {phrase}?", asked_at=ASKED_AT, top_k=1)
    assert first <= best <= (last or first)


@pytest.mark.parametrize(
    ("asked_at", "day"),
    [
        ("2023-01-01", "2022-12-31"),
        ("2024-03-01T23:59Z", "2024-02-29"),
        (date(2022, 7, 2), "2022-07-01"),
    ],
)
def test_yesterday_moves_with_the_time_of_asking(diary, asked_at, day):
    assert recalled(diary, "swimming yesterday", asked_at=asked_at)[0] == day


def test_a_time_in_the_query_is_a_preference_and_no_filter(plain):
    plain.remember("Renewed the passport.", id="it", occurred_at="2019-02-02")
    plain.remember("Bought bread.", occurred_at="2021-01-01")
    assert recalled(plain, "passport renewed last week", asked_at=ASKED_AT)[0] == "it"


def test_a_filter_wins_over_a_time_in_the_query(diary):
    found = recalled(diary, "swimming yesterday", asked_at=ASKED_AT, before="2022")
    assert len(found) == 10
    assert max(found) < "2022"


def test_what_a_memory_calls_last_month_is_counted_from_its_own_date(plain):
    for day in ("2023-02-20", "2023-06-20", "2023-10-20"):
        plain.remember("I ran a marathon last month.", id=day, occurred_at=day)
    assert recalled(plain, "marathon in May 2023")[0] == "2023-06-20"
    plain.update_memory("2023-06-20", occurred_at="2020-01-01")
    plain.update_memory("2023-02-20", occurred_at="2023-06-25")
    assert recalled(plain, "marathon in May 2023")[0] == "2023-02-20"


@pytest.mark.parametrize(
    "phrase", ["on 31 February 2023", "2023-13-45", "999 years ago", "99/99/2020", "in 2999"]
)
@pytest.mark.parametrize("asked_at", [ASKED_AT, "-0044-03-15", "0001-01-01", "9999-12-31"])
def test_an_impossible_or_remote_time_does_no_harm(diary, phrase, asked_at):
    assert len(recalled(diary, f"swimming {phrase} or next year", asked_at=asked_at)) == 10


def test_historical_dates_are_kept_ordered_and_filtered(plain):
    days = ["-0044-03-15", "0800-12-25", "1066-10-14", "1969-07-20", "9999-12-31"]
    for day in days:
        plain.remember("A great event took place yesterday.", id=day, occurred_at=day)
    listed = plain.list_memories(oldest_first=True).items
    assert [each.occurred_at.partition("T")[0] for each in listed] == days
    assert sorted(recalled(plain, "great event")) == days
    assert sorted(recalled(plain, "great event", before="1000")) == days[:2]
    assert recalled(plain, "great event on 14 October 1066")[0] == days[2]


def test_a_memory_is_found_by_the_day_that_it_speaks_of(either):
    either.remember("Saw the dentist yesterday", id="dentist", occurred_at="2023-05-24")
    others = ["The kettle leaks.", "Rotate the keys in May.", "Invoices go out on day 23."]
    either.add_memories([{"content": each, "occurred_at": "2023-08-01"} for each in others])
    for query in ("What happened on 23 May 2023?", "23 May 2023", "2023-05-23"):
        found = either.recall(query)
        assert (found.results[0].memory.id, found.matches_well) == ("dentist", True), query


@pytest.mark.parametrize("month", ["September", "Sept", "Sep."])
def test_a_question_of_nothing_but_a_time_may_shorten_the_month(plain, month):
    plain.remember("Saw the dentist.", id="dentist", occurred_at="2023-09-12")
    plain.remember(f"What happened to the {month} 2023 forecast?", occurred_at="2021-01-12")
    assert recalled(plain, f"What happened in {month} 2023?")[0] == "dentist"
