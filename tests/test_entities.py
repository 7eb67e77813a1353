import unicodedata

import pytest
from probes import counts, fact, outgoing

from ripplegraph import AmbiguousError, InvalidInputError, NotFoundError


def test_an_entity_comes_back_as_it_was_given(graph):
    ada = {
        "id": "person_1",
        "name": "Ada",
        "type": "Person",
        "aliases": ["Countess"],
        "summary": "Wrote the notes.",
        "properties": {"born": 1815, "works": [{"note": "G"}]},
    }
    assert graph.add_entities([ada]).created == ["person_1"]
    assert graph.call("get_entity_node", {"id": "person_1"}) == ada


@pytest.mark.parametrize("known_by", [{"id": "p1"}, {"name": "ada"}])
def test_an_update_keeps_what_it_leaves_out(graph, known_by):
    first = {"type": "Person", "aliases": ["A"], "properties": {"kept": 1, "gone": 2}}
    graph.add_entities([{"id": "p1", "name": "Ada", **first}])
    added = graph.add_entities(
        [known_by | {"aliases": ["B"], "properties": {"gone": None, "n": 3}}]
    )
    ada = graph.get_entity_node("p1")
    assert (added.created, added.entities) == ([], [ada])
    assert (ada.name, ada.type, ada.aliases) == ("Ada", "Person", ["A", "B"])
    assert ada.properties == {"kept": 1, "n": 3}


def test_a_renamed_entity_answers_to_its_new_name_only(graph):
    graph.add_entities([{"id": "p1", "name": "Ada"}])
    graph.add_entities([{"id": "p1", "name": "Grace"}])
    assert graph.get_entity_node("Grace").id == "p1"
    with pytest.raises(NotFoundError):
        graph.get_entity_node("Ada")


@pytest.mark.parametrize("bad", [{"type": "Person"}, {"id": "auto:mine"}, {"name": " "}])
def test_one_bad_entity_stores_none(graph, bad):
    with pytest.raises(InvalidInputError):
        graph.add_entities([{"id": "fine"}, bad])
    assert counts(graph) == (0, 0)


def test_a_write_creates_missing_entities_and_says_so(graph):
    graph.add_entities([{"id": "p1", "name": "Ada"}])
    [created] = graph.add_facts([fact("Ada", "knows", "Mary Somerville")]).created_entities
    assert (created.id, created.name) == ("auto:mary_somerville", "Mary Somerville")


@pytest.mark.parametrize("by_import", [False, True])
def test_an_id_of_its_own_adopts_the_entity_made_from_that_name(graph, tmp_path, by_import):
    graph.add_facts([fact("Ada King", "knows", "Bo")])
    if by_import:
        (tmp_path / "a.csv").write_text("Ada_King,knows,Ada_King\n")
        [note] = graph.import_file([tmp_path / "a.csv"]).notes
    else:
        [note] = graph.add_entities([{"id": "Ada_King"}]).notes
    assert "Ada_King adopted auto:ada_king" in note
    assert graph.get_entity_node("auto:ada_king").id == "Ada_King"
    assert outgoing(graph, "Ada_King") == {("knows", "auto:bo")}


def test_namesakes_stay_apart_and_neither_adopts(graph):
    graph.add_entities([{"name": "Li Wei"}])
    graph.add_entities([{"id": "p1", "name": "Li Wei"}, {"id": "p2", "name": "Li Wei"}])
    assert counts(graph) == (3, 0)


@pytest.mark.parametrize(
    "reference",
    ["Alan_Turing", "Alan Turing", "ALAN  turing", " alan_turing ", "yago:Alan_Turing", "the prof"],
)
def test_an_entity_is_found_by_id_prefix_name_or_alias(graph, reference):
    graph.add_entities([{"id": "Alan_Turing", "aliases": ["The Prof"]}])
    assert graph.get_entity_node(reference).id == "Alan_Turing"


@pytest.mark.parametrize(
    ("reference", "winner", "loser"),
    [
        ("Mercury", {"id": "Mercury", "name": "Hg"}, {"id": "b", "name": "Mercury"}),
        ("wd:Q1", {"id": "http://www.wikidata.org/entity/Q1"}, {"id": "b", "name": "wd:Q1"}),
        ("Apple", {"id": "a", "name": "Apple"}, {"id": "b", "name": "apple"}),
        ("Apple", {"id": "a", "aliases": ["Apple"]}, {"id": "b", "name": "APPLE"}),
    ],
)
def test_the_more_exact_match_wins(graph, reference, winner, loser):
    graph.add_entities([loser, winner])
    assert graph.get_entity_node(reference).id == winner["id"]


def test_a_prefix_does_not_reach_into_another_namespace(graph):
    graph.add_entities([{"id": "http://dbpedia.org/resource/Paris"}])
    assert graph.get_entity_node("dbr:Paris") == graph.get_entity_node("Paris")
    with pytest.raises(NotFoundError):
        graph.get_entity_node("yago:Paris")


def test_unicode_form_and_case_make_no_new_entity(graph):
    for name in ("Café Noir", unicodedata.normalize("NFD", "Café Noir"), "café noir"):
        graph.add_facts([fact("Ada", "likes", name)])
    assert counts(graph) == (2, 1)
    assert graph.get_entity_node("CAFÉ_NOIR").name == "Café Noir"


@pytest.mark.parametrize(
    "names",
    [["Room 101", "Room 102"], ["C", "C++", "C#"], ["Java", "JavaScript"], ["Tigran", "Iran"]],
    ids=str,
)
def test_names_that_differ_are_different_entities(graph, names):
    graph.add_entities([{"name": name} for name in names])
    assert [graph.get_entity_node(name.lower()).name for name in names] == names


def test_ids_in_a_file_that_differ_in_case_are_each_found_by_their_spelling(graph, tmp_path):
    (tmp_path / "a.tsv").write_text("Turing_Award\tdiffers_from\tTuring_award\n")
    graph.import_file([tmp_path / "a.tsv"])
    for identifier in ("Turing_Award", "Turing_award"):
        for spelling in (identifier, identifier.replace("_", " "), f"yago:{identifier}"):
            assert graph.get_entity_node(spelling).id == identifier
    with pytest.raises(AmbiguousError):
        graph.get_entity_node("turing award")


def test_several_matches_are_an_error_that_lists_them_in_a_read_and_in_a_write(graph):
    graph.add_entities([{"id": f"p{n}", "name": "Li Wei", "type": "Person"} for n in (1, 2)])
    listed = r"p1 \(Li Wei, Person\), p2 \(Li Wei, Person\)"
    with pytest.raises(AmbiguousError, match=listed):
        graph.get_entity_node("Li Wei")
    with pytest.raises(AmbiguousError, match=listed):
        graph.add_facts([fact("Ada", "knows", "Li Wei")])
    assert counts(graph) == (2, 0)


@pytest.mark.parametrize("reference", ["Alan Turnig", "Turing", "Lan Turing", "wiki:Alan_Turing"])
def test_a_read_never_guesses_but_suggests(graph, reference):
    graph.add_entities([{"id": "Alan_Turing"}, {"id": "Grace_Hopper"}])
    with pytest.raises(NotFoundError, match=r"Did you mean Alan_Turing\?"):
        graph.get_entity_node(reference)


def test_a_read_of_an_empty_space_says_that_it_is_empty(graph):
    with pytest.raises(NotFoundError, match="'default' is empty"):
        graph.get_entity_node("Ada")


@pytest.mark.parametrize(
    ("known", "new", "is_pointed_out"),
    [
        ("Kubernetes", "Kubernets", True),
        ("Node.js", "NodeJS", True),
        ("GP-86", "GP-86 Fix the login", True),
        ("Room 101", "Room 102", False),
        ("Postgres", "Redis", False),
    ],
)
def test_a_write_points_out_a_near_identical_name(graph, known, new, is_pointed_out):
    graph.add_entities([{"name": known}])
    notes = graph.add_facts([fact("Ada", "uses", new)]).notes
    assert [known in note and new in note for note in notes] == [True] * is_pointed_out
    assert counts(graph) == (3, 1)


def test_a_name_later_in_a_call_finds_the_entity_that_the_call_made(plain):
    made = plain.add_facts([fact("Ada", "knows", "yago:Bo"), fact("bo", "knows", "auto:ada")])
    ada, bo = (each.id for each in made.created_entities)
    assert [(each.source, each.target) for each in made.facts] == [(ada, bo), (bo, ada)]


@pytest.mark.parametrize("known", [[], ["Ada"], ["Ada", "Augusta"]])
def test_an_alias_given_earlier_in_a_call_names_its_entity(plain, known):
    plain.add_entities([{"name": each} for each in known])
    if len(known) > 1:
        plain.merge_entities(keep="Augusta", merge=["Ada"])
    given = [{"name": "Ada", "aliases": ["Countess"]}, {"name": "countess", "type": "Person"}]
    first, second = plain.add_entities(given).entities
    assert first == second == plain.get_entity_node("Countess")
    assert (first.type, counts(plain)[0]) == ("Person", 1)


def test_among_many_new_names_a_known_one_is_not_made_again(plain):
    plain.add_entities([{"id": "p1", "aliases": ["Guest 7"]}])
    made = plain.add_facts([fact(f"guest {n}", "knows", "Bo") for n in range(600)])
    assert (made.facts[7].source, len(made.created_entities)) == ("p1", 600)
