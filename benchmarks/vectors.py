"""Vector search against an exact scan, and its index against faiss HNSW."""

import shutil
from statistics import mean

import faiss
import numpy as np

import ripplegraph
from benchmarks.measure import faster, race, share, timed, within
from ripplegraph.models import embedder_for

WIDTH = 384
QUERIES = 100


def run(inputs):
    generator = np.random.default_rng(inputs.seed)
    for count, target in ((inputs.facts // 50, 5), (inputs.facts // 10, 10)):
        vectors = topical(generator, count + QUERIES + 1)
        yield from measure(inputs, f"{count:,} topical", vectors, target, against_hnsw=target == 5)
    noise = generator.standard_normal((inputs.facts // 50 + QUERIES + 1, WIDTH), np.float32)
    yield from measure(inputs, f"{inputs.facts // 50:,} of pure noise", noise, None)
    if yago := inputs.yago:
        names = [each.replace("_", " ") for each in generator.permutation(yago.ids)]
        yield from measure(inputs, "YAGO's names", embedder_for(None).embed(names), None)
        yield cache(yago)


def topical(generator, count):
    """Like embeddings of text: many topics, and variance that falls off over the dimensions."""
    spread = (np.arange(WIDTH, dtype=np.float32) + 5) ** -0.6
    topics = generator.standard_normal((2000, WIDTH), np.float32)
    vectors = generator.standard_normal((count, WIDTH), np.float32)
    vectors += topics[generator.integers(0, len(topics), count)]
    rotation = np.linalg.qr(generator.standard_normal((WIDTH, WIDTH)))[0].astype(np.float32)
    return vectors @ (spread[:, None] * rotation)


def measure(inputs, name, vectors, target, against_hnsw=False):
    """The last vectors are held back as the queries."""
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    vectors, queries = vectors[: -QUERIES - 1], vectors[-QUERIES - 1 :]
    groups, home = (
        np.random.default_rng(inputs.seed).integers(0, 50, len(vectors)),
        inputs.folder / "vectors",
    )
    shutil.rmtree(home, ignore_errors=True)
    with ripplegraph.open(home) as graph:
        for first in range(0, len(vectors), 20_000):
            part = range(first, min(first + 20_000, len(vectors)))
            graph.add_entities(
                [
                    {
                        "id": f"v{n}",
                        "embedding": vectors[n],
                        "properties": {"group": int(groups[n])},
                    }
                    for n in part
                ]
            )

        def ours(query, filters=None):
            found = graph.graph_search(
                "vector", query_embedding=query, property_filters=filters, use_cache=False
            )
            return {int(each.entity_id[1:]) for each in found.results}

        def exact(query, mask=None):
            scores = vectors @ query if mask is None else np.where(mask, vectors @ query, -1)
            return set(np.argpartition(scores, -10)[-10:].tolist())

        building = timed(ours, queries[0])[0]
        for what, filters, mask in (("", None, None), (", 2% filter", {"group": 7}, groups == 7)):
            recalls = []
            seconds = race(
                queries,
                lambda query, f=filters: ours(query, f),
                lambda query, m=mask: exact(query, m),
                agree=lambda found, true, r=recalls: r.append(len(found & true) / 10) is None,
            )
            yield faster(f"`vector`, {name}{what}", seconds[0], "NumPy", seconds[1], target)
            yield share("Its recall@10", mean(recalls), 0.98)
    shutil.rmtree(home)
    if against_hnsw:
        theirs = timed(faiss.IndexHNSWFlat(WIDTH, 32, faiss.METRIC_INNER_PRODUCT).add, vectors)[0]
        yield within(f"Building the index, {name}", building, "faiss HNSW", theirs, 0.2)


def cache(dataset):
    """Embedding the entities, which the first search does, is kept between runs."""
    with ripplegraph.open(dataset.imported()) as graph:
        queries = [f"about {dataset.ids[each]}" for each in dataset.starts(QUERIES, "cache")]
        for query in queries:
            graph.graph_search("hybrid", query)
        cached, uncached = race(
            queries,
            lambda query: graph.graph_search("hybrid", query).results,
            lambda query: graph.graph_search("hybrid", query, use_cache=False).results,
            agree=list.__eq__,
        )
    return faster("A cached `hybrid`, YAGO", cached, "uncached", uncached, 10)
