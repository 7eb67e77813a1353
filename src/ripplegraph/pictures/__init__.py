"""Results as pictures. `results` makes a drawing, and a module named after its format writes it."""

from importlib import import_module
from typing import Any

OPERATIONS = ("pebble_search", "trace", "find_path")
FORMATS = ("mermaid", "dot", "svg", "html")


def picture(operation: str, arguments: dict[str, Any], result: dict[str, Any], format: str) -> str:
    drawing = getattr(import_module(f"{__name__}.results"), operation)(arguments, result)
    return "".join(f"{line}\n" for line in import_module(f"{__name__}.{format}").write(drawing))
