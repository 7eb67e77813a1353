"""A small embedder, for tests in which meaning is not the point."""

import re
import zlib

import numpy as np


class Hashing:
    """Texts are alike as far as they share words. Each salt makes another model."""

    def __init__(self, width=256, salt="", name="hashing"):
        self.width, self.salt, self.name = width, salt, name
        self.seen, self.is_down = [], False

    def __call__(self, texts):
        if self.is_down:
            raise ConnectionError("down")
        self.seen += texts
        rows = np.zeros((len(texts), self.width))
        for row, text in zip(rows, texts, strict=True):
            for word in re.findall(r"\w+", text.lower()):
                rng = np.random.default_rng(zlib.crc32(f"{self.salt}{word}".encode()))
                row += rng.standard_normal(self.width)
        return rows
