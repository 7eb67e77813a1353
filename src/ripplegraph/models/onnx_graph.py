"""Writes an ONNX model. These few protobuf messages spare us the large `onnx` package.

The field numbers are those of onnx.proto.
"""

import struct
from typing import Any

import numpy as np

from ripplegraph.model.arrays import Array

_ELEMENT_TYPES = {"float32": 1, "uint8": 2, "int8": 3, "int32": 6, "int64": 7}
_OPERATOR_SETS = {"": 17, "com.microsoft": 1}
_IR_VERSION = 8
_FLOAT_ATTRIBUTE, _INT_ATTRIBUTE = 1, 2


class OnnxGraph:
    """Each method adds to the graph and returns the name of the value that it added."""

    def __init__(self) -> None:
        self._fields = [_field(2, "graph")]

    def input(self, name: str, dtype: str, *shape: int | str) -> str:
        sizes = (_field(1, _field(2 if isinstance(size, str) else 1, size)) for size in shape)
        self._fields.append(_field(11, _value(name, dtype, _field(2, *sizes))))
        return name

    def constant(self, values: Array) -> str:
        name = self._new_name()
        shape = (_field(1, size) for size in values.shape)
        kind = _field(2, _ELEMENT_TYPES[values.dtype.name])
        self._fields.append(_field(5, *shape, kind, _field(8, name), _field(9, values.tobytes())))
        return name

    def node(self, operator: str, *inputs: str | Array, **attributes: float) -> str:
        """`operator` may start with its domain. An array among the inputs becomes a constant."""
        domain, _, kind = operator.rpartition(".")
        names = [self.constant(each) if isinstance(each, np.ndarray) else each for each in inputs]
        output = self._new_name()
        fields = [*(_field(1, name) for name in names), _field(2, output), _field(4, kind)]
        fields += [_field(5, _attribute(name, value)) for name, value in attributes.items()]
        self._fields.append(_field(1, *fields, _field(7, domain)))
        return output

    def model(self, output: str, dtype: str = "float32") -> bytes:
        graph = _field(7, *self._fields, _field(12, _value(output, dtype)))
        sets = [_field(8, _field(1, name), _field(2, v)) for name, v in _OPERATOR_SETS.items()]
        return b"".join([_field(1, _IR_VERSION), graph, *sets])

    def _new_name(self) -> str:
        return f"v{len(self._fields)}"


def _value(name: str, dtype: str, shape: bytes = b"") -> bytes:
    return _field(1, name) + _field(2, _field(1, _field(1, _ELEMENT_TYPES[dtype]), shape))


def _attribute(name: str, value: float) -> bytes:
    if isinstance(value, int):
        return _field(1, name) + _field(3, value) + _field(20, _INT_ATTRIBUTE)
    as_float = _varint(2 << 3 | 5) + struct.pack("<f", value)
    return _field(1, name) + as_float + _field(20, _FLOAT_ATTRIBUTE)


def _field(number: int, *parts: Any) -> bytes:
    """A field that holds one integer, or strings and bytes end to end."""
    if isinstance(parts[0], int):
        return _varint(number << 3) + _varint(parts[0])
    chunks = [part.encode() if isinstance(part, str) else part for part in parts]
    return b"".join([_varint(number << 3 | 2), _varint(sum(map(len, chunks))), *chunks])


def _varint(number: int) -> bytes:
    number %= 1 << 64
    encoded = bytearray()
    while number > 0x7F:
        encoded.append(number & 0x7F | 0x80)
        number >>= 7
    return bytes([*encoded, number])
