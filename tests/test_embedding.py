import json
import os
import subprocess
import sys
import threading
from pathlib import Path

import pytest
from embedders import Hashing
from probes import fact

import ripplegraph
from ripplegraph.cli.main import main

FRUIT = [{"id": each} for each in ("apple", "banana", "cherry")]
MANY = [{"id": f"item {n}"} for n in range(700)]


def nearest(graph, query=None, **more):
    return graph.graph_search("vector", query, **more).results[0].entity_id


def pending(graph):
    return graph.system_status().pending_embeddings["entities"]


def python(code, **environment):
    env = os.environ | {"PYTHONPATH": str(Path(__file__).parent), **environment}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    return subprocess.Popen([sys.executable, "-c", code], env=env, text=True, **pipes)


@pytest.mark.parametrize("names", ["abc", "aaa"])
def test_a_change_of_model_is_noticed_at_any_width_and_under_any_name(home, graph, names):
    graph.add_entities(FRUIT)
    models = [Hashing(384, "x", names[0]), Hashing(768, "y", names[1]), Hashing(384, "z", names[2])]
    for model in [*models, models[0]]:
        with ripplegraph.open(home, embedder=model) as reopened:
            [best] = reopened.graph_search("vector", "banana", max_results=1).results
            assert (best.entity_id, best.score) == ("banana", pytest.approx(1))
            assert nearest(reopened, query_embedding=model(["Cherry"])[0]) == "cherry"
            assert reopened.search_memory_nodes("apples").nodes[0].id == "apple"
    assert [model.seen.count("cherry") for model in models] == [1, 1, 1]


def test_a_failing_embedder_loses_no_text_and_is_tried_again(home):
    model = Hashing()
    model.is_down = True
    with ripplegraph.open(home, embedder=model) as graph:
        graph.add_facts([fact("Ada", "likes", "Tea", text="She drinks it daily")])
        assert graph.system_status().pending_embeddings == {
            "entities": 2,
            "fact_texts": 1,
            "memories": 0,
        }
        found = graph.search_memory_facts("drinks")
        assert len(found.facts) == 1
        assert "keyword search" in found.notes[0]
        assert "No vectors" in graph.graph_search("hybrid", "tea").notes[0]
        with pytest.raises(ripplegraph.Error, match="ConnectionError"):
            nearest(graph, "tea")
        model.is_down = False
        assert graph.graph_search("hybrid", "tea").notes == []
        assert graph.search_memory_facts("drinks").notes == []
        assert graph.system_status().pending_embeddings == {
            "entities": 0,
            "fact_texts": 0,
            "memories": 0,
        }


def test_an_interrupted_embedding_goes_on_where_it_stopped(home):
    def interrupt(stage, done, total):
        if stage == "Embedding entities" and done:
            raise KeyboardInterrupt

    model = Hashing()
    with ripplegraph.open(home, embedder=model, progress=interrupt) as graph:
        graph.add_entities(MANY)
        with pytest.raises(KeyboardInterrupt):
            nearest(graph, "anything")
        assert 0 < pending(graph) < len(MANY)
        graph.add_entities([{"id": "item 0", "name": "first"}, {"id": "item 99", "name": "last"}])
    with ripplegraph.open(home, embedder=model) as graph:
        assert (nearest(graph, "first"), nearest(graph, "last")) == ("item 0", "item 99")
    assert sum(text.startswith("item") for text in model.seen) == len(MANY) - 1


@pytest.mark.parametrize("updates", [1, 600])
def test_one_search_catches_up_with_any_number_of_updates(home, updates):
    model = Hashing()
    with ripplegraph.open(home, embedder=model) as graph:
        graph.add_entities(FRUIT)
        nearest(graph, "anything")
        graph.add_entities([{"name": "apple", "summary": f"draft {n}"} for n in range(updates)])
        graph.add_entities([{"id": "banana", "summary": "yellow"}, {"id": "date"}])
        assert pending(graph) == 3
        assert graph.graph_search("vector", "Cherry").notes == []
        assert (nearest(graph, "yellow"), nearest(graph, "date")) == ("banana", "date")
    assert model.seen.count("cherry") == 1


def test_a_model_that_knows_few_words_is_still_recognised(home):
    def by_vocabulary(texts):
        return [[each["id"] in text for each in FRUIT] for text in texts]

    with ripplegraph.open(home, embedder=by_vocabulary) as graph:
        graph.add_entities([*FRUIT, {"id": "unknown"}])
        assert nearest(graph, "cherry") == "cherry"
        assert pending(graph) == 0


def test_callers_own_vectors_need_no_embedder_and_are_kept_apart_by_model(home):
    with ripplegraph.open(home, embedder="none") as graph:
        for model, a, b in (("x", [1, 0], [0, 1]), ("y", [0, 1], [1, 0])):
            given = [{"id": "a", "embedding": a}, {"id": "b", "embedding": b}, {"id": "bare"}]
            graph.add_entities(given, embedding_model=model)
        assert nearest(graph, query_embedding=[3, 1], embedding_model="x") == "a"
        assert nearest(graph, query_embedding=[3, 1], embedding_model="y") == "b"
        with pytest.raises(ripplegraph.Error, match=r"x, y\. Name one in `embedding_model`"):
            nearest(graph, query_embedding=[3, 1])
        with pytest.raises(ripplegraph.Error, match=r"3 dimensions.*`embedding_model`"):
            graph.add_entities([{"id": "c", "embedding": [1, 2, 3]}], embedding_model="x")
        with pytest.raises(ripplegraph.Error, match="Name a model"):
            nearest(graph, "words")
        assert graph.system_status().entities == 3


def test_vectors_given_under_the_embedder_s_name_stand_in_for_its_work(home):
    model = Hashing()
    [given] = Hashing()(["pie"])
    with ripplegraph.open(home, embedder=model) as graph:
        graph.add_entities([*FRUIT, {"id": "tart", "embedding": given}], embedding_model=model.name)
        assert (nearest(graph, "pie"), nearest(graph, "apple")) == ("tart", "apple")
    assert "tart" not in model.seen


def test_offline_without_a_model_all_but_meaning_works(graph, tmp_path):
    code = """
import json, ripplegraph
with ripplegraph.open() as graph:
    graph.add_facts([{"source": "Ada", "relation": "likes", "target": "Tea"}])
    tool = ripplegraph.GraphSearchTool(graph)
    asked = {"query": "tea", "seed_entity_ids": "Ada"}
    answers = [tool.execute(asked | {"mode": m}) for m in ("pagerank", "hybrid", "vector")]
    print(json.dumps([*answers, graph.call("search_memory_nodes", {"query": "tea"})]))
"""
    with python(code, HF_HUB_OFFLINE="1", HF_HOME=str(tmp_path / "no models")) as process:
        walk, hybrid, vector, words = json.loads(process.communicate()[0])
    assert walk["num_results"] == 1
    assert walk["notes"] == ["The mode pagerank uses the query only with `enable_reranking`."]
    assert hybrid["results"][0]["entity_id"] == words["nodes"][0]["id"] == "auto:tea"
    for message in (hybrid["notes"][0], words["notes"][0], vector["error"]):
        assert "all-MiniLM-L6-v2" in message
    assert pending(graph) == 2


def test_in_the_background_a_search_reports_what_is_pending_until_it_is_done(home):
    model, may_go_on, is_done = Hashing(), threading.Event(), threading.Event()

    def progress(stage, done, total):
        assert may_go_on.wait(60)
        if done == total:
            is_done.set()

    with ripplegraph.open(home, embedder=model, embed_in_background=True, progress=progress) as g:
        g.add_entities(MANY)
        early = [g.graph_search("vector", "item 7"), g.search_memory_nodes("item 7")]
        may_go_on.set()
        assert all("700 entities are still to be embedded" in each.notes[0] for each in early)
        assert early[1].nodes[0].id == "item 7"
        assert is_done.wait(60)
        assert (nearest(g, "item 7"), pending(g)) == ("item 7", 0)


def test_two_processes_may_embed_at_once(home, graph):
    graph.add_entities([{"id": f"item {n}"} for n in range(3000)])
    code = """
import embedders, ripplegraph
with ripplegraph.open(embedder=embedders.Hashing()) as graph:
    print(flush=True)
    input()
    print(graph.graph_search("vector", "item 999").results[0].entity_id)
"""
    with python(code) as first, python(code) as second:
        assert first.stdout.readline() == second.stdout.readline() == "\n"
        for process in (first, second):
            print(file=process.stdin, flush=True)
        assert first.stdout.read() == second.stdout.read() == "item 999\n"
    with ripplegraph.open(home, embedder=Hashing()) as reopened:
        assert pending(reopened) == 0
        found = reopened.graph_search("vector", "item", max_results=100).results
        assert len({each.entity_id for each in found}) == 100


def test_no_vector_word_or_statistic_crosses_spaces(home):
    def ask(graph):
        asked = {"query": "apple pie", "enable_reranking": True, "use_cache": False}
        return graph.graph_search("hybrid", **asked), graph.search_memory_facts("apple pie")

    with (
        ripplegraph.open(home, "a", embedder=Hashing()) as a,
        ripplegraph.open(home, "b", embedder=Hashing()) as b,
    ):
        a.add_entities(FRUIT)
        a.add_facts([fact("apple", "in", "pie", text="baked")])
        before = ask(a)
        b.add_entities([{"id": f"apple {n}", "embedding": [1, n]} for n in range(9)])
        b.add_facts([fact("apple 1", "in", "apple 2", text="apple pie")])
        assert (pending(a), pending(b)) == (0, 9)
        assert all(each.entity_id.startswith("apple ") for each in ask(b)[0].results)
        assert ask(a) == before
        with pytest.raises(ripplegraph.Error, match="2 dimensions"):
            nearest(a, query_embedding=[1, 0])


def test_the_multilingual_model_finds_across_languages(home):
    model = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
    texts = {"a": "Der Hund schläft im Garten", "b": "明天在北京开会", "c": "La facture est payée"}
    with ripplegraph.open(home, embedder=model) as graph:
        graph.add_entities([{"id": key, "summary": text} for key, text in texts.items()])
        assert nearest(graph, "a sleeping dog") == "a"
        assert graph.search_memory_nodes("a meeting in Beijing").nodes[0].id == "b"


@pytest.mark.parametrize("command", ["config list", "config list --json", "system-status"])
def test_the_key_of_an_endpoint_is_never_shown(monkeypatch, capsys, command):
    monkeypatch.setenv("RIPPLEGRAPH_EMBEDDER", "small")
    monkeypatch.setenv("RIPPLEGRAPH_EMBEDDER_URL", "https://embeddings.invalid/v1")
    monkeypatch.setenv("RIPPLEGRAPH_EMBEDDER_KEY", "sk-not-a-real-key")
    assert main(command.split()) == 0
    shown = "".join(capsys.readouterr())
    assert "small" in shown
    assert "sk-not" not in shown
