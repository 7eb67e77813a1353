"""Writing GraphML. The keys come first but are known last, so the graph waits in a file."""

import json
import re
import shutil
from dataclasses import dataclass
from tempfile import SpooledTemporaryFile
from typing import Any, BinaryIO

from ripplegraph.formats.graphs import attributes
from ripplegraph.formats.graphs.graphml.values import NAMESPACE
from ripplegraph.formats.interface import Contents

_KEPT_IN_MEMORY = 1 << 22
_HEAD = f"""<?xml version="1.0" encoding="UTF-8"?>
<graphml xmlns="http://graphml.graphdrawing.org/xmlns" xmlns:rg="{NAMESPACE}">
"""
_NOT_IN_XML = "\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff"
_FORBIDDEN = re.compile(f"[{_NOT_IN_XML}]")
_NEEDS_CARE = re.compile(f'[{_NOT_IN_XML}&<>"\t\n\r]')
_IN_TEXT = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;", "\r": "&#13;"})
_IN_QUOTES = _IN_TEXT | str.maketrans({'"': "&quot;", "\t": "&#9;", "\n": "&#10;"})
# Gephi shows the keys with these ids as labels.
_KEY_IDS = {("node", "name"): "label", ("edge", "relation"): "edgelabel"}


@dataclass
class _Key:
    id: str
    first_type: str
    """Of the first value. Values of other types are marked as JSON."""
    type: str
    """One that all the values so far can be read as."""


class _Keys:
    def __init__(self, domain: str) -> None:
        self._domain, self._keys = domain, dict[str, _Key]()

    def data(self, given: attributes.Attributes) -> str:
        return "".join([self._datum(name, value) for name, value in given.items()])

    def declarations(self) -> str:
        return "".join(
            f'<key id="{key.id}" for="{self._domain}" attr.type="{key.type}"'
            + _quoted({"attr.name": name})
            + (f' rg:type="{key.first_type}"/>\n' if key.first_type != key.type else "/>\n")
            for name, key in self._keys.items()
        )

    def _datum(self, name: str, value: Any) -> str:
        kind = _type_of(value)
        if not (key := self._keys.get(name)):
            identifier = _KEY_IDS.get((self._domain, name), f"{self._domain[0]}{len(self._keys)}")
            key = self._keys[name] = _Key(identifier, kind or "string", kind or "string")
        if kind != key.type:
            key.type = "double" if {kind, key.type} == {"long", "double"} else "string"
        if kind != key.first_type and {kind, key.first_type} != {"long", "double"}:
            return f'<data key="{key.id}" rg:json="text">{_json(value).translate(_IN_TEXT)}</data>'
        if kind != "string":
            value = str(value).lower()
        elif _NEEDS_CARE.search(value):
            value = value.translate(_IN_TEXT)
        return f'<data key="{key.id}">{value}</data>'


def write(file: BinaryIO, contents: Contents) -> None:
    nodes, edges = _Keys("node"), _Keys("edge")
    with SpooledTemporaryFile(_KEPT_IN_MEMORY) as graph:
        for entity in contents.entities():
            data = nodes.data(attributes.of_entity(entity))
            graph.write(f"<node{_quoted({'id': entity.id})}>{data}</node>\n".encode())
        for fact in contents.facts():
            ends = _quoted({"source": fact.source, "target": fact.target})
            data = edges.data(attributes.of_fact(fact))
            graph.write(f'<edge id="{fact.id}"{ends}>{data}</edge>\n'.encode())
        keys = nodes.declarations() + edges.declarations()
        file.write(f'{_HEAD}{keys}<graph edgedefault="directed">\n'.encode())
        graph.seek(0)
        shutil.copyfileobj(graph, file)
    file.write(b"</graph>\n</graphml>\n")


def _type_of(value: Any) -> str | None:
    """None for what only JSON can hold. Readers take an empty element for no value."""
    if isinstance(value, str):
        is_plain = value.isprintable() or not _FORBIDDEN.search(value)
        return "string" if is_plain and value.strip() else None
    if isinstance(value, float):
        return "double"
    if isinstance(value, bool):
        return "boolean"
    return "long" if isinstance(value, int) and abs(value) < 2**63 else None


def _quoted(parts: dict[str, str]) -> str:
    written, as_json = "", []
    for name, text in parts.items():
        if _NEEDS_CARE.search(text):
            # An id that merely looks like the JSON of another must not be confused with it.
            if _FORBIDDEN.search(text) or (text[0] == '"' and "\\" in text):
                as_json.append(name)
                text = _json(text)
            text = text.translate(_IN_QUOTES)
        written += f' {name}="{text}"'
    return f'{written} rg:json="{" ".join(as_json)}"' if as_json else written


def _json(value: Any) -> str:
    text = json.dumps(value, ensure_ascii=False)
    return _FORBIDDEN.sub(lambda found: f"\\u{ord(found[0]):04x}", text)
