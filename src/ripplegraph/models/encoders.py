"""Loaded models: a tokenizer and a network, from text to a vector or a score."""

import numpy as np

from ripplegraph.model.arrays import Array
from ripplegraph.models.bert import Bert
from ripplegraph.models.folder import Folder, UnsuitableError
from ripplegraph.models.protocols import Floats
from ripplegraph.models.runtime import Network, exported
from ripplegraph.models.text import clipped

_CHARACTERS_PER_TOKEN = 16
"""Far above any language's mean, so that cutting by characters first loses no token."""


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
        prompt = self._query_prompt if is_query else self._stored_prompt
        tokens = self._network(*self._tokenizer.encode(prompt + self._tokenizer.cut(text)))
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

    def cut(self, text: str) -> str:
        text = clipped(text, self._characters).strip()
        return text.lower() if self._lowers_case else text

    def encode(self, text: str | tuple[str, str]) -> tuple[Array, Array]:
        encoding = self._compiled.encode(text)
        return np.array(encoding.ids, np.int64), np.array(encoding.type_ids, np.int64)
