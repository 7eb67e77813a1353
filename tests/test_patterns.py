import random
import time

import pytest

from ripplegraph.infer.patterns import Extraction, extract, may_state_relations


def facts(text, subject=None, known=()):
    spans = [(text.index(name), text.index(name) + len(name)) for name in known]
    return [" ".join(each[:3]) for each in extract(text, subject, spans) if not each.is_ending]


@pytest.mark.parametrize(
    ("text", "fact"),
    [
        ("Ash is used by Elm", "Elm uses Ash"),
        ("Ash is built on Elm", "Ash uses Elm"),
        ("Ash inherits from Elm", "Ash extends Elm"),
        ("Ash relies on Elm", "Ash depends_on Elm"),
        ("Ash is required by Elm", "Elm depends_on Ash"),
        ("Ash is part of Elm", "Ash part_of Elm"),
        ("Ash contains Elm", "Elm part_of Ash"),
        ("Ash is implemented by Elm", "Elm implements Ash"),
        ("Ash talks to Elm", "Ash connects_to Elm"),
        ("Ash refers to Elm", "Ash references Elm"),
        ("Ash is a fork of Elm", "Ash derived_from Elm"),
        ("Ash is blocked by Elm", "Elm blocks Ash"),
        ("Ash is covered by tests in tests/ash.py", "tests/ash.py tests Ash"),
        ("test_ash.py covers Ash", "test_ash.py tests Ash"),
    ],
)
def test_synonyms_and_passives_give_the_true_direction(text, fact):
    assert facts(text) == [fact]
    assert may_state_relations(text)


@pytest.mark.parametrize(
    ("written", "name"),
    [
        ("FastAPI for routing", "FastAPI"),
        ("Node.js.", "Node.js"),
        ("C++", "C++"),
        (".NET", ".NET"),
        ("GP-860", "GP-860"),
        ("@scope/pkg", "@scope/pkg"),
        ("`left pad`", "left pad"),
        ("**Redis**", "Redis"),
        ("FastMCP 1.27.6", "FastMCP"),
        ("RFC 7519", "RFC 7519"),
        ("the popular Flask framework", "Flask"),
        ("Google Cloud Storage", "Google Cloud Storage"),
        ("Zürich Maps", "Zürich Maps"),
    ],
)
def test_a_name_is_given_as_written_without_what_surrounds_it(written, name):
    assert facts(f"cart-service uses {written}") == [f"cart-service uses {name}"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("A uses B, C and D", ["A uses B", "A uses C", "A uses D"]),
        ("A and B use C", ["A uses C", "B uses C"]),
        ("A uses B and depends on C", ["A uses B", "A depends_on C"]),
        ("A uses B and C uses D", ["A uses B", "C uses D"]),
        ("A, which uses B, extends C", ["A uses B", "A extends C"]),
        ("A uses B, which extends C", ["A uses B", "B extends C"]),
        ("A uses B for routing and C for storage", ["A uses B", "A uses C"]),
        ("A uses B and stores sessions there", ["A uses B"]),
        ("A does not use B but depends on C", ["A depends_on C"]),
        ("# Notes\n- A uses B\n- C uses D\n```\nE uses F\n```", ["A uses B", "C uses D"]),
    ],
)
def test_lists_and_clauses_pair_each_subject_with_its_own_objects(text, expected):
    assert facts(text) == expected


@pytest.mark.parametrize(
    "text", ["Uses Redis", "It uses Redis", "Built on Redis", "The service uses Redis"]
)
def test_an_unnamed_subject_is_the_entity_observed(text):
    assert facts(text, "Shop") == ["Shop uses Redis"]
    assert facts(text) == []


@pytest.mark.parametrize(
    "text",
    [
        "does not use Redis",
        "Ash doesn't use Redis",
        "Ash does not\nuse Redis",
        "Does Ash use Redis?",
        "If Ash uses Redis, restart it",
        "Ash uses Redis when it is installed",
        "Ash should use Redis and depend on Kafka",
        "Ash plans to use Redis",
        "I think Ash uses Redis",
        "Ash uses Redis or Kafka",
        "Use Redis",
        "We use Redis",
        "The author of Ash uses Emacs",
        "Uses the",
        "Uses things",
        "Uses data",
        "Uses it",
        "the tests pass",
        "building blocks",
        "references section",
        "Alice covers Europe",
        "This package contains the Python 3 module",
        "Based on Grafana, we restarted it",
        "Included in Ash are Elm and Oak",
        "",
    ],
)
def test_what_asserts_no_relation_gives_nothing(text):
    assert extract(text, "Shop") == []


@pytest.mark.parametrize(
    "text",
    [
        "Ash no longer uses Elm",
        "Ash stopped using Elm",
        "Ash migrated away from Elm",
        "Ash doesn't depend on Elm any more",
        "Elm is no longer used by Ash",
    ],
)
def test_a_relation_that_is_over_is_an_ending(text):
    assert [(e.source, e.target, e.is_ending) for e in extract(text)] == [("Ash", "Elm", True)]


@pytest.mark.parametrize("name", ["Rock and Roll", "Acme Inc. Tools", "what uses what", "it"])
def test_a_known_name_wins_over_guessed_boundaries(name):
    assert facts(f"Ash depends on {name}.", known=[name]) == [f"Ash depends_on {name}"]


def test_confidence_follows_the_less_certain_end():
    assert extract("Uses Redis", "Shop", [(5, 10)])[0].confidence == 0.85
    assert extract("Uses Redis", "Shop")[0].confidence == 0.75
    assert extract("Uses connection pooling", "Shop")[0].confidence == 0.5
    assert extract("uses the cache") == []


def test_the_evidence_is_the_sentence_word_for_word():
    assert extract("It rains. Ash  uses Elm (mostly). It pours.") == [
        Extraction("Ash", "uses", "Elm", "Ash  uses Elm (mostly).", False, 0.75)
    ]


def test_text_without_a_cue_word_is_ruled_out():
    assert not may_state_relations("Alice likes green tea")


def test_jumbled_words_and_spans_give_only_names_from_the_text():
    pieces = """A B the a is not no longer uses use used by which that and , , . ; : ( ) ` 's n't it
        part of for contains Node.js 1.2 service built on stopped using \ue000 İ but""".split()  # noqa: SIM905
    chance = random.Random(0)
    for _ in range(5000):
        text = " ".join(chance.choices(pieces, k=chance.randrange(14)))
        span = (chance.randrange(-2, 40), chance.randrange(40))
        for each in extract(text, "Shop", [span]):
            assert each.sentence in text
            assert all(name == "Shop" or name in text for name in (each.source, each.target))


@pytest.mark.parametrize(
    "piece", ["a", "a-", "(", "' ", "`", ". ", " ", "\n", "- ", "A uses B, ", "A uses B; ", "also "]
)
def test_time_grows_in_line_with_the_length_of_odd_text(piece):
    def seconds(size):
        began = time.process_time()
        extract("Ash uses " + piece * (size // len(piece)))
        return time.process_time() - began

    assert seconds(100_000) < 30 * seconds(10_000) + 0.2
