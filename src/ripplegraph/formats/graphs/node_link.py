"""Node-link JSON, as networkx and D3 read it."""

from collections.abc import Iterable
from typing import BinaryIO

from ripplegraph.formats.interface import Contents, Format
from ripplegraph.model.shapes import Shape


def write(file: BinaryIO, contents: Contents) -> None:
    file.write(b'{"directed": true, "multigraph": true, "graph": {}')
    _write_list(file, b"nodes", contents.entities())
    _write_list(file, b"edges", contents.facts())
    file.write(b"}\n")


def _write_list(file: BinaryIO, name: bytes, items: Iterable[Shape]) -> None:
    file.write(b',\n"%s": [' % name)
    for at, item in enumerate(items):
        file.write((b",\n" if at else b"\n") + item.model_dump_json().encode())
    file.write(b"\n]")


FORMAT = Format(lambda source: iter(()), write=write, written_as=(".json",))
