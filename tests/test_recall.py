"""Where meaning matters these use the default model, which the first run downloads."""

import pytest
from embedders import Hashing
from probes import fact, recalled

import ripplegraph
from ripplegraph import InvalidInputError

OFFICE = {
    "kettle": "The kettle in the kitchen leaks.",
    "keys": "Rotate the signing keys every quarter.",
    "dog": "My puppy chewed through the sofa cushion.",
    "train": "The train to Leeds leaves from platform nine.",
    "invoice": "Invoices go out on the first working day.",
    "piano": "Mia practises piano after school.",
}
FILLER = "The committee went over the budget again and agreed to meet once more. "


def store(graph, texts, **fields):
    graph.add_memories([{"id": key, "content": text, **fields} for key, text in texts.items()])


def test_a_query_is_never_syntax_and_an_exact_identifier_comes_first(either):
    exact = {
        r"C:\src\a.py": r"The crash is in C:\src\a.py on line 4.",
        '"open': 'The door sign says "open all night.',
        "a AND": "Write a AND b for the conjunction.",
        "NEAR(": "The NEAR( operator takes two terms.",
        "o'brien": "Lunch with O'Brien went well.",
        "C++": "The engine is written in C++ for speed.",
        "GP-86": "GP-86 is about a slow login page.",
    }
    near = [r"The crash is in C:\src\b.py.", r"See D:\src\a.py.", "Lunch with Brien.", "C", "C#"]
    near += [f"GP-{n} is about a slow login page." for n in range(860, 870)]
    store(either, exact | {f"near {n}": text for n, text in enumerate(near)})
    for fusion in ("signals", "rrf"):
        assert all(query in recalled(either, query, fusion=fusion) for query in exact)
    assert [recalled(either, query)[0] for query in exact] == list(exact)


@pytest.mark.parametrize("query", ["", " \n\t"])
def test_an_empty_query_is_a_clear_error(either, query):
    with pytest.raises(InvalidInputError, match=r"`query`.*blank"):
        either.recall(query)


def test_text_in_any_script_is_found_by_a_word_of_it(either):
    asked = {
        "明天在北京部署API网关": ["北京", "部署", "API"],
        "明日は東京でサーバーを再起動します": ["東京", "サーバー", "再起動"],
        "내일 서울에서 데이터베이스를 배포합니다": ["서울", "데이터베이스", "배포"],
        "कल दिल्ली में नया सर्वर लगाया जाएगा": ["दिल्ली", "सर्वर"],
        "Die Überweisung ist angekommen": ["Uberweisung", "ÜBERWEISUNG", "U\u0308berweisung"],
        "Завтра встреча в Москве": ["москве"],
    }
    store(either, OFFICE | {text: text for text in asked})
    for text, queries in asked.items():
        for query in queries:
            found = either.recall(query)
            best = found.results[0]
            assert (best.memory.id, "keyword" in best.channels) == (text, True), query
            assert found.matches_well, query


def test_a_fact_is_recalled_where_there_is_no_memory(either):
    either.add_facts([fact("Billing Service", "depends_on", "Postgres")])
    found = either.recall("what does billing depend on")
    assert [(each.source_name, each.target_name) for each in found.facts] == [
        ("Billing Service", "Postgres")
    ]
    assert (found.results, found.matches_well) == ([], True)


def test_the_same_text_and_time_stored_100_times_is_one_memory(either):
    memory = {"content": "Saw the dentist yesterday", "occurred_at": "2023-05-24"}
    assert either.add_memories([memory] * 50).added == 1
    for _ in range(50):
        either.remember(**memory)
    assert len(recalled(either, "dentist")) == either.system_status().memories == 1


@pytest.mark.parametrize("blank", ["", " ", "\n\t\u00a0\u3000"])
def test_blank_text_is_refused_by_every_write(plain, blank):
    store(plain, OFFICE)
    for write in (
        lambda: plain.remember(blank),
        lambda: plain.add_memories([{"content": "Fine"}, {"content": blank}]),
        lambda: plain.update_memory("dog", content=blank),
    ):
        with pytest.raises(InvalidInputError, match="blank"):
            write()
    assert {each.id: each.content for each in plain.list_memories().items} == OFFICE


def test_nonsense_is_told_that_nothing_matches_well(either):
    store(either, OFFICE, tags=["office"])
    either.add_facts([fact("Billing Service", "depends_on", "Postgres")])
    for query in ("xqzt blorf wibble", "asdfghjkl", "Who won the 1998 football final?"):
        found = either.recall(query)
        assert (found.matches_well, found.facts, found.related) == (False, [], []), query
        assert "Nothing matches" in found.notes[-1]
    assert either.recall("When do invoices go out?").matches_well


def test_an_empty_answer_says_why(plain):
    assert "ever stored in the space 'default'" in plain.recall("kettle").notes[-1]
    store(plain, OFFICE)
    assert "passes the filters" in plain.recall("kettle", thread="other").notes[-1]
    assert "No memory has the tag 'x'" in plain.recall("kettle", tags="x").notes[0]


def test_a_failing_embedder_loses_no_memory_and_is_tried_again(home):
    model = Hashing()
    model.is_down = True
    with ripplegraph.open(home, embedder=model) as graph:
        graph.remember(OFFICE["kettle"])
        found = graph.recall("kettle")
        assert found.results[0].channels == ["keyword"]
        assert "by keywords" in found.notes[0]
        assert graph.system_status().pending_embeddings["memories"] == 1
        model.is_down = False
        found = graph.recall("kettle")
        assert (found.results[0].channels, found.notes) == (["vector", "keyword"], [])
        assert graph.system_status().pending_embeddings["memories"] == 0


def test_a_write_needs_no_model(home):
    with ripplegraph.open(home, embedder=(model := Hashing())) as graph:
        graph.remember("Ada uses Vim", id="m", facts=[fact("Ada", "uses", "Vim")])
        store(graph, OFFICE)
        graph.update_memory("m", content="Ada uses Emacs")
        graph.consolidate()
        graph.delete_memory("m")
    assert model.seen == []


def test_the_graph_finds_what_is_about_an_entity_its_alias_or_its_neighbour(plain):
    store(plain, OFFICE)
    plain.add_entities([{"id": "pg", "name": "PostgreSQL", "aliases": ["the elephant"]}])
    plain.add_facts([fact("Billing", "depends_on", "pg")])
    plain.remember("Vacuum runs nightly.", id="vacuum", about="pg")
    for query in ("PostgreSQL", "the elephant", "Billing"):
        [found] = plain.recall(query).results
        assert (found.memory.id, found.channels[-1]) == ("vacuum", "graph")


def test_a_memory_is_found_by_its_title_and_by_its_author(plain):
    store(plain, OFFICE)
    plain.remember("Bring a coat.", id="m", title="Iceland", author="Sigrid")
    assert recalled(plain, "iceland") == recalled(plain, "Sigrid") == ["m"]


def test_a_chain_reaches_a_memory_that_shares_only_a_name_with_the_first(plain):
    chain = {
        "film": "The film Harbour Lights was directed by Ingrid Valdemar.",
        "born": "Ingrid Valdemar grew up in Tromso.",
    }
    store(plain, OFFICE | chain)
    assert recalled(plain, "Home town of the director of Harbour Lights")[:2] == ["film", "born"]


def test_an_answer_is_found_through_the_turn_before_it(either):
    store(either, OFFICE)
    store(either, {"q": "Where did you go on holiday?", "a": "Lisbon, with my sister."}, thread="t")
    assert set(recalled(either, "Where was the holiday?")[:2]) == {"q", "a"}


@pytest.mark.parametrize("before", [0, 40, 80])
def test_a_long_text_is_found_by_any_part_in_words_and_in_meaning(graph, before):
    part = "\nOur spaniel was ill, so the vet gave him antibiotics for his paw. " * 6
    store(graph, OFFICE | {"long": FILLER * before + part + "\n" + FILLER * (80 - before)})
    for query, channel in (("spaniel", "keyword"), ("medicine for a sick pet", "vector")):
        best = graph.recall(query).results[0]
        assert (best.memory.id, channel in best.channels) == ("long", True)
        assert "spaniel" in best.excerpt
        assert len(best.excerpt) < 1500 < len(best.memory.content)


def test_every_word_of_a_long_text_is_found(plain):
    words = [f"w{n}x" for n in range(400)]
    plain.remember(" ".join(words))
    assert all(word in plain.recall(word).results[0].excerpt.split() for word in words)


@pytest.mark.parametrize("fusion", ["signals", "rrf"])
@pytest.mark.parametrize("embedder", ["none", Hashing(32)], ids=["no vectors", "vectors"])
def test_one_long_memory_does_not_crowd_out_the_others(home, embedder, fusion):
    with ripplegraph.open(home, embedder=embedder) as graph:
        store(graph, {f"m{n}": f"Note {n} has a word on the budget somewhere." for n in range(9)})
        store(graph, {"long": "Budget, budget, budget. " * 10_000})
        found = recalled(graph, "budget", fusion=fusion)
    assert sorted(found) == ["long", *(f"m{n}" for n in range(9))]


@pytest.mark.parametrize("fusion", ["signals", "rrf"])
@pytest.mark.parametrize("thread", [None, "chat"])
def test_top_k_is_filled_and_says_whether_there_are_more(plain, thread, fusion):
    store(plain, {f"m{n}": f"Budget line {n}" for n in range(200)}, thread=thread)
    for top_k in (1, 10, 120, 199, 200):
        found = plain.recall("budget", top_k=top_k, fusion=fusion)
        scores = [each.score for each in found.results]
        assert len({each.memory.id for each in found.results}) == top_k
        assert (found.has_more, scores) == (top_k < 200, sorted(scores, reverse=True))


@pytest.fixture(scope="module")
def crowd(tmp_path_factory):
    """Thousands of perfect matches, and a poor one for each filter."""
    with ripplegraph.open(tmp_path_factory.mktemp("crowd"), embedder=Hashing(16)) as graph:
        usual = {"tags": ["common"], "thread": "main", "occurred_at": "2022-06-01"}
        odd = {
            "tagged": {"tags": ["Rare", "common"]},
            "threaded": {"thread": "side"},
            "early": {"occurred_at": "2020-01-01"},
            "late": {"occurred_at": "2024-01-01"},
            "all": {"tags": ["other"], "thread": "side", "occurred_at": "2024-02-01"},
        }
        poor = "Somebody once said a thing or two on the backup, among much else."
        graph.add_memories([usual | {"id": key, "content": poor} | odd[key] for key in odd])
        store(graph, {f"m{n}": "Database backup" for n in range(3000)}, **usual)
        yield graph


@pytest.mark.parametrize("fusion", ["signals", "rrf"])
@pytest.mark.parametrize(
    ("filters", "expected"),
    [
        ({"tags": ["rare"]}, {"tagged"}),
        ({"tags": ["RARE", "other", "unknown"]}, {"tagged", "all"}),
        ({"tags": ["unknown"]}, set()),
        ({"thread": "side"}, {"threaded", "all"}),
        ({"after": "2024-01-01"}, {"late", "all"}),
        ({"before": "2022-06-01"}, {"early"}),
        ({"after": "2023", "before": "2024-02-01"}, {"late"}),
        ({"tags": ["common"], "thread": "side"}, {"threaded"}),
        ({"tags": ["other", "rare"], "thread": "side", "after": "2023"}, {"all"}),
    ],
)
def test_filters_apply_before_the_cut(crowd, filters, expected, fusion):
    found = crowd.recall("database backup", top_k=2, fusion=fusion, **filters)
    assert {each.memory.id for each in found.results} == expected
    assert (found.has_more, found.related) == (False, [])
    assert {each.id for each in crowd.list_memories(**filters).items} == expected


def test_a_span_of_no_time_is_an_error(plain):
    with pytest.raises(InvalidInputError, match="give the next day"):
        plain.recall("x", after="2024-03-01", before="2024-03-01")


@pytest.mark.parametrize("max_tokens", [1, 5, 40, 150, 400])
def test_max_tokens_keeps_the_best_results_that_fit(plain, max_tokens):
    store(plain, {f"m{n}": f"Budget line {n} covers travel and food." for n in range(20)})
    store(plain, {"long": FILLER * 200})
    whole = recalled(plain, "budget", top_k=21)
    found = plain.recall("budget", top_k=21, max_tokens=max_tokens)
    texts = [each.memory.content for each in found.results + found.related]
    assert [each.memory.id for each in found.results] == whole[: len(found.results)] != []
    assert sum(len(text.split()) for text in texts) <= max_tokens
    assert 0 < sum(map(len, texts)) <= 4 * max_tokens
    assert found.has_more == (len(found.results) < len(whole))
    assert "max_tokens" in found.notes[-1]


def test_ample_max_tokens_changes_nothing(plain):
    store(plain, OFFICE)
    assert plain.recall("kettle", max_tokens=1000) == plain.recall("kettle")


def test_max_tokens_cuts_a_long_memory_to_the_part_that_matched(plain):
    plain.remember(f"{FILLER * 100}The key is under the flowerpot. {FILLER * 100}")
    [found] = plain.recall("flowerpot", max_tokens=400).results
    assert (found.is_cut, "flowerpot" in found.memory.content) == (True, True)


@pytest.mark.parametrize(
    ("lesser", "greater"),
    [
        ({"importance": 0.1}, {"importance": 0.9}),
        ({"occurred_at": "2015"}, {"occurred_at": "2025"}),
    ],
)
def test_importance_and_recency_break_a_tie(either, lesser, greater):
    same = {"content": "The wifi password is on the fridge.", "occurred_at": "2020"}
    store(either, OFFICE, occurred_at="2020")
    given = [("a", lesser), ("best", greater), ("z", lesser)]
    either.add_memories([same | {"id": key} | fields for key, fields in given])
    assert recalled(either, "wifi password")[0] == "best"


def test_importance_and_recency_do_not_outweigh_a_better_match(either):
    store(either, OFFICE, importance=1)
    store(either, {"near": "The wifi is slow upstairs."}, importance=1)
    store(either, {"it": "The wifi password is on the fridge."}, importance=0, occurred_at="1999")
    assert recalled(either, "wifi password")[0] == "it"


def test_rank_fusion_adds_the_reciprocal_ranks_of_the_channels(home):
    cosines = {"a": 0.2, "b": 0.9, "c": 0.5, "d": 0.7, "e": 0.4}
    texts = {
        "a": "fern fern fern",
        "b": "fern fern nut",
        "c": "fern nut nut",
        "d": "oat",
        "e": "rye",
    }
    by_text = {texts[key]: [cosine, (1 - cosine**2) ** 0.5, 0] for key, cosine in cosines.items()}
    by_text["fern"] = [1, 0, 0]
    expected = dict.fromkeys(texts, 0)
    for ranking in ("abc", sorted(cosines, key=cosines.get, reverse=True), "e"):
        for rank, key in enumerate(ranking, 1):
            expected[key] += 1 / (60 + rank)

    def embedder(given):
        return [by_text.get(text, [0, 0, 1]) for text in given]

    with ripplegraph.open(home, embedder=embedder) as graph:
        store(graph, texts)
        graph.update_memory("e", tags=["fernery"])
        found = graph.recall("fern", fusion="rrf").results
    assert [each.memory.id for each in found] == sorted(expected, key=expected.get, reverse=True)
    assert {each.memory.id: each.score for each in found} == pytest.approx(expected, abs=1e-6)


@pytest.mark.parametrize("fusion", ["signals", "rrf"])
def test_reranking_favours_the_memory_that_answers(plain, fusion):
    texts = {
        "answer": "Berlin has a population of about 3.7 million people.",
        "echo": "Many people like live music in Berlin.",
    }
    store(plain, OFFICE | texts)

    def lead(**options):
        found = plain.recall("How many people live in Berlin?", fusion=fusion, **options).results
        scores = {each.memory.id: each.score for each in found}
        assert list(scores.values()) == sorted(scores.values(), reverse=True)
        return scores["answer"] - scores["echo"]

    assert lead(rerank=True) > lead()
    assert plain.recall("zebra", fusion=fusion, rerank=True).results == []


def test_nothing_of_another_space_shows_in_a_recall_or_its_scores(home):
    def answers(graph):
        asked = [graph.recall(query, asked_at="2030") for query in ("kettle", "zebra", "office")]
        return asked, graph.export_tag_graph(), graph.list_memories()

    with (
        ripplegraph.open(home, "a", embedder=Hashing()) as one,
        ripplegraph.open(home, "b", embedder=Hashing()) as other,
    ):
        store(one, OFFICE, tags=["office", "home"], thread="t")
        before = answers(one)
        store(other, dict.fromkeys(OFFICE, "A zebra kettle"), tags=["office", "zoo"], thread="t")
        other.add_facts([fact("Zebra", "owns", "Kettle")])
        assert "zebra" in other.recall("kettle").results[0].memory.content
        other.delete_memory("kettle")
        other.update_memory("dog", content="Changed", tags=[])
        assert answers(one) == before
    with ripplegraph.open(home, "a", embedder=Hashing()) as reopened:
        assert answers(reopened) == before


def test_each_result_says_which_channels_found_it(graph):
    store(graph, OFFICE)
    best = graph.recall("Which animal damaged furniture?").results[0]
    assert (best.memory.id, best.channels) == ("dog", ["vector"])
    assert graph.recall("puppy").results[0].channels == ["vector", "keyword"]
    graph.update_memory("dog", tags=["puppy"])
    assert graph.recall("puppy").results[0].channels == ["vector", "keyword", "graph"]


@pytest.mark.parametrize("query", ["deployment", "DEPLOY", "our deployments"])
def test_the_graph_finds_what_is_tagged_with_a_word_of_the_query_or_near_it(plain, query):
    store(plain, OFFICE)
    plain.update_memory("keys", tags=["Deployment"])
    [found] = plain.recall(query).results
    assert (found.memory.id, "graph" in found.channels) == ("keys", True)


@pytest.mark.parametrize("thread", [None, "chat"])
def test_top_k_is_filled_with_long_memories_too(plain, thread):
    store(plain, {f"m{n}": f"{FILLER * 60} Meeting {n}." for n in range(60)}, thread=thread)
    found = plain.recall("budget", top_k=50)
    assert (len(found.results), found.has_more) == (50, True)


def test_sharing_only_a_stop_word_makes_no_chain(plain):
    store(plain, OFFICE)
    assert recalled(plain, "kettle") == ["kettle"]
