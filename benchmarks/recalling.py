"""How much of the evidence `recall` finds, beside bm25s and the usual pipeline."""

from collections import defaultdict

import bm25s
import numpy as np
import Stemmer

from benchmarks.recall_sets import NOTES, RecallSet, recall_sets, share_found

HEADINGS = (
    *("Set", "k", "Recall", "Unfitted half", "bm25s", "Rank fusion"),
    *("Sample: recall", "with `rerank`", "fusion, cross-encoder", "Target"),
)
AT_LEAST = {"locomo": 83, "2wiki": 95, "hotpotqa": 94, "musique": 70}
OVER_BM25 = {"longmemeval": 8}
SAMPLE = 100
"""Questions of each set that the cross-encoder is run on."""


class Bm25:
    def __init__(self, memories):
        self._ids = [each["id"] for each in memories]
        self._stemmer = Stemmer.Stemmer("english")
        fields = ("author", "title", "content")
        texts = [
            " ".join([*(each.get(field, "") for field in fields), *each.get("tags", ())])
            for each in memories
        ]
        self._index = bm25s.BM25()
        self._index.index(self._tokens(texts), show_progress=False)

    def top(self, text, count):
        found, _ = self._index.retrieve(self._tokens([text]), k=count, show_progress=False)
        return [self._ids[at] for at in found[0]]

    def _tokens(self, texts):
        return bm25s.tokenize(texts, stopwords="en", stemmer=self._stemmer, show_progress=False)


def recalled(graph, question, top_k, **options):
    asked_at = question.get("asked_at")
    answer = graph.recall(question["question"], top_k=top_k, asked_at=asked_at, **options)
    return [each.memory.id for each in answer.results]


def run(inputs):
    for each in recall_sets(inputs.data, inputs.folder):
        yield row(each, SAMPLE)
    yield row(RecallSet(NOTES, inputs.folder), SAMPLE)
    for each in recall_sets(inputs.data, inputs.folder, is_plain=True):
        yield row(each, 0)


def row(each, sample):
    shares = defaultdict(list)
    total = sum(map(len, each.questions.values()))
    sampled = set(np.random.default_rng(0).permutation(total)[:sample].tolist())
    for space, graph in each.spaces():
        peer = Bm25(each.memories[space])
        for question in each.questions[space]:
            found = {
                "ours": recalled(graph, question, each.top_k),
                "bm25": peer.top(question["question"], each.top_k),
                "fusion": recalled(graph, question, each.top_k, fusion="rrf"),
            }
            if question["number"] % 2:
                found["unfitted"] = found["ours"]
            if question["number"] in sampled:
                found["sample"] = found["ours"]
                found["reranked"] = recalled(graph, question, each.top_k, rerank=True)
                found["usual"] = recalled(graph, question, each.top_k, fusion="rrf", rerank=True)
            for column, ids in found.items():
                shares[column].append(100 * share_found(question, ids))
    means = {column: np.mean(values) for column, values in shares.items()}
    target = max(AT_LEAST.get(each.name, 0), means["bm25"] + OVER_BM25.get(each.name, 0))
    columns = ("ours", "unfitted", "bm25", "fusion", "sample", "reranked", "usual")
    cells = [f"{means[column]:.1f}" if column in means else "" for column in columns]
    verdict = "met" if min(means["ours"], means["unfitted"]) >= target else "MISSED"
    return each.name, str(each.top_k), *cells, f"{target:.1f}: {verdict}"
