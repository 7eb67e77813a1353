"""Embedders and cross-encoders. Nothing is downloaded or loaded before its first use."""

from ripplegraph.models.choice import (
    DEFAULT_CROSS_ENCODER,
    DEFAULT_EMBEDDER,
    cross_encoder_for,
    embedder_for,
)
from ripplegraph.models.protocols import CrossEncoder, Embedder, QueryVectors, reads_words

__all__ = [
    "DEFAULT_CROSS_ENCODER",
    "DEFAULT_EMBEDDER",
    "CrossEncoder",
    "Embedder",
    "QueryVectors",
    "cross_encoder_for",
    "embedder_for",
    "reads_words",
]
