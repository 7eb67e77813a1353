"""What a pebble search suggests researching, and how."""

import os
import subprocess
import sys
from urllib.parse import parse_qs, urlsplit

import pytest
from probes import fact

import ripplegraph

WEB, CODE, TECHNICAL, OTHER = "WebSearch", "GitHub Code Search", "Context7", "Exa"


def research(graph, entity, *facts, **arguments):
    graph.add_entities([entity])
    graph.add_facts([fact("Start", "mentions", entity["id"]), *facts])
    found = graph.pebble_search("Start", hops=1, **arguments).dense_nodes
    return found[0].web_research


@pytest.mark.parametrize(
    ("name", "types", "modality"),
    [
        ("Geoffrey_Hinton", "Person people ComputerScientist foaf:Person Psychologist", WEB),
        ("Vector", "Organization ORG SoftwareCompany https://schema.org/City", WEB),
        ("Oslo", "wordnet_administrative_district_108491826 wikicat_Cities_in_Norway", WEB),
        ("PyTorch", "Library Framework Software MachineLearningFramework Technology Tool", CODE),
        ("Rust", "programming_language SoftwareLibrary Libraries", CODE),
        ("Transformer_Architecture", "Concept Architecture Technology Model Algorithm", TECHNICAL),
        ("Heap", "DataStructure TechnicalConcept", TECHNICAL),
        ("Consciousness", "Concept PhilosophicalConcept Phenomenon Topic Thing 概念", OTHER),
        ("Python_Software_Foundation", "Film", OTHER),
        ("Welsh", "Language", OTHER),
        ("Zed", "Daemon Program GitClient PythonExtension CloudPlatform DatabaseEngine", CODE),
        ("Zed", "Metric StatisticalLaw OptimizationProblem", TECHNICAL),
        ("Zed", "Extension Law RiverSystem Treaty", OTHER),
        ("ALGOL_68", "Language", CODE),
        ("Basic_English", "Language", OTHER),
        ("Tail_recursion", "Concept", TECHNICAL),
    ],
)
def test_the_type_decides_however_it_is_written(plain, name, types, modality):
    for written in types.split():
        assert research(plain, {"id": name, "type": written}).modality_used == modality, written


@pytest.mark.parametrize("relation", ["type", "rdf:type", "is_a", "instanceOf", "wdt:P31"])
def test_a_class_given_as_a_fact_counts_as_a_type(plain, relation):
    found = research(plain, {"id": "Zed"}, fact("Zed", relation, "Compiler"))
    assert (found.modality_used, found.entity_type) == (CODE, "compiler")


@pytest.mark.parametrize("as_field", [True, False])
def test_an_unknown_type_goes_by_its_superclasses_even_round_a_cycle(plain, as_field):
    classes = [
        fact("Luthier", "rdfs:subClassOf", "Maker"),
        fact("Maker", "subclass_of", "Luthier"),
        fact("Maker", "subclass_of", "Person"),
        *([] if as_field else [fact("Zed", "is_a", "Luthier")]),
    ]
    found = research(plain, {"id": "Zed", "type": "Luthier" if as_field else None}, *classes)
    assert (found.modality_used, found.entity_type) == (WEB, "luthier")
    assert "a kind of person" in found.reason


@pytest.mark.parametrize(
    ("triple", "modality"),
    [
        (("Zed", "wasBornIn", "Oslo"), WEB),
        (("Ada", "actedIn", "Zed"), OTHER),
        (("Unix", "created_by", "Zed"), WEB),
        (("Zed", "implements", "Raft"), CODE),
        (("Zed", "implemented_by", "etcd"), TECHNICAL),
        (("Heat", "/film/film/director", "Zed"), WEB),
    ],
)
def test_without_a_type_the_end_of_a_relation_decides(plain, triple, modality):
    found = research(plain, {"id": "Zed"}, fact(*triple))
    assert found.modality_used == modality
    assert found.reason.startswith("It is the ")


@pytest.mark.parametrize(
    ("entity", "facts", "modality"),
    [
        ({"type": "Library"}, [("Zed", "located_in", "Oxford")], WEB),
        ({"type": "Language"}, [("Ada", "designed", "Zed")], CODE),
        ({"type": "Concept", "summary": "A way to compress data."}, [], TECHNICAL),
        ({"type": "Concept"}, [("Zed", "influenced", "Ada"), ("Zed", "knows", "Ada")], OTHER),
        ({"summary": "Zed is a text editor for teams."}, [], CODE),
        ({"name": "Raft algorithm"}, [("Zed", "works_at", "Acme")], WEB),
        ({"name": "Raft algorithm"}, [], TECHNICAL),
        ({"name": "University of Zed"}, [], WEB),
        ({"name": "Mercury (programming language)"}, [], CODE),
        ({"name": "Vue.js"}, [], CODE),
        ({"name": "Record producer"}, [], OTHER),
        ({"name": "python3-quill"}, [], CODE),
        ({"name": "@inkworks/quill"}, [], CODE),
        ({"name": "Voyager program"}, [], OTHER),
        ({"name": "Income distribution"}, [], OTHER),
        ({"name": "Gaussian distribution"}, [], TECHNICAL),
        ({"name": "Prime Video"}, [], OTHER),
        ({"type": "Concept", "summary": "What a machine can compute."}, [], TECHNICAL),
    ],
)
def test_later_clues_only_settle_what_earlier_ones_leave_open(plain, entity, facts, modality):
    found = research(plain, {"id": "Zed"} | entity, *(fact(*each) for each in facts))
    assert found.modality_used == modality


def test_the_modality_follows_writes_and_the_filters_of_the_search(plain):
    typed = fact("Zed", "is_a", "Compiler", valid_at="2020", context="notes")
    assert research(plain, {"id": "Zed"}).modality_used == OTHER
    assert research(plain, {"id": "Zed"}, typed).modality_used == CODE

    def modality(**filters):
        found = plain.pebble_search("Start", hops=1, **filters)
        return found.dense_nodes[0].web_research.modality_used

    assert [modality(as_of="2019"), modality(as_of="2021")] == [OTHER, CODE]
    assert modality(relation_types=["mentions"]) == CODE


def test_namesakes_in_two_spaces_get_their_own_suggestions(home):
    for space, kind, modality in (("a", "Person", WEB), ("b", "Compiler", CODE)):
        with ripplegraph.open(home, space=space, embedder="none") as graph:
            assert research(graph, {"id": "Ada", "type": kind}).modality_used == modality


def test_queries_name_the_type_and_the_path(plain):
    plain.add_entities([{"id": "Geoffrey_Hinton", "type": "Person"}])
    plain.add_facts([fact("Ada", "visited", "Toronto"), fact("Geoffrey_Hinton", "in", "Toronto")])
    found = plain.pebble_search("Ada").dense_nodes[0].web_research
    assert found.exa.query == "Geoffrey Hinton (person) and the connection to Ada through Toronto"
    assert found.websearch.query == '"Geoffrey Hinton" person Toronto'
    assert found.dynamic.snippets == []
    pathless = plain.pebble_search("Ada", include_path=False).dense_nodes[0].web_research
    assert pathless.websearch.query == '"Geoffrey Hinton" person Ada'


def test_a_class_of_yago_is_searched_for_in_plain_words(plain):
    found = research(plain, {"id": "wordnet_football_team_108080025"})
    assert found.websearch.query == '"football team" Start'


def test_one_telling_fact_is_found_among_the_thousands_of_a_hub(plain):
    fans = [fact(f"Fan {n}", "likes", "Zed") for n in range(1200)]
    plain.add_facts(fans[:600])
    found = research(plain, {"id": "Zed"}, fact("Zed", "implements", "Raft"), *fans[600:])
    assert found.modality_used == CODE


@pytest.mark.parametrize(
    "text",
    ["C++ & C#?q=1%20/", 'a "b"\nc', "北京 API", "()", "_", "<>", "/a//", "wordnet_", "x y" * 600],
    ids=lambda text: ascii(text[:12]),
)
def test_any_name_type_or_relation_gives_short_well_formed_queries(plain, text):
    facts = fact("Zed", text, "Other"), fact("Zed", "is_a", text + "!")
    found = research(plain, {"id": "Zed", "name": text, "type": text, "summary": text}, *facts)
    assert parse_qs(urlsplit(found.exa.url).query) == {"q": [found.exa.query]}
    assert found.websearch.query.count('"') == 2
    assert "\n" not in found.websearch.query
    assert len(found.exa.query) < 450


@pytest.mark.parametrize(
    ("arguments", "count"),
    [
        ({}, 3),
        ({"web_search_limit": 0}, 0),
        ({"web_search_limit": 9, "top_n": 4}, 4),
        ({"enable_web_search": False}, 0),
    ],
)
def test_only_the_first_results_get_suggestions(plain, arguments, count):
    plain.add_facts([fact("Start", "knows", f"Friend {n}") for n in range(6)])
    nodes = plain.pebble_search("Start", hops=1, **arguments).dense_nodes
    assert [node.rank for node in nodes if node.web_research] == [*range(1, count + 1)]


WATCHED_SEARCH = """
import sys
events = []
def watch(event, _):
    if event.startswith(("socket.", "subprocess.")):
        events.append(event)
        raise OSError(event)
sys.addaudithook(watch)
import ripplegraph
with ripplegraph.open() as graph:
    graph.add_facts([{"source": "Ada", "relation": "knows", "target": "Bo"}])
    assert graph.pebble_search("Ada", hops=1, cluster=True).dense_nodes[0].web_research
print(events, sorted({"onnxruntime", "httpx"} & set(sys.modules)))
"""


def test_by_default_no_connection_is_opened_and_no_model_loaded_even_with_keys_at_hand():
    keys = dict.fromkeys(("EXA_API_KEY", "BRAVE_API_KEY", "GITHUB_TOKEN"), "made-up")
    command = [sys.executable, "-c", WATCHED_SEARCH]
    assert subprocess.check_output(command, env=os.environ | keys, text=True) == "[] []\n"
