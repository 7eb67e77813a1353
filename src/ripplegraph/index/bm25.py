"""The two halves of BM25 (Robertson and Zaragoza, 2009), with its usual constants."""

from typing import Any

import numpy as np

from ripplegraph.model.arrays import Array

_SATURATION = 1.2
_LENGTH_NORMALISATION = 0.75


def rarity(holders: Array | int, size: int) -> Any:
    """Of a term that so many of `size` texts hold."""
    return np.log((size + 1) / (holders + 0.5))


def saturated(frequencies: Array, relative_lengths: Array) -> Array:
    """From 0 to 1. A length is relative to the mean."""
    floor = _SATURATION * (1 - _LENGTH_NORMALISATION)
    bulk = relative_lengths * (_SATURATION * _LENGTH_NORMALISATION) + floor
    weights: Array = frequencies / (frequencies + bulk)
    return weights
