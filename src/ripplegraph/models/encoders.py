"""Loaded models: a tokenizer and a network, from text to a vector or a score."""

from collections.abc import Sequence
from functools import cache, lru_cache

import numpy as np

from ripplegraph.model.arrays import Array
from ripplegraph.model.words import STOP_WORDS
from ripplegraph.models.bert import Bert
from ripplegraph.models.folder import Folder, UnsuitableError
from ripplegraph.models.protocols import Floats, QueryVectors
from ripplegraph.models.runtime import Network, exported
from ripplegraph.models.sketches import sketched
from ripplegraph.models.text import clipped

_CHARACTERS_PER_TOKEN = 16
"""Far above any language's mean, so that cutting by characters first loses no token."""
_CONTRACTIONS = ("s", "t", "m", "d", "ll", "ve", "re")
_WORDS_REMEMBERED = 10_000


class SentenceEncoder:
    def __init__(self, folder: Folder) -> None:
        weights = folder.weights()
        self._pooling = folder.pooling()
        self._query_prompt, self._stored_prompt = folder.prompts()
        self._tokenizer = _Tokenizer(folder, folder.max_tokens(unless_stated=256))
        self._network: Network = (
            exported(weights, "last_hidden_state")
            if weights.suffix == ".onnx"
            else Bert(weights, folder.config, first_only=self._pooling == "cls").token_vectors
        )

    def vector(self, text: str, *, is_query: bool) -> Floats:
        return self._pooled(self._tokens(text, is_query=is_query)[1])

    def vector_and_sketch(self, text: str) -> tuple[Floats, bytes]:
        ids, tokens = self._tokens(text, is_query=False)
        return self._pooled(tokens), sketched(self._pieces(ids, tokens)[1])

    def query_vectors(self, query: str, words: Sequence[str]) -> QueryVectors:
        ids, tokens = self._tokens(query, is_query=True)
        ids, pieces = self._pieces(ids, tokens)
        places = {piece: at for at, piece in enumerate(ids.tolist())}
        shares = np.zeros((len(words), len(ids)), np.float32)
        for row, word in zip(shares, words, strict=True):
            if own := [places[each] for each in self._tokenizer.ids_of(word) if each in places]:
                row[own] = 1 / len(set(own))
        return QueryVectors(self._pooled(tokens), pieces, shares)

    def _tokens(self, text: str, *, is_query: bool) -> tuple[Array, Floats]:
        prompt = self._query_prompt if is_query else self._stored_prompt
        ids, type_ids = self._tokenizer.encode(prompt + self._tokenizer.cut(text))
        return ids, self._network(ids, type_ids)

    def _pieces(self, ids: Array, tokens: Floats) -> tuple[Array, Floats]:
        """Each word piece that says something, once, with the mean of its vectors."""
        places: dict[int, list[int]] = {}
        if tokens.ndim == 2 and len(tokens) == len(ids):
            for at, piece in enumerate(ids.tolist()):
                if self._tokenizer.is_telling(piece):
                    places.setdefault(piece, []).append(at)
        if not places:
            return ids[:0], np.empty((0, tokens.shape[-1]), np.float32)
        means = tokens[[own[0] for own in places.values()]]
        for row, own in enumerate(places.values()):
            if len(own) > 1:
                means[row] = tokens[own].sum(axis=0) / len(own)
        return np.array(list(places)), means

    def _pooled(self, tokens: Floats) -> Floats:
        pooled: Floats
        match self._pooling:
            case _ if tokens.ndim == 1:  # The export does its own pooling.
                pooled = tokens
            case "cls":
                pooled = tokens[0].copy()
            case "lasttoken":
                pooled = tokens[-1].copy()
            case "max":
                pooled = tokens.max(axis=0)
            case _:
                pooled = tokens.mean(axis=0)
        return pooled


class PairEncoder:
    def __init__(self, folder: Folder) -> None:
        weights = folder.weights()
        self._tokenizer = _Tokenizer(folder, folder.max_tokens(unless_stated=512))
        self._network: Network = (
            exported(weights, "logits")
            if weights.suffix == ".onnx"
            else Bert(weights, folder.config, first_only=True).logits
        )

    def logit(self, query: str, text: str) -> Floats:
        pair = self._tokenizer.cut(query), self._tokenizer.cut(text)
        logits = self._network(*self._tokenizer.encode(pair))
        if logits.size != 1:
            raise UnsuitableError("it is not a cross-encoder that gives one score for a pair")
        return logits.reshape(())


class _Tokenizer:
    def __init__(self, folder: Folder, max_tokens: int) -> None:
        from tokenizers import Tokenizer, Truncation

        tokenizer = Tokenizer.from_file(folder.path / "tokenizer.json")
        tokenizer.padding = None
        tokenizer.truncation = Truncation(max_length=max_tokens)
        self._compiled = tokenizer.compile()
        self._characters = max_tokens * _CHARACTERS_PER_TOKEN
        self._lowers_case = folder.lowers_case()
        self.is_telling = cache(self._is_telling)
        self.ids_of = lru_cache(_WORDS_REMEMBERED)(self._ids_of)

    def cut(self, text: str) -> str:
        text = clipped(text, self._characters).strip()
        return text.lower() if self._lowers_case else text

    def encode(self, text: str | tuple[str, str]) -> tuple[Array, Array]:
        encoding = self._compiled.encode(text)
        return np.array(encoding.ids, np.int64), np.array(encoding.type_ids, np.int64)

    def _ids_of(self, word: str) -> list[int]:
        ids: list[int] = self._compiled.encode(self.cut(word), add_special_tokens=False).ids
        return ids

    def _is_telling(self, piece: int) -> bool:
        """Not "the", a comma, or a marker such as [CLS] or <unk>."""
        spelling = (self._compiled.id_to_token(piece) or "").lstrip("▁Ġ").lower()
        is_marker = spelling[:1] + spelling[-1:] in ("[]", "<>")
        is_small = spelling in STOP_WORDS or spelling in _CONTRACTIONS
        return not is_marker and not is_small and any(map(str.isalnum, spelling))
