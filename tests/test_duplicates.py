import json
import subprocess
import sys

import pytest

import ripplegraph


def pairs(graph, *values, **options):
    found = graph.find_duplicates(*values, **options).pairs
    return {frozenset((pair.keep_name, pair.merge_name)) for pair in found}


def add_names(graph, *names):
    graph.add_entities([{"id": name} for name in names])


def add_records(graph, name, *fields):
    graph.add_entities([{"id": f"p{n}", "name": name, **each} for n, each in enumerate(fields)])


ALIKE = [
    ("GP-860", "GP-860 Rebuild search"),
    ("GP-861", "Rebuild the index (GP-861)"),
    ("Acme Corp", "Acme Corporation"),
    ("Globex Corp", "Globex, Inc."),
    ("PostgreSQL", "Postgres"),
    ("cart-service", "CartService"),
    ("Café Noir", "cafe noir"),
    ("Turing_Award", "Turing_award"),
    ("Node.js", "NodeJS"),
    ("Kubernetes", "Kuberentes"),
    ("Payment Gateway", "Payment Gatway"),
    ("Ada Lovelace", "Lovelace, Ada"),
    ("Grace Hopper", "G. Hopper"),
    ("Alan M. Turing", "Alan Turing"),
    ("阿里巴巴", "阿里巴巴有限公司"),
    ("北京大学", "北京 大学"),
    ("Фёдор Достоевский", "Достоевский, Федор"),
    ("भारतीय रेल", "भारतीय-रेल"),
]


@pytest.mark.parametrize("names", ALIKE)
@pytest.mark.parametrize("has_ids", [False, True])
def test_variants_of_a_name_are_proposed(plain, names, has_ids):
    if has_ids:
        plain.add_entities([{"id": f"e{n}", "name": name} for n, name in enumerate(names)])
    else:
        add_names(plain, *names)
    (pair,) = plain.find_duplicates().pairs
    assert 0.5 <= pair.score < 1
    assert pair.reasons


@pytest.mark.parametrize(
    "names",
    [
        ("Java", "JavaScript"),
        ("Tigran", "Iran"),
        ("C", "C++", "C#"),
        ("Visual C", "Visual C++", "Visual C#"),
        ("Room 101", "Room 102"),
        ("GP-86", "GP-860", "GP-8600 Rebuild search"),
        ("Entity_1", "Entity_12", "Entity"),
        ("Python 3.11", "Python 31.1"),
        ("Henry VII of England", "Henry VIII of England"),
        ("Austria", "Australia"),
        ("A short history of the world, part I", "A short history of the world, part II"),
        ("Nanjing", "Nanning"),
        ("Allan Walker", "A. Maceo Walker"),
        ("Availability zone A", "Availability zone B"),
        ("New York", "New York Times"),
        ("北京大学", "南京大学"),
        ("上海", "海上"),
        ("!!!", "???"),
    ],
)
def test_names_that_only_look_alike_are_not_proposed(plain, names):
    add_names(plain, *names)
    assert not pairs(plain)


def test_three_spellings_of_one_name_give_three_pairs(plain):
    add_names(plain, "cart-service", "CartService", "cart service")
    assert len(pairs(plain)) == 3


def test_an_initial_that_fits_two_people_is_proposed_for_neither(plain):
    add_names(plain, "A. Lovelace", "Ada Lovelace", "Alan Lovelace")
    assert not pairs(plain)
    assert "lower `threshold`" in plain.find_duplicates().notes[0]
    assert len(pairs(plain, threshold=0.3)) == 2


def test_names_that_are_aliases_of_another_entity_are_proposed(plain):
    add_names(plain, "Big Blue", "IBM")
    plain.add_entities([{"id": "c1", "name": "Business Machines", "aliases": ["Big Blue", "IBM"]}])
    assert pairs(plain) == {frozenset(("Business Machines", n)) for n in ("Big Blue", "IBM")}


@pytest.mark.parametrize(
    ("kinds", "total"), [(("Planet", "Person"), 0), (("Company", "organization"), 1)]
)
def test_only_clearly_different_types_keep_a_pair_apart(plain, kinds, total):
    add_records(plain, "Mercury", *({"type": kind} for kind in kinds))
    assert plain.find_duplicates().total == total


def test_namesakes_get_a_modest_score_and_are_not_merged(plain):
    add_records(plain, "Li Wei", {"type": "Person"}, {"type": "Person"})
    (pair,) = plain.find_duplicates().pairs
    assert pair.score < 0.7
    assert "name is all" in pair.reasons[-1]
    assert plain.system_status().entities == 2


@pytest.mark.parametrize(
    "values", [(1970, "1985"), ("Oslo", "Rome"), ("li@a.org", "li@b.org"), ("Li Ming", "Li Hua")]
)
def test_namesakes_whose_properties_disagree_are_not_proposed(plain, values):
    add_records(plain, "Li Wei", *({"properties": {"x": x, "team": "Search"}} for x in values))
    assert not pairs(plain)


def test_properties_that_agree_raise_the_score_whatever_their_form(plain):
    first, second = {"born": 1970, "knows": ["Go", "Rust"]}, {"born": "1970", "knows": "Rust, Go"}
    add_records(plain, "Li Wei", {"properties": first}, {"properties": second})
    (pair,) = plain.find_duplicates().pairs
    assert pair.score > 0.8
    assert "They agree on born, knows." in pair.reasons


@pytest.mark.parametrize(("relation", "total"), [("depends_on", 0), ("owl:sameAs", 1)])
def test_a_fact_between_two_counts_against_unless_it_equates_them(plain, relation, total):
    plain.add_facts([{"source": "Postgres", "relation": relation, "target": "PostgreSQL"}])
    assert plain.find_duplicates().total == total


def test_the_one_with_more_facts_is_kept_and_then_the_one_with_its_own_id(plain):
    plain.add_entities([{"id": "z", "name": "Acme Corp"}, {"name": "Acme Inc"}])
    assert plain.find_duplicates().pairs[0].keep == "z"
    plain.add_facts([{"source": "Acme Inc", "relation": "uses", "target": "Redis"}])
    (before,) = plain.find_duplicates().pairs
    assert before.merge == "z"
    plain.add_facts([{"source": "z", "relation": "uses", "target": "Redis"}])
    (after,) = plain.find_duplicates().pairs
    assert after.score > before.score


def test_tags_and_empty_spaces_give_no_pairs(plain):
    assert not pairs(plain)
    plain.remember("Checkout is slow", tags=["cart-service", "cartservice"])
    assert not pairs(plain)
    assert not pairs(plain, "tag:cartservice")


def test_pairs_come_best_first_in_pages_and_by_type(plain):
    add_names(plain, *(name for names in ALIKE for name in names))
    plain.add_entities([{"id": "Acme Corp", "type": "Company"}])
    whole, page = plain.find_duplicates(), plain.find_duplicates(limit=3, offset=2)
    scores = [pair.score for pair in whole.pairs]
    assert scores == sorted(scores, reverse=True)
    assert (page.pairs, page.total) == (whole.pairs[2:5], len(ALIKE))
    assert "offset 5" in page.notes[0]
    assert pairs(plain, entity_type="company") == {frozenset(("Acme Corp", "Acme Corporation"))}


@pytest.mark.parametrize("others", [0, 2500])
def test_one_entity_finds_its_own_pair_in_small_and_large_spaces(plain, others):
    add_names(plain, *(name for names in ALIKE for name in names))
    add_names(plain, "Filler", *(f"Entity_{n}" for n in range(others)))
    for names in ALIKE:
        for name in names:
            (pair,) = plain.find_duplicates(name).pairs
            assert {pair.keep, pair.merge} == set(names)


def test_a_name_shared_by_very_many_is_noted(plain):
    add_records(plain, "Untitled", *[{}] * 200)
    found = plain.find_duplicates()
    assert not found.pairs
    assert "200 entities" in found.notes[0]


def test_an_unknown_entity_is_an_error(plain):
    with pytest.raises(ripplegraph.Error, match="Nobody"):
        plain.find_duplicates("Nobody")


def test_the_command_line_shows_both_names_and_the_reason(plain, home):
    add_names(plain, "GP-860", "GP-860 Rebuild search")
    command = [sys.executable, "-m", "ripplegraph", "find-duplicates", "GP-860", "--home", home]
    shown = subprocess.check_output(command, text=True)
    assert "merge  GP-860 Rebuild search" in shown
    assert "identifier GP-860" in shown
    assert json.loads(subprocess.check_output([*command, "--json"]))["total"] == 1


def test_papers_listed_by_two_libraries_are_matched(plain, public_data):
    def records(name):
        text = (public_data / f"duplicates/dblp_acm/{name}.csv").read_text("utf-8")
        # In records without authors, a stray quote stands where that field should end.
        lines = [s.replace('%"', "%%") if s.endswith('"%%') else s for s in text.splitlines()[1:]]
        return [line.split("%")[:5] for line in lines]

    plain.add_entities(
        [
            {
                "id": f"{source}:{num}",
                "name": title,
                "type": "Paper",
                "properties": {"authors": authors, "venue": venue, "year": year},
            }
            for source in ("dblp", "acm")
            for num, title, authors, venue, year in records(source)
        ]
    )
    gold = {frozenset((f"dblp:{dblp}", f"acm:{acm}")) for dblp, acm in records("gt")}
    found = {frozenset((p.keep, p.merge)) for p in plain.find_duplicates(limit=100_000).pairs}
    assert 2 * len(found & gold) / (len(found) + len(gold)) >= 0.95
