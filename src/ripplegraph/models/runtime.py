"""onnxruntime sessions, and the spreading of texts over the cores."""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, TypeVar

import numpy as np

from ripplegraph.model.arrays import Array
from ripplegraph.models.folder import UnsuitableError
from ripplegraph.models.protocols import Floats

Network = Callable[[Array, Array], Floats]
"""From the token ids and type ids of one text to its token vectors or its logits."""

_MOST_THREADS = 16
_Result = TypeVar("_Result")


def open_session(model: bytes | Path) -> Any:
    # The uploader starts with the library, and only this variable prevents it.
    os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
    import onnxruntime

    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    # More threads gain under a tenth on a query; `map_texts` gives each core its own text.
    options.intra_op_num_threads = 1
    options.log_severity_level = 4
    # With its fallback on, onnxruntime prints failures to standard output.
    return onnxruntime.InferenceSession(
        model, options, providers=["CPUExecutionProvider"], enable_fallback=False
    )


def exported(path: Path, output: str) -> Network:
    """The network in an ONNX file, read at the named output or else the first."""
    session = open_session(path)
    outputs = [each.name for each in session.get_outputs()]
    wanted = [output if output in outputs else outputs[0]]
    types = {
        each.name: np.int32 if "int32" in each.type else np.int64 for each in session.get_inputs()
    }
    if unknown := types.keys() - {"input_ids", "token_type_ids", "attention_mask"}:
        raise UnsuitableError(f"its ONNX file needs the unknown input {min(unknown)!r}")

    def run(ids: Array, type_ids: Array) -> Floats:
        given = {"input_ids": ids, "token_type_ids": type_ids, "attention_mask": np.ones_like(ids)}
        inputs = {name: np.asarray(given[name][None], dtype) for name, dtype in types.items()}
        result: Floats = session.run(wanted, inputs)[0][0]
        return result

    return run


def map_texts(run: Callable[[str], _Result], texts: Sequence[str]) -> list[_Result]:
    """Runs each distinct text on its own, one to a core.

    In a batch, int8 activations would share one scale, and a result depend on the other texts.
    """
    distinct = list(dict.fromkeys(texts))
    threads = min(len(distinct), _cores(), _MOST_THREADS)
    if threads == 1:
        results = dict(zip(distinct, map(run, distinct), strict=True))
    else:
        with ThreadPoolExecutor(threads, "ripplegraph-model") as pool:
            results = dict(zip(distinct, pool.map(run, distinct), strict=True))
    return [results[text] for text in texts]


def _cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1
