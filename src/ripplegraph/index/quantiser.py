"""What faiss does for us: mainly a scan of one bit a dimension, to find what to score exactly."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from itertools import accumulate
from typing import Any

import numpy as np

from ripplegraph.model.arrays import Array, batches

_DIMENSIONS_PER_CODE = 4
_TRAINING_SAMPLE = 4096
_TRAINING_ROUNDS = 10
_ADDED_AT_ONCE = 50_000
_WORTH_A_THREAD = 400_000
"""Vectors. Their codes take about a millisecond to scan."""
_CLUSTERED_FROM = 4000
_SAMPLES_PER_CLUSTER = 40
_CLUSTERS_PROBED = 10


def quantised(vectors: Array) -> list[Array]:
    """Consecutive parts of the vectors, each as the bytes of a faiss index."""
    import faiss

    width = _padded(vectors[:1]).shape[1]
    index = faiss.IndexPQFastScan(
        width, width // _DIMENSIONS_PER_CODE, 4, faiss.METRIC_INNER_PRODUCT
    )
    index.pq.cp.niter = _TRAINING_ROUNDS
    index.train(_padded(vectors[:: max(1, len(vectors) // _TRAINING_SAMPLE)]))
    parts = []
    for part in np.array_split(vectors, max(1, len(vectors) // _WORTH_A_THREAD)):
        index.reset()
        for batch in batches(part, _ADDED_AT_ONCE):
            index.add(_padded(batch))
        parts.append(faiss.serialize_index(index))
    return parts


class Quantiser:
    def __init__(self, parts: list[Array]) -> None:
        import faiss

        self._indexes: list[Any] = [faiss.deserialize_index(each) for each in parts]
        self._firsts = [0, *accumulate(each.ntotal for each in self._indexes)]

    def shortlist(self, query: Array, count: int, allowed: Array | None) -> tuple[Array, Array]:
        """The places with the highest estimated scores, the highest first, and the estimates."""
        scan = partial(self._scan, _padded(query[None]), count, allowed)
        if len(self._indexes) == 1:
            return scan(0)
        from concurrent.futures import ThreadPoolExecutor

        # A pool that was kept would have no threads after a fork.
        with ThreadPoolExecutor() as pool:
            others = pool.map(scan, range(1, len(self._indexes)))
            places, estimates = map(np.concatenate, zip(scan(0), *others, strict=True))
        best = (-estimates).argsort(kind="stable")[:count]
        return places[best], estimates[best]

    def _scan(
        self, query: Array, count: int, allowed: Array | None, part: int
    ) -> tuple[Array, Array]:
        import faiss

        options, (first, last) = None, self._firsts[part : part + 2]
        if allowed is not None:
            bits = np.packbits(allowed[first:last], bitorder="little")
            options = faiss.SearchParameters(sel=faiss.IDSelectorBitmap(bits))
        with _one_thread():
            [estimates], [places] = self._indexes[part].search(query, count, params=options)
        return places[places >= 0] + first, estimates[places >= 0]


def nearest_to_each(vectors: Array, count: int) -> tuple[Array, Array]:
    """For each vector, the cosines and places of its nearest, itself among them. -1 pads.

    Among many, each is compared only with those in the few clusters around it.
    """
    import faiss

    size, width = vectors.shape
    index: Any = faiss.IndexFlatIP(width)
    if size >= _CLUSTERED_FROM:
        clusters = min(3 * int(size**0.5), size // _SAMPLES_PER_CLUSTER)
        index = faiss.IndexIVFFlat(index, width, clusters, faiss.METRIC_INNER_PRODUCT)
        index.cp.niter, index.cp.max_points_per_centroid = 6, _SAMPLES_PER_CLUSTER
        index.nprobe = _CLUSTERS_PROBED
        index.train(vectors)
    index.add(vectors)
    cosines, places = index.search(vectors, count)
    return cosines, places


def scores_at(vectors: Array, places: Array, query: Array) -> Array:
    """`vectors[places] @ query`, without copying the rows first."""
    import faiss

    scores, places = np.empty(len(places), np.float32), np.ascontiguousarray(places, np.int64)
    pointers = map(faiss.swig_ptr, (scores, query, vectors, places))
    with _one_thread():
        faiss.fvec_inner_products_by_idx(*pointers, vectors.shape[1], 1, len(places))
    return scores


@contextmanager
def _one_thread() -> Iterator[None]:
    """One query gains nothing from OpenMP, and stalls at its barriers when a core is busy."""
    import faiss

    usual = faiss.omp_get_max_threads()
    faiss.omp_set_num_threads(1)
    try:
        yield
    finally:
        faiss.omp_set_num_threads(usual)


def _padded(vectors: Array) -> Array:
    missing = -vectors.shape[1] % (2 * _DIMENSIONS_PER_CODE)
    return np.pad(vectors, ((0, 0), (0, missing))) if missing else np.ascontiguousarray(vectors)
