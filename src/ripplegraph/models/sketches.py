"""Sketches: the vectors of a text's word pieces, kept at one bit a dimension.

Matching each word of a query to its best piece is ColBERT's late interaction (Khattab and Zaharia,
2020). The query's own vectors keep eight bits.
"""

from functools import cache
from typing import Any

import numpy as np

from ripplegraph.model.arrays import batches
from ripplegraph.models.onnx_graph import OnnxGraph
from ripplegraph.models.protocols import Floats, QueryVectors
from ripplegraph.models.runtime import open_session

_ROWS_AT_ONCE = 1024
"""So few that they stay in the processor's cache."""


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
    scales = np.abs(query.pieces).max(axis=1) / 127 + 1e-30
    steps = np.ascontiguousarray(np.rint(query.pieces.T / scales), np.int8)
    multiply, products = _multiplier().run, []
    for batch in batches(bits, _ROWS_AT_ONCE):
        ones = np.unpackbits(batch, axis=1, count=width)
        products += multiply(None, {"ones": ones, "steps": steps})
    sizes = np.fromiter(map(len, sketches), np.intp, len(sketches)) // row_bytes
    filled = sizes > 0
    by_piece = np.ascontiguousarray(np.concatenate(products).T)
    best = np.maximum.reduceat(by_piece, (sizes.cumsum() - sizes)[filled], axis=1).T
    # The signs of a vector of normal numbers have a cosine of sqrt(2 / pi) with it.
    scales /= np.linalg.norm(query.pieces, axis=1) * np.sqrt(width * 2 / np.pi) + 1e-30
    matches[filled] = (2 * best - steps.sum(axis=0)) @ (query.shares * scales).T
    return matches


@cache
def _multiplier() -> Any:
    """NumPy multiplies quickly only in floats, and then wakes BLAS's threads."""
    graph = OnnxGraph()
    ones = graph.input("ones", "uint8", "rows", "width")
    steps = graph.input("steps", "int8", "width", "pieces")
    return open_session(graph.model(graph.node("MatMulInteger", ones, steps), "int32"))
