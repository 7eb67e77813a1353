import uuid

import pytest
from probes import counts, fact, outgoing

import ripplegraph


@pytest.fixture
def spaces(home):
    with ripplegraph.open(home, "a") as a, ripplegraph.open(home, "b") as b:
        a.add_entities([{"id": "ada", "name": "Ada", "type": "Person"}])
        b.add_entities([{"id": "ada", "name": "Ada", "type": "Language"}])
        a.add_facts([fact("Ada", "likes", "Darjeeling", context="diary")])
        b.add_facts([fact("Ada", "extends", "Pascal", context="manual")])
        a.add_facts([fact("Darjeeling", "grows_in", "India", context="diary")])
        yield a, b


def test_entities_facts_and_counts_stay_in_their_space(spaces, graph):
    a, b = spaces
    assert [each.get_entity_node("Ada").type for each in spaces] == ["Person", "Language"]
    assert outgoing(a, "Ada") == {("likes", "auto:darjeeling")}
    assert outgoing(b, "Ada") == {("extends", "auto:pascal")}
    assert [counts(each) for each in (a, b, graph)] == [(3, 2), (2, 1), (0, 0)]
    assert [each.system_status().contexts for each in spaces] == [["diary"], ["manual"]]


def test_no_suggestion_or_note_comes_from_another_space(spaces):
    _, b = spaces
    with pytest.raises(ripplegraph.NotFoundError) as error:
        b.get_entity_node("Darjeelin")
    assert "Darjeeling" not in str(error.value)
    [note] = b.pebble_search("Ada", hops=1, contexts=["manual", "diar"]).notes
    assert "diary" not in note
    assert b.add_entities([{"name": "Darjeelin"}]).notes == []


def test_a_write_ends_nothing_in_another_space(spaces):
    a, b = spaces
    a.add_facts([fact("Ada", "lives_in", "London", valid_at="1830")])
    assert b.add_facts([fact("Ada", "lives_in", "Paris", valid_at="1980")]).ended == []
    assert ("lives_in", "auto:london") in outgoing(a, "Ada")


def test_each_space_has_its_own_history(spaces, graph):
    searched = [each.pebble_search("Ada").search_id for each in spaces]
    for each, search_id in zip(spaces, searched, strict=True):
        history = each.pebble_history()
        assert [search.search_id for search in history.searches] == [search_id]
        assert history.total == 1
    assert graph.pebble_history().total == 0


def test_prefixes_of_an_import_stay_in_their_space(spaces, tmp_path):
    a, b = spaces
    (tmp_path / "a.ttl").write_text("@prefix ex: <http://example.org/> . ex:x ex:p ex:y .")
    a.import_file([tmp_path / "a.ttl"])
    b.add_entities([{"id": "http://example.org/x"}])
    with pytest.raises(ripplegraph.NotFoundError):
        b.get_entity_node("ex:x")


def test_any_printable_text_names_a_space_of_its_own(home):
    names = [str(uuid.uuid4()), "../x", "a/b", "Team", "team", "it's; --", "团队"]
    for name in names:
        with ripplegraph.open(home, name) as graph:
            graph.add_facts([fact("Ada", "works_in", name)])
            assert (graph.system_status().space, counts(graph)) == (name, (2, 1))


def test_the_name_of_a_space_never_becomes_a_path(tmp_path):
    home, file = tmp_path / "outer/home", tmp_path / "large.csv"
    file.write_text("".join(f"n{n},next,n{n + 1}\n" for n in range(21_000)))
    with ripplegraph.open(home, "../../x") as graph:
        graph.import_file([file])
    assert any((home / "index").glob("*/*"))
    assert list(home.parent.iterdir()) == [home]


@pytest.mark.parametrize("name", ["", " ", "a\nb", "a\0", "x" * 201])
def test_a_blank_unprintable_or_endless_name_is_refused(home, name):
    with pytest.raises(ripplegraph.InvalidInputError, match="cannot name a space"):
        ripplegraph.open(home, name)
