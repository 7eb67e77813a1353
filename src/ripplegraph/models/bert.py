"""BERT (Devlin et al., 2019) from a safetensors checkpoint, run by onnxruntime in int8."""

from pathlib import Path
from typing import Any

import numpy as np

from ripplegraph.model.arrays import Array
from ripplegraph.models.checkpoint import Checkpoint
from ripplegraph.models.folder import UnsuitableError
from ripplegraph.models.onnx_graph import OnnxGraph
from ripplegraph.models.protocols import Floats
from ripplegraph.models.runtime import open_session

_ACTIVATIONS = {
    "gelu": "com.microsoft.Gelu",
    "gelu_new": "com.microsoft.FastGelu",
    "gelu_pytorch_tanh": "com.microsoft.FastGelu",
    "relu": "Relu",
}
_LARGEST_STEP = 63
"""Seven bits, since x86 without VNNI sums pairs of products in 16 bits, which eight overflow."""


def require_bert(config: dict[str, Any]) -> None:
    for setting, value, known in (
        ("model_type", config.get("model_type"), ["bert"]),
        ("position_embedding_type", config.get("position_embedding_type"), ["absolute", None]),
        ("hidden_act", config.get("hidden_act", "gelu"), list(_ACTIVATIONS)),
    ):
        if value not in known:
            raise UnsuitableError(
                f"it has no ONNX file, and its {setting} is {value!r} where safetensors can be "
                f"run only with {known[0]!r}"
            )


class Bert:
    def __init__(self, path: Path, config: dict[str, Any], *, first_only: bool) -> None:
        """With `first_only`, the last layer computes just the vector of the first token."""
        require_bert(config)
        self._weights = Checkpoint(path, without_prefix="bert.")
        self._session = open_session(_Builder(self._weights, config).encoder(first_only))

    def token_vectors(self, ids: Array, type_ids: Array) -> Floats:
        read = self._weights.read
        embedded = (
            read("embeddings.word_embeddings.weight", ids)
            + read("embeddings.token_type_embeddings.weight", type_ids)
            + read("embeddings.position_embeddings.weight", slice(len(ids)))
        )
        vectors: Floats = self._session.run(None, {"embedded": embedded[None]})[0][0]
        return vectors

    def logits(self, ids: Array, type_ids: Array) -> Floats:
        first = self.token_vectors(ids, type_ids)[0]
        return self._dense("classifier", np.tanh(self._dense("pooler.dense", first)))

    def _dense(self, name: str, vector: Floats) -> Floats:
        # Not `@`: BLAS would wake its own threads, which then spin on the cores that we use.
        product: Floats = np.einsum("ij,j", self._weights.read(f"{name}.weight"), vector)
        return product + self._weights.read(f"{name}.bias")


class _Builder:
    def __init__(self, weights: Checkpoint, config: dict[str, Any]) -> None:
        self._read = weights.read
        self._config = config
        self._graph = OnnxGraph()

    def encoder(self, first_only: bool) -> bytes:
        graph, layers = self._graph, self._config["num_hidden_layers"]
        embedded = graph.input("embedded", "float32", 1, "tokens", self._config["hidden_size"])
        states = self._norm("embeddings", embedded)
        for layer in range(layers):
            asking = states
            if first_only and layer == layers - 1:
                asking = graph.node("Gather", states, np.zeros(1, np.int64), axis=1)
            states = self._layer(f"encoder.layer.{layer}", asking, states)
        return graph.model(states)

    def _layer(self, name: str, asking: str, states: str) -> str:
        attended = self._graph.node(
            "com.microsoft.MultiHeadAttention",
            self._dense(f"{name}.attention.self.query", asking),
            self._dense(f"{name}.attention.self.key", states),
            self._dense(f"{name}.attention.self.value", states),
            num_heads=self._config["num_attention_heads"],
        )
        mixed = self._residual(f"{name}.attention.output", attended, asking)
        activation = _ACTIVATIONS[self._config.get("hidden_act", "gelu")]
        wide = self._graph.node(activation, self._dense(f"{name}.intermediate.dense", mixed))
        return self._residual(f"{name}.output", wide, mixed)

    def _residual(self, name: str, value: str, skipped: str) -> str:
        projected = self._dense(f"{name}.dense", value)
        return self._norm(name, self._graph.node("Add", projected, skipped))

    def _norm(self, name: str, value: str) -> str:
        scale, bias = (self._read(f"{name}.LayerNorm.{part}") for part in ("weight", "bias"))
        epsilon = float(self._config.get("layer_norm_eps", 1e-12))
        return self._graph.node("LayerNormalization", value, scale, bias, epsilon=epsilon)

    def _dense(self, name: str, value: str) -> str:
        weight, bias = self._read(f"{name}.weight"), self._read(f"{name}.bias")
        scales = np.maximum(np.abs(weight).max(axis=1), 1e-12) / _LARGEST_STEP
        steps = np.rint(weight / scales[:, None]).astype(np.int8).T
        no_zero_point = ""
        return self._graph.node(
            "com.microsoft.DynamicQuantizeMatMul", value, steps, scales, no_zero_point, bias
        )
