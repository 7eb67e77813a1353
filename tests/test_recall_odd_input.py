import json
import math

import numpy as np
import pytest
from embedders import Hashing
from probes import fact, recalled

import ripplegraph
from ripplegraph import InvalidInputError

ODD = {
    "emoji": "🎉🎉 👩‍👩‍👧",
    "punctuation": "?!... --- (*)",
    "stop words": "to be or not to be",
    "accent alone": "\u0301",
    "invisible": "\u200b\u202e",
    "underscores": "___",
    "wildcards": "100% _ * \\",
    "prefix": "tag:",
    "digits": "9" * 5000,
    "one long word": "a" * 10_000,
    "many words": " ".join(f"w{n}" for n in range(3000))[:10_000].strip(),
    "many dates": ("yesterday 1 May " * 625).strip(),
    "unspaced": "北京" * 5000,
    "ligatures": "ﷺ ½ ﬃ İ ß",
}
HUGE = {
    "spaces within": "start" + " " * 1_000_000 + "needle",
    "spaces after": "needle" + " \n" * 500_000,
    "spaces before": "\n" * 1_000_000 + "needle",
    "one token": "x" * 1_000_000 + " needle",
    "one identifier": "a-" * 500_000 + " needle",
    "dots": "." * 1_000_000 + " needle",
}


@pytest.fixture(scope="module", params=[None, "none"], ids=["default model", "no vectors"])
def odd(request, tmp_path_factory):
    with ripplegraph.open(tmp_path_factory.mktemp("odd"), embedder=request.param) as graph:
        graph.add_memories([{"id": key, "content": text[:1200]} for key, text in ODD.items()])
        graph.add_memories([{"content": text[:40], "thread": "t"} for text in ODD.values()])
        graph.remember("Ada likes tea.", tags=["tea", "🎉"], facts=[fact("Ada", "likes", "Tea")])
        graph.consolidate()
        yield graph


@pytest.mark.parametrize("fusion", ["signals", "rrf"])
@pytest.mark.parametrize("kind", ODD)
def test_any_query_gets_a_well_formed_answer(odd, kind, fusion):
    answer = odd.call("recall", {"query": ODD[kind], "fusion": fusion})
    json.dumps(answer, allow_nan=False)
    assert all(0 <= each["score"] <= 1 and each["channels"] for each in answer["results"])
    assert answer["matches_well"] or "Nothing matches" in answer["notes"][-1]


def test_a_query_of_stop_words_alone_finds_them(odd):
    assert odd.recall("to be or not to be").results[0].memory.content == ODD["stop words"]
    assert odd.recall("to be").results[0].memory.content == ODD["stop words"]


def test_a_query_over_the_limit_is_refused(odd):
    with pytest.raises(InvalidInputError, match=r"`query`.*10,?000"):
        odd.recall("a" * 10_001)


@pytest.mark.parametrize("thread", [None, "chat"])
@pytest.mark.parametrize("kind", ["emoji", "punctuation", "stop words"])
def test_a_space_whose_only_memory_has_no_telling_word_still_answers(home, kind, thread):
    with ripplegraph.open(home, embedder=Hashing()) as graph:
        graph.remember(ODD[kind], thread=thread)
        for query in (ODD[kind], "tea yesterday"):
            assert all(math.isfinite(each.score) for each in graph.recall(query).results)
        assert graph.list_tags().total == 0


@pytest.mark.parametrize("kind", HUGE)
def test_a_megabyte_that_is_hardly_text_is_kept_and_found(home, kind):
    with ripplegraph.open(home, embedder="none") as graph:
        graph.add_entities([{"name": "Needle"}])
        graph.remember(HUGE[kind], id="m")
        [found] = graph.recall("needle").results
        assert found.memory.content == HUGE[kind]
        [cut] = graph.recall("needle", max_tokens=500).results
        assert len(cut.memory.content) <= 2000
        assert "needle" in cut.memory.content
        assert graph.consolidate().pending == 0
        assert len(graph.get_episodes_for_entity("Needle").memories) == 1


@pytest.mark.parametrize(
    ("operation", "arguments"),
    [
        ("remember", {"content": "a \ud800 b"}),
        ("remember", {"content": "a", "tags": ["\udfff"]}),
        ("remember", {"content": "a", "metadata": {"k": "\ud800"}}),
        ("remember", {"content": "a\0b"}),
        ("add_memories", {"memories": [{"content": "a", "title": "\ud800"}]}),
        ("update_memory", {"id": "m", "content": "\ud800"}),
        ("recall", {"query": "a \ud800"}),
        ("recall", {"query": "a", "thread": "\ud800"}),
        ("get_tag", {"tag": "\ud800"}),
    ],
)
def test_text_that_cannot_be_stored_is_refused_in_printable_words(graph, operation, arguments):
    stored = graph.remember("Fine", id="m").memory
    with pytest.raises(InvalidInputError) as refusal:
        graph.call(operation, arguments)
    assert str(refusal.value).encode()
    assert graph.list_memories().items == [stored]


@pytest.mark.parametrize("fusion", ["signals", "rrf"])
def test_an_embedder_that_gives_only_zeros_leaves_keywords_to_decide(home, fusion):
    with ripplegraph.open(home, embedder=lambda texts: np.zeros((len(texts), 8))) as graph:
        graph.add_memories([{"id": each, "content": each} for each in ("fig", "oat", "rye")])
        assert recalled(graph, "oat", fusion=fusion)[0] == "oat"
        found = graph.recall("zebra", fusion=fusion)
        assert not found.matches_well
        assert all(math.isfinite(each.score) for each in found.results)
