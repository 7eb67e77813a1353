"""What faiss does for us: mainly a scan of one bit a dimension, to find what to score exactly."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np

from ripplegraph.model.arrays import Array, batches

_DIMENSIONS_PER_CODE = 4
_TRAINING_SAMPLE = 4096
_ADDED_AT_ONCE = 50_000
_CLUSTERED_FROM = 4000
_SAMPLES_PER_CLUSTER = 40
_CLUSTERS_PROBED = 10


def quantised(vectors: Array) -> Array:
    """A faiss index of the vectors, as bytes."""
    import faiss

    width = _padded(vectors[:1]).shape[1]
    index = faiss.IndexPQFastScan(
        width, width // _DIMENSIONS_PER_CODE, 4, faiss.METRIC_INNER_PRODUCT
    )
    index.train(_padded(vectors[:: max(1, len(vectors) // _TRAINING_SAMPLE)]))
    for batch in batches(vectors, _ADDED_AT_ONCE):
        index.add(_padded(batch))
    codes: Array = faiss.serialize_index(index)
    return codes


class Quantiser:
    def __init__(self, codes: Array) -> None:
        import faiss

        self._index: Any = faiss.deserialize_index(codes)

    def shortlist(self, query: Array, count: int, allowed: Array | None) -> tuple[Array, Array]:
        """The places with the highest estimated scores, the highest first, and the estimates."""
        import faiss

        options = None
        if allowed is not None:
            bits = np.packbits(allowed, bitorder="little")
            options = faiss.SearchParameters(sel=faiss.IDSelectorBitmap(bits))
        with _one_thread():
            estimates, places = self._index.search(_padded(query[None]), count, params=options)
        return places[0][places[0] >= 0], estimates[0][places[0] >= 0]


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
