"""A model's folder: which files count, and what its settings say."""

import json
import re
from collections.abc import Container
from pathlib import Path
from typing import Any

REQUIRED = ("config.json", "tokenizer.json")
OPTIONAL = (
    "tokenizer_config.json",
    "modules.json",
    "sentence_bert_config.json",
    "config_sentence_transformers.json",
    "1_Pooling/config.json",
)
WEIGHTS = (
    "onnx/model_quantized.onnx",
    "model_quantized.onnx",
    # Tuned for AVX2, but its unsigned weights are right on every processor.
    "onnx/model_quint8_avx2.onnx",
    "onnx/model_int8.onnx",
    "onnx/model.onnx",
    "model.onnx",
    "model.safetensors",
)
"""In order of preference."""

_POOLINGS = {
    "pooling_mode_cls_token": "cls",
    "pooling_mode_max_tokens": "max",
    "pooling_mode_mean_tokens": "mean",
    "pooling_mode_mean_sqrt_len_tokens": "mean",
    "pooling_mode_lasttoken": "lasttoken",
}
_E5 = re.compile(r"\be5-(small|base|large)\b(?!-instruct)", re.IGNORECASE)
_BGE = re.compile(r"\bbge-(small|base|large|m3)\b", re.IGNORECASE)


class UnsuitableError(Exception):
    """The files are not a model that can be run here. The message says why."""

    def explained(self, name: str) -> str:
        return (
            f"The model {name!r} cannot be used: {self}. Choose a model made for this job, with "
            "config.json, tokenizer.json, and an ONNX file or a BERT model.safetensors."
        )


def choose_weights(files: Container[str]) -> str:
    for name in REQUIRED:
        if name not in files:
            raise UnsuitableError(f"it has no {name}")
    for name in WEIGHTS:
        if name in files:
            return name
    raise UnsuitableError("it has no model.onnx, onnx/model.onnx or model.safetensors")


def files_in(path: Path) -> set[str]:
    return {name for name in (*REQUIRED, *OPTIONAL, *WEIGHTS) if (path / name).is_file()}


class Folder:
    def __init__(self, name: str, path: Path) -> None:
        self.path = path
        self.config: dict[str, Any] = self._read("config.json")
        # Some families leave their conventions out of their files, so their names must tell.
        self._names = f"{name} {self.config.get('_name_or_path', '')}"

    def weights(self) -> Path:
        return self.path / choose_weights(files_in(self.path))

    def max_tokens(self, unless_stated: int) -> int:
        stated = self._read("sentence_bert_config.json").get("max_seq_length")
        limits = (
            stated or unless_stated,
            self._read("tokenizer_config.json").get("model_max_length"),
            self.config.get("max_position_embeddings"),
        )
        return int(min(limit for limit in limits if limit))

    def lowers_case(self) -> bool:
        return bool(self._read("sentence_bert_config.json").get("do_lower_case"))

    def prompts(self) -> tuple[str, str]:
        """What goes before a query, and before a stored text."""
        settings = self._read("config_sentence_transformers.json")
        prompts = {key: text for key, text in (settings.get("prompts") or {}).items() if text}
        if not prompts and _E5.search(self._names):
            return "query: ", "passage: "
        default = prompts.get(settings.get("default_prompt_name"), "")
        stored = (prompts[key] for key in ("document", "passage", "corpus") if key in prompts)
        return prompts.get("query", default), next(stored, default)

    def pooling(self) -> str:
        """How token vectors become one: cls, max, mean or lasttoken."""
        for module in self._read("modules.json"):
            kind = module["type"].rpartition(".")[2]
            if kind not in ("Transformer", "Pooling", "Normalize"):
                raise UnsuitableError(f"its {kind} module is not supported")
        settings = self._read("1_Pooling/config.json")
        if not settings:
            return "cls" if _BGE.search(self._names) else "mean"
        if not settings.get("include_prompt", True) and any(self.prompts()):
            raise UnsuitableError("pooling that leaves out the prompt is not supported")
        modes = settings.get("pooling_mode") or [
            _POOLINGS.get(key, key)
            for key, chosen in settings.items()
            if chosen and key.startswith("pooling_mode_")
        ]
        mode = modes if isinstance(modes, str) else " with ".join(modes)
        if mode not in _POOLINGS.values():
            raise UnsuitableError(f"its pooling ({mode or 'none'}) is not supported")
        return mode

    def _read(self, name: str) -> Any:
        try:
            return json.loads((self.path / name).read_bytes())
        except FileNotFoundError:
            return {}
        except ValueError as error:
            raise UnsuitableError(f"its {name} is not JSON ({error})") from error
