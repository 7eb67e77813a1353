"""Sketches: the vectors of a text's word pieces, kept at one bit a dimension.

Matching each word of a query to its best piece is ColBERT's late interaction (Khattab and Zaharia,
2020). The query's own vectors keep their precision.
"""

import numpy as np

from ripplegraph.models.protocols import Floats, QueryVectors

_ROWS_AT_ONCE = 128
"""So few that they stay in the cache, and that BLAS wakes no threads for them."""


def sketched(pieces: Floats) -> bytes:
    return np.packbits(pieces > 0, axis=1).tobytes()


def best_matches(query: QueryVectors, sketches: list[bytes]) -> Floats:
    """For each sketch and each word, about the cosine of its best match. NaN for an empty one."""
    width = query.pieces.shape[1]
    row_bytes = -(-width // 8)
    bits = np.frombuffer(b"".join(sketches), np.uint8).reshape(-1, row_bytes)
    matches = np.full((len(sketches), len(query.shares)), np.nan, np.float32)
    if not len(bits) or not len(query.pieces):
        return matches
    # The signs of a vector of normal numbers have a cosine of sqrt(2 / pi) with it.
    lengths = np.linalg.norm(query.pieces, axis=1) * np.sqrt(width * 2 / np.pi) + 1e-30
    pieces = np.ascontiguousarray(query.pieces.T / lengths, np.float32)
    sums = np.empty((len(bits), pieces.shape[1]), np.float32)
    for at in range(0, len(bits), _ROWS_AT_ONCE):
        ones = np.unpackbits(bits[at : at + _ROWS_AT_ONCE], axis=1, count=width)
        np.dot(ones.astype(np.float32), pieces, out=sums[at : at + _ROWS_AT_ONCE])
    sizes = np.fromiter(map(len, sketches), np.intp, len(sketches)) // row_bytes
    filled = sizes > 0
    best = np.maximum.reduceat(sums, (sizes.cumsum() - sizes)[filled])
    matches[filled] = (2 * best - pieces.sum(axis=0)) @ query.shares.T
    return matches
