"""What each reranker does to the rank of an entity that is asked for by a held-back alias.

Entities have their name and description but no aliases. A query is an alias that this text does
not contain. The rerankers' weights were set on the even entities; the odd ones are measured.
"""

import gzip
import json
import random
from statistics import mean, median

import ripplegraph
from benchmarks.measure import duration, timed

HEADINGS = ("Mode", "Reranker", "MRR@10", "First", "In the top 10", "Time")
QUERIES = 1000


def run(inputs):
    folder = inputs.data / "fb15k237"
    if not folder.exists():
        return
    with ripplegraph.open(inputs.folder / "fb15k237") as graph:
        questions = load(graph, folder, half=1)
        random.Random(inputs.seed).shuffle(questions)
        for mode in ("vector", "hybrid"):
            for strategy in (None, "text", "semantic", "structural", "hybrid", "cross_encoder"):
                arguments = {"enable_reranking": bool(strategy), "rerank_strategy": strategy}
                yield (
                    f"`{mode}`",
                    strategy or "none",
                    *score(graph, mode, questions[:QUERIES], arguments),
                )


def load(graph, folder, half):
    with gzip.open(folder / "entities.jsonl.gz", "rt", encoding="utf-8") as file:
        records = [json.loads(line) for line in file]
    graph.add_entities(
        [
            {"id": each["id"], "name": each["name"] or None, "summary": each["description"]}
            for each in records
        ]
    )
    graph.import_file([folder / "triples.tsv.gz"])
    questions = []
    for record in records[half::2]:
        text = f"{record['name']} {record['description']}".casefold()
        aliases = [
            each for each in record["aliases"] if each.strip() and each.casefold() not in text
        ]
        questions += [(alias, record["id"]) for alias in aliases[:1]]
    return questions


def score(graph, mode, questions, arguments):
    ranks, times = [], []
    for alias, wanted in questions:
        seconds, found = timed(
            lambda a=alias: graph.graph_search(mode, a, use_cache=False, **arguments)
        )
        ids = [each.entity_id for each in found.results]
        ranks.append(1 / (1 + ids.index(wanted)) if wanted in ids else 0)
        times.append(seconds)
    shares = (mean(ranks), mean(rank == 1 for rank in ranks), mean(rank > 0 for rank in ranks))
    return *(f"{each:.3f}" for each in shares), duration(median(times))
